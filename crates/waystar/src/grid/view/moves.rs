//! Which steps a diagonal rule allows, given the neighbours that are open.

use crate::grid::Diagonal;
use crate::grid::direction::Direction;
use crate::grid::storage::shape::Shape;

/// From a bit for each open neighbour to a bit for each step that may be taken.
pub(crate) type MoveTable = [u8; 256];

pub(crate) fn move_table(diagonal: Diagonal) -> &'static MoveTable {
    match diagonal {
        Diagonal::Always => const { &needing_sides(0) },
        Diagonal::CutCorners => const { &needing_sides(1) },
        Diagonal::NoCorners => const { &needing_sides(2) },
        Diagonal::Never => const { &needing_sides(3) },
    }
}

/// A diagonal step needs this many of the two cells beside it to be open.
const fn needing_sides(needed: u32) -> MoveTable {
    let mut table = [0; 256];
    let mut around = 0;
    while around < 256 {
        table[around] = around as u8;
        let mut number = 4;
        while number < 8 {
            let [one, other] = Direction::new(number).parts();
            if (around as u8 & (one.bit() | other.bit())).count_ones() < needed {
                table[around] &= !(1 << number);
            }
            number += 1;
        }
        around += 1;
    }
    table
}

/// For each node, a bit for each neighbour whose flag is 1.
pub(super) fn open_neighbours(shape: &Shape, flags: &[u8]) -> Vec<u8> {
    let mut around = vec![0; flags.len()];
    let first = shape.row(0).start;
    let count = shape.row(shape.height as i32 - 1).end - first;
    let beside: [&[u8]; 8] = std::array::from_fn(|number| {
        &flags[shape.neighbour(first as u32, Direction::new(number)) as usize..][..count]
    });
    for (index, around) in around[first..][..count].iter_mut().enumerate() {
        *around = (0..8).fold(0, |bits, number| bits | beside[number][index] << number);
    }
    around
}

/// Whether closing a cell that has these open neighbours may split its region.
pub(super) fn may_split(around: u8, joins_corners: bool) -> bool {
    // Going round the cell, each gap in the ring of neighbours cuts it once. Nothing is split
    // if the straight neighbours stay in one piece, with no corner hanging on the cell alone.
    let is_open = |direction: Direction| around & direction.bit() != 0;
    let mut pieces = (around & 0xf).count_ones() as i32;
    for corner in (4..8).map(Direction::new) {
        match corner.parts().map(is_open) {
            [true, true] if is_open(corner) || joins_corners => pieces -= 1,
            [false, false] if is_open(corner) && joins_corners => pieces += 1,
            _ => {}
        }
    }
    pieces > 1
}
