//! The one best-first loop.
//!
//! A*, Dijkstra, jump point search, a time slice and a traced search are this loop with different
//! parts. It knows nodes only by number: a grid numbers its cells, a graph its nodes, and a store
//! of hashed states hands out numbers as it meets them.

use super::{Options, Reason};

/// A node on the open list. An improved node is pushed again, and the older entry goes stale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Entry<Cost> {
    /// f
    pub priority: Cost,
    /// g
    pub cost: Cost,
    pub node: u32,
}

/// Hands entries back in order of priority.
pub(crate) trait OpenList<Cost> {
    fn push(&mut self, entry: Entry<Cost>);
    fn pop(&mut self) -> Option<Entry<Cost>>;
}

/// Remembers the cheapest known way to each node.
pub(crate) trait NodeStore {
    type Cost: Copy + PartialOrd;
    /// What is needed to walk back from a node to its parent.
    type Link;

    /// Records the way if it is strictly cheaper than the known one and the node may be opened.
    fn improve(&mut self, node: u32, cost: Self::Cost, link: Self::Link) -> bool;

    /// Takes a node for expansion; false if the entry with this cost has gone stale.
    fn close(&mut self, node: u32, cost: Self::Cost) -> bool;
}

/// Where successors come from, and what ends the search.
pub(crate) trait Problem<Nodes: NodeStore> {
    type Error;

    fn is_goal(&mut self, nodes: &Nodes, entry: Entry<Nodes::Cost>) -> bool;

    fn expand(
        &mut self,
        entry: Entry<Nodes::Cost>,
        frontier: &mut Frontier<'_, Nodes, impl OpenList<Nodes::Cost>, impl Observer<Nodes>>,
    ) -> Result<(), Self::Error>;
}

/// Watches a search. `()` is the observer that compiles to nothing.
pub(crate) trait Observer<Nodes: NodeStore> {
    fn expanded(&mut self, _nodes: &Nodes, _entry: Entry<Nodes::Cost>) {}
    fn generated(&mut self, _nodes: &Nodes, _entry: Entry<Nodes::Cost>) {}
}

impl<Nodes: NodeStore> Observer<Nodes> for () {}

/// The state of a search between two expansions.
pub(crate) struct Frontier<'a, Nodes, Open, Watcher> {
    pub nodes: &'a mut Nodes,
    pub open: &'a mut Open,
    pub observer: &'a mut Watcher,
}

/// Why the loop returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halt<Cost> {
    /// This entry is a goal. It was counted, but its successors were not generated.
    Goal(Entry<Cost>),
    /// The open list is empty.
    Exhausted,
    /// The best priority is above the ceiling.
    Ceiling,
    /// The allowance is used up; calling again goes on from here.
    Paused,
}

impl<Nodes, Open, Watcher> Frontier<'_, Nodes, Open, Watcher>
where
    Nodes: NodeStore,
    Open: OpenList<Nodes::Cost>,
    Watcher: Observer<Nodes>,
{
    /// Opens `node` if this way to it is the cheapest so far. Only then is `priority` called.
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        node: u32,
        cost: Nodes::Cost,
        link: Nodes::Link,
        priority: impl FnOnce() -> Nodes::Cost,
    ) {
        if self.nodes.improve(node, cost, link) {
            self.push(Entry { priority: priority(), cost, node });
        }
    }

    /// Opens a node that the caller has already improved in the store.
    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Entry<Nodes::Cost>) {
        self.observer.generated(self.nodes, entry);
        self.open.push(entry);
    }

    /// Expands nodes until `expanded` has grown by `allowance`, or something else ends the search.
    #[inline(always)]
    pub(crate) fn advance<P: Problem<Nodes>>(
        &mut self,
        problem: &mut P,
        ceiling: Nodes::Cost,
        allowance: u64,
        expanded: &mut u64,
    ) -> Result<Halt<Nodes::Cost>, P::Error> {
        let mut remaining = allowance;
        let halt = loop {
            if remaining == 0 {
                break Halt::Paused;
            }
            let Some(entry) = self.open.pop() else {
                break Halt::Exhausted;
            };
            if !self.nodes.close(entry.node, entry.cost) {
                continue;
            }
            if entry.priority > ceiling {
                break Halt::Ceiling;
            }
            remaining -= 1;
            self.observer.expanded(self.nodes, entry);
            if problem.is_goal(self.nodes, entry) {
                break Halt::Goal(entry);
            }
            problem.expand(entry, self)?;
        };
        *expanded += allowance - remaining;
        Ok(halt)
    }

    /// Advances to the end under the limits of `options`, and gives the goal or why there is none.
    ///
    /// Every [`CHECK_EVERY`] expansions `check` may end the search for a reason of its own.
    #[inline(always)]
    pub(crate) fn finish<P: Problem<Nodes>>(
        &mut self,
        problem: &mut P,
        ceiling: Nodes::Cost,
        options: &Options,
        expanded: &mut u64,
        mut check: impl FnMut(&Self, u64) -> Option<Reason>,
    ) -> Result<Result<Entry<Nodes::Cost>, Reason>, P::Error> {
        loop {
            let allowance = CHECK_EVERY.min(options.max_expansions.saturating_sub(*expanded));
            let reason = match self.advance(problem, ceiling, allowance, expanded)? {
                Halt::Goal(entry) => return Ok(Ok(entry)),
                Halt::Exhausted => Some(Reason::Disconnected),
                Halt::Ceiling => Some(Reason::MaxCost),
                Halt::Paused if *expanded >= options.max_expansions => Some(Reason::Budget),
                Halt::Paused if options.monitor.is_cancelled() => Some(Reason::Cancelled),
                Halt::Paused => check(self, *expanded),
            };
            if let Some(reason) = reason {
                return Ok(Err(reason));
            }
        }
    }
}

/// Expansions between two looks at the monitor: rare enough to be free, and well under a frame.
pub(crate) const CHECK_EVERY: u64 = 1024;
