//! The heuristics that need no tables. Tiles are named by their home cells.

use super::shape::Shape;
use crate::Heuristic;

/// Zero, misplaced tiles, Manhattan distance or linear conflict, for one goal.
pub(super) struct Estimator {
    shape: Shape,
    blank: u8,
    heuristic: Heuristic,
    /// The column and row of each cell.
    places: [[u8; 2]; 256],
}

impl Estimator {
    pub(super) fn new(shape: Shape, blank: u8, heuristic: Heuristic) -> Self {
        let mut places = [[0; 2]; 256];
        for (cell, place) in places.iter_mut().enumerate().take(shape.cells()) {
            *place = shape.place(cell).map(|coordinate| coordinate as u8);
        }
        Self { shape, blank, heuristic, places }
    }

    pub(super) fn estimate(&self, tiles: &[u8]) -> u32 {
        let placed = (0..=u8::MAX).zip(tiles).filter(|&(_, &tile)| tile != self.blank);
        let mut total = placed.map(|(cell, &tile)| self.alone(tile, cell)).sum();
        if self.heuristic == Heuristic::LinearConflict {
            for (axis, lines) in [self.shape.width, self.shape.height].into_iter().enumerate() {
                total += (0..lines as u8).map(|line| self.detours(tiles, axis, line)).sum::<u32>();
            }
        }
        total
    }

    /// Slides the tile at `from` into the blank at `to`, and gives the new value of `estimate`.
    #[inline(always)]
    pub(super) fn slide(&self, tiles: &mut [u8], from: u8, to: u8, estimate: u32) -> u32 {
        let tile = tiles[usize::from(from)];
        let mut estimate = estimate + self.alone(tile, to) - self.alone(tile, from);
        // The order within a line changes only when the tile enters or leaves its own.
        let axis = usize::from(from.abs_diff(to) != 1);
        let [home, left, entered] = [tile, from, to].map(|cell| self.place(cell)[axis]);
        let reorders =
            self.heuristic == Heuristic::LinearConflict && (home == left || home == entered);
        if reorders {
            estimate -= self.detours(tiles, axis, home);
        }
        (tiles[usize::from(from)], tiles[usize::from(to)]) = (self.blank, tile);
        if reorders {
            estimate += self.detours(tiles, axis, home);
        }
        estimate
    }

    #[inline(always)]
    fn place(&self, cell: u8) -> [u8; 2] {
        self.places[usize::from(cell)]
    }

    /// What a tile adds whatever the others do.
    #[inline(always)]
    pub(super) fn alone(&self, tile: u8, cell: u8) -> u32 {
        let (home, place) = (self.place(tile), self.place(cell));
        match self.heuristic {
            Heuristic::Zero => 0,
            Heuristic::Misplaced => u32::from(tile != cell),
            _ => u32::from(home[0].abs_diff(place[0]) + home[1].abs_diff(place[1])),
        }
    }

    /// Two moves for each tile that must step out of its own column (axis 0) or row to let others
    /// pass: all but a longest rising sequence (Hansson, Mayer and Yung, 1992).
    #[inline(always)]
    fn detours(&self, tiles: &[u8], axis: usize, line: u8) -> u32 {
        let Shape { width, height } = self.shape;
        let (first, stride, length) = match axis {
            0 => (usize::from(line), width, height),
            _ => (usize::from(line) * width, 1, width),
        };
        // Patience sorting, with the top of each pile as a bit. Covering a top is one detour.
        let (mut tops, mut covered) = (0_u32, 0);
        for step in 0..length {
            let tile = tiles[first + step * stride];
            let home = self.place(tile);
            let bit = u32::from(home[axis] == line && tile != self.blank) << home[1 - axis];
            let above = tops & bit.wrapping_neg();
            tops ^= bit | (above & above.wrapping_neg());
            covered += u32::from(above != 0);
        }
        2 * covered
    }
}
