//! `waystar grid agents`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;
use waystar::agents::{Plan, Query, World};
use waystar::grid::{Cell, read_queries};
use waystar::{QueryRow, Reason};
use waystar_request::With;

use super::draw::{self, Scene};
use super::level::{Level, MapFlags};
use super::point::Units;
use crate::exit::Exit;
use crate::failure::{Context, Failure, Result};
use crate::json::{self, Each};
use crate::output::{STRONG, Stdout};
use crate::picture::ImageFile;
use crate::progress::Bar;
use crate::search_flags::{not_negative, size};
use crate::summary::Summary;
use crate::{files, interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  waystar grid agents examples/maps/depot.txt examples/maps/depot.csv --image plan.svg
  waystar grid agents warehouse.map warehouse.scen --count 1000 --time-limit 10 --json

In a tick each agent takes one step or waits. Costs play no part, and --diagonal is never unless given.
Ctrl-C gives the best plan so far.";

/// Plan for many agents at once, so that no two collide
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// Take only the first N agents
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    count: Option<usize>,

    /// Improve the first plan for N rounds, each about as long as it took [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    effort: Option<u64>,

    /// Improve it until this time is up; runs may then differ
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Stop when planning holds this much, such as 500MB [default: 2GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,

    /// Also write an .svg file that plays the plan
    #[arg(long, value_name = "FILE")]
    image: Option<ImageFile>,

    /// Print the plan as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    map: MapFlags,

    /// A row for each agent: a Moving AI scenario, or CSV with the columns from_x,from_y,to_x,to_y
    #[arg(help_heading = None)]
    queries: PathBuf,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    Duration::try_from_secs_f64(not_negative(text)?).or(Err("expected fewer seconds"))
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        if self.image.as_ref().is_some_and(|file| !file.is_svg) {
            return Err(Failure::new("--image: only SVG can play a plan")
                .remedy("name a file that ends in .svg"));
        }
        let mut level = self.map.load()?;
        if self.map.rules.terrain.diagonal.is_none() {
            let rules = level.grid().straight_rules();
            level.map.grid_mut().set_rules(rules);
        }
        let (grid, agent) = (level.grid(), level.agent()?);
        let queries = read_queries(&files::read(&self.queries)?, grid).in_file(&self.queries)?;
        let (all, count) = (queries.rows().len(), self.count.unwrap_or(queries.rows().len()));
        let rows = queries.rows().get(..count).ok_or_else(|| {
            Failure::new(format!(
                "--count {count}: the file has only {}",
                numbers::counted(all as u64, "agent", "agents")
            ))
        })?;

        let (bar, started) = (Bar::new(), Instant::now());
        let query = Query::from_rows(grid, rows)
            .rules(grid.rules())
            .monitor(bar.monitor().cancel_when(|| interrupt::check().is_err()))
            .with(self.effort, Query::effort)
            .with(self.time_limit, Query::time_limit)
            .with(self.max_memory, Query::max_memory);
        let (plan, time) =
            (interrupt::caught(|| query.run()).in_file(&self.queries)?, started.elapsed());
        drop(bar);

        if let Some((file, paths)) = self.image.as_ref().zip(plan.paths()) {
            draw::playing(&Scene::new(grid, &agent), paths).save(file)?;
        }
        if self.json {
            json::print(&result(level.units(), &plan))?;
        } else {
            let mut out = Stdout::for_people();
            write!(out, "{}", summary(&level, rows, &plan, time))?;
            out.flush()?;
        }
        Ok(plan.status().into())
    }
}

fn result<'a>(units: Units<'a>, plan: &'a Plan<Cell>) -> impl Serialize + use<'a> {
    #[derive(Serialize)]
    struct Fields<Paths> {
        status: &'static str,
        reason: Option<&'static str>,
        units: &'static str,
        paths: Paths,
        sum_of_costs: Option<u64>,
        makespan: Option<u64>,
        lower_bound: Option<u64>,
        optimal: bool,
    }

    let cells = move |path: &'a Vec<Cell>| Each(path.iter().map(move |&cell| units.json(cell)));
    Fields {
        status: plan.status().name(),
        reason: plan.reason().map(Reason::name),
        units: units.name(),
        paths: Each(plan.paths().unwrap_or_default().iter().map(cells)),
        sum_of_costs: plan.sum_of_costs(),
        makespan: plan.makespan(),
        lower_bound: plan.lower_bound(),
        optimal: plan.is_optimal(),
    }
}

fn summary(level: &Level, rows: &[QueryRow<Cell>], plan: &Plan<Cell>, time: Duration) -> Summary {
    let mut summary = Summary::new();
    summary.fact("agents", numbers::count(rows.len() as u64));
    if let (Some(sum), Some(bound), Some(makespan)) =
        (plan.sum_of_costs(), plan.lower_bound(), plan.makespan())
    {
        let claim = match plan.is_optimal() {
            true => "the least there is".to_owned(),
            false => format!("and no plan has less than {}", numbers::count(bound)),
        };
        summary.fact("ticks", format!("{STRONG}{}{STRONG:#} in all, {claim}", numbers::count(sum)));
        summary.fact("last", format!("arrives at tick {}", numbers::count(makespan)));
    }
    level.describe(summary.fact("time", numbers::time(time)));
    let stuck = plan.stuck_agent().map(|agent| format!("the agent of line {}", rows[agent].line()));
    let limit = |what| format!("Planning stopped at {what}. There may still be a plan.");
    summary.warn(match (plan.reason(), stuck) {
        (None, _) => return summary,
        (Some(Reason::StartBlocked), Some(who)) => {
            format!("There is no plan: {who} starts in a closed cell.")
        }
        (Some(_), Some(who)) => {
            format!("There is no plan: {who} cannot reach its goal, even alone.")
        }
        (Some(Reason::Disconnected), _) => {
            "There is no plan: the agents cannot get past each other.".into()
        }
        (Some(Reason::Time), _) => limit("--time-limit"),
        (Some(Reason::Memory), _) => limit("--max-memory"),
        (Some(Reason::Cancelled), _) => limit("Ctrl-C"),
        (Some(_), _) => limit("the end of its --effort"),
    });
    summary
}
