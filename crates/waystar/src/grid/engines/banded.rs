//! An open list that keeps a search over a large map inside the processor's cache.
//!
//! In strict order a search hops all round its frontier, and once that is thousands of cells long,
//! nearly every cell that it touches has left the cache. This list cuts priorities into bands some
//! cells deep, and works through each band one tile of the map at a time. The few cells that a
//! neighbouring tile then reaches more cheaply are reopened.

use crate::grid::shape::Shape;
use crate::search::best_first::{Entry, OpenList};
use crate::search::loose::Loose;
use crate::search::ring::Ring;

/// Buckets to a cheap step.
const BUCKETS_PER_STEP: f64 = 4.0;
/// The width of a band is steered so that it is about this many cells deep.
const DEPTH: usize = 8;
const TILE_SIDE: i32 = 128;
/// A frontier with fewer entries fits in the cache, and is taken as one tile.
const SHORT_FRONTIER: usize = 1024;

#[derive(Debug, Default)]
pub(super) struct BandedScratch {
    /// The current tile's share of the band.
    ring: Ring<f64>,
    /// The rest of the band, each entry with its tile, in order of tiles.
    waiting: Vec<(u32, Entry<f64>)>,
    later: Vec<Entry<f64>>,
}

pub(super) struct Banded<'a> {
    lists: &'a mut BandedScratch,
    shape: &'a Shape,
    scale: f64,
    band_start: f64,
    band_end: f64,
    width: f64,
    /// Entries that the band was meant to take in, and has.
    wanted: usize,
    pushed: usize,
    ceiling: f64,
    passed_ceiling: bool,
}

impl<'a> Banded<'a> {
    pub(super) fn new(
        lists: &'a mut BandedScratch,
        shape: &'a Shape,
        cheap_step: f64,
        ceiling: f64,
    ) -> Self {
        let scale = BUCKETS_PER_STEP / cheap_step;
        lists.ring.reset(scale, 0.0, ceiling);
        lists.waiting.clear();
        lists.later.clear();
        Self {
            lists,
            shape,
            scale,
            band_start: 0.0,
            band_end: -1.0,
            width: cheap_step * DEPTH as f64,
            wanted: 1,
            pushed: 1,
            ceiling,
            passed_ceiling: false,
        }
    }

    #[cold]
    fn next_tile(&mut self) -> Option<()> {
        self.passed_ceiling |= self.lists.ring.passed_ceiling();
        if self.lists.waiting.is_empty() {
            self.next_band()?;
        }
        let BandedScratch { ring, waiting, .. } = self.lists;
        ring.reset(self.scale, self.band_start, self.ceiling);
        let (tile, _) = *waiting.last()?;
        while let Some((_, entry)) = waiting.pop_if(|(other, _)| *other == tile) {
            ring.push(entry);
        }
        Some(())
    }

    fn next_band(&mut self) -> Option<()> {
        let BandedScratch { waiting, later, .. } = self.lists;
        self.band_start = later.iter().map(|entry| entry.priority).reduce(f64::min)?;
        if self.band_start > self.ceiling {
            self.passed_ceiling = true;
            return None;
        }
        self.width *= (self.wanted as f64 / self.pushed as f64).clamp(0.25, 2.0);
        self.band_end = self.band_start + self.width;
        (self.wanted, self.pushed) = (DEPTH * later.len().max(SHORT_FRONTIER), 0);

        let is_short = later.len() < SHORT_FRONTIER;
        let with_tile = |entry: Entry<f64>| {
            let cell = self.shape.cell(entry.node);
            let tile = ((cell.y / TILE_SIDE) << 16) + cell.x / TILE_SIDE;
            (if is_short { 0 } else { tile as u32 }, entry)
        };
        waiting
            .extend(later.extract_if(.., |entry| entry.priority <= self.band_end).map(with_tile));
        waiting.sort_unstable_by_key(|&(tile, entry)| (tile, entry.node));
        Some(())
    }
}

impl OpenList<f64> for Banded<'_> {
    #[inline(always)]
    fn push(&mut self, entry: Entry<f64>) {
        self.pushed += 1;
        if entry.priority <= self.band_end {
            self.lists.ring.push(entry);
        } else {
            self.lists.later.push(entry);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<f64>> {
        loop {
            if let Some(entry) = self.lists.ring.pop() {
                return Some(entry);
            }
            self.next_tile()?;
        }
    }
}

impl Loose<f64> for Banded<'_> {
    fn ceiling(&self) -> f64 {
        self.ceiling
    }

    fn passed_ceiling(&self) -> bool {
        self.passed_ceiling
    }

    fn keep_below(&mut self, priority: f64) -> bool {
        self.ceiling = priority.next_down();
        if !self.lists.ring.keep_below(priority) {
            self.lists.ring.reset(self.scale, self.band_start, self.ceiling);
        }
        true
    }
}
