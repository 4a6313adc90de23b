//! Which ways of one or two edges from a node are needed: those without a *witness*, a way of more
//! edges that is no dearer.
//!
//! One look around a node serves all of its neighbours, and is a few passes over arrays with no
//! queue. It can miss a long witness. That costs a spare shortcut, which a later round removes.
//!
//! Every piece of a witness is lighter than what it stands in for, so no two ways can each count on
//! the other. That is why an edge that weighs nothing, or next to nothing, is in no witness.

use std::ops::Range;

use super::snapshot::Snapshot;
use super::{BACKWARD, FORWARD, Weight};

/// Two edges in a row that need a shortcut if the node between them is contracted.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub tail: u32,
    /// The place of each edge among those of its own tail.
    pub places: [u32; 2],
    /// Whether a way through another node is as good.
    pub is_tied: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub ways: Vec<Way>,
    /// Edges that have a witness, each as its tail and its place there.
    pub spare: Vec<[u32; 2]>,
    /// How many edges were looked at.
    pub work: usize,
}

#[derive(Debug, Default)]
pub(super) struct Witness<W> {
    /// The cheapest way of two or more edges to each node; infinite between looks.
    costs: Vec<W>,
    /// The most that a needed way to each node can cost; infinite between looks.
    bounds: Vec<W>,
    /// The last needed way to each node, as a place among the findings.
    latest: Vec<u32>,
    reached: Vec<u32>,
}

impl<W: Weight> Witness<W> {
    /// In a symmetric graph only the one of two twins that leads to a later node is given.
    pub(super) fn look_around(&mut self, graph: &Snapshot<W>, nodes: Range<u32>) -> Findings {
        self.costs.resize(graph.nodes(), W::INFINITE);
        self.bounds.resize(graph.nodes(), W::INFINITE);
        self.latest.resize(graph.nodes(), 0);
        let mut findings = Findings::default();
        for node in nodes {
            let first_sought = if graph.is_symmetric { node } else { 0 };
            let count = self.spread(graph, node, &mut findings);
            self.deepen(graph, count, first_sought, &mut findings);
            self.judge_edges(graph, node, first_sought, &mut findings);
            self.collect_ways(graph, node, &mut findings);
            let neighbours = graph.edges(node, FORWARD).iter().map(|edge| &edge.0);
            for &other in self.reached[..count].iter().chain(neighbours).chain([&node]) {
                self.costs[other as usize] = W::INFINITE;
                self.bounds[other as usize] = W::INFINITE;
            }
        }
        findings
    }

    /// Follows all ways of two edges, and counts the nodes that they reach.
    fn spread(&mut self, graph: &Snapshot<W>, node: u32, findings: &mut Findings) -> usize {
        let (costs, mut count) = (&mut self.costs[..], 0);
        for &(middle, first) in graph.edges(node, FORWARD) {
            if graph.waits[middle as usize] {
                continue;
            }
            let edges = graph.edges(middle, FORWARD);
            findings.work += 2 * edges.len() + 1;
            if self.reached.len() <= count + edges.len() {
                self.reached.resize(2 * (count + edges.len()) + 1, 0);
            }
            let reached = &mut self.reached[..];
            for &(end, second) in edges {
                let (known, cost) = (costs[end as usize], first.plus(second));
                reached[count] = end;
                count += usize::from((known == W::INFINITE) & (cost < known));
                costs[end as usize] = known.least(cost);
            }
        }
        count
    }

    /// Adds a last edge to the ways so far, which may themselves have been lengthened.
    fn deepen(&mut self, graph: &Snapshot<W>, count: usize, sought: u32, findings: &mut Findings) {
        let (costs, bounds) = (&mut self.costs[..], &mut self.bounds[..]);
        for &end in &self.reached[..count] {
            let known = costs[end as usize];
            if end < sought || graph.waits[end as usize] {
                bounds[end as usize] = known;
                continue;
            }
            let entering = graph.edges(end, BACKWARD);
            findings.work += entering.len();
            let through = |&(before, last): &(u32, W)| costs[before as usize].plus(last);
            let longer = entering.iter().map(through).fold(W::INFINITE, W::least);
            costs[end as usize] = known.least(longer);
            bounds[end as usize] = if longer <= known { longer.just_below() } else { known };
        }
    }

    fn judge_edges(&mut self, graph: &Snapshot<W>, node: u32, sought: u32, found: &mut Findings) {
        for (place, edge) in (0..).zip(graph.range(node)) {
            let (end, weight) = (graph.head(edge), graph.weights[edge]);
            let cost = self.costs[end as usize];
            if end >= sought && cost <= weight && cost < W::INFINITE {
                found.spare.push([node, place]);
            } else {
                self.bounds[end as usize] = self.bounds[end as usize].least(weight);
            }
        }
    }

    fn collect_ways(&mut self, graph: &Snapshot<W>, node: u32, findings: &mut Findings) {
        let (ways, bounds) = (&mut findings.ways, &self.bounds[..]);
        let (before, sought) = (ways.len(), if graph.is_symmetric { node } else { 0 });
        let end_of = |way: &Way| {
            let middle = graph.edges(node, FORWARD)[way.places[0] as usize].0;
            graph.edges(middle, FORWARD)[way.places[1] as usize].0
        };
        for (first_place, first) in (0..).zip(graph.range(node)) {
            let (middle, first) = (graph.head(first), graph.weights[first]);
            if graph.waits[middle as usize] {
                continue;
            }
            let edges =
                graph.edges(middle, FORWARD).iter().zip(&graph.weights[graph.range(middle)]);
            for (place, (&(end, _), &second)) in (0..).zip(edges) {
                if (first.plus(second) <= bounds[end as usize]) & (end >= sought) & (end != node) {
                    let rival =
                        std::mem::replace(&mut self.latest[end as usize], ways.len() as u32);
                    let rival = ways[before..].get_mut((rival as usize).wrapping_sub(before));
                    let is_tied = rival.filter(|way| end_of(way) == end).is_some_and(|way| {
                        way.is_tied = true;
                        true
                    });
                    ways.push(Way { tail: node, places: [first_place, place], is_tied });
                }
            }
        }
    }
}
