//! `waystar grid field`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::{ArgGroup, Args};
use serde::Serialize;
use waystar::Options;
use waystar::grid::{Cell, Field, Format};
use waystar_request::grid::Request;

use super::draw::{self, Heat, Scene};
use super::goal_flags::GoalFlags;
use super::level::{Level, MapFlags};
use super::point::ValuedPoint;
use crate::exit::Exit;
use crate::failure::{Context, Failure, Result};
use crate::json::{self, Each, Number};
use crate::output::{self, Stdout};
use crate::picture::ImageFile;
use crate::progress::Bar;
use crate::search_flags::cost_limit;
use crate::summary::Summary;
use crate::{files, numbers};

const EXAMPLES: &str = "\
Examples:
  waystar grid field examples/maps/keep.txt --to G --image field.png
  waystar grid field level.txt --from 4,3 --max-cost 6 --json";

/// Find the cost of every cell, from or to the nearest of some points
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("points").required(true))]
pub struct Command {
    /// Measure from this point or character, which may carry a starting value, as in 3,4=-30; repeatable
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, group = "points")]
    from: Vec<ValuedPoint>,

    /// Measure to this point or character, which may carry a starting value too; repeatable
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, group = "points")]
    to: Vec<ValuedPoint>,

    /// Look no further than this cost, as for a unit's move range
    #[arg(long, value_name = "C", value_parser = cost_limit, allow_negative_numbers = true)]
    max_cost: Option<f64>,

    /// Also draw a heat map into this .png or .svg file
    #[arg(long, value_name = "FILE")]
    image: Option<ImageFile>,

    /// Also write the costs into this .npy, .asc or .tif file, in the map's frame
    #[arg(long, value_name = "FILE")]
    raster: Option<PathBuf>,

    /// Print the costs as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    goals: GoalFlags,

    #[command(flatten)]
    map: MapFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let format = self.raster.as_ref().map(Format::for_raster).transpose().at("--raster")?;
        let mut level = self.map.load()?;
        let mut valued = level.valued_cells("--from", &self.from)?;
        valued.extend(level.valued_cells("--to", &self.to)?);
        let (request, points) =
            (self.goals.request(&mut level)?, &Vec::from_iter(valued.iter().map(|it| it.0)));
        let (direction, starts, goals) = if self.to.is_empty() {
            ("from", &points[..], &[][..])
        } else {
            ("to", &[][..], &points[..])
        };
        let (grid, units, agent) = (level.grid(), level.units(), level.agent()?);
        let is_blocked = |point: &Cell| request.within.is_none() && !agent.can_stand(*point);
        note_blocked(direction, points.iter().copied().filter(is_blocked), |cell| units.text(cell));

        let bar = Bar::new();
        let limit = self.max_cost.unwrap_or(f64::INFINITY);
        let timed = Request {
            options: Options::new().max_cost(limit).monitor(bar.monitor()),
            ..request.clone()
        };
        let started = Instant::now();
        let field = timed.field(grid, &valued, !self.to.is_empty())?.run()?;
        let time = started.elapsed();
        drop(bar);

        let (cost, next_step) = (|cell| field.cost(cell), |cell| field.next_step(cell));
        let heat = Heat::of(grid, &cost, &next_step);
        let scene = Scene {
            starts,
            goals,
            heat: Some(&heat),
            ..Scene::new(grid, &agent).hindered_by(&request)
        };
        if let Some(file) = &self.image {
            draw::picture(&scene).save(file)?;
        }
        if let Some((file, format)) = self.raster.as_ref().zip(format) {
            if files::are_one(level.path(), file) {
                return Err(Failure::new("--raster: this would replace the map's own file"));
            }
            files::write(file, &grid.to_raster(format, |cell| field.cost(cell)).at("--raster")?)?;
        }
        if self.json {
            json::print(&costs(&level, &field))?;
            return Ok(Exit::Success);
        }

        let mut reach = numbers::counted(heat.reached, "cell", "cells");
        if heat.reached > 0 {
            reach += &format!(", the dearest at {}", numbers::cost(heat.dearest));
        }
        let mut summary = Summary::new();
        summary
            .fact("field", format!("{direction} {}", units.list(points)))
            .fact("reach", reach)
            .fact("time", numbers::time(time));
        level.describe(&mut summary);
        let mut out = Stdout::for_people();
        draw::text(&mut out, &scene)?;
        write!(out, "\n{summary}")?;
        out.flush()?;
        Ok(Exit::Success)
    }
}

/// One note however many there are, since a character can stand for a million points.
pub fn note_blocked<Cell>(
    direction: &str,
    mut blocked: impl Iterator<Item = Cell>,
    text: impl Fn(Cell) -> String,
) {
    let Some(first) = blocked.next().map(text) else { return };
    output::note(match blocked.count() as u64 {
        0 => format!("--{direction} {first} is blocked, and adds nothing"),
        others => {
            let others = numbers::counted(others, "other point", "other points");
            format!("--{direction} {first} and {others} are blocked, and add nothing")
        }
    });
}

fn costs(level: &Level, field: &Field) -> impl Serialize {
    #[derive(Serialize)]
    struct Costs<Rows> {
        width: u32,
        height: u32,
        units: &'static str,
        costs: Rows,
    }

    let (width, height) = (level.grid().width(), level.grid().height());
    let row =
        move |y| Each((0..width as i32).map(move |x| field.cost(Cell::new(x, y)).map(Number)));
    Costs { width, height, units: level.units().name(), costs: Each((0..height as i32).map(row)) }
}
