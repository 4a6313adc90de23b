//! The places that are closed for one query only.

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
}

impl Overlay {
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
