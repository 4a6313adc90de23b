//! Rules to and from options.

use waystar::grid::{Moves, Rules, SlopeCost};
use waystar_request::With;

use crate::bridge::{Give, List, Name, Result, Settings, Value};

/// `base` with what the options change.
pub fn read(base: &Rules, settings: &mut Settings) -> Result<Rules> {
    let mut rules = base.clone();
    if settings.is_empty() {
        return Ok(rules);
    }
    let size = settings.take("agentSize", Value::size)?;
    let radius = settings.take("agentRadius", Value::number)?;
    if size.is_some() || radius.is_some() {
        rules = rules.agent_size(size.unwrap_or(1)).agent_radius(radius.unwrap_or(0.0));
    }
    rules = settings.take("open", Value::terrains)?.into_iter().flatten().fold(rules, Rules::open);
    for (terrain, cost) in settings.take("cost", Value::entries)?.unwrap_or_default() {
        rules = rules.cost(terrain.terrain("a terrain")?, cost.number("a terrain's cost")?);
    }
    rules = settings.take("wall", Value::terrains)?.into_iter().flatten().fold(rules, Rules::wall);
    for kind in settings.take("withoutLinks", Value::texts)?.unwrap_or_default() {
        rules = rules.without_links(&kind);
    }
    let moves = settings.take("moves", Value::number)?.map(|it| it.to_string().parse::<Moves>());
    let mut pair = |name| settings.take(name, Value::pair);
    Ok(rules
        .with(pair("stepCosts")?, |rules, [straight, diagonal]| {
            rules.step_costs(straight, diagonal)
        })
        .with(pair("climbCost")?, |rules, [up, down]| rules.climb_cost(up, down))
        .with(pair("clearance")?, |rules, [range, cost]| rules.clearance(range, cost))
        .with(moves.transpose()?, Rules::moves)
        .with(settings.take("diagonal", Value::choice)?, Rules::diagonal)
        .with(settings.take("charge", Value::choice)?, Rules::charge)
        .with(settings.take("turnCost", Value::number)?, Rules::turn_cost)
        .with(settings.take("maxSlope", Value::number)?, Rules::max_slope)
        .with(settings.take("slopeCost", slope_cost)?, Rules::slope_cost))
}

/// The same, where no other option may be left.
pub fn only(base: &Rules, mut settings: Settings) -> Result<Rules> {
    let rules = read(base, &mut settings)?;
    settings.finish().map(|()| rules)
}

fn slope_cost(value: Value, name: &str) -> Result<Option<SlopeCost>> {
    match value {
        Value::Text(text) if text == "tobler" => Ok(Some(SlopeCost::TOBLER)),
        Value::Text(text) if text == "none" => Ok(None),
        Value::List(rows) => {
            let rows = rows.into_iter().map(|row| Ok(row.pair("a slope and its factor")?.into()));
            Ok(Some(SlopeCost::table(rows.collect::<Result<Vec<_>>>()?)))
        }
        _ => Err(value.wrong(name, "\"tobler\", \"none\" or a list of [slope, factor]")),
    }
}

/// The options that give these rules, but for `cost`, which JavaScript makes a `Map` of.
pub fn write(rules: Rules) -> impl Give {
    let steps = rules.get_step_costs();
    let floor = rules.terrain_costs().filter(|&(_, cost)| cost == 1.0).map(|(terrain, _)| terrain);
    let open = rules.closes_other_terrains().then(|| List(Vec::from_iter(floor)));
    let slopes = rules.get_slope_cost().map(SlopeCost::rows);
    record! {
        diagonal: Name(rules.get_diagonal().name()),
        stepCosts: [steps.straight, steps.diagonal],
        charge: Name(rules.get_charge().name()),
        agentSize: rules.get_agent_size(),
        agentRadius: rules.get_agent_radius(),
        cost: List(rules.terrain_costs().map(|(terrain, cost)| record! { terrain: terrain, cost: cost })),
        open: open,
        moves: rules.get_moves().and_then(|moves| moves.name().parse::<u8>().ok()),
        turnCost: rules.get_turn_cost(),
        maxSlope: rules.get_max_slope(),
        climbCost: rules.get_climb_cost(),
        clearance: rules.get_clearance(),
        withoutLinks: List(rules.closed_links().map(String::from)),
        slopeCost: move || match slopes {
            Some(Some(rows)) => List(rows.into_iter().map(<[f64; 2]>::from)).give(),
            _ => Name(if slopes.is_some() { "tobler" } else { "none" }).give(),
        },
    }
}
