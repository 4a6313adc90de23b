//! One side of a query: all that can be reached upward from some seeds.
//!
//! Links lead to smaller ranks, so a climb takes the ranks in their order and needs no queue of costs.

use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::distances::Queue;
use super::links::Lists;
use super::{Hierarchy, Seed, Weight};

/// Stands for the rank below a seed.
const SEEDED: u32 = u32::MAX;
/// So many of the first ranks have a slot in an array. Further down a climb meets so few nodes that
/// a table in the cache beats an array for all, which would miss it each time.
const DENSE: usize = 1 << 15;
/// The array is made only after a climb that met more nodes than this. Below labels most meet a few.
const FEW: usize = 48;

#[derive(Clone, Copy, Debug)]
struct Slot<W> {
    cost: W,
    /// The rank that it was reached from, and the link; or [`SEEDED`], and the index of the seed.
    parent: [u32; 2],
}

#[derive(Debug, Default)]
pub(super) struct Side<W> {
    /// For the dense ranks.
    costs: Vec<W>,
    /// Likewise, with one more that takes what is not to be kept.
    parents: Vec<[u32; 2]>,
    sparse: HashMap<u32, Slot<W>, FixedState>,
    /// A bit for each of the dense ranks that was reached.
    marks: Vec<u64>,
    /// The sparse ranks that were reached and not yet taken.
    waiting: BinaryHeap<u32>,
    /// For the search of a core.
    queue: Queue,
    /// Where the climb entered the top, least important first, and at what cost.
    pub entries: Vec<(u32, W)>,
    pub expanded: u64,
}

/// A cheaper way down to a node shows that no cheapest way goes up through it.
#[inline(always)]
fn is_stalled<W: Weight>(
    links: Lists<'_, W>,
    (side, rank, cost): (usize, u32, W),
    known: impl Fn(u32) -> W,
) -> bool {
    links.of(rank, 1 - side).any(|(up, weight)| known(up).plus(weight) < cost)
}

impl<W: Weight> Side<W> {
    const UNREACHED: Slot<W> = Slot { cost: W::INFINITE, parent: [0; 2] };

    /// Settles all that can be reached upward below the top, and shows each to `settled`.
    #[inline(always)]
    pub(super) fn climb(
        &mut self,
        hierarchy: &Hierarchy<W>,
        side: usize,
        seeds: &[Seed<W>],
        mut settled: impl FnMut(u32, W),
    ) {
        let (links, ranks, top) = (hierarchy.links.lists(), &*hierarchy.ranks, hierarchy.top);
        self.reset(ranks.len());
        for (index, seed) in (0..).zip(seeds) {
            self.reach(ranks[seed.node as usize], seed.cost, [SEEDED, index]);
        }
        let mut last = u32::MAX;
        while let Some(rank) = self.waiting.pop().or_else(|| self.marked_before(last)) {
            let cost = self.cost(rank);
            (last, self.expanded) = (rank, self.expanded + 1);
            if rank < top {
                self.entries.push((rank, cost));
                continue;
            }
            if rank as usize <= self.costs.len() {
                if self.expand_dense((links, top), side, rank, cost) {
                    settled(rank, cost);
                }
            } else if !is_stalled(links, (side, rank, cost), |up| self.cost(up)) {
                settled(rank, cost);
                for (link, (up, weight)) in links.range(rank, side).zip(links.of(rank, side)) {
                    if self.reach(up, cost.plus(weight), [rank, link as u32]) && up >= top {
                        links.prefetch(up);
                    }
                }
            }
        }
    }

    /// The same step where all that lies above is dense, and so needs no table. False if it is stalled.
    #[inline(always)]
    fn expand_dense(
        &mut self,
        (links, top): (Lists<'_, W>, u32),
        side: usize,
        rank: u32,
        cost: W,
    ) -> bool {
        let (costs, parents, marks) =
            (&mut self.costs[..], &mut self.parents[..], &mut self.marks[..]);
        // Only in a forged file does a link lead down.
        let known = |up: u32| costs.get(up as usize).copied().unwrap_or(W::INFINITE);
        if is_stalled(links, (side, rank, cost), known) {
            return false;
        }
        let nowhere = costs.len();
        for (link, (up, weight)) in links.range(rank, side).zip(links.of(rank, side)) {
            let (up, cost) = (up as usize, cost.plus(weight));
            let Some(known) = costs.get_mut(up) else { continue };
            if (*known == W::INFINITE) & (up >= top as usize) {
                links.prefetch(up as u32);
            }
            parents[select_unpredictable(cost < *known, up, nowhere)] = [rank, link as u32];
            *known = known.least(cost);
            marks[up / 64] |= 1 << (up % 64);
        }
        true
    }

    fn reset(&mut self, nodes: usize) {
        for (costs, marks) in self.costs.chunks_mut(64).zip(&mut self.marks) {
            while *marks != 0 {
                costs[marks.trailing_zeros() as usize] = W::INFINITE;
                *marks &= *marks - 1;
            }
        }
        let wanted = if self.sparse.len() > FEW { DENSE } else { self.costs.len() };
        self.costs.resize(nodes.min(wanted), W::INFINITE);
        self.parents.resize(self.costs.len() + 1, [0; 2]);
        self.marks.resize(self.costs.len().div_ceil(64), 0);
        self.sparse.clear();
        self.waiting.clear();
        self.entries.clear();
        self.queue.clear();
        self.expanded = 0;
    }

    /// The largest dense rank below `rank` that was reached.
    #[inline(always)]
    fn marked_before(&self, rank: u32) -> Option<u32> {
        let last = rank.min(self.costs.len() as u32).checked_sub(1)?;
        let (mut word, mut marks) = (last / 64, self.marks[last as usize / 64]);
        marks &= u64::MAX >> (63 - last % 64);
        while marks == 0 {
            word = word.checked_sub(1)?;
            marks = self.marks[word as usize];
        }
        Some(64 * word + marks.ilog2())
    }

    /// Whether that is the cheapest way there so far.
    #[inline(always)]
    fn reach(&mut self, rank: u32, cost: W, parent: [u32; 2]) -> bool {
        let (known, known_parent) = match self.costs.get_mut(rank as usize) {
            Some(known) => {
                self.marks[rank as usize / 64] |= 1 << (rank % 64);
                (known, &mut self.parents[rank as usize])
            }
            None => {
                let slot = self.sparse.entry(rank).or_insert_with(|| {
                    self.waiting.push(rank);
                    Self::UNREACHED
                });
                (&mut slot.cost, &mut slot.parent)
            }
        };
        let is_cheaper = cost < *known;
        *known_parent = select_unpredictable(is_cheaper, parent, *known_parent);
        *known = known.least(cost);
        is_cheaper
    }

    #[inline(always)]
    fn slot(&self, rank: u32) -> Slot<W> {
        match self.costs.get(rank as usize) {
            Some(&cost) => Slot { cost, parent: self.parents[rank as usize] },
            None => self.sparse.get(&rank).copied().unwrap_or(Self::UNREACHED),
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, rank: u32) -> W {
        let sparse = || self.sparse.get(&rank).map_or(W::INFINITE, |slot| slot.cost);
        self.costs.get(rank as usize).copied().unwrap_or_else(sparse)
    }

    pub(super) fn enter_core(&mut self) {
        for &(rank, cost) in &self.entries {
            self.queue.push(rank, cost);
        }
    }

    /// The nearest node of the core that has not been taken yet.
    pub(super) fn pop_in_core(&mut self) -> Option<(u32, W)> {
        let mut queue = std::mem::take(&mut self.queue);
        let nearest = queue.pop(|rank| self.cost(rank));
        self.queue = queue;
        nearest
    }

    pub(super) fn relax_in_core(&mut self, links: Lists<'_, W>, side: usize, rank: u32, cost: W) {
        for (link, (next, weight)) in links.range(rank, side).zip(links.of(rank, side)) {
            if self.reach(next, cost.plus(weight), [rank, link as u32]) {
                self.queue.push(next, cost.plus(weight));
            }
        }
    }

    /// Appends the links from `rank` back to a seed, and gives the index of that. `None` is for a
    /// file that was forged.
    pub(super) fn descend(&self, mut rank: u32, taken: &mut Vec<u32>) -> Option<usize> {
        for _ in 0..=self.expanded {
            let slot = Some(self.slot(rank)).filter(|slot| slot.cost < W::INFINITE)?;
            match slot.parent {
                [SEEDED, index] => return Some(index as usize),
                [below, link] => {
                    taken.push(link);
                    rank = below;
                }
            }
        }
        None
    }
}
