//! Where the fast engines keep their costs: an array for a search that runs at once, and pages for
//! one that is paused.

use crate::lattice::step::Code;
use crate::lattice::trail::{Memory, PAGE, Paged, Trail};
use crate::search::best_first::NodeStore;
use crate::search::flat_store::NarrowStore;

pub(super) trait Costs {
    /// At least [`NarrowStore::COST_LIMIT`] for a cell that was not reached.
    fn cost(&self, node: u32) -> u32;
    /// The costs of three nodes in a row.
    fn three(&self, first: u32) -> [u32; 3];
    fn set(&mut self, node: u32, cost: u32, code: Code);

    #[inline(always)]
    fn improve(&mut self, node: u32, cost: u32, code: Code) -> bool {
        let is_better = cost < self.cost(node);
        if is_better {
            self.set(node, cost, code);
        }
        is_better
    }

    #[inline(always)]
    fn prefetch(&self, _node: u32) {}

    /// Hears of each jump from an arrival, and whether it made a new one.
    #[inline(always)]
    fn jumped(&mut self, _from: u32, _node: u32, _cost: u32, _is_kept: bool) {}
}

impl Costs for NarrowStore {
    #[inline(always)]
    fn cost(&self, node: u32) -> u32 {
        self.cost(node)
    }

    #[inline(always)]
    fn three(&self, first: u32) -> [u32; 3] {
        self.costs_from(first)
    }

    #[inline(always)]
    fn set(&mut self, node: u32, cost: u32, _: Code) {
        self.set(node, cost);
    }

    #[inline(always)]
    fn prefetch(&self, node: u32) {
        self.prefetch(node);
    }
}

/// Memory for the cells that a search touched, with all that it takes to follow an edit.
#[derive(Clone, Debug, Default)]
pub(super) struct Touched {
    pub trail: Trail<Paged<u32>>,
    /// The cost of each arrival, which is `u32::MAX` once an edit has broken its way.
    pub arrival_costs: Vec<u32>,
    /// The arrival and the node of each jump that found no cheaper way.
    pub declined: Vec<(u32, u32)>,
}

impl Costs for Touched {
    #[inline(always)]
    fn cost(&self, node: u32) -> u32 {
        self.trail.memory.rank(node) as u32
    }

    #[inline(always)]
    fn three(&self, first: u32) -> [u32; 3] {
        let page = self.trail.memory.0.get(first as usize / PAGE);
        match page.costs[first as usize % PAGE..].first_chunk() {
            Some(&three) => three,
            None => std::array::from_fn(|index| self.cost(first + index as u32)),
        }
    }

    #[inline(always)]
    fn set(&mut self, node: u32, cost: u32, code: Code) {
        self.trail.memory.set(node, cost, code);
    }

    #[inline(always)]
    fn jumped(&mut self, from: u32, node: u32, cost: u32, is_kept: bool) {
        if is_kept { self.arrival_costs.push(cost) } else { self.declined.push((from, node)) }
    }
}

/// Costs as the store of the best-first loop, whose nodes are cells times `SPREAD`.
pub(super) struct Store<'a, S, const SPREAD: u32>(pub &'a mut S);

impl<S: Costs, const SPREAD: u32> NodeStore for Store<'_, S, SPREAD> {
    type Cost = u32;
    type Link = Code;

    #[inline(always)]
    fn improve(&mut self, node: u32, cost: u32, code: Code) -> bool {
        self.0.improve(node / SPREAD, cost, code)
    }

    #[inline(always)]
    fn close(&mut self, node: u32, cost: u32) -> bool {
        self.0.cost(node / SPREAD) == cost
    }
}
