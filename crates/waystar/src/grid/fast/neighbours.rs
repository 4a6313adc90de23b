//! The eight neighbours of a cell as successors. No branch decides which ones improve.

use std::convert::Infallible;

use super::guide::Guide;
use super::store::{Costs, Store};
use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::grid::view::tolls::Tolls;
use crate::grid::view::{View, WholeSteps};
use crate::lattice::landmarks::ACTIVE;
use crate::lattice::step::Code;
use crate::search::best_first::{Entry, Frontier, Observer, OpenList, Problem};

/// How the cells are joined. The defaults are those of plain squares.
pub(super) trait Layout {
    #[inline(always)]
    fn moves(&self, view: &View, node: u32, _is_backwards: bool) -> u8 {
        view.moves_from(node)
    }

    #[inline(always)]
    fn estimate(&self, guide: &Guide, node: u32, cell: Cell) -> u32 {
        guide.from(node, cell)
    }

    /// Records each cheaper way over a link, and tells `open` its node and cost.
    #[inline(always)]
    fn links(&self, _from: Entry<u32>, _nodes: &mut impl Costs, _open: impl FnMut(u32, u32)) {}

    /// The other end of the link that gave a node this cost.
    #[inline(always)]
    fn linked_from(&self, _node: u32, _cost: u32) -> Option<u32> {
        None
    }
}

impl Layout for () {}

pub(super) struct Neighbours<'a, T, L = ()> {
    pub layout: L,
    view: &'a View,
    lengths: [u32; 8],
    tolls: T,
    pub guide: Guide<'a>,
    pub goal: u32,
}

impl<'a, T: Tolls, L: Layout> Neighbours<'a, T, L> {
    pub(super) fn new(
        view: &'a View,
        steps: WholeSteps,
        tolls: T,
        guide: Guide<'a>,
        layout: L,
    ) -> Self {
        Self {
            layout,
            view,
            lengths: steps.by_direction(),
            tolls,
            guide,
            goal: view.shape.node(guide.goal),
        }
    }

    /// A bit for each of the three cells about `middle` that a step would improve. `numbers` are
    /// their directions, with 8 for none.
    #[inline(always)]
    fn better_in_row(
        &self,
        nodes: &impl Costs,
        from: Entry<u32>,
        middle: u32,
        lengths: [u32; 3],
        numbers: [u32; 3],
    ) -> u8 {
        let (known, tolls) = (nodes.three(middle - 1), self.tolls.to_three(from.node, middle - 1));
        let bit = |place: usize| {
            u32::from(from.cost + lengths[place] * tolls[place] < known[place]) << numbers[place]
        };
        (bit(0) | bit(1) | bit(2)) as u8
    }

    /// A bit for each allowed step that finds a cheaper way.
    #[inline(always)]
    pub(super) fn improving(&self, nodes: &impl Costs, from: Entry<u32>) -> u8 {
        let [straight, diagonal] = [self.lengths[0], self.lengths[4]];
        let (stride, corners) = (self.view.shape.stride, [diagonal, straight, diagonal]);
        let better = self.better_in_row(nodes, from, from.node - stride, corners, [4, 0, 7])
            | self.better_in_row(nodes, from, from.node, [straight; 3], [1, 8, 3])
            | self.better_in_row(nodes, from, from.node + stride, corners, [5, 2, 6]);
        better & self.layout.moves(self.view, from.node, false)
    }

    /// The entries that these steps lead to, whose priorities still lack the estimate.
    #[inline(always)]
    pub(super) fn steps(
        &self,
        from: Entry<u32>,
        steps: u8,
    ) -> impl Iterator<Item = (Entry<u32>, Code)> {
        Direction::among(steps).map(move |direction| {
            let node = self.view.shape.neighbour(from.node, direction);
            let cost =
                from.cost + self.lengths[direction.number()] * self.tolls.between(from.node, node);
            (Entry { priority: cost, cost, node }, direction.number() as Code)
        })
    }

    #[inline(always)]
    pub(super) fn successors(
        &self,
        from: Entry<u32>,
        steps: u8,
    ) -> impl Iterator<Item = (Entry<u32>, Code)> {
        let cell = self.view.shape.cell(from.node);
        self.steps(from, steps).map(move |(entry, code)| {
            let estimate = self.layout.estimate(
                &self.guide,
                entry.node,
                Direction::new(code.into()).walk(cell, 1),
            );
            (Entry { priority: entry.cost + estimate, ..entry }, code)
        })
    }

    #[inline(always)]
    pub(super) fn estimate(&self, node: u32) -> u32 {
        self.guide.by::<ACTIVE>(node, self.view.shape.cell(node))
    }

    /// Opens what the links of a node improve.
    #[inline(always)]
    pub(super) fn follow_links(
        &self,
        from: Entry<u32>,
        nodes: &mut impl Costs,
        open: &mut impl OpenList<u32>,
    ) {
        self.layout.links(from, nodes, |node, cost| {
            let estimate = self.layout.estimate(&self.guide, node, self.view.shape.cell(node));
            open.push(Entry { priority: cost + estimate, cost, node });
        });
    }

    /// Needs no record of the steps: a cell's parent is any neighbour whose cost and step are within its own.
    pub(super) fn path(&self, nodes: &impl Costs) -> Vec<Cell> {
        let (mut node, mut cell, mut back) = (self.goal, self.guide.goal, Direction::UP);
        let mut path = Vec::with_capacity(64);
        path.push(cell);
        loop {
            let cost = nodes.cost(node);
            if let Some(far) = self.layout.linked_from(node, cost) {
                (node, cell) = (far, self.view.shape.cell(far));
                path.push(cell);
                continue;
            } else if cost == 0 {
                break;
            }
            let is_parent = |back: &Direction| {
                let parent = self.view.shape.neighbour(node, *back);
                let step = self.lengths[back.number()] * self.tolls.between(parent, node);
                cost.checked_sub(step) >= Some(nodes.cost(parent))
            };
            // Going straight on is tried first, which also keeps paths from zigzagging.
            let moves = self.layout.moves(self.view, node, true);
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

impl<'s, S: Costs, T: Tolls> Problem<Store<'s, S, 1>> for Neighbours<'_, T> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Store<S, 1>, entry: Entry<u32>) -> bool {
        entry.node == self.goal
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<u32>,
        frontier: &mut Frontier<
            '_,
            Store<'s, S, 1>,
            impl OpenList<u32>,
            impl Observer<Store<'s, S, 1>>,
        >,
    ) -> Result<(), Infallible> {
        for (next, code) in self.successors(entry, self.improving(frontier.nodes.0, entry)) {
            frontier.nodes.0.set(next.node, next.cost, code);
            frontier.push(next);
        }
        Ok(())
    }
}
