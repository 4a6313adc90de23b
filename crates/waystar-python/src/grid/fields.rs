//! Fields as arrays.

use numpy::{Element, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::grid::{Field, FieldQuery, Grid};
use waystar_request::With;
use waystar_request::grid::Request;

use super::{points, request};
use crate::arrays;
use crate::errors::{Result, invalid};
use crate::interrupt::{INTERRUPTIBLE, on_this_thread};
use crate::keywords::Keywords;

/// Searches from or to `given`.
pub fn search(
    grid: &Grid,
    given: &Bound<'_, PyAny>,
    leads_to_points: bool,
    keywords: &Bound<'_, PyDict>,
) -> Result<Field> {
    let mut field = begin(grid, given, leads_to_points, keywords)?;
    on_this_thread(given.py(), || Ok(field.repair(grid)?)).map(|()| field)
}

/// A field in which no cell has a cost yet.
pub fn begin(
    grid: &Grid,
    given: &Bound<'_, PyAny>,
    leads_to_points: bool,
    keywords: &Bound<'_, PyDict>,
) -> Result<Field> {
    ask(grid, given, leads_to_points, keywords, |query| query.sliced())
}

/// Gives `answer` the query that the keywords describe.
pub fn ask<T: Send>(
    grid: &Grid,
    given: &Bound<'_, PyAny>,
    leads_to_points: bool,
    keywords: &Bound<'_, PyDict>,
    answer: impl FnOnce(FieldQuery) -> std::result::Result<T, waystar::Error> + Send,
) -> Result<T> {
    let cells = points::points(grid, given, if leads_to_points { "goal" } else { "start" })?;
    let mut keywords = Keywords::new(keywords);
    let options = INTERRUPTIBLE.clone().with(keywords.number("max_cost")?, |o, c| o.max_cost(c));
    let request = Request { options, ..request::shared_with_fields(grid, &mut keywords)? };
    let until = keywords.object("until").map(|cells| points::points(grid, &cells, "cell"));
    let until = until.transpose()?;
    let values = keywords
        .take::<Vec<f64>>("values", "a number for each point")?
        .unwrap_or_else(|| vec![0.0; cells.len()]);
    keywords.finish()?;
    if values.len() != cells.len() {
        return Err(invalid(format!(
            "there are {} points but {} values",
            cells.len(),
            values.len()
        )));
    }
    let points = Vec::from_iter(cells.into_iter().zip(values));
    on_this_thread(given.py(), || {
        Ok(answer(request.field(grid, &points, leads_to_points)?.with(until, FieldQuery::until))?)
    })
}

pub fn shape(grid: &Grid) -> [usize; 2] {
    [grid.height() as usize, grid.width() as usize]
}

pub fn costs<'py>(
    py: Python<'py>,
    grid: &Grid,
    field: &Field,
) -> Result<Bound<'py, PyArray2<f64>>> {
    arrays::make(py, shape(grid), |mut costs| {
        costs.fill(f64::INFINITY);
        field.cells().for_each(|(cell, cost)| costs[[cell.y as usize, cell.x as usize]] = cost);
    })
}

pub fn sources<'py>(
    py: Python<'py>,
    grid: &Grid,
    field: &Field,
) -> Result<Bound<'py, PyArray2<i32>>> {
    arrays::make(py, shape(grid), |mut sources| {
        sources.fill(-1);
        field
            .sources()
            .for_each(|(cell, source)| sources[[cell.y as usize, cell.x as usize]] = source as i32);
    })
}

/// For each cell, what to add to its row and its column for the next step. That fits in a byte unless
/// the map has links or wraps.
pub fn steps<'py>(py: Python<'py>, grid: &Grid, field: &Field) -> Result<Bound<'py, PyAny>> {
    match grid.wrap().is_some() || grid.links().next().is_some() {
        true => steps_as(py, grid, field, |step| step),
        false => steps_as(py, grid, field, |step| step as i8),
    }
}

fn steps_as<'py, T: Element>(
    py: Python<'py>,
    grid: &Grid,
    field: &Field,
    narrow: fn(i32) -> T,
) -> Result<Bound<'py, PyAny>> {
    let [rows, columns] = shape(grid);
    let steps = arrays::make(py, [rows, columns, 2], |mut steps| {
        for (cell, _) in field.cells() {
            let (next, row, column) = (field.next_step(cell).unwrap_or(cell), cell.y, cell.x);
            steps[[row as usize, column as usize, 0]] = narrow(next.y - row);
            steps[[row as usize, column as usize, 1]] = narrow(next.x - column);
        }
    });
    Ok(steps?.into_any())
}
