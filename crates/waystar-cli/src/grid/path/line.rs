//! `waystar grid path --any-angle`.

use std::io::Write;
use std::time::{Duration, Instant};

use waystar::grid::{Agent, Cell, Point as Place};
use waystar_request::Verdict;
use waystar_request::grid::Request;

use super::Command;
use crate::exit::Exit;
use crate::failure::{Context, Result};
use crate::grid::any_angle;
use crate::grid::draw::{self, Line, Scene};
use crate::grid::level::Level;
use crate::grid::point::Point;
use crate::json;
use crate::output::Stdout;
use crate::progress::Bar;
use crate::summary::Summary;

/// Far more than rounding, and far less than a cell.
const NUDGE: f64 = 1e-6;

impl Command {
    pub(super) fn run_any_angle(&self, mut level: Level) -> Result<Exit> {
        let start = match self.from {
            Some(point @ Point::At(_)) => places(&mut level, "--from", &[point])?[0],
            _ => self.start(&mut level)?.into(),
        };
        let goals = match self.to.is_empty() {
            true => self.goals(&mut level)?.into_iter().map(Place::from).collect(),
            false => places(&mut level, "--to", &self.to)?,
        };
        let bar = Bar::new();
        let options = self.search.options().monitor(bar.monitor());
        let request = Request { options, ..self.ends.request(&mut level)? };
        let search = any_angle::search(&level, &request, false)?;
        let started = Instant::now();
        let outcome = search.find_path_to_any(start, &goals).map_err(any_angle::explain)?;
        let (time, verdict) = (started.elapsed(), Verdict::of(&outcome));
        drop(bar);

        let (agent, line) =
            (level.agent()?, Line { start, goals: &goals, path: outcome.best_path() });
        let cells = |places: &[Place]| Vec::from_iter(places.iter().map(|&at| cell_at(&agent, at)));
        let scene = Scene {
            starts: &cells(&[start]),
            goals: &cells(&goals),
            path: &cells(&places_along(line.path)),
            waypoints: &cells(line.path),
            line: Some(line),
            ..Scene::new(level.grid(), &agent)
        };
        if let Some(file) = &self.image {
            draw::picture(&scene).save(file)?;
        }
        self.save_geojson(&level, &verdict, line.path.iter().copied())?;
        if self.json {
            json::print(&json::result(&verdict, any_angle::route(level.units(), &outcome)))?;
        } else {
            let mut out = Stdout::for_people();
            draw::text(&mut out, &scene)?;
            write!(out, "\n{}", summary(&level, line, &verdict, time))?;
            out.flush()?;
        }
        Ok(verdict.status.into())
    }
}

/// The places that a flag's points stand for.
fn places(level: &mut Level, flag: &str, points: &[Point]) -> Result<Vec<Place>> {
    let mut places = Vec::new();
    for &point in points {
        match point {
            Point::At(at) => {
                places.push(level.grid().to_point(at).at(format_args!("{flag} {point}"))?)
            }
            Point::Holding(_) => {
                places.extend(level.cells(flag, &[point])?.into_iter().map(Place::from))
            }
        }
    }
    Ok(places)
}

/// One in each row or column that a line crosses.
fn places_along(path: &[Place]) -> Vec<Place> {
    let leg = |leg: &[Place]| {
        let (from, across, down) = (leg[0], leg[1].x - leg[0].x, leg[1].y - leg[0].y);
        let steps = across.abs().max(down.abs()).ceil();
        let shares = (0..steps as u32).map(move |step| (f64::from(step) + 0.5) / steps);
        shares.map(move |share| Place::new(from.x + across * share, from.y + down * share))
    };
    path.windows(2).flat_map(leg).chain(path.last().copied()).collect()
}

/// A cell that touches the place, and an open one if there is one.
fn cell_at(agent: &Agent, Place { x, y }: Place) -> Cell {
    let cell = |(across, down): (f64, f64)| {
        Cell::new((x + 0.5 + across * NUDGE) as i32, (y + 0.5 + down * NUDGE) as i32)
    };
    let touching = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(cell);
    touching.into_iter().find(|&cell| agent.can_stand(cell)).unwrap_or(touching[0])
}

fn summary(level: &Level, line: Line, verdict: &Verdict, time: Duration) -> Summary {
    let (units, mut summary) = (level.units(), Summary::new());
    let goals = line.path.last().map_or_else(|| units.list(line.goals), |&end| units.text(end));
    summary.fact("route", format!("{} to {goals}", units.text(line.start)));
    summary.cost_in(
        verdict,
        line.path.len().saturating_sub(1),
        ["straight line", "straight lines"],
    );
    summary.search(verdict, time);
    level.describe(&mut summary);
    summary
}
