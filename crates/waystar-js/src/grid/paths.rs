//! Paths, at once or in slices.

use waystar::Outcome;
use waystar::grid::{Cell, CellCosts, CellSet, Grid, Point, SlicedSearch};
use waystar_request::Verdict;
use waystar_request::grid::{Answer, Request, avoiding};

use crate::bridge::{Failure, Give, Kept, List, Place, Result, Settings, Value, path};
use crate::outcome::Report;
use crate::rules;

export!("grids", "grid": find_path, start_search);

fn request(grid: &Grid, mut settings: Settings) -> Result<Request> {
    if settings.is_empty() {
        return Ok(Request::default());
    }
    Ok(Request {
        options: settings.options()?,
        snap: settings.take("snap", Value::number)?,
        facing: settings.take("facing", Value::choice)?,
        best_effort: settings.flag("bestEffort")?,
        nearest: settings.flag("nearest")?,
        smooth: settings.flag("smooth")?,
        trace: settings.flag("trace")?,
        ..shared_with_fields(grid, settings)?
    })
}

/// Takes the options that paths and fields both have. No other may be left.
pub(super) fn shared_with_fields(grid: &Grid, mut settings: Settings) -> Result<Request> {
    let set =
        |cells, name: &str| -> Result<Option<CellSet>> { Ok(avoiding(&Cell::many(cells, name)?)) };
    Ok(Request {
        avoid: settings.take("avoid", set)?.flatten(),
        zones: settings.take("zones", set)?.flatten(),
        extra_costs: settings.take("extraCosts", extra_costs)?,
        ignores_own_cells: settings.flag("ignoreOwnCells")?,
        within: settings.take("within", Value::number)?,
        in_sight: settings.flag("inSight")?,
        from_footprint: settings.flag("fromFootprint")?,
        rules: Some(rules::only(grid.rules(), settings)?),
        ..Request::default()
    })
}

fn extra_costs(pairs: Value, name: &str) -> Result<CellCosts> {
    let read = |pair: Value| match <[Value; 2]>::try_from(pair.list(name)?) {
        Ok([cell, cost]) => Ok((Cell::one(cell, "a cell with an extra cost")?, cost.number(name)?)),
        Err(other) => Err(Value::List(other).wrong(name, "pairs of a cell and a cost")),
    };
    pairs.list(name)?.into_iter().map(read).collect()
}

fn find_path([grid, start, goal, settings]: [Value; 4]) -> Result<Report> {
    let (grid, mut settings) = (grid.handle::<Grid>()?, Settings::new(settings)?);
    let grid = &*grid.read()?;
    let (is_flat, is_any_angle) = (settings.flag("flat")?, settings.flag("anyAngle")?);
    let request = request(grid, settings)?;
    if is_any_angle {
        let (start, goals) = (Point::one(start, "the start")?, Point::many(goal, "the goal")?);
        let line = request.any_angle(grid)?.find_path_to_any(start, &goals);
        let line = line.map_err(waystar_request::Error::from)?;
        return Ok(
            Report::new(Verdict::of(&line)).with("path", path(line.into_best_path(), is_flat))
        );
    }
    let (start, goals) = (Cell::one(start, "the start")?, Cell::many(goal, "the goal")?);
    Ok(report(request.answer(grid, start, &goals)?, is_flat))
}

fn report(answer: Answer, is_flat: bool) -> Report {
    let Answer { verdict, links, snapped, smoothed, trace, .. } = answer;
    Report::new(verdict)
        .with("path", path(answer.path, is_flat))
        .with("links", List(links))
        .with("snapped", snapped)
        .with_any("smoothedCost", smoothed.as_ref().map(|smoothed| smoothed.cost))
        .with_any("waypoints", smoothed.map(|smoothed| path(smoothed.waypoints, is_flat)))
        .with_trace(trace, |&cell| cell)
}

pub(super) struct Search {
    pub sliced: SlicedSearch,
    pub is_flat: bool,
    request: Request,
    ends: (Cell, Vec<Cell>),
}

impl Search {
    pub fn report(&self, grid: &Grid, outcome: Outcome<Cell>) -> Result<Report> {
        let query = self.request.query(grid, self.ends.0, &self.ends.1)?;
        Ok(report(self.request.finish(grid, &query, outcome)?, self.is_flat))
    }
}

fn start_search([grid, start, goal, settings]: [Value; 4]) -> Result<impl Give> {
    let (grid, mut settings) = (grid.handle::<Grid>()?, Settings::new(settings)?);
    let (grid, is_flat) = (&*grid.read()?, settings.flag("flat")?);
    let request = request(grid, settings)?;
    if request.trace {
        return Err(Failure::Own("unsupported", "a search in slices takes no trace".into()));
    }
    let ends = (Cell::one(start, "the start")?, Cell::many(goal, "the goal")?);
    let sliced = request.query(grid, ends.0, &ends.1)?.sliced()?;
    Ok(Kept(Search { sliced, is_flat, request, ends }))
}
