//! The flags that say how an agent moves, and what terrain costs it.

use clap::Args;
use waystar::grid::{Charge, Diagonal, Grid, Rules, SlopeCost, Terrain};
use waystar_request::With;

use crate::failure::{Failure, Result};
use crate::numbers;
use crate::output::{note, printable};
use crate::search_flags::{not_negative, one_of, pair};

/// Those that grids and volumes share. None has a default of its own, because a file may bring its rules.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct TerrainFlags {
    /// When a diagonal step is allowed [default: no-corners, all cells beside it open]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    #[arg(value_parser = one_of(Diagonal::ALL, Diagonal::name))]
    pub diagonal: Option<Diagonal>,

    /// Whose terrain a step pays for: the cell it enters (the default), or the mean of both
    #[arg(long, value_name = "HOW", ignore_case = true)]
    #[arg(value_parser = one_of(Charge::ALL, Charge::name))]
    charge: Option<Charge>,

    /// Terrain T (a character, a number, a range like 9-12, nan or a name) costs C; repeatable
    #[arg(long, value_name = "T=C", value_parser = priced_terrain, allow_hyphen_values = true)]
    cost: Vec<(Terrain, f64)>,

    /// Terrain T cannot be entered; repeatable
    #[arg(long, value_name = "T", value_parser = terrain, allow_hyphen_values = true)]
    wall: Vec<Terrain>,

    /// Terrain T is floor, and all that no --open or --cost names is a wall; repeatable
    #[arg(long, value_name = "T", value_parser = terrain, allow_hyphen_values = true)]
    open: Vec<Terrain>,

    /// The agent keeps more than R from every wall's centre, in the map's units
    #[arg(long, value_name = "R", value_parser = not_negative, allow_negative_numbers = true)]
    agent_radius: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    #[command(flatten)]
    pub terrain: TerrainFlags,

    /// The lengths of a straight and a diagonal step, such as 10,14 [default: 1 and √2]
    #[arg(long, value_name = "S,D", value_parser = step_costs, allow_hyphen_values = true)]
    step_costs: Option<(f64, f64)>,

    /// The agent covers N×N cells, and is placed by its top-left one
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=65_535))]
    #[arg(conflicts_with = "agent_radius")]
    agent_size: Option<u32>,

    /// Within R of a wall, terrain costs up to 1 + C times as much
    #[arg(long, value_name = "R,C", value_parser = clearance, allow_hyphen_values = true)]
    clearance: Option<[f64; 2]>,

    /// Added whenever a step's direction differs from that of the step before it
    #[arg(long, value_name = "C", value_parser = not_negative, allow_negative_numbers = true)]
    turn_cost: Option<f64>,

    /// Closes the steps whose rise over their length is more than S, up or down
    #[arg(long, value_name = "S", value_parser = not_negative, allow_negative_numbers = true)]
    max_slope: Option<f64>,

    /// Adds U for each unit of height gained, and D for each lost
    #[arg(long, value_name = "U,D", value_parser = climb_cost, allow_hyphen_values = true)]
    climb_cost: Option<[f64; 2]>,

    /// Multiplies each step by a factor for its slope: tobler, or a table such as -1=3,0=1,0.5=4
    #[arg(long, value_name = "HOW", value_parser = slope_cost, allow_hyphen_values = true)]
    slope_cost: Option<SlopeCost>,
}

impl RuleFlags {
    /// `rules`, with whatever the flags change.
    pub fn over(&self, rules: &Rules) -> Result<Rules> {
        Ok(self
            .terrain
            .over(rules)?
            .with(self.step_costs, |rules, (straight, diagonal)| {
                rules.step_costs(straight, diagonal)
            })
            .with(self.agent_size, |rules, size| rules.agent_radius(0.0).agent_size(size))
            .with(self.clearance, |rules, [range, cost]| rules.clearance(range, cost))
            .with(self.turn_cost, Rules::turn_cost)
            .with(self.max_slope, Rules::max_slope)
            .with(self.climb_cost, |rules, [up, down]| rules.climb_cost(up, down))
            .with(self.slope_cost.clone(), Rules::slope_cost))
    }
}

impl TerrainFlags {
    /// `rules`, with whatever the flags change.
    pub fn over(&self, rules: &Rules) -> Result<Rules> {
        let is_walled = |(flag, terrain): &(_, _)| *flag != "--wall" && self.wall.contains(terrain);
        if let Some((flag, terrain)) = self.terrains().find(is_walled) {
            return Err(Failure::new(format!("{flag} and --wall both name {terrain}"))
                .remedy("keep one of the two"));
        }
        let rules = rules
            .clone()
            .with(self.diagonal, Rules::diagonal)
            .with(self.charge, Rules::charge)
            .with(self.agent_radius, |rules, radius| rules.agent_size(1).agent_radius(radius));
        let rules = self.open.iter().fold(rules, |rules, &terrain| rules.open(terrain));
        let rules =
            self.cost.iter().fold(rules, |rules, &(terrain, cost)| rules.cost(terrain, cost));
        Ok(self.wall.iter().fold(rules, |rules, &terrain| rules.wall(terrain)))
    }

    /// Tells of each terrain that a flag names, and that the map does not hold.
    pub fn note_absent(&self, holds: impl Fn(Terrain) -> bool) {
        for (flag, terrain) in self.terrains().filter(|&(_, terrain)| !holds(terrain)) {
            note(format!("{flag} names \"{terrain}\", which no cell of this map holds"));
        }
    }

    /// The terrains that `--open`, `--cost` and `--wall` name, each with its flag.
    fn terrains(&self) -> impl Iterator<Item = (&'static str, Terrain)> {
        let open = self.open.iter().map(|&terrain| ("--open", terrain));
        let priced = self.cost.iter().map(|&(terrain, _)| ("--cost", terrain));
        open.chain(priced).chain(self.wall.iter().map(|&terrain| ("--wall", terrain)))
    }
}

/// The rules in a line for a person.
pub fn describe(grid: &Grid) -> String {
    let (rules, [width, height]) = (grid.rules(), grid.cell_size());
    let steps = rules.get_step_costs();
    let straight = numbers::cost(steps.straight);
    let mut parts = vec![format!("diagonal {}", rules.get_diagonal())];
    parts.push(match rules.get_diagonal() {
        Diagonal::Never => format!("steps cost {straight}"),
        _ if steps.diagonal == std::f64::consts::SQRT_2 => format!("steps cost {straight} and √2"),
        _ => format!("steps cost {straight} and {}", numbers::cost(steps.diagonal)),
    });
    if grid.hex().is_some() {
        parts = vec![format!("six steps of {straight}")];
    } else if width != height {
        parts[1] = "steps from centre to centre".into();
    }
    describe_after(parts, rules)
}

/// The words about the steps, and then all other rules.
pub fn describe_after(mut parts: Vec<String>, rules: &Rules) -> String {
    if rules.get_charge() != Charge::Enter {
        parts.push(format!("charge {}", rules.get_charge()));
    }
    if let size @ 2.. = rules.get_agent_size() {
        parts.push(format!("agent {size}×{size}"));
    }
    if rules.get_agent_radius() > 0.0 {
        parts.push(format!("agent radius {}", numbers::cost(rules.get_agent_radius())));
    }
    let both = |pair: [f64; 2]| (pair != [0.0; 2]).then(|| pair.map(numbers::cost));
    let others = [
        both(rules.get_clearance()).map(|[range, cost]| format!("clearance {cost} within {range}")),
        (rules.get_turn_cost() > 0.0)
            .then(|| format!("a turn costs {}", numbers::cost(rules.get_turn_cost()))),
        rules
            .get_max_slope()
            .is_finite()
            .then(|| format!("slopes up to {}", numbers::cost(rules.get_max_slope()))),
        both(rules.get_climb_cost())
            .map(|[up, down]| format!("climbing costs {up} up and {down} down")),
        rules.get_slope_cost().map(|cost| {
            if cost.rows().is_some() { "slopes by a table" } else { "slopes by Tobler" }.into()
        }),
    ];
    parts.extend(
        others
            .into_iter()
            .flatten()
            .chain(rules.closed_links().map(|kind| format!("no {kind} links"))),
    );
    parts.extend(rules.terrain_costs().map(|(terrain, cost)| match cost.is_finite() {
        true => format!("{terrain} costs {}", numbers::cost(cost)),
        false => format!("{terrain} is a wall"),
    }));
    if rules.closes_other_terrains() {
        parts.push("all else is a wall".into());
    }
    printable(&parts.join(", "))
}

fn step_costs(text: &str) -> Result<(f64, f64), String> {
    let length = |text: &str| text.trim().parse().ok();
    let pair = text.split_once(',').and_then(|(first, second)| length(first).zip(length(second)));
    let (straight, diagonal) = pair.ok_or("expected two numbers above 0, such as 10,14")?;
    check(Rules::new().step_costs(straight, diagonal)).map(|()| (straight, diagonal))
}

fn clearance(text: &str) -> Result<[f64; 2], String> {
    let [range, cost] = pair(text)?;
    check(Rules::new().clearance(range, cost)).map(|()| [range, cost])
}

fn climb_cost(text: &str) -> Result<[f64; 2], String> {
    let [up, down] = pair(text)?;
    check(Rules::new().climb_cost(up, down)).map(|()| [up, down])
}

fn slope_cost(text: &str) -> Result<SlopeCost, String> {
    if text.eq_ignore_ascii_case("tobler") {
        return Ok(SlopeCost::TOBLER);
    }
    let rows = text.split(',').map(|row| pair(&row.replace('=', ",")).ok().map(Into::into));
    let rows: Option<Vec<_>> = rows.collect();
    let table = SlopeCost::table(
        rows.ok_or("expected tobler, or slopes with their factors such as -1=3,0=1,0.5=4")?,
    );
    check(Rules::new().slope_cost(table.clone())).map(|()| table)
}

/// A query would refuse the same rules, but could not name the flag.
fn check(rules: Rules) -> Result<(), String> {
    rules.validate().map_err(|error| error.to_string())
}

fn terrain(text: &str) -> Result<Terrain, &'static str> {
    match text {
        // A value may start with a minus, so a forgotten one would swallow the next flag.
        _ if text.is_empty() || text.starts_with("--") => {
            Err("expected a character, a number, a range, nan or a name")
        }
        _ => Ok(Terrain::from(text)),
    }
}

fn priced_terrain(text: &str) -> Result<(Terrain, f64), String> {
    // From the right, because `=` may itself be a terrain.
    let (name, cost) =
        text.rsplit_once('=').ok_or("expected a terrain and its cost, such as w=5")?;
    let cost = cost.trim().parse().or(Err("a cost is a number above 0"))?;
    let terrain = terrain(name)?;
    check(Rules::new().cost(terrain, cost)).map(|()| (terrain, cost))
}
