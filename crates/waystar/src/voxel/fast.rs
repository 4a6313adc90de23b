//! The engine for cubes with no links and few prices. It counts in whole numbers and heads for one voxel.

use std::convert::Infallible;

use super::floors::Floors;
use super::moves::{Pruning, STAY, Steps, WAYS, axes, shift};
use super::rows::{Outset, improving};
use super::steps::Cubes;
use super::view::View;
use super::{Charge, Rules, Voxel};
use crate::grid::storage::cells::Layout;
use crate::grid::view::{Prices, Weights};
use crate::lattice::geometry::{Block, Geometry, Position};
use crate::lattice::landmarks::{Bound, FEW};
use crate::lattice::plane::ones;
use crate::lattice::run::{Effort, ceiling};
use crate::lattice::step::Travel;
use crate::lattice::targets::Targets;
use crate::lattice::task::Task;
use crate::lattice::{Fast, Lattice, Paused, route};
use crate::search::best_first::{Entry, Frontier, NodeStore, Observer, OpenList, Problem};
use crate::search::flat_store::NarrowStore;
use crate::search::outcome::Ending;
use crate::search::ring::Ring;
use crate::{Algorithm, Reason};

/// By the number of a step's axes. A path that is cheapest under these is within one part in a million of
/// the cheapest under 1, √2 and √3.
const LENGTHS: [u32; 4] = [0, 10_905, 15_422, 18_888];
/// Leaves room for one more step, and for an estimate.
const HIGHEST_PRIORITY: u32 = 1 << 30;
/// The base-2 logarithm of a bucket's width: among walls, and on terrain for each unit of weight.
const BUCKETS: [u32; 2] = [4, 10];
/// An entry's cost is g above this many bits, which hold the way in. Its highest bits are lost, so it
/// serves only to tell a stale entry.
const WAY_BITS: u32 = 5;

#[derive(Clone, Debug)]
pub(crate) struct Counting {
    lengths: [u32; WAYS],
    terrain: Terrain,
    /// 1 if a step also pays for the voxel that it leaves.
    is_mean: u32,
    /// The cost that counts as 1.
    unit: f64,
}

#[derive(Clone, Debug)]
enum Terrain {
    Even(Box<Pruning>),
    /// The weight of each place, and the least and the most that any has.
    Weighed(Vec<u8>, [u32; 2]),
}

impl Counting {
    pub(super) fn new(floors: &Floors, prices: &Prices, rules: &Rules) -> Option<Self> {
        let Geometry { spacing: [side, height, depth], places, .. } = floors.geometry;
        (side == height && side == depth).then_some(())?;
        let lengths = std::array::from_fn(|way| LENGTHS[axes(way).count_ones() as usize]);
        let unit = side * prices.cheapest / f64::from(LENGTHS[1]);
        if prices.cheapest == prices.dearest {
            let terrain = Terrain::Even(Box::new(Pruning::new(Steps::new(rules), &lengths)));
            return Some(Self { lengths, terrain, is_mean: 0, unit });
        }
        let (range, is_mean) =
            (Weights::new(prices)?.range, u32::from(rules.get_charge() == Charge::Mean));
        let unit = unit / f64::from(range[0] << is_mean);
        let counting =
            Self { lengths, terrain: Terrain::Weighed(vec![0; places], range), is_mean, unit };
        counting.repaired(floors, prices, &[floors.geometry.whole()])
    }

    /// `None` if the prices now call for other weights.
    pub(super) fn repaired(
        mut self,
        floors: &Floors,
        prices: &Prices,
        blocks: &[Block],
    ) -> Option<Self> {
        let (geometry, side) = (&floors.geometry, floors.geometry.spacing[0]);
        let Terrain::Weighed(weights, range) = &mut self.terrain else {
            let unit = side * prices.cheapest / f64::from(LENGTHS[1]);
            return (prices.cheapest == prices.dearest).then_some(Self { unit, ..self });
        };
        let (Layout::Palette { ids, .. }, now) = (&floors.cells().layout, Weights::new(prices)?)
        else {
            return None;
        };
        let unit = side * prices.cheapest
            / f64::from(LENGTHS[1])
            / f64::from(now.range[0] << self.is_mean);
        (unit == self.unit && now.range[1] <= u8::MAX.into()).then_some(())?;
        *range = now.range;
        for row in blocks.iter().flat_map(|&block| geometry.spans(block)) {
            let ids = &ids[floors.node(geometry.position(row.start)) as usize..];
            for (weight, &id) in weights[row.start as usize..row.end as usize].iter_mut().zip(ids) {
                *weight = now.by_id[usize::from(id)] as u8;
            }
        }
        Some(self)
    }

    /// What the cheapest and the dearest terrain multiply a step by.
    fn range(&self) -> [u32; 2] {
        match self.terrain {
            Terrain::Even(_) => [1; 2],
            Terrain::Weighed(_, range) => range.map(|weight| weight << self.is_mean),
        }
    }

    #[inline(always)]
    fn step(&self, way: usize, [from, to]: [u32; 2]) -> u32 {
        let Terrain::Weighed(weights, _) = &self.terrain else { return self.lengths[way] };
        self.lengths[way]
            * (u32::from(weights[to as usize]) + self.is_mean * u32::from(weights[from as usize]))
    }
}

/// Holds no fact about a map, and is reused without clearing.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    costs: Costs,
    ring: Ring<u32>,
    /// No cost that the last search stored is above this.
    largest_cost: u32,
}

#[derive(Debug, Default)]
struct Costs(NarrowStore);

impl NodeStore for Costs {
    type Cost = u32;
    type Link = ();

    #[inline(always)]
    fn improve(&mut self, place: u32, cost: u32, (): ()) -> bool {
        self.0.improve(place, cost, ())
    }

    #[inline(always)]
    fn close(&mut self, place: u32, cost: u32) -> bool {
        (self.0.cost(place) << WAY_BITS ^ cost) >> WAY_BITS == 0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Engine<'a> {
    pub(super) cubes: Cubes<'a>,
    pub(super) counting: &'a Counting,
}

/// One search. `EVEN` says that all terrain has one price.
struct Towards<'a, const EVEN: bool> {
    view: &'a View,
    geometry: Geometry,
    counting: &'a Counting,
    goal: (u32, Position),
    /// What each step counts along the longest, the middle and the shortest side of the gap.
    rates: [u32; 3],
    /// Where a step has at most two axes, the least that each voxel along any of them counts.
    least_rate: u32,
    bound: Option<Bound<'a>>,
    /// The lengths of the steps to each of nine rows, and one to fill a vector.
    lengths: [[u32; 4]; 9],
    shifts: [Position; WAYS],
}

impl<const EVEN: bool> Towards<'_, EVEN> {
    #[inline(always)]
    fn estimate(&self, place: u32, [x, y, z]: [u32; 3]) -> u32 {
        let (most, least) = (x.max(y).max(z), x.min(y).min(z));
        let sorted = most * self.rates[0]
            + (x + y + z - most - least) * self.rates[1]
            + least * self.rates[2];
        let distance = sorted.max((x + y + z) * self.least_rate);
        self.bound.as_ref().map_or(distance, |bound| distance.max(bound.from::<FEW>(place)))
    }

    /// The ways that lead to a cheaper cost, whether or not they are allowed.
    #[inline(always)]
    fn improving(&self, costs: &NarrowStore, weights: &[u8], place: u32, cost: u32) -> u32 {
        let from =
            Outset { cost, weight: self.counting.is_mean * u32::from(weights[place as usize]) };
        let mut ways = 0;
        for (row, &lengths) in self.lengths.iter().enumerate() {
            let first = place.wrapping_add_signed(self.view.offsets[3 * row]) as usize;
            let weights = weights[first..first + 4].try_into().expect("there are four");
            ways |= improving(from, lengths, weights, costs.costs_from(first as u32)) << (3 * row);
        }
        ways
    }

    /// Walks back from the goal, each time to the neighbour that gives the cheapest way.
    fn path(&self, costs: &NarrowStore) -> Vec<Voxel> {
        let (view, mut place) = (self.view, self.goal.0);
        let mut path = vec![self.goal.1.into()];
        while costs.cost(place) > 0 {
            let through = |way: u32| {
                let from = place.wrapping_add_signed(view.offsets[way as usize]);
                (
                    costs
                        .cost(from)
                        .saturating_add(self.counting.step(way as usize, [from, place])),
                    from,
                )
            };
            let ways = ones(view.steps.among(view.around(place, None)).into());
            place = ways.map(through).min().expect("a voxel that was reached has a neighbour").1;
            path.push(self.geometry.position(place).into());
        }
        path.reverse();
        path
    }
}

impl<const EVEN: bool> Problem<Costs> for Towards<'_, EVEN> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Costs, entry: Entry<u32>) -> bool {
        entry.node == self.goal.0
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<u32>,
        frontier: &mut Frontier<'_, Costs, impl OpenList<u32>, impl Observer<Costs>>,
    ) -> Result<(), Infallible> {
        let (view, place, costs) = (self.view, entry.node, &frontier.nodes.0);
        let (before, way_in) = (costs.cost(place), entry.cost as usize % (1 << WAY_BITS));
        let ways = match &self.counting.terrain {
            Terrain::Even(pruning) if EVEN => {
                pruning.steps(view.steps, way_in, view.around(place, None))
            }
            Terrain::Weighed(weights, _) if !EVEN => {
                match self.improving(costs, weights, place, before) {
                    0 => return Ok(()),
                    ways => ways & view.steps.among(view.around(place, None)),
                }
            }
            _ => 0,
        };
        let position = self.geometry.position(place);
        let gap = [0, 1, 2].map(|axis| position[axis] - self.goal.1[axis]);
        for way in ones(ways.into()).map(|way| way as usize) {
            let node = place.wrapping_add_signed(view.offsets[way]);
            let cost = before
                + if EVEN {
                    self.counting.lengths[way]
                } else {
                    self.counting.step(way, [place, node])
                };
            if !EVEN || cost < frontier.nodes.0.cost(node) {
                frontier.nodes.0.set(node, cost);
                let gap = [0, 1, 2].map(|axis| (gap[axis] + self.shifts[way][axis]).unsigned_abs());
                let priority = cost + self.estimate(node, gap);
                frontier.push(Entry { priority, cost: cost << WAY_BITS | way as u32, node });
            }
        }
        Ok(())
    }
}

impl Engine<'_> {
    #[inline(never)]
    fn run<const EVEN: bool>(
        &self,
        [start, goal]: [Position; 2],
        effort: &mut Effort,
    ) -> Option<Ending<Voxel>> {
        let (Self { cubes, counting }, view) = (self, self.cubes.view);
        let (geometry, [lightest, heaviest]) = (cubes.floors.geometry, counting.range());
        let [_, face, edge, corner] = LENGTHS.map(|length| length * lightest);
        let across: u64 = geometry.size.iter().map(|&side| side as u64 * u64::from(face)).sum();
        (across < HIGHEST_PRIORITY.into()).then_some(())?;
        let (rates, least_rate) = match view.steps.each().map(|way| axes(way).count_ones()).max() {
            _ if effort.plan.algorithm == Algorithm::Dijkstra => ([0; 3], 0),
            Some(3) => ([face, edge - face, corner - edge], 0),
            Some(2) => ([face, edge - face, edge - face], edge / 2),
            _ => ([face; 3], 0),
        };
        let [source, target] = [start, goal].map(|end| geometry.place(end));
        let landmarks = effort.landmarks.filter(|landmarks| landmarks.unit() == counting.unit);
        let goal_span = target..target + 1;
        let towards = &mut Towards::<EVEN> {
            view,
            geometry,
            counting,
            goal: (target, goal),
            rates,
            least_rate,
            bound: landmarks.and_then(|it| {
                it.bound(source, std::slice::from_ref(&goal_span), cubes.is_symmetric())
            }),
            lengths: std::array::from_fn(|row| {
                [0, 1, 2, 2].map(|lane| counting.lengths[3 * row + lane])
            }),
            shifts: std::array::from_fn(shift),
        };
        let priority =
            towards.estimate(source, [0, 1, 2].map(|axis| start[axis].abs_diff(goal[axis])));
        let bucket = if EVEN { BUCKETS[0] } else { BUCKETS[1] + lightest.ilog2() };
        let highest = (ceiling(effort.options) / counting.unit).ceil() as u32;
        cubes.scratch.fast.with(|scratch| {
            let Scratch { costs, ring, largest_cost } = &mut **scratch.get_or_insert_default();
            // A search that panics leaves this in place, so that the next one starts from clean memory.
            costs
                .0
                .reset(geometry.places, std::mem::replace(largest_cost, NarrowStore::COST_LIMIT));
            costs.0.set(source, 0);
            ring.reset(bucket, priority, highest.min(HIGHEST_PRIORITY));
            ring.push(Entry { priority, cost: STAY as u32, node: source });
            let (mut frontier, check) =
                (Frontier { nodes: costs, open: ring, observer: &mut () }, effort.check);
            let Ok(ending) = frontier.settle(
                towards,
                effort.options,
                &mut effort.expanded,
                &mut None,
                |_, count| check(count),
            );
            *largest_cost = ((ring.cursor() + 1) << bucket).min(HIGHEST_PRIORITY.into()) as u32
                + heaviest * LENGTHS[3];
            if ending == Err(Reason::MaxCost) && highest > HIGHEST_PRIORITY {
                return None;
            }
            Some(ending.map(|_| {
                let path = towards.path(&costs.0);
                let cost = cubes.price(&path, 0, &Travel::default());
                route(path, cost.expect("a search takes only steps that are allowed"))
            }))
        })
    }
}

/// The general engine runs the searches that pause.
#[derive(Clone)]
pub(crate) enum Never {}

impl Paused for Never {
    fn best_path(&self, _: &Geometry, _: &Targets) -> Option<Vec<Position>> {
        match *self {}
    }
}

impl Fast for Engine<'_> {
    type Point = Voxel;
    type Paused = Never;

    fn search(&self, task: &Task, effort: &mut Effort) -> Option<Ending<Voxel>> {
        let ends = [task.start, task.targets().only()?];
        let is_plain = [Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra]
            .contains(&effort.plan.algorithm);
        match self.counting.terrain {
            _ if effort.plan.has_fixed_order || !is_plain => None,
            Terrain::Even(_) => self.run::<true>(ends, effort),
            Terrain::Weighed(..) if effort.plan.is_free => self.run::<false>(ends, effort),
            Terrain::Weighed(..) => None,
        }
    }

    fn begin(&self, _: &Task, _: &Effort) -> Option<Never> {
        None
    }

    fn resume(&self, paused: &mut Never, _: &mut Effort) -> Option<Ending<Voxel>> {
        match *paused {}
    }

    fn catch_up(&self, paused: &mut Never, _: &[Block], _: &Task, _: &Effort) -> bool {
        match *paused {}
    }

    fn unit(&self) -> Option<f64> {
        Some(self.counting.unit)
    }

    fn lower(&self, table: &mut [u32], queue: &mut Ring<u32>, allowance: u64) -> Option<u64> {
        let (view, mut work) = (self.cubes.view, 0);
        while work < allowance
            && let Some(Entry { priority, node: place, .. }) = queue.pop()
        {
            if table[place as usize] != priority {
                continue;
            }
            work += 1;
            for way in ones(view.steps.among(view.around(place, None)).into()) {
                let node = place.wrapping_add_signed(view.offsets[way as usize]);
                let priority = priority + self.counting.step(way as usize, [place, node]);
                if priority < table[node as usize] {
                    table[node as usize] = priority;
                    queue.push(Entry { priority, cost: 0, node });
                }
            }
        }
        Some(work)
    }
}
