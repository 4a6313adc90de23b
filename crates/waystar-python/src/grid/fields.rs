//! Fields as arrays.

use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::grid::{Field, FieldQuery, Grid};
use waystar_request::With;

use super::{points, rules};
use crate::arrays;
use crate::errors::Result;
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
    let cells = points::points(grid, given, if leads_to_points { "goal" } else { "start" })?;
    let mut keywords = Keywords::new(keywords);
    let rules = rules::read(grid.rules(), &mut keywords)?;
    let options = INTERRUPTIBLE.clone().with(keywords.number("max_cost")?, |o, c| o.max_cost(c));
    let until = keywords.object("until").map(|cells| points::points(grid, &cells, "cell"));
    let until = until.transpose()?;
    keywords.finish()?;
    on_this_thread(given.py(), || {
        let query = if leads_to_points { grid.field_to(cells) } else { grid.field_from(cells) };
        Ok(query.rules(&rules).options(&options).with(until, FieldQuery::until).sliced()?)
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

/// For each cell, what to add to its row and its column for the next step.
pub fn steps<'py>(py: Python<'py>, grid: &Grid, field: &Field) -> Result<Bound<'py, PyArray3<i8>>> {
    let [rows, columns] = shape(grid);
    arrays::make(py, [rows, columns, 2], |mut steps| {
        for (cell, _) in field.cells() {
            let (next, row, column) = (field.next_step(cell).unwrap_or(cell), cell.y, cell.x);
            steps[[row as usize, column as usize, 0]] = (next.y - row) as i8;
            steps[[row as usize, column as usize, 1]] = (next.x - column) as i8;
        }
    })
}
