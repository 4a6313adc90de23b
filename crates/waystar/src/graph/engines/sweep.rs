//! The search behind every engine whose order of expansion is not promised.
//!
//! Most nodes of a road network lie between two junctions or at a dead end. Such a node offers no
//! choice, so the search goes straight through it, and only junctions pay for the open list.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::convert::Infallible;

use super::{NO_ARC, Scratch, Store};
use crate::graph::adjacency::{Adjacency, Step};
use crate::graph::network::{Direction, Network};
use crate::search::best_first::{
    CHECK_EVERY, Entry, Frontier, Halt, NodeStore, Observer, OpenList, Problem,
};
use crate::{Error, memory};

/// An open list with no tie-break, which is cheaper to keep in order.
#[derive(Debug, Default)]
pub(super) struct OpenHeap(BinaryHeap<ByPriority>);

#[derive(Debug, PartialEq)]
struct ByPriority(Entry<f64>);

impl Eq for ByPriority {}

impl Ord for ByPriority {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.priority.to_bits().cmp(&self.0.priority.to_bits())
    }
}

impl PartialOrd for ByPriority {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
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

/// What tells one sweep from another. `()` is Dijkstra's algorithm with no goal.
pub(super) trait Guide {
    fn is_goal(&self, _node: u32) -> bool {
        false
    }

    /// A consistent estimate, or `None` if no goal can be reached from the node.
    fn estimate(&self, _node: u32) -> Option<f64> {
        Some(0.0)
    }

    fn weight(&self, step: &Step) -> f64 {
        step.weight
    }

    /// Hears of each cheaper way to a node.
    fn reached(&mut self, _node: u32, _cost: f64) {}
}

impl Guide for () {}

pub(super) struct Sweep<'a, G> {
    pub adjacency: &'a Adjacency,
    pub guide: G,
}

impl<G: Guide> Problem<Store> for Sweep<'_, G> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Store, entry: Entry<f64>) -> bool {
        self.guide.is_goal(entry.node)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<f64>,
        frontier: &mut Frontier<'_, Store, impl OpenList<f64>, impl Observer<Store>>,
    ) -> Result<(), Infallible> {
        for first in self.adjacency.of(entry.node) {
            let (mut behind, mut step, mut cost) = (entry.node, first, entry.cost);
            loop {
                let node = step.node;
                cost += self.guide.weight(step);
                if cost == f64::INFINITY || !frontier.nodes.improve(node, cost, step.arc) {
                    break;
                }
                self.guide.reached(node, cost);
                let onward = match self.adjacency.of(node) {
                    _ if self.guide.is_goal(node) => None,
                    [] => break,
                    [only] => Some(only),
                    [back, onward] | [onward, back] if back.node == behind => Some(onward),
                    _ => None,
                };
                let Some(onward) = onward else {
                    if let Some(estimate) = self.guide.estimate(node) {
                        frontier.push(Entry { priority: cost + estimate, cost, node });
                    }
                    break;
                };
                (behind, step) = (node, onward);
            }
        }
        Ok(())
    }
}

/// Forgets the last search, and opens the nodes that this one starts from.
pub(super) fn begin(store: &mut Store, heap: &mut OpenHeap, nodes: usize, starts: &[u32]) {
    // Letting nodes reopen spares a look at the closed set, and with these estimates none does.
    store.reset(nodes, true);
    heap.0.clear();
    for &node in starts {
        store.improve(node, 0.0, NO_ARC);
        heap.push(Entry { priority: 0.0, cost: 0.0, node });
    }
}

/// Leaves in the first store the costs from `origin` to the `wanted` nodes, or to all.
pub(super) fn flood(
    network: &Network,
    direction: Direction,
    (origin, wanted): (u32, Option<&[u32]>),
    guide: impl Guide,
    scratch: &mut Scratch,
) {
    let (nodes, open) = (&mut scratch.stores[0], &mut scratch.heaps[0]);
    begin(nodes, open, network.nodes, &[origin]);
    let mut sweep = Sweep { adjacency: network.adjacency(direction), guide };
    let mut frontier = Frontier { nodes, open, observer: &mut () };
    let mut wanted = wanted.map(|nodes| nodes.iter().peekable());
    while frontier.advance(&mut sweep, f64::INFINITY, CHECK_EVERY, &mut 0) == Ok(Halt::Paused) {
        let Some(wanted) = &mut wanted else { continue };
        let radius = frontier.open.least();
        let is_final = |&&node: &&u32| frontier.nodes.cost(node).is_some_and(|cost| cost <= radius);
        while wanted.next_if(is_final).is_some() {}
        if wanted.peek().is_none() {
            return;
        }
    }
}

/// The costs between `origin` and the `wanted` nodes, or all; infinite where there is no way.
pub(in crate::graph) fn costs(
    network: &Network,
    direction: Direction,
    origin: u32,
    wanted: Option<&[u32]>,
    scratch: &mut Scratch,
) -> Result<Vec<f64>, Error> {
    flood(network, direction, (origin, wanted), (), scratch);
    let cost = |node| scratch.stores[0].cost(node).unwrap_or(f64::INFINITY);
    match wanted {
        Some(nodes) => memory::collect(nodes.iter().copied().map(cost)),
        None => memory::collect((0..network.nodes as u32).map(cost)),
    }
}
