//! The search in waves among hexagons, barriers and links.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::guide::Guide;
use super::neighbours::Layout;
use super::store::Costs;
use crate::grid::Cell;
use crate::grid::view::{Counting, Ground, View};
use crate::lattice::Point;
use crate::lattice::geometry::Stagger;
use crate::lattice::step::{LINK, Travel};
use crate::search::best_first::Entry;

pub(super) struct InWorld<'a> {
    ground: Ground<'a>,
    unit: f64,
    /// With what a step among hexagons counts at least.
    hexagons: Option<(Stagger, u32)>,
    /// No way over a link costs less.
    cap: u32,
    /// By the node that a link has improved, the node that it left and the cost that it gave.
    linked: RefCell<HashMap<u32, [u32; 2], foldhash::fast::FixedState>>,
}

impl<'a> InWorld<'a> {
    pub(super) fn new(ground: Ground<'a>, counting: &Counting, guide: &Guide) -> Self {
        let hexagons = ground
            .view
            .geometry
            .stagger
            .map(|it| (it, counting.steps.straight * counting.range[0]));
        let mut world = Self {
            ground,
            unit: counting.unit,
            hexagons,
            cap: u32::MAX,
            linked: RefCell::default(),
        };
        let links =
            ground.cells.world.links.all(&ground.view.shape).filter(|link| ground.allows(link));
        let through = links.flat_map(|link| link.passages(Cell::position)).map(|link| {
            world.counted(link.cost).saturating_add(world.estimate(guide, 0, Cell::at(link.to)))
        });
        world.cap = through.min().unwrap_or(u32::MAX);
        world
    }

    fn counted(&self, cost: f64) -> u32 {
        (cost / self.unit).round() as u32
    }
}

impl Layout for InWorld<'_> {
    #[inline(always)]
    fn moves(&self, _: &View, node: u32, is_backwards: bool) -> u8 {
        self.ground.ways(node, &Travel { is_backwards, ..Travel::default() }).allowed
    }

    #[inline(always)]
    fn estimate(&self, guide: &Guide, node: u32, cell: Cell) -> u32 {
        let Some((stagger, step)) = self.hexagons else {
            return guide.from(node, cell).min(self.cap);
        };
        let [from, to] = [cell, guide.goal].map(Cell::position);
        let lines = from[!stagger.along & 1].abs_diff(to[!stagger.along & 1]);
        ((lines + lines.max(stagger.halves(from).abs_diff(stagger.halves(to)))) / 2 * step)
            .min(self.cap)
    }

    #[inline(always)]
    fn links(&self, from: Entry<u32>, nodes: &mut impl Costs, mut open: impl FnMut(u32, u32)) {
        self.ground.links(from.node, &Travel::default(), |node, cost| {
            let cost = from.cost + self.counted(cost);
            if nodes.improve(node, cost, LINK) {
                self.linked.borrow_mut().insert(node, [from.node, cost]);
                open(node, cost);
            }
        });
    }

    fn linked_from(&self, node: u32, cost: u32) -> Option<u32> {
        self.linked.borrow().get(&node).filter(|link| link[1] == cost).map(|link| link[0])
    }
}
