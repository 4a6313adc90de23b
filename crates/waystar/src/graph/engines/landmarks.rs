//! A* with landmarks (Goldberg and Harrelson, 2005): the costs to and from a few nodes on the rim
//! bound every other cost by the triangle inequality. They need no coordinates, and hold in any unit.

use std::collections::BTreeMap;

use super::Scratch;
use super::sweep::{Guide, costs, flood};
use crate::graph::adjacency::Step;
use crate::graph::network::{Direction, Network};
use crate::random::Random;

/// Bounds are worked out this many at a time, in vector registers.
const LANES: usize = 8;
type Lanes = [i32; LANES];

/// Larger costs are stored as this, which leaves the bounds consistent.
const FARTHEST: i32 = (1 << 30) - 1;
/// A difference from this is above [`FARTHEST`], and so proves that there is no way.
const NO_WAY: i32 = i32::MAX;

/// Costs are in whole ticks. Each weight is rounded down to them, so the bounds hold exactly.
#[derive(Clone, Debug)]
pub(in crate::graph) struct Landmarks {
    /// For each node the costs to landmarks, and the negated costs from them, so that any of a
    /// node's values less the goal's is a bound.
    rows: Vec<Lanes>,
    /// How many of `rows` a node has.
    width: usize,
    /// A power of two.
    tick: f64,
    /// What arcs weighed when the costs were measured, for those that were edited since.
    measured: BTreeMap<u32, f64>,
}

struct InTicks {
    per_unit: f64,
}

impl Guide for InTicks {
    #[inline(always)]
    fn weight(&self, step: &Step) -> f64 {
        let ticks = f64::from((step.weight * self.per_unit) as i32);
        if step.weight == f64::INFINITY { step.weight } else { ticks }
    }
}

impl Landmarks {
    /// How wide the rows should be for this many queries; 0 where landmarks would not pay.
    ///
    /// The skeleton costs about ten bidirectional queries, and each landmark one more.
    pub(in crate::graph) fn width_for(queries: usize) -> usize {
        [20, 100, 1000, 10_000].iter().filter(|&&enough| queries >= enough).count()
    }

    pub(in crate::graph) fn width(&self) -> usize {
        self.width
    }

    pub(in crate::graph) fn new(network: &Network, width: usize, scratch: &mut Scratch) -> Self {
        // How far each node is from the nearest landmark, or at first from some central node.
        let mut gaps = survey(network, scratch);
        let radius = gaps.iter().copied().filter(|gap| gap.is_finite()).fold(1e-100, f64::max);
        let power_of_two = f64::from_bits(radius.to_bits() >> 52 << 52);
        let tick = power_of_two / f64::from(1 << 26);
        let mut rows = vec![[0; LANES]; network.nodes * width];
        for pair in 0..width * LANES / 2 {
            let candidates = (0..).zip(&gaps).filter(|(_, gap)| gap.is_finite());
            let landmark =
                candidates.max_by_key(|(_, gap)| gap.to_bits()).map_or(0, |(node, _)| node);
            for direction in [Direction::Forward, Direction::Backward] {
                flood(
                    network,
                    direction,
                    (landmark, None),
                    InTicks { per_unit: 1.0 / tick },
                    scratch,
                );
                let lanes = rows.as_flattened_mut().chunks_exact_mut(width * LANES);
                for (node, (row, gap)) in (0..).zip(lanes.zip(&mut gaps)) {
                    let cost = scratch.stores[0].cost(node);
                    let ticks = cost.map_or(NO_WAY, |cost| (cost as i32).min(FARTHEST));
                    row[2 * pair + direction as usize] = [-ticks, ticks][direction as usize];
                    if let Some(cost) = cost.filter(|_| gap.is_finite()) {
                        let is_first = pair == 0 && direction == Direction::Forward;
                        *gap = if is_first { cost * tick } else { gap.min(cost * tick) };
                    }
                }
            }
        }
        Self { rows, width, tick, measured: BTreeMap::new() }
    }

    /// Notes an edit, and tells whether the bounds still hold: they do while no arc has got cheaper.
    pub(in crate::graph) fn survive(&mut self, arc: u32, before: f64, after: f64) -> bool {
        after >= *self.measured.entry(arc).or_insert(before)
    }

    #[inline(always)]
    fn row(&self, node: u32) -> &[Lanes] {
        &self.rows[node as usize * self.width..][..self.width]
    }

    /// What guides a search to the nearest of `goals`, which are sorted.
    pub(super) fn toward<'a>(&'a self, goals: &'a [u32]) -> impl Guide {
        // The largest of the goals' values gives a bound on the way to any of them.
        let mut largest = goals.first().map_or(&[][..], |&goal| self.row(goal)).to_vec();
        for &goal in goals {
            let values = largest.as_flattened_mut().iter_mut().zip(self.row(goal).as_flattened());
            values.for_each(|(value, &other)| *value = other.max(*value));
        }
        Bounds { landmarks: self, goals, largest }
    }
}

/// The costs from a node that reaches much of the graph, so that no landmark is spent on an island.
fn survey(network: &Network, scratch: &mut Scratch) -> Vec<f64> {
    let (mut random, mut widest) = (Random::new(0), (0, Vec::new()));
    for _ in 0..8 {
        let origin = network.ends[random.below(network.ends.len())][0];
        let costs = costs(network, Direction::Forward, origin, None, scratch).unwrap_or_default();
        let reached = costs.iter().filter(|cost| cost.is_finite()).count();
        if reached > widest.0 {
            widest = (reached, costs);
        }
        if 2 * reached > network.nodes {
            break;
        }
    }
    widest.1
}

struct Bounds<'a> {
    landmarks: &'a Landmarks,
    goals: &'a [u32],
    largest: Vec<Lanes>,
}

impl Guide for Bounds<'_> {
    #[inline(always)]
    fn is_goal(&self, node: u32) -> bool {
        self.goals.binary_search(&node).is_ok()
    }

    #[inline(always)]
    fn estimate(&self, node: u32) -> Option<f64> {
        let mut bounds = [0; LANES];
        for (own, goal) in self.landmarks.row(node).iter().zip(&self.largest) {
            for lane in 0..LANES {
                bounds[lane] = bounds[lane].max(own[lane] - goal[lane]);
            }
        }
        let ticks = bounds.into_iter().fold(0, i32::max);
        (ticks <= FARTHEST && !self.goals.is_empty())
            .then(|| f64::from(ticks) * self.landmarks.tick)
    }
}
