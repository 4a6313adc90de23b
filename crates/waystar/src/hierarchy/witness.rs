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
    /// For each edge out of the node, the lightest other edge into its end.
    last_steps: Vec<W>,
    /// The ways through the node that have no witness yet, the farthest to search for last.
    wanted: Vec<Way<W>>,
}

#[derive(Clone, Copy, Debug)]
struct Way<W> {
    edge: Edge<W>,
    /// No witness ends in a lighter edge, so the search can stop this much short.
    last_step: W,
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
        self.last_steps.clear();
        self.last_steps.extend(edges[FORWARD].iter().map(|edge| {
            let entering = &graph.edges[edge.node as usize][BACKWARD];
            let others =
                entering.iter().filter(|other| other.node != node).map(|other| other.weight);
            if entering.len() > WIDEST_NODE { W::ZERO } else { others.fold(W::INFINITE, W::least) }
        }));
        let mut work = 0;
        for first in &edges[BACKWARD] {
            let sought =
                |end| if graph.is_symmetric { end > first.node } else { end != first.node };
            self.wanted.clear();
            for (second, &last_step) in edges[FORWARD].iter().zip(&self.last_steps) {
                let (weight, hops) = (first.weight.plus(second.weight), first.hops + second.hops);
                let edge = Edge { node: second.node, weight, hops, origin: node | THROUGH };
                match sought(edge.node) {
                    true if last_step > weight => found(first.node, edge),
                    true => self.wanted.push(Way { edge, last_step }),
                    false => {}
                }
            }
            if self.wanted.is_empty() {
                continue;
            }
            self.wanted.sort_unstable_by_key(|way| {
                ((way.edge.weight - way.last_step).rank(), way.edge.node)
            });
            work += self.search(graph, first.node, effort * (edges[FORWARD].len() + 4), &usable);
            for way in &self.wanted {
                if self.distances.get(way.edge.node) > way.edge.weight {
                    found(first.node, way.edge);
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
        let Self { distances, queue, wanted, .. } = self;
        let dearest = wanted.iter().map(|way| way.edge.weight).fold(W::ZERO, W::greatest);
        distances.reset(graph.edges.len());
        queue.clear();
        distances.improve(start, W::ZERO);
        queue.push(start, W::ZERO);
        let mut work = wanted.len();
        while let Some((node, cost)) = queue.pop(|node| distances.get(node)) {
            while wanted.pop_if(|way| distances.get(way.edge.node) <= way.edge.weight).is_some() {}
            let Some(&farthest) = wanted.last() else { break };
            let may_lead_on = |cost: W| cost.plus(farthest.last_step) <= farthest.edge.weight;
            if !may_lead_on(cost) || work > allowance {
                break;
            }
            let edges = &graph.edges[node as usize][FORWARD];
            if edges.len() > WIDEST_NODE {
                continue;
            }
            work += edges.len() + 1;
            for edge in edges {
                let cost = cost.plus(edge.weight);
                let is_better =
                    cost <= dearest && usable(edge.node) && distances.improve(edge.node, cost);
                if is_better && may_lead_on(cost) {
                    queue.push(edge.node, cost);
                }
            }
        }
        work
    }
}
