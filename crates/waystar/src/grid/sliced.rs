//! A search that is paused between frames.

use std::fmt;

use super::fast::Paused;
use super::steps::{Setting, on_lattice};
use super::{Cell, Goal, Grid, Rules};
use crate::lattice::Point;
use crate::lattice::geometry::Geometry;
use crate::lattice::sliced::Sliced;
use crate::lattice::task::Task;
use crate::{Error, Options, Outcome, Status};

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
    pub(super) rules: Rules,
    /// If edits can change its cells.
    pub(super) goal: Option<Goal<'static>>,
    pub(super) attempts: Attempts<'static>,
}

/// A search from each start that snapping may pick, one after the other. Usually there is one.
#[derive(Clone)]
pub(super) struct Attempts<'g>(Vec<Sliced<'g, Cell, Paused>>);

impl<'g> Attempts<'g> {
    pub(super) fn new(
        setting: Setting,
        tasks: Vec<Task<'g>>,
        options: &Options,
    ) -> Result<Self, Error> {
        let begin = |task: Task<'g>| on_lattice!(setting.under(task.overlay.as_deref()), options, lattice => Sliced::new(lattice, task, options));
        tasks.into_iter().map(begin).collect::<Result<_, _>>().map(Self)
    }

    fn resume(&mut self, setting: Setting, mut expansions: u64) -> Option<Outcome<Cell>> {
        let mut best: Option<Outcome<Cell>> = None;
        for search in &mut self.0 {
            let (before, setting) =
                (search.expanded, setting.under(search.task.overlay.as_deref()));
            let outcome = on_lattice!(setting, search.options, lattice => search.resume(lattice, expansions))?;
            expansions = expansions.saturating_sub(search.expanded - before);
            let geometry = &setting.ground.view.geometry;
            best = best
                .filter(|known| !better(&outcome, known, &search.task, geometry))
                .or(Some(outcome));
        }
        best
    }

    pub(super) fn finish(mut self, setting: Setting) -> Outcome<Cell> {
        self.resume(setting, u64::MAX).expect("nothing pauses a search that has no allowance")
    }
}

/// Whether one start did better than another: it arrived, or else came nearer, or else paid less.
pub(super) fn better(
    one: &Outcome<Cell>,
    other: &Outcome<Cell>,
    task: &Task,
    geometry: &Geometry,
) -> bool {
    let score = |outcome: &Outcome<Cell>| {
        let order = [Status::Found, Status::Stopped, Status::Partial]
            .iter()
            .position(|&it| it == outcome.status());
        let gap = outcome
            .best_path()
            .last()
            .filter(|_| outcome.path().is_none())
            .map(|end| task.gap(geometry, end.position()));
        (order.unwrap_or(usize::MAX), gap.unwrap_or(f64::INFINITY), outcome.cost())
    };
    score(one) < score(other)
}

impl SlicedSearch {
    /// Expands at most so many more cells, and gives the outcome once there is one.
    ///
    /// # Errors
    /// [`ErrorKind::Outdated`](crate::ErrorKind::Outdated), if `grid` is another one, or was edited
    /// since the search began or last [caught up](Self::catch_up).
    pub fn resume(&mut self, grid: &Grid, expansions: u64) -> Result<Option<Outcome<Cell>>, Error> {
        self.attempts.0[0].check(&grid.history)?;
        let view = grid.view(Some(&self.rules))?;
        Ok(self.attempts.resume(grid.setting(&view), expansions))
    }

    /// Follows the edits since the last slice, so that the search goes on to an exact answer for the
    /// map as it is now. Only what they touched is searched again. With no edit this does nothing, so
    /// a game can call it before each slice. A search that had ended starts again.
    ///
    /// ```
    /// use waystar::grid::{Grid, Terrain};
    ///
    /// let mut grid = Grid::new(9, 3)?;
    /// let mut search = grid.query((0, 0), (8, 0)).sliced()?;
    /// search.resume(&grid, 1)?;
    /// grid.fill((4, 0), (4, 1), Terrain::WALL)?;
    /// search.catch_up(&grid)?;
    /// let outcome = search.resume(&grid, 100)?.unwrap();
    /// assert_eq!(outcome.cost(), grid.find_path((0, 0), (8, 0))?.cost());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::Outdated`](crate::ErrorKind::Outdated), if `grid` is neither the one that was
    /// searched nor a clone of it, or was given other rules or another frame.
    pub fn catch_up(&mut self, grid: &Grid) -> Result<(), Error> {
        let view = grid.view(Some(&self.rules))?;
        let setting = grid.setting(&view);
        let goal = self.goal.as_ref().filter(|_| self.attempts.0[0].is_behind(&grid.history));
        let goal = goal.map(|goal| goal.targets(setting.ground, "goal")).transpose()?;
        self.attempts.0.iter_mut().try_for_each(|search| {
            let setting = setting.under(search.task.overlay.as_deref());
            on_lattice!(setting, search.options, lattice => search.catch_up(lattice, goal.clone()))
        })
    }

    /// The path to the searched cell that is nearest to the goal so far, along which a unit can set
    /// off. Once the search has ended, this is the path of its outcome, or else just the start.
    pub fn best_path(&self) -> Vec<Cell> {
        let searches = self.attempts.0.iter();
        let cost = |search: &&Sliced<_, _>| {
            search.outcome.as_ref().and_then(Outcome::cost).unwrap_or(f64::INFINITY)
        };
        searches
            .min_by(|one, other| cost(one).total_cmp(&cost(other)))
            .map_or_else(Vec::new, Sliced::best_path)
    }

    /// The expansions of all slices so far.
    pub fn expanded(&self) -> u64 {
        self.attempts.0.iter().map(|search| search.expanded).sum()
    }
}

impl fmt::Debug for SlicedSearch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut search = formatter.debug_struct("SlicedSearch");
        search
            .field("start", &Cell::at(self.attempts.0[0].task.start))
            .field("expanded", &self.expanded());
        search.field("outcome", &self.attempts.0[0].outcome).finish_non_exhaustive()
    }
}
