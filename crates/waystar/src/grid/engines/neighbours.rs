//! The eight neighbours of a cell as successors, tuned: no branch decides which ones improve.

use std::convert::Infallible;

use super::narrow::Octile;
use crate::grid::Cell;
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
    /// From a node to each neighbour, by direction.
    fn around(self, node: u32, stride: u32) -> [u32; 8];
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
    fn around(self, _: u32, _: u32) -> [u32; 8] {
        [1; 8]
    }
}

/// Charges the sum of both cells if `MEAN`, which is the mean in units half as large.
#[derive(Clone, Copy)]
pub(super) struct Weighted<'a, const MEAN: bool> {
    pub ids: &'a [u8],
    pub weights: &'a Weights,
}

impl<const MEAN: bool> Weighted<'_, MEAN> {
    #[inline(always)]
    fn for_leaving(self, node: u32) -> u32 {
        if MEAN { self.weights.by_id[usize::from(self.ids[node as usize])] } else { 0 }
    }
}

impl<const MEAN: bool> Tolls for Weighted<'_, MEAN> {
    fn range(self) -> [u32; 2] {
        [self.weights.lightest, self.weights.heaviest].map(|weight| weight << u32::from(MEAN))
    }

    #[inline(always)]
    fn between(self, from: u32, to: u32) -> u32 {
        self.for_leaving(from) + self.weights.by_id[usize::from(self.ids[to as usize])]
    }

    #[inline(always)]
    fn around(self, node: u32, stride: u32) -> [u32; 8] {
        let three = |first: u32| *self.ids[first as usize..][..3].as_array().expect("three");
        let (leaving, by_id) = (self.for_leaving(node), &*self.weights.by_id);
        let ids = by_direction(node, stride, three);
        std::array::from_fn(|number| leaving + by_id[usize::from(ids[number])])
    }
}

/// Reads the three rows about a node, and orders its neighbours by direction.
#[inline(always)]
pub(super) fn by_direction<T>(node: u32, stride: u32, three: impl Fn(u32) -> [T; 3]) -> [T; 8] {
    let [up_left, up, up_right] = three(node - stride - 1);
    let [left, _, right] = three(node - 1);
    let [down_left, down, down_right] = three(node + stride - 1);
    [up, left, down, right, up_left, down_left, down_right, up_right]
}

pub(super) struct Neighbours<'a, T> {
    view: &'a View,
    lengths: [u32; 8],
    tolls: T,
    octile: Octile,
    goal: u32,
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
        let shape = &self.view.shape;
        let known =
            by_direction(entry.node, shape.stride, |first| frontier.nodes.three_costs(first));
        let tolls = self.tolls.around(entry.node, shape.stride);
        let costs: [u32; 8] = std::array::from_fn(|n| entry.cost + self.lengths[n] * tolls[n]);
        let better = (0..8).rev().fold(0, |bits, n| 2 * bits + u8::from(costs[n] < known[n]));

        let cell = shape.cell(entry.node);
        for direction in Direction::among(better & self.view.moves_from(entry.node)) {
            let (node, cost) = (shape.neighbour(entry.node, direction), costs[direction.number()]);
            frontier.nodes.set(node, cost);
            frontier.push(Entry {
                priority: cost + self.octile.from(direction.walk(cell, 1)),
                cost,
                node,
            });
        }
        Ok(())
    }
}
