//! The open list that always works: any priorities, in any order, with an exact tie-break.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::TieBreak;
use super::best_first::{Entry, OpenList};

/// A cost that is never negative or NaN, and so can be ordered by a whole number.
pub(crate) trait Rank: Copy {
    fn rank(self) -> u64;
    fn from_rank(rank: u64) -> Self;
}

impl Rank for u32 {
    #[inline]
    fn rank(self) -> u64 {
        self.into()
    }

    #[inline]
    fn from_rank(rank: u64) -> Self {
        rank as u32
    }
}

impl Rank for u64 {
    #[inline]
    fn rank(self) -> u64 {
        self
    }

    #[inline]
    fn from_rank(rank: u64) -> Self {
        rank
    }
}

impl Rank for f64 {
    #[inline]
    fn rank(self) -> u64 {
        // Adding zero turns -0.0, whose sign bit would sort it last, into 0.0.
        (self + 0.0).to_bits()
    }

    #[inline]
    fn from_rank(rank: u64) -> Self {
        f64::from_bits(rank)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    priority: u64,
    /// The complement of g under `deepest`, and the time of arrival under `oldest`.
    first_tie: u64,
    /// The other of the two, so that the order is total and the entry keeps its g.
    second_tie: u64,
    node: u32,
}

/// A binary heap. Under `deepest`, entries of equal f and g leave oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heap {
    entries: BinaryHeap<Reverse<Ranked>>,
    tie_break: TieBreak,
    arrivals: u64,
}

impl Heap {
    pub(crate) fn new(tie_break: TieBreak) -> Self {
        Self { tie_break, ..Self::default() }
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
    }
}

impl<Cost: Rank> OpenList<Cost> for Heap {
    #[inline]
    fn push(&mut self, entry: Entry<Cost>) {
        self.arrivals += 1;
        let (first_tie, second_tie) = match self.tie_break {
            TieBreak::Deepest => (!entry.cost.rank(), self.arrivals),
            TieBreak::Oldest => (self.arrivals, !entry.cost.rank()),
        };
        self.entries.push(Reverse(Ranked {
            priority: entry.priority.rank(),
            first_tie,
            second_tie,
            node: entry.node,
        }));
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry<Cost>> {
        let Reverse(ranked) = self.entries.pop()?;
        let depth = match self.tie_break {
            TieBreak::Deepest => ranked.first_tie,
            TieBreak::Oldest => ranked.second_tie,
        };
        Some(Entry {
            priority: Cost::from_rank(ranked.priority),
            cost: Cost::from_rank(!depth),
            node: ranked.node,
        })
    }
}
