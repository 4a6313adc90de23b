//! What an engine is asked, and what it answers.

use super::scratch::Path;
use crate::graph::Alternatives;
use crate::graph::avoided::Avoided;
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
    /// It holds neither the start nor a goal.
    pub avoided: Option<&'a Avoided>,
}

/// Which paths are asked for, besides the cheapest.
#[derive(Clone, Copy)]
pub(crate) enum Several {
    Best(usize),
    Alternatives(Alternatives),
}

impl Several {
    pub(crate) fn count(self) -> usize {
        match self {
            Self::Best(count) | Self::Alternatives(Alternatives { count, .. }) => count,
        }
    }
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

    /// Whether a path takes anything that is to be avoided.
    pub(super) fn forbids(&self, path: &Path) -> bool {
        let mut steps = path.arcs.iter().zip(&path.nodes[1..]);
        self.avoided.is_some_and(|avoided| steps.any(|(&arc, &node)| avoided.closes(arc, node)))
    }

    #[inline(always)]
    pub(super) fn is_goal(&self, node: u32) -> bool {
        match *self.goals {
            [goal] => node == goal,
            _ => self.goals.binary_search(&node).is_ok(),
        }
    }
}
