//! Squares of 8×8 cells, and which of their cells each corner has in view.

use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::grid::index::corners::{Corners, Origin, Ray};
use crate::grid::storage::shape::Shape;
use crate::grid::view::View;

pub(super) const SIDE: u32 = 8;
/// The cells of a block, each of which has a bit in a `u64`.
pub(super) const CELLS: usize = 64;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Numbers the blocks row by row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    across: u32,
    down: u32,
}

impl Blocks {
    pub(super) fn of(shape: &Shape) -> Self {
        Self { across: shape.width.div_ceil(SIDE), down: shape.height.div_ceil(SIDE) }
    }

    pub(super) fn count(self) -> usize {
        self.across as usize * self.down as usize
    }

    /// The block of a cell, and the number of the cell within it.
    #[inline(always)]
    pub(super) fn locate(self, cell: Cell) -> (usize, u32) {
        let (x, y) = (cell.x as u32, cell.y as u32);
        ((y / SIDE * self.across + x / SIDE) as usize, y % SIDE * SIDE + x % SIDE)
    }

    pub(super) fn cell(self, block: u32, number: u32) -> Cell {
        let x = block % self.across * SIDE + number % SIDE;
        Cell::new(x as i32, (block / self.across * SIDE + number / SIDE) as i32)
    }
}

/// The cells of a block from which a path may begin with this corner.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub block: u32,
    pub corner: u32,
    pub cells: u64,
}

#[derive(Default)]
pub(super) struct Surveyor {
    /// For each block; all are 0 between corners.
    seen: Vec<u64>,
    touched: Vec<u32>,
}

impl Surveyor {
    pub(super) fn sightings(
        &mut self,
        view: &View,
        corners: &Corners,
        corner: u32,
    ) -> Vec<Sighting> {
        let (blocks, origin) = (Blocks::of(&view.shape), corners.places.cells[corner as usize]);
        self.seen.resize(blocks.count(), 0);
        let mark = |Ray { from, way, length }| {
            let is_backwards = matches!(way, Direction::UP | Direction::LEFT);
            let first = way.walk(from, if is_backwards { length as i32 } else { 1 });
            self.mark(blocks, first, way.step()[0] == 0, length);
        };
        corners.survey(view, (origin, Origin::Bend), |_, _| {}, mark);
        let Self { seen, touched } = self;
        let take =
            |block| Sighting { block, corner, cells: std::mem::take(&mut seen[block as usize]) };
        touched.drain(..).map(take).collect()
    }

    /// Marks so many cells from `cell` on, downwards or to the right.
    #[inline]
    fn mark(&mut self, blocks: Blocks, mut cell: Cell, is_upright: bool, mut length: u32) {
        while length > 0 {
            let (block, number) = blocks.locate(cell);
            let along = if is_upright { &mut cell.y } else { &mut cell.x };
            let count = length.min(SIDE - *along as u32 % SIDE);
            (*along, length) = (*along + count as i32, length - count);
            let line = match is_upright {
                true => FIRST_COLUMN >> (SIDE * (SIDE - count)),
                false => (1 << count) - 1,
            };
            if self.seen[block] == 0 {
                self.touched.push(block as u32);
            }
            self.seen[block] |= line << number;
        }
    }
}
