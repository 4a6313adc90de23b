//! A* that takes single steps, but only those of a path that sweeps before it runs (Sturtevant and
//! Rabin's canonical ordering). It expands the cells that A* does, and opens each far less often.

use std::convert::Infallible;

use super::{Pruning, pruning};
use crate::grid::direction::Direction;
use crate::grid::engines::Octile;
use crate::grid::view::{View, WholeSteps};
use crate::search::best_first::{Entry, Frontier, NodeStore, Observer, OpenList, Problem};
use crate::search::flat_store::NarrowStore;

/// The loop's node is a cell's node times 8, plus the direction of the last step.
pub(crate) struct Headed<'a>(pub &'a mut NarrowStore);

impl NodeStore for Headed<'_> {
    type Cost = u32;
    type Link = ();

    #[inline(always)]
    fn improve(&mut self, node: u32, cost: u32, (): ()) -> bool {
        self.0.improve(node / 8, cost, ())
    }

    #[inline(always)]
    fn close(&mut self, node: u32, cost: u32) -> bool {
        self.0.close(node / 8, cost)
    }
}

pub(crate) struct Canonical<'a> {
    view: &'a View,
    pruning: &'static Pruning,
    lengths: [u32; 8],
    octile: Octile,
    goal: u32,
}

impl<'a> Canonical<'a> {
    pub(crate) fn new(view: &'a View, steps: WholeSteps, octile: Octile) -> Self {
        let (pruning, goal) = (pruning(view.rules.get_diagonal()), view.shape.node(octile.goal));
        Self { view, pruning, lengths: steps.by_direction(), octile, goal }
    }
}

impl<'s> Problem<Headed<'s>> for Canonical<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Headed, entry: Entry<u32>) -> bool {
        entry.node / 8 == self.goal
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<u32>,
        frontier: &mut Frontier<'_, Headed<'s>, impl OpenList<u32>, impl Observer<Headed<'s>>>,
    ) -> Result<(), Infallible> {
        let (shape, node) = (&self.view.shape, entry.node / 8);
        let around = usize::from(self.view.around[node as usize]);
        let mut allowed = self.view.moves[around];
        if entry.cost > 0 {
            allowed &= self.pruning[entry.node as usize % 8][around];
        }
        let cell = shape.cell(node);
        for direction in Direction::among(allowed) {
            let next = shape.neighbour(node, direction) * 8 + direction.number() as u32;
            let cost = entry.cost + self.lengths[direction.number()];
            frontier.offer(next, cost, (), || cost + self.octile.from(direction.walk(cell, 1)));
        }
        Ok(())
    }
}
