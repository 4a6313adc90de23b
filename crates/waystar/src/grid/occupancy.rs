//! Maps as a robot's sensors give them: how sure it is that each cell is taken.

use super::storage::shape::Shape;
use super::{Cell, Grid, Terrain};
use crate::Error;

pub(super) const OCCUPIED: u8 = 100;
/// Stands for -1 among the indices of a [`palette`].
pub(super) const UNKNOWN: u8 = 101;

/// The terrain of each occupancy, and last that of a cell which is unknown.
pub(super) fn palette() -> Vec<Terrain> {
    let terrain = |occupancy| match occupancy {
        0 => Terrain::FLOOR,
        OCCUPIED => Terrain::WALL,
        UNKNOWN => Terrain::named("unknown").usually(f64::INFINITY),
        // 1 + v/25, rounded once, so that it equals the number that a person types.
        _ => Terrain::number(f64::from(25 + occupancy) / 25.0),
    };
    (0..=UNKNOWN).map(terrain).collect()
}

fn index(occupancy: i8, cell: Cell) -> Result<u8, Error> {
    match occupancy {
        -1 => Ok(UNKNOWN),
        0..=100 => Ok(occupancy as u8),
        _ => Err(Error::invalid(format!(
            "the occupancy of cell {cell} is {occupancy}; it must be from 0 to 100, or -1 for unknown"
        ))
        .at_cell(cell)),
    }
}

impl Grid {
    /// Takes an occupancy for each cell, row by row from the top, and reads it as a ROS map's file is
    /// read: 100 is a wall, v below it costs 1 + v/25, and -1 is the terrain `unknown`, which is a wall
    /// unless the rules price it. A ROS message lists the bottom row first.
    ///
    /// ```
    /// use waystar::grid::Grid;
    ///
    /// let mut hall = Grid::from_occupancy(3, 1, &[0, -1, 0])?;
    /// assert_eq!(hall.find_cost((0, 0), (2, 0))?, None);
    /// hall.set_occupancy([((1, 0), 50)])?;
    /// assert_eq!(hall.find_cost((0, 0), (2, 0))?, Some(4.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_occupancy(width: u32, height: u32, occupancy: &[i8]) -> Result<Self, Error> {
        let shape = Shape::new(width.into(), height.into())?.holding(occupancy.len(), "values")?;
        let indices =
            occupancy.iter().zip(shape.whole().cells()).map(|(&it, cell)| index(it, cell));
        Self::from_palette(width, height, &palette(), &indices.collect::<Result<Vec<_>, _>>()?)
    }

    /// Like [`set_many`](Self::set_many), with an [occupancy](Self::from_occupancy) for each cell.
    pub fn set_occupancy(
        &mut self,
        cells: impl IntoIterator<Item = (impl Into<Cell>, i8)>,
    ) -> Result<(), Error> {
        let indexed =
            |(cell, occupancy): (Cell, i8)| Ok((cell, usize::from(index(occupancy, cell)?)));
        let cells = cells.into_iter().map(|(cell, occupancy)| indexed((cell.into(), occupancy)));
        let (cells, palette) = (cells.collect::<Result<Vec<_>, Error>>()?, palette());
        self.set_many(cells.into_iter().map(|(cell, index)| (cell, palette[index])))
    }
}
