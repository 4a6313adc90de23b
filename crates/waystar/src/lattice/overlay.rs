//! What holds for one query only: places that are closed, that cost more, or that end a move.

use std::sync::Arc;

use super::geometry::{Geometry, Span};
use super::pages::Pages;
use super::plane::Plane;

/// A bit for each place, which takes memory only near those that are set.
#[derive(Clone, Debug)]
pub(crate) struct Marks(Pages<u64>);

impl Marks {
    pub(crate) fn new(geometry: &Geometry) -> Self {
        Self(Pages::new(geometry.places.div_ceil(64)))
    }

    pub(crate) fn mark(&mut self, Span { mut start, end }: Span) {
        while start < end {
            let count = (end - start).min(64 - start % 64);
            *self.0.get_mut(start as usize / 64) |= u64::MAX >> (64 - count) << (start % 64);
            start += count;
        }
    }

    pub(crate) fn without(mut self, other: &Self) -> Self {
        other.0.written().for_each(|word| *self.0.get_mut(word) &= !other.0.get(word));
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Overlay {
    /// Many queries may share these.
    pub closed: Arc<Marks>,
    /// Those of them that this query is exempt from.
    pub spared: Option<Marks>,
    pub tolls: Option<Tolls>,
}

/// What is added to each step into a place.
#[derive(Debug)]
pub(crate) struct Surcharges(Pages<[f64; 32]>);

impl Surcharges {
    pub(crate) fn new(geometry: &Geometry) -> Self {
        Self(Pages::new(geometry.places.div_ceil(32)))
    }

    pub(crate) fn add(&mut self, place: u32, cost: f64) {
        self.0.get_mut(place as usize / 32)[place as usize % 32] += cost;
    }
}

/// Places that a way may begin or end at, but not pass through.
#[derive(Clone, Debug)]
pub(crate) struct Zones {
    places: Arc<Marks>,
    /// Those of them from which the search sets out, in order.
    origins: Vec<u32>,
    /// Whether it goes backwards, so that it is the steps into a zone that it cannot go on over.
    is_backwards: bool,
}

impl Zones {
    pub(crate) fn new(places: Arc<Marks>) -> Self {
        Self { places, origins: Vec::new(), is_backwards: false }
    }

    #[inline]
    fn holds(&self, place: u32) -> bool {
        self.places.0.get(place as usize / 64) >> (place % 64) & 1 != 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tolls {
    pub costs: Option<Arc<Surcharges>>,
    pub zones: Option<Zones>,
}

impl Tolls {
    /// What a step between two places then costs, unless a zone bars it.
    #[inline]
    pub(crate) fn charged(&self, cost: f64, [from, to]: [u32; 2]) -> Option<f64> {
        let is_barred = self.zones.as_ref().is_some_and(|zones| {
            let place = if zones.is_backwards { to } else { from };
            zones.holds(place) && zones.origins.binary_search(&place).is_err()
        });
        let extra =
            self.costs.as_ref().map_or(0.0, |it| it.0.get(to as usize / 32)[to as usize % 32]);
        (!is_barred).then_some(cost + extra)
    }
}

impl Overlay {
    pub(crate) fn has_zones(&self) -> bool {
        self.tolls.as_ref().is_some_and(|tolls| tolls.zones.is_some())
    }

    /// Says from which places, in order, the search sets out.
    pub(crate) fn start_at(&mut self, origins: impl Iterator<Item = u32>, is_backwards: bool) {
        if let Some(Tolls { zones: Some(zones), .. }) = &mut self.tolls {
            (zones.origins, zones.is_backwards) =
                (origins.filter(|&at| zones.holds(at)).collect(), is_backwards);
        }
    }

    #[inline(always)]
    fn word(&self, word: usize) -> u64 {
        match (*self.closed.0.get(word), &self.spared) {
            (closed @ 1.., Some(spared)) => closed & !spared.0.get(word),
            (closed, _) => closed,
        }
    }

    #[inline(always)]
    pub(crate) fn closes(&self, place: u32) -> bool {
        self.word(place as usize / 64) >> (place % 64) & 1 != 0
    }

    /// A bit for each of three places in a row that is closed, the first lowest.
    #[inline(always)]
    pub(crate) fn three(&self, first: u32) -> u8 {
        let mut bits = self.word(first as usize / 64) >> (first % 64);
        if first % 64 > 61 {
            bits |= self.word(first as usize / 64 + 1) << (64 - first % 64);
        }
        bits as u8 & 7
    }

    pub(crate) fn laid_over(&self, open: &Plane) -> Plane {
        let mut rest = open.clone();
        for word in self.closed.0.written() {
            rest.set_word(word, open.word(word) & !self.word(word));
        }
        rest
    }
}
