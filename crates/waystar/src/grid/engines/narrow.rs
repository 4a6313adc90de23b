//! The tuned searches for one goal, which count in 32-bit whole numbers.

use std::convert::Infallible;

use super::neighbours::{Neighbours, Tolls, Uniform, Weighted};
use super::plan::sweeps_are_cheapest;
use super::{Attempt, Route, Watch, waves};
use crate::grid::cells::{Cells, Layout};
use crate::grid::direction::Direction;
use crate::grid::jump::{Arrival, Arrivals, Canonical, Headed, Jumps};
use crate::grid::view::{View, WholeSteps};
use crate::grid::{Cell, Charge, Diagonal};
use crate::search::best_first::{Entry, Frontier, NodeStore, OpenList, Problem};
use crate::search::flat_store::NarrowStore;
use crate::search::ring::Ring;
use crate::{Options, Reason};

/// No step adds more than this to f: twice the longest jump, at the longest step.
const LARGEST_RISE: u32 = 2 * 65_535 * 2048;
const HIGHEST_PRIORITY: u32 = NarrowStore::COST_LIMIT - 2 * LARGEST_RISE;

/// The distance to a goal on an empty map, for diagonal steps that are no shorter than straight ones.
#[derive(Clone, Copy)]
pub(crate) struct Octile {
    pub goal: Cell,
    straight: u32,
    /// What a diagonal step adds to a straight one.
    extra: u32,
}

impl Octile {
    pub(crate) fn new(steps: WholeSteps, weight: u32, goal: Cell) -> Self {
        let extra = (steps.diagonal - steps.straight).min(steps.straight);
        Self { goal, straight: steps.straight * weight, extra: extra * weight }
    }

    #[inline(always)]
    pub(crate) fn from(&self, cell: Cell) -> u32 {
        let (across, down) = (cell.x.abs_diff(self.goal.x), cell.y.abs_diff(self.goal.y));
        across.max(down) * self.straight + across.min(down) * self.extra
    }

    fn checked_from(&self, cell: Cell) -> Option<u32> {
        let steps = cell.x.abs_diff(self.goal.x) + cell.y.abs_diff(self.goal.y);
        steps.checked_mul(self.straight).map(|_| self.from(cell))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Jumps,
    /// A* that may reopen a cell, in return for a faster open list.
    LooseAStar,
    AStar,
    Dijkstra,
}

#[derive(Debug, Default)]
pub(crate) struct NarrowScratch {
    nodes: NarrowStore,
    arrivals: Vec<Arrival>,
    queue: Queue,
    is_warm: bool,
}

#[derive(Debug, Default)]
struct Queue {
    ring: Ring<u32>,
    /// No cost that the last search stored is above this.
    largest_cost: u32,
}

impl NarrowScratch {
    /// Makes the system hand over the memory now, and not page by page during the first searches.
    pub(super) fn warm_up(&mut self, view: &View) {
        if !std::mem::replace(&mut self.is_warm, true) {
            self.reset(view);
            self.nodes.touch();
            self.queue.largest_cost = 0;
        }
    }

    fn reset(&mut self, view: &View) {
        // A search that panics leaves this in place, so that the next one starts from clean memory.
        let unknown = NarrowStore::COST_LIMIT;
        self.nodes
            .reset(view.shape.nodes(), std::mem::replace(&mut self.queue.largest_cost, unknown));
        self.arrivals.clear();
    }
}

pub(crate) struct Narrow<'a> {
    pub cells: &'a Cells,
    pub view: &'a View,
    pub options: &'a Options,
    pub ends: [Cell; 2],
}

/// How a search counts.
struct Scale {
    octile: Octile,
    /// The base-2 logarithm of a bucket's width.
    bucket: u32,
    /// A straight step over the cheapest terrain.
    unit: u32,
    /// No step costs more.
    largest_step: u32,
}

impl Narrow<'_> {
    /// `None` where 32 bits cannot hold the costs.
    #[inline]
    pub(crate) fn search(
        &self,
        method: Method,
        scratch: &mut NarrowScratch,
        watch: &mut Watch,
    ) -> Option<Attempt> {
        let (view, steps) = (self.view, self.view.whole_steps?);
        if method == Method::Jumps {
            return self.jump(steps, scratch, watch);
        }
        if view.prices.is_uniform() {
            return self.step(method, steps, Uniform, scratch, watch);
        }
        let (Layout::Palette { ids, .. }, Some(weights)) = (&self.cells.layout, &view.weights)
        else {
            return None;
        };
        match view.rules.get_charge() {
            Charge::Enter => {
                self.step(method, steps, Weighted::<false>::new(ids, weights), scratch, watch)
            }
            Charge::Mean => {
                self.step(method, steps, Weighted::<true>::new(ids, weights), scratch, watch)
            }
        }
    }

    fn jump(
        &self,
        steps: WholeSteps,
        scratch: &mut NarrowScratch,
        watch: &mut Watch,
    ) -> Option<Attempt> {
        let shape = &self.view.shape;
        let scale = Scale {
            octile: Octile::new(steps, 1, self.ends[1]),
            bucket: steps.straight.ilog2(),
            unit: steps.straight,
            largest_step: shape.width.max(shape.height) * steps.diagonal,
        };
        scratch.reset(self.view);
        let mut nodes = Arrivals { costs: &mut scratch.nodes, list: &mut scratch.arrivals };
        let first = nodes.arrive(shape.node(self.ends[0]), Direction::UP, 0, 0)?;
        let mut jumps = Jumps::new(self.view, steps, self.ends);
        let ending = self.run(&mut jumps, &mut nodes, first, &scale, &mut scratch.queue, watch)?;
        Some(ending.map(|last| {
            let has_diagonals = self.view.rules.get_diagonal() != Diagonal::Never;
            let (path, steps) = nodes.path(shape, last, has_diagonals);
            Route { path, cost: self.view.cost_of_steps(steps) }
        }))
    }

    #[inline(never)]
    fn step<T: Tolls>(
        &self,
        method: Method,
        steps: WholeSteps,
        tolls: T,
        scratch: &mut NarrowScratch,
        watch: &mut Watch,
    ) -> Option<Attempt> {
        let [lightest, heaviest] = tolls.range();
        let unit = steps.straight * lightest;
        let weight = if method == Method::Dijkstra { 0 } else { lightest };
        let is_loose = method == Method::LooseAStar && heaviest > lightest;
        let scale = Scale {
            octile: Octile::new(steps, weight, self.ends[1]),
            bucket: if is_loose { unit.ilog2() + 1 } else { 0 },
            unit,
            largest_step: steps.diagonal * heaviest,
        };
        let mut neighbours = Neighbours::new(self.view, steps, tolls, scale.octile);
        scratch.reset(self.view);
        let (NarrowScratch { nodes, queue, .. }, start) =
            (&mut *scratch, self.view.shape.node(self.ends[0]));
        nodes.set(start, 0);
        let ending = if T::IS_UNIFORM && sweeps_are_cheapest(self.view) {
            let mut canonical = Canonical::new(self.view, steps, scale.octile);
            self.run(&mut canonical, &mut Headed(nodes), start * 8, &scale, queue, watch)?
        } else if is_loose {
            self.on_ring(start, &scale, queue, |ring| {
                waves::settle(&neighbours, nodes, ring, self.options, watch).map(|()| start)
            })?
        } else {
            self.run(&mut neighbours, nodes, start, &scale, queue, watch)?
        };
        Some(ending.map(|_| {
            let path = neighbours.path(&scratch.nodes);
            Route { cost: self.view.cost_of(self.cells, &path), path }
        }))
    }

    /// Searches from `first`, which `nodes` already holds at no cost, and gives the goal's node.
    #[inline(never)]
    fn run<Nodes: NodeStore<Cost = u32>>(
        &self,
        problem: &mut impl Problem<Nodes, Error = Infallible>,
        nodes: &mut Nodes,
        first: u32,
        scale: &Scale,
        queue: &mut Queue,
        Watch { expanded, check }: &mut Watch,
    ) -> Option<Result<u32, Reason>> {
        self.on_ring(first, scale, queue, |ring| {
            let mut frontier = Frontier { nodes, open: ring, observer: &mut () };
            let Ok(ending) =
                frontier.settle(problem, self.options, expanded, |_, count| check(count));
            ending.map(|goal| goal.node)
        })
    }

    /// Runs `search` on a ring that holds `first`. `None` where the costs overflow.
    #[inline(always)]
    fn on_ring<Found>(
        &self,
        first: u32,
        scale: &Scale,
        Queue { ring, largest_cost }: &mut Queue,
        search: impl FnOnce(&mut Ring<u32>) -> Result<Found, Reason>,
    ) -> Option<Result<Found, Reason>> {
        let estimate =
            scale.octile.checked_from(self.ends[0]).filter(|&h| h <= HIGHEST_PRIORITY)?;
        let in_units = f64::from(scale.unit) / (self.view.lengths[0] * self.view.prices.cheapest);
        let ceiling = (super::ceiling(self.options) * in_units) as u32;

        ring.reset(scale.bucket, estimate, ceiling.min(HIGHEST_PRIORITY));
        ring.push(Entry { priority: estimate, cost: 0, node: first });
        let ending = search(ring);
        let reached = ((ring.cursor() + 1) << scale.bucket).min(HIGHEST_PRIORITY.into()) as u32;
        *largest_cost = reached + scale.largest_step;

        let overflowed = matches!(ending, Err(Reason::MaxCost)) && ceiling > HIGHEST_PRIORITY;
        (!overflowed).then_some(ending)
    }
}
