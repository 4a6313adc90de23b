//! Shows a search to a listener, one whole expansion at a time.

use hashbrown::HashSet;

use super::best_first::{Entry, NodeStore, Observer};
use super::{Expansion, Successor};

pub(crate) type Listener<'a, State, Cost = f64> = dyn FnMut(&Expansion<State, Cost>) + 'a;

/// Holds each expansion back until its successors are known. Without a listener it does nothing.
pub(crate) struct Tracer<'a, 'l, State, Cost = f64> {
    listener: Option<&'a mut Listener<'l, State, Cost>>,
    current: Option<Expansion<State, Cost>>,
    /// The node of each of its successors.
    nodes: Vec<u32>,
}

impl<'a, 'l, State, Cost> Tracer<'a, 'l, State, Cost> {
    pub(crate) fn new(listener: Option<&'a mut Listener<'l, State, Cost>>) -> Self {
        Self { listener, current: None, nodes: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn is_on(&self) -> bool {
        self.listener.is_some()
    }

    /// Begins an expansion, and shows the one before.
    pub(crate) fn expanded(&mut self, scores: Successor<State, Cost>, parent: Option<State>) {
        self.flush();
        let Successor { state, g, h, f } = scores;
        self.current = Some(Expansion { state, g, h, f, parent, generated: Vec::new() });
    }

    /// Adds a successor to the expansion that has begun, if one has.
    pub(crate) fn generated(&mut self, node: u32, scores: Successor<State, Cost>) {
        if let Some(expansion) = &mut self.current {
            expansion.generated.push(scores);
            self.nodes.push(node);
        }
    }

    /// Shows the expansion that has begun. Whoever ends or pauses a search calls this.
    pub(crate) fn flush(&mut self) {
        if let (Some(listener), Some(mut expansion)) = (&mut self.listener, self.current.take()) {
            // Of parallel steps, a later and cheaper one replaces what this expansion opened.
            let mut later = HashSet::<_, foldhash::fast::FixedState>::default();
            expansion.generated.reverse();
            expansion.generated.retain(|_| later.insert(self.nodes.pop()));
            expansion.generated.reverse();
            listener(&expansion);
        }
    }
}

/// Puts the entries of the best-first loop in a domain's terms.
pub(crate) trait Describe<Nodes: NodeStore> {
    type State;

    /// The state and scores of an entry, both when it is opened and when it is expanded. The store
    /// then holds the way that the entry stands for.
    fn scores(
        &mut self,
        nodes: &Nodes,
        entry: Entry<Nodes::Cost>,
    ) -> Successor<Self::State, Nodes::Cost>;

    /// The state that an entry was reached from; `None` for a start.
    fn parent(&self, nodes: &Nodes, entry: Entry<Nodes::Cost>) -> Option<Self::State>;
}

/// A tracer and its domain's description observe the loop together.
impl<Nodes: NodeStore, D: Describe<Nodes>> Observer<Nodes>
    for (&mut Tracer<'_, '_, D::State, Nodes::Cost>, D)
{
    #[inline]
    fn expanded(&mut self, nodes: &Nodes, entry: Entry<Nodes::Cost>) {
        if self.0.is_on() {
            self.0.expanded(self.1.scores(nodes, entry), self.1.parent(nodes, entry));
        }
    }

    #[inline]
    fn generated(&mut self, nodes: &Nodes, entry: Entry<Nodes::Cost>) {
        if self.0.is_on() {
            self.0.generated(entry.node, self.1.scores(nodes, entry));
        }
    }
}
