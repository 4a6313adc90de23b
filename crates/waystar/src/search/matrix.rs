//! A table of costs from many starts to many goals.

use super::parallel;
use super::pool::Pool;
use crate::{Error, ErrorKind, memory};

/// A matrix of more costs would take over 8 GiB.
const MOST_COSTS: usize = 1 << 30;
/// Lines are searched in groups of about this many costs, so that the matrix is never held twice.
const COSTS_AT_ONCE: usize = 1 << 22;

/// A row for each start, with a cost for each goal.
pub(crate) struct Matrix {
    pub rows: Vec<Vec<f64>>,
    columns: usize,
}

/// The costs that one search can give: from one start to every goal, or from every start to one goal.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Line {
    Row(usize),
    Column(usize),
}

impl Matrix {
    /// Every cost is infinite at first. A matrix that cannot be held is refused before any is written.
    pub(crate) fn new(starts: usize, goals: usize) -> Result<Self, Error> {
        if starts.saturating_mul(goals) > MOST_COSTS {
            let message = format!("{starts} starts and {goals} goals make more than 2³⁰ costs");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let reserve = || {
            let mut rows = memory::with_capacity(starts).ok()?;
            for _ in 0..starts {
                rows.push(memory::with_capacity(goals).ok()?);
            }
            Some(rows)
        };
        let mut rows = reserve().ok_or_else(|| memory::exhausted::<f64>(starts * goals))?;
        rows.iter_mut().for_each(|row| row.resize(goals, f64::INFINITY));
        Ok(Self { rows, columns: goals })
    }

    /// Searches once for each start or once for each goal, whichever are fewer, on all cores.
    pub(crate) fn search<Scratch: Default + Send>(
        &mut self,
        pool: &Pool<Scratch>,
        costs: impl Fn(&mut Scratch, Line) -> Result<Vec<f64>, Error> + Sync,
    ) -> Result<(), Error> {
        let (rows, columns) = (self.rows.len(), self.columns);
        let line = if rows <= columns { Line::Row } else { Line::Column };
        let lines = Vec::from_iter((0..rows.min(columns)).map(line));
        self.search_lines(&lines, pool, costs)
    }

    /// Searches once for each of `lines`, on all cores.
    pub(crate) fn search_lines<Scratch: Default + Send>(
        &mut self,
        lines: &[Line],
        pool: &Pool<Scratch>,
        costs: impl Fn(&mut Scratch, Line) -> Result<Vec<f64>, Error> + Sync,
    ) -> Result<(), Error> {
        let longest = self.rows.len().max(self.columns).max(1);
        for group in lines.chunks((COSTS_AT_ONCE / longest).max(16)) {
            let found = parallel::map(group, pool, |scratch, &line| costs(scratch, line));
            for (&line, costs) in group.iter().zip(found) {
                match line {
                    Line::Row(row) => self.rows[row] = costs?,
                    Line::Column(column) => {
                        self.rows.iter_mut().zip(costs?).for_each(|(row, cost)| row[column] = cost);
                    }
                }
            }
        }
        Ok(())
    }
}
