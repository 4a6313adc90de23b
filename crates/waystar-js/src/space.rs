//! A* over the caller's own states. JavaScript numbers them, and keeps them.

use waystar::Options;
use waystar::space::{Space, Successors};
use waystar_request::{Answer, Verdict};

use crate::bridge::{Failure, Function, Give, List, Result, Settings, Value};
use crate::outcome::Report;

export!("others", "space": astar, reachable);

/// What a state is taken to need in JavaScript's heap, with its key.
const STATE_BYTES: usize = 200;

struct Callbacks {
    /// Gives the number and the cost of each step in turn.
    successors: Function,
    estimate: Option<Function>,
    is_goal: Option<Function>,
}

impl Space for Callbacks {
    type State = u32;
    type Move = ();
    type Cost = f64;
    type Error = Failure;

    fn successors(&mut self, &state: &u32, next: &mut Successors<'_, Self>) -> Result {
        for &[state, cost] in self.successors.call(state)?.numbers("the steps")?.as_chunks().0 {
            next.push(state as u32, (), cost);
        }
        Ok(())
    }

    fn is_goal(&mut self, &state: &u32) -> Result<bool> {
        self.is_goal.map_or(Ok(false), |test| test.call(state)?.flag("isGoal's answer"))
    }

    fn estimate(&mut self, &state: &u32) -> Result<f64> {
        self.estimate.map_or(Ok(0.0), |estimate| estimate.call(state)?.number("an estimate"))
    }

    fn heap_size(&self, _: &u32) -> usize {
        STATE_BYTES
    }
}

/// The start is state 0.
fn astar([successors, estimate, is_goal, settings]: [Value; 4]) -> Result<Report> {
    let mut settings = Settings::new(settings)?;
    let (options, trace) = (settings.options()?, settings.flag("trace")?);
    settings.finish()?;
    let mut space = Callbacks {
        successors: successors.function("successors")?,
        estimate: estimate.function("estimate").ok(),
        is_goal: Some(is_goal.function("isGoal")?),
    };
    let query = space.query(0).options(&options);
    let Answer { outcome, trace } = Answer::of(trace, |observer| match observer {
        Some(observer) => query.run_observed(observer),
        None => query.run(),
    })?;
    Ok(Report::new(Verdict::of(&outcome))
        .with("path", List(outcome.into_best_path()))
        .with_trace(trace, |&state| state))
}

/// The start is state 0.
fn reachable([successors, limit, settings]: [Value; 3]) -> Result<impl Give> {
    let mut settings = Settings::new(settings)?;
    let options = Options::new().max_cost(limit.number("maxCost")?).max_memory(settings.memory()?);
    settings.finish()?;
    let successors = successors.function("successors")?;
    let field = Callbacks { successors, estimate: None, is_goal: None }
        .query(0)
        .options(&options)
        .field()?;
    if field.reason().is_some() {
        return Err(Failure::Own("too-large", "the states do not fit in maxMemory".into()));
    }
    Ok(List(Vec::from_iter(field.iter().map(|(&state, cost)| [state.into(), cost]))))
}
