//! The working memory of a query. It holds no fact about a graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::network::{Direction, Network};
use crate::search::best_first::{Entry, Frontier, OpenList};
use crate::search::flat_store::WideStore;
use crate::{Error, hierarchy};

/// Each node's cost, and the arc that it was reached by.
pub(super) type Store = WideStore<f64, u32>;
/// The link of a node that a search starts from.
pub(super) const NO_ARC: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// From the start, from the goals, and among junctions.
    pub(super) sides: [Side; 3],
    pub(super) whole: hierarchy::Scratch<u32>,
    pub(super) float: hierarchy::Scratch<f64>,
    pub(super) memo: hierarchy::Memo,
    pub path: Path,
}

/// The memory of one search in one direction.
#[derive(Debug, Default)]
pub(super) struct Side {
    pub store: Store,
    pub open: OpenHeap,
    nobody: (),
}

impl Side {
    /// Gets all the memory that grows with the graph, or says that there is none.
    pub(super) fn reserve(&mut self, network: &Network, direction: Direction) -> Result<(), Error> {
        self.store.reserve(network.nodes)?;
        network.lay_out(direction)
    }

    /// Forgets the last search, and opens the nodes that this one starts from.
    pub(super) fn begin(
        &mut self,
        nodes: usize,
        starts: &[u32],
    ) -> Frontier<'_, Store, OpenHeap, ()> {
        self.store.reset(nodes, true);
        self.open.0.clear();
        let mut frontier = self.frontier();
        starts.iter().for_each(|&node| frontier.offer(node, 0.0, NO_ARC, || 0.0));
        frontier
    }

    pub(super) fn frontier(&mut self) -> Frontier<'_, Store, OpenHeap, ()> {
        Frontier { nodes: &mut self.store, open: &mut self.open, observer: &mut self.nobody }
    }
}

/// An open list with no tie-break, which is cheaper to keep in order.
#[derive(Debug, Default)]
pub(super) struct OpenHeap(BinaryHeap<ByPriority>);

#[derive(Debug, PartialEq)]
struct ByPriority(Entry<f64>);

impl Eq for ByPriority {}

impl Ord for ByPriority {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        Reverse(self.0.priority.to_bits()).cmp(&Reverse(other.0.priority.to_bits()))
    }
}

impl PartialOrd for ByPriority {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl OpenHeap {
    /// No open node has a lower priority.
    pub(super) fn least(&self) -> f64 {
        self.0.peek().map_or(f64::INFINITY, |entry| entry.0.priority)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}

impl OpenList<f64> for OpenHeap {
    #[inline(always)]
    fn push(&mut self, entry: Entry<f64>) {
        self.0.push(ByPriority(entry));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<f64>> {
        self.0.pop().map(|entry| entry.0)
    }
}

/// The path that was found.
#[derive(Debug, Default)]
pub(crate) struct Path {
    pub arcs: Vec<u32>,
    pub nodes: Vec<u32>,
}

impl Path {
    /// Starts anew at `node`.
    pub(super) fn begin(&mut self, node: u32) {
        self.arcs.clear();
        self.nodes.clear();
        self.nodes.push(node);
    }

    /// Goes on from `node` to where the search in `store` began.
    pub(super) fn follow(&mut self, network: &Network, store: &Store, mut node: u32) {
        while store.link(node) != NO_ARC {
            let arc = store.link(node);
            node = network.other_end(arc, node);
            self.arcs.push(arc);
            self.nodes.push(node);
        }
    }

    /// Becomes the way that the search in `store` took to `end`.
    pub(super) fn walk_back(&mut self, network: &Network, store: &Store, end: u32) {
        self.begin(end);
        self.follow(network, store, end);
        self.nodes.reverse();
        self.arcs.reverse();
    }

    /// Adds the weights up from the start, so that a path has one cost whichever engine found it.
    pub(super) fn cost(&self, network: &Network) -> f64 {
        let weights = &*network.weights;
        self.arcs.iter().fold(0.0, |cost, &arc| cost + weights[arc as usize])
    }
}
