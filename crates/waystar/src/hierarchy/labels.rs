//! Hub labels (Abraham, Delling, Goldberg and Werneck, 2012) for the top of the hierarchy.
//!
//! A label lists the costs to the higher nodes that a cheapest way can peak at, so two labels give
//! a distance without a search. Ranks get theirs from the top down until the budget is spent: most
//! of a query's work is near the top, where few nodes are.

use std::ops::Range;

use super::contract::Order;
use super::distances::Distances;
use super::links::Lists;
use super::{BACKWARD, FORWARD, Weight, parallel};
use crate::search::pool::Pool;
use crate::stored::{Array, Reader, Writer, are_below, are_offsets, damaged, ensure};
use crate::{Error, Monitor, memory};

/// Ranks between two looks at the budget and the monitor.
const BATCH: usize = 2048;

/// The first link toward a hub, and the entry for the same hub in the label at that link's end.
/// A node's entry for itself has [`ARRIVED`].
type Step = [u32; 2];
const ARRIVED: Step = [0, u32::MAX];

#[derive(Clone, Debug)]
pub(super) struct Labels<W: Weight> {
    /// 1 where one label serves both directions, otherwise 2.
    sides: usize,
    first: Array<u32>,
    /// Hubs and costs, by rank. The last entry of a label is the node itself.
    pairs: Array<W::Pair>,
    steps: Array<Step>,
}

/// The labels, ready for a hot loop.
#[derive(Clone, Copy)]
pub(super) struct View<'a, W: Weight> {
    sides: usize,
    first: &'a [u32],
    pairs: &'a [W::Pair],
    steps: &'a [Step],
}

impl<'a, W: Weight> View<'a, W> {
    #[inline(always)]
    fn range(&self, rank: u32, side: usize) -> Range<usize> {
        let list = self.sides * rank as usize + (side & (self.sides - 1));
        self.first[list] as usize..self.first[list + 1] as usize
    }

    #[inline(always)]
    pub(super) fn of(&self, rank: u32, side: usize) -> &'a [W::Pair] {
        &self.pairs[self.range(rank, side)]
    }

    /// Appends to each side's list the links up to the hub at a place in the label of a rank.
    ///
    /// Each link costs a cache miss, so the sides take turns and theirs overlap.
    pub(super) fn climb(
        &self,
        links: Lists<'_, W>,
        ranks: [u32; 2],
        places: [usize; 2],
        taken: [&mut Vec<u32>; 2],
    ) -> Result<(), Error> {
        let mut entries =
            [0, 1].map(|side| Some(self.range(ranks[side], side).start + places[side]));
        while entries != [None; 2] {
            for side in [FORWARD, BACKWARD] {
                let Some(entry) = entries[side] else { continue };
                entries[side] = match self.steps[entry] {
                    ARRIVED => None,
                    [link, next]
                        if (next as usize) < entry && (link as usize) < links.pairs.len() =>
                    {
                        taken[side].push(link);
                        Some(next as usize)
                    }
                    _ => return Err(damaged("a label leads nowhere")),
                };
            }
        }
        if self.sides == 1 {
            // Shared labels name outgoing links. A node's incoming twins follow them in the same order.
            let mut rank = ranks[BACKWARD];
            for link in taken[BACKWARD].iter_mut() {
                let twin = *link as usize + links.range(rank, FORWARD).len();
                rank = W::split(links.pairs[*link as usize]).0;
                *link = twin.min(links.pairs.len() - 1) as u32;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Merger<W> {
    costs: Distances<W>,
    steps: Vec<Step>,
    hubs: Vec<u32>,
}

impl<W: Weight> Merger<W> {
    /// Merges the labels above a node, less each hub that a higher one gives as cheap a way to.
    fn label(
        &mut self,
        links: Lists<'_, W>,
        above: View<'_, W>,
        rank: u32,
        side: usize,
    ) -> Vec<(W::Pair, Step)> {
        let Self { costs, steps, hubs } = self;
        costs.reset(rank as usize);
        steps.resize(steps.len().max(rank as usize), [0; 2]);
        for (link, (up, weight)) in links.range(rank, side).zip(links.of(rank, side)) {
            for (entry, &pair) in above.range(up, side).zip(above.of(up, side)) {
                let (hub, cost) = W::split(pair);
                if costs.improve(hub, weight.plus(cost)) {
                    steps[hub as usize] = [link as u32, entry as u32];
                }
            }
        }
        hubs.clear();
        hubs.extend(costs.touched());
        hubs.sort_unstable();
        hubs.retain(|&hub| {
            let (cost, back) = (costs.get(hub), above.of(hub, 1 - side));
            let mut higher = back[..back.len() - 1].iter().rev().map(|&pair| W::split(pair));
            !higher.any(|(other, rest)| costs.get(other).plus(rest) <= cost)
        });
        let entries = hubs.iter().map(|&hub| (W::pair(hub, costs.get(hub)), steps[hub as usize]));
        entries.chain([(W::pair(rank, W::ZERO), ARRIVED)]).collect()
    }
}

impl<W: Weight> Labels<W> {
    /// A hierarchy with a core gets none, since a label is made from those above it.
    pub(super) fn new(
        links: Lists<'_, W>,
        order: &Order,
        is_symmetric: bool,
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let sides = if is_symmetric { 1 } else { 2 };
        let entry_bytes = size_of::<W::Pair>() + size_of::<Step>();
        let (mut first, mut pairs, mut steps) = (vec![0_u32], Vec::new(), Vec::new());
        let (mergers, mut spent, mut ranks) = (Pool::<Merger<W>>::default(), 4, 0);
        let round_ends = if order.core == 0 { &order.round_ends[..] } else { &[] };
        'rounds: for &end in round_ends {
            while ranks < end {
                let share =
                    (spent as f64 / budget as f64).max(ranks as f64 / order.nodes.len() as f64);
                monitor.report("labelling", (share.min(1.0) * 1000.0) as u64, 1000)?;
                let batch: Vec<usize> = (sides * ranks..sides * end.min(ranks + BATCH)).collect();
                let above = View { sides, first: &first, pairs: &pairs, steps: &steps };
                let labels = parallel::map(&batch, &mergers, |merger, list| {
                    merger.label(links, above, (list / sides) as u32, list % sides)
                });
                for of_rank in labels.chunks(sides) {
                    let entries: usize = of_rank.iter().map(Vec::len).sum();
                    spent += entries * entry_bytes + 4 * sides;
                    if spent > budget || u32::try_from(pairs.len() + entries).is_err() {
                        break 'rounds;
                    }
                    memory::reserve(&mut pairs, entries)?;
                    memory::reserve(&mut steps, entries)?;
                    for label in of_rank {
                        pairs.extend(label.iter().map(|entry| entry.0));
                        steps.extend(label.iter().map(|entry| entry.1));
                        first.push(pairs.len() as u32);
                    }
                    ranks += 1;
                }
            }
        }
        Ok(Self { sides, first: first.into(), pairs: pairs.into(), steps: steps.into() })
    }

    #[inline]
    pub(super) fn view(&self) -> View<'_, W> {
        View { sides: self.sides, first: &self.first, pairs: &self.pairs, steps: &self.steps }
    }

    /// Whether one label serves both directions, as it does on a symmetric graph.
    pub(super) fn are_shared(&self) -> bool {
        self.sides == 1
    }

    /// How many of the first ranks have labels.
    pub(super) fn ranks(&self) -> usize {
        self.first.len().saturating_sub(1) / self.sides
    }

    pub(super) fn entries(&self) -> usize {
        self.pairs.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.first.bytes() + self.pairs.bytes() + self.steps.bytes()
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.value(self.sides as u32);
        writer.array(&self.first);
        writer.array(&self.pairs);
        writer.array(&self.steps);
    }

    /// Steps are checked as they are followed.
    pub(super) fn read(reader: &mut Reader, nodes: usize) -> Result<Self, Error> {
        let sides = reader.value::<u32>()? as usize;
        ensure(matches!(sides, 1 | 2), "its labels have no direction")?;
        let (first, pairs, steps) = (reader.array()?, reader.array()?, reader.array()?);
        let labels = Self { sides, first, pairs, steps };
        let (ranks, entries) = (labels.ranks(), labels.entries());
        let is_whole = ranks <= nodes && labels.steps.len() == entries;
        let is_whole = is_whole && are_offsets(&labels.first, sides * ranks, entries);
        ensure(is_whole, "its labels are out of order")?;
        let hubs = labels.pairs.iter().map(|&pair| W::split(pair).0);
        ensure(are_below(hubs, ranks), "a label names an unknown hub")?;
        Ok(labels)
    }
}
