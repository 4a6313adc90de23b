//! The geometry of a board. Cells are numbered row by row.

use std::fmt;

use crate::{Error, ErrorKind};

const SIDES: std::ops::RangeInclusive<usize> = 2..=16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub(super) fn new(width: usize, height: usize) -> Result<Self, Error> {
        let shape = Self { width, height };
        if SIDES.contains(&width) && SIDES.contains(&height) {
            return Ok(shape);
        }
        let is_large = width.max(height) > *SIDES.end();
        let kind = if is_large { ErrorKind::TooLarge } else { ErrorKind::InvalidInput };
        Err(Error::new(kind, format!("the board is {shape}; a side must have 2 to 16 cells")))
    }

    pub(super) fn cells(self) -> usize {
        self.width * self.height
    }

    /// The column and row of a cell.
    pub(super) fn place(self, cell: usize) -> [usize; 2] {
        [cell % self.width, cell / self.width]
    }

    pub(super) fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.place(from), self.place(to));
        from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
    }

    /// The cells beside `cell`, in the order that the blank tries them: down, right, up, left.
    pub(super) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let [column, row] = self.place(cell);
        [
            (row + 1 < self.height).then(|| cell + self.width),
            (column + 1 < self.width).then(|| cell + 1),
            (row > 0).then(|| cell - self.width),
            (column > 0).then(|| cell - 1),
        ]
        .into_iter()
        .flatten()
    }

    /// The [`neighbours`](Self::neighbours) of every cell, for loops that cannot afford to divide.
    pub(super) fn neighbour_lists(self) -> Vec<Vec<u8>> {
        let list = |cell| self.neighbours(cell).map(|next| next as u8).collect();
        (0..self.cells()).map(list).collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}×{}", self.width, self.height)
    }
}
