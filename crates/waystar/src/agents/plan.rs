//! What planning found.

use super::problem::{cost, sum_of_costs};
use crate::{Reason, Status};

/// A path for every agent, or the reason why there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Plan<Cell> {
    pub(super) paths: Result<Vec<Vec<Cell>>, Reason>,
    pub(super) lower_bound: u64,
    pub(super) stuck_agent: Option<usize>,
}

impl<Cell> Plan<Cell> {
    pub(super) fn none(reason: Reason, stuck_agent: Option<usize>) -> Self {
        Self { paths: Err(reason), lower_bound: 0, stuck_agent }
    }

    /// Found, unreachable where it is proved that there is no plan, or stopped by a limit.
    pub fn status(&self) -> Status {
        match self.reason() {
            None => Status::Found,
            Some(reason) if reason.is_limit() => Status::Stopped,
            Some(_) => Status::Unreachable,
        }
    }

    /// Why there is no plan. [`Reason::Disconnected`] also stands for agents that cannot get past
    /// each other.
    pub fn reason(&self) -> Option<Reason> {
        self.paths.as_ref().err().copied()
    }

    /// An agent that could not reach its goal even alone, where that is why there is no plan.
    pub fn stuck_agent(&self) -> Option<usize> {
        self.stuck_agent
    }

    /// Each agent's cell at each tick, from its start to its last arrival. After that it stays.
    pub fn paths(&self) -> Option<&[Vec<Cell>]> {
        self.paths.as_deref().ok()
    }

    /// [`paths`](Self::paths), without a copy.
    pub fn into_paths(self) -> Option<Vec<Vec<Cell>>> {
        self.paths.ok()
    }

    /// Where an agent is at a tick, which may be after its arrival.
    pub fn position(&self, agent: usize, tick: usize) -> Option<&Cell> {
        let path = self.paths()?.get(agent)?;
        path.get(tick).or(path.last())
    }

    /// The ticks until each agent's last arrival, added up.
    pub fn sum_of_costs(&self) -> Option<u64> {
        self.paths().map(sum_of_costs)
    }

    /// The tick at which the last agent arrives.
    pub fn makespan(&self) -> Option<u64> {
        Some(self.paths()?.iter().map(|path| cost(path)).max().unwrap_or(0).into())
    }

    /// No plan has a lower sum of costs. It is at least the sum of what each agent would need
    /// alone, and absent where there is no plan or planning stopped before that sum was known.
    pub fn lower_bound(&self) -> Option<u64> {
        let is_known = self.status() == Status::Stopped && self.lower_bound > 0;
        (self.paths.is_ok() || is_known).then_some(self.lower_bound)
    }

    /// Whether it is proved that no plan has a lower sum of costs.
    pub fn is_optimal(&self) -> bool {
        self.sum_of_costs() == Some(self.lower_bound)
    }
}
