//! Rules to and from keywords.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::grid::{Moves, Rules, SlopeCost, Terrain};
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
    for kind in
        keywords.take::<Vec<String>>("without_links", "a list of names")?.unwrap_or_default()
    {
        rules = rules.without_links(&kind);
    }
    let climb_cost = keywords.take("climb_cost", "an (up, down) pair of numbers")?;
    let clearance = keywords.take("clearance", "a (range, cost) pair of numbers")?;
    let moves = keywords
        .take::<i64>("moves", "4, 6, 8, 18 or 26")?
        .map(|it| it.to_string().parse::<Moves>());
    Ok(rules
        .with(moves.transpose()?, Rules::moves)
        .with(keywords.number("turn_cost")?, Rules::turn_cost)
        .with(keywords.number("max_slope")?, Rules::max_slope)
        .with(climb_cost, |rules, [up, down]: [f64; 2]| rules.climb_cost(up, down))
        .with(
            keywords.object("slope_cost").map(|given| slope_cost(&given)).transpose()?,
            Rules::slope_cost,
        )
        .with(clearance, |rules, [range, cost]: [f64; 2]| rules.clearance(range, cost))
        .with(keywords.choice("diagonal")?, Rules::diagonal)
        .with(keywords.choice("charge")?, Rules::charge)
        .with(steps, |rules, [straight, diagonal]| rules.step_costs(straight, diagonal)))
}

fn slope_cost(given: &Bound<'_, PyAny>) -> Result<Option<SlopeCost>> {
    match (given.extract::<&str>(), given.extract::<Vec<[f64; 2]>>()) {
        (Ok("tobler"), _) => Ok(Some(SlopeCost::TOBLER)),
        (Ok("none"), _) => Ok(None),
        (Err(_), Ok(rows)) => Ok(Some(SlopeCost::table(rows.into_iter().map(Into::into)))),
        _ => Err(wrong_type("slope_cost must be 'tobler', 'none' or (slope, factor) pairs", given)),
    }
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
    if let Some(moves) = rules.get_moves() {
        keywords.set_item("moves", moves.name().parse::<u8>().ok())?;
    }
    let (plain, pair) = (Rules::new(), <(f64, f64)>::from);
    let slopes = rules.get_slope_cost().map(SlopeCost::rows);
    let closed = Vec::from_iter(rules.closed_links());
    let others = [
        ("turn_cost", rules.get_turn_cost() != 0.0, rules.get_turn_cost().into_bound_py_any(py)),
        (
            "max_slope",
            rules.get_max_slope() != plain.get_max_slope(),
            rules.get_max_slope().into_bound_py_any(py),
        ),
        (
            "climb_cost",
            rules.get_climb_cost() != [0.0; 2],
            pair(rules.get_climb_cost()).into_bound_py_any(py),
        ),
        (
            "clearance",
            rules.get_clearance() != [0.0; 2],
            pair(rules.get_clearance()).into_bound_py_any(py),
        ),
        ("slope_cost", slopes == Some(None), "tobler".into_bound_py_any(py)),
        ("slope_cost", matches!(slopes, Some(Some(_))), slopes.flatten().into_bound_py_any(py)),
        ("without_links", !closed.is_empty(), closed.into_bound_py_any(py)),
    ];
    for (name, _, value) in others.into_iter().filter(|(_, is_set, _)| *is_set) {
        keywords.set_item(name, value?)?;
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
