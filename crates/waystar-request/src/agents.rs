//! Plans for many agents.

use std::time::Duration;

use waystar::Monitor;
use waystar::agents::{Plan, Query, World};
use waystar::grid::Rules;

use crate::{Error, With};

/// What is asked of a plan, besides its ends. Each field is the method of that name of a [`Query`].
#[derive(Clone, Debug, Default)]
#[expect(missing_docs)]
pub struct Request {
    pub rules: Option<Rules>,
    pub effort: Option<u64>,
    /// In seconds.
    pub time_limit: Option<f64>,
    pub max_memory: Option<u64>,
    pub monitor: Monitor,
}

impl Request {
    /// Plans for an agent from each start to the goal beside it.
    pub fn answer<W: World>(
        &self,
        world: &W,
        starts: &[W::Cell],
        goals: &[W::Cell],
    ) -> Result<Plan<W::Cell>, Error> {
        Ok(self.query(world, starts, goals)?.run()?)
    }

    /// The library's query, which can also check a plan.
    pub fn query<'a, W: World>(
        &self,
        world: &'a W,
        starts: &[W::Cell],
        goals: &[W::Cell],
    ) -> Result<Query<'a, W>, Error> {
        if starts.len() != goals.len() {
            return Err(Error::Mix(format!(
                "there are {} starts but {} goals",
                starts.len(),
                goals.len()
            )));
        }
        let time_limit = self.time_limit.map(Duration::try_from_secs_f64).transpose();
        let time_limit = time_limit
            .map_err(|_| Error::Mix("a time limit is a number of seconds, 0 or more".into()))?;
        Ok(Query::new(world, starts.iter().copied().zip(goals.iter().copied()))
            .monitor(self.monitor.clone())
            .with(self.rules.as_ref(), Query::rules)
            .with(self.effort, Query::effort)
            .with(time_limit, Query::time_limit)
            .with(self.max_memory, Query::max_memory))
    }
}
