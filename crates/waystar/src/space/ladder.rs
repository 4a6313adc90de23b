//! An open list for any cost type, which sorts only the entries that are about to leave.
//!
//! It is a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) with a sorted stack in front. The
//! stack takes any priority at or below the current level, so priorities need not rise, as they do
//! not under a weight or an inconsistent heuristic.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::Cost;
use crate::search::best_first::{Entry, OpenList};

const DIGIT_BITS: u32 = 4;
const BUCKETS: usize = (64 / DIGIT_BITS as usize) << DIGIT_BITS;
/// So few entries are quicker to sort than to spread over buckets.
const FEW: usize = 24;
/// An emptied bucket with room for more than this gives its memory back.
const KEPT_CAPACITY: usize = 1024;

/// Greater leaves sooner: the least f, and then the largest g.
#[inline(always)]
fn urgency<C: Cost>(entry: &Entry<C>) -> (Reverse<u64>, u64) {
    (Reverse(entry.priority.rank()), entry.cost.rank())
}

#[derive(Clone)]
struct Urgent<C>(Entry<C>);

impl<C: Cost> Ord for Urgent<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        urgency(&self.0).cmp(&urgency(&other.0))
    }
}

impl<C: Cost> PartialOrd for Urgent<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Urgent<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Urgent<C> {}

/// Hands entries back by least f, and among those by largest g.
#[derive(Clone)]
pub(super) struct Ladder<C> {
    /// Priorities of a higher rank than this are in `buckets`.
    level: u64,
    /// Sorted, with the next to leave at the end.
    stack: Vec<Entry<C>>,
    /// Entries that belong too far down the stack to be inserted there.
    heap: BinaryHeap<Urgent<C>>,
    /// By the highest digit in which a rank differs from `level`, and then by that digit. A small
    /// search never needs them.
    buckets: Vec<Vec<Entry<C>>>,
    occupied: [u64; BUCKETS / 64],
    len: usize,
}

impl<C: Cost> Ladder<C> {
    pub(super) fn new() -> Self {
        Self {
            level: u64::MAX,
            stack: Vec::with_capacity(2 * FEW + 1),
            heap: BinaryHeap::new(),
            buckets: Vec::new(),
            occupied: [0; BUCKETS / 64],
            len: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn file(&mut self, entry: Entry<C>) {
        let rank = entry.priority.rank();
        let place = (rank ^ self.level).ilog2() / DIGIT_BITS;
        let digit = (rank >> (place * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
        let bucket = (place as usize) << DIGIT_BITS | digit;
        self.buckets[bucket].push(entry);
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
    }

    /// Moves to a new level, and puts each of `entries` on its side of it.
    fn spread(&mut self, entries: &mut Vec<Entry<C>>, level: u64) {
        self.level = level;
        entries.retain(|&entry| {
            let stays = entry.priority.rank() <= level;
            if !stays {
                self.file(entry);
            }
            stays
        });
    }

    #[cold]
    fn start_buckets(&mut self) {
        self.buckets.resize_with(BUCKETS, Vec::new);
        let mut entries = std::mem::take(&mut self.stack);
        entries.extend(self.heap.drain().map(|urgent| urgent.0));
        entries.sort_by_key(urgency);
        let least = entries[entries.len() - 1].priority.rank();
        self.spread(&mut entries, least);
        self.stack = entries;
    }

    /// Fills the empty stack from the lowest bucket.
    fn climb(&mut self) -> Option<()> {
        let word = self.occupied.iter().position(|&bits| bits != 0)?;
        let bucket = word * 64 + self.occupied[word].trailing_zeros() as usize;
        self.occupied[word] &= self.occupied[word] - 1;
        let mut spare = std::mem::take(&mut self.stack);
        if spare.capacity() > KEPT_CAPACITY {
            spare = Vec::new();
        }
        let mut entries = std::mem::replace(&mut self.buckets[bucket], spare);
        let ranks = entries.iter().map(|entry| entry.priority.rank());
        if entries.len() <= FEW {
            self.level = ranks.max()?;
        } else {
            let least = ranks.min()?;
            self.spread(&mut entries, least);
            if entries.capacity() > KEPT_CAPACITY {
                entries.shrink_to_fit();
            }
        }
        entries.sort_unstable_by_key(urgency);
        self.stack = entries;
        Some(())
    }
}

impl<C: Cost> OpenList<C> for Ladder<C> {
    #[inline(always)]
    fn push(&mut self, entry: Entry<C>) {
        self.len += 1;
        if entry.priority.rank() > self.level {
            return self.file(entry);
        }
        let key = urgency(&entry);
        let mut place = self.stack.len();
        if place > 2 * FEW && urgency(&self.stack[place - 2 * FEW]) > key {
            return self.heap.push(Urgent(entry));
        }
        self.stack.push(entry);
        while place > 0 && urgency(&self.stack[place - 1]) > key {
            self.stack[place] = self.stack[place - 1];
            place -= 1;
        }
        self.stack[place] = entry;
        if self.buckets.is_empty() && self.stack.len() > 2 * FEW {
            self.start_buckets();
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<C>> {
        self.len = self.len.checked_sub(1)?;
        if let Some(Urgent(waiting)) = self.heap.peek()
            && self.stack.last().is_none_or(|top| urgency(waiting) > urgency(top))
        {
            return self.heap.pop().map(|urgent| urgent.0);
        }
        if self.stack.is_empty() {
            self.climb()?;
        }
        self.stack.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn leaves_in_the_order_of_a_binary_heap() {
        let mut random = Random::new(1);
        for spread in [1, 3, 40, 1000, 1 << 30] {
            let (mut ladder, mut heap) = (Ladder::<u64>::new(), BinaryHeap::new());
            for round in 0..6000 {
                for _ in 0..random.below(if round < 3000 { 4 } else { 1 }) {
                    let priority = (round / 50 + random.below(spread)) as u64;
                    let entry = Entry { priority, cost: random.below(9) as u64, node: 0 };
                    ladder.push(entry);
                    heap.push(urgency(&entry));
                }
                assert_eq!(ladder.pop().map(|entry| urgency(&entry)), heap.pop());
                assert_eq!(ladder.len(), heap.len());
            }
        }
    }
}
