//! The graph as it is while nodes are being taken out of it.

use super::{Arc, BACKWARD, FORWARD, Weight};

/// Marks an [`Edge::origin`] that is the node a shortcut goes through, not the number of an arc.
pub(super) const THROUGH: u32 = 1 << 31;

/// An arc or a shortcut, as one of its ends sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge<W> {
    /// The other end.
    pub node: u32,
    pub weight: W,
    /// How many arcs it stands for; 0 once it is removed.
    pub hops: u32,
    pub origin: u32,
}

/// The edges of a contracted node stay as they were at that moment, and so all lead upward.
pub(super) struct Remaining<W> {
    /// Outgoing and incoming edges, sorted by the other end, with no two to the same node.
    pub edges: Vec<[Vec<Edge<W>>; 2]>,
    /// Whether each edge has a twin of the same weight that runs the other way.
    pub is_symmetric: bool,
}

impl<W: Weight> Remaining<W> {
    /// Leaves out self loops, closed arcs, and all but the first cheapest of parallel arcs.
    pub(super) fn new(nodes: usize, arcs: &[Arc<W>]) -> Self {
        let mut graph = Self { edges: vec![Default::default(); nodes], is_symmetric: false };
        for (origin, arc) in (0..).zip(arcs) {
            if arc.tail != arc.head && arc.weight != W::INFINITE {
                graph.add(arc.tail, Edge { node: arc.head, weight: arc.weight, hops: 1, origin });
            }
        }
        (0..nodes as u32).for_each(|node| graph.tidy(node, |_| true));
        let key = |edge: &Edge<W>| (edge.node, edge.weight);
        let mirrors = |[a, b]: &[Vec<Edge<W>>; 2]| a.iter().map(key).eq(b.iter().map(key));
        graph.is_symmetric = graph.edges.iter().all(mirrors);
        graph
    }

    /// Both ends must be [tidied](Self::tidy) before they are read again.
    pub(super) fn add(&mut self, tail: u32, edge: Edge<W>) {
        self.edges[tail as usize][FORWARD].push(edge);
        self.edges[edge.node as usize][BACKWARD].push(Edge { node: tail, ..edge });
    }

    /// Leaves a gap that [`tidy`](Self::tidy) closes, since a hub can lose most of its edges at once.
    pub(super) fn remove(&mut self, tail: u32, head: u32) {
        for (node, side, other) in [(tail, FORWARD, head), (head, BACKWARD, tail)] {
            let edges = &mut self.edges[node as usize][side];
            let place = edges.partition_point(|edge| edge.node < other);
            edges[place].hops = 0;
        }
    }

    /// Restores the order of a node's edges, and keeps only those to a neighbour that `stays`.
    pub(super) fn tidy(&mut self, node: u32, stays: impl Fn(u32) -> bool) {
        for edges in &mut self.edges[node as usize] {
            edges.retain(|edge| edge.hops > 0 && stays(edge.node));
            // Stable, so that both ends keep the same one of two equal edges.
            edges.sort_by_key(|edge| (edge.node, edge.weight.rank()));
            edges.dedup_by_key(|edge| edge.node);
        }
    }

    /// The other end of each edge in either direction; some may come twice.
    pub(super) fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        let sides = if self.is_symmetric { 1 } else { 2 };
        let edges = self.edges[node as usize][..sides].iter().flatten();
        edges.filter(|edge| edge.hops > 0).map(|edge| edge.node)
    }
}
