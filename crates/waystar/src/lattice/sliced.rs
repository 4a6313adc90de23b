//! A search that is paused between frames, and can follow the edits that were made meanwhile.

use super::geometry::{Block, Geometry, Position};
use super::history::Stamp;
use super::run::{Effort, landmarks, outcome, stands};
use super::search::{Search, Successors, is_optimal};
use super::targets::Targets;
use super::task::Task;
use super::trail::Paged;
use super::{Fast, Lattice, Paused, Point};
use crate::search::outcome::Ending;
use crate::search::plan::Plan;
use crate::{Algorithm, Error, Options, Outcome, Reason};

/// `F` is the state of the lattice's fast engines.
#[derive(Clone)]
pub(crate) struct Sliced<P, F> {
    stamp: Stamp,
    geometry: Geometry,
    pub options: Options,
    plan: Plan,
    pub task: Task<'static>,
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

impl<P: Point, F: Paused> Sliced<P, F> {
    pub(crate) fn new<L>(lattice: &L, task: Task<'static>, options: &Options) -> Result<Self, Error>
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
        let hopeless = self.task.aim(lattice, false).err();
        self.outcome =
            hopeless.map(|reason| Outcome::no_path(reason, self.algorithm, self.expanded));
    }

    pub(crate) fn check(&self, history: &super::history::History) -> Result<(), Error> {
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
            self.engine = Engine::Idle { tries_fast: true };
            self.outcome = ending.map(|ending| outcome(lattice, &self.task, ending, &effort));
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

    /// Follows the edits since the last slice, and keeps all that they left alone.
    pub(crate) fn catch_up<L>(&mut self, lattice: &L) -> Result<(), Error>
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
        path.unwrap_or_else(|| vec![self.task.start]).into_iter().map(P::at).collect()
    }
}
