//! How to search, as opposed to what to search.

use super::{Algorithm, Heuristic, TieBreak};
use crate::{Error, Monitor};

/// The settings of a search, the same for grids, graphs, puzzles and users' own states.
///
/// The defaults give a cheapest path with the fastest engine.
///
/// ```
/// use waystar::{Heuristic, Options, TieBreak};
///
/// let classroom = Options::new().heuristic(Heuristic::Manhattan).tie_break(TieBreak::Oldest);
/// let hurried = Options::new().heuristic_weight(1.5).max_expansions(10_000);
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Heuristic,
    pub(crate) heuristic_weight: Option<f64>,
    pub(crate) tie_break: Option<TieBreak>,
    pub(crate) max_expansions: u64,
    pub(crate) max_cost: f64,
    pub(crate) max_memory: u64,
    pub(crate) monitor: Monitor,
}

impl Options {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            heuristic: Heuristic::Auto,
            heuristic_weight: None,
            tie_break: None,
            max_expansions: u64::MAX,
            max_cost: f64::INFINITY,
            max_memory: 2 << 30,
            monitor: Monitor::new(),
        }
    }

    /// Names the algorithm.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Names the heuristic. On grids and graphs, [`Algorithm::Auto`] then means plain A*.
    #[must_use]
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.heuristic = heuristic;
        self
    }

    /// Orders by g + `weight` · h. Above 1 a path costs at most `weight` times the cheapest.
    #[must_use]
    pub fn heuristic_weight(mut self, weight: f64) -> Self {
        self.heuristic_weight = Some(weight);
        self
    }

    /// Fixes the order among equal f. [`Algorithm::Auto`] then means plain A*.
    #[must_use]
    pub fn tie_break(mut self, tie_break: TieBreak) -> Self {
        self.tie_break = Some(tie_break);
        self
    }

    /// Stops with [`Reason::Budget`](super::Reason::Budget) after this many expansions.
    #[must_use]
    pub fn max_expansions(mut self, expansions: u64) -> Self {
        self.max_expansions = expansions;
        self
    }

    /// Looks no further than this cost; a goal beyond it gives
    /// [`Reason::MaxCost`](super::Reason::MaxCost).
    #[must_use]
    pub fn max_cost(mut self, cost: f64) -> Self {
        self.max_cost = cost;
        self
    }

    /// Stops a search over hashed states with [`Reason::Memory`](super::Reason::Memory) at this
    /// many bytes. The default is 2 GiB.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Lets `monitor` follow and cancel the search.
    #[must_use]
    pub fn monitor(mut self, monitor: Monitor) -> Self {
        self.monitor = monitor;
        self
    }

    pub(crate) fn weight(&self) -> f64 {
        self.heuristic_weight.unwrap_or(1.0)
    }

    /// Whether the caller said anything about the order of expansion.
    #[inline]
    pub(crate) fn fixes_order(&self) -> bool {
        self.heuristic != Heuristic::Auto
            || self.heuristic_weight.is_some()
            || self.tie_break.is_some()
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let weight = self.weight();
        if !(weight.is_finite() && weight >= 0.0) {
            return Err(Error::invalid(format!(
                "the heuristic weight is {weight}; it must be a finite number, 0 or more"
            )));
        }
        if self.max_cost.is_nan() || self.max_cost < 0.0 {
            return Err(Error::invalid(format!(
                "the maximum cost is {}; it must be 0 or more",
                self.max_cost
            )));
        }
        Ok(())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
