//! What an engine is asked, and what it answers.

use crate::graph::network::Network;
use crate::search::outcome::SAME_COST;
use crate::search::plan::Plan;
use crate::{Algorithm, Options, Reason};

/// A query by node number.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub network: &'a Network,
    pub start: u32,
    /// Sorted, and not empty.
    pub goals: &'a [u32],
    pub options: &'a Options,
    pub plan: Plan,
    pub estimates: Option<&'a [f64]>,
}

/// What an engine found. The path is in the scratch.
pub(crate) struct Answer {
    pub cost: Result<f64, Reason>,
    pub optimal: bool,
    pub algorithm: Algorithm,
    pub expanded: u64,
}

impl Request<'_> {
    /// Adding up in another order can round a cost past a maximum that the path itself keeps to.
    pub(super) fn ceiling(&self) -> f64 {
        self.options.max_cost * SAME_COST
    }

    #[inline(always)]
    pub(super) fn is_goal(&self, node: u32) -> bool {
        match *self.goals {
            [goal] => node == goal,
            _ => self.goals.binary_search(&node).is_ok(),
        }
    }
}
