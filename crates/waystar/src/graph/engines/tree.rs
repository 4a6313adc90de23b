//! A search for all nodes up to a cost, which can go on when that cost is raised.

use super::scratch::{Path, Side};
use super::walk::{Guide, Walk};
use crate::graph::avoided::Avoided;
use crate::graph::network::{Direction, Network};
use crate::search::best_first::{CHECK_EVERY, Halt};
use crate::{Options, Reason};

/// The expansions of the searches for one query, under its limits.
pub(super) struct Effort<'a> {
    pub options: &'a Options,
    pub expanded: u64,
}

impl Effort<'_> {
    /// How many expansions may come before the next look at the limits.
    pub(super) fn allowance(&self) -> Result<u64, Reason> {
        match self.options.max_expansions.saturating_sub(self.expanded) {
            0 => Err(Reason::Budget),
            _ if self.options.monitor.is_cancelled() => Err(Reason::Cancelled),
            left => Ok(left.min(CHECK_EVERY)),
        }
    }
}

/// The paths that a search for several has found so far, each with its cost.
pub(crate) type Found = Vec<(Path, f64)>;

pub(super) struct Tree<'a, G> {
    walk: Walk<'a, G>,
    pub side: &'a mut Side,
}

impl<'a, G: Guide> Tree<'a, G> {
    /// `side` has its memory.
    pub(super) fn new(
        (network, avoided): (&'a Network, Option<&'a Avoided>),
        direction: Direction,
        roots: &[u32],
        guide: G,
        side: &'a mut Side,
    ) -> Self {
        side.begin(network.nodes, roots);
        Self { walk: Walk::new(network, direction, guide).avoiding(avoided), side }
    }

    /// Every cost up to this is final.
    pub(super) fn radius(&self) -> f64 {
        self.side.open.least()
    }

    /// Grows until the radius is beyond what `wanted` says. Goals are left unexpanded.
    pub(super) fn grow(
        &mut self,
        wanted: impl Fn(&Side) -> f64,
        effort: &mut Effort<'_>,
    ) -> Result<(), Reason> {
        let mut allowed_until = effort.expanded;
        while self.radius() <= wanted(self.side) && self.side.open.len() > 0 {
            if effort.expanded == allowed_until {
                allowed_until += effort.allowance()?;
            }
            let turn = (1 + self.walk.stride / 64).min(allowed_until - effort.expanded);
            let (mut frontier, expanded) = (self.side.frontier(), &mut effort.expanded);
            if frontier.advance(&mut self.walk, f64::INFINITY, turn, expanded)
                == Ok(Halt::Exhausted)
            {
                break;
            }
        }
        Ok(())
    }

    /// Grows until the cost of `node` is final, and gives it.
    pub(super) fn grow_to(
        &mut self,
        node: u32,
        ceiling: f64,
        effort: &mut Effort<'_>,
    ) -> Result<f64, Reason> {
        self.grow(|side| side.store.cost(node).unwrap_or(ceiling).min(ceiling), effort)?;
        match self.side.store.cost(node) {
            Some(cost) if cost <= ceiling => Ok(cost),
            None if self.radius().is_infinite() => Err(Reason::Disconnected),
            _ => Err(Reason::MaxCost),
        }
    }

    pub(super) fn guide(&mut self) -> &mut G {
        &mut self.walk.guide
    }
}

/// Lists the nodes that a search reaches within a cost, some of them twice.
pub(super) struct Within {
    pub ceiling: f64,
    pub reached: Vec<(f64, u32)>,
}

impl Guide for Within {
    #[inline(always)]
    fn reached(&mut self, node: u32, cost: f64) {
        if cost <= self.ceiling {
            self.reached.push((cost, node));
        }
    }
}
