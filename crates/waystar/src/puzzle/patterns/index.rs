//! Numbers the placements of a pattern's tiles and the blank.
//!
//! A placement is a *layout* (the cells that the tiles cover, and the region that holds the blank)
//! and an *ordering* (which tile comes first, second, … when those cells are read row by row). A
//! move sideways keeps the ordering, and any other takes one tile past a few of the others. So both
//! numbers follow a move by look-up, and neither is ever computed from a whole board.

use super::cells::{Flood, members};
use crate::puzzle::shape::Shape;

const LOW_BITS: u32 = 13;
const HALVES: usize = 1 << LOW_BITS;

/// The layouts in which the tiles cover one set of cells.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Covering {
    first_layout: u32,
    /// The number of each cell's region, a bit in each word.
    regions: [u32; 3],
}

/// The numbering for every pattern of one size on one shape.
pub(super) struct Index {
    pub shape: Shape,
    pub tiles: usize,
    pub orderings: usize,
    /// The bytes from one layout's bits to the next: a whole number of words.
    pub stride: usize,
    /// How many layouts have an even and an odd number of tiles on the dark cells of a chessboard.
    /// The even ones are numbered first, and every move leads from one kind to the other.
    pub layouts: [usize; 2],
    /// The rank of a set of cells is a sum of one entry from each.
    low_ranks: Box<[u16; HALVES]>,
    high_ranks: Box<[u32; HALVES]>,
    coverings: Vec<Covering>,
    /// By the place that a tile leaves, the place that it takes, and the ordering.
    shifts: Vec<u16>,
}

impl Index {
    pub(super) fn new(shape: Shape, tiles: usize) -> Self {
        let orderings: usize = (1..=tiles).product();
        let mut index = Self {
            shape,
            tiles,
            orderings,
            stride: orderings.div_ceil(64) * 8,
            layouts: [0; 2],
            low_ranks: Box::new([0; HALVES]),
            high_ranks: Box::new([0; HALVES]),
            coverings: Vec::new(),
            shifts: shifts(tiles, orderings, shape.width),
        };
        let flood = Flood::new(shape);
        let mut is_odd = Vec::new();
        let dark = dark_cells(shape);
        let mut last_high = usize::MAX;
        for (rank, set) in (0..).zip(sets(shape, tiles)) {
            let (high, low) = (set as usize / HALVES, set as usize % HALVES);
            if std::mem::replace(&mut last_high, high) != high {
                index.high_ranks[high] = rank;
            }
            index.low_ranks[low] = (rank - index.high_ranks[high]) as u16;
            let parity = (set & dark).count_ones() as usize % 2;
            let mut covering =
                Covering { first_layout: index.layouts[parity] as u32, regions: [0; 3] };
            for (number, region) in (0..).zip(flood.regions(set)) {
                members(number).for_each(|bit| covering.regions[bit] |= region);
                index.layouts[parity] += 1;
            }
            index.coverings.push(covering);
            is_odd.push(parity as u32);
        }
        for (covering, is_odd) in index.coverings.iter_mut().zip(is_odd) {
            covering.first_layout += is_odd * index.layouts[0] as u32;
        }
        index
    }

    pub(super) fn placements(&self) -> u64 {
        ((self.layouts[0] + self.layouts[1]) * self.orderings) as u64
    }

    /// The size of a table, at one bit for each placement.
    pub(super) fn bytes(&self) -> usize {
        (self.layouts[0] + self.layouts[1]) * self.stride
    }

    /// The place of a set of cells among those of its size.
    #[inline(always)]
    pub(super) fn rank(&self, set: u32) -> u32 {
        self.high_ranks[set as usize / HALVES % HALVES]
            + u32::from(self.low_ranks[set as usize % HALVES])
    }

    /// The number of a placement's bit in a table.
    #[inline(always)]
    pub(super) fn bit(&self, rank: u32, blank: usize, ordering: u16) -> usize {
        self.layout_at(rank, blank) * self.stride * 8 + usize::from(ordering)
    }

    pub(super) fn layout(&self, set: u32, blank: usize) -> usize {
        self.layout_at(self.rank(set), blank)
    }

    #[inline(always)]
    fn layout_at(&self, rank: u32, blank: usize) -> usize {
        let Covering { first_layout, regions } = self.coverings[rank as usize];
        let [ones, twos, fours] = regions.map(|plane| plane >> blank & 1);
        (first_layout + ones + 2 * twos + 4 * fours) as usize
    }

    /// The ordering after the tile in place `from` has moved to place `to`.
    #[inline(always)]
    pub(super) fn shifted(&self, from: usize, to: usize, ordering: u16) -> u16 {
        self.shifts[(from * self.tiles + to) * self.orderings + usize::from(ordering)]
    }

    /// [`Self::shifted`] for every ordering.
    pub(super) fn shift(&self, from: usize, to: usize) -> &[u16] {
        &self.shifts[(from * self.tiles + to) * self.orderings..][..self.orderings]
    }
}

/// The place of a sequence among all of its orderings, sorted as words are.
pub(super) fn ordering(sequence: &[usize]) -> u16 {
    let smaller_after = |at: usize| sequence[at..].iter().filter(|&&it| it < sequence[at]).count();
    (0..sequence.len()).fold(0, |rank, at| rank * (sequence.len() - at) + smaller_after(at)) as u16
}

/// Every set of `size` cells, in rising order (Gosper's hack).
pub(super) fn sets(shape: Shape, size: usize) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (2 + set.trailing_zeros()))
    };
    std::iter::successors(Some((1 << size) - 1), next)
        .take_while(move |set| set >> shape.cells() == 0)
}

fn dark_cells(shape: Shape) -> u32 {
    (0..shape.cells()).map(|cell| (shape.distance(0, cell) as u32 % 2) << cell).sum()
}

/// A tile passes fewer than `width` others, so longer shifts are left out.
fn shifts(tiles: usize, orderings: usize, width: usize) -> Vec<u16> {
    let swaps: Vec<Vec<u16>> = (0..tiles - 1).map(|at| swap(tiles - at, orderings)).collect();
    let mut shifts = vec![0; tiles * tiles * orderings];
    for from in 0..tiles {
        let start = |to: usize| (from * tiles + to) * orderings;
        for ordering in 0..orderings {
            shifts[start(from) + ordering] = ordering as u16;
        }
        let later = (from + 1..tiles.min(from + width)).map(|to| (to - 1, to));
        let earlier = (0..from).rev().take(width - 1).map(|to| (to + 1, to));
        for (before, to) in later.chain(earlier) {
            let swap = &swaps[before.min(to)];
            for ordering in 0..orderings {
                shifts[start(to) + ordering] = swap[usize::from(shifts[start(before) + ordering])];
            }
        }
    }
    shifts
}

/// Each ordering with the first two of its last `tail` tiles swapped. That changes two digits of
/// its rank in the factorial number system.
fn swap(tail: usize, orderings: usize) -> Vec<u16> {
    let run: usize = (1..tail - 1).product();
    let mut swapped = Vec::with_capacity(orderings);
    while let base = swapped.len()
        && base < orderings
    {
        for (first, second) in (0..tail).flat_map(|first| (0..tail - 1).map(move |it| (first, it)))
        {
            let digits = if first > second { (second, first - 1) } else { (second + 1, first) };
            let start = base + (digits.0 * (tail - 1) + digits.1) * run;
            swapped.extend((start..start + run).map(|ordering| ordering as u16));
        }
    }
    swapped
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_shift_gives_the_ordering_of_the_shifted_sequence() {
        let (index, mut random) = (Index::new(Shape { width: 4, height: 4 }, 7), Random::new(3));
        let mut sequence: Vec<usize> = (0..7).collect();
        for _ in 0..2000 {
            let (from, to, before) = (random.below(7), random.below(7), ordering(&sequence));
            if from.abs_diff(to) < 4 {
                let tile = sequence.remove(from);
                sequence.insert(to, tile);
                assert_eq!(index.shifted(from, to, before), ordering(&sequence));
            }
        }
    }
}
