//! Lines at any angle. Python has made each set of points an `(n, 2)` array of rows and columns.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::Outcome;
use waystar::grid::{Grid, Point};
use waystar_request::Verdict;
use waystar_request::grid::Request;

use super::{batch, request};
use crate::errors::Result;
use crate::interrupt::on_this_thread;
use crate::outcome::{Fields, fields};

pub type Table<'py> = PyReadonlyArray2<'py, f64>;
pub type Line<'py> = (Fields, Bound<'py, PyArray2<f64>>);

pub fn points(table: &Table<'_>) -> Vec<Point> {
    table.as_array().outer_iter().map(|pair| Point::new(pair[1], pair[0])).collect()
}

pub fn array<'py>(py: Python<'py>, points: &[Point]) -> Bound<'py, PyArray2<f64>> {
    Array2::from(Vec::from_iter(points.iter().map(|point| [point.y, point.x]))).into_pyarray(py)
}

fn find(grid: &Grid, request: &Request, start: Point, goals: &[Point]) -> Result<Outcome<Point>> {
    let outcome = request.any_angle(grid)?.find_path_to_any(start, goals);
    Ok(outcome.map_err(waystar_request::Error::from)?)
}

fn line<'py>(py: Python<'py>, outcome: &Outcome<Point>) -> Line<'py> {
    (fields(Verdict::of(outcome)), array(py, outcome.best_path()))
}

pub fn find_line<'py>(
    grid: &Grid,
    (row, column): (f64, f64),
    goals: &Table<'py>,
    keywords: &Bound<'py, PyDict>,
) -> Result<Line<'py>> {
    let (py, request, goals) = (keywords.py(), request::read(grid, keywords)?, points(goals));
    Ok(line(py, &on_this_thread(py, || find(grid, &request, Point::new(column, row), &goals))?))
}

pub fn find_lines<'py>(
    grid: &Grid,
    ends: [&Table<'py>; 2],
    threads: Option<i64>,
    keywords: &Bound<'py, PyDict>,
) -> Result<Vec<Line<'py>>> {
    let (py, request, [starts, goals]) =
        (keywords.py(), request::read(grid, keywords)?, ends.map(points));
    let ask = |request: &Request, start, goal| find(grid, request, start, &[goal]);
    let outcomes = batch::answer_all(py, request, [&starts, &goals], threads, ask)?;
    Ok(outcomes.iter().map(|outcome| line(py, outcome)).collect())
}

pub fn warm_up(grid: &Grid, keywords: &Bound<'_, PyDict>) -> Result {
    let request = request::read(grid, keywords)?;
    let search = request.any_angle(grid)?;
    Ok(keywords.py().detach(|| search.warm_up()).map_err(waystar_request::Error::from)?)
}
