//! Several paths between the same ends.

use crate::{Error, Outcome, Reason};

/// What [`Query::best_paths`](super::Query::best_paths) and [`Query::alternatives`](super::Query::alternatives) found.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Paths<Id> {
    pub(super) outcomes: Vec<Outcome<Id, f64, usize>>,
    pub(super) reason: Option<Reason>,
    pub(super) expanded: u64,
}

impl<Id> Paths<Id> {
    /// An outcome for each path, cheapest first. Those that cost more than the first are not
    /// [optimal](Outcome::is_optimal).
    pub fn found(&self) -> &[Outcome<Id, f64, usize>] {
        if self.outcomes[0].reason().is_some() { &[] } else { &self.outcomes }
    }

    /// The cheapest path, or why there is none.
    pub fn first(&self) -> &Outcome<Id, f64, usize> {
        &self.outcomes[0]
    }

    /// The limit that cut the list short, or [`Reason::Disconnected`] if there is no path at all.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// How many nodes all the searches expanded.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }
}

/// How different routes have to be. See [`Query::alternatives`](super::Query::alternatives).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alternatives {
    pub(super) count: usize,
    pub(super) stretch: f64,
    pub(super) overlap: f64,
}

impl Alternatives {
    /// Up to `count` routes, the cheapest included, with a stretch of 1.25 and an overlap of 0.6.
    pub fn new(count: usize) -> Self {
        Self { count, stretch: 1.25, overlap: 0.6 }
    }

    /// No route costs more than this many times the cheapest.
    #[must_use]
    pub fn stretch(self, stretch: f64) -> Self {
        Self { stretch, ..self }
    }

    /// The steps that any two routes share cost at most this part, from 0 to 1, of the cheapest route.
    #[must_use]
    pub fn overlap(self, overlap: f64) -> Self {
        Self { overlap, ..self }
    }

    pub(super) fn validate(self) -> Result<(), Error> {
        let Self { stretch, overlap, .. } = self;
        if !(stretch >= 1.0 && stretch.is_finite()) {
            let message =
                format!("the stretch is {stretch}; it must be a finite number, 1 or more");
            return Err(Error::invalid(message).about("stretch"));
        } else if !(0.0..=1.0).contains(&overlap) {
            let message = format!("the overlap is {overlap}; it must be from 0 to 1");
            return Err(Error::invalid(message).about("overlap"));
        }
        Ok(())
    }
}
