//! The cost of every cell, from or to the nearest of some points.

use std::fmt;

use super::steps::{Setting, on_lattice};
use super::view::{Ground, ViewRef};
use super::{Cell, Goal, Grid, Rules};
use crate::Error;
use crate::lattice::{Point, field};

/// One search that any number of units can share. It borrows nothing from its grid.
#[derive(Clone)]
pub struct Field {
    pub(super) rules: Rules,
    pub(super) sources: Sources,
    pub(super) field: field::Field,
}

/// What the points of a field stand for.
#[derive(Clone)]
pub(super) struct Sources {
    /// For each point, the number of the goal or start that it belongs to.
    owners: Vec<usize>,
    /// All of those, if edits can change the cells of any.
    changing: Option<Vec<(Goal<'static>, f64)>>,
}

impl Sources {
    /// With the points in order, each once and at its lowest value.
    pub(super) fn new(
        ground: Ground,
        goals: &[(Goal<'static>, f64)],
    ) -> Result<(Self, field::Points), Error> {
        let targets =
            goals.iter().map(|(goal, value)| Ok((goal.targets(ground, "point")?, *value)));
        let (points, owners) = field::points_of(&ground.view.geometry, targets)?;
        let changing = goals.iter().any(|(goal, _)| goal.needs_sight).then(|| goals.to_vec());
        Ok((Self { owners, changing }, points))
    }
}

impl Field {
    fn setting<'a>(&self, grid: &'a Grid, view: &'a ViewRef) -> Setting<'a> {
        grid.setting(view).under(self.field.wish.overlay.as_ref())
    }

    /// Expands at most so many more cells, and says whether the field is then complete. Until it is,
    /// only cells whose costs are final have any.
    ///
    /// # Errors
    /// [`ErrorKind::Outdated`](crate::ErrorKind::Outdated), if `grid` is another one, or was edited
    /// since the field was made or last [caught up](Self::catch_up).
    pub fn resume(&mut self, grid: &Grid, expansions: u64) -> Result<bool, Error> {
        self.field.check(&grid.history)?;
        let view = grid.view(Some(&self.rules))?;
        on_lattice!(self.setting(grid, &view), lattice => self.field.resume(lattice, expansions))
    }

    /// Takes note of the edits since the last slice, for [`resume`](Self::resume) to repair. With no
    /// edit this does nothing.
    ///
    /// # Errors
    /// As for [`SlicedSearch::catch_up`](super::SlicedSearch::catch_up).
    pub fn catch_up(&mut self, grid: &Grid) -> Result<(), Error> {
        let view = grid.view(Some(&self.rules))?;
        let (setting, mut points) = (self.setting(grid, &view), None);
        if let Some(goals) =
            self.sources.changing.as_ref().filter(|_| self.field.is_behind(&grid.history))
        {
            let (sources, now) = Sources::new(setting.ground, goals)?;
            (self.sources, points) = (sources, Some(now));
        }
        on_lattice!(setting, lattice => self.field.catch_up(lattice, points))
    }

    /// Makes the field [current](Self::is_current) at once, by searching only where costs changed.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(5, 1)?;
    /// let mut field = grid.field_to([(0, 0)]).run()?;
    /// grid.set((2, 0), 10.0)?;
    /// field.repair(&grid)?;
    /// assert_eq!(field.cost((4, 0)), Some(13.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn repair(&mut self, grid: &Grid) -> Result<(), Error> {
        self.catch_up(grid)?;
        self.resume(grid, u64::MAX).map(drop)
    }

    /// The expansions of all slices and repairs so far.
    pub fn expanded(&self) -> u64 {
        self.field.expanded
    }

    /// The cost between a cell and the nearest point, in the direction of travel. There is none
    /// off the map, where there is no way, or past the maximum cost.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        self.field.cost(cell.into().position())
    }

    /// The cell that is one step or link nearer to the point. A point itself has none.
    #[inline]
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        self.field.next_step(cell.into().position()).map(Cell::at)
    }

    /// Every cell that the agent can go on to from this one, the best first, each with what the whole way
    /// then costs. A unit whose [next step](Self::next_step) is taken can try the one after it.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let grid = Grid::new(3, 1)?;
    /// let steps = grid.field_to([(0, 0)]).run()?.steps(&grid, (1, 0))?;
    /// assert_eq!(steps, [(Cell::new(0, 0), 1.0), (Cell::new(2, 0), 3.0)]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`resume`](Self::resume).
    pub fn steps(&self, grid: &Grid, cell: impl Into<Cell>) -> Result<Vec<(Cell, f64)>, Error> {
        self.field.check(&grid.history)?;
        let (view, position) = (grid.view(Some(&self.rules))?, cell.into().position());
        let steps =
            on_lattice!(self.setting(grid, &view), lattice => self.field.steps(lattice, position));
        Ok(steps.into_iter().map(|(position, cost)| (Cell::at(position), cost)).collect())
    }

    /// Which of the field's points a cell's way leads to or from, counted from 0 in the order given.
    pub fn source(&self, cell: impl Into<Cell>) -> Option<usize> {
        Some(self.sources.owners[self.field.source(cell.into().position(), None)?])
    }

    /// Each cell that has a cost, with its [source](Self::source), row by row.
    pub fn sources(&self) -> impl Iterator<Item = (Cell, usize)> + '_ {
        let mut known = self.field.blank_sources();
        self.field.cells().filter_map(move |(position, _)| {
            Some((
                Cell::at(position),
                self.sources.owners[self.field.source(position, Some(&mut known))?],
            ))
        })
    }

    /// The cheapest path between a cell and the nearest point, in the direction of travel.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let field = Grid::new(3, 1)?.field_from([(0, 0)]).run()?;
    /// assert_eq!(field.path((1, 0)), Some(vec![Cell::new(0, 0), Cell::new(1, 0)]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn path(&self, cell: impl Into<Cell>) -> Option<Vec<Cell>> {
        Some(self.field.path(cell.into().position())?.into_iter().map(Cell::at).collect())
    }

    /// Each cell that has a cost, with that cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        self.field.cells().map(|(position, cost)| (Cell::at(position), cost))
    }

    /// Whether the field is complete, and for this grid as it is now. After an edit it describes the
    /// old map, until it is [repaired](Self::repair).
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(3, 3)?;
    /// let field = grid.field_to([(0, 0)]).run()?;
    /// grid.set((1, 1), 5.0)?;
    /// assert!(!field.is_current(&grid));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn is_current(&self, grid: &Grid) -> bool {
        self.field.is_current(&grid.history)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut field = formatter.debug_struct("Field");
        field
            .field("width", &self.field.geometry.size[0])
            .field("height", &self.field.geometry.size[1])
            .finish_non_exhaustive()
    }
}
