//! The open list that a plan calls for.

use std::collections::VecDeque;

use super::Cost;
use super::ladder::Ladder;
use crate::search::best_first::{Entry, OpenList};
use crate::search::heap::Heap;
use crate::search::plan::Plan;
use crate::{Algorithm, TieBreak};

#[derive(Clone)]
pub(super) enum Open<C> {
    Deepest(Ladder<C>),
    /// Holds the ranks of costs, and counts its entries.
    Oldest(Heap, usize),
    BreadthFirst(VecDeque<Entry<C>>),
}

impl<C: Cost> Open<C> {
    pub(super) fn new(plan: &Plan) -> Self {
        match (plan.algorithm, plan.tie_break) {
            (Algorithm::Bfs, _) => Self::BreadthFirst(VecDeque::new()),
            (_, TieBreak::Deepest) => Self::Deepest(Ladder::new()),
            (_, TieBreak::Oldest) => Self::Oldest(Heap::new(TieBreak::Oldest), 0),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Deepest(ladder) => ladder.len() * size_of::<Entry<C>>(),
            Self::Oldest(_, len) => len * size_of::<[u64; 4]>(),
            Self::BreadthFirst(queue) => queue.capacity() * size_of::<Entry<C>>(),
        }
    }
}

impl<C: Cost> OpenList<C> for Open<C> {
    #[inline(always)]
    fn push(&mut self, entry: Entry<C>) {
        match self {
            Self::Deepest(ladder) => ladder.push(entry),
            Self::Oldest(heap, len) => {
                let Entry { priority, cost, node } = entry;
                heap.push(Entry { priority: priority.rank(), cost: cost.rank(), node });
                *len += 1;
            }
            Self::BreadthFirst(queue) => queue.push_back(entry),
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<C>> {
        match self {
            Self::Deepest(ladder) => ladder.pop(),
            Self::Oldest(heap, len) => {
                let Entry { priority, cost, node } = heap.pop()?;
                *len -= 1;
                Some(Entry { priority: C::from_rank(priority), cost: C::from_rank(cost), node })
            }
            Self::BreadthFirst(queue) => queue.pop_front(),
        }
    }
}
