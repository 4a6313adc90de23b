//! The node store of a jump point search.

use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::grid::engines::legs;
use crate::grid::shape::Shape;
use crate::search::best_first::NodeStore;
use crate::search::flat_store::NarrowStore;

/// One way of reaching a jump point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    /// The cell's node times 8, plus the direction of the last step.
    node_and_direction: u32,
    parent: u32,
}

/// The loop's nodes are arrivals, numbered as they happen. Jump points are few and far apart, so a
/// list of them stays in the cache where a link for each cell would not. The start is arrival 0.
pub(crate) struct Arrivals<'a> {
    pub costs: &'a mut NarrowStore,
    pub list: &'a mut Vec<Arrival>,
}

impl Arrivals<'_> {
    /// Numbers this arrival at a cell, if it is the cheapest so far.
    #[inline(always)]
    pub(crate) fn arrive(
        &mut self,
        node: u32,
        by: Direction,
        cost: u32,
        parent: u32,
    ) -> Option<u32> {
        self.costs.improve(node, cost, ()).then(|| {
            self.list.push(Arrival { node_and_direction: node * 8 + by.number() as u32, parent });
            self.list.len() as u32 - 1
        })
    }

    /// The cell's node, and the direction of the last step.
    #[inline(always)]
    pub(super) fn get(&self, arrival: u32) -> (u32, Direction) {
        let both = self.list[arrival as usize].node_and_direction;
        (both / 8, Direction::new(both as usize))
    }

    /// Every cell from the start to an arrival, and the number of straight and of diagonal steps.
    pub(crate) fn path(
        &self,
        shape: &Shape,
        last: u32,
        has_diagonals: bool,
    ) -> (Vec<Cell>, [u32; 2]) {
        let cell = |arrival: u32| shape.cell(self.get(arrival).0);
        let parent = |&arrival: &u32| (arrival > 0).then(|| self.list[arrival as usize].parent);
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

impl NodeStore for Arrivals<'_> {
    type Cost = u32;
    /// The loop offers nothing, because an arrival has no number until [`Arrivals::arrive`] keeps it.
    type Link = std::convert::Infallible;

    fn improve(&mut self, _: u32, _: u32, link: Self::Link) -> bool {
        match link {}
    }

    #[inline(always)]
    fn close(&mut self, arrival: u32, cost: u32) -> bool {
        self.costs.close(self.get(arrival).0, cost)
    }
}
