//! A NumPy array as a table of costs, or as a mask of walls.

use super::ReadOptions;
use super::costs::Costs;
use crate::grid::storage::cells::Cells;
use crate::grid::storage::shape::Shape;
use crate::grid::{Grid, Map, Terrain};
use crate::npy::{self, Array};
use crate::{Error, memory};

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Map, Error> {
    let array = Array::parse(bytes)?;
    // rasterio puts an axis for the one band first, and picture libraries put it last.
    let ([height, width] | [1, height, width] | [height, width, 1]) = array.shape[..] else {
        let error = Error::malformed(format!(
            "the array has the shape {}, but a grid needs two axes: rows and columns",
            npy::tuple(&array.shape)
        ));
        return Err(if array.shape.len() == 3 { error.about("volume") } else { error });
    };
    options.check_size(width as u64, height as u64)?;
    Ok(Map::new(Grid::of(cells(&array, Shape::new(width as u64, height as u64)?)?)))
}

/// For an array of as many values as `shape` has cells.
pub(crate) fn cells(array: &Array, shape: Shape) -> Result<Cells, Error> {
    if array.is_boolean {
        let ids = memory::collect(array.values().map(|value| u8::from(value != 0.0)))?;
        return Cells::from_palette(shape, &[Terrain::FLOOR, Terrain::WALL], &ids);
    }
    let mut costs = Costs::default();
    array.values().for_each(|cost| costs.push_unplaced(cost));
    costs.into_cells(shape)
}
