//! An open list that keeps a search over a large map inside the processor's cache.
//!
//! In strict order a search hops all round its frontier, and once that is thousands of cells long,
//! nearly every cell that it touches has left the cache. This list cuts priorities into bands some
//! cells deep, and works through each band one tile of the map at a time. The few cells that a
//! neighbouring tile then reaches more cheaply are reopened.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::geometry::Geometry;
use crate::search::best_first::{Entry, OpenList};
use crate::search::heap::Rank;
use crate::search::loose::Loose;
use crate::search::ring::Ring;

/// Buckets to a cheap step.
const BUCKETS_PER_STEP: f64 = 4.0;
/// The width of a band is steered so that it is about this many cells deep.
const DEPTH: usize = 8;
/// An entry more bands ahead than this is not looked at again for each of them.
const BANDS_AHEAD: f64 = 4.0;
/// The base-2 logarithm of a tile's side, on a flat map and in three dimensions.
const TILE_SIDES: [u32; 2] = [7, 5];
/// A frontier with fewer entries fits in the cache, and is taken as one tile.
const SHORT_FRONTIER: usize = 1024;

/// It loses no entry, so a search can go on after its ceiling has been raised.
#[derive(Clone, Debug, Default)]
pub(super) struct Banded {
    /// The current tile's share of the band.
    ring: Ring<f64>,
    /// The rest of the band, each entry with its tile, in order of tiles.
    waiting: Vec<(u64, Entry<f64>)>,
    later: Vec<Entry<f64>>,
    /// The ranks of the priority and the cost, and the node.
    far: BinaryHeap<Reverse<(u64, u64, u32)>>,
    /// With the nodes of a place. Without it the order is strict.
    tiling: Option<(Geometry, u32)>,
    scale: f64,
    band_start: f64,
    band_end: f64,
    width: f64,
    /// Entries that the band was meant to take in, and has.
    wanted: usize,
    pushed: usize,
    pub ceiling: f64,
}

impl Banded {
    pub(super) fn reset(&mut self, geometry: &Geometry, headings: u32, cheap_step: f64) {
        (self.tiling, self.scale) = (Some((*geometry, headings)), BUCKETS_PER_STEP / cheap_step);
        (self.width, self.wanted, self.pushed) = (cheap_step * DEPTH as f64, 1, 1);
        (self.band_start, self.band_end) = (0.0, -1.0);
        self.ring.reset(self.scale, 0.0, f64::INFINITY);
        self.waiting.clear();
        self.later.clear();
        self.far.clear();
    }

    /// Ends the band, so that entries of any priority may be pushed.
    pub(super) fn interrupt(&mut self) {
        self.later.extend(self.ring.drain());
        self.later.extend(self.waiting.drain(..).map(|(_, entry)| entry));
        (self.band_start, self.band_end) = (0.0, -1.0);
    }

    pub(super) fn drain(&mut self) -> Vec<Entry<f64>> {
        self.interrupt();
        self.later.extend(self.far.drain().map(unranked));
        std::mem::take(&mut self.later)
    }

    /// Keeps the exact order from now on.
    pub(super) fn be_strict(&mut self) {
        self.interrupt();
        self.tiling = None;
    }

    pub(super) fn is_strict(&self) -> bool {
        self.tiling.is_none()
    }

    /// No entry has a lower priority.
    pub(super) fn floor(&self) -> f64 {
        self.band_start
    }

    #[cold]
    fn next_tile(&mut self) -> Option<()> {
        if self.waiting.is_empty() {
            self.next_band()?;
        }
        self.ring.reset(self.scale, self.band_start, f64::INFINITY);
        let (tile, _) = *self.waiting.last()?;
        while let Some((_, entry)) = self.waiting.pop_if(|(other, _)| *other == tile) {
            self.ring.push(entry);
        }
        Some(())
    }

    fn next_band(&mut self) -> Option<()> {
        let Self { waiting, later, far, .. } = self;
        let first_far = far.peek().map(|&first| unranked(first).priority);
        let start = later.iter().map(|entry| entry.priority).chain(first_far).reduce(f64::min)?;
        let (geometry, headings) = self.tiling.as_ref().filter(|_| start <= self.ceiling)?;
        self.width *= (self.wanted as f64 / self.pushed.max(1) as f64).clamp(0.25, 2.0);
        (self.band_start, self.band_end) = (start, start + self.width);
        let horizon = start + BANDS_AHEAD * self.width;
        far.extend(later.extract_if(.., |entry| entry.priority > horizon).map(ranked));
        while far.peek().is_some_and(|&first| unranked(first).priority <= self.band_end) {
            later.extend(far.pop().map(unranked));
        }
        (self.wanted, self.pushed) = (DEPTH * later.len().max(SHORT_FRONTIER), 0);

        let (is_short, side) = (later.len() < SHORT_FRONTIER, TILE_SIDES[geometry.axes - 2]);
        let with_tile = |entry: Entry<f64>| {
            let [x, y, z] = geometry.position(entry.node / headings).map(|at| (at >> side) as u64);
            (if is_short { 0 } else { z << 40 | y << 20 | x }, entry)
        };
        waiting
            .extend(later.extract_if(.., |entry| entry.priority <= self.band_end).map(with_tile));
        waiting.sort_unstable_by_key(|&(tile, entry)| (tile, entry.node));
        Some(())
    }

    #[inline(never)]
    fn pop_strictly(&mut self) -> Option<Entry<f64>> {
        self.far.extend(self.later.drain(..).map(ranked));
        self.band_start =
            Some(unranked(*self.far.peek()?).priority).filter(|&f| f <= self.ceiling)?;
        self.far.pop().map(unranked)
    }
}

fn ranked(entry: Entry<f64>) -> Reverse<(u64, u64, u32)> {
    Reverse((entry.priority.rank(), !entry.cost.rank(), entry.node))
}

fn unranked(Reverse((priority, cost, node)): Reverse<(u64, u64, u32)>) -> Entry<f64> {
    Entry { priority: f64::from_rank(priority), cost: f64::from_rank(!cost), node }
}

impl OpenList<f64> for Banded {
    #[inline(always)]
    fn push(&mut self, entry: Entry<f64>) {
        self.pushed += 1;
        if entry.priority <= self.band_end {
            self.ring.push(entry);
        } else {
            self.later.push(entry);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<f64>> {
        if self.is_strict() {
            return self.pop_strictly();
        }
        loop {
            match self.ring.pop() {
                Some(entry) if entry.priority <= self.ceiling => return Some(entry),
                Some(entry) => self.later.push(entry),
                None => self.next_tile()?,
            }
        }
    }
}

impl Loose<f64> for Banded {
    fn ceiling(&self) -> f64 {
        self.ceiling
    }

    fn passed_ceiling(&self) -> bool {
        !(self.later.is_empty() && self.far.is_empty())
    }

    fn keep_below(&mut self, priority: f64) -> bool {
        self.ceiling = priority.next_down();
        true
    }
}
