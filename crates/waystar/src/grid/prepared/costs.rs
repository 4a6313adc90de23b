//! Costs without paths: from one cell to another, and from many to many.

use super::Ground;
use crate::grid::{Cell, Grid};
use crate::hierarchy::parallel;
use crate::search::pool::Pool;
use crate::{Error, ErrorKind, Monitor, Options};

const LARGEST_MATRIX: u64 = 1 << 30;
/// Without an index, one field costs about as much as this many searches.
const SEARCHES_PER_FIELD: usize = 8;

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
    /// error of the kind [`Cancelled`](ErrorKind::Cancelled).
    pub fn cost_matrix_with(
        &self,
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
        monitor: &Monitor,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let starts: Vec<Cell> = starts.into_iter().map(Into::into).collect();
        self.matrix(&starts, &Vec::from_iter(goals.into_iter().map(Into::into)), monitor)
    }

    fn matrix(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        monitor: &Monitor,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let (rows, columns) = (starts.len() as u64, goals.len() as u64);
        if rows.saturating_mul(columns) > LARGEST_MATRIX {
            let message = format!("{rows} starts and {columns} goals make more than 2³⁰ costs");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let view = self.view(None)?;
        for (cells, role) in [(starts, "start"), (goals, "goal")] {
            cells.iter().try_for_each(|&cell| view.shape.check(cell, role).map(drop))?;
        }
        let Some(index) = &self.index else { return self.live_matrix(starts, goals, monitor) };
        let open =
            |cells: &[Cell]| Vec::from_iter(cells.iter().copied().filter(|&c| view.is_open(c)));
        let ground = Ground { cells: &self.cells, view: &view };
        let mut costs = index.costs(ground, &open(starts), &open(goals)).into_iter();
        let row = |&start: &Cell| {
            let is_open = view.is_open(start);
            let mut cost = |goal| (is_open && view.is_open(goal)).then(|| costs.next()).flatten();
            goals.iter().map(|&goal| cost(goal).unwrap_or(f64::INFINITY)).collect()
        };
        Ok(starts.iter().map(row).collect())
    }

    /// Works from the side that has fewer cells.
    fn live_matrix(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        monitor: &Monitor,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let options = Options::new().monitor(monitor.clone());
        let by_rows = starts.len() <= goals.len();
        let (few, many) = if by_rows { (starts, goals) } else { (goals, starts) };
        let line = |_: &mut (), &one: &Cell| -> Result<Vec<f64>, Error> {
            if many.len() < SEARCHES_PER_FIELD {
                let ends = |&other: &Cell| if by_rows { [one, other] } else { [other, one] };
                let cost = |[start, goal]: [Cell; 2]| {
                    let outcome = self.query(start, goal).options(&options).run()?;
                    monitor.report("searching", 0, 0)?;
                    Ok(outcome.cost().unwrap_or(f64::INFINITY))
                };
                return many.iter().map(ends).map(cost).collect();
            }
            let field = if by_rows { self.field_from([one]) } else { self.field_to([one]) };
            let field = field.options(&options).run()?;
            Ok(many.iter().map(|other| field.cost(other).unwrap_or(f64::INFINITY)).collect())
        };
        let lines: Vec<Vec<f64>> = Result::from_iter(parallel::map(few, &Pool::default(), line))?;
        if by_rows {
            return Ok(lines);
        }
        Ok((0..starts.len()).map(|row| lines.iter().map(|column| column[row]).collect()).collect())
    }
}
