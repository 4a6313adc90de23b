//! How many ticks each node is from one goal, for an agent that is alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::roadmap::{Node, Roadmap};
use crate::{Error, memory};

/// The distance of a node that has no way to the goal, or that the search has not come to.
pub(crate) const FAR: u32 = u32::MAX;

/// A breadth-first search back from the goal, which goes only as far as it is asked to.
///
/// The default has no goal, and every node is [`FAR`] from it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Distances {
    /// These tables are most of the memory, so they take two bytes a node until a distance needs
    /// more. One of the two is empty.
    narrow: Vec<u16>,
    wide: Vec<u32>,
    /// The nodes at the distance `reach`. All nearer ones are known.
    rim: Vec<Node>,
    reach: u32,
}

impl Distances {
    pub(crate) fn new(map: &Roadmap, goal: Node) -> Result<Self, Error> {
        let mut narrow = memory::filled(map.len(), u16::MAX)?;
        narrow[goal as usize] = 0;
        Ok(Self { narrow, wide: Vec::new(), rim: vec![goal], reach: 0 })
    }

    /// What a table of this map takes at first.
    pub(crate) fn least_bytes(map: &Roadmap) -> u64 {
        (map.len() * size_of::<u16>() + size_of::<Self>()) as u64
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.narrow[..]) + size_of_val(&self.wide[..]) + size_of::<Self>()) as u64
    }

    #[inline(always)]
    pub(crate) fn of(&self, node: Node) -> u32 {
        match self.narrow.get(node as usize) {
            Some(&u16::MAX) => FAR,
            Some(&distance) => distance.into(),
            None => self.wide.get(node as usize).copied().unwrap_or(FAR),
        }
    }

    /// Searches on until `is_enough`, or until every distance is known. `queue` is scratch.
    #[inline]
    pub(crate) fn spread(
        &mut self,
        map: &Roadmap,
        queue: &mut Vec<Node>,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<(), Error> {
        while !self.rim.is_empty() && !is_enough(self) {
            self.advance(map, queue)?;
        }
        Ok(())
    }

    /// Follows an edit that changed the steps of some nodes, and perhaps added nodes. It takes as
    /// long as the distances that change (Ramalingam and Reps, 1996).
    pub(crate) fn repair(&mut self, map: &Roadmap, changed: &[Node]) {
        match self.wide.is_empty() {
            true => lengthen(&mut self.narrow, map.len(), u16::MAX),
            false => lengthen(&mut self.wide, map.len(), FAR),
        }
        let by_best_step = |table: &Self, node| {
            let beyond = map.steps(node).iter().map(|step| table.of(step.to));
            beyond.min().unwrap_or(FAR).saturating_add(1)
        };
        let (mut doubted, mut seeds) = (changed.to_vec(), changed.to_vec());
        while let Some(node) = doubted.pop() {
            let distance = self.of(node);
            if distance != 0 && distance < by_best_step(self, node) {
                self.set(node, FAR);
                seeds.push(node);
                map.for_each_source(node, |source| doubted.push(source));
            }
        }
        let offers = seeds.iter().map(|&node| Reverse((by_best_step(self, node), node)));
        let mut offers = BinaryHeap::from_iter(offers);
        let (mut rim, mut has_moved) = (std::mem::take(&mut self.rim), seeds.len() > changed.len());
        while let Some(Reverse((distance, node))) = offers.pop() {
            if distance <= self.reach && distance < self.of(node) {
                self.set(node, distance);
                has_moved = true;
                rim.extend((distance == self.reach).then_some(node));
                map.for_each_source(node, |source| {
                    offers.extend(
                        (distance + 1 < self.of(source)).then_some(Reverse((distance + 1, source))),
                    );
                });
            }
        }
        if has_moved {
            rim.retain(|&node| self.of(node) == self.reach);
            rim.sort_unstable();
            rim.dedup();
        }
        self.rim = rim;
    }

    fn set(&mut self, node: Node, distance: u32) {
        match self.narrow.get_mut(node as usize) {
            Some(narrow) => *narrow = distance as u16,
            None => self.wide[node as usize] = distance,
        }
    }

    fn advance(&mut self, map: &Roadmap, queue: &mut Vec<Node>) -> Result<(), Error> {
        if queue.len() <= map.len() {
            *queue = memory::filled(map.len() + 1, 0)?;
        }
        self.reach += 1;
        if self.reach == u32::from(u16::MAX) {
            self.wide = memory::collect((0..map.len() as Node).map(|node| self.of(node)))?;
            self.narrow = Vec::new();
        }
        let count = match self.wide.is_empty() {
            true => widen(map, &self.rim, &mut self.narrow, [self.reach as u16, u16::MAX], queue),
            false => widen(map, &self.rim, &mut self.wide, [self.reach, FAR], queue),
        };
        self.rim.clear();
        self.rim.extend_from_slice(&queue[..count]);
        if count == 0 {
            self.rim.shrink_to_fit();
        }
        Ok(())
    }
}

/// Grows a table by little more than it needs, and not for every new node.
fn lengthen<T: Copy>(table: &mut Vec<T>, length: usize, unknown: T) {
    if length > table.capacity() {
        table.reserve_exact(length + length / 64 - table.len());
    }
    table.resize(length, unknown);
}

/// Gives the distance `reach` to the new nodes around `rim`, lists them, and counts them.
#[inline(never)]
fn widen<T: Copy + Ord>(
    map: &Roadmap,
    rim: &[Node],
    table: &mut [T],
    [reach, unknown]: [T; 2],
    found: &mut [Node],
) -> usize {
    let mut count = 0;
    for &node in rim {
        map.for_each_source(node, |source| {
            if table[source as usize] == unknown {
                table[source as usize] = reach;
                found[count] = source;
                count += 1;
            }
        });
    }
    count
}
