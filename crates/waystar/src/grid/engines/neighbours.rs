//! The eight neighbours of a cell as successors, tuned: no branch decides which ones improve.

use std::convert::Infallible;

use super::narrow::Octile;
use crate::grid::Cell;
use crate::grid::cells::PALETTE_SIZE;
use crate::grid::direction::Direction;
use crate::grid::view::{View, Weights, WholeSteps};
use crate::search::best_first::{Entry, Frontier, Observer, OpenList, Problem};
use crate::search::flat_store::NarrowStore;

/// The whole-number terrain cost of each step.
pub(super) trait Tolls: Copy {
    const IS_UNIFORM: bool = false;

    /// The least and the most.
    fn range(self) -> [u32; 2];
    fn between(self, from: u32, to: u32) -> u32;
    /// From a node to each of three in a row.
    fn to_three(self, from: u32, first: u32) -> [u32; 3];
}

#[derive(Clone, Copy)]
pub(super) struct Uniform;

impl Tolls for Uniform {
    const IS_UNIFORM: bool = true;

    fn range(self) -> [u32; 2] {
        [1, 1]
    }

    #[inline(always)]
    fn between(self, _: u32, _: u32) -> u32 {
        1
    }

    #[inline(always)]
    fn to_three(self, _: u32, _: u32) -> [u32; 3] {
        [1; 3]
    }
}

/// Charges the sum of both cells if `MEAN`, which is the mean in units half as large.
#[derive(Clone, Copy)]
pub(super) struct Weighted<'a, const MEAN: bool> {
    ids: &'a [u8],
    by_id: &'a [u32; PALETTE_SIZE],
    range: [u32; 2],
}

impl<'a, const MEAN: bool> Weighted<'a, MEAN> {
    pub(super) fn new(ids: &'a [u8], weights: &'a Weights) -> Self {
        let range = [weights.lightest, weights.heaviest].map(|weight| weight << u32::from(MEAN));
        Self { ids, by_id: &weights.by_id, range }
    }

    #[inline(always)]
    fn for_leaving(self, node: u32) -> u32 {
        if MEAN { self.by_id[usize::from(self.ids[node as usize])] } else { 0 }
    }
}

impl<const MEAN: bool> Tolls for Weighted<'_, MEAN> {
    fn range(self) -> [u32; 2] {
        self.range
    }

    #[inline(always)]
    fn between(self, from: u32, to: u32) -> u32 {
        self.for_leaving(from) + self.by_id[usize::from(self.ids[to as usize])]
    }

    #[inline(always)]
    fn to_three(self, from: u32, first: u32) -> [u32; 3] {
        let ids = &self.ids[first as usize..first as usize + 3];
        std::array::from_fn(|place| self.for_leaving(from) + self.by_id[usize::from(ids[place])])
    }
}

pub(super) struct Neighbours<'a, T> {
    view: &'a View,
    lengths: [u32; 8],
    tolls: T,
    octile: Octile,
    pub goal: u32,
}

impl<'a, T: Tolls> Neighbours<'a, T> {
    pub(super) fn new(view: &'a View, steps: WholeSteps, tolls: T, octile: Octile) -> Self {
        Self {
            view,
            lengths: steps.by_direction(),
            tolls,
            octile,
            goal: view.shape.node(octile.goal),
        }
    }

    /// A bit for each of the three cells about `middle` that a step would improve. `numbers` are
    /// their directions, with 8 for none.
    #[inline(always)]
    fn better_in_row(
        &self,
        nodes: &NarrowStore,
        from: Entry<u32>,
        middle: u32,
        lengths: [u32; 3],
        numbers: [u32; 3],
    ) -> u8 {
        let (known, tolls) =
            (nodes.three_costs(middle - 1), self.tolls.to_three(from.node, middle - 1));
        let bit = |place: usize| {
            u32::from(from.cost + lengths[place] * tolls[place] < known[place]) << numbers[place]
        };
        (bit(0) | bit(1) | bit(2)) as u8
    }

    /// A bit for each allowed step that finds a cheaper way.
    #[inline(always)]
    pub(super) fn improving(&self, nodes: &NarrowStore, from: Entry<u32>) -> u8 {
        let [straight, diagonal] = [self.lengths[0], self.lengths[4]];
        let (stride, corners) = (self.view.shape.stride, [diagonal, straight, diagonal]);
        let better = self.better_in_row(nodes, from, from.node - stride, corners, [4, 0, 7])
            | self.better_in_row(nodes, from, from.node, [straight; 3], [1, 8, 3])
            | self.better_in_row(nodes, from, from.node + stride, corners, [5, 2, 6]);
        better & self.view.moves_from(from.node)
    }

    #[inline(always)]
    pub(super) fn successors(
        &self,
        from: Entry<u32>,
        steps: u8,
    ) -> impl Iterator<Item = Entry<u32>> {
        let cell = self.view.shape.cell(from.node);
        Direction::among(steps).map(move |direction| {
            let node = self.view.shape.neighbour(from.node, direction);
            let cost =
                from.cost + self.lengths[direction.number()] * self.tolls.between(from.node, node);
            Entry { priority: cost + self.octile.from(direction.walk(cell, 1)), cost, node }
        })
    }

    /// Needs no links: a cell's parent is any neighbour whose cost and step add up to its own.
    pub(super) fn path(&self, nodes: &NarrowStore) -> Vec<Cell> {
        let (mut node, mut cell, mut back) = (self.goal, self.octile.goal, Direction::UP);
        let mut path = Vec::with_capacity(64);
        path.push(cell);
        while let cost @ 1.. = nodes.cost(node) {
            let is_parent = |back: &Direction| {
                let parent = self.view.shape.neighbour(node, *back);
                let step = self.lengths[back.number()] * self.tolls.between(parent, node);
                cost.checked_sub(step) == Some(nodes.cost(parent))
            };
            // Going straight on is tried first, which also keeps paths from zigzagging.
            let moves = self.view.moves_from(node);
            if moves & back.bit() == 0 || !is_parent(&back) {
                back =
                    Direction::among(moves).find(is_parent).expect("a reached cell has a parent");
            }
            (node, cell) = (self.view.shape.neighbour(node, back), back.walk(cell, 1));
            path.push(cell);
        }
        path.reverse();
        path
    }
}

impl<T: Tolls> Problem<NarrowStore> for Neighbours<'_, T> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &NarrowStore, entry: Entry<u32>) -> bool {
        entry.node == self.goal
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<u32>,
        frontier: &mut Frontier<'_, NarrowStore, impl OpenList<u32>, impl Observer<NarrowStore>>,
    ) -> Result<(), Infallible> {
        for next in self.successors(entry, self.improving(frontier.nodes, entry)) {
            frontier.nodes.set(next.node, next.cost);
            frontier.push(next);
        }
        Ok(())
    }
}
