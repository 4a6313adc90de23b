//! The cost of every cell, from or to the nearest of some points.

use std::fmt;

use super::query::DEFAULT_OPTIONS;
use super::steps::on_lattice;
use super::{Cell, Grid, Rules};
use crate::lattice::Point;
use crate::lattice::field::{self, Wish};
use crate::{Error, Monitor, Options};

/// A field that is being described; see [`Grid::field_to`] and [`Grid::field_from`].
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct FieldQuery<'a> {
    grid: &'a Grid,
    points: Vec<Cell>,
    leads_to_points: bool,
    until: Option<Vec<Cell>>,
    rules: Option<&'a Rules>,
    options: &'a Options,
}

/// One search that any number of units can share. It borrows nothing from its grid.
#[derive(Clone)]
pub struct Field {
    rules: Rules,
    field: field::Field,
}

impl Grid {
    /// The cost from each cell to the nearest of `goals`, and the way there.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let grid = Grid::new(9, 9)?;
    /// let to_base = grid.field_to([(4, 4)]).run()?;
    /// assert_eq!(to_base.cost((4, 0)), Some(4.0));
    /// assert_eq!(to_base.next_step((4, 0)), Some(Cell::new(4, 1)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn field_to(&self, goals: impl IntoIterator<Item = impl Into<Cell>>) -> FieldQuery<'_> {
        FieldQuery { leads_to_points: true, ..self.field_from(goals) }
    }

    /// The cost to each cell from the nearest of `starts`; with a maximum cost, a unit's move range.
    ///
    /// ```
    /// let one_turn = waystar::Options::new().max_cost(1.0);
    /// let grid = waystar::grid::Grid::new(9, 9)?;
    /// assert_eq!(grid.field_from([(4, 4)]).options(&one_turn).run()?.cells().count(), 5);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn field_from(&self, starts: impl IntoIterator<Item = impl Into<Cell>>) -> FieldQuery<'_> {
        let points = starts.into_iter().map(Into::into).collect();
        FieldQuery {
            grid: self,
            points,
            leads_to_points: false,
            until: None,
            rules: None,
            options: &DEFAULT_OPTIONS,
        }
    }
}

impl<'a> FieldQuery<'a> {
    /// Measures for this kind of agent, and not under the grid's own rules.
    pub fn rules(mut self, rules: &'a Rules) -> Self {
        self.rules = Some(rules);
        self
    }

    /// Takes the maximum cost and the monitor from `options`. The others do not apply to a field.
    pub fn options(mut self, options: &'a Options) -> Self {
        self.options = options;
        self
    }

    /// Stops once these cells, such as those of the units that were ordered, have their costs. Cells
    /// that are dearer than all of them then have none.
    ///
    /// ```
    /// let grid = waystar::grid::Grid::new(99, 1)?;
    /// let field = grid.field_to([(0, 0)]).until([(3, 0), (7, 0)]).run()?;
    /// assert_eq!([7, 8].map(|x| field.cost((x, 0))), [Some(7.0), None]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn until(mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.until = Some(cells.into_iter().map(Into::into).collect());
        self
    }

    /// Searches. A point where the agent cannot stand adds nothing.
    pub fn run(&self) -> Result<Field, Error> {
        let mut field = self.sliced()?;
        field.resume(self.grid, u64::MAX)?;
        // The monitor was for this search, and must not call off a repair.
        field.field.wish.options.monitor = Monitor::new();
        Ok(field)
    }

    /// A field in which no cell has a cost yet, for [`Field::resume`] to fill a little at a time.
    ///
    /// ```
    /// let grid = waystar::grid::Grid::new(50, 50)?;
    /// let mut field = grid.field_to([(0, 0)]).sliced()?;
    /// while !field.resume(&grid, 500)? {
    ///     // The rest of a frame. Units near the goal can already set off.
    /// }
    /// assert_eq!(field.cost((49, 0)), Some(49.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn sliced(&self) -> Result<Field, Error> {
        let view = self.grid.view(self.rules)?;
        let places = |cells: &[Cell], role| -> Result<Vec<u32>, Error> {
            cells.iter().map(|cell| view.geometry.check(cell.position(), role)).collect()
        };
        let wish = Wish {
            points: places(&self.points, "point")?.into_iter().map(|place| (place, 0.0)).collect(),
            leads_to_points: self.leads_to_points,
            until: self.until.as_ref().map(|cells| places(cells, "cell")).transpose()?,
            overlay: None,
            options: Options::new()
                .max_cost(self.options.max_cost)
                .monitor(self.options.monitor.clone()),
        };
        let field =
            on_lattice!(self.grid.setting(&view), lattice => field::Field::new(lattice, wish))?;
        Ok(Field { rules: view.rules.clone(), field })
    }
}

impl Field {
    /// Expands at most so many more cells, and says whether the field is then complete. Until it is,
    /// only cells whose costs are final have any.
    ///
    /// # Errors
    /// [`ErrorKind::Outdated`](crate::ErrorKind::Outdated), if `grid` is another one, or was edited
    /// since the field was made or last [caught up](Self::catch_up).
    pub fn resume(&mut self, grid: &Grid, expansions: u64) -> Result<bool, Error> {
        self.field.check(&grid.history)?;
        let view = grid.view(Some(&self.rules))?;
        on_lattice!(grid.setting(&view), lattice => self.field.resume(lattice, expansions))
    }

    /// Takes note of the edits since the last slice, for [`resume`](Self::resume) to repair. With no
    /// edit this does nothing.
    ///
    /// # Errors
    /// As for [`SlicedSearch::catch_up`](super::SlicedSearch::catch_up).
    pub fn catch_up(&mut self, grid: &Grid) -> Result<(), Error> {
        let view = grid.view(Some(&self.rules))?;
        on_lattice!(grid.setting(&view), lattice => self.field.catch_up(lattice))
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

    /// The neighbour of a cell that is one step nearer to the point. A point itself has none.
    #[inline]
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        self.field.next_step(cell.into().position()).map(Cell::at)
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
