//! Which steps can follow which, on a path that sweeps before it runs.

use crate::grid::Diagonal;
use crate::grid::direction::Direction;

/// By the direction of arrival and the open neighbours, a bit for each step worth trying. The
/// diagonal rule may still forbid some.
pub(crate) type Pruning = [[u8; 256]; 8];

pub(crate) fn pruning(diagonal: Diagonal) -> &'static Pruning {
    match diagonal {
        Diagonal::NoCorners => const { &table(Diagonal::NoCorners) },
        Diagonal::CutCorners | Diagonal::Always => const { &table(Diagonal::Always) },
        Diagonal::Never => const { &table(Diagonal::Never) },
    }
}

const fn table(rule: Diagonal) -> Pruning {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (arrival, around) = (Direction::new(index / 256), index as u8);
        let sides = beside(rule, arrival, around, 1) | beside(rule, arrival, around, -1);
        table[index / 256][index % 256] = arrival.bit() | sides;
        index += 1;
    }
    table
}

/// The steps to one `side` of the way of arrival that no other path makes as cheaply.
const fn beside(rule: Diagonal, arrival: Direction, around: u8, side: i32) -> u8 {
    let [slight, square, sharp] =
        [turned(arrival, side), turned(arrival, 2 * side), turned(arrival, 3 * side)];
    let (square_is_open, sharp_is_open) = (around & square != 0, around & sharp != 0);
    match rule {
        Diagonal::Never if arrival.step()[0] == 0 || !sharp_is_open => square,
        Diagonal::NoCorners if arrival.is_diagonal() => slight,
        Diagonal::NoCorners if square_is_open && !sharp_is_open => slight | square,
        Diagonal::Never | Diagonal::NoCorners => 0,
        _ if arrival.is_diagonal() && !sharp_is_open => slight | square,
        _ if arrival.is_diagonal() || !square_is_open => slight,
        _ => 0,
    }
}

/// The bit of the direction so many eighths of a turn from this one.
const fn turned(direction: Direction, eighths: i32) -> u8 {
    let angle = (direction.number() % 4 * 2 + direction.number() / 4) as i32;
    let angle = (angle + eighths).rem_euclid(8);
    1 << (angle / 2 + angle % 2 * 4)
}
