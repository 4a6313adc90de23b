//! Paths across a grid.

use waystar::grid::{Cell, CellSet, Goal, Grid, Query, Rules};
use waystar::{Expansion, Options, Outcome};

use crate::{Error, Verdict, With};

/// What is asked of a search on a grid, besides its ends.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// `None` for the grid's own.
    pub rules: Option<Rules>,
    /// The algorithm, the heuristic and the limits.
    pub options: Options,
    /// Cells that count as walls, unless they are the start or a goal.
    pub avoid: Option<CellSet>,
    /// The path may end at any cell this near the goal.
    pub within: Option<f64>,
    /// Whether to go as near as possible to a goal that cannot be reached.
    pub nearest: bool,
    /// Whether to add waypoints.
    pub smooth: bool,
    /// Whether to keep every expansion.
    pub trace: bool,
}

/// The value of [`Request::avoid`] for these cells.
pub fn avoiding(cells: &[Cell]) -> Option<CellSet> {
    (!cells.is_empty()).then(|| cells.iter().collect())
}

/// The answer to a [`Request`]. Unlike an [`Outcome`], it can be put together again from a pickle.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// How the search ended.
    pub verdict: Verdict,
    /// The path, complete or partial; empty where there is none.
    pub path: Vec<Cell>,
    /// If the request asked for it and there is a path. It is boxed to keep a batch small.
    pub smoothed: Option<Box<Smoothed>>,
    /// Every expansion in order, if the request asked for that.
    pub trace: Option<Vec<Expansion<Cell>>>,
}

/// A path as straight lines at any angle.
#[derive(Clone, Debug, PartialEq)]
pub struct Smoothed {
    /// The ends of the lines.
    pub waypoints: Vec<Cell>,
    /// The cost along them.
    pub cost: f64,
}

impl Request {
    /// Searches for a path to the cheapest of `goals`.
    #[inline]
    pub fn answer(&self, grid: &Grid, start: Cell, goals: &[Cell]) -> Result<Answer, Error> {
        let query = self.query(grid, start, goals)?;
        let crate::Answer { outcome, trace } =
            crate::Answer::of(self.trace, |observer| match observer {
                Some(observer) => query.run_observed(observer),
                None => query.run(),
            })?;
        Ok(Answer { trace, ..self.finish(&query, outcome)? })
    }

    /// Does the set-up that pays over so many requests like this one. An index needs none.
    pub fn warm_up(&self, grid: &mut Grid, queries: usize) -> Result<(), Error> {
        let rules = self.rules.as_ref().unwrap_or(grid.rules()).clone();
        let has_index = grid.index().is_some() && rules == *grid.rules() && self.avoid.is_none();
        Ok(grid.warm_up_with(if has_index { 0 } else { queries }, &rules, &self.options)?)
    }

    /// The first half of [`answer`](Self::answer), for a front end that times or records the run.
    #[inline]
    pub fn query<'a>(
        &'a self,
        grid: &'a Grid,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Query<'a, 'static>, Error> {
        let goal = match (goals, self.within) {
            (&[only], None) => Goal::from(only),
            (&[target], Some(range)) => Goal::within(target, range),
            (_, None) => Goal::any_of(goals),
            _ => return Err(Error::Mix(format!("within needs one goal, not {}", goals.len()))),
        };
        let query = grid.query(start, goal).options(&self.options);
        let query = query.with(self.avoid.as_ref(), Query::avoid_set);
        let query = query.with(self.rules.as_ref(), Query::rules);
        Ok(if self.nearest { query.nearest() } else { query })
    }

    /// The second half: makes an answer of what the query found.
    #[inline]
    pub fn finish(&self, query: &Query, outcome: Outcome<Cell>) -> Result<Answer, Error> {
        let (verdict, path) = (Verdict::of(&outcome), outcome.into_best_path());
        let lines = (self.smooth && !path.is_empty()).then(|| query.smooth(&path)).transpose()?;
        let smoothed = lines.map(|lines| {
            Box::new(Smoothed { waypoints: lines.waypoints().to_vec(), cost: lines.cost() })
        });
        Ok(Answer { verdict, path, smoothed, trace: None })
    }
}
