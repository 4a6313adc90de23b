//! `waystar voxel field`.

use std::io::Write;
use std::time::Instant;

use clap::{ArgGroup, Args};
use serde::Serialize;
use waystar::Options;
use waystar::voxel::{Field, Volume};
use waystar_request::voxel::Request;

use super::draw::{Drawing, floors_of};
use super::level::{GoalFlags, MapFlags};
use super::point::{Point, list};
use crate::exit::Exit;
use crate::failure::Result;
use crate::grid::field::note_blocked;
use crate::grid::point::ValuedPoint;
use crate::json::{self, Each, Number};
use crate::numbers;
use crate::output::Stdout;
use crate::picture::ImageFile;
use crate::progress::Bar;
use crate::search_flags::cost_limit;
use crate::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  waystar voxel field examples/maps/tower.txt --to G --image field.png
  waystar voxel field scan.npy --from 4,9,0 --max-cost 20 --json";

/// Find the cost of every voxel, from or to the nearest of some points
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("points").required(true))]
pub struct Command {
    /// Measure from this point or character, which may carry a starting value, as in 3,4,0=-30; repeatable
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, group = "points")]
    from: Vec<ValuedPoint<Point>>,

    /// Measure to this point or character, which may carry a starting value too; repeatable
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, group = "points")]
    to: Vec<ValuedPoint<Point>>,

    /// Look no further than this cost
    #[arg(long, value_name = "C", value_parser = cost_limit, allow_negative_numbers = true)]
    max_cost: Option<f64>,

    /// Also draw a heat map of the floors into this .png or .svg file
    #[arg(long, value_name = "FILE")]
    image: Option<ImageFile>,

    /// Print the costs as JSON, indexed [z][y][x]
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    goals: GoalFlags,

    #[command(flatten)]
    map: MapFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let (mut level, mut valued, leads_to_points) =
            (self.map.load()?, Vec::new(), !self.to.is_empty());
        let direction = if leads_to_points { "to" } else { "from" };
        for &ValuedPoint(point, value) in self.from.iter().chain(&self.to) {
            let voxels = level.voxels(&format!("--{direction}"), &[point])?;
            valued.extend(voxels.into_iter().map(|voxel| (voxel, value.unwrap_or(0.0))));
        }
        let (asked, bar) = (self.goals.request(&mut level)?, Bar::new());
        let options =
            Options::new().max_cost(self.max_cost.unwrap_or(f64::INFINITY)).monitor(bar.monitor());
        let (request, agent, started) =
            (Request { options, ..asked }, level.agent()?, Instant::now());
        let field = request.field(&level.volume, &valued, leads_to_points).run()?;
        let (time, points) = (started.elapsed(), Vec::from_iter(valued.iter().map(|it| it.0)));
        drop(bar);
        let blocked =
            points.iter().filter(|&point| request.within.is_none() && !agent.can_stand(point));
        note_blocked(direction, blocked, ToString::to_string);

        let (mut reached, mut range) = (0, [0f64, f64::MIN]);
        let voxels = field.voxels().map(|(voxel, cost)| {
            (reached, range) = (reached + 1, [range[0].min(cost), range[1].max(cost)]);
            voxel
        });
        let floors = floors_of(voxels.chain(points.iter().copied()));
        let (starts, goals) = points.split_at(if leads_to_points { 0 } else { points.len() });
        let drawing = Drawing {
            volume: &level.volume,
            agent: &agent,
            starts,
            goals,
            avoided: &request.avoid,
            path: &[],
            links: &[],
            field: Some((&field, range)),
            floors,
        };
        self.image.iter().try_for_each(|file| drawing.save(file))?;
        if self.json {
            return json::print(&costs(&level.volume, &field)).map(|()| Exit::Success);
        }
        let mut reach = numbers::counted(reached, "voxel", "voxels");
        if reached > 0 {
            reach += &format!(", the dearest at {}", numbers::cost(range[1]));
        }
        let (mut summary, mut out) = (Summary::new(), Stdout::for_people());
        summary.fact("field", format!("{direction} {}", list(&points))).fact("reach", reach);
        level.describe(summary.fact("time", numbers::time(time)));
        drawing.text(&mut out)?;
        write!(out, "\n{summary}")?;
        out.flush()?;
        Ok(Exit::Success)
    }
}

fn costs(volume: &Volume, field: &Field) -> impl Serialize {
    #[derive(Serialize)]
    struct Costs<Floors> {
        width: i32,
        height: i32,
        depth: i32,
        units: &'static str,
        costs: Floors,
    }

    let [width, height, depth] =
        [volume.width(), volume.height(), volume.depth()].map(|it| it as i32);
    let row = move |y, z| Each((0..width).map(move |x| field.cost((x, y, z)).map(Number)));
    let floor = move |z| Each((0..height).map(move |y| row(y, z)));
    Costs { width, height, depth, units: "cells", costs: Each((0..depth).map(floor)) }
}
