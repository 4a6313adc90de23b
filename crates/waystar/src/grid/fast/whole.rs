//! A search towards one cell that counts in 32-bit whole numbers, by any of the fast methods.

use std::convert::Infallible;

use super::arrivals::{Arrival, Arrivals, NO_PARENT};
use super::canonical::Canonical;
use super::guide::Guide;
use super::jumps::Jumps;
use super::neighbours::{Layout, Neighbours};
use super::store::{Costs, Store};
use super::waves;
use super::worlds::InWorld;
use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::grid::view::tolls::{Tolls, with_tolls};
use crate::grid::view::{Counting, Ground};
use crate::lattice::route;
use crate::lattice::run::{Effort, ceiling};
use crate::lattice::step::SOURCE;
use crate::search::best_first::{Entry, Frontier, NodeStore, OpenList, Problem};
use crate::search::flat_store::NarrowStore;
use crate::search::outcome::Ending;
use crate::search::ring::Ring;
use crate::{Algorithm, Reason};

/// No step adds more than this to a cost or a distance: twice the longest jump, at the longest step.
const LARGEST_RISE: u32 = 2 * 65_535 * 2048;
const HIGHEST_PRIORITY: u32 = NarrowStore::COST_LIMIT - 2 * LARGEST_RISE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Jumps,
    Canonical,
    Waves,
    Neighbours,
}

/// The state of a search between two expansions.
#[derive(Clone, Debug, Default)]
pub(super) struct Progress<S> {
    pub costs: S,
    pub arrivals: Vec<Arrival>,
    pub ring: Ring<u32>,
    best: Option<Entry<u32>>,
}

pub(super) struct Whole<'a> {
    pub ground: Ground<'a>,
    pub counting: &'a Counting,
    pub method: Method,
    pub start: Cell,
    pub guide: Guide<'a>,
    /// The base-2 logarithm of a bucket's width.
    bucket: u32,
    /// The maximum cost, counted.
    ceiling: u32,
}

impl<'a> Whole<'a> {
    #[inline]
    pub(super) fn new(
        ground: Ground<'a>,
        counting: &'a Counting,
        method: Method,
        [start, goal]: [Cell; 2],
        effort: &Effort<'a>,
    ) -> Self {
        let weight = counting.range[0] * u32::from(effort.plan.algorithm != Algorithm::Dijkstra);
        let mut guide = Guide::new(counting.steps, weight, goal);
        if let Some(landmarks) = effort.landmarks {
            guide.consult(landmarks, ground, start, counting.unit);
        }
        let cheapest_step = (counting.steps.straight * counting.range[0]).ilog2();
        let bucket = match method {
            Method::Waves if guide.has_landmarks() => cheapest_step.saturating_sub(2),
            Method::Jumps => cheapest_step,
            Method::Waves => cheapest_step + 1,
            Method::Canonical | Method::Neighbours => 0,
        };
        let ceiling = (ceiling(effort.options) / counting.unit) as u32;
        Self { ground, counting, method, start, guide, bucket, ceiling }
    }

    /// Starts from each of these cells at no cost. `None` where 32 bits cannot hold the estimates.
    #[inline]
    pub(super) fn begin(&self, progress: &mut Progress<impl Costs>, sources: &[u32]) -> Option<()> {
        progress.arrivals.clear();
        for &node in sources {
            let mut arrivals =
                Arrivals { costs: &mut progress.costs, list: &mut progress.arrivals };
            match self.method {
                Method::Jumps => drop(arrivals.arrive(node, Direction::UP, 0, NO_PARENT)),
                _ => arrivals.costs.set(node, 0, SOURCE),
            }
        }
        let opened = sources.iter().zip(0..).map(|(&node, number)| match self.method {
            Method::Jumps => (number, node, 0),
            Method::Canonical => (node * 8, node, 0),
            Method::Waves | Method::Neighbours => (node, node, 0),
        });
        self.open(progress, opened)
    }

    /// Makes these the only open entries: each the loop's node, the cell's node and the cost.
    #[inline]
    pub(super) fn open(
        &self,
        progress: &mut Progress<impl Costs>,
        opened: impl Iterator<Item = (u32, u32, u32)> + Clone,
    ) -> Option<()> {
        let entries = opened.map(|(node, place, cost)| {
            let estimate = self.guide.checked_from(place, self.ground.view.shape.cell(place))?;
            Some(Entry { priority: estimate.checked_add(cost)?, cost, node })
        });
        let floor = entries.clone().try_fold(u32::MAX, |least, it| Some(it?.priority.min(least)));
        let floor = floor.filter(|&floor| floor <= HIGHEST_PRIORITY)?;
        progress.ring.reset(self.bucket, floor, self.ceiling.min(HIGHEST_PRIORITY));
        entries.flatten().for_each(|entry| progress.ring.push(entry));
        progress.best = None;
        Some(())
    }

    /// Goes on to the goal or a limit. `None` where the costs overflow.
    #[inline]
    pub(super) fn advance<S: Costs>(
        &self,
        progress: &mut Progress<S>,
        effort: &mut Effort,
    ) -> Option<Ending<Cell>> {
        let ending = match self.method {
            Method::Jumps => self.jump(progress, effort),
            _ => with_tolls!(self.ground, tolls => self.step(tolls, progress, effort)),
        };
        self.unless_overflowed(ending)
    }

    /// Like [`advance`](Self::advance) in waves, where the map is more than plain squares. The route has
    /// no cost yet.
    #[inline(never)]
    pub(super) fn advance_in_world(
        &self,
        Progress { costs, ring, best, .. }: &mut Progress<NarrowStore>,
        effort: &mut Effort,
    ) -> Option<Ending<Cell>> {
        let (view, world) =
            (self.ground.view, InWorld::new(self.ground, self.counting, &self.guide));
        // The start was opened with the estimate of a plain map, which may be too high here.
        let start = view.shape.node(self.start);
        let priority = world.estimate(&self.guide, start, self.start);
        ring.reset(self.bucket, priority, self.ceiling.min(HIGHEST_PRIORITY));
        ring.push(Entry { priority, cost: 0, node: start });
        self.unless_overflowed(with_tolls!(self.ground, tolls => {
            let neighbours = Neighbours::new(view, self.counting.steps, tolls, self.guide, world);
            waves::settle(&neighbours, costs, ring, best, effort).map(|()| route(neighbours.path(costs), 0.0))
        }))
    }

    #[inline]
    fn unless_overflowed(&self, ending: Ending<Cell>) -> Option<Ending<Cell>> {
        let overflowed = matches!(ending, Err(Reason::MaxCost)) && self.ceiling > HIGHEST_PRIORITY;
        (!overflowed).then_some(ending)
    }

    /// No cost that the search has stored is above this.
    pub(super) fn largest_cost(&self, ring: &Ring<u32>) -> u32 {
        let (shape, Counting { steps, range, .. }) = (&self.ground.view.shape, self.counting);
        let most =
            if self.method == Method::Jumps { shape.width.max(shape.height) } else { range[1] };
        ((ring.cursor() + 1) << self.bucket).min(HIGHEST_PRIORITY.into()) as u32
            + (most * steps.diagonal).max(self.counting.dearest_link)
    }

    fn jump<S: Costs>(&self, progress: &mut Progress<S>, effort: &mut Effort) -> Ending<Cell> {
        let (Progress { costs, arrivals, ring, best }, view) = (progress, self.ground.view);
        let jumps = &mut Jumps::new(view, self.counting.steps, self.start, self.guide);
        effort.algorithm = Algorithm::Jps;
        let last = settle(jumps, &mut Arrivals { costs, list: arrivals }, ring, best, effort)?;
        let (path, steps) = Arrival::path(arrivals, &view.shape, last, view.has_diagonals());
        Ok(route(path, view.cost_of_steps(steps)))
    }

    #[inline(never)]
    fn step<S: Costs, T: Tolls>(
        &self,
        tolls: T,
        Progress { costs, ring, best, .. }: &mut Progress<S>,
        effort: &mut Effort,
    ) -> Ending<Cell> {
        let (view, steps) = (self.ground.view, self.counting.steps);
        let neighbours = &mut Neighbours::new(view, steps, tolls, self.guide, ());
        match self.method {
            Method::Canonical => {
                let canonical = &mut Canonical::new(view, steps, self.guide);
                settle(canonical, &mut Store(&mut *costs), ring, best, effort).map(drop)
            }
            Method::Waves => waves::settle(neighbours, costs, ring, best, effort),
            _ => settle(neighbours, &mut Store(&mut *costs), ring, best, effort).map(drop),
        }?;
        let path = neighbours.path(costs);
        let cost = self.ground.cost_of(&path);
        Ok(route(path, cost))
    }
}

/// Runs the best-first loop, and gives the goal's node.
#[inline(never)]
fn settle<Nodes: NodeStore<Cost = u32>>(
    problem: &mut impl Problem<Nodes, Error = Infallible>,
    nodes: &mut Nodes,
    ring: &mut Ring<u32>,
    best: &mut Option<Entry<u32>>,
    Effort { options, expanded, check, .. }: &mut Effort,
) -> Result<u32, Reason> {
    let mut frontier = Frontier { nodes, open: ring, observer: &mut () };
    let Ok(ending) = frontier.settle(problem, options, expanded, best, |_, count| check(count));
    ending.map(|goal| goal.node)
}
