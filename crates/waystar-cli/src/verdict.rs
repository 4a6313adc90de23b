//! What every outcome has in common, whatever was searched.

use waystar::{Algorithm, Outcome, Reason, Status};

/// The exit statuses that scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// There is no complete path, or a benchmark met a wrong length.
    Negative = 1,
    BadInput = 2,
    Stopped = 3,
}

/// An [`Outcome`] without its path.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub status: Status,
    pub reason: Option<Reason>,
    pub cost: Option<f64>,
    pub optimal: bool,
    pub algorithm: Algorithm,
    pub expanded: u64,
}

impl Verdict {
    pub fn of<State, Cost: Copy + Into<f64>, Move>(outcome: &Outcome<State, Cost, Move>) -> Self {
        Self {
            status: outcome.status(),
            reason: outcome.reason(),
            cost: outcome.cost().map(Into::into),
            optimal: outcome.is_optimal(),
            algorithm: outcome.algorithm(),
            expanded: outcome.expanded(),
        }
    }

    pub fn exit(&self) -> Exit {
        match self.status {
            Status::Found => Exit::Success,
            Status::Partial | Status::Unreachable => Exit::Negative,
            _ => Exit::Stopped,
        }
    }
}
