//! Which corners become hubs next: those on most of the ways that no hub covers yet, as a sample
//! of trees shows them (after Delling, Goldberg, Pajor and Werneck, 2014).

use std::collections::BinaryHeap;

use super::cover::Branch;

/// Trees laid end to end, from which the ways through a corner can be struck.
pub(super) struct Sample {
    items: Vec<Item>,
    /// For each corner, where its appearances begin in the two lists below.
    first: Vec<u32>,
    appearances: Vec<u32>,
    /// The ways from a root that pass an appearance and are still uncovered.
    ways: Vec<u32>,
    uncovered: usize,
}

#[derive(Clone, Copy)]
struct Item {
    parent: u32,
    /// The item after the last one below this.
    end: u32,
    appearance: u32,
}

impl Sample {
    pub(super) fn new<Weight>(corners: usize, trees: Vec<Vec<Branch<Weight>>>) -> Self {
        let mut first = vec![0; corners + 1];
        trees.iter().flatten().for_each(|branch| first[branch.corner as usize] += 1);
        (0..corners).for_each(|corner| first[corner + 1] += first[corner]);
        let count = first[corners] as usize;
        let (mut items, mut appearances) = (Vec::with_capacity(count), vec![0; count]);
        let mut ways = vec![0; count];
        for tree in trees {
            let root = items.len() as u32;
            for (item, Branch { corner, parent, size, .. }) in (root..).zip(tree) {
                first[corner as usize] -= 1;
                let appearance = first[corner as usize];
                (appearances[appearance as usize], ways[appearance as usize]) = (item, size);
                items.push(Item { parent: root + parent, end: item + size, appearance });
            }
        }
        Self { items, first, appearances, ways, uncovered: count }
    }

    /// Picks from `candidates`, best first, until no more than `share` of the ways is uncovered.
    pub(super) fn pick(mut self, candidates: &[u32], share: f64) -> Vec<u32> {
        let enough = (self.uncovered as f64 * share) as usize;
        let mut queue: BinaryHeap<_> =
            candidates.iter().map(|&corner| (self.worth(corner), corner)).collect();
        let mut picked = Vec::new();
        while let Some((once, corner)) = queue.pop().filter(|_| self.uncovered > enough) {
            // A corner's worth only falls, so it need not be looked at until it is on top.
            match self.worth(corner) {
                worth if worth < once => queue.push((worth, corner)),
                _ => {
                    self.cover(corner);
                    picked.push(corner);
                }
            }
        }
        picked
    }

    fn appearances_of(&self, corner: u32) -> std::ops::Range<usize> {
        self.first[corner as usize] as usize..self.first[corner as usize + 1] as usize
    }

    /// Any corner near a root lies on most of that tree's ways, so the two best trees count little.
    fn worth(&self, corner: u32) -> u64 {
        let (mut sum, mut best, mut second) = (0, 0, 0);
        for &ways in &self.ways[self.appearances_of(corner)] {
            sum += u64::from(ways);
            (best, second) = (best.max(ways), second.max(best.min(ways)));
        }
        8 * sum - 7 * (u64::from(best) + u64::from(second))
    }

    fn cover(&mut self, corner: u32) {
        for appearance in self.appearances_of(corner) {
            let (covered, top) = (self.ways[appearance], self.appearances[appearance]);
            if covered == 0 {
                continue;
            }
            self.uncovered -= covered as usize;
            let mut item = top;
            while self.items[item as usize].parent != item {
                item = self.items[item as usize].parent;
                self.ways[self.items[item as usize].appearance as usize] -= covered;
            }
            item = top;
            while item < self.items[top as usize].end {
                let Item { end, appearance, .. } = self.items[item as usize];
                let was_covered = std::mem::take(&mut self.ways[appearance as usize]) == 0;
                item = if was_covered { end } else { item + 1 };
            }
        }
    }
}
