//! The flags that say how an agent moves, and what terrain costs it.

use clap::Args;
use waystar::grid::{Charge, Diagonal, Rules, Terrain};

use crate::numbers;
use crate::output::printable;
use crate::search_flags::{not_negative, one_of};

/// None has a default of its own, because a file may bring its rules along.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// When a diagonal step is allowed [default: no-corners, both cells beside it open]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    #[arg(value_parser = one_of(Diagonal::ALL, Diagonal::name))]
    diagonal: Option<Diagonal>,

    /// The lengths of a straight and a diagonal step, such as 10,14 [default: 1 and √2]
    #[arg(long, value_name = "S,D", value_parser = step_costs, allow_hyphen_values = true)]
    step_costs: Option<(f64, f64)>,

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

    /// The agent covers N×N cells, and is placed by its top-left one
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=65_535))]
    agent_size: Option<u32>,

    /// The agent keeps more than R from every wall's centre, in the map's units
    #[arg(long, value_name = "R", value_parser = not_negative, allow_negative_numbers = true)]
    #[arg(conflicts_with = "agent_size")]
    agent_radius: Option<f64>,
}

impl RuleFlags {
    /// `rules`, with whatever the flags change.
    pub fn over(&self, rules: &Rules) -> Rules {
        let mut rules = rules.clone();
        if let Some(diagonal) = self.diagonal {
            rules = rules.diagonal(diagonal);
        }
        if let Some((straight, diagonal)) = self.step_costs {
            rules = rules.step_costs(straight, diagonal);
        }
        if let Some(charge) = self.charge {
            rules = rules.charge(charge);
        }
        if let Some(size) = self.agent_size {
            rules = rules.agent_radius(0.0).agent_size(size);
        }
        if let Some(radius) = self.agent_radius {
            rules = rules.agent_size(1).agent_radius(radius);
        }
        rules = self.open.iter().fold(rules, |rules, &terrain| rules.open(terrain));
        rules = self.cost.iter().fold(rules, |rules, &(terrain, cost)| rules.cost(terrain, cost));
        self.wall.iter().fold(rules, |rules, &terrain| rules.wall(terrain))
    }

    /// The terrains that `--open`, `--cost` and `--wall` name, each with its flag.
    pub fn terrains(&self) -> impl Iterator<Item = (&'static str, Terrain)> {
        let open = self.open.iter().map(|&terrain| ("--open", terrain));
        let priced = self.cost.iter().map(|&(terrain, _)| ("--cost", terrain));
        open.chain(priced).chain(self.wall.iter().map(|&terrain| ("--wall", terrain)))
    }

    /// A terrain that `--wall` names and another flag too, with that flag.
    pub fn contradiction(&self) -> Option<(&'static str, Terrain)> {
        self.terrains().find(|(flag, terrain)| *flag != "--wall" && self.wall.contains(terrain))
    }
}

/// The rules in a line for a person.
pub fn describe(rules: &Rules) -> String {
    let steps = rules.get_step_costs();
    let straight = numbers::cost(steps.straight);
    let mut parts = vec![format!("diagonal {}", rules.get_diagonal())];
    parts.push(match rules.get_diagonal() {
        Diagonal::Never => format!("steps cost {straight}"),
        _ if steps.diagonal == std::f64::consts::SQRT_2 => format!("steps cost {straight} and √2"),
        _ => format!("steps cost {straight} and {}", numbers::cost(steps.diagonal)),
    });
    if rules.get_charge() != Charge::Enter {
        parts.push(format!("charge {}", rules.get_charge()));
    }
    if let size @ 2.. = rules.get_agent_size() {
        parts.push(format!("agent {size}×{size}"));
    }
    if rules.get_agent_radius() > 0.0 {
        parts.push(format!("agent radius {}", numbers::cost(rules.get_agent_radius())));
    }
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
