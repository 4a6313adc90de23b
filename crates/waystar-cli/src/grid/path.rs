//! `waystar grid path`.

mod line;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;
use waystar::grid::{Cell, Point as Place};
use waystar::{Expansion, Status};
use waystar_request::Verdict;
use waystar_request::grid::{Answer, Request};

use super::Grids;
use super::draw::{self, Scene};
use super::goal_flags::EndFlags;
use super::level::{Level, MapFlags};
use super::point::{Point, Units};
use crate::exit::Exit;
use crate::failure::{Failure, Result};
use crate::json::{self, Each, Number};
use crate::output::Stdout;
use crate::picture::ImageFile;
use crate::progress::Bar;
use crate::search_flags::SearchFlags;
use crate::summary::Summary;
use crate::{geojson, numbers, trace};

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

    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    nearest: bool,

    /// Add waypoints, with straight lines between them at any angle
    #[arg(long)]
    smooth: bool,

    /// Find the shortest line at any angle, between any real points
    #[arg(long, conflicts_with_all = ["avoid", "nearest", "smooth", "trace"])]
    any_angle: bool,

    /// Show every expansion with its g, h and f, and mark the open and closed cells
    #[arg(long)]
    trace: bool,

    /// Also draw the result into this .png or .svg file
    #[arg(long, value_name = "FILE")]
    image: Option<ImageFile>,

    /// Also write the path into this file as a GeoJSON feature; the map needs a frame
    #[arg(long, value_name = "FILE")]
    geojson: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    ends: EndFlags,

    #[command(flatten)]
    map: MapFlags,

    #[command(flatten)]
    search: SearchFlags<Grids>,
}

/// The cells that the flags and the map's marks come to.
struct Ends {
    start: Cell,
    goals: Vec<Cell>,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut level = self.map.load()?;
        if self.geojson.is_some() && level.grid().frame().is_none() {
            return Err(Failure::new(
                "--geojson: this map has no frame, so it lies nowhere in the world",
            )
            .remedy("use --json for its cells, or a GeoTIFF, ESRI or ROS map"));
        }
        if self.any_angle {
            return self.run_any_angle(level);
        }
        let ends = Ends { start: self.start(&mut level)?, goals: self.goals(&mut level)? };
        let request = self.ends.request(&mut level)?;
        let agent = level.agent()?;
        if !self.json {
            // So that the time shown leaves out the tables.
            agent.warm_up();
        }
        let (answer, time) = self.answer(&level, &ends, &request)?;
        let (verdict, expansions) = (answer.verdict, answer.trace.as_deref().unwrap_or_default());

        let scene = Scene {
            starts: &[ends.start],
            goals: &ends.goals,
            links: &answer.links,
            path: &answer.path,
            waypoints: waypoints(&answer),
            expansions,
            ..Scene::new(level.grid(), &agent).hindered_by(&request)
        };
        if let Some(file) = &self.image {
            draw::picture(&scene).save(file)?;
        }
        let line = answer.smoothed.as_ref().map_or(&answer.path, |smoothed| &smoothed.waypoints);
        self.save_geojson(&level, &verdict, line.iter().map(|&cell| cell.into()))?;
        if self.json {
            json::print(&json::result(&verdict, self.details(level.units(), &answer)))?;
        } else {
            let mut out = Stdout::for_people();
            print_trace(&mut out, expansions, |cell| level.units().text(cell))?;
            draw::text(&mut out, &scene)?;
            write!(out, "\n{}", self.summary(&level, &ends, &answer, time))?;
            out.flush()?;
        }
        Ok(verdict.status.into())
    }

    fn save_geojson(
        &self,
        level: &Level,
        verdict: &Verdict,
        line: impl Iterator<Item = Place>,
    ) -> Result<()> {
        let Some(file) = &self.geojson else { return Ok(()) };
        geojson::save(
            file,
            verdict,
            line.map(|point| level.units().place(point)).collect(),
            level.grid().epsg(),
        )
    }

    fn start(&self, level: &mut Level) -> Result<Cell> {
        match self.from {
            Some(point) => level.cell("--from", point),
            None => level.map.start().ok_or_else(|| unmarked("start", "--from", "X,Y")),
        }
    }

    fn goals(&self, level: &mut Level) -> Result<Vec<Cell>> {
        let goals = match self.to.is_empty() {
            true => level.map.goals().to_vec(),
            false => level.cells("--to", &self.to)?,
        };
        if goals.is_empty() {
            return Err(unmarked("goal", "--to", "X,Y"));
        }
        Ok(goals)
    }

    fn answer(&self, level: &Level, ends: &Ends, request: &Request) -> Result<(Answer, Duration)> {
        let bar = Bar::new();
        let Self { nearest, smooth, trace, .. } = *self;
        let options = self.search.options().monitor(bar.monitor());
        let request = Request { options, nearest, smooth, trace, ..request.clone() };
        let started = Instant::now();
        let answer = request.answer(level.grid(), ends.start, &ends.goals);
        Ok((answer.map_err(|error| self.search.explain(error))?, started.elapsed()))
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

        let show = move |cell: &Cell| units.json(*cell);
        Details {
            route: route(units, answer),
            smoothing: self.smooth.then(|| Smoothing {
                waypoints: Each(waypoints(answer).iter().map(show)),
                smoothed_cost: answer.smoothed.as_ref().map(|smoothed| Number(smoothed.cost)),
            }),
            trace: answer.trace.as_ref().map(|trace| json::trace(trace, show)),
        }
    }

    fn summary(&self, level: &Level, ends: &Ends, answer: &Answer, time: Duration) -> Summary {
        let (units, Answer { verdict, path, .. }) = (level.units(), answer);
        let (start, goals) =
            (units.text(*path.first().unwrap_or(&ends.start)), units.list(&ends.goals));
        let route = match (path.last(), verdict.status) {
            (Some(&end), Status::Found) => format!("{start} to {}", units.text(end)),
            (Some(&end), _) => format!("{start} to {}, short of {goals}", units.text(end)),
            (None, _) => format!("{start} to {goals}"),
        };
        let mut summary = Summary::new();
        summary.fact("route", route).cost(verdict, path.len().saturating_sub(1));
        if answer.snapped {
            summary.fact(
                "snapped",
                format!("from {} to {goals} was asked for", units.text(ends.start)),
            );
        }
        if let [first, others @ ..] = &answer.links[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(", and {} more", others.len())
            };
            summary.fact(
                "links",
                format!("{} to {}{more}", units.text(path[first - 1]), units.text(path[*first])),
            );
        }
        if let Some(smoothed) = &answer.smoothed {
            let lines = smoothed.waypoints.len().saturating_sub(1) as u64;
            let lines = numbers::counted(lines, "straight line", "straight lines");
            summary.fact("smooth", format!("{} in {lines}", numbers::cost(smoothed.cost)));
        }
        summary.search(verdict, time);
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
pub fn route<'a>(units: Units<'a>, answer: &'a Answer) -> impl Serialize + use<'a> {
    #[derive(Serialize)]
    struct Route<'a, Cells> {
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        snapped: bool,
        #[serde(flatten)]
        cells: Cells,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        links: &'a [usize],
    }

    let cells = route_of(units, answer.path.iter().map(move |&cell| units.json(cell)));
    Route { snapped: answer.snapped, cells, links: &answer.links }
}

pub fn route_of<Path: Iterator<Item = [Number; 2]> + Clone>(
    units: Units,
    path: Path,
) -> impl Serialize + use<Path> {
    #[derive(Serialize)]
    struct Route<Path> {
        units: &'static str,
        path: Path,
    }

    Route { units: units.name(), path: Each(path) }
}

fn waypoints(answer: &Answer) -> &[Cell] {
    answer.smoothed.as_ref().map_or(&[], |smoothed| &smoothed.waypoints)
}

pub fn unmarked(what: &str, flag: &str, shape: &str) -> Failure {
    Failure::new(format!("the map marks no {what}")).remedy(format!("give one with {flag} {shape}"))
}

pub fn print_trace<Cell: Copy>(
    out: &mut Stdout,
    expansions: &[Expansion<Cell>],
    text: impl Fn(Cell) -> String,
) -> Result<()> {
    if expansions.is_empty() {
        return Ok(());
    }
    let opens = |expansion: &Expansion<Cell>| {
        let entries = expansion.generated.iter();
        let entries =
            entries.map(|next| format!("{}:{}", text(next.state), numbers::brief(next.f)));
        entries.collect::<Vec<_>>().join(" ")
    };
    trace::table(out, expansions, ["cell", "opens (cell:f)"], |&cell| text(cell), opens)?;
    Ok(writeln!(out)?)
}
