//! A search that is paused between frames, and can follow the edits that were made meanwhile.

use super::geometry::{Block, Geometry, Position};
use super::history::{History, Stamp};
use super::run::{Effort, landmarks, outcome, stands};
use super::search::{Search, Successors, is_optimal, without_loops};
use super::targets::Targets;
use super::task::Task;
use super::trail::Paged;
use super::{Fast, Lattice, Paused, Point, route};
use crate::search::outcome::{Ending, Route, is_at_most};
use crate::search::plan::Plan;
use crate::{Algorithm, Error, Options, Outcome, Reason, Status};

/// `F` is the state of the lattice's fast engines.
#[derive(Clone)]
pub(crate) struct Sliced<'g, P, F> {
    stamp: Stamp,
    geometry: Geometry,
    pub options: Options,
    plan: Plan,
    pub task: Task<'g>,
    engine: Engine<F>,
    algorithm: Algorithm,
    pub expanded: u64,
    pub outcome: Option<Outcome<P>>,
}

#[derive(Clone)]
enum Engine<F> {
    Idle { tries_fast: bool },
    Fast(Box<F>),
    General(Box<Search<Paged<f64>>>),
}

impl<'g, P: Point, F: Paused> Sliced<'g, P, F> {
    pub(crate) fn new<L>(lattice: &L, task: Task<'g>, options: &Options) -> Result<Self, Error>
    where
        L: Lattice<Point = P>,
    {
        let (parts, plan) = (lattice.parts(), lattice.plan(options, false)?);
        let mut sliced = Self {
            stamp: parts.history.now(),
            geometry: *parts.geometry,
            options: options.clone(),
            plan,
            task,
            engine: Engine::Idle { tries_fast: true },
            algorithm: plan.usual_algorithm(),
            expanded: 0,
            outcome: None,
        };
        sliced.aim(lattice);
        Ok(sliced)
    }

    fn aim(&mut self, lattice: &impl Lattice) {
        let no_path = |reason| Outcome::no_path(reason, self.algorithm, self.expanded);
        let hopeless = self.task.aim(lattice, false).err().map(no_path);
        self.outcome = hopeless.map(|outcome| outcome.snapped(self.task.is_start_moved));
    }

    pub(crate) fn check(&self, history: &History) -> Result<(), Error> {
        history.check(self.stamp, "the search began or last caught up")
    }

    /// For the map as it was when the search began or last caught up.
    pub(crate) fn resume<L>(&mut self, lattice: &L, expansions: u64) -> Option<Outcome<P>>
    where
        L: Lattice<Point = P, Fast: Fast<Paused = F>>,
    {
        let (most, plan) = (self.options.max_expansions, self.plan);
        let slice =
            self.options.clone().max_expansions(most.min(self.expanded.saturating_add(expansions)));
        while self.outcome.is_none() {
            let mut effort = Effort {
                landmarks: landmarks(lattice, &self.task, &plan),
                expanded: self.expanded,
                algorithm: self.algorithm,
                ..Effort::new(&slice, &plan)
            };
            let ending = self.advance(lattice, &mut effort);
            (self.expanded, self.algorithm) = (effort.expanded, effort.algorithm);
            let ending = match ending {
                Err(Reason::Budget) if self.expanded < most => break,
                Err(reason) => self.task.reconsider(lattice, reason).err().map(Err),
                found => Some(found),
            };
            self.outcome = ending.map(|ending| outcome(lattice, &self.task, ending, &effort));
            if self.task.wants_best_effort
                && self.outcome.as_ref().is_some_and(|it| it.status() == Status::Stopped)
            {
                let route = self.best_effort(lattice);
                self.outcome = self.outcome.take().map(|outcome| outcome.having_reached(route));
            }
            self.engine = Engine::Idle { tries_fast: true };
        }
        self.outcome.clone()
    }

    fn advance<L>(&mut self, lattice: &L, effort: &mut Effort) -> Ending<P>
    where
        L: Lattice<Point = P, Fast: Fast<Paused = F>>,
    {
        let task = &self.task;
        if effort.options.monitor.is_cancelled() {
            return Err(Reason::Cancelled);
        }
        loop {
            self.engine = match &mut self.engine {
                Engine::Idle { tries_fast: true } => {
                    let fast = lattice.fast().filter(|_| task.overlay.is_none());
                    let paused = fast.and_then(|fast| fast.begin(task, effort));
                    paused
                        .map_or(Engine::Idle { tries_fast: false }, |it| Engine::Fast(Box::new(it)))
                }
                Engine::Idle { tries_fast: false } => {
                    let mut search = Box::<Search<_>>::default();
                    search.begin(&Successors::towards(lattice, task, effort), task);
                    effort.algorithm = effort.plan.usual_algorithm();
                    Engine::General(search)
                }
                Engine::Fast(paused) => {
                    match lattice.fast().and_then(|fast| fast.resume(paused, effort)) {
                        Some(ending) if stands(lattice, task, &ending, effort.options) => {
                            return ending;
                        }
                        _ => Engine::Idle { tries_fast: false },
                    }
                }
                Engine::General(search) => {
                    let goal =
                        search.advance(&mut Successors::towards(lattice, task, effort), effort)?;
                    return search.conclude(lattice, task, goal);
                }
            };
        }
    }

    /// The way to the cell that came nearest, as far as the maximum cost allows.
    fn best_effort<L: Lattice<Point = P>>(&self, lattice: &L) -> Route<P> {
        let (mut path, travel) = (self.best_path(), self.task.travel());
        let cost = |path: &[P]| {
            lattice.price(path, self.task.first_heading::<L>(), &travel).unwrap_or(f64::INFINITY)
        };
        let lengths = Vec::from_iter(1..=path.len());
        path.truncate(
            lengths
                .partition_point(|&length| is_at_most(cost(&path[..length]), self.options.max_cost))
                .max(1),
        );
        let cost = cost(&path);
        route(path, cost)
    }

    pub(crate) fn is_behind(&self, history: &History) -> bool {
        self.stamp != history.now() && history.since(self.stamp).is_ok()
    }

    /// Follows the edits since the last slice, and keeps all that they left alone. They may have given
    /// the goal other cells.
    pub(crate) fn catch_up<L>(
        &mut self,
        lattice: &L,
        goal: Option<Targets<'g>>,
    ) -> Result<(), Error>
    where
        L: Lattice<Point = P, Fast: Fast<Paused = F>>,
    {
        let parts = lattice.parts();
        if self.stamp == parts.history.now() {
            return Ok(());
        }
        let edits = parts.history.since(self.stamp)?;
        self.plan = lattice.plan(&self.options, false)?;
        (self.stamp, self.geometry) = (parts.history.now(), *parts.geometry);
        let before = self.task.targets().clone();
        self.task.reset();
        goal.into_iter().for_each(|goal| self.task.narrow(goal));
        self.aim(lattice);
        if !edits.is_some_and(|edits| self.outcome.is_none() && self.mend(lattice, &edits, &before))
        {
            self.engine = Engine::Idle { tries_fast: true };
        }
        Ok(())
    }

    fn mend<L>(&mut self, lattice: &L, edits: &[Block], before: &Targets) -> bool
    where
        L: Lattice<Point = P, Fast: Fast<Paused = F>>,
    {
        let Self { task, plan, options, geometry, engine, .. } = self;
        let effort =
            &Effort { landmarks: landmarks(lattice, task, plan), ..Effort::new(options, plan) };
        match engine {
            Engine::Fast(paused) => {
                lattice.fast().is_some_and(|fast| fast.catch_up(paused, edits, task, effort))
            }
            // Any other order would not end with what it promises once nodes may reopen.
            Engine::General(search) if !L::JUMPS && is_optimal(lattice, plan) => {
                let successors = Successors::towards(lattice, task, effort);
                search.mend(&successors, edits);
                // A goal is never expanded, and a new one may have been.
                let is_goal = |&place: &u32| {
                    before.contains(geometry, place) || task.targets().contains(geometry, place)
                };
                let places: Vec<u32> = match [before, task.targets()] {
                    [Targets::One { place: old, .. }, Targets::One { place, .. }] => {
                        vec![*old, *place]
                    }
                    _ => search.trail.places().filter(is_goal).collect(),
                };
                let nodes =
                    places.into_iter().flat_map(|at| at * L::HEADINGS..(at + 1) * L::HEADINGS);
                search.reorder(&successors, &Vec::from_iter(nodes));
                true
            }
            _ => false,
        }
    }

    /// The path of the outcome, or else to the searched cell that is nearest to the goal.
    pub(crate) fn best_path(&self) -> Vec<P> {
        if let Some(outcome) = self.outcome.as_ref().filter(|ended| ended.cost().is_some()) {
            return outcome.best_path().to_vec();
        }
        let (geometry, targets) = (&self.geometry, self.task.targets());
        let path: Option<Vec<Position>> = match &self.engine {
            Engine::Idle { .. } => None,
            Engine::Fast(paused) => paused.best_path(geometry, targets),
            Engine::General(search) => {
                search.trail.path_towards(geometry, &targets.blocks(geometry))
            }
        };
        path.map_or_else(|| vec![self.task.start], |path| without_loops(&path))
            .into_iter()
            .map(P::at)
            .collect()
    }
}
