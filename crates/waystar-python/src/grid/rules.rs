//! Rules to and from keywords.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::grid::{Rules, Terrain};
use waystar_request::With;

use crate::errors::{Result, wrong_type};
use crate::keywords::Keywords;

/// `base` with what the keywords change. Python has put `wall` and `cost` together as `terrains`.
pub fn read(base: &Rules, keywords: &mut Keywords<'_>) -> Result<Rules> {
    let size = keywords.count("agent_size")?.map(|size| size.try_into().unwrap_or(u32::MAX));
    let radius = keywords.number("agent_radius")?;
    let steps =
        keywords.take::<[f64; 2]>("step_costs", "a (straight, diagonal) pair of numbers")?;
    let mut rules = base.clone();
    if size.is_some() || radius.is_some() {
        rules = rules.agent_size(size.unwrap_or(1)).agent_radius(radius.unwrap_or(0.0));
    }
    for name in keywords.take::<Vec<Bound<PyAny>>>("open", "a list")?.unwrap_or_default() {
        rules = rules.open(terrain(&name)?);
    }
    let terrains = keywords.take::<Vec<(Bound<PyAny>, f64)>>("terrains", "a list of pairs")?;
    for (name, cost) in terrains.unwrap_or_default() {
        rules = rules.cost(terrain(&name)?, cost);
    }
    Ok(rules
        .with(keywords.choice("diagonal")?, Rules::diagonal)
        .with(keywords.choice("charge")?, Rules::charge)
        .with(steps, |rules, [straight, diagonal]| rules.step_costs(straight, diagonal)))
}

/// The keywords that give these rules.
pub fn write<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyDict>> {
    let (keywords, costs, steps) = (PyDict::new(py), PyDict::new(py), rules.get_step_costs());
    for (terrain, cost) in rules.terrain_costs() {
        costs.set_item(terrain_object(py, terrain)?, cost)?;
    }
    keywords.set_item("diagonal", rules.get_diagonal().name())?;
    keywords.set_item("step_costs", (steps.straight, steps.diagonal))?;
    keywords.set_item("charge", rules.get_charge().name())?;
    keywords.set_item("agent_size", rules.get_agent_size())?;
    keywords.set_item("agent_radius", rules.get_agent_radius())?;
    keywords.set_item("cost", costs)?;
    if rules.closes_other_terrains() {
        let floor = rules.terrain_costs().filter(|&(_, cost)| cost == 1.0);
        let floor = floor.map(|(terrain, _)| terrain_object(py, terrain));
        keywords.set_item("open", floor.collect::<PyResult<Vec<_>>>()?)?;
    }
    Ok(keywords)
}

pub fn terrain(given: &Bound<'_, PyAny>) -> Result<Terrain> {
    let number = given.extract::<f64>().map(Terrain::number);
    let terrain = number.or_else(|_| given.extract::<&str>().map(Terrain::from));
    terrain.map_err(|_| wrong_type("a terrain must be a number or a name", given))
}

pub fn terrain_object(py: Python<'_>, terrain: Terrain) -> PyResult<Bound<'_, PyAny>> {
    match terrain.name() {
        Some(name) => name.into_bound_py_any(py),
        None => terrain.as_number().into_bound_py_any(py),
    }
}
