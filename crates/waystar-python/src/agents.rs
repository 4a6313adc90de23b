//! Plans for many agents, on a grid or in a volume.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::agents::World;
use waystar_request::agents::Request;

use crate::errors::Result;
use crate::grid::rules;
use crate::interrupt::on_workers;
use crate::keywords::Keywords;

/// The fields of `waystar.AgentPlan`, in order.
pub type Fields<'py> = (
    &'static str,
    Option<&'static str>,
    Vec<Bound<'py, PyAny>>,
    Option<u64>,
    Option<u64>,
    Option<u64>,
    bool,
);

pub fn plan<'py, W: World + Sync>(
    world: &W,
    [starts, goals]: [&[W::Cell]; 2],
    keywords: &Bound<'py, PyDict>,
    array: impl Fn(&[W::Cell]) -> Bound<'py, PyAny>,
) -> Result<Fields<'py>> {
    let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
    let request = Request {
        rules: Some(rules::read(&world.straight_rules(), &mut keywords)?),
        effort: keywords.count("effort")?,
        time_limit: keywords.number("time_limit")?,
        max_memory: keywords.count("max_memory")?,
        ..Request::default()
    };
    let threads = keywords.take("threads", "an integer")?;
    keywords.finish()?;
    let plan = on_workers(py, threads, |stop| {
        Ok(Request { monitor: stop.monitor(), ..request }.answer(world, starts, goals)?)
    })?;
    Ok((
        plan.status().name(),
        plan.reason().map(|reason| reason.name()),
        plan.paths().unwrap_or_default().iter().map(|path| array(path)).collect(),
        plan.sum_of_costs(),
        plan.makespan(),
        plan.lower_bound(),
        plan.is_optimal(),
    ))
}
