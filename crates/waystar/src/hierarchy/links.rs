//! The arcs and shortcuts of the finished hierarchy, each kept at its lower end.

use std::ops::Range;

use super::contract::Order;
use super::remaining::Remaining;
use super::{BACKWARD, FORWARD, Weight};
use crate::prefetch::prefetch_all;
use crate::stored::{Array, Reader, Writer, are_below, are_offsets, ensure};
use crate::{Error, ErrorKind};

/// Nodes go by rank here, 0 being the most important. The core has the first ranks and keeps all
/// of its edges; every other link leads to a smaller rank.
#[derive(Clone, Debug)]
pub(super) struct Links<W: Weight> {
    /// Where the links of each rank and side begin.
    pub first: Array<u32>,
    /// The rank at the other end, and the weight.
    pub pairs: Array<W::Pair>,
    /// Whether each node's incoming links are those that go out, in the same order.
    pub are_twins: bool,
}

/// Lists of pairs by rank and side, ready for a hot loop.
#[derive(Clone, Copy)]
pub(super) struct Lists<'a, W: Weight> {
    pub first: &'a [u32],
    pub pairs: &'a [W::Pair],
    /// The side that is read for incoming links. Twins are left unread, which halves the cache misses.
    incoming: usize,
}

impl<W: Weight> Lists<'_, W> {
    #[inline(always)]
    pub(super) fn range(&self, rank: u32, side: usize) -> Range<usize> {
        let list = 2 * rank as usize + side;
        self.first[list] as usize..self.first[list + 1] as usize
    }

    /// Asks for the links of both sides.
    #[inline(always)]
    pub(super) fn prefetch(&self, rank: u32) {
        let [first, last] = [FORWARD, self.incoming].map(|side| self.range(rank, side));
        prefetch_all(&self.pairs[first.start..last.end]);
    }

    #[inline(always)]
    pub(super) fn of(&self, rank: u32, side: usize) -> impl Iterator<Item = (u32, W)> {
        self.pairs[self.range(rank, side & self.incoming)].iter().map(|&pair| W::split(pair))
    }
}

impl<W: Weight> Links<W> {
    pub(super) fn new(graph: &Remaining<W>, order: &Order, ranks: &[u32]) -> Result<Self, Error> {
        let (mut first, mut pairs) = (vec![0], Vec::new());
        for edges in order.nodes.iter().flat_map(|&node| &graph.edges[node as usize]) {
            pairs.extend(edges.iter().map(|edge| W::pair(ranks[edge.node as usize], edge.weight)));
            let end = i32::try_from(pairs.len()).map_err(|_| too_many_shortcuts())?;
            first.push(end as u32);
        }
        let links = Self { first: first.into(), pairs: pairs.into(), are_twins: false };
        if [FORWARD, BACKWARD].iter().any(|&side| links.dearest_climb(order, side) > W::LIMIT) {
            return Err(Error::new(ErrorKind::Overflow, "the weights are too large to add up"));
        }
        Ok(links)
    }

    #[inline]
    pub(super) fn lists(&self) -> Lists<'_, W> {
        let incoming = if self.are_twins { FORWARD } else { BACKWARD };
        Lists { first: &self.first, pairs: &self.pairs, incoming }
    }

    /// No search on this side meets a larger cost.
    fn dearest_climb(&self, order: &Order, side: usize) -> W {
        let lists = self.lists();
        let heaviest = |rank| lists.of(rank, side).map(|link| link.1).fold(W::ZERO, W::greatest);
        let across_core = (0..order.core as u32).map(heaviest).fold(W::ZERO, W::plus);
        let mut climbs = vec![across_core; order.core];
        for rank in order.core as u32..order.nodes.len() as u32 {
            let ways = lists.of(rank, side).map(|(up, weight)| weight.plus(climbs[up as usize]));
            climbs.push(ways.fold(W::ZERO, W::greatest));
        }
        climbs.into_iter().fold(W::ZERO, W::greatest)
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.array(&self.first);
        writer.array(&self.pairs);
    }

    pub(super) fn read(reader: &mut Reader, nodes: usize) -> Result<Self, Error> {
        let links = Self { first: reader.array()?, pairs: reader.array()?, are_twins: false };
        ensure(are_offsets(&links.first, 2 * nodes, links.pairs.len()), "links are out of order")?;
        let ends = links.pairs.iter().map(|&pair| W::split(pair).0);
        ensure(are_below(ends, nodes), "a link leads to no node")?;
        let is_weight = |&pair| W::split(pair).1 >= W::ZERO;
        ensure(links.pairs.iter().all(is_weight), "a link has no valid weight")?;
        Ok(links)
    }
}

pub(super) fn too_many_shortcuts() -> Error {
    Error::new(ErrorKind::TooLarge, "the index would need too many shortcuts")
}
