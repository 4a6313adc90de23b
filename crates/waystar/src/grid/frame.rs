//! Where a grid lies in the world.

use super::rules::{USABLE_COSTS, is_usable_cost};
use super::{Cell, Grid};
use crate::Error;
use crate::lattice::geometry::SLACK;

/// Ties cells to the units of a map, in which y points up. With a frame, costs and an agent's
/// radius are in those units.
///
/// ```
/// use waystar::grid::{Cell, Frame, Grid};
///
/// let mut grid = Grid::new(4, 2)?;
/// grid.set_frame(Some(Frame::new(0.5, [-1.0, 0.0], 0.0)?));
/// assert_eq!(grid.to_cell([-0.9, 0.1])?, Cell::new(0, 1));
/// assert_eq!(grid.to_world((0, 1)), [-0.75, 0.25]);
/// assert_eq!(grid.find_path((0, 0), (3, 0))?.cost(), Some(1.5));
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The width and the height of a cell.
    pub(super) size: [f64; 2],
    origin: [f64; 2],
    yaw: f64,
}

impl Grid {
    /// Gives the grid the frame and the cell size of a raster's affine transform, in rasterio's order: the
    /// corner at a column and a row lies at x = a·column + b·row + c, and y = d·column + e·row + f.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(4, 2)?;
    /// grid.set_transform([30.0, 0.0, 500.0, 0.0, -20.0, 900.0])?;
    /// assert_eq!(grid.to_world((0, 0)), [515.0, 890.0]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// It shears the cells, or mirrors them so that the first row is not on top.
    pub fn set_transform(&mut self, [a, b, c, d, e, f]: [f64; 6]) -> Result<(), Error> {
        let (width, height, yaw, rows) =
            (a.hypot(d), b.hypot(e), d.atan2(a), f64::from(self.height()));
        let mut frame = Frame::new(width, [c + b * rows, f + e * rows], yaw)?;
        if (b - height * yaw.sin()).hypot(e + height * yaw.cos()) > SLACK * height {
            return Err(Error::unsupported(
                "this transform shears or mirrors the cells; warp the raster so that north is up",
            ));
        }
        frame.size[1] = Frame::new(height, [0.0; 2], 0.0)?.cell_size();
        self.set_frame(Some(frame));
        Ok(())
    }
}

impl Frame {
    /// The grid's bottom-left corner is at `origin`, and it is turned about that corner by `yaw`
    /// radians, anticlockwise.
    pub fn new(cell_size: f64, origin: [f64; 2], yaw: f64) -> Result<Self, Error> {
        if !is_usable_cost(cell_size) {
            let message = format!("the cell size is {cell_size:?}; it must be {USABLE_COSTS}");
            return Err(Error::invalid(message));
        }
        let [x, y] = origin;
        if !(x.is_finite() && y.is_finite() && yaw.is_finite()) {
            let message = format!("the origin is {x},{y} with a yaw of {yaw}; all must be finite");
            return Err(Error::invalid(message));
        }
        Ok(Self { size: [cell_size; 2], origin, yaw })
    }

    /// The side of a cell, or its width where [cells are not square](super::Grid::set_cell_size).
    pub fn cell_size(&self) -> f64 {
        self.size[0]
    }

    /// The grid's bottom-left corner.
    pub fn origin(&self) -> [f64; 2] {
        self.origin
    }

    /// The turn about the origin, in radians, anticlockwise.
    pub fn yaw(&self) -> f64 {
        self.yaw
    }

    /// How many cells `point` lies along the grid's bottom side, and up from it.
    pub(crate) fn measure(&self, point: [f64; 2]) -> [f64; 2] {
        let (sine, cosine) = self.yaw.sin_cos();
        let [x, y] = [point[0] - self.origin[0], point[1] - self.origin[1]];
        [(cosine * x + sine * y) / self.size[0], (cosine * y - sine * x) / self.size[1]]
    }

    /// The column and row that hold `point`, which may be off the grid.
    pub(crate) fn locate(&self, point: [f64; 2], height: u32) -> [f64; 2] {
        let [column, rise] = self.measure(point).map(|cells| (cells + SLACK).floor());
        [column, f64::from(height) - 1.0 - rise]
    }

    pub(crate) fn centre(&self, cell: Cell, height: u32) -> [f64; 2] {
        self.place([cell.x.into(), cell.y.into()], height)
    }

    /// Where a column and a row lie, which need not be whole.
    pub(crate) fn place(&self, [column, row]: [f64; 2], height: u32) -> [f64; 2] {
        let (sine, cosine) = self.yaw.sin_cos();
        let x = (column + 0.5) * self.size[0];
        let y = (f64::from(height) - row - 0.5) * self.size[1];
        [self.origin[0] + cosine * x - sine * y, self.origin[1] + sine * x + cosine * y]
    }
}
