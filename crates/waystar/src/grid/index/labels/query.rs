//! A query spreads the start's label over an array of hubs, and looks the goal's up in it. Unlike
//! merging sorted lists, that has no branch to mispredict.

use std::hint::black_box;

use super::{Labels, StoredExit, trails};
use crate::Error;
use crate::grid::Cell;
use crate::grid::index::Route;
use crate::grid::index::corners::is_plain;
use crate::grid::index::{Ground, waypoints};
use crate::grid::view::View;
use crate::lattice::plane::ones;

/// Entries are copied this many at a time; the next exit overwrites the spare ones.
pub(super) const STRIDE: usize = 8;

/// An entry has its weight in these bits and a hub in the others. An *offer* has the place of an
/// entry instead of the hub, so that the least of several also tells where it came from.
const WEIGHT: u64 = 0xffff_ffff << 32;
const NO_OFFER: u64 = 1 << 63;

/// The label of one cell: the entries of the exits that it uses, with the way to each exit added.
#[derive(Debug, Default)]
struct Label {
    stretches: Vec<Stretch>,
    /// Only the first `length` count.
    entries: Vec<u64>,
    length: usize,
}

/// The stored entries of an exit, and the weight from the cell to it.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    first: u32,
    length: u32,
    weight: u32,
}

#[derive(Debug, Default)]
pub(super) struct Work {
    /// For each hub; [`NO_OFFER`] between queries.
    offers: Vec<u64>,
    labels: [Label; 2],
    waypoints: Vec<Cell>,
}

impl Label {
    #[inline(always)]
    fn entries(&self) -> &[u64] {
        &self.entries[..self.length]
    }

    /// Where the entry at `place` is stored.
    #[inline]
    fn source(&self, mut place: u32) -> usize {
        for stretch in &self.stretches {
            if place < stretch.length {
                return (stretch.first + place) as usize;
            }
            place -= stretch.length;
        }
        unreachable!("an offer comes from an entry")
    }

    /// Copies the entries of the stretches.
    #[inline(always)]
    fn gather(&mut self, stored: &[u64]) {
        if self.entries.len() < self.length + STRIDE {
            self.entries.resize(2 * self.length + STRIDE, 0);
        }
        let (entries, mut written) = (&mut self.entries[..], 0);
        for &Stretch { first, length, weight } in &self.stretches {
            let (mut read, end) = (first as usize, written + length as usize);
            while written < end {
                let some: &[u64; STRIDE] =
                    stored[read..read + STRIDE].first_chunk().expect("a stride");
                let some = some.map(|entry| entry.wrapping_add(u64::from(weight) << 32));
                entries[written..written + STRIDE].copy_from_slice(&some);
                (read, written) = (read + STRIDE, written + STRIDE);
            }
            written = end;
        }
    }

    /// Lets `work` see the offers of this label by hub.
    #[inline(always)]
    fn spread<R>(&self, offers: &mut [u64], work: impl FnOnce(&[u64]) -> R) -> R {
        for (place, &entry) in (0..).zip(self.entries()) {
            let offer = &mut offers[entry as u32 as usize];
            *offer = (*offer).min(entry & WEIGHT | place);
        }
        let result = work(offers);
        self.entries().iter().for_each(|&entry| offers[entry as u32 as usize] = NO_OFFER);
        result
    }

    /// The weight of the best way that joins one of `offers`, above the place of its entry here.
    #[inline(always)]
    fn best(&self, offers: &[u64]) -> Option<u64> {
        let joined = |(place, &entry): (u64, &u64)| {
            (offers[entry as u32 as usize] & WEIGHT).wrapping_add(entry & WEIGHT | place)
        };
        let best = (0..).zip(self.entries()).map(joined).fold(NO_OFFER, u64::min);
        (best < NO_OFFER).then_some(best)
    }
}

impl Labels {
    /// The exits of a cell's block and the one after them, and the cell's number there.
    #[inline(always)]
    fn exits_around(&self, cell: Cell) -> (&[StoredExit], u32) {
        let ((block, number), first_exits) = (self.blocks.locate(cell), &*self.first_exits);
        (&self.exits[first_exits[block] as usize..=first_exits[block + 1] as usize], number)
    }

    /// Finds the stretches of a cell's label.
    #[inline(always)]
    fn choose(&self, cell: Cell, (exits, number): (&[StoredExit], u32), label: &mut Label) {
        label.stretches.clear();
        label.length = 0;
        for (exits, after) in exits.chunks(64).zip(exits[1..].chunks(64)) {
            let exits = &exits[..after.len()];
            let uses = |exit: &StoredExit| exit[number as usize / 32 % 2] >> (number % 32) & 1;
            let used = exits.iter().rev().fold(0, |used, exit| 2 * used + u64::from(uses(exit)));
            for exit in ones(used) {
                let ([.., at, first], end) = (exits[exit as usize], after[exit as usize][3]);
                let corner = Cell::new((at & 0xffff) as i32, (at >> 16) as i32);
                let weight = self.units.whole_across(cell, corner);
                label.stretches.push(Stretch { first, length: end - first, weight });
                label.length += (end - first) as usize;
            }
        }
    }

    /// The weight of a cheapest way through a corner, and the place of its hub in each label.
    fn meet(&self, work: &mut Work, ends: [Cell; 2]) -> Option<(u32, [u32; 2])> {
        let (Work { offers, labels: [from, to], .. }, stored) = (work, &*self.entries);
        // Reading a little of each end early lets their cache misses overlap.
        let exits = [self.exits_around(ends[0]), self.exits_around(ends[1])];
        black_box(exits.map(|(exits, _)| stored[exits[0][3] as usize]));
        self.choose(ends[0], exits[0], from);
        self.choose(ends[1], exits[1], to);
        from.gather(stored);
        to.gather(stored);
        offers.resize(self.corners, NO_OFFER);
        from.spread(offers, |offers| {
            let best = to.best(offers)?;
            let offer = offers[to.entries[best as u32 as usize] as u32 as usize];
            (offer < NO_OFFER).then_some(((best >> 32) as u32, [offer as u32, best as u32]))
        })
    }

    #[inline]
    pub(in crate::grid::index) fn route(
        &self,
        ground: Ground,
        ends: [Cell; 2],
    ) -> Result<Option<Route>, Error> {
        let view = ground.view;
        if is_plain(view, ends) {
            return waypoints::join(ground, &ends).map(Some);
        }
        self.work.with(|work| {
            let Some((_, places)) = self.meet(work, ends) else { return Ok(None) };
            let (ways, words, corners) = (&*self.ways, &*self.trails, &mut work.waypoints);
            let places = [0, 1].map(|end| ways[work.labels[end].source(places[end])]);
            black_box(words.get(places[1] as usize).copied());
            corners.clear();
            corners.push(ends[0]);
            trails::follow(words, &view.shape, places[0], corners);
            let hub = corners.len();
            corners.push(ends[1]);
            trails::follow(words, &view.shape, places[1], corners);
            corners[hub..].reverse();
            waypoints::join(ground, corners).map(Some)
        })
    }

    /// Asks `through_corners` for the weight, unless the way is plain.
    #[inline(always)]
    fn cost_by(
        &self,
        view: &View,
        ends: [Cell; 2],
        through_corners: impl FnOnce() -> Option<u32>,
    ) -> f64 {
        let weight = match is_plain(view, ends) {
            true => Some(self.units.whole_across(ends[0], ends[1])),
            false => through_corners(),
        };
        weight.map_or(f64::INFINITY, |weight| self.units.cost(view, weight.into()))
    }

    #[inline]
    pub(in crate::grid::index) fn cost(&self, view: &View, ends: [Cell; 2]) -> f64 {
        self.cost_by(view, ends, || self.work.with(|work| Some(self.meet(work, ends)?.0)))
    }

    pub(in crate::grid::index) fn costs(
        &self,
        view: &View,
        starts: &[Cell],
        goals: &[Cell],
    ) -> Vec<f64> {
        let label = |&cell: &Cell| {
            let mut label = Label::default();
            self.choose(cell, self.exits_around(cell), &mut label);
            label.gather(&self.entries);
            label
        };
        let labels: Vec<Label> = goals.iter().map(label).collect();
        let mut costs = Vec::with_capacity(starts.len() * goals.len());
        self.work.with(|Work { offers, .. }| {
            offers.resize(self.corners, NO_OFFER);
            for start in starts {
                label(start).spread(offers, |offers| {
                    costs.extend(goals.iter().zip(&labels).map(|(&goal, label)| {
                        self.cost_by(view, [*start, goal], || {
                            Some((label.best(offers)? >> 32) as u32)
                        })
                    }));
                });
            }
        });
        costs
    }
}
