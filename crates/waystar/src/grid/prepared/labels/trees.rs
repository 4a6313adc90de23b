//! Trees of cheapest ways that stop where the hubs so far already give the cost: the pruned search
//! of Akiba, Iwata and Yoshida (2013).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::hierarchy::Arc;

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

/// A corner in a tree, which is a list of these: each is followed by all that lie below it, and
/// first by its largest branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub corner: u32,
    pub weight: u32,
    /// A place in the list. The root is its own parent.
    pub parent: u32,
    /// Itself, and all below it.
    pub size: u32,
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

/// From any order in which parents come first to that of a tree.
fn arrange(branches: &mut [Branch]) -> Vec<Branch> {
    // The largest child of each, and its size.
    let mut largest = vec![[0; 2]; branches.len()];
    for child in (1..branches.len()).rev() {
        let Branch { parent, size, .. } = branches[child];
        branches[parent as usize].size += size;
        if size >= largest[parent as usize][1] {
            largest[parent as usize] = [child as u32, size];
        }
    }
    // The place of each, and that of its next small child.
    let mut places = vec![[0, 1 + largest[0][1]]; branches.len()];
    let mut tree = vec![branches[0]; branches.len()];
    for (child, &branch) in branches.iter().enumerate().skip(1) {
        let [parent, next] = &mut places[branch.parent as usize];
        let place = match largest[branch.parent as usize][0] == child as u32 {
            true => *parent + 1,
            false => std::mem::replace(next, *next + branch.size),
        };
        tree[place as usize] = Branch { parent: *parent, ..branch };
        places[child] = [place, place + 1 + largest[child][1]];
    }
    tree
}
