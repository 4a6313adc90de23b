//! A place on a grid.

use std::fmt;

use crate::Error;
use crate::lattice::geometry::Position;

/// A column and a row, counted from 0,0 at the top left.
///
/// ```
/// use waystar::grid::Cell;
///
/// let cell = Cell::from((3, 4));
/// assert_eq!((cell.x, cell.y), (3, 4));
/// assert_eq!(<[i32; 2]>::from(cell), [3, 4]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The square of the straight-line distance, in cells.
    pub(crate) fn squared_gap(self, other: Self) -> u64 {
        let [across, down] = [self.x.abs_diff(other.x), self.y.abs_diff(other.y)].map(u64::from);
        (across * across).saturating_add(down * down)
    }
}

impl crate::lattice::Point for Cell {
    #[inline(always)]
    fn at([x, y, _]: Position) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    fn position(self) -> Position {
        [self.x, self.y, 0]
    }
}

impl From<(i32, i32)> for Cell {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<[i32; 2]> for Cell {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<&Cell> for Cell {
    #[inline]
    fn from(cell: &Cell) -> Self {
        *cell
    }
}

impl From<Cell> for (i32, i32) {
    #[inline]
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl From<Cell> for [i32; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}

impl Error {
    /// For [`ErrorKind::UnpricedTerrain`](crate::ErrorKind::UnpricedTerrain), the first cell that holds it.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let mut grid = Grid::new(3, 3)?;
    /// grid.set((2, 1), "lava")?;
    /// let error = grid.find_path((0, 0), (2, 2)).unwrap_err();
    /// assert_eq!((error.subject(), error.cell()), (Some("lava"), Some(Cell::new(2, 1))));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn cell(&self) -> Option<Cell> {
        self.place().map(Cell::from)
    }
}
