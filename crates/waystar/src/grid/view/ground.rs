//! A view together with its cells, which is what a step is priced from.

use super::{Grant, View};
use crate::grid::direction::Direction;
use crate::grid::storage::cells::{Cells, Layout, PALETTE_SIZE};
use crate::grid::{Cell, Charge};

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub cells: &'a Cells,
    pub view: &'a View,
}

impl<'a> Ground<'a> {
    /// The price of a cell that is known to be no wall.
    #[inline(always)]
    pub(crate) fn price(self, node: u32) -> f64 {
        self.view.prices.of_open(self.cells, node)
    }

    /// That price, with what nearness to walls adds.
    #[inline(always)]
    pub(crate) fn dearness(self, node: u32) -> f64 {
        let price = self.price(node);
        self.view
            .clearance
            .as_ref()
            .map_or(price, |clearance| price * clearance.factors[node as usize])
    }

    /// The terrain cost that a step pays, given the prices of the cells that it leaves and enters.
    #[inline(always)]
    pub(crate) fn toll(self, left: f64, entered: f64) -> f64 {
        match self.view.rules.get_charge() {
            Charge::Enter => entered,
            Charge::Mean => (left + entered) / 2.0,
        }
    }

    /// The cost of a step that is allowed.
    #[inline(always)]
    pub(crate) fn step_cost(self, from: u32, way: Direction) -> f64 {
        let toll = self.toll(self.price(from), self.price(self.view.shape.neighbour(from, way)));
        self.view.lengths[usize::from(way.is_diagonal())] * toll
    }

    /// The cost of a path whose steps are allowed.
    pub(crate) fn cost_of(self, path: &[Cell]) -> f64 {
        let mut tolls = [0.0; 2];
        for pair in path.windows(2) {
            let is_diagonal = pair[0].x != pair[1].x && pair[0].y != pair[1].y;
            let [left, entered] = [0, 1].map(|end| self.price(self.view.shape.node(pair[end])));
            tolls[usize::from(is_diagonal)] += self.toll(left, entered);
        }
        tolls[0] * self.view.lengths[0] + tolls[1] * self.view.lengths[1]
    }

    /// Whether every step costs the same both ways.
    #[inline]
    pub(crate) fn is_symmetric(self) -> bool {
        self.view.grant.is_uniform || self.view.rules.get_charge() == Charge::Mean
    }

    /// Each cell's entry in the palette, and what each entry weighs, where terrain is counted.
    #[inline]
    pub(crate) fn weights(self) -> Option<(&'a [u8], &'a [u32; PALETTE_SIZE])> {
        let Layout::Palette { ids, .. } = &self.cells.layout else { return None };
        let Grant { counting, in_world, .. } = &self.view.grant;
        Some((ids, &counting.as_ref().or(in_world.as_ref())?.weights.as_ref()?.by_id))
    }
}
