//! Progress and cancellation for the jobs that take seconds.

use std::fmt;
use std::sync::Arc;

use crate::{Error, ErrorKind};

/// How far a long job has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    stage: &'a str,
    done: u64,
    total: u64,
}

impl Progress<'_> {
    /// What is being done, in words for a person.
    pub fn stage(&self) -> &str {
        self.stage
    }

    /// The units of this stage that are finished.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The units in this stage, or 0 where that is not known.
    pub fn total(&self) -> u64 {
        self.total
    }
}

type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// Follows a search or a preparation, and can call it off.
///
/// Both functions may be called from any thread, many times a second.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_millis(5);
/// let monitor = waystar::Monitor::new()
///     .on_progress(|progress| eprintln!("{}: {}", progress.stage(), progress.done()))
///     .cancel_when(move || Instant::now() > deadline);
/// let options = waystar::Options::new().monitor(monitor);
/// ```
#[derive(Clone, Default)]
pub struct Monitor {
    listener: Option<Arc<Listener>>,
    cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Monitor {
    /// A monitor that hears nothing and never cancels.
    pub const fn new() -> Self {
        Self { listener: None, cancel: None }
    }

    /// Calls `listener` as the job advances.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Stops the job soon after `test` first returns true.
    ///
    /// A search then ends with [`Reason::Cancelled`](crate::Reason::Cancelled), and any other job
    /// with an error of the kind [`ErrorKind::Cancelled`].
    #[must_use]
    pub fn cancel_when(mut self, test: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.cancel = Some(Arc::new(test));
        self
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|test| test())
    }

    /// Tells the listener, and fails if the job is to stop.
    pub(crate) fn report(&self, stage: &str, done: u64, total: u64) -> Result<(), Error> {
        if let Some(listener) = &self.listener {
            listener(Progress { stage, done, total });
        }
        if self.is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        Ok(())
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Monitor").finish_non_exhaustive()
    }
}
