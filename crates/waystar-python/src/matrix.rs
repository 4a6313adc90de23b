//! Cost matrices, a part at a time so that Ctrl-C is heard.

use numpy::ndarray::Axis;
use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use rayon::prelude::*;
use waystar::Monitor;

use crate::arrays;
use crate::errors::{Result, invalid};
use crate::interrupt::on_workers;

const LARGEST: usize = 1 << 30;
/// An index searches once for each row and each column of a part, so square parts cost least.
const INDEXED_SIDE: usize = 512;
/// A band holds about this many costs.
const BAND: usize = 1 << 22;

/// How a matrix is cut up.
pub enum Parts {
    /// For an index.
    Squares,
    /// Each is one search from the shorter list.
    Lines,
    /// Many such lines, for a library call that shares them out and hears the monitor itself.
    Bands,
}

pub fn in_parts<'py, Point: Sync>(
    py: Python<'py>,
    [starts, goals]: [&[Point]; 2],
    threads: Option<i64>,
    parts: Parts,
    part: impl Fn(&[Point], &[Point], &Monitor) -> Result<Vec<Vec<f64>>> + Sync,
) -> Result<Bound<'py, PyArray2<f64>>> {
    let (rows, columns) = (starts.len(), goals.len());
    if rows.saturating_mul(columns) > LARGEST {
        return Err(invalid(format!("{rows} starts and {columns} goals make more than 2³⁰ costs")));
    }
    let length = rows.max(columns).max(1);
    let lines = if let Parts::Bands = parts { BAND.div_ceil(length) } else { 1 };
    let [height, width] = match parts {
        Parts::Squares => [INDEXED_SIDE; 2],
        _ if rows <= columns => [lines, length],
        _ => [length, lines],
    };
    let matrix = arrays::zeros(py, [rows, columns])?;
    let mut borrowed = matrix.readwrite();
    let mut view = borrowed.as_array_mut();
    on_workers(py, threads, |stop| {
        let mut blocks = Vec::new();
        for (mut band, starts) in
            view.axis_chunks_iter_mut(Axis(0), height).zip(starts.chunks(height))
        {
            for goals in goals.chunks(width) {
                let block;
                (block, band) = band.split_at(Axis(1), goals.len());
                blocks.push((block, starts, goals));
            }
        }
        let monitor = stop.monitor();
        blocks.into_par_iter().with_max_len(1).try_for_each(|(mut block, starts, goals)| {
            stop.check()?;
            let costs = part(starts, goals, &monitor)?;
            block.iter_mut().zip(costs.iter().flatten()).for_each(|(place, &cost)| *place = cost);
            Ok(())
        })
    })?;
    Ok(matrix)
}
