//! Which shortcuts a node leaves behind: one for each way through it that has no *witness*, a way
//! around it that is no dearer. A search that gives up early costs a spare shortcut, never a path.

use super::distances::{Distances, Queue};
use super::remaining::{Edge, Remaining, THROUGH};
use super::{BACKWARD, FORWARD, Weight};

/// Searches do not pass through a node with more edges, or each of its neighbours would pay for it.
const WIDEST_NODE: usize = 1000;

#[derive(Debug, Default)]
pub(super) struct Witness<W> {
    distances: Distances<W>,
    queue: Queue,
    /// The edges out of the node that have no witness yet, lightest first.
    wanted: Vec<(u32, W, u32)>,
}

impl<W: Weight> Witness<W> {
    /// Gives `found` the tail and edge of each shortcut, and returns how many edges were looked at.
    ///
    /// A witness passes only nodes that are `usable`. Each search looks at no more than `effort`
    /// edges for each node that it seeks. In a symmetric graph only one of two twins is given.
    pub(super) fn shortcuts(
        &mut self,
        graph: &Remaining<W>,
        node: u32,
        effort: usize,
        usable: impl Fn(u32) -> bool,
        mut found: impl FnMut(u32, Edge<W>),
    ) -> u64 {
        let edges = &graph.edges[node as usize];
        let mut work = 0;
        for first in &edges[BACKWARD] {
            let sought =
                |end| if graph.is_symmetric { end > first.node } else { end != first.node };
            let through = |second: &Edge<W>| {
                (second.node, first.weight.plus(second.weight), first.hops + second.hops)
            };
            self.wanted.clear();
            self.wanted.extend(edges[FORWARD].iter().filter(|edge| sought(edge.node)).map(through));
            if self.wanted.is_empty() {
                continue;
            }
            self.wanted.sort_unstable_by_key(|&(end, weight, _)| (weight.rank(), end));
            work += self.search(graph, first.node, effort * (edges[FORWARD].len() + 4), &usable);
            for &(end, weight, hops) in &self.wanted {
                if self.distances.get(end) > weight {
                    found(first.node, Edge { node: end, weight, hops, origin: node | THROUGH });
                }
            }
        }
        work as u64
    }

    fn search(
        &mut self,
        graph: &Remaining<W>,
        start: u32,
        allowance: usize,
        usable: impl Fn(u32) -> bool,
    ) -> usize {
        let Self { distances, queue, wanted } = self;
        distances.reset(graph.edges.len());
        queue.clear();
        distances.improve(start, W::ZERO);
        queue.push(start, W::ZERO);
        let mut work = wanted.len();
        while let Some((node, cost)) = queue.pop(|node| distances.get(node)) {
            // The dearest way that is still without a witness bounds the search.
            while wanted.pop_if(|(end, weight, _)| distances.get(*end) <= *weight).is_some() {}
            let Some(&(_, bound, _)) = wanted.last() else { break };
            if cost > bound || work > allowance {
                break;
            }
            let edges = &graph.edges[node as usize][FORWARD];
            if edges.len() > WIDEST_NODE {
                continue;
            }
            work += edges.len() + 1;
            for edge in edges {
                let cost = cost.plus(edge.weight);
                if cost <= bound && usable(edge.node) && distances.improve(edge.node, cost) {
                    queue.push(edge.node, cost);
                }
            }
        }
        work
    }
}
