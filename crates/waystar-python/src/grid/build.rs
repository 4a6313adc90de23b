//! Making a grid from arrays.

use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::grid::{Frame, Grid, Terrain};

use super::{rules, world};
use crate::errors::{Result, invalid, wrong_type};
use crate::keywords::Keywords;

/// From blocks of rows as `float64`, so that the caller's array is never converted whole.
pub fn from_blocks((rows, columns): (u32, u32), blocks: &Bound<'_, PyAny>) -> Result<Grid> {
    let mut costs = Vec::new();
    // With room for the border that the grid puts around them in place.
    let room = (rows as usize + 3) * (columns as usize + 1);
    costs.try_reserve_exact(room).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    for block in blocks.try_iter()? {
        let block: PyReadonlyArray2<f64> = block?.extract()?;
        costs.extend_from_slice(block.as_slice().map_err(PyErr::from)?);
    }
    Ok(blocks.py().detach(|| Grid::from_costs(columns, rows, costs))?)
}

/// From a byte a cell, which picks one of `values`.
pub fn from_palette(values: &[f64], indices: &PyReadonlyArray2<'_, u8>) -> Result<Grid> {
    let (rows, columns) = indices.as_array().dim();
    let palette = Vec::from_iter(values.iter().copied().map(Terrain::number));
    let indices = indices.as_slice().map_err(PyErr::from)?;
    Ok(Grid::from_palette(columns as u32, rows as u32, &palette, indices)?)
}

/// Applies the keywords for rules and frame, and refuses a terrain that they leave unsettled.
pub fn configure(grid: &mut Grid, keywords: &Bound<'_, PyDict>) -> Result {
    let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
    grid.set_rules(rules::read(grid.rules(), &mut keywords)?);
    let size = keywords.object("cell_size").map(|size| {
        let pair = size.extract().map(|side| [side; 2]).or_else(|_: PyErr| size.extract());
        pair.map_err(|_| wrong_type("cell_size must be a number, or a (width, height) pair", &size))
    });
    let (size, yaw) = (size.transpose()?, keywords.number("yaw")?);
    let origin = keywords.take("origin", "an (x, y) pair of numbers")?;
    let has_frame = size.is_some() || origin.is_some() || yaw.is_some();
    match keywords.take::<[f64; 6]>("transform", "six numbers")? {
        Some(_) if has_frame => {
            return Err(invalid("give a transform, or cell_size, origin and yaw, not both"));
        }
        Some(transform) => grid.set_transform(transform)?,
        None if has_frame => {
            let (old, [width, height]) = (grid.frame().copied(), size.unwrap_or(grid.cell_size()));
            let origin = origin.or(old.map(|frame| frame.origin())).unwrap_or_default();
            let frame =
                Frame::new(width, origin, yaw.or(old.map(|frame| frame.yaw())).unwrap_or(0.0))?;
            grid.set_frame(Some(frame));
            grid.set_cell_size(width, height)?;
        }
        None => {}
    }
    grid.set_hex(keywords.choice("hex")?.or(grid.hex()))?;
    grid.set_wrap(keywords.choice("wrap")?.or(grid.wrap()))?;
    keywords
        .object("exits")
        .iter()
        .try_for_each(|exits| world::set_exits(grid, &exits.extract()?))?;
    keywords
        .object("elevation")
        .iter()
        .try_for_each(|heights| world::set_elevation(grid, &heights.extract()?))?;
    keywords.finish()?;
    Ok(py.detach(|| grid.agent(grid.rules()).map(drop))?)
}
