//! Exact answers from open lists that keep only a rough order, which is faster to keep.

use super::best_first::{Entry, Frontier, NodeStore, OpenList, Problem};
use super::{Options, Reason};

/// An open list whose entries may leave a little out of order. Nodes must then be able to reopen,
/// and the first goal is only a bound. It hands out no entry above its ceiling.
pub(crate) trait Loose<Cost>: OpenList<Cost> {
    fn ceiling(&self) -> Cost;

    /// Whether an entry was held back for being above the ceiling.
    fn passed_ceiling(&self) -> bool;

    /// Lowers the ceiling to just below `priority`, or says that nothing can be left there.
    fn keep_below(&mut self, priority: Cost) -> bool;
}

impl<Nodes: NodeStore, Open: Loose<Nodes::Cost>> Frontier<'_, Nodes, Open, ()> {
    /// Like [`finish`](Self::finish), but goes on past the first goal until no entry that is left
    /// could lead to a cheaper one. After a limit it can be called again with the same `best`.
    #[inline(always)]
    pub(crate) fn settle<P: Problem<Nodes>>(
        &mut self,
        problem: &mut P,
        options: &Options,
        expanded: &mut u64,
        best: &mut Option<Entry<Nodes::Cost>>,
        mut check: impl FnMut(&Self, u64) -> Option<Reason>,
    ) -> Result<Result<Entry<Nodes::Cost>, Reason>, P::Error> {
        loop {
            match self.finish(problem, self.open.ceiling(), options, expanded, &mut check)? {
                Ok(goal) if self.open.keep_below(goal.priority) => *best = Some(goal),
                Err(Reason::Disconnected) if self.open.passed_ceiling() => {
                    return Ok(best.ok_or(Reason::MaxCost));
                }
                Err(Reason::Disconnected) => return Ok(best.ok_or(Reason::Disconnected)),
                ending => return Ok(ending),
            }
        }
    }
}
