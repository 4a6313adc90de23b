//! Paths across a grid.

use waystar::grid::{Cell, CellCosts, CellSet, FieldQuery, Goal, Grid, Heading, Query, Rules};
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
    /// Whether those leave out all that the agent covers at its start.
    pub ignores_own_cells: bool,
    /// What cells cost on top of their terrain.
    pub extra_costs: Option<CellCosts>,
    /// Cells that end a move.
    pub zones: Option<CellSet>,
    /// The path may end at any cell this near a goal.
    pub within: Option<f64>,
    /// Whether that cell must see the goal.
    pub in_sight: bool,
    /// Whether nearness is measured from the agent's whole footprint.
    pub from_footprint: bool,
    /// How far a blocked end may be moved.
    pub snap: Option<f64>,
    /// The way that the agent faces at its start.
    pub facing: Option<Heading>,
    /// Whether a search that is stopped gives the path that came nearest.
    pub best_effort: bool,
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
    /// The cells of the path that a link leads to, by their index.
    pub links: Box<[usize]>,
    /// Whether an end was moved.
    pub snapped: bool,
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
        Ok(Answer { trace, ..self.finish(grid, &query, outcome)? })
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
        let query = grid
            .query(start, self.goal(goals)?)
            .options(&self.options)
            .with(self.rules.as_ref(), Query::rules)
            .with(self.avoid.as_ref(), Query::avoid_set)
            .with(self.extra_costs.as_ref(), Query::extra_costs)
            .with(self.zones.as_ref(), Query::zones)
            .with(self.snap, Query::snap)
            .with(self.facing, Query::facing);
        Ok(query
            .when(self.ignores_own_cells, Query::ignore_own_cells)
            .when(self.best_effort, Query::best_effort)
            .when(self.nearest, Query::nearest))
    }

    #[inline]
    fn goal(&self, cells: &[Cell]) -> Result<Goal<'static>, Error> {
        match (cells, self.within) {
            (_, Some(range)) => Ok(Goal::within_any(cells, range)
                .when(self.in_sight, Goal::in_sight)
                .when(self.from_footprint, Goal::from_footprint)),
            _ if self.in_sight || self.from_footprint => Err(Error::Mix(
                "in_sight and from_footprint are about a range, so they need within".into(),
            )),
            (&[only], None) => Ok(only.into()),
            (_, None) => Ok(Goal::any_of(cells)),
        }
    }

    /// The field from or to some points, each with its starting value.
    pub fn field<'a>(
        &'a self,
        grid: &'a Grid,
        points: &[(Cell, f64)],
        leads_to_points: bool,
    ) -> Result<FieldQuery<'a>, Error> {
        let unit = match (points, leads_to_points) {
            _ if !self.ignores_own_cells => None,
            (&[(only, _)], false) => Some(only),
            _ => {
                return Err(Error::Mix(
                    "only a field from one start has cells of its own to ignore".into(),
                ));
            }
        };
        let goals = points.iter().map(|&(cell, value)| Ok((self.goal(&[cell])?, value)));
        let goals = goals.collect::<Result<Vec<_>, Error>>()?;
        let query = if leads_to_points {
            grid.field_to_goals(goals)
        } else {
            grid.field_from_starts(goals)
        };
        Ok(query
            .options(&self.options)
            .with(self.rules.as_ref(), FieldQuery::rules)
            .with(self.avoid.as_ref(), FieldQuery::avoid_set)
            .with(self.extra_costs.as_ref(), FieldQuery::extra_costs)
            .with(self.zones.as_ref(), FieldQuery::zones)
            .with(unit, FieldQuery::ignore_own_cells))
    }

    /// The second half: makes an answer of what the query found.
    #[inline]
    pub fn finish(
        &self,
        grid: &Grid,
        query: &Query,
        outcome: Outcome<Cell>,
    ) -> Result<Answer, Error> {
        let (verdict, snapped, path) =
            (Verdict::of(&outcome), outcome.is_snapped(), outcome.into_best_path());
        let links =
            grid.links().next().map(|_| query.links(&path)).transpose()?.unwrap_or_default().into();
        // Even with no path, so that a map which cannot be smoothed is always refused.
        let lines = self.smooth.then(|| query.smooth(&path)).transpose()?;
        let smoothed = lines.filter(|_| !path.is_empty()).map(|lines| {
            Box::new(Smoothed { waypoints: lines.waypoints().to_vec(), cost: lines.cost() })
        });
        Ok(Answer { verdict, path, links, snapped, smoothed, trace: None })
    }
}
