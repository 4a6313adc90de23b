//! A place anywhere in the plane of a grid.

use std::fmt;

use crate::Error;
use crate::grid::{Cell, Grid};
use crate::lattice::geometry::SLACK;

/// A place on a grid, in cells. Their centres are whole numbers, so their corners lie at halves.
///
/// A point on an edge belongs to the cell right of it or below it. On a grid with a
/// [frame](crate::grid::Frame), where y points up, it belongs to the one right of it or above it.
///
/// ```
/// use waystar::grid::{Cell, Point};
///
/// assert_eq!(Point::from(Cell::new(3, 4)), Point::new(3.0, 4.0));
/// assert_eq!(<[f64; 2]>::from(Point::from((2.5, 0.25))), [2.5, 0.25]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Point {
    /// Along a row.
    pub x: f64,
    /// Down a column.
    pub y: f64,
}

impl Point {
    /// The point `x` cells right of the centre of the top-left cell, and `y` cells below it.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The distance in a straight line, in cells.
    pub(super) fn gap(self, other: Self) -> f64 {
        super::spot::length([self.x - other.x, self.y - other.y])
    }
}

impl Grid {
    /// Like [`to_cell`](Self::to_cell), and keeps the place within the cell.
    ///
    /// ```
    /// use waystar::grid::{Frame, Grid, Point};
    ///
    /// let mut grid = Grid::new(4, 2)?;
    /// grid.set_frame(Some(Frame::new(0.5, [-1.0, 0.0], 0.0)?));
    /// assert_eq!(grid.to_point([-0.875, 0.25])?, Point::new(-0.25, 1.0));
    /// assert_eq!(grid.point_to_world((-0.25, 1.0)), [-0.875, 0.25]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn to_point(&self, point: [f64; 2]) -> Result<Point, Error> {
        let cell = self.to_cell(point)?;
        let Some(frame) = self.frame() else {
            return Ok([0, 1].map(|axis| point[axis] - self.first_point()[axis]).into());
        };
        let [across, rise] = frame.measure(point);
        // What rounding has moved off an edge is put back on it.
        let within = |place: f64| match place - (place + SLACK).floor() {
            share if share < SLACK => -0.5,
            share => share - 0.5,
        };
        Ok(Point::new(f64::from(cell.x) + within(across), f64::from(cell.y) - within(rise)))
    }

    /// Like [`to_world`](Self::to_world), for any point.
    pub fn point_to_world(&self, point: impl Into<Point>) -> [f64; 2] {
        let point: [f64; 2] = point.into().into();
        let in_tiles = [0, 1].map(|axis| point[axis] + self.first_point()[axis]);
        self.frame().map_or(in_tiles, |frame| frame.place(point, self.height()))
    }
}

impl From<(f64, f64)> for Point {
    #[inline]
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl From<[f64; 2]> for Point {
    #[inline]
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for Point {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self { x: cell.x.into(), y: cell.y.into() }
    }
}

impl From<Point> for [f64; 2] {
    #[inline]
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}
