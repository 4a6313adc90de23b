//! The engines of grids with few prices. They count in whole numbers and head for one cell, and a
//! view's [grant](super::view::Grant) says which of them may run.
//!
//! Of all the cheapest paths that differ only in the order of their steps, those for maps of one
//! terrain cost follow the one that *sweeps* first and *runs* second. With diagonals, a sweep is
//! diagonal and a run is straight; without them, a sweep is vertical and a run is horizontal.

mod arrivals;
mod buffer;
mod canonical;
mod direct;
mod flood;
mod guide;
mod jumps;
mod neighbours;
mod paused;
mod store;
mod waves;
mod whole;
mod worlds;

pub(crate) use paused::Paused;

use super::Cell;
use super::view::tolls::with_tolls;
use super::view::{Ground, View};
use crate::Algorithm;
use crate::lattice::geometry::{Block, Span};
use crate::lattice::run::Effort;
use crate::lattice::targets::Targets;
use crate::lattice::task::Task;
use crate::lattice::{Fast, Point};
use crate::search::flat_store::NarrowStore;
use crate::search::outcome::Ending;
use crate::search::pool::Pool;
use crate::search::ring::Ring;
use direct::direct_route;
use whole::{Method, Progress, Whole};

/// Up to this weight, exact search in waves is quicker than weighted search in strict order.
const HEAVIEST_WEIGHT: f64 = 2.0;

/// Holds no fact about a map, and is reused without clearing.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    progress: Progress<NarrowStore>,
    /// No cost that the last search stored is above this.
    largest_cost: u32,
    is_warm: bool,
}

impl Scratch {
    fn reset(&mut self, view: &View) {
        // A search that panics leaves this in place, so that the next one starts from clean memory.
        let largest_cost = std::mem::replace(&mut self.largest_cost, NarrowStore::COST_LIMIT);
        self.progress.costs.reset(view.shape.nodes(), largest_cost);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Engines<'a> {
    pub ground: Ground<'a>,
    pub scratch: &'a Pool<Option<Box<Scratch>>>,
}

impl Engines<'_> {
    /// Builds the tables, and makes the system hand over the memory now and not page by page.
    pub(crate) fn warm_up(&self) {
        let view = self.ground.view;
        if view.grant.counting.is_none() {
            return;
        }
        self.scratch.with(|scratch| {
            let scratch = scratch.get_or_insert_default();
            if !std::mem::replace(&mut scratch.is_warm, true) {
                scratch.reset(view);
                scratch.progress.costs.touch();
                scratch.largest_cost = 0;
            }
        });
        if view.grant.jumps && !view.is_noise {
            view.jumps();
        }
    }

    /// The method that is fastest here, among those that the plan allows.
    #[inline]
    fn method(&self, task: &Task, effort @ Effort { plan, .. }: &Effort) -> Option<Method> {
        let View { grant, is_noise, .. } = self.ground.view;
        let single_steps = if grant.sweeps { Method::Canonical } else { Method::Neighbours };
        let is_light = plan.weights[1] < HEAVIEST_WEIGHT;
        match plan.algorithm {
            _ if plan.is_free && !grant.is_uniform && (is_light || effort.landmarks.is_some()) => {
                Some(Method::Waves)
            }
            _ if plan.has_fixed_order => None,
            Algorithm::Auto if grant.jumps && !is_noise => Some(Method::Jumps),
            Algorithm::Auto => Some(single_steps),
            _ if task.overlay.is_some() => None,
            Algorithm::Jps if grant.jumps => Some(Method::Jumps),
            Algorithm::AStar | Algorithm::Dijkstra => Some(single_steps),
            _ => None,
        }
    }

    #[inline]
    fn run(&self, whole: &Whole, sources: &[u32], effort: &mut Effort) -> Option<Ending<Cell>> {
        self.scratch.with(|scratch| {
            let scratch = scratch.get_or_insert_default();
            scratch.reset(self.ground.view);
            whole.begin(&mut scratch.progress, sources)?;
            let ending = whole.advance(&mut scratch.progress, effort);
            scratch.largest_cost = whole.largest_cost(&scratch.progress.ring);
            ending
        })
    }

    #[inline(never)]
    fn search_world(&self, task: &Task, effort: &mut Effort) -> Option<Ending<Cell>> {
        let (view, ends) = (self.ground.view, [task.start, task.targets().only()?].map(Cell::at));
        let is_free = effort.plan.is_free && effort.plan.weights[1] < HEAVIEST_WEIGHT;
        let counting =
            view.grant.in_world.as_ref().filter(|_| is_free && effort.landmarks.is_none())?;
        let whole = Whole::new(self.ground, counting, Method::Waves, ends, effort);
        let mut ending = self.scratch.with(|scratch| {
            let scratch = scratch.get_or_insert_default();
            scratch.reset(view);
            whole.begin(&mut scratch.progress, &[view.shape.node(ends[0])])?;
            let ending = whole.advance_in_world(&mut scratch.progress, effort);
            scratch.largest_cost = whole.largest_cost(&scratch.progress.ring);
            ending
        })?;
        ending.iter_mut().for_each(|route| route.cost = self.ground.cost_in_world(&route.states));
        Some(ending)
    }

    /// Where steps cost the same both ways, a search from all goals at once has one cell to head for.
    fn search_back(
        &self,
        task: &Task,
        goals: &[Span],
        effort: &mut Effort,
    ) -> Option<Ending<Cell>> {
        let (view, start) = (self.ground.view, Cell::at(task.start));
        if !(effort.plan.algorithm == Algorithm::Auto && self.ground.is_symmetric())
            || task.targets().contains(&view.geometry, view.shape.node(start))
        {
            return None;
        }
        let (regions, mut sources) = (view.regions(), rim(goals, view.shape.stride));
        let region = regions.label(view.shape.node(start));
        sources.retain(|&node| view.open.get(node) && regions.label(node) == region);
        let cells = sources.iter().map(|&node| view.shape.cell(node));
        let ends = [cells.min_by_key(|cell| cell.squared_gap(start))?, start];
        let (counting, method) = (view.grant.counting.as_ref()?, self.method(task, effort)?);
        let mut ending =
            self.run(&Whole::new(self.ground, counting, method, ends, effort), &sources, effort)?;
        ending.iter_mut().for_each(|route| route.states.reverse());
        Some(ending)
    }
}

/// The nodes of some spans, without most of those that have others on all eight sides.
fn rim(spans: &[Span], stride: u32) -> Vec<u32> {
    let mut rim = Vec::new();
    for span in spans {
        let mut inner = span.start + 1..span.end - 1;
        for shift in [stride, stride.wrapping_neg()] {
            let beside = span.start.midpoint(span.end).wrapping_add(shift);
            let other = spans.get(spans.partition_point(|other| other.end <= beside));
            inner = other.filter(|other| other.start <= beside).map_or(0..0, |other| {
                let [start, end] =
                    [other.start + 1, other.end - 1].map(|at| at.wrapping_sub(shift) as i32);
                inner.start.max(start.max(0) as u32)..inner.end.min(end.max(0) as u32)
            });
        }
        let inner = if inner.is_empty() { span.end..span.end } else { inner };
        rim.extend((span.start..inner.start).chain(inner.end..span.end));
    }
    rim
}

impl Fast for Engines<'_> {
    type Point = Cell;
    type Paused = Paused;

    #[inline]
    fn search(&self, task: &Task, effort: &mut Effort) -> Option<Ending<Cell>> {
        let view = self.ground.view;
        if !view.passage.is_plain() {
            return self.search_world(task, effort);
        }
        let ends = match task.targets() {
            Targets::One { position, .. } => [task.start, *position].map(Cell::at),
            Targets::Many(goals) => return self.search_back(task, goals, effort),
            Targets::Matching(_) => return None,
        };
        if effort.plan.algorithm == Algorithm::Auto
            && view.grant.sweeps
            && let Some(route) = direct_route(view, ends, task.overlay.as_deref())
        {
            return Some(Ok(route));
        }
        let (counting, method) = (view.grant.counting.as_ref()?, self.method(task, effort)?);
        let [start, goal] = ends.map(|cell| view.shape.node(cell));
        let is_reversed = effort.landmarks.is_some_and(|landmarks| {
            self.ground.is_symmetric() && landmarks.favour_reversal(start, goal)
        });
        let (source, ends) = if is_reversed { (goal, [ends[1], ends[0]]) } else { (start, ends) };
        let whole = Whole::new(self.ground, counting, method, ends, effort);
        let mut ending = self.run(&whole, &[source], effort)?;
        ending.iter_mut().filter(|_| is_reversed).for_each(|route| route.states.reverse());
        Some(ending)
    }

    fn begin(&self, task: &Task, effort: &Effort) -> Option<Paused> {
        Paused::new(self.ground, self.method(task, effort)?, task, effort)
    }

    fn resume(&self, paused: &mut Paused, effort: &mut Effort) -> Option<Ending<Cell>> {
        paused.resume(self.ground, effort)
    }

    fn catch_up(&self, paused: &mut Paused, edits: &[Block], task: &Task, effort: &Effort) -> bool {
        paused.catch_up(self.ground, edits, task, effort).is_some()
    }

    fn unit(&self) -> Option<f64> {
        self.ground.view.grant.counting.as_ref().map(|counting| counting.unit)
    }

    fn lower(&self, table: &mut [u32], queue: &mut Ring<u32>, allowance: u64) -> Option<u64> {
        let (view, steps) = (self.ground.view, self.ground.view.grant.counting.as_ref()?.steps);
        Some(
            with_tolls!(self.ground, tolls => flood::lower(view, steps, tolls, table, queue, allowance)),
        )
    }
}
