//! Costs without paths: from one cell to another, and from many to many.

use super::steps::on_lattice;
use super::view::{Ground, ViewRef};
use super::{Cell, Grid};
use crate::lattice::{Point, matrix};
use crate::search::matrix::Matrix;
use crate::{Error, Monitor, Options};

/// An index gives this many costs at a time, so that a large matrix is never held twice.
const COSTS_AT_ONCE: usize = 1 << 24;

impl Grid {
    /// The cost of a cheapest path under the grid's own rules, or `None` if there is no path.
    ///
    /// On a [prepared](Self::prepare) grid this skips building the path.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(3, 2)?;
    /// grid.set((1, 0), '#')?;
    /// grid.prepare()?;
    /// assert_eq!(grid.find_cost((0, 0), (2, 0))?, Some(4.0));
    /// assert_eq!(grid.find_cost((0, 0), (1, 0))?, None);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn find_cost(
        &self,
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
    ) -> Result<Option<f64>, Error> {
        self.cost_between([start.into(), goal.into()])
    }

    fn cost_between(&self, ends @ [start, goal]: [Cell; 2]) -> Result<Option<f64>, Error> {
        let view = self.view(None)?;
        let is_open = view.is_open(start) && view.is_open(goal);
        let Some(index) = self.index.as_ref().filter(|_| is_open) else {
            return Ok(self.find_path(start, goal)?.cost());
        };
        let cost = index.cost(Ground { cells: &self.cells, view: &view }, ends);
        Ok(cost.is_finite().then_some(cost))
    }

    /// A row for each start with the cost to each goal, infinite where there is no path.
    ///
    /// On a [prepared](Self::prepare) grid each cell is looked up once, which is several times
    /// faster than asking for each pair. A matrix holds at most 2³⁰ costs.
    ///
    /// ```
    /// let grid = waystar::grid::Grid::new(9, 1)?;
    /// let costs = grid.cost_matrix([(0, 0), (8, 0)], [(2, 0), (3, 0)])?;
    /// assert_eq!(costs, [[2.0, 3.0], [6.0, 5.0]]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn cost_matrix(
        &self,
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Vec<Vec<f64>>, Error> {
        self.cost_matrix_with(starts, goals, &Monitor::new())
    }

    /// Like [`cost_matrix`](Self::cost_matrix), but `monitor` can cancel its searches, which is an
    /// error of the kind [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cost_matrix_with(
        &self,
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
        monitor: &Monitor,
    ) -> Result<Vec<Vec<f64>>, Error> {
        self.agent(self.rules())?.cost_matrix(starts, goals, monitor)
    }

    pub(super) fn matrix(
        &self,
        view: &ViewRef,
        starts: &[Cell],
        goals: &[Cell],
        monitor: &Monitor,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let mut matrix = Matrix::new(starts.len(), goals.len())?;
        for (cells, role) in [(starts, "start"), (goals, "goal")] {
            cells.iter().try_for_each(|&cell| view.shape.check(cell, role).map(drop))?;
        }
        let Some(index) = self.index.as_ref().filter(|_| view.rules == *self.rules()) else {
            let [starts, goals] =
                [starts, goals].map(|cells| Vec::from_iter(cells.iter().map(|it| it.position())));
            let options = Options::new().monitor(monitor.clone());
            on_lattice!(self.setting(view), lattice => matrix::fill(lattice, &mut matrix, [&starts, &goals], &options))?;
            return Ok(matrix.rows);
        };
        let open = |cells: &[Cell]| -> (Vec<usize>, Vec<Cell>) {
            cells.iter().copied().enumerate().filter(|&(_, cell)| view.is_open(cell)).unzip()
        };
        let ((rows, starts), (columns, goals)) = (open(starts), open(goals));
        let (ground, at_once) =
            (Ground { cells: &self.cells, view }, COSTS_AT_ONCE.div_ceil(goals.len().max(1)));
        for (rows, starts) in rows.chunks(at_once).zip(starts.chunks(at_once)) {
            monitor.report("searching", 0, 0)?;
            let costs = index.costs(ground, starts, &goals);
            for (&row, costs) in rows.iter().zip(costs.chunks(goals.len().max(1))) {
                columns
                    .iter()
                    .zip(costs)
                    .for_each(|(&column, &cost)| matrix.rows[row][column] = cost);
            }
        }
        Ok(matrix.rows)
    }
}
