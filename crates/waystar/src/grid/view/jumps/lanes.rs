//! Where runs along the lines of a plane end. The lines are a map's rows or, transposed, its columns.

use std::ops::Range;

use crate::lattice::plane::{Plane, ones};

/// Indexes the two ways along a line.
pub(crate) const BACKWARD: usize = 0;
pub(crate) const FORWARD: usize = 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lanes {
    pub open: Plane,
    /// From one line to the next.
    stride: u32,
    /// The cells at which a run ends: walls, and jump points.
    pub stops: [Plane; 2],
    /// The open cells from which a run ends at a jump point, and not at a wall.
    pub fruitful: [Plane; 2],
}

impl Lanes {
    pub(super) fn new(open: Plane, stride: u32) -> Self {
        let words = open.words();
        let planes = || [(); 2].map(|()| Plane::zeros(words * 64));
        let mut lanes = Self { open, stride, stops: planes(), fruitful: planes() };
        lanes.derive(0..words, |_, _, _| {});
        lanes
    }

    /// Derives these lines anew, and tells `changed` of each stretch of `fruitful` that flipped: the
    /// way, its first bit and its length. Lines end in walls, so a stretch lies within one.
    pub(super) fn renew(&mut self, lines: Range<u32>, mut changed: impl FnMut(usize, u32, u32)) {
        let [first, end] = [lines.start, lines.end].map(|line| (line * self.stride) as usize);
        self.derive(first / 64..(end / 64 + 1).min(self.open.words()), |way, word, flipped| {
            for first in ones(flipped & !(flipped << 1)) {
                changed(way, word as u32 * 64 + first, (flipped >> first).trailing_ones());
            }
        });
    }

    #[inline(always)]
    fn derive(&mut self, words: Range<usize>, mut changed: impl FnMut(usize, usize, u64)) {
        let stride = i64::from(self.stride);
        for word in words.clone() {
            let open = self.open.word(word);
            let mut stops = [!open; 2];
            for side in [-stride, stride].into_iter().filter(|_| open != 0) {
                let beside = self.open.shifted(word, side);
                stops[FORWARD] |= beside & !self.open.shifted(word, side - 1);
                stops[BACKWARD] |= beside & !self.open.shifted(word, side + 1);
            }
            self.stops[BACKWARD].set_word(word, stops[BACKWARD]);
            self.stops[FORWARD].set_word(word, stops[FORWARD]);
        }
        // Fruitfulness spreads from each jump point against the way of the run, up to the next stop.
        for word in words.clone() {
            let [ends, free] = self.ends_and_free(BACKWARD, word, -1);
            let carry = self.fruitful[BACKWARD].shifted(word, -1) & free & 1;
            let bits = spread(ends | carry, free, |bits, places| bits << places);
            self.store(BACKWARD, word, bits, &mut changed);
        }
        for word in words.rev() {
            let [ends, free] = self.ends_and_free(FORWARD, word, 1);
            let carry = self.fruitful[FORWARD].shifted(word, 1) & free & 1 << 63;
            let bits = spread(ends | carry, free, |bits, places| bits >> places);
            self.store(FORWARD, word, bits, &mut changed);
        }
    }

    /// The open cells whose next cell is a jump point, and those whose next cell is no stop.
    #[inline(always)]
    fn ends_and_free(&self, way: usize, word: usize, step: i64) -> [u64; 2] {
        let both_open = self.open.word(word) & self.open.shifted(word, step);
        let stops = self.stops[way].shifted(word, step);
        [both_open & stops, both_open & !stops]
    }

    #[inline(always)]
    fn store(
        &mut self,
        way: usize,
        word: usize,
        bits: u64,
        changed: &mut impl FnMut(usize, usize, u64),
    ) {
        changed(way, word, self.fruitful[way].word(word) ^ bits);
        self.fruitful[way].set_word(word, bits);
    }

    /// The steps from an open cell to the stop that ends a run from it.
    #[inline(always)]
    pub(crate) fn run(&self, way: usize, bit: u32) -> u32 {
        1 + match way {
            FORWARD => self.stops[FORWARD].gap_ahead(bit + 1),
            _ => self.stops[BACKWARD].gap_behind(bit - 1),
        }
    }
}

/// Spreads `bits` through neighbouring `free` ones, in six doublings (a Kogge-Stone fill).
#[inline(always)]
fn spread(mut bits: u64, mut free: u64, shift: impl Fn(u64, u32) -> u64) -> u64 {
    for places in [1, 2, 4, 8, 16, 32] {
        bits |= free & shift(bits, places);
        free &= shift(free, places);
    }
    bits
}
