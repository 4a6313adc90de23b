//! Cost matrices, a part at a time so that Ctrl-C is heard.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

use crate::errors::{Result, invalid};
use crate::interrupt::on_workers;

const LARGEST: usize = 1 << 30;
/// The lines of a part for each thread: a line is a whole search, unless there is an index.
const LIVE_LINES: usize = 4;
const INDEXED_LINES: usize = 256;

pub fn in_parts<'py, Point: Sync>(
    py: Python<'py>,
    [starts, goals]: [&[Point]; 2],
    threads: Option<i64>,
    is_prepared: bool,
    part: impl Fn(&[Point], &[Point]) -> Result<Vec<Vec<f64>>> + Sync,
) -> Result<Bound<'py, PyArray2<f64>>> {
    let (rows, columns) = (starts.len(), goals.len());
    if rows.saturating_mul(columns) > LARGEST {
        return Err(invalid(format!("{rows} starts and {columns} goals make more than 2³⁰ costs")));
    }
    let matrix = on_workers(py, threads, |stop| {
        let lines =
            rayon::current_num_threads() * if is_prepared { INDEXED_LINES } else { LIVE_LINES };
        // The library searches from the shorter list, so that is the one to cut.
        let (down, across) = if rows <= columns { (lines, columns.max(1)) } else { (rows, lines) };
        let mut matrix = Array2::zeros((rows, columns));
        for (top, starts) in (0..).step_by(down).zip(starts.chunks(down)) {
            for (left, goals) in (0..).step_by(across).zip(goals.chunks(across)) {
                stop.check()?;
                for (row, costs) in (top..).zip(part(starts, goals)?) {
                    (left..).zip(costs).for_each(|(column, cost)| matrix[[row, column]] = cost);
                }
            }
        }
        Ok(matrix)
    })?;
    Ok(matrix.into_pyarray(py))
}
