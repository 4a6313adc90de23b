//! The successors of every engine whose order of expansion is not promised.
//!
//! Most nodes of a road network lie between two junctions or at a dead end. Such a node offers no
//! choice, so the search walks straight through it, and only junctions pay for the open list.

use std::convert::Infallible;

use super::scratch::Side;
use crate::graph::adjacency::Adjacency;
use crate::graph::avoided::Avoided;
use crate::graph::network::{Direction, Network};
use crate::search::best_first::{
    CHECK_EVERY, Entry, Frontier, Halt, NodeStore, Observer, OpenList, Problem,
};
use crate::{Error, memory};

/// What tells one walk from another. `()` is Dijkstra's algorithm with no goal.
pub(super) trait Guide {
    fn is_goal(&self, _node: u32) -> bool {
        false
    }

    /// An estimate of the cost that remains, or `None` if no goal can be reached from the node.
    fn estimate(&mut self, _node: u32) -> Option<f64> {
        Some(0.0)
    }

    /// What a step of some weight costs.
    fn price(&self, weight: f64) -> f64 {
        weight
    }

    /// Hears of each cheaper way to a node.
    fn reached(&mut self, _node: u32, _cost: f64) {}
}

impl Guide for () {}

pub(super) struct Walk<'a, G> {
    pub adjacency: &'a Adjacency,
    pub avoided: Option<&'a Avoided>,
    pub guide: G,
    /// The most nodes to walk through at once. It grows with each expansion, so that a short query
    /// does not run to the end of a long chain.
    pub stride: u64,
}

impl<'a, G> Walk<'a, G> {
    pub(super) fn new(network: &'a Network, direction: Direction, guide: G) -> Self {
        Self { adjacency: network.adjacency(direction), avoided: None, guide, stride: 0 }
    }

    pub(super) fn avoiding(self, avoided: Option<&'a Avoided>) -> Self {
        Self { avoided, ..self }
    }
}

impl<G: Guide, Nodes: NodeStore<Cost = f64, Link = u32>> Problem<Nodes> for Walk<'_, G> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Nodes, entry: Entry<f64>) -> bool {
        self.guide.is_goal(entry.node)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<f64>,
        frontier: &mut Frontier<'_, Nodes, impl OpenList<f64>, impl Observer<Nodes>>,
    ) -> Result<(), Infallible> {
        self.stride += 1;
        for first in self.adjacency.of(entry.node) {
            let (mut behind, mut step, mut cost) = (entry.node, first, entry.cost);
            for walked in 0.. {
                let node = step.node;
                cost += self.guide.price(step.weight_avoiding(self.avoided));
                if cost == f64::INFINITY || !frontier.nodes.improve(node, cost, step.arc) {
                    break;
                }
                self.guide.reached(node, cost);
                let onward = match self.adjacency.of(node) {
                    _ if self.guide.is_goal(node) || walked == self.stride => None,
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

/// Goes on with a search that has begun, until the costs of the `wanted` nodes are final.
pub(super) fn flood(
    network: &Network,
    direction: Direction,
    wanted: impl Iterator<Item = u32>,
    side: &mut Side,
) {
    let (mut walk, mut frontier) = (Walk::new(network, direction, ()), side.frontier());
    let (mut wanted, mut expanded) = (wanted.peekable(), 0);
    while wanted.peek().is_some() {
        let turn = CHECK_EVERY.min(1 + expanded / 4);
        if frontier.advance(&mut walk, f64::INFINITY, turn, &mut expanded) != Ok(Halt::Paused) {
            return;
        }
        let radius = frontier.open.least();
        let is_final = |&node: &u32| frontier.nodes.cost(node).is_some_and(|cost| cost <= radius);
        while wanted.next_if(is_final).is_some() {}
    }
}

/// The costs between `origin` and the `wanted` nodes; infinite where there is no way.
pub(super) fn costs(
    network: &Network,
    direction: Direction,
    origin: u32,
    wanted: impl ExactSizeIterator<Item = u32> + Clone,
    side: &mut Side,
) -> Result<Vec<f64>, Error> {
    side.reserve(network, direction)?;
    side.begin(network.nodes, &[origin]);
    flood(network, direction, wanted.clone(), side);
    memory::collect(wanted.map(|node| side.store.cost(node).unwrap_or(f64::INFINITY)))
}
