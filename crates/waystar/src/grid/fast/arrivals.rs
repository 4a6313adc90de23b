//! The node store of a jump point search.

use super::store::Costs;
use crate::grid::Cell;
use crate::grid::direction::{Direction, legs};
use crate::grid::storage::shape::Shape;
use crate::lattice::step::JUMP;
use crate::search::best_first::NodeStore;

/// The parent of a start.
pub(super) const NO_PARENT: u32 = u32::MAX;

/// One way of reaching a jump point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    /// The cell's node times 8, plus the direction of the last step.
    node_and_direction: u32,
    pub parent: u32,
}

/// The loop's nodes are arrivals, numbered as they happen. Jump points are few and far apart, so a
/// list of them stays in the cache where a link for each cell would not.
pub(super) struct Arrivals<'a, S> {
    pub costs: &'a mut S,
    pub list: &'a mut Vec<Arrival>,
}

impl<S: Costs> Arrivals<'_, S> {
    /// Numbers this arrival at a cell, if it is the cheapest so far.
    #[inline(always)]
    pub(super) fn arrive(
        &mut self,
        node: u32,
        by: Direction,
        cost: u32,
        parent: u32,
    ) -> Option<u32> {
        let is_kept = self.costs.improve(node, cost, JUMP);
        self.costs.jumped(parent, node, cost, is_kept);
        is_kept.then(|| {
            self.list.push(Arrival { node_and_direction: node * 8 + by.number() as u32, parent });
            self.list.len() as u32 - 1
        })
    }

    /// The cell's node, and the direction of the last step.
    #[inline(always)]
    pub(super) fn get(&self, arrival: u32) -> (u32, Direction) {
        let arrival = self.list[arrival as usize];
        (arrival.node(), Direction::new(arrival.node_and_direction as usize))
    }
}

impl Arrival {
    #[inline(always)]
    pub(super) fn node(self) -> u32 {
        self.node_and_direction / 8
    }

    /// Every cell from a start to an arrival, and the number of straight and of diagonal steps.
    pub(super) fn path(
        list: &[Self],
        shape: &Shape,
        last: u32,
        has_diagonals: bool,
    ) -> (Vec<Cell>, [u32; 2]) {
        let cell = |arrival: u32| shape.cell(list[arrival as usize].node());
        let parent =
            |&arrival: &u32| Some(list[arrival as usize].parent).filter(|&it| it != NO_PARENT);
        let legs_backwards = std::iter::successors(parent(&last), parent)
            .scan(cell(last), |to, from| {
                Some(legs(cell(from), std::mem::replace(to, cell(from)), has_diagonals))
            });
        let mut counts = [0; 2];
        for [(_, sweep), (_, run)] in legs_backwards.clone() {
            counts[usize::from(has_diagonals)] += sweep;
            counts[0] += run;
        }
        let mut path = Vec::with_capacity((counts[0] + counts[1]) as usize + 1);
        let mut end = cell(last);
        for [sweep, run] in legs_backwards {
            for (direction, steps) in [run, sweep] {
                let (from, back) = (end, direction.opposite());
                path.extend((0..steps as i32).map(|step| back.walk(from, step)));
                end = back.walk(from, steps as i32);
            }
        }
        path.push(end);
        path.reverse();
        (path, counts)
    }
}

impl<S: Costs> NodeStore for Arrivals<'_, S> {
    type Cost = u32;
    /// The loop offers nothing, because an arrival has no number until [`Arrivals::arrive`] keeps it.
    type Link = std::convert::Infallible;

    fn improve(&mut self, _: u32, _: u32, link: Self::Link) -> bool {
        match link {}
    }

    #[inline(always)]
    fn close(&mut self, arrival: u32, cost: u32) -> bool {
        self.costs.cost(self.get(arrival).0) == cost
    }
}
