//! How an agent moves, and what terrain costs it.

use waystar::grid::{Moves, Rules, SlopeCost};

use crate::code::{Result, given, guard, make, waystar_code};
use crate::pointers::{Array, Out, Text};

/// How an agent moves, and what terrain costs it. Maps and options keep copies.
pub struct waystar_rules(pub Rules);

fn change(
    rules: Option<&mut waystar_rules>,
    set: impl FnOnce(Rules) -> Result<Rules>,
) -> waystar_code {
    guard(|| {
        let rules = given(rules, "the rules")?;
        let changed = set(rules.0.clone())?;
        Ok(changed.validate().map(|()| rules.0 = changed)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_rules_new(rules: Out<Option<Box<waystar_rules>>>) -> waystar_code {
    make(rules, || Ok(waystar_rules(Rules::new())))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_rules_free(rules: Option<Box<waystar_rules>>) {
    drop(rules);
}

/// "no-corners" (the default), "cut-corners", "always" or "never".
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_diagonal(
    rules: Option<&mut waystar_rules>,
    rule: Text,
) -> waystar_code {
    change(rules, |rules| Ok(rules.diagonal(rule.parse()?)))
}

/// A step pays for the cell that it enters ("enter", the default), or the "mean" of both.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_charge(
    rules: Option<&mut waystar_rules>,
    charge: Text,
) -> waystar_code {
    change(rules, |rules| Ok(rules.charge(charge.parse()?)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_step_costs(
    rules: Option<&mut waystar_rules>,
    straight: f64,
    diagonal: f64,
) -> waystar_code {
    change(rules, |rules| Ok(rules.step_costs(straight, diagonal)))
}

/// A terrain is a name, a number such as "3" or a range such as "1-9". INFINITY makes it a wall.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_cost(
    rules: Option<&mut waystar_rules>,
    terrain: Text,
    cost: f64,
) -> waystar_code {
    change(rules, |rules| Ok(rules.cost(terrain.read("the terrain")?, cost)))
}

/// Makes a terrain floor, and all that the rules leave out a wall.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_add_open(
    rules: Option<&mut waystar_rules>,
    terrain: Text,
) -> waystar_code {
    change(rules, |rules| Ok(rules.open(terrain.read("the terrain")?)))
}

/// The agent covers this many cells a side, and is placed by its top-left one.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_agent_size(
    rules: Option<&mut waystar_rules>,
    size: u32,
) -> waystar_code {
    change(rules, |rules| Ok(rules.agent_size(size)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_agent_radius(
    rules: Option<&mut waystar_rules>,
    radius: f64,
) -> waystar_code {
    change(rules, |rules| Ok(rules.agent_radius(radius)))
}

/// Terrain costs more within `range` of a wall.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_clearance(
    rules: Option<&mut waystar_rules>,
    range: f64,
    cost: f64,
) -> waystar_code {
    change(rules, |rules| Ok(rules.clearance(range, cost)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_turn_cost(
    rules: Option<&mut waystar_rules>,
    cost: f64,
) -> waystar_code {
    change(rules, |rules| Ok(rules.turn_cost(cost)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_max_slope(
    rules: Option<&mut waystar_rules>,
    slope: f64,
) -> waystar_code {
    change(rules, |rules| Ok(rules.max_slope(slope)))
}

/// For each unit of height gained and lost.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_climb_cost(
    rules: Option<&mut waystar_rules>,
    up: f64,
    down: f64,
) -> waystar_code {
    change(rules, |rules| Ok(rules.climb_cost(up, down)))
}

/// Prices slopes by Tobler's hiking function.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_slope_tobler(rules: Option<&mut waystar_rules>) -> waystar_code {
    change(rules, |rules| Ok(rules.slope_cost(SlopeCost::TOBLER)))
}

/// Prices slopes by a table of factors, or with no rows not at all.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_slope_table(
    rules: Option<&mut waystar_rules>,
    slopes: Array<f64>,
    factors: Array<f64>,
    count: usize,
) -> waystar_code {
    change(rules, |rules| {
        let (slopes, factors) =
            (slopes.read(count, "the slopes")?, factors.read(count, "the factors")?);
        let rows = slopes.iter().copied().zip(factors.iter().copied());
        Ok(rules.slope_cost((count > 0).then(|| SlopeCost::table(rows))))
    })
}

/// Closes the links of one kind to this agent.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_without_links(
    rules: Option<&mut waystar_rules>,
    kind: Text,
) -> waystar_code {
    change(rules, |rules| Ok(rules.without_links(kind.read("the kind")?)))
}

/// In a volume: 26 (the default), 18 or 6 steps, or 8 or 4 that keep to a floor.
#[unsafe(no_mangle)]
extern "C" fn waystar_rules_set_moves(
    rules: Option<&mut waystar_rules>,
    moves: u32,
) -> waystar_code {
    change(rules, |rules| Ok(rules.moves(moves.to_string().parse::<Moves>()?)))
}
