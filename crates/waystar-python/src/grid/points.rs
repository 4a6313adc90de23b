//! Cells to and from Python, where they are `(row, column)`.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyIndexError, PyOverflowError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyTuple};
use waystar::grid::{Cell, Grid};

use crate::errors::{Failure, Result, invalid, shown, wrong_type};

type Object<'py> = Bound<'py, PyAny>;

/// One point, which the messages call `role`.
#[inline]
pub fn point(grid: &Grid, given: &Object<'_>, role: &str) -> Result<Cell> {
    plain_point(grid, given).map_or_else(|| any_point(grid, given, role), Ok)
}

/// The usual case, a tuple of two `int`s on the grid, without making any exception.
#[inline]
pub fn plain_point(grid: &Grid, given: &Object<'_>) -> Option<Cell> {
    let pair = given.cast::<PyTuple>().ok().filter(|pair| pair.len() == 2)?;
    let index =
        |place| pair.get_borrowed_item(place).ok()?.cast_exact::<PyInt>().ok()?.extract().ok();
    Some(Cell::new(index(1)?, index(0)?)).filter(|&cell| grid.contains(cell))
}

fn any_point(grid: &Grid, given: &Object<'_>, role: &str) -> Result<Cell> {
    let hint = if grid.frame().is_some() { " (to_cell gives that of an x and y)" } else { "" };
    let expectation = || format!("the {role} must be a (row, column) pair of integers{hint}");
    match given.len() {
        Ok(2) => {}
        Ok(_) => return Err(invalid(format!("{}, not {}", expectation(), shown(given)))),
        Err(_) => return Err(wrong_type(&expectation(), given)),
    }
    let index = |place: usize| {
        let index = given.get_item(place).ok().filter(|index| !index.is_instance_of::<PyBool>());
        match index.map(|index| index.extract::<i64>()) {
            Some(Ok(index)) => Ok(index),
            Some(Err(error)) if error.is_instance_of::<PyOverflowError>(given.py()) => {
                Err(outside(grid, role, &shown(given)))
            }
            _ => Err(wrong_type(&expectation(), given)),
        }
    };
    cell_at(grid, index(0)?, index(1)?, role)
}

#[inline]
fn cell_at(grid: &Grid, row: i64, column: i64, role: &str) -> Result<Cell> {
    if (0..grid.height().into()).contains(&row) && (0..grid.width().into()).contains(&column) {
        return Ok(Cell::new(column as i32, row as i32));
    }
    Err(outside(grid, role, &format!("({row}, {column})")))
}

#[cold]
fn outside(grid: &Grid, role: &str, point: &str) -> Failure {
    let (rows, columns) = (grid.height(), grid.width());
    let hint = if point.contains('-') { "; negative indices do not wrap" } else { "" };
    let message = format!("the {role} {point} is outside the grid of shape ({rows}, {columns})");
    PyIndexError::new_err(message + hint).into()
}

/// One point, several, or a boolean mask of the grid's shape.
pub fn points(grid: &Grid, given: &Object<'_>, role: &str) -> Result<Vec<Cell>> {
    if let Some(cell) = plain_point(grid, given) {
        return Ok(vec![cell]);
    }
    if is_single(given) {
        return Ok(vec![any_point(grid, given, role)?]);
    }
    let arguments = (given, role, (grid.height(), grid.width()));
    let table = given.py().import("waystar._arrays")?.call_method1("point_table", arguments)?;
    match table.cast::<PyArray2<i64>>().ok().filter(|table| table.shape()[1] == 2) {
        Some(table) => {
            let table = table.try_readonly().map_err(PyErr::from)?;
            table
                .as_array()
                .outer_iter()
                .map(|pair| cell_at(grid, pair[0], pair[1], role))
                .collect()
        }
        None => table.try_iter()?.map(|each| point(grid, &each?, role)).collect(),
    }
}

/// Whether this is meant as one point: it is no collection, or holds two things that are none.
fn is_single(given: &Object<'_>) -> bool {
    match given.len() {
        Ok(1..) => given.get_item(0).is_ok_and(|first| first.len().is_err()),
        Ok(0) => false,
        Err(_) => given.try_iter().is_err(),
    }
}

pub fn pair(cell: Cell) -> (i32, i32) {
    (cell.y, cell.x)
}

/// An `(n, 2)` array.
pub fn array<'py>(py: Python<'py>, cells: &[Cell]) -> Bound<'py, PyArray2<i32>> {
    let pairs = Vec::from_iter(cells.iter().map(|cell| [cell.y, cell.x])).into_flattened();
    Array2::from_shape_vec((cells.len(), 2), pairs).expect("two for each cell").into_pyarray(py)
}
