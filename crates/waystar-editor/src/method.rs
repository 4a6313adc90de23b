//! What all searches share: their options, their timing and their verdict.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use waystar::{Algorithm, Monitor, Options};
use waystar_request::Verdict;

use crate::message::Result;

/// Tells the time since any fixed moment.
pub type Clock = fn() -> Duration;

/// How to search, on a grid, a graph or a puzzle.
#[derive(Deserialize)]
pub struct Method {
    pub algorithm: String,
    heuristic: String,
    heuristic_weight: f64,
    tie_break: String,
}

impl Method {
    /// A default is left unsaid, since to name it would rule out the fastest engines.
    pub fn options(&self, monitor: &Monitor) -> Result<Options> {
        let algorithm = self.algorithm.parse()?;
        let mut options = Options::new().algorithm(algorithm).monitor(monitor.clone());
        if algorithm == Algorithm::Auto {
            return Ok(options);
        }
        options = options.heuristic(self.heuristic.parse()?);
        if self.heuristic_weight != 1.0 {
            options = options.heuristic_weight(self.heuristic_weight);
        }
        if self.tie_break != "deepest" {
            options = options.tie_break(self.tie_break.parse()?);
        }
        Ok(options)
    }
}

/// What `job` returns, and how many milliseconds it took.
pub fn timed<T>(clock: Clock, job: impl FnOnce() -> T) -> (T, f64) {
    let began = clock();
    (job(), clock().saturating_sub(began).as_secs_f64() * 1e3)
}

/// Like [`timed`], but repeats a short job, since one run says more about cold caches than about it.
pub fn best_time<T>(clock: Clock, job: impl Fn() -> T) -> (T, f64) {
    let (result, first) = timed(clock, &job);
    let repeats = if first < 1.0 { 4 } else { 0 };
    (result, (0..repeats).map(|_| timed(clock, &job).1).fold(first, f64::min))
}

/// What the page is told of any outcome.
pub fn describe(verdict: Verdict, milliseconds: f64) -> Value {
    json!({
        "status": verdict.status.name(),
        "reason": verdict.reason.map(|reason| reason.name()),
        "cost": verdict.cost,
        "optimal": verdict.optimal,
        "algorithm": verdict.algorithm.name(),
        "expanded": verdict.expanded,
        "milliseconds": milliseconds,
    })
}
