//! A search that is paused between frames.

use std::fmt;

use super::engines::{Attempt, General, Plan, Run, SparseTrail, Trail};
use super::shape::Shape;
use super::task::Task;
use super::view::View;
use super::world::Revision;
use super::{Cell, Grid, Rules};
use crate::search::best_first::{Entry, Frontier, Observer};
use crate::search::heap::Heap;
use crate::{Algorithm, Error, Options, Outcome, Reason};

/// A search that a game runs for some expansions each frame.
///
/// It borrows nothing, and its memory follows the cells that it has touched, not the map.
///
/// ```
/// use waystar::grid::{Grid, Terrain};
///
/// let mut grid = Grid::new(40, 40)?;
/// grid.fill((20, 0), (20, 38), Terrain::WALL)?;
/// let mut search = grid.query((0, 0), (39, 0)).sliced()?;
/// let outcome = loop {
///     match search.resume(&grid, 100)? {
///         Some(outcome) => break outcome,
///         None => println!("setting off towards {:?}", search.best_path().last()),
///     }
/// };
/// assert_eq!(outcome.cost(), grid.find_path((0, 0), (39, 0))?.cost());
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone)]
pub struct SlicedSearch {
    revision: Revision,
    shape: Shape,
    rules: Rules,
    options: Options,
    plan: Plan,
    task: Task<'static>,
    progress: Progress,
    expanded: u64,
    outcome: Option<Outcome<Cell>>,
}

/// The state of the search for one set of targets.
#[derive(Clone, Default)]
struct Progress {
    nodes: SparseTrail,
    open: Heap,
    has_begun: bool,
    passed_highest_cost: bool,
    /// The expanded cell that seems nearest to a target, and how near.
    best: Option<(f64, Cell)>,
}

/// Keeps [`Progress::best`].
struct Nearest<'a> {
    best: &'a mut Option<(f64, Cell)>,
    shape: &'a Shape,
    task: &'a Task<'a>,
}

impl Observer<SparseTrail> for Nearest<'_> {
    fn expanded(&mut self, _: &SparseTrail, entry: Entry<f64>) {
        let cell = self.shape.cell(entry.node);
        let gaps = self.task.targets.areas().iter().map(|area| area.gap(cell).map(f64::from));
        let gap =
            gaps.map(|[across, down]| across * across + down * down).fold(f64::INFINITY, f64::min);
        if self.best.is_none_or(|(least, _)| gap < least) {
            *self.best = Some((gap, cell));
        }
    }
}

impl SlicedSearch {
    pub(super) fn new(
        grid: &Grid,
        view: &View,
        options: Options,
        plan: Plan,
        mut task: Task<'static>,
    ) -> Self {
        let hopeless = task.aim(view, false).err();
        Self {
            revision: grid.revision,
            shape: view.shape,
            rules: view.rules.clone(),
            outcome: hopeless.map(|reason| Outcome::no_path(reason, plan.usual_algorithm(), 0)),
            options,
            plan,
            task,
            progress: Progress::default(),
            expanded: 0,
        }
    }

    /// Expands at most so many more cells, and gives the outcome once there is one.
    ///
    /// # Errors
    /// [`ErrorKind::Outdated`](crate::ErrorKind::Outdated), if `grid` was edited since the search
    /// began or is another one.
    pub fn resume(&mut self, grid: &Grid, expansions: u64) -> Result<Option<Outcome<Cell>>, Error> {
        self.revision.check(grid, "the search began")?;
        let view = grid.view(Some(&self.rules))?;
        let pause = self.expanded.saturating_add(expansions);
        while self.outcome.is_none() {
            let attempt = match self.advance(grid, &view, pause) {
                Err(Reason::Budget) if self.expanded < self.options.max_expansions => break,
                Err(reason) => self.task.reconsider(&view, reason).err().map(Err),
                found => Some(found),
            };
            self.progress = Progress::default();
            let run =
                Run { expanded: self.expanded, ..Run::new(grid, &view, &self.options, &self.plan) };
            self.outcome = attempt.map(|attempt| match attempt {
                Ok(route) if self.plan.algorithm == Algorithm::Auto => {
                    run.outcome(&self.task, Ok(run.straightened(&self.task, route)))
                }
                attempt => run.outcome(&self.task, attempt),
            });
        }
        Ok(self.outcome.clone())
    }

    fn advance(&mut self, grid: &Grid, view: &View, pause: u64) -> Attempt {
        let Self { task, plan, progress, .. } = self;
        let slice = self.options.clone().max_expansions(pause.min(self.options.max_expansions));
        let mut general = General::new(&grid.cells, view, plan, task, &slice);
        let Progress { nodes, open, has_begun, passed_highest_cost, best } = progress;
        let observer = &mut Nearest { best, shape: &view.shape, task };
        let mut frontier = Frontier { nodes, open, observer };
        if !std::mem::replace(has_begun, true) {
            *frontier.open = Heap::new(plan.tie_break);
            general.open_source(task.start, &mut frontier);
        }
        if slice.monitor.is_cancelled() {
            return Err(Reason::Cancelled);
        }
        general.passed_highest_cost = *passed_highest_cost;
        let ceiling = general.ceiling();
        let Ok(ending) =
            frontier.finish(&mut general, ceiling, &slice, &mut self.expanded, |_, _| None);
        *passed_highest_cost = general.passed_highest_cost;
        general.conclude(nodes, ending)
    }

    /// The path to the searched cell that is nearest to the goal so far, along which a unit can set
    /// off. Once the search has ended, this is the path of its outcome, or else just the start.
    pub fn best_path(&self) -> Vec<Cell> {
        if let Some(outcome) = self.outcome.as_ref().filter(|ended| ended.cost().is_some()) {
            return outcome.best_path().to_vec();
        }
        let end = self.progress.best.map_or(self.task.start, |(_, cell)| cell);
        let mut path = self.progress.nodes.back_from(&self.shape, end);
        path.reverse();
        path
    }

    /// The expansions of all slices so far.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }
}

impl fmt::Debug for SlicedSearch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut search = formatter.debug_struct("SlicedSearch");
        search.field("start", &self.task.start).field("expanded", &self.expanded);
        search.field("outcome", &self.outcome).finish_non_exhaustive()
    }
}
