//! Trees of cheapest ways that stop where the hubs so far already give the cost: the pruned search
//! of Akiba, Iwata and Yoshida (2013).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::hierarchy::Arc;
use crate::hierarchy::cover::{Branch, arrange};

/// No way is this heavy, so that two of them and [`FAR`] still add up in 31 bits.
pub(super) const HEAVIEST: u32 = 1 << 29;
/// Stands for "no way".
pub(super) const FAR: u32 = 1 << 30;

/// The corners, each with its neighbours and the weights of the ways to them.
pub(super) struct Network {
    first: Vec<usize>,
    edges: Vec<[u32; 2]>,
}

impl Network {
    /// For arcs in the order of their tails.
    pub(super) fn new(corners: usize, arcs: &[Arc<f64>]) -> Self {
        let first = (0..=corners as u32).map(|tail| arcs.partition_point(|arc| arc.tail < tail));
        let edges = arcs.iter().map(|arc| [arc.head, arc.weight as u32]);
        Self { first: first.collect(), edges: edges.collect() }
    }

    pub(super) fn corners(&self) -> usize {
        self.first.len() - 1
    }

    fn edges(&self, corner: u32) -> &[[u32; 2]] {
        &self.edges[self.first[corner as usize]..self.first[corner as usize + 1]]
    }
}

/// A hub in the label of a corner. Hubs are numbered from the most important on.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub hub: u32,
    pub weight: u32,
    /// Where the way to the hub begins among the trails.
    pub trail: u32,
}

#[derive(Default)]
pub(super) struct Grower {
    /// The weight and the parent of each corner, and the weight from the root to each hub. All
    /// weights are [`FAR`] between searches.
    reached: Vec<[u32; 2]>,
    to_hubs: Vec<u32>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<u64>>,
    settled: Vec<Branch>,
}

impl Grower {
    /// `None` if a way is too heavy.
    pub(super) fn tree(
        &mut self,
        network: &Network,
        labels: &[Vec<Entry>],
        root: u32,
    ) -> Option<Vec<Branch>> {
        let Self { reached, to_hubs, touched, queue, settled } = self;
        reached.resize(labels.len(), [FAR, 0]);
        to_hubs.resize(labels.len(), FAR);
        let own = &labels[root as usize];
        own.iter().for_each(|entry| to_hubs[entry.hub as usize] = entry.weight);
        settled.clear();
        reached[root as usize] = [0, 0];
        touched.push(root);
        queue.push(Reverse(root.into()));
        while let Some(Reverse(key)) = queue.pop() {
            let (weight, corner) = ((key >> 32) as u32, key as u32);
            let [least, parent] = reached[corner as usize];
            let covers = |entry: &Entry| to_hubs[entry.hub as usize] + entry.weight <= weight;
            if least < weight || labels[corner as usize].iter().rev().any(covers) {
                continue;
            }
            for &[next, step] in network.edges(corner) {
                let (known, weight) = (&mut reached[next as usize], weight + step);
                if weight < known[0] {
                    if known[0] == FAR {
                        touched.push(next);
                    }
                    *known = [weight, settled.len() as u32];
                    queue.push(Reverse(u64::from(weight) << 32 | u64::from(next)));
                }
            }
            settled.push(Branch { corner, weight, parent, size: 1 });
        }
        own.iter().for_each(|entry| to_hubs[entry.hub as usize] = FAR);
        touched.drain(..).for_each(|corner| reached[corner as usize][0] = FAR);
        settled.iter().all(|branch| branch.weight < HEAVIEST).then(|| arrange(settled))
    }
}
