//! Tells the caller how far planning has come, and says when it has to end.

use std::time::{Duration, Instant};

use crate::{Monitor, Reason};

pub(crate) struct Watch<'a> {
    monitor: &'a Monitor,
    /// When planning began, and how long it may take. Without a limit no clock is read.
    timer: Option<(Instant, Duration)>,
}

impl<'a> Watch<'a> {
    pub(crate) fn start(monitor: &'a Monitor, time_limit: Option<Duration>) -> Self {
        Self { monitor, timer: time_limit.map(|limit| (Instant::now(), limit)) }
    }

    /// The share of the time limit that has passed, if there is one.
    pub(crate) fn time_used(&self) -> Option<f64> {
        let (started, limit) = self.timer?;
        Some(started.elapsed().div_duration_f64(limit).min(1.0))
    }

    pub(crate) fn report(&self, stage: &str, done: u64, total: u64) -> Result<(), Reason> {
        self.monitor.report(stage, done, total).map_err(|_| Reason::Cancelled)?;
        if self.time_used() == Some(1.0) { Err(Reason::Time) } else { Ok(()) }
    }
}
