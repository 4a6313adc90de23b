//! A NumPy array as a table of costs, or as a mask of walls.

use super::ReadOptions;
use super::costs::Costs;
use crate::Error;
use crate::grid::{Grid, Map, Terrain};
use crate::npy::{self, Array};

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Map, Error> {
    let array = Array::parse(bytes)?;
    // rasterio puts an axis for the one band first, and picture libraries put it last.
    let ([height, width] | [1, height, width] | [height, width, 1]) = array.shape[..] else {
        return Err(Error::malformed(format!(
            "the array has the shape {}, but a grid needs two axes: rows and columns",
            npy::tuple(&array.shape)
        )));
    };
    options.check_size(width as u64, height as u64)?;
    let (width, height) = (width as u32, height as u32);
    if array.is_boolean {
        let ids = Vec::from_iter(array.values().map(|value| u8::from(value != 0.0)));
        let palette = [Terrain::FLOOR, Terrain::WALL];
        return Grid::from_palette(width, height, &palette, &ids).map(Map::new);
    }
    let mut costs = Costs::default();
    array.values().for_each(|cost| costs.push_unplaced(cost));
    costs.into_map_of(width, height)
}
