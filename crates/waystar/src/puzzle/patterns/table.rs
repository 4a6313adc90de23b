//! One pattern database, at one bit for each placement.
//!
//! A move of one of the pattern's tiles changes their distance from home by exactly one, up or
//! down. The two results differ in their second bit, so that bit is all that needs to be stored
//! (Clausecker and Reinefeld, 2019).

use std::sync::Arc;

use super::cells::{Flood, members, places};
use super::index::{Index, ordering};
use super::memory::Memory;
use crate::puzzle::shape::Shape;

/// What a table is about. Patterns that are images of each other share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub shape: Shape,
    /// The home cells of its tiles.
    pub homes: u32,
    /// The lowest cell of the region in which the blank ends.
    pub blank: usize,
}

/// Where a pattern's tiles are, and how many moves of theirs it takes to bring them home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    pub cells: u32,
    pub ordering: u16,
    pub distance: u16,
}

pub(super) struct Table {
    pub pattern: Pattern,
    pub index: Arc<Index>,
    pub bits: Memory,
}

/// The placement after the tile at `from` has slid to `to`, still with its old distance, and the
/// number of the bit that tells the new one.
#[inline(always)]
pub(super) fn slide(
    index: &Index,
    before: Placement,
    from: usize,
    to: usize,
) -> (Placement, usize) {
    let cells = before.cells ^ (1 << from | 1 << to);
    let (left, taken) = places(before.cells, from, to);
    let ordering = index.shifted(left, taken, before.ordering);
    let bit = index.bit(index.rank(cells), from, ordering);
    (Placement { cells, ordering, ..before }, bit)
}

/// 1 if the move that led to `bit` raised the distance, and -1 if it lowered it.
#[inline(always)]
pub(super) fn change(bits: &[u8], bit: usize, distance: u16) -> i16 {
    let differs = (u16::from(bits[bit / 8]) >> (bit % 8) ^ distance.wrapping_add(1) >> 1) & 1;
    1 - 2 * differs as i16
}

impl Table {
    /// The placement on a board whose tiles are named by their homes, without its distance.
    pub(super) fn locate(&self, tiles: &[usize]) -> Placement {
        let cells =
            (0..tiles.len()).map(|cell| (self.pattern.homes >> tiles[cell] & 1) << cell).sum();
        let mut sequence = [0; 8];
        sequence.iter_mut().zip(members(cells)).for_each(|(home, cell)| *home = tiles[cell]);
        Placement { cells, ordering: ordering(&sequence[..self.index.tiles]), distance: 0 }
    }

    /// The placement with its distance, which is found by walking home, always downhill.
    pub(super) fn place(&self, tiles: &[usize], mut blank: usize) -> Placement {
        let Pattern { shape, homes, .. } = self.pattern;
        let start @ Placement { cells, .. } = self.locate(tiles);

        // The last two bits of the distance are known: one from the table, one from the cells.
        let bit = self.index.bit(self.index.rank(cells), blank, start.ordering);
        let odd = members(cells ^ homes).map(|cell| shape.distance(0, cell)).sum::<usize>() % 2;
        let mut remainder = u16::from(self.bits[bit / 8] >> (bit % 8) & 1) * 2 + odd as u16;
        let (flood, mut here, mut distance) = (Flood::new(shape), start, 0);
        loop {
            let region = flood.region(here.cells, blank);
            if (here.cells, here.ordering) == (homes, 0) && region >> self.pattern.blank & 1 == 1 {
                return Placement { distance, ..start };
            }
            let downhill = moves(flood, here.cells, region).find_map(|(from, to)| {
                let (next, bit) = slide(&self.index, here, from, to);
                (change(&self.bits, bit, remainder) < 0).then_some((next, from))
            });
            (here, blank) = downhill.expect("every placement but the goal has a move downhill");
            (remainder, distance) = ((remainder + 3) % 4, distance + 1);
        }
    }
}

/// Each way in which a tile on one of `cells` can slide into the blank's region: from and to.
pub(super) fn moves(flood: Flood, cells: u32, region: u32) -> impl Iterator<Item = (usize, usize)> {
    members(flood.beside(region) & cells)
        .flat_map(move |from| members(flood.beside(1 << from) & region).map(move |to| (from, to)))
}
