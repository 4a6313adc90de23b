//! `waystar grid path`.

use std::io::Write;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;
use waystar::grid::{Cell, Goal, SmoothPath};
use waystar::{Expansion, Outcome, Status};

use super::Grids;
use super::draw::{self, Scene};
use super::level::{Level, MapFlags};
use super::point::{Point, Units};
use crate::failure::{Failure, Result};
use crate::json::{self, Each, Number};
use crate::output::Stdout;
use crate::picture::ImageFile;
use crate::progress::Bar;
use crate::search_flags::SearchFlags;
use crate::summary::Summary;
use crate::verdict::{Exit, Verdict};
use crate::{numbers, trace};

const EXAMPLES: &str = "\
Examples:
  waystar grid path examples/maps/keep.txt
  waystar grid path level.map --from 1,7 --to 47,46 --smooth --image path.png
  waystar grid path level.txt --from A --to B --cost '~=5' --wall T --json
  waystar grid path floor.yaml --from -0.75,2 --to 4,1.5 --agent-radius 0.3";

/// Find the cheapest path across a map
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// The start: column,row from 0,0 at the top left, x,y in the units of a ROS or ESRI map, or
    /// a character of the map [default: the map's own]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Point>,

    /// A goal; repeat it for the cheapest path to any of them [default: the map's own]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<Point>,

    /// Keep out of this cell, where another unit stands; repeatable
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    avoid: Vec<Point>,

    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    nearest: bool,

    /// Add waypoints, with straight lines between them at any angle
    #[arg(long)]
    smooth: bool,

    /// Show every expansion with its g, h and f, and mark the open and closed cells
    #[arg(long)]
    trace: bool,

    /// Also draw the result into this .png or .svg file
    #[arg(long, value_name = "FILE")]
    image: Option<ImageFile>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    map: MapFlags,

    #[command(flatten)]
    search: SearchFlags<Grids>,
}

/// The cells that the flags and the map's marks come to.
struct Request {
    start: Cell,
    goals: Vec<Cell>,
    avoided: Vec<Cell>,
}

struct Answer {
    outcome: Outcome<Cell>,
    smoothed: Option<SmoothPath>,
    expansions: Vec<Expansion<Cell>>,
    time: Duration,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut level = self.map.load()?;
        let request = self.request(&mut level)?;
        let agent = level.agent()?;
        if !self.json {
            // So that the time shown is that of the search alone.
            agent.warm_up();
        }
        let answer = self.answer(&level, &request)?;
        let verdict = Verdict::of(&answer.outcome);

        let scene = Scene {
            starts: &[request.start],
            goals: &request.goals,
            avoided: &request.avoided,
            path: answer.outcome.best_path(),
            waypoints: answer.smoothed.as_ref().map_or(&[], SmoothPath::waypoints),
            expansions: &answer.expansions,
            ..Scene::new(level.grid(), &agent)
        };
        if let Some(file) = &self.image {
            draw::picture(&scene).save(file)?;
        }
        if self.json {
            json::print(&json::result(&verdict, self.details(level.units(), &answer)))?;
        } else {
            let mut out = Stdout::for_people();
            print_trace(&mut out, level.units(), &answer.expansions)?;
            draw::text(&mut out, &scene)?;
            write!(out, "\n{}", self.summary(&level, &request, &answer))?;
            out.flush()?;
        }
        Ok(verdict.exit())
    }

    fn request(&self, level: &mut Level) -> Result<Request> {
        let start = match (self.from, &level.cells("--from", self.from.as_slice())?[..]) {
            (Some(_), &[start]) => start,
            (Some(point), cells) => {
                let (count, first) = (cells.len(), level.units().text(cells[0]));
                return Err(Failure::new(format!("--from {point}: {count} cells hold it"))
                    .remedy(format!("a path has one start; pick it, as in --from {first}")));
            }
            (None, _) => level.map.start().ok_or_else(|| unmarked("start", "--from"))?,
        };
        let goals = match self.to.is_empty() {
            true => level.map.goals().to_vec(),
            false => level.cells("--to", &self.to)?,
        };
        if goals.is_empty() {
            return Err(unmarked("goal", "--to"));
        }
        Ok(Request { start, goals, avoided: level.cells("--avoid", &self.avoid)? })
    }

    fn answer(&self, level: &Level, request: &Request) -> Result<Answer> {
        let bar = Bar::new();
        let options = self.search.options().monitor(bar.monitor());
        let goal = match request.goals[..] {
            [only] => Goal::from(only),
            _ => Goal::any_of(request.goals.iter().copied()),
        };
        let mut query =
            level.grid().query(request.start, goal).options(&options).avoid(&request.avoided);
        if self.nearest {
            query = query.nearest();
        }

        let mut expansions = Vec::new();
        let started = Instant::now();
        let outcome = match self.trace {
            true => query.run_observed(|expansion| expansions.push(expansion.clone())),
            false => query.run(),
        };
        let time = started.elapsed();
        let outcome = outcome.map_err(|error| self.search.explain(error))?;
        let path = outcome.best_path();
        let smoothed = (self.smooth && !path.is_empty()).then(|| query.smooth(path)).transpose()?;
        Ok(Answer { outcome, smoothed, expansions, time })
    }

    fn details<'a>(&self, units: Units<'a>, answer: &'a Answer) -> impl Serialize + use<'a> {
        #[derive(Serialize)]
        struct Smoothing<Waypoints> {
            waypoints: Waypoints,
            smoothed_cost: Option<Number>,
        }

        #[derive(Serialize)]
        struct Details<Route, Waypoints, Trace> {
            #[serde(flatten)]
            route: Route,
            #[serde(flatten)]
            smoothing: Option<Smoothing<Waypoints>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            trace: Option<Trace>,
        }

        let smoothed = answer.smoothed.as_ref();
        let show = move |cell: &Cell| units.json(*cell);
        Details {
            route: route(units, &answer.outcome),
            smoothing: self.smooth.then(|| Smoothing {
                waypoints: Each(smoothed.map_or(&[][..], SmoothPath::waypoints).iter().map(show)),
                smoothed_cost: smoothed.map(|smoothed| Number(smoothed.cost())),
            }),
            trace: self.trace.then(|| json::trace(&answer.expansions, show)),
        }
    }

    fn summary(&self, level: &Level, request: &Request, answer: &Answer) -> Summary {
        let (units, verdict) = (level.units(), Verdict::of(&answer.outcome));
        let path = answer.outcome.best_path();
        let (start, goals) = (units.text(request.start), units.list(&request.goals));
        let route = match (path.last(), verdict.status) {
            (Some(&end), Status::Found) => format!("{start} to {}", units.text(end)),
            (Some(&end), _) => format!("{start} to {}, short of {goals}", units.text(end)),
            (None, _) => format!("{start} to {goals}"),
        };
        let mut summary = Summary::new();
        summary.fact("route", route).cost(&verdict, path.len().saturating_sub(1));
        if let Some(smoothed) = &answer.smoothed {
            let lines = smoothed.waypoints().len().saturating_sub(1) as u64;
            let lines = numbers::counted(lines, "straight line", "straight lines");
            summary.fact("smooth", format!("{} in {lines}", numbers::cost(smoothed.cost())));
        }
        summary.search(&verdict, answer.time);
        level.describe(&mut summary);
        if let (Status::Found, false, Some(caveat)) =
            (verdict.status, verdict.optimal, self.search.caveat())
        {
            summary.warn(caveat);
        }
        summary
    }
}

/// The fields that a grid adds to every JSON result.
pub fn route<'a>(units: Units<'a>, outcome: &'a Outcome<Cell>) -> impl Serialize + use<'a> {
    #[derive(Serialize)]
    struct Route<Path> {
        units: &'static str,
        path: Path,
    }

    let path = Each(outcome.best_path().iter().map(move |&cell| units.json(cell)));
    Route { units: units.name(), path }
}

fn unmarked(what: &str, flag: &str) -> Failure {
    Failure::new(format!("the map marks no {what}")).remedy(format!("give one with {flag} X,Y"))
}

fn print_trace(out: &mut Stdout, units: Units, expansions: &[Expansion<Cell>]) -> Result<()> {
    if expansions.is_empty() {
        return Ok(());
    }
    let opens = |expansion: &Expansion<Cell>| {
        let entries = expansion.generated.iter();
        let entries =
            entries.map(|next| format!("{}:{}", units.text(next.state), numbers::brief(next.f)));
        entries.collect::<Vec<_>>().join(" ")
    };
    trace::table(out, expansions, ["cell", "opens (cell:f)"], |&cell| units.text(cell), opens)?;
    Ok(writeln!(out)?)
}
