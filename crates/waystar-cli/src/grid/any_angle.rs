//! What `--any-angle` means to the commands that take it.

use std::path::Path;

use serde::Serialize;
use waystar::grid::{AnyAngle, Point, read_point_queries};
use waystar::{Outcome, Queries};
use waystar_request::grid::Request;

use super::level::Level;
use super::path::route_of;
use super::point::Units;
use crate::failure::{Context, Failure, Result};
use crate::files;

/// The search for lines, with the lines between corners already found if it `is_warm`.
pub fn search<'a>(level: &'a Level, request: &'a Request, is_warm: bool) -> Result<AnyAngle<'a>> {
    level.agent()?;
    let search = request.any_angle(level.grid()).map_err(explain)?;
    if is_warm {
        search.warm_up().map_err(explain)?;
    }
    Ok(search)
}

pub fn explain(error: impl Into<waystar_request::Error>) -> Failure {
    match error.into() {
        error if error.calls_for_smoothing() => Failure::from(error)
            .remedy("use --smooth in its place, which straightens a path over any terrain"),
        error => error.into(),
    }
    .at("--any-angle")
}

/// A scenario's cells stand for their centres, moved by `offset`.
pub fn queries(level: &Level, file: &Path, offset: f64) -> Result<Queries<Point>> {
    read_point_queries(&files::read(file)?, level.grid(), Point::new(offset, offset)).in_file(file)
}

/// The fields that a line adds to a JSON result.
pub fn route<'a>(units: Units<'a>, outcome: &'a Outcome<Point>) -> impl Serialize + use<'a> {
    route_of(units, outcome.best_path().iter().map(move |&point| units.place(point)))
}
