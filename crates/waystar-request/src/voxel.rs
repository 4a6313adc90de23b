//! Paths through a volume.

use waystar::voxel::{FieldQuery, Goal, Query, Rules, Volume, Voxel};
use waystar::{Error, Expansion, Options, Outcome};

use crate::{Verdict, With};

/// What is asked of a search in a volume, besides its ends. The fields are those of a grid's request.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs)]
pub struct Request {
    pub rules: Option<Rules>,
    pub options: Options,
    pub avoid: Vec<Voxel>,
    pub within: Option<f64>,
    pub nearest: bool,
    pub trace: bool,
}

/// The answer to a [`Request`]. The fields are those of a grid's answer.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Answer {
    pub verdict: Verdict,
    pub path: Vec<Voxel>,
    pub links: Vec<usize>,
    pub trace: Option<Vec<Expansion<Voxel>>>,
}

impl Request {
    /// Searches for a path to the cheapest of `goals`.
    pub fn answer(&self, volume: &Volume, start: Voxel, goals: &[Voxel]) -> Result<Answer, Error> {
        let query = self.query(volume, start, goals);
        let crate::Answer { outcome, trace } =
            crate::Answer::of(self.trace, |observer| match observer {
                Some(observer) => query.run_observed(observer),
                None => query.run(),
            })?;
        Ok(Answer { trace, ..Self::finish(volume, &query, outcome)? })
    }

    /// Does the set-up that pays over so many requests like this one. An index needs none.
    pub fn warm_up(&self, volume: &mut Volume, queries: usize) -> Result<(), Error> {
        let rules = self.rules.as_ref().unwrap_or(volume.rules()).clone();
        let has_index = volume.index().is_some() && rules == *volume.rules();
        volume.warm_up_with(if has_index { 0 } else { queries }, &rules, &self.options)
    }

    /// The first half of [`answer`](Self::answer).
    pub fn query<'a>(&'a self, volume: &'a Volume, start: Voxel, goals: &[Voxel]) -> Query<'a> {
        let query = volume.query(start, self.goal(goals)).options(&self.options).avoid(&self.avoid);
        query.with(self.rules.as_ref(), Query::rules).when(self.nearest, Query::nearest)
    }

    /// The second half: makes an answer of what the query found.
    pub fn finish(
        volume: &Volume,
        query: &Query,
        outcome: Outcome<Voxel>,
    ) -> Result<Answer, Error> {
        let (verdict, path) = (Verdict::of(&outcome), outcome.into_best_path());
        let links =
            volume.links().next().map(|_| query.links(&path)).transpose()?.unwrap_or_default();
        Ok(Answer { verdict, path, links, trace: None })
    }

    /// The field from or to some points, each with its starting value.
    pub fn field<'a>(
        &'a self,
        volume: &'a Volume,
        points: &[(Voxel, f64)],
        leads_to_points: bool,
    ) -> FieldQuery<'a> {
        let goals = points.iter().map(|&(voxel, value)| (self.goal(&[voxel]), value));
        let query = if leads_to_points {
            volume.field_to_goals(goals)
        } else {
            volume.field_from_starts(goals)
        };
        query.options(&self.options).avoid(&self.avoid).with(self.rules.as_ref(), FieldQuery::rules)
    }

    fn goal(&self, voxels: &[Voxel]) -> Goal {
        match (voxels, self.within) {
            (_, Some(range)) => Goal::within_any(voxels, range),
            (&[only], None) => only.into(),
            (_, None) => Goal::any_of(voxels),
        }
    }
}
