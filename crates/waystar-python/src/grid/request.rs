//! What a call's keywords ask of a search, and its answer.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::grid::{Cell, Goal, Grid, Rules};
use waystar::{Expansion, Options};

use super::{points, rules};
use crate::errors::{Result, invalid};
use crate::interrupt::INTERRUPTIBLE;
use crate::keywords::{Keywords, With};
use crate::outcome::Summary;

pub struct Request {
    /// `None` for the grid's own.
    rules: Option<Rules>,
    pub options: Cow<'static, Options>,
    avoided: Vec<Cell>,
    within: Option<f64>,
    wants_nearest: bool,
    wants_smooth: bool,
    wants_trace: bool,
}

/// A result, before it holds any Python object.
#[derive(Clone, PartialEq)]
pub struct Answer {
    pub summary: Summary,
    pub path: Vec<Cell>,
    /// The waypoints and their cost.
    pub smoothed: Option<Box<(Vec<Cell>, f64)>>,
}

pub type Trace = Option<Vec<Expansion<Cell>>>;

impl Request {
    #[inline]
    pub fn read(grid: &Grid, keywords: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        let Some(mut keywords) = keywords.map(Keywords::new) else {
            return Ok(Self {
                rules: None,
                options: Cow::Borrowed(&INTERRUPTIBLE),
                avoided: Vec::new(),
                within: None,
                wants_nearest: false,
                wants_smooth: false,
                wants_trace: false,
            });
        };
        let avoided = keywords.object("avoid");
        let avoided = avoided.map(|cells| points::points(grid, &cells, "cell to avoid"));
        let request = Self {
            rules: Some(rules::read(grid.rules(), &mut keywords)?),
            options: Cow::Owned(keywords.options()?),
            avoided: avoided.transpose()?.unwrap_or_default(),
            within: keywords.number("within")?,
            wants_nearest: keywords.flag("nearest")?,
            wants_smooth: keywords.flag("smooth")?,
            wants_trace: keywords.flag("trace")?,
        };
        keywords.finish().map(|()| request)
    }

    #[inline]
    pub fn answer(&self, grid: &Grid, start: Cell, goals: &[Cell]) -> Result<(Answer, Trace)> {
        let goal = match (goals, self.within) {
            (&[only], None) => Goal::from(only),
            (&[target], Some(range)) => Goal::within(target, range),
            (_, None) => Goal::any_of(goals),
            _ => return Err(invalid(format!("within needs one goal, not {}", goals.len()))),
        };
        let query = grid.query(start, goal).options(&self.options).avoid(&self.avoided);
        let query = query.with(self.rules.as_ref(), |query, rules| query.rules(rules));
        let query = if self.wants_nearest { query.nearest() } else { query };

        let mut trace = self.wants_trace.then(Vec::new);
        let outcome = match &mut trace {
            Some(trace) => query.run_observed(|step| trace.push(step.clone()))?,
            None => query.run()?,
        };
        let (summary, path) = (Summary::of(&outcome), outcome.into_best_path());
        let smooth = (self.wants_smooth && !path.is_empty()).then(|| query.smooth(&path));
        let smoothed =
            smooth.transpose()?.map(|lines| Box::new((lines.waypoints().to_vec(), lines.cost())));
        Ok((Answer { summary, path, smoothed }, trace))
    }
}
