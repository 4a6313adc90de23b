//! A* with landmarks (Goldberg and Harrelson, 2005): the costs to and from a few nodes on the rim
//! bound every other cost by the triangle inequality. They need no coordinates, and hold in any unit.

use super::scratch::{NO_ARC, OpenHeap, Side};
use super::walk::{Guide, Walk, costs};
use crate::graph::adjacency::Step;
use crate::graph::network::{Direction, Network};
use crate::random::Random;
use crate::search::best_first::{Frontier, NodeStore};
use crate::{Error, memory};

/// Bounds are worked out this many at a time, in vector registers.
const LANES: usize = 8;
type Lanes = [i32; LANES];

const DIRECTIONS: [Direction; 2] = [Direction::Forward, Direction::Backward];

/// Larger costs are stored as this, which leaves the bounds consistent.
const FARTHEST: i32 = (1 << 30) - 1;
/// A difference from this is above [`FARTHEST`], and so proves that there is no way.
const NO_WAY: i32 = i32::MAX;

/// Costs are in whole ticks. Each weight is rounded down to them, so the bounds hold exactly.
#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    /// For each node the costs to landmarks, and the negated costs from them, so that any of a
    /// node's values less the goal's is a bound.
    rows: Vec<Lanes>,
    /// How many of `rows` a node has.
    width: usize,
    /// A power of two.
    tick: f64,
}

#[derive(Clone, Copy)]
struct InTicks {
    per_unit: f64,
}

impl Guide for InTicks {
    #[inline(always)]
    fn price(&self, weight: f64) -> f64 {
        let ticks = f64::from((weight * self.per_unit) as i32);
        if weight == f64::INFINITY { weight } else { ticks }
    }
}

/// The ticks between one landmark and each node, as every `stride`-th of some values.
struct Column<'a> {
    values: &'a mut [i32],
    stride: usize,
    direction: Direction,
}

impl Column<'_> {
    /// Turns ticks into the value that is stored, and back.
    #[inline(always)]
    fn signed(&self, ticks: i32) -> i32 {
        if self.direction == Direction::Forward { -ticks } else { ticks }
    }

    #[inline(always)]
    fn ticks(&self, node: u32) -> i32 {
        self.signed(self.values[node as usize * self.stride])
    }

    /// Lowers the costs of some nodes, and of all that can be reached more cheaply through them.
    fn lower(&mut self, network: &Network, guide: InTicks, costs: &[(u32, f64)]) {
        let mut walk = Walk::new(network, self.direction, guide);
        let mut frontier =
            Frontier { nodes: self, open: &mut OpenHeap::default(), observer: &mut () };
        costs.iter().for_each(|&(node, cost)| frontier.offer(node, cost, NO_ARC, || cost));
        let Ok(_) = frontier.advance(&mut walk, f64::INFINITY, u64::MAX, &mut 0);
    }
}

impl NodeStore for Column<'_> {
    type Cost = f64;
    type Link = u32;

    #[inline(always)]
    fn improve(&mut self, node: u32, cost: f64, _: u32) -> bool {
        let ticks = (cost as i32).min(FARTHEST);
        let is_cheaper = ticks < self.ticks(node);
        if is_cheaper {
            self.values[node as usize * self.stride] = self.signed(ticks);
        }
        is_cheaper
    }

    #[inline(always)]
    fn close(&mut self, node: u32, cost: f64) -> bool {
        (cost as i32).min(FARTHEST) == self.ticks(node)
    }
}

impl Landmarks {
    /// How wide the rows should be for this many queries; 0 where landmarks would not pay.
    ///
    /// The skeleton costs about ten bidirectional queries, and each landmark one more.
    pub(super) fn width_for(queries: usize) -> usize {
        [20, 100, 1000, 10_000].iter().filter(|&&enough| queries >= enough).count()
    }

    pub(super) fn suffice_for(&self, queries: usize) -> bool {
        self.width >= Self::width_for(queries)
    }

    /// Fails if there is no memory for [`new`](Self::new).
    pub(super) fn check_memory(network: &Network, queries: usize) -> Result<(), Error> {
        let row = Self::width_for(queries) * size_of::<Lanes>();
        memory::check([network.nodes, network.ends.len()], [row + 48, 2 * size_of::<Step>()])
    }

    pub(super) fn new(network: &Network, queries: usize) -> Self {
        // How far each node is from the nearest landmark, or at first from some central node.
        let (mut gaps, width) = (survey(network), Self::width_for(queries));
        let radius = gaps.iter().copied().filter(|gap| gap.is_finite()).fold(1e-100, f64::max);
        let power_of_two = f64::from_bits(radius.to_bits() >> 52 << 52);
        let tick = power_of_two / f64::from(1 << 26);
        let mut rows = vec![[0; LANES]; network.nodes * width];
        for pair in 0..width * LANES / 2 {
            let candidates = (0..).zip(&gaps).filter(|(_, gap)| gap.is_finite());
            let farthest = candidates.max_by_key(|(_, gap)| gap.to_bits());
            let landmark = Vec::from_iter(farthest.map(|(node, _)| (node, 0.0)));
            for direction in DIRECTIONS {
                // Measured apart from the rows, where it fits in the cache.
                let mut column =
                    Column { values: &mut vec![0; network.nodes], stride: 1, direction };
                let no_way = column.signed(NO_WAY);
                column.values.fill(no_way);
                column.lower(network, InTicks { per_unit: 1.0 / tick }, &landmark);
                let lanes = rows.as_flattened_mut().chunks_exact_mut(width * LANES);
                for ((row, gap), &value) in lanes.zip(&mut gaps).zip(&*column.values) {
                    row[2 * pair + direction as usize] = value;
                    if value != no_way && gap.is_finite() {
                        let cost = f64::from(value.abs()) * tick;
                        let is_first = pair == 0 && direction == Direction::Forward;
                        *gap = if is_first { cost } else { gap.min(cost) };
                    }
                }
            }
        }
        Self { rows, width, tick }
    }

    /// Makes the bounds hold again after `arcs` got cheaper. An arc that gets dearer breaks none.
    pub(super) fn repair(&mut self, network: &Network, arcs: &[u32]) {
        let (guide, stride) = (InTicks { per_unit: 1.0 / self.tick }, self.width * LANES);
        for lane in 0..if arcs.is_empty() { 0 } else { stride } {
            let values = &mut self.rows.as_flattened_mut()[lane..];
            let mut column = Column { values, stride, direction: DIRECTIONS[lane % 2] };
            let over = |&arc: &u32| {
                let [from, to] = [lane, lane + 1].map(|end| network.ends[arc as usize][end % 2]);
                let before = Some(column.ticks(from)).filter(|&ticks| ticks != NO_WAY)?;
                Some((to, f64::from(before) + guide.price(network.weights[arc as usize])))
            };
            let costs = Vec::from_iter(arcs.iter().filter_map(over));
            column.lower(network, guide, &costs);
        }
    }

    #[inline(always)]
    fn row(&self, node: u32) -> &[Lanes] {
        &self.rows[node as usize * self.width..][..self.width]
    }

    /// A bound on the cost from a node to the nearest of `goals`, or `None` if there is no way.
    pub(super) fn toward(&self, goals: &[(u32, f64)]) -> impl FnMut(u32) -> Option<f64> + use<'_> {
        // The largest of the goals' values gives a bound on the way to any of them.
        let mut largest = goals.first().map_or(&[][..], |goal| self.row(goal.0)).to_vec();
        for &(goal, _) in goals {
            let values = largest.as_flattened_mut().iter_mut().zip(self.row(goal).as_flattened());
            values.for_each(|(value, &other)| *value = other.max(*value));
        }
        #[inline(always)]
        move |node| {
            let mut bounds = [0; LANES];
            for (own, goal) in self.row(node).iter().zip(&largest) {
                for lane in 0..LANES {
                    bounds[lane] = bounds[lane].max(own[lane] - goal[lane]);
                }
            }
            let ticks = bounds.into_iter().fold(0, i32::max);
            (ticks <= FARTHEST && !largest.is_empty()).then(|| f64::from(ticks) * self.tick)
        }
    }
}

/// The costs from a node that reaches much of the graph, so that no landmark is spent on an island.
fn survey(network: &Network) -> Vec<f64> {
    let (mut random, mut side) = (Random::new(0), Side::default());
    let mut widest = (0, vec![0.0; network.nodes]);
    for _ in 0..network.ends.len().min(8) {
        let (origin, all) =
            (network.ends[random.below(network.ends.len())][0], 0..network.nodes as u32);
        let costs = costs(network, Direction::Forward, origin, all, &mut side).unwrap_or_default();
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
