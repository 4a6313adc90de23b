//! The fast open list: a ring of buckets by priority, each last in, first out (after Dial, 1969).
//!
//! It serves searches whose priorities never fall. With buckets one unit wide it is exact. With
//! wider ones it is [`Loose`].

use super::best_first::{Entry, OpenList};
use super::heap::{Heap, Rank};
use super::loose::Loose;

/// More than a step of A* among walls can add to f, in the whole numbers that stand for 1 and √2.
const BUCKETS: usize = 4096;
const WORDS: usize = BUCKETS / 64;
/// Slots are chained into the free list this many at a time.
const SLOTS_PER_GROWTH: u32 = 32;

/// A priority that can be sorted into buckets.
pub(crate) trait Bucketed: Rank + Default + PartialOrd {
    /// `scale` is the base-2 logarithm of a bucket's width for whole numbers, and the reciprocal of
    /// that width for floats.
    fn bucket(self, scale: Self) -> u64;
    fn just_below(self) -> Option<Self>;
}

impl Bucketed for u32 {
    #[inline(always)]
    fn bucket(self, scale: Self) -> u64 {
        u64::from(self) >> (scale & 63)
    }

    fn just_below(self) -> Option<Self> {
        self.checked_sub(1)
    }
}

impl Bucketed for f64 {
    #[inline(always)]
    fn bucket(self, scale: Self) -> u64 {
        (self * scale) as i64 as u64
    }

    fn just_below(self) -> Option<Self> {
        (self > 0.0).then(|| self.next_down())
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot<Cost> {
    entry: Entry<Cost>,
    /// The next slot of the bucket or of the free list; 0 ends both.
    next: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Ring<Cost> {
    heads: [u32; BUCKETS],
    /// A bit for each bucket in use.
    used: [u64; WORDS],
    slots: Vec<Slot<Cost>>,
    free: u32,
    /// The bucket being emptied, counted from priority 0.
    cursor: u64,
    /// Entries that lay more than a turn of the ring ahead, and the first bucket among them.
    far: Heap,
    first_far: u64,
    scale: Cost,
    ceiling: Cost,
    /// Entries that came up above the ceiling.
    held: Vec<Entry<Cost>>,
}

impl<Cost: Bucketed> Default for Ring<Cost> {
    fn default() -> Self {
        Self {
            heads: [0; BUCKETS],
            used: [0; WORDS],
            slots: Vec::new(),
            free: 0,
            cursor: 0,
            far: Heap::default(),
            first_far: u64::MAX,
            scale: Cost::default(),
            ceiling: Cost::default(),
            held: Vec::new(),
        }
    }
}

impl<Cost: Bucketed> Ring<Cost> {
    /// Empties the ring for a search whose priorities start at `floor`. It hands out none above
    /// `ceiling`.
    pub(crate) fn reset(&mut self, scale: Cost, floor: Cost, ceiling: Cost) {
        for (bits, heads) in self.used.iter_mut().zip(self.heads.as_chunks_mut::<64>().0) {
            while *bits != 0 {
                heads[bits.trailing_zeros() as usize] = 0;
                *bits &= *bits - 1;
            }
        }
        self.slots.clear();
        self.slots.push(Slot::default());
        self.far.clear();
        self.held.clear();
        (self.free, self.first_far) = (0, u64::MAX);
        (self.scale, self.cursor, self.ceiling) = (scale, floor.bucket(scale), ceiling);
    }

    /// Takes out every entry, whatever the ceiling.
    pub(crate) fn drain(&mut self) -> Vec<Entry<Cost>> {
        let mut entries = std::mem::take(&mut self.held);
        while self.heads[self.cursor as usize % BUCKETS] != 0 || self.turn().is_some() {
            entries.push(self.unlink());
        }
        entries
    }

    #[cold]
    fn hold(&mut self, priority: Cost, cost: Cost, node: u32) {
        self.held.push(Entry { priority, cost, node });
    }

    /// The bucket that the search has come to.
    pub(crate) fn cursor(&self) -> u64 {
        self.cursor
    }

    /// The next entry, if it lies in the same bucket as the last.
    #[inline(always)]
    pub(crate) fn pop_tied(&mut self) -> Option<Entry<Cost>> {
        let head = self.heads[self.cursor as usize % BUCKETS];
        (head != 0 && self.slots[head as usize].entry.priority <= self.ceiling)
            .then(|| self.unlink())
    }

    /// Takes the newest entry of the cursor's bucket, which must have one.
    #[inline(always)]
    fn unlink(&mut self) -> Entry<Cost> {
        let head = &mut self.heads[self.cursor as usize % BUCKETS];
        let slot = &mut self.slots[*head as usize];
        let after = std::mem::replace(&mut slot.next, self.free);
        self.free = std::mem::replace(head, after);
        slot.entry
    }

    #[inline(always)]
    fn link(&mut self, bucket: usize, entry: Entry<Cost>) {
        if self.free == 0 {
            self.grow();
        }
        let index = self.free;
        let slot = &mut self.slots[index as usize];
        self.free = slot.next;
        *slot = Slot { entry, next: std::mem::replace(&mut self.heads[bucket], index) };
        self.used[bucket / 64] |= 1 << (bucket % 64);
    }

    #[cold]
    fn grow(&mut self) {
        self.free = self.slots.len() as u32;
        let chain = (self.free + 1..self.free + SLOTS_PER_GROWTH).chain([0]);
        self.slots.extend(chain.map(|next| Slot { entry: Entry::default(), next }));
    }

    /// Takes the entry in parts: a whole one would be built in memory on the usual path too.
    #[cold]
    fn push_far(&mut self, bucket: u64, priority: Cost, cost: Cost, node: u32) {
        let entry = Entry { priority, cost, node };
        if bucket < self.cursor {
            // Only the rounding of floats lets a priority fall.
            return self.link(self.cursor as usize % BUCKETS, entry);
        }
        self.first_far = self.first_far.min(bucket);
        self.far.push(entry);
    }

    /// Moves the cursor to the first of the far entries, and brings in those of that bucket.
    #[cold]
    fn pull_far(&mut self) {
        self.cursor = std::mem::replace(&mut self.first_far, u64::MAX);
        while let Some(entry) = OpenList::<Cost>::pop(&mut self.far) {
            let bucket = entry.priority.bucket(self.scale);
            if bucket > self.cursor {
                return self.push_far(bucket, entry.priority, entry.cost, entry.node);
            }
            self.link(self.cursor as usize % BUCKETS, entry);
        }
    }

    /// Leaves an empty bucket for the next one in use, if there is one under the ceiling.
    #[inline(always)]
    fn turn(&mut self) -> Option<()> {
        let bucket = self.cursor as usize % BUCKETS;
        let word = bucket / 64;
        self.used[word] &= !(1 << (bucket % 64));
        let ahead = self.used[word] >> (bucket % 64);
        let next = if ahead != 0 {
            self.cursor + u64::from(ahead.trailing_zeros())
        } else {
            let bits = |words: usize| self.used[(word + words) % WORDS];
            (1..WORDS + 1).find(|&words| bits(words) != 0).map_or(u64::MAX, |words| {
                self.cursor
                    + (words * 64 + bits(words).trailing_zeros() as usize - bucket % 64) as u64
            })
        };
        if next < self.first_far {
            self.cursor = next;
        } else if self.first_far == u64::MAX {
            return None;
        } else {
            self.pull_far();
        }
        Some(())
    }
}

impl<Cost: Bucketed> OpenList<Cost> for Ring<Cost> {
    #[inline(always)]
    fn push(&mut self, entry: Entry<Cost>) {
        let bucket = entry.priority.bucket(self.scale);
        if bucket.wrapping_sub(self.cursor) < BUCKETS as u64 {
            self.link(bucket as usize % BUCKETS, entry);
        } else {
            self.push_far(bucket, entry.priority, entry.cost, entry.node);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<Cost>> {
        loop {
            if self.heads[self.cursor as usize % BUCKETS] == 0 {
                self.turn()?;
            }
            let entry = self.unlink();
            if entry.priority <= self.ceiling {
                return Some(entry);
            }
            self.hold(entry.priority, entry.cost, entry.node);
            if self.cursor > self.ceiling.bucket(self.scale) {
                return None;
            }
        }
    }
}

impl<Cost: Bucketed> Loose<Cost> for Ring<Cost> {
    fn ceiling(&self) -> Cost {
        self.ceiling
    }

    fn passed_ceiling(&self) -> bool {
        !self.held.is_empty()
    }

    fn keep_below(&mut self, priority: Cost) -> bool {
        let below = priority.just_below().filter(|below| below.bucket(self.scale) >= self.cursor);
        below.map(|below| self.ceiling = below).is_some()
    }
}
