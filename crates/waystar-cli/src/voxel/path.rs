//! `waystar voxel path`.

use std::io::Write;
use std::time::Instant;

use clap::Args;
use serde::Serialize;
use waystar::Status;
use waystar::voxel::Voxel;
use waystar_request::voxel::{Answer, Request};

use super::Volumes;
use super::draw::{Drawing, floors_of};
use super::level::{GoalFlags, MapFlags};
use super::point::{Point, list};
use crate::exit::Exit;
use crate::failure::Result;
use crate::grid::path::{print_trace, unmarked};
use crate::json::{self, Each};
use crate::output::Stdout;
use crate::picture::ImageFile;
use crate::progress::Bar;
use crate::search_flags::SearchFlags;
use crate::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  waystar voxel path examples/maps/tower.txt
  waystar voxel path examples/maps/tower.txt --moves 8 --link 11,1,0 11,1,1 3 --link 1,3,1 1,3,2 3
  waystar voxel path scan.npy --from 4,9,0 --to 80,61,35 --cell-size 1,1,2.5 --json";

/// Find the cheapest path through a volume
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// The start: column,row,floor, each from 0, or a character of the map [default: the map's own]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    from: Option<Point>,

    /// A goal; repeat it for the cheapest path to any of them [default: the map's own]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    to: Vec<Point>,

    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    nearest: bool,

    /// Show every expansion with its g, h and f
    #[arg(long)]
    trace: bool,

    /// Also draw the floors that the path visits into this .png or .svg file
    #[arg(long, value_name = "FILE")]
    image: Option<ImageFile>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    goals: GoalFlags,

    #[command(flatten)]
    map: MapFlags,

    #[command(flatten)]
    search: SearchFlags<Volumes>,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut level = self.map.load()?;
        let start = match self.from {
            Some(point) => level.voxel("--from", point)?,
            None => level.volume.start().ok_or_else(|| unmarked("start", "--from", "X,Y,Z"))?,
        };
        let goals = if self.to.is_empty() {
            level.volume.goals()
        } else {
            level.voxels("--to", &self.to)?
        };
        if goals.is_empty() {
            return Err(unmarked("goal", "--to", "X,Y,Z"));
        }
        let (asked, bar) = (self.goals.request(&mut level)?, Bar::new());
        let options = self.search.options().monitor(bar.monitor());
        let (request, agent) = (
            Request { options, nearest: self.nearest, trace: self.trace, ..asked },
            level.agent()?,
        );
        // So that the time shown leaves out the tables.
        agent.warm_up();
        let started = Instant::now();
        let answer = request
            .answer(&level.volume, start, &goals)
            .map_err(|error| self.search.explain(error))?;
        let (time, Answer { verdict, path, links, trace }) = (started.elapsed(), &answer);
        drop(bar);

        let missed = if verdict.status == Status::Found { &[] } else { &goals[..] };
        let drawing = Drawing {
            volume: &level.volume,
            agent: &agent,
            starts: &[start],
            goals: &goals,
            avoided: &request.avoid,
            path,
            links,
            field: None,
            floors: floors_of(path.iter().chain(missed).copied().chain([start])),
        };
        self.image.iter().try_for_each(|file| drawing.save(file))?;
        if self.json {
            return json::print(&json::result(verdict, route(&answer)))
                .map(|()| verdict.status.into());
        }
        let route = match (path.last(), verdict.status) {
            (Some(end), Status::Found) => format!("{start} to {end}"),
            (Some(end), _) => format!("{start} to {end}, short of {}", list(&goals)),
            (None, _) => format!("{start} to {}", list(&goals)),
        };
        let (mut summary, mut out) = (Summary::new(), Stdout::for_people());
        summary
            .fact("route", route)
            .cost(verdict, path.len().saturating_sub(1))
            .search(verdict, time);
        level.describe(&mut summary);
        if let (Status::Found, false, Some(caveat)) =
            (verdict.status, verdict.optimal, self.search.caveat())
        {
            summary.warn(caveat);
        }
        print_trace(&mut out, trace.as_deref().unwrap_or_default(), |voxel| voxel.to_string())?;
        drawing.text(&mut out)?;
        write!(out, "\n{summary}")?;
        out.flush()?;
        Ok(verdict.status.into())
    }
}

/// The fields that a volume adds to every JSON result.
pub fn route(answer: &Answer) -> impl Serialize {
    #[derive(Serialize)]
    struct Route<'a, Path, Trace> {
        units: &'static str,
        path: Path,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        links: &'a [usize],
        #[serde(skip_serializing_if = "Option::is_none")]
        trace: Option<Trace>,
    }

    let show = |voxel: &Voxel| <[i32; 3]>::from(*voxel);
    let trace = answer.trace.as_ref().map(|trace| json::trace(trace, show));
    Route { units: "cells", path: Each(answer.path.iter().map(show)), links: &answer.links, trace }
}
