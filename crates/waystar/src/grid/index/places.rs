//! The cells that are the nodes of an index.

use crate::grid::Cell;
use crate::grid::storage::shape::Shape;
use crate::lattice::plane::{Plane, ones};

/// Numbered row by row.
#[derive(Debug)]
pub(super) struct Places {
    pub cells: Vec<Cell>,
    marks: Plane,
    /// For each word of `marks`, the places before it.
    before: Vec<u32>,
}

impl Places {
    pub(super) fn new(shape: &Shape, marks: Plane) -> Self {
        let (mut cells, mut before) = (Vec::new(), Vec::with_capacity(marks.words()));
        for word in 0..marks.words() {
            before.push(cells.len() as u32);
            cells.extend(ones(marks.word(word)).map(|bit| shape.cell(64 * word as u32 + bit)));
        }
        Self { cells, marks, before }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn holds(&self, node: u32) -> bool {
        self.marks.get(node)
    }

    /// The number of a node that is a place.
    #[inline]
    pub(super) fn number(&self, node: u32) -> u32 {
        let word = node as usize / 64;
        self.before[word] + (self.marks.word(word) & !(u64::MAX << (node % 64))).count_ones()
    }
}
