//! From links back to the arcs that they stand for.
//!
//! Splitting shortcuts in two down to single arcs costs a cache miss for each arc. So, from the top
//! down and while a budget lasts, a shortcut of moderate length is stored as a run of arcs, in which
//! all the shortcuts within it find theirs.

use hashbrown::HashMap;

use super::contract::{MOST_ROUNDS, Order};
use super::links::{Links, too_many_shortcuts};
use super::remaining::{Edge, Remaining, THROUGH};
use super::span::{FREE, LONGEST_RUN, MOST_LISTED, MOST_RUN_STEPS, Packing, Span};
use super::{Arc, BACKWARD, FORWARD, Steps, Weight};
use crate::Error;
use crate::stored::{Array, Reader, Writer, are_below, damaged, ensure};

/// Runs get this share of what the hierarchy itself leaves of the budget.
const RUNS_SHARE: usize = 4;
/// No span is packed like this before the builder has come to it.
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Unpacking {
    /// A packed [`Span`] for each link.
    spans: Array<u32>,
    listed: Array<[u32; 2]>,
    runs: Array<u32>,
    /// For each arc; empty where the steps are themselves the [heads](Steps::Heads).
    pub heads: Array<u32>,
    /// All steps are below this.
    steps: usize,
}

struct Builder<'a, W: Weight> {
    graph: &'a Remaining<W>,
    arcs: &'a [Arc<W>],
    steps: Steps,
    ranks: &'a [u32],
    first: &'a [u32],
    total: W,
    packing: Packing,
    spans: Vec<u32>,
    listed: Vec<[u32; 2]>,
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

    fn step(&self, number: u32) -> u32 {
        let arc = &self.arcs[number as usize];
        let mark = if arc.weight.vanishes_in(self.total) { FREE } else { 0 };
        mark | if self.steps == Steps::Arcs { number } else { arc.head }
    }

    fn append_run(&mut self, piece: Piece) {
        if piece.origin & THROUGH == 0 {
            return self.runs.push(self.step(piece.origin));
        }
        let start = self.runs.len() as u32;
        self.halves(piece).into_iter().for_each(|half| self.append_run(half));
        let run = Span::Run { start, length: self.runs.len() as u32 - start };
        self.spans[piece.link as usize] = self.packing.pack(run);
    }

    fn describe(&mut self, piece: Piece, hops: u32, most_run_steps: usize) {
        let span = if piece.origin & THROUGH == 0 {
            Span::Step(self.step(piece.origin))
        } else if hops <= LONGEST_RUN && self.runs.len() + LONGEST_RUN as usize <= most_run_steps {
            return self.append_run(piece);
        } else {
            match self.halves(piece).map(|half| half.link) {
                halves if self.packing.holds(halves) => Span::Halves(halves),
                halves => {
                    self.listed.push(halves);
                    Span::Listed((self.listed.len() - 1).min(MOST_LISTED - 1) as u32)
                }
            }
        };
        self.spans[piece.link as usize] = self.packing.pack(span);
    }
}

impl Unpacking {
    /// What it cannot do without is stored whatever the `budget`.
    pub(super) fn new<W: Weight>(
        graph: &Remaining<W>,
        (arcs, steps): (&[Arc<W>], Steps),
        (order, ranks): (&Order, &[u32]),
        links: &Links<W>,
        budget: usize,
    ) -> Result<Self, Error> {
        let open = arcs.iter().map(|arc| arc.weight).filter(|&weight| weight != W::INFINITE);
        let mut builder = Builder {
            graph,
            arcs,
            steps,
            ranks,
            first: &links.first,
            total: open.fold(W::ZERO, W::plus),
            packing: Packing::for_links(links.pairs.len()),
            spans: vec![UNSEEN; links.pairs.len()],
            listed: Vec::new(),
            runs: Vec::new(),
        };
        let heads: Array<u32> = match steps {
            Steps::Arcs => arcs.iter().map(|arc| arc.head).collect(),
            Steps::Heads => Vec::new().into(),
        };
        let spare = budget.saturating_sub(size_of_val(&builder.spans[..]) + heads.bytes());
        let most_run_steps = MOST_RUN_STEPS.min(spare / RUNS_SHARE / size_of::<u32>());
        // From the top down, so that a shortcut comes before those within it.
        for (node, side) in order.nodes.iter().flat_map(|&n| [(n, FORWARD), (n, BACKWARD)]) {
            for (place, edge) in graph.edges[node as usize][side].iter().enumerate() {
                let piece = builder.piece(node, side, place);
                if builder.spans[piece.link as usize] == UNSEEN {
                    builder.describe(piece, edge.hops, most_run_steps);
                }
            }
        }
        let Builder { spans, listed, runs, .. } = builder;
        if listed.len() > MOST_LISTED {
            return Err(too_many_shortcuts());
        }
        Ok(Self::assemble(spans.into(), listed.into(), runs.into(), heads, ranks.len()))
    }

    fn assemble(
        spans: Array<u32>,
        listed: Array<[u32; 2]>,
        runs: Array<u32>,
        heads: Array<u32>,
        nodes: usize,
    ) -> Self {
        let steps = if heads.is_empty() { nodes } else { heads.len() };
        Self { spans, listed, runs, heads, steps }
    }

    #[inline]
    pub(super) fn head_of(&self, step: u32) -> u32 {
        self.heads.get(step as usize).copied().unwrap_or(step)
    }

    /// Appends the steps of a walk from `start` over `links`, which it uses up, without its loops.
    pub(super) fn unpack(
        &self,
        start: u32,
        links: &mut Vec<u32>,
        spare: &mut Vec<u32>,
        steps: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let before = steps.len();
        let are_known = |steps: &[u32]| are_below(steps.iter().map(|s| s & !FREE), self.steps);
        if self.expand(links, spare, steps).is_none() || !are_known(&steps[before..]) {
            steps.truncate(before);
            return Err(damaged("a shortcut cannot be unpacked"));
        }
        if steps[before..].iter().fold(0, |all, step| all | step) & FREE != 0 {
            self.cut_loops(start, steps, before);
        }
        Ok(())
    }

    /// Spans are checked here, as they are followed, so that opening a file need not read them.
    fn expand(
        &self,
        words: &mut Vec<u32>,
        spare: &mut Vec<u32>,
        steps: &mut Vec<u32>,
    ) -> Option<()> {
        let (spans, packing) = (&*self.spans, Packing::for_links(self.spans.len()));
        let most = 16 * self.steps + steps.len();
        words.iter_mut().for_each(|link| *link = spans[*link as usize]);
        // A level at a time, not depth first, so that the cache misses of a level overlap.
        for level in 0.. {
            spare.clear();
            for &word in words.iter() {
                let [first, second] = match packing.unpack(word) {
                    Span::Halves(halves) => halves,
                    Span::Listed(place) => *self.listed.get(place as usize)?,
                    Span::Step(_) | Span::Run { .. } => {
                        spare.push(word);
                        continue;
                    }
                };
                spare.extend([*spans.get(first as usize)?, *spans.get(second as usize)?]);
            }
            if spare.len() == words.len() {
                break;
            }
            (spare.len() <= most && level < MOST_ROUNDS).then_some(())?;
            std::mem::swap(words, spare);
        }
        for &word in words.iter() {
            match packing.unpack(word) {
                Span::Run { start, length } if steps.len() <= most => {
                    steps.extend_from_slice(
                        self.runs.get(start as usize..(start + length) as usize)?,
                    );
                }
                Span::Step(step) => steps.push(step),
                _ => return None,
            }
        }
        Some(())
    }

    /// Also clears the marks. A loop lies within a stretch of free arcs, so only those are looked at.
    fn cut_loops(&self, start: u32, arcs: &mut Vec<u32>, before: usize) {
        let head_of = |step: u32| self.head_of(step);
        // How long the path was when it came to each node of a free stretch.
        let mut reached: HashMap<u32, usize, foldhash::fast::FixedState> = HashMap::default();
        let mut kept = before;
        for place in before..arcs.len() {
            let arc = arcs[place] & !FREE;
            if arc != arcs[place] {
                let at = |length: usize| match length == before {
                    true => start,
                    false => head_of(arcs[length - 1]),
                };
                let head = head_of(arc);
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
        self.spans.bytes() + self.listed.bytes() + self.runs.bytes() + self.heads.bytes()
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.array(&self.spans);
        writer.array(&self.listed);
        writer.array(&self.runs);
        writer.array(&self.heads);
    }

    pub(super) fn read(reader: &mut Reader, nodes: usize, links: usize) -> Result<Self, Error> {
        let (spans, listed, runs) = (reader.array()?, reader.array()?, reader.array()?);
        let read = Self::assemble(spans, listed, runs, reader.array()?, nodes);
        ensure(read.spans.len() == links, "a shortcut cannot be unpacked")?;
        ensure(are_below(read.heads.iter().copied(), nodes), "an arc leads to no node")?;
        Ok(read)
    }
}
