//! Cost matrices, a part at a time so that Ctrl-C is heard.

use numpy::ndarray::{Array2, Axis};
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::errors::{Result, invalid};
use crate::interrupt::on_workers;

const LARGEST: usize = 1 << 30;
/// An index shares its work among the lines of a part. Without one, each line is a whole search.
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
        // The library searches from the shorter list, so that is the one to cut.
        let (by_rows, lines) = (rows <= columns, if is_prepared { INDEXED_LINES } else { 1 });
        let (axis, cut) = if by_rows { (Axis(0), starts) } else { (Axis(1), goals) };
        let mut matrix = Array2::zeros((rows, columns));
        let blocks =
            Vec::from_iter(matrix.axis_chunks_iter_mut(axis, lines).zip(cut.chunks(lines)));
        blocks.into_par_iter().with_max_len(1).try_for_each(|(mut block, few)| -> Result {
            stop.check()?;
            let costs = if by_rows { part(few, goals) } else { part(starts, few) }?;
            block.iter_mut().zip(costs.iter().flatten()).for_each(|(place, &cost)| *place = cost);
            Ok(())
        })?;
        Ok(matrix)
    })?;
    Ok(matrix.into_pyarray(py))
}
