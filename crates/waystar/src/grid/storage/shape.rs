//! The size of a grid, and how its cells are numbered.

use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::lattice::Point;
use crate::lattice::geometry::{Block, Divisor, Geometry, outside};
use crate::{Error, ErrorKind};

pub(crate) const LONGEST_SIDE: u64 = 65_535;
pub(crate) const MOST_CELLS: u64 = 1 << 28;

/// Numbers cells row by row inside a closed border, so that every cell has eight neighbours.
/// One column serves as the right border of a row and the left border of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub width: u32,
    pub height: u32,
    pub stride: u32,
    by_stride: Divisor,
    /// By direction, how far a step moves among the nodes.
    pub offsets: [i32; 8],
}

impl Shape {
    pub(crate) fn new(width: u64, height: u64) -> Result<Self, Error> {
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("a grid of {width}×{height} has no cells")));
        }
        if width > LONGEST_SIDE || height > LONGEST_SIDE || width * height > MOST_CELLS {
            let message = format!(
                "a grid of {width}×{height} is past the limit of {LONGEST_SIDE} cells a side and \
                 {MOST_CELLS} in all"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(Self::of_any_height(width as u32, height as u32))
    }

    /// For the floors of a volume, one below the other, which has checked its own limits.
    pub(crate) fn of_any_height(width: u32, height: u32) -> Self {
        let stride = width + 1;
        let offsets = std::array::from_fn(|number| {
            let [across, down] = Direction::new(number).step();
            down * stride as i32 + across
        });
        Self { width, height, stride, by_stride: Divisor::new(stride), offsets }
    }

    /// Refuses any other number of `what` than one for each cell.
    pub(crate) fn holding(self, count: usize, what: &str) -> Result<Self, Error> {
        let (Self { width, height, .. }, cells) = (self, self.cells());
        if count != cells {
            let message = format!("a grid of {width}×{height} needs {cells} {what}, not {count}");
            return Err(Error::invalid(message));
        }
        Ok(self)
    }

    /// The number of nodes, the border included.
    pub(crate) fn nodes(&self) -> usize {
        (self.height as usize + 2) * self.stride as usize + 1
    }

    pub(crate) fn cells(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width && (cell.y as u32) < self.height
    }

    /// Refuses a cell off the map; `role` says what the caller took it for.
    #[inline]
    pub(crate) fn check(&self, cell: Cell, role: &str) -> Result<Cell, Error> {
        if self.contains(cell) { Ok(cell) } else { Err(self.outside(cell, role)) }
    }

    #[cold]
    pub(crate) fn outside(&self, place: impl std::fmt::Display, role: &str) -> Error {
        outside(&[self.width as i32, self.height as i32], &place.to_string(), role)
    }

    pub(crate) fn geometry(&self) -> Geometry {
        Geometry {
            size: [self.width as i32, self.height as i32, 1],
            axes: 2,
            places: self.nodes(),
            origin: self.node(Cell::new(0, 0)),
            strides: [self.by_stride, Divisor::new(self.nodes() as u32)],
            spacing: [1.0; 3],
            stagger: None,
            wraps: [false; 3],
        }
    }

    /// The number of a cell on the map or its border.
    #[inline(always)]
    pub(crate) fn node(&self, cell: Cell) -> u32 {
        (cell.y + 1) as u32 * self.stride + (cell.x + 1) as u32
    }

    #[inline(always)]
    pub(crate) fn cell(&self, node: u32) -> Cell {
        let (row, column) = self.by_stride.divide(node);
        Cell::new(column as i32 - 1, row as i32 - 1)
    }

    #[inline(always)]
    pub(crate) fn neighbour(&self, node: u32, direction: Direction) -> u32 {
        node.wrapping_add_signed(self.offsets[direction.number()])
    }

    /// The nodes of a row, without its border.
    pub(crate) fn row(&self, y: i32) -> std::ops::Range<usize> {
        let first = self.node(Cell::new(0, y)) as usize;
        first..first + self.width as usize
    }

    pub(crate) fn whole(&self) -> Area {
        Area {
            first: Cell::new(0, 0),
            last: Cell::new(self.width as i32 - 1, self.height as i32 - 1),
        }
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    /// The smallest area that holds both cells.
    pub(crate) fn spanning(one: Cell, other: Cell) -> Self {
        Self {
            first: Cell::new(one.x.min(other.x), one.y.min(other.y)),
            last: Cell::new(one.x.max(other.x), one.y.max(other.y)),
        }
    }

    pub(crate) fn of(block: &Block) -> Self {
        Self { first: Cell::at(block.first), last: Cell::at(block.last) }
    }

    pub(crate) fn block(self) -> Block {
        Block { first: self.first.position(), last: self.last.position() }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        (self.first.x <= other.last.x && other.first.x <= self.last.x)
            && (self.first.y <= other.last.y && other.first.y <= self.last.y)
    }

    pub(crate) fn holds(self, cell: Cell) -> bool {
        self.overlaps(Self::spanning(cell, cell))
    }

    /// The cells along its sides.
    pub(crate) fn rim(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| {
            let is_whole = y == self.first.y || y == self.last.y;
            let step = if is_whole { 1 } else { (self.columns().len() - 1).max(1) };
            self.columns().step_by(step).map(move |x| Cell::new(x, y))
        })
    }

    pub(crate) fn including(self, cell: Cell) -> Self {
        Self {
            first: Self::spanning(self.first, cell).first,
            last: Self::spanning(self.last, cell).last,
        }
    }

    /// With `before` more cells above and to the left and `after` more below and to the right, as
    /// far as the map goes.
    pub(crate) fn grown(self, before: i32, after: i32, shape: &Shape) -> Self {
        let corner = shape.whole().last;
        Self {
            first: Cell::new((self.first.x - before).max(0), (self.first.y - before).max(0)),
            last: Cell::new(
                (self.last.x + after).min(corner.x),
                (self.last.y + after).min(corner.y),
            ),
        }
    }

    pub(crate) fn columns(self) -> std::ops::Range<i32> {
        self.first.x..self.last.x + 1
    }

    pub(crate) fn rows(self) -> std::ops::Range<i32> {
        self.first.y..self.last.y + 1
    }

    pub(crate) fn size(self) -> usize {
        self.columns().len() * self.rows().len()
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }
}
