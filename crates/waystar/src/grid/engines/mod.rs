//! Picks the engine for a query and runs it.
//!
//! The *narrow* engines count in 32 bits and serve one goal. The *general* one counts in floats and
//! serves everything, so it is also where a narrow engine turns when it cannot.

mod banded;
mod direct;
mod general;
mod metric;
mod narrow;
mod neighbours;
mod plan;
mod spread;
mod tracer;
mod waves;
mod wide;

use direct::direct_route;
pub(crate) use direct::legs;
pub(crate) use general::{DenseTrail, General, SparseTrail, Trail, Way};
pub(crate) use metric::Rounding;
pub(crate) use narrow::Octile;
use narrow::{Method, Narrow, NarrowScratch};
pub(crate) use plan::{Plan, can_jump};
pub(crate) use tracer::Listener;
use tracer::Tracer;
pub(crate) use wide::WideScratch;

use super::direction::Direction;
use super::task::Task;
use super::view::View;
use super::{Cell, Diagonal, Grid};
use crate::{Algorithm, Options, Outcome, Reason};

/// Allows for the rounding of a sum when two true costs are compared.
pub(crate) const SAME_COST: f64 = 1.0 + 1e-12;

/// Allows for [rounding](SAME_COST), except between whole numbers that a float holds exactly.
#[inline]
pub(crate) fn is_at_most(cost: f64, bound: f64) -> bool {
    let is_exact = |cost: f64| cost.fract() == 0.0 && cost * f64::EPSILON < 2.0;
    cost <= bound || (cost <= bound * SAME_COST && !(is_exact(cost) && is_exact(bound)))
}

/// Holds no fact about a map, and is reused without clearing.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    narrow: Option<Box<NarrowScratch>>,
    wide: Option<Box<WideScratch>>,
}

impl Scratch {
    pub(crate) fn warm_up(&mut self, view: &View) {
        if view.whole_steps.is_some() && (view.prices.is_uniform() || view.weights.is_some()) {
            self.narrow.get_or_insert_default().warm_up(view);
        }
    }
}

pub(crate) struct Route {
    pub path: Vec<Cell>,
    pub cost: f64,
}

pub(crate) type Attempt = Result<Route, Reason>;

/// Counts expansions over all the attempts at one query, and now and then asks whether to go on.
pub(crate) struct Watch<'a> {
    pub expanded: &'a mut u64,
    pub check: &'a dyn Fn(u64) -> Option<Reason>,
}

/// Engines round their costs, so they look a little past the maximum; the true cost then decides.
fn ceiling(options: &Options) -> f64 {
    options.max_cost * (1.0 + 1e-6)
}

/// One query on its way to an outcome.
pub(crate) struct Run<'a> {
    pub grid: &'a Grid,
    pub view: &'a View,
    pub options: &'a Options,
    pub plan: &'a Plan,
    pub algorithm: Algorithm,
    pub expanded: u64,
}

impl<'a> Run<'a> {
    #[inline]
    pub(crate) fn new(
        grid: &'a Grid,
        view: &'a View,
        options: &'a Options,
        plan: &'a Plan,
    ) -> Self {
        Self { grid, view, options, plan, algorithm: plan.usual_algorithm(), expanded: 0 }
    }

    pub(crate) fn solve(
        mut self,
        task: &mut Task,
        mut listener: Option<&mut Listener>,
    ) -> Outcome<Cell> {
        let mut aimed = task.aim(self.view, listener.is_some());
        let attempt = loop {
            match aimed.map(|()| self.search(task, listener.as_deref_mut())) {
                Ok(Err(reason)) => aimed = task.reconsider(self.view, reason),
                ended => break ended.and_then(|attempt| attempt),
            }
        };
        self.outcome(task, attempt)
    }

    #[inline]
    pub(crate) fn outcome(&self, task: &Task, attempt: Attempt) -> Outcome<Cell> {
        match attempt {
            Ok(Route { cost, .. }) if !is_at_most(cost, self.options.max_cost) => {
                Outcome::no_path(Reason::MaxCost, self.algorithm, self.expanded)
            }
            Ok(Route { path, cost }) => {
                let (moves, is_optimal) = (vec![(); path.len() - 1], self.plan.is_optimal);
                let outcome =
                    Outcome::found(path, moves, cost, is_optimal, self.algorithm, self.expanded);
                task.shortfall.into_iter().fold(outcome, Outcome::short_of_goal)
            }
            Err(reason) => Outcome::no_path(reason, self.algorithm, self.expanded),
        }
    }

    fn search(&mut self, task: &Task, listener: Option<&mut Listener>) -> Attempt {
        let is_auto = self.plan.algorithm == Algorithm::Auto;
        if is_auto && let Some(route) = self.without_search(task) {
            return Ok(route);
        }
        let (view, options, mut expanded) = (self.view, self.options, self.expanded);
        let is_watched = listener.is_some();
        let check = |expanded| match options.monitor.report("searching", expanded, 0) {
            Ok(()) => task.futility(view, expanded).filter(|_| !is_watched),
            Err(_) => Some(Reason::Cancelled),
        };
        let watch = &mut Watch { expanded: &mut expanded, check: &check };
        let attempt = match listener {
            None => self.grid.scratch.with(|scratch| {
                let narrow = self.narrowly(task, scratch, watch);
                narrow.unwrap_or_else(|| self.generally(task, scratch, watch))
            }),
            Some(listener) => {
                let mut general = General::new(&self.grid.cells, view, self.plan, task, options);
                let (nodes, mut tracer) =
                    (&mut SparseTrail::default(), Tracer::new(&general, listener));
                let attempt = general.in_order(&[task.start], nodes, &mut tracer, options, watch);
                tracer.flush();
                attempt
            }
        };
        self.expanded = expanded;
        attempt.map(|route| if is_auto { self.straightened(task, route) } else { route })
    }

    /// The way that an empty map would give, if nothing stands in it.
    #[inline]
    fn without_search(&self, task: &Task) -> Option<Route> {
        let ends = [
            task.start,
            task.targets.only_cell().filter(|_| plan::sweeps_are_cheapest(self.view))?,
        ];
        let has_diagonals = self.view.rules.get_diagonal() != Diagonal::Never;
        direct_route(&self.grid.cells, self.view, ends, has_diagonals, |node| {
            task.moves_from(self.view, node)
        })
    }

    /// Prefers the row or column between a route's ends, where that is no dearer.
    #[inline]
    pub(crate) fn straightened(&self, task: &Task, route: Route) -> Route {
        let ends @ [start, end] = [task.start, route.path[route.path.len() - 1]];
        if start.x != end.x && start.y != end.y {
            return route;
        }
        direct_route(&self.grid.cells, self.view, ends, false, |node| {
            task.moves_from(self.view, node)
        })
        .filter(|straight| is_at_most(straight.cost, route.cost))
        .unwrap_or(route)
    }

    #[inline]
    fn narrowly(
        &mut self,
        task: &Task,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Option<Attempt> {
        let (view, plan) = (self.view, self.plan);
        let goal = task.targets.only_cell().filter(|_| !plan.has_fixed_order)?;
        let method = match plan.algorithm {
            Algorithm::Auto if can_jump(view) && !view.is_noise => Method::Jumps,
            Algorithm::Auto => Method::LooseAStar,
            _ if task.avoids_cells() => return None,
            Algorithm::Jps if can_jump(view) => Method::Jumps,
            Algorithm::AStar => Method::AStar,
            Algorithm::Dijkstra => Method::Dijkstra,
            _ => return None,
        };
        let narrow = Narrow {
            cells: &self.grid.cells,
            view,
            options: self.options,
            ends: [task.start, goal],
        };
        let attempt = narrow.search(method, scratch.narrow.get_or_insert_default(), watch)?;
        // Whole numbers can mistake a path just over the maximum for one that is just within it.
        if attempt.as_ref().is_ok_and(|route| !is_at_most(route.cost, self.options.max_cost)) {
            return None;
        }
        // Other units are seldom in the way, and a cheapest path that misses them is still cheapest.
        if let Ok(route) = &attempt
            && task.avoids_cells()
            && !is_walkable(view, &route.path, |node| task.moves_from(view, node))
        {
            return None;
        }
        if method == Method::Jumps {
            self.algorithm = Algorithm::Jps;
        }
        Some(attempt)
    }

    fn generally(&mut self, task: &Task, scratch: &mut Scratch, watch: &mut Watch) -> Attempt {
        self.algorithm = self.plan.usual_algorithm();
        let mut general = General::new(&self.grid.cells, self.view, self.plan, task, self.options);
        if self.plan.algorithm == Algorithm::Jps {
            return general.sparsely(self.options, watch);
        }
        let may_reopen = self.plan.algorithm == Algorithm::Auto;
        general.densely(
            &[task.start],
            may_reopen,
            scratch.wide.get_or_insert_default(),
            self.options,
            watch,
        )
    }
}

/// Whether each cell of a path that starts on an open one is an allowed step from the last.
pub(crate) fn is_walkable(view: &View, path: &[Cell], moves_from: impl Fn(u32) -> u8) -> bool {
    path.windows(2).all(|pair| {
        let step =
            Direction::between(pair[0], pair[1]).filter(|step| step.walk(pair[0], 1) == pair[1]);
        step.is_some_and(|step| moves_from(view.shape.node(pair[0])) & step.bit() != 0)
    })
}
