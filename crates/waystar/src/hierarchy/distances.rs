//! The working memory of the small searches that build and query a hierarchy.
//!
//! They visit a handful of nodes each and run by the million, so they have a loop of their own,
//! without the tie-breaks and budgets of the shared one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Weight;

/// A cost for each node, infinite until it is set.
#[derive(Debug, Default)]
pub(super) struct Distances<W> {
    costs: Vec<W>,
    touched: Vec<u32>,
}

impl<W: Weight> Distances<W> {
    pub(super) fn reset(&mut self, nodes: usize) {
        for node in self.touched.drain(..) {
            self.costs[node as usize] = W::INFINITE;
        }
        if self.costs.len() < nodes {
            self.costs.resize(nodes, W::INFINITE);
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, node: u32) -> W {
        self.costs[node as usize]
    }

    /// Sets the cost if it is lower than the known one.
    #[inline(always)]
    pub(super) fn improve(&mut self, node: u32, cost: W) -> bool {
        let known = &mut self.costs[node as usize];
        let better = cost < *known;
        if better {
            if *known == W::INFINITE {
                self.touched.push(node);
            }
            *known = cost;
        }
        better
    }

    /// The nodes that have a cost.
    pub(super) fn touched(&self) -> &[u32] {
        &self.touched
    }
}

/// Nodes by cost.
#[derive(Debug, Default)]
pub(super) struct Queue(BinaryHeap<Reverse<u128>>);

impl Queue {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub(super) fn push<W: Weight>(&mut self, node: u32, cost: W) {
        self.0.push(Reverse(u128::from(cost.rank()) << 64 | u128::from(node)));
    }

    /// The cheapest entry that is not stale.
    #[inline(always)]
    pub(super) fn pop<W: Weight>(&mut self, cost_of: impl Fn(u32) -> W) -> Option<(u32, W)> {
        loop {
            let Reverse(key) = self.0.pop()?;
            let (node, cost) = (key as u32, W::from_rank((key >> 64) as u64));
            if cost_of(node) == cost {
                return Some((node, cost));
            }
        }
    }
}
