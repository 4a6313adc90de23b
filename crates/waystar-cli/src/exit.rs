//! How the process ends.

use waystar::Status;

/// The exit statuses that scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// There is no complete path, or a benchmark met a wrong length.
    Negative = 1,
    BadInput = 2,
    Stopped = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Found => Self::Success,
            Status::Partial | Status::Unreachable => Self::Negative,
            _ => Self::Stopped,
        }
    }
}
