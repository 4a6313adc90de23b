//! Many agents at once.

use std::ffi::c_char;

use waystar::agents::Plan;
use waystar::grid::Cell;
use waystar_request::agents::Request;

use crate::code::{make, waystar_code};
use crate::grid::{read, waystar_grid};
use crate::places::waystar_cell;
use crate::pointers::{Array, Out, lend};
use crate::result::{name_of, waystar_status};
use crate::rules::waystar_rules;

/// Paths for many agents, on which no two collide.
pub struct waystar_plan(Plan<Cell>);

/// Plans for an agent from each start to the goal beside it. NULL rules are the grid's own, with no
/// diagonal steps. The first plan is improved for `time_limit` seconds, or with 0 in the same way on every run.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_plan_agents(
    grid: Option<&waystar_grid>,
    starts: Array<waystar_cell>,
    goals: Array<waystar_cell>,
    count: usize,
    rules: Option<&waystar_rules>,
    time_limit: f64,
    plan: Out<Option<Box<waystar_plan>>>,
) -> waystar_code {
    make(plan, || {
        let (rules, time_limit) =
            (rules.map(|rules| rules.0.clone()), (time_limit != 0.0).then_some(time_limit));
        let (starts, goals) =
            (starts.places(count, "the starts")?, goals.places(count, "the goals")?);
        Ok(waystar_plan(Request { rules, time_limit, ..Request::default() }.answer(
            read(grid)?,
            &starts,
            &goals,
        )?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_plan_status(plan: Option<&waystar_plan>) -> waystar_status {
    waystar_status::of(plan.map(|plan| plan.0.status()))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_plan_reason(plan: Option<&waystar_plan>) -> *const c_char {
    name_of(plan.and_then(|plan| plan.0.reason()))
}

/// An agent's cell for each tick up to its last arrival. The plan owns the array.
#[unsafe(no_mangle)]
extern "C" fn waystar_plan_path(
    plan: Option<&waystar_plan>,
    agent: usize,
    length: Out<usize>,
) -> *const waystar_cell {
    lend(plan.and_then(|plan| plan.0.paths()?.get(agent)).map_or(&[][..], |path| path), length)
}

#[unsafe(no_mangle)]
extern "C" fn waystar_plan_free(plan: Option<Box<waystar_plan>>) {
    drop(plan);
}
