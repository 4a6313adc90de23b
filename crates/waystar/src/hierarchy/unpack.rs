//! From links back to the arcs that they stand for.
//!
//! Splitting shortcuts in two down to single arcs costs a cache miss for each arc. So a shortcut of
//! moderate length is stored as a run of arcs, in which all the shortcuts within it find theirs.

use hashbrown::HashMap;

use super::contract::Order;
use super::links::{Links, too_many_shortcuts};
use super::remaining::{Edge, Remaining, THROUGH};
use super::{Arc, BACKWARD, FORWARD, Weight};
use crate::Error;
use crate::stored::{Array, Reader, Writer, are_below, damaged, ensure};

/// A shortcut of more arcs is stored as its two halves.
const LONGEST_RUN: u32 = 64;
/// Marks the second number of a span that names two links, not the start and length of a run.
const HALVES: u32 = 1 << 31;
/// Marks an arc in a run that weighs nothing. Only such arcs can make a cheapest way loop.
const FREE: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub(super) struct Unpacking {
    /// For each link.
    spans: Array<[u32; 2]>,
    runs: Array<u32>,
    /// For each arc.
    pub heads: Array<u32>,
}

struct Builder<'a, W: Weight> {
    graph: &'a Remaining<W>,
    arcs: &'a [Arc<W>],
    ranks: &'a [u32],
    first: &'a [u32],
    total: W,
    spans: Vec<[u32; 2]>,
    runs: Vec<u32>,
}

/// A link with its ends in the direction of travel.
#[derive(Clone, Copy)]
struct Piece {
    link: u32,
    ends: [u32; 2],
    origin: u32,
}

impl<W: Weight> Builder<'_, W> {
    fn piece(&self, node: u32, side: usize, place: usize) -> Piece {
        let Edge { node: other, origin, .. } = self.graph.edges[node as usize][side][place];
        let link = self.first[2 * self.ranks[node as usize] as usize + side] + place as u32;
        Piece { link, ends: if side == FORWARD { [node, other] } else { [other, node] }, origin }
    }

    fn halves(&self, shortcut: Piece) -> [Piece; 2] {
        let middle = shortcut.origin & !THROUGH;
        [(BACKWARD, shortcut.ends[0]), (FORWARD, shortcut.ends[1])].map(|(side, end)| {
            let edges = &self.graph.edges[middle as usize][side];
            self.piece(middle, side, edges.partition_point(|edge| edge.node < end))
        })
    }

    fn append(&mut self, piece: Piece) {
        let start = self.runs.len();
        if piece.origin & THROUGH == 0 {
            let is_free = self.arcs[piece.origin as usize].weight.vanishes_in(self.total);
            self.runs.push(piece.origin | if is_free { FREE } else { 0 });
        } else {
            self.halves(piece).into_iter().for_each(|half| self.append(half));
        }
        let span = &mut self.spans[piece.link as usize];
        if span[1] == 0 {
            *span = [start as u32, (self.runs.len() - start) as u32];
        }
    }
}

impl Unpacking {
    pub(super) fn new<W: Weight>(
        graph: &Remaining<W>,
        arcs: &[Arc<W>],
        order: &Order,
        ranks: &[u32],
        links: &Links<W>,
    ) -> Result<Self, Error> {
        let open = arcs.iter().map(|arc| arc.weight).filter(|&weight| weight != W::INFINITE);
        let total = open.fold(W::ZERO, W::plus);
        let (first, spans) = (&*links.first, vec![[0; 2]; links.pairs.len()]);
        let mut builder = Builder { graph, arcs, ranks, first, total, spans, runs: Vec::new() };
        // From the top down, so that a shortcut comes before those within it.
        for (node, side) in order.nodes.iter().flat_map(|&n| [(n, FORWARD), (n, BACKWARD)]) {
            for (place, edge) in graph.edges[node as usize][side].iter().enumerate() {
                let piece = builder.piece(node, side, place);
                if edge.hops > LONGEST_RUN {
                    let [left, right] = builder.halves(piece);
                    builder.spans[piece.link as usize] = [left.link, right.link | HALVES];
                } else if builder.spans[piece.link as usize][1] == 0 {
                    builder.append(piece);
                }
            }
        }
        u32::try_from(builder.runs.len()).map_err(|_| too_many_shortcuts())?;
        let heads = arcs.iter().map(|arc| arc.head).collect();
        Ok(Self { spans: builder.spans.into(), runs: builder.runs.into(), heads })
    }

    /// Appends the arcs of a walk from `start` over `links`, which it uses up, without its loops.
    pub(super) fn unpack(
        &self,
        start: u32,
        links: &mut Vec<u32>,
        spare: &mut Vec<u32>,
        arcs: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let (spans, runs) = (&*self.spans, &*self.runs);
        let most = 16 * self.heads.len();
        // A level at a time, not depth first, so that the cache misses of a level overlap.
        let mut length = 0;
        loop {
            spare.clear();
            for &link in links.iter() {
                match spans[link as usize] {
                    [left, right] if right & HALVES != 0 => spare.extend([left, right & !HALVES]),
                    [_, arcs] => {
                        spare.push(link);
                        length += arcs as usize;
                    }
                }
            }
            if spare.len().max(length) > most {
                return Err(damaged("a shortcut has no end"));
            }
            if spare.len() == links.len() {
                break;
            }
            std::mem::swap(links, spare);
            length = 0;
        }
        let before = arcs.len();
        arcs.reserve(length);
        for &link in links.iter() {
            let [first, length] = spans[link as usize];
            arcs.extend_from_slice(&runs[first as usize..][..length as usize]);
        }
        if arcs[before..].iter().fold(0, |all, arc| all | arc) & FREE != 0 {
            self.cut_loops(start, arcs, before);
        }
        Ok(())
    }

    /// Also clears the marks. A loop lies within a stretch of free arcs, so only those are looked at.
    fn cut_loops(&self, start: u32, arcs: &mut Vec<u32>, before: usize) {
        let heads = &*self.heads;
        // How long the path was when it came to each node of a free stretch.
        let mut reached: HashMap<u32, usize, foldhash::fast::FixedState> = HashMap::default();
        let mut kept = before;
        for place in before..arcs.len() {
            let arc = arcs[place] & !FREE;
            if arc != arcs[place] {
                let at = |length: usize| match length == before {
                    true => start,
                    false => heads[arcs[length - 1] as usize],
                };
                let head = heads[arc as usize];
                reached.insert(at(kept), kept);
                let earlier = reached.get(&head).filter(|&&then| then <= kept && at(then) == head);
                if let Some(&length) = earlier {
                    kept = length;
                    continue;
                }
            }
            arcs[kept] = arc;
            kept += 1;
        }
        arcs.truncate(kept);
    }

    pub(super) fn bytes(&self) -> usize {
        self.spans.bytes() + self.runs.bytes() + self.heads.bytes()
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.array(&self.spans);
        writer.array(&self.runs);
        writer.array(&self.heads);
    }

    pub(super) fn read(reader: &mut Reader, nodes: usize, links: usize) -> Result<Self, Error> {
        let read = Self { spans: reader.array()?, runs: reader.array()?, heads: reader.array()? };
        let runs = read.runs.len() as u64;
        let is_valid = |(link, &[a, b]): (usize, &[u32; 2])| {
            // Halves belong to a lower node, so they come later, and splitting has to end.
            let is_later = |half: u32| (link < half as usize) & ((half as usize) < links);
            let is_run = (b.wrapping_sub(1) < LONGEST_RUN) & (u64::from(a) + u64::from(b) <= runs);
            is_run | ((b & HALVES != 0) & is_later(a) & is_later(b & !HALVES))
        };
        let valid = read.spans.len() == links && read.spans.iter().enumerate().all(is_valid);
        ensure(valid, "a shortcut cannot be unpacked")?;
        let arcs = read.runs.iter().map(|arc| arc & !FREE);
        ensure(are_below(arcs, read.heads.len()), "a shortcut holds an unknown arc")?;
        ensure(are_below(read.heads.iter().copied(), nodes), "an arc leads to no node")?;
        Ok(read)
    }
}
