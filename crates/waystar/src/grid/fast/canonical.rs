//! A* that takes single steps, but only those of a path that sweeps before it runs (Sturtevant and
//! Rabin's canonical ordering). It expands the cells that A* does, and opens each far less often.

use std::convert::Infallible;

use super::guide::Guide;
use super::store::{Costs, Store};
use crate::grid::direction::Direction;
use crate::grid::view::{Pruning, View, WholeSteps, pruning};
use crate::lattice::landmarks::FEW;
use crate::prefetch::prefetch;
use crate::search::best_first::{Entry, Frontier, Observer, OpenList, Problem};

/// The loop's node is a cell's node times 8, plus the direction of the last step.
type Headed<'a, S> = Store<'a, S, 8>;

/// A search by landmarks dives into memory that it has not seen, so it asks for that ahead.
const STEPS_AHEAD: i32 = 4;

pub(super) struct Canonical<'a> {
    view: &'a View,
    pruning: &'static Pruning,
    lengths: [u32; 8],
    guide: Guide<'a>,
    goal: u32,
}

impl<'a> Canonical<'a> {
    pub(super) fn new(view: &'a View, steps: WholeSteps, guide: Guide<'a>) -> Self {
        let (pruning, goal) = (pruning(view.rules.get_diagonal()), view.shape.node(guide.goal));
        Self { view, pruning, lengths: steps.by_direction(), guide, goal }
    }
}

impl<'s, S: Costs> Problem<Headed<'s, S>> for Canonical<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Headed<S>, entry: Entry<u32>) -> bool {
        entry.node / 8 == self.goal
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<u32>,
        frontier: &mut Frontier<
            '_,
            Headed<'s, S>,
            impl OpenList<u32>,
            impl Observer<Headed<'s, S>>,
        >,
    ) -> Result<(), Infallible> {
        let (shape, node) = (&self.view.shape, entry.node / 8);
        let around = usize::from(self.view.around[node as usize]);
        let mut allowed = self.view.moves[around];
        if entry.cost > 0 {
            allowed &= self.pruning[entry.node as usize % 8][around];
        }
        if self.guide.has_landmarks() {
            let offset = shape.offsets[entry.node as usize % 8];
            let ahead = node.wrapping_add_signed(STEPS_AHEAD * offset);
            self.guide.prefetch::<FEW>(ahead);
            frontier.nodes.0.prefetch(ahead);
            prefetch(&self.view.around, ahead);
        }
        let cell = shape.cell(node);
        for direction in Direction::among(allowed) {
            let next = shape.neighbour(node, direction) * 8 + direction.number() as u32;
            let cost = entry.cost + self.lengths[direction.number()];
            frontier.offer(next, cost, direction.number() as u8, || {
                cost + self.guide.from(next / 8, direction.walk(cell, 1))
            });
        }
        Ok(())
    }
}
