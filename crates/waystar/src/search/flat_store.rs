//! Node stores for spaces whose nodes are numbered in advance. Neither clears between searches.

use super::best_first::NodeStore;
use super::heap::Rank;
use crate::{Error, memory};

/// 32-bit costs, for searches whose heuristic is consistent, so that no node can reopen.
///
/// Costs are stored above a base that rises past all of them between searches. Subtracting the new
/// base from an old value wraps round to a huge cost, which reads as "not reached".
#[derive(Clone, Debug, Default)]
pub(crate) struct NarrowStore {
    costs: Vec<u32>,
    base: u32,
}

impl NarrowStore {
    /// No cost that is stored may reach this.
    pub(crate) const COST_LIMIT: u32 = 1 << 31;

    /// Forgets the last search, in which no stored cost was above `largest_cost`.
    pub(crate) fn reset(&mut self, nodes: usize, largest_cost: u32) {
        self.base = self.base.saturating_add(largest_cost).saturating_add(1);
        if self.costs.len() != nodes || self.base > Self::COST_LIMIT {
            // Fresh zeroed pages cost nothing until a search touches them.
            self.costs = Vec::new();
            self.costs = vec![0; nodes];
            self.base = 1;
        }
    }

    /// Writes to all of the memory, and forgets every cost.
    pub(crate) fn touch(&mut self) {
        std::hint::black_box(&mut self.costs).fill(0);
    }

    /// The cost of the cheapest known way, or at least [`Self::COST_LIMIT`] if there is none.
    #[inline(always)]
    pub(crate) fn cost(&self, node: u32) -> u32 {
        self.costs[node as usize].wrapping_sub(self.base)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, node: u32) {
        crate::prefetch::prefetch(&self.costs, node);
    }

    /// The [`cost`](Self::cost) of some nodes in a row.
    #[inline(always)]
    pub(crate) fn costs_from<const COUNT: usize>(&self, first: u32) -> [u32; COUNT] {
        let stored = &self.costs[first as usize..first as usize + COUNT];
        std::array::from_fn(|index| stored[index].wrapping_sub(self.base))
    }

    /// Records a cost that is known to be an improvement.
    #[inline(always)]
    pub(crate) fn set(&mut self, node: u32, cost: u32) {
        self.costs[node as usize] = cost.wrapping_add(self.base);
    }
}

impl NodeStore for NarrowStore {
    type Cost = u32;
    type Link = ();

    #[inline(always)]
    fn improve(&mut self, node: u32, cost: u32, (): ()) -> bool {
        let stored = &mut self.costs[node as usize];
        let better = cost < stored.wrapping_sub(self.base);
        if better {
            *stored = cost.wrapping_add(self.base);
        }
        better
    }

    #[inline(always)]
    fn close(&mut self, node: u32, cost: u32) -> bool {
        self.cost(node) == cost
    }
}

/// Nodes that [`WideStore`] forgets together.
const BLOCK: usize = 32;

/// 64-bit costs and a link for each node. A reset wipes only the blocks that were written.
#[derive(Clone, Debug, Default)]
pub(crate) struct WideStore<Cost, Link> {
    /// The complement of each cost's rank, so that zeroed memory reads as "not reached".
    costs: Vec<u64>,
    links: Vec<Link>,
    /// A bit for each node, in a word for each block.
    closed: Vec<u32>,
    is_written: Vec<bool>,
    written: Vec<u32>,
    reopens: bool,
    cost_type: std::marker::PhantomData<Cost>,
}

impl<Cost: Rank, Link: Copy + Default> WideStore<Cost, Link> {
    /// Gets the memory that [`reset`](Self::reset) needs for so many nodes, or says that there is none.
    #[inline]
    pub(crate) fn reserve(&mut self, nodes: usize) -> Result<(), Error>
    where
        Link: bytemuck::Zeroable,
    {
        let blocks = nodes.div_ceil(BLOCK);
        if self.closed.len() != blocks {
            (self.costs, self.links, self.closed, self.is_written) = (
                memory::zeroed(blocks * BLOCK)?,
                memory::zeroed(blocks * BLOCK)?,
                memory::zeroed(blocks)?,
                memory::zeroed(blocks)?,
            );
            self.written.clear();
        }
        Ok(())
    }

    /// Forgets the last search. In the next, a cheaper way to a closed node counts if `reopens`.
    pub(crate) fn reset(&mut self, nodes: usize, reopens: bool) {
        self.reopens = reopens;
        let blocks = nodes.div_ceil(BLOCK);
        if self.closed.len() != blocks {
            self.costs = vec![0; blocks * BLOCK];
            self.links = vec![Link::default(); blocks * BLOCK];
            self.closed = vec![0; blocks];
            self.is_written = vec![false; blocks];
            self.written.clear();
        }
        for block in self.written.drain(..).map(|block| block as usize) {
            self.costs[block * BLOCK..][..BLOCK].fill(0);
            self.closed[block] = 0;
            self.is_written[block] = false;
        }
    }

    /// The cost of the cheapest known way to `node`.
    #[inline]
    pub(crate) fn cost(&self, node: u32) -> Option<Cost> {
        let stored = self.costs[node as usize];
        (stored != 0).then(|| Cost::from_rank(!stored))
    }

    /// The rank of a node's cost. One that was not reached ranks last.
    #[inline(always)]
    pub(crate) fn rank(&self, node: u32) -> u64 {
        !self.costs[node as usize]
    }

    pub(crate) fn forget(&mut self, node: u32) {
        self.costs[node as usize] = 0;
    }

    /// Records a way that is known to be an improvement.
    #[inline(always)]
    pub(crate) fn set(&mut self, node: u32, cost: Cost, link: Link) {
        let index = node as usize;
        self.costs[index] = !cost.rank();
        self.links[index] = link;
        if !std::mem::replace(&mut self.is_written[index / BLOCK], true) {
            self.written.push((index / BLOCK) as u32);
        }
    }

    /// No more nodes than this have a cost.
    pub(crate) fn most_reached(&self) -> usize {
        self.written.len() * BLOCK
    }

    /// The link of a node that has a cost.
    #[inline]
    pub(crate) fn link(&self, node: u32) -> Link {
        self.links[node as usize]
    }

    #[inline]
    pub(crate) fn is_closed(&self, node: u32) -> bool {
        self.closed[node as usize / BLOCK] >> (node as usize % BLOCK) & 1 != 0
    }
}

impl<Cost: Rank + PartialOrd, Link: Copy + Default> NodeStore for WideStore<Cost, Link> {
    type Cost = Cost;
    type Link = Link;

    #[inline(always)]
    fn improve(&mut self, node: u32, cost: Cost, link: Link) -> bool {
        let index = node as usize;
        if !cost.rank() <= self.costs[index] || (!self.reopens && self.is_closed(node)) {
            return false;
        }
        self.set(node, cost, link);
        true
    }

    #[inline(always)]
    fn close(&mut self, node: u32, cost: Cost) -> bool {
        let current = self.costs[node as usize] == !cost.rank();
        self.closed[node as usize / BLOCK] |= u32::from(current) << (node as usize % BLOCK);
        current
    }
}
