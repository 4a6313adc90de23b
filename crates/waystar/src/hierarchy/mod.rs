//! An index that answers cheapest-way queries on a fixed graph almost without searching: a
//! contraction hierarchy, with hub labels for as much of its top as a budget allows.
//!
//! It knows nodes and arcs only by number. The same input gives the same index on any thread count.

mod climb;
mod contract;
pub(crate) mod cover;
mod distances;
mod labels;
mod links;
mod matrix;
mod potentials;
mod query;
mod remaining;
mod sample;
mod snapshot;
mod span;
#[cfg(test)]
mod tests;
mod unpack;
mod weight;
mod witness;

pub(crate) use crate::search::parallel;
pub(crate) use potentials::{Memo, Potentials};
pub(crate) use query::Scratch;
pub(crate) use weight::Weight;

use crate::stored::{Array, Reader, Writer, are_below, ensure};
use crate::{Error, Monitor, memory};
use labels::Labels;
use links::Links;
use remaining::Remaining;
use unpack::Unpacking;

/// The two sides of a search, and of a node's edges: outgoing, and incoming.
const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// About the memory that contraction takes at its peak, for a node and for an arc.
const PEAK_BYTES: [usize; 2] = [200, 120];

/// An arc of the input, known afterwards by its place there. An infinite weight closes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arc<W> {
    pub tail: u32,
    pub head: u32,
    pub weight: W,
}

/// What a path lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Steps {
    /// The number of each arc.
    Arcs,
    /// The node that each arc leads to, which saves a table.
    Heads,
}

/// A node where a way may begin or end, at a cost of at most [`Weight::LIMIT`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seed<W> {
    pub node: u32,
    pub cost: W,
}

/// A cheapest way, and the indices of the seeds that it joins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Route<W> {
    pub cost: W,
    pub source: usize,
    pub target: usize,
}

/// What was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Statistics {
    /// Arcs and shortcuts.
    pub links: usize,
    /// Nodes that were not contracted.
    pub core: usize,
    /// Nodes that have labels.
    pub labelled: usize,
    pub label_entries: usize,
    /// In memory, and in a file.
    pub bytes: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Hierarchy<W: Weight> {
    /// For each node; 0 is the most important.
    ranks: Array<u32>,
    core: u32,
    /// How many of the first ranks are the core or, if there is none, have labels.
    top: u32,
    links: Links<W>,
    unpacking: Unpacking,
    labels: Labels<W>,
}

impl<W: Weight> Hierarchy<W> {
    /// Indexes up to 2²⁸ nodes and 2³⁰ arcs. Labels get what the rest leaves of `budget` bytes.
    ///
    /// Fails with [`Overflow`](crate::ErrorKind::Overflow) if a way could be too dear for `W`.
    pub(crate) fn build(
        nodes: usize,
        arcs: &[Arc<W>],
        steps: Steps,
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        memory::check([nodes, arcs.len()], PEAK_BYTES)?;
        let mut graph = Remaining::new(nodes, arcs);
        let order = contract::contract(&mut graph, monitor)?;
        let mut ranks = vec![0; nodes];
        for (rank, &node) in (0..).zip(&order.nodes) {
            ranks[node as usize] = rank;
        }
        let links = Links::new(&graph, &order, &ranks)?;
        let budget = budget.saturating_sub(4 * nodes + links.first.bytes() + links.pairs.bytes());
        let unpacking = Unpacking::new(&graph, (arcs, steps), (&order, &ranks), &links, budget)?;
        let is_symmetric = graph.is_symmetric;
        drop(graph);
        let budget = budget.saturating_sub(unpacking.bytes());
        let labels = Labels::new(links.lists(), &order, is_symmetric, budget, monitor)?;
        Ok(Self::assemble(ranks.into(), order.core as u32, links, unpacking, labels))
    }

    fn assemble(
        ranks: Array<u32>,
        core: u32,
        mut links: Links<W>,
        unpacking: Unpacking,
        labels: Labels<W>,
    ) -> Self {
        links.are_twins = labels.are_shared();
        let top = if core > 0 { core } else { labels.ranks() as u32 };
        Self { ranks, core, top, links, unpacking, labels }
    }

    pub(crate) fn nodes(&self) -> usize {
        self.ranks.len()
    }

    /// The head of each arc of the input, where paths list [arcs](Steps::Arcs).
    #[inline]
    pub(crate) fn heads(&self) -> &[u32] {
        &self.unpacking.heads
    }

    pub(crate) fn statistics(&self) -> Statistics {
        let links = self.links.first.bytes() + self.links.pairs.bytes();
        Statistics {
            links: self.links.pairs.len(),
            core: self.core as usize,
            labelled: self.labels.ranks(),
            label_entries: self.labels.entries(),
            bytes: self.ranks.bytes() + links + self.unpacking.bytes() + self.labels.bytes(),
        }
    }

    /// A change to these sections is a new version of every kind of file that holds them.
    pub(crate) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.value(self.core);
        writer.array(&self.ranks);
        self.links.write(writer);
        self.unpacking.write(writer);
        self.labels.write(writer);
    }

    /// No query on what this accepts can panic or hang. The caller checks that
    /// [`nodes`](Self::nodes) and [`heads`](Self::heads) are those of its own graph.
    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Error> {
        let core: u32 = reader.value()?;
        let ranks: Array<u32> = reader.array()?;
        let nodes = ranks.len();
        let is_ranked = core as usize <= nodes && are_below(ranks.iter().copied(), nodes);
        ensure(is_ranked, "a node has no rank")?;
        let links = Links::read(reader, nodes)?;
        let unpacking = Unpacking::read(reader, nodes, links.pairs.len())?;
        Ok(Self::assemble(ranks, core, links, unpacking, Labels::read(reader, nodes)?))
    }
}
