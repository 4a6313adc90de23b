//! The remaining graph in flat arrays and numbered afresh, so that a round reads it from the cache.

use std::ops::Range;

use super::remaining::Remaining;
use super::{BACKWARD, FORWARD, Weight};

/// A node with more ways through it waits until its neighbours have gone, or stays in the core.
const MOST_PAIRS: usize = 250 * 250;
/// And so does one with more edges on one side, or each of its neighbours would pay for it.
const WIDEST_NODE: usize = 1000;

/// A node is known here by its place among those that are left, and an edge by its place among the
/// outgoing ones.
#[derive(Default)]
pub(super) struct Snapshot<W> {
    first: [Vec<usize>; 2],
    /// The other end of each edge, and its weight in a witness: infinite if it may not be in one.
    ends: [Vec<(u32, W)>; 2],
    pub weights: Vec<W>,
    pub hops: Vec<u32>,
    /// The nodes that can be neither contracted nor searched through now.
    pub waits: Vec<bool>,
    pub is_symmetric: bool,
    places: Vec<u32>,
}

impl<W: Weight> Snapshot<W> {
    pub(super) fn renew(&mut self, graph: &Remaining<W>, left: &[u32]) {
        let Self { first, ends, weights, hops, waits, is_symmetric, places } = self;
        *is_symmetric = graph.is_symmetric;
        places.resize(graph.edges.len(), 0);
        (0..).zip(left).for_each(|(place, &node)| places[node as usize] = place);
        for side in [FORWARD, BACKWARD] {
            first[side].clear();
            first[side].push(0);
            ends[side].clear();
        }
        weights.clear();
        hops.clear();
        waits.clear();
        let (typical, sides) = (typical_weight(graph, left), if *is_symmetric { 1 } else { 2 });
        for &node in left {
            let edges = &graph.edges[node as usize];
            let mut most_hops = 0;
            for side in 0..sides {
                ends[side].extend(edges[side].iter().map(|edge| {
                    most_hops = most_hops.max(edge.hops);
                    let counts = edge.weight.is_comparable_to(typical);
                    (places[edge.node as usize], if counts { edge.weight } else { W::INFINITE })
                }));
                first[side].push(ends[side].len());
            }
            weights.extend(edges[FORWARD].iter().map(|edge| edge.weight));
            hops.extend(edges[FORWARD].iter().map(|edge| edge.hops));
            let [outgoing, incoming] = edges.each_ref().map(Vec::len);
            // No path is longer than the graph, so a shortcut that is must wind round free cycles.
            let winds = most_hops as usize > graph.edges.len();
            let is_wide = outgoing.max(incoming) > WIDEST_NODE || outgoing * incoming > MOST_PAIRS;
            waits.push(winds || is_wide);
        }
    }

    pub(super) fn nodes(&self) -> usize {
        self.waits.len()
    }

    /// The number here of a node that is left.
    #[inline(always)]
    pub(super) fn place(&self, node: u32) -> u32 {
        self.places[node as usize]
    }

    /// The numbers of the edges out of a node.
    #[inline(always)]
    pub(super) fn range(&self, node: u32) -> Range<usize> {
        self.first[FORWARD][node as usize]..self.first[FORWARD][node as usize + 1]
    }

    #[inline(always)]
    pub(super) fn edges(&self, node: u32, side: usize) -> &[(u32, W)] {
        let side = if self.is_symmetric { FORWARD } else { side };
        &self.ends[side][self.first[side][node as usize]..self.first[side][node as usize + 1]]
    }

    #[inline(always)]
    pub(super) fn head(&self, edge: usize) -> u32 {
        self.ends[FORWARD][edge].0
    }
}

/// The median of a sample of the weights above zero.
fn typical_weight<W: Weight>(graph: &Remaining<W>, left: &[u32]) -> W {
    let nodes = left.iter().step_by(left.len() / 64 + 1);
    let edges = nodes.flat_map(|&node| graph.edges[node as usize][FORWARD].iter().take(8));
    let mut weights = Vec::from_iter(edges.map(|edge| edge.weight).filter(|&w| w > W::ZERO));
    weights.sort_unstable_by_key(|weight| weight.rank());
    weights.get(weights.len() / 2).copied().unwrap_or(W::ZERO)
}
