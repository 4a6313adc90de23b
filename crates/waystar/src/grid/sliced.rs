//! A search that is paused between frames.

use std::fmt;

use super::fast::Paused;
use super::steps::{Setting, on_lattice};
use super::{Cell, Grid, Rules};
use crate::lattice::Point;
use crate::lattice::sliced::Sliced;
use crate::lattice::task::Task;
use crate::{Error, Options, Outcome};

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
    rules: Rules,
    search: Sliced<Cell, Paused>,
}

impl SlicedSearch {
    pub(super) fn new(
        setting: Setting,
        task: Task<'static>,
        options: &Options,
    ) -> Result<Self, Error> {
        let search = on_lattice!(setting, options, lattice => Sliced::new(lattice, task, options))?;
        Ok(Self { rules: setting.ground.view.rules.clone(), search })
    }

    /// Expands at most so many more cells, and gives the outcome once there is one.
    ///
    /// # Errors
    /// [`ErrorKind::Outdated`](crate::ErrorKind::Outdated), if `grid` is another one, or was edited
    /// since the search began or last [caught up](Self::catch_up).
    pub fn resume(&mut self, grid: &Grid, expansions: u64) -> Result<Option<Outcome<Cell>>, Error> {
        let Self { rules, search } = self;
        search.check(&grid.history)?;
        let view = grid.view(Some(rules))?;
        Ok(
            on_lattice!(grid.setting(&view), search.options, lattice => search.resume(lattice, expansions)),
        )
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
        let Self { rules, search } = self;
        let view = grid.view(Some(rules))?;
        on_lattice!(grid.setting(&view), search.options, lattice => search.catch_up(lattice))
    }

    /// The path to the searched cell that is nearest to the goal so far, along which a unit can set
    /// off. Once the search has ended, this is the path of its outcome, or else just the start.
    pub fn best_path(&self) -> Vec<Cell> {
        self.search.best_path()
    }

    /// The expansions of all slices so far.
    pub fn expanded(&self) -> u64 {
        self.search.expanded
    }
}

impl fmt::Debug for SlicedSearch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut search = formatter.debug_struct("SlicedSearch");
        search
            .field("start", &Cell::at(self.search.task.start))
            .field("expanded", &self.expanded());
        search.field("outcome", &self.search.outcome).finish_non_exhaustive()
    }
}
