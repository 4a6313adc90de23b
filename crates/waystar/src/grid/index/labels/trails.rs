//! The ways from corners to their hubs, laid out so that following one reads memory in order.
//!
//! Each hub's tree is a list in which a corner comes straight after its parent, or else after a
//! jump to it. Only a smaller branch needs a jump, so a way has few. Read backwards, the list is
//! the way to the hub.

use crate::grid::Cell;
use crate::grid::storage::shape::Shape;
use crate::hierarchy::cover::Branch;

/// Marks a word that is a place in the list. Any other holds a row above a column.
const JUMP: u32 = 1 << 31;
/// Comes before each hub.
const END: u32 = u32::MAX;

fn column_bits(shape: &Shape) -> u32 {
    u32::BITS - shape.width.leading_zeros()
}

pub(super) struct TrailWriter {
    /// The word of each corner.
    corners: Vec<u32>,
    pub words: Vec<u32>,
}

impl TrailWriter {
    pub(super) fn new(shape: &Shape, corners: &[Cell]) -> Self {
        let word = |cell: &Cell| (cell.y << column_bits(shape) | cell.x) as u32;
        Self { corners: corners.iter().map(word).collect(), words: Vec::new() }
    }

    /// Gives the place of each branch.
    pub(super) fn add(&mut self, tree: &[Branch]) -> Vec<u32> {
        let mut places: Vec<u32> = Vec::with_capacity(tree.len());
        for (number, branch) in (0..).zip(tree) {
            if number == 0 {
                self.words.push(END);
            } else if branch.parent + 1 != number {
                self.words.push(JUMP | places[branch.parent as usize]);
            }
            places.push(self.words.len() as u32);
            self.words.push(self.corners[branch.corner as usize]);
        }
        places
    }
}

/// Appends the corners from a place to its hub. It only moves backwards, so it ends on any words.
#[inline]
pub(super) fn follow(words: &[u32], shape: &Shape, place: u32, corners: &mut Vec<Cell>) {
    let bits = column_bits(shape);
    let mut rest = words.get(..=place as usize).unwrap_or_default();
    while let [before @ .., word] = rest {
        rest = if word & JUMP == 0 {
            corners.push(Cell::new((word & ((1 << bits) - 1)) as i32, (word >> bits) as i32));
            before
        } else {
            before.get(..=(word & !JUMP) as usize).unwrap_or_default()
        };
    }
}
