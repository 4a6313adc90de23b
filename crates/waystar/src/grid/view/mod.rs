//! A grid as one kind of agent sees it: everything derived from the cells and a set of rules.

mod cache;
mod footprint;
mod moves;
mod prices;
mod regions;
mod tariff;
mod texture;
mod whole;

use std::sync::OnceLock;

pub(crate) use cache::{ViewRef, Views};
use footprint::Footprint;
use moves::{MoveTable, move_table};
use prices::Prices;
pub(crate) use regions::Regions;
#[cfg(feature = "formats")]
pub(crate) use tariff::Tariff;
pub(crate) use whole::{Weights, WholeSteps};

use super::cells::{Cells, Code, Layout};
use super::direction::Direction;
use super::jump::JumpTables;
use super::plane::Plane;
use super::shape::{Area, Shape};
use super::{Cell, Charge, Diagonal, Rules};
use crate::Error;

/// An edit of more than one cell in this many is cheaper to follow by starting afresh.
const CELLS_PER_REPAIRED: usize = 32;
const ALWAYS_REPAIRED: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub rules: Rules,
    pub shape: Shape,
    pub prices: Prices,
    pub footprint: Footprint,
    /// The nodes where the agent can stand.
    pub open: Plane,
    /// For each cell, a bit for each neighbour that is open.
    pub around: Vec<u8>,
    pub moves: &'static MoveTable,
    /// The lengths of a straight and a diagonal step, in the map's units.
    pub lengths: [f64; 2],
    pub cell_size: f64,
    pub whole_steps: Option<WholeSteps>,
    pub weights: Option<Weights>,
    /// As the map was when the view was built. It only chooses between engines that are both exact.
    pub is_noise: bool,
    regions: OnceLock<Regions>,
    /// Takes the place of doubtful `regions`, which a query cannot replace through `&self`.
    renewed_regions: OnceLock<Regions>,
    jumps: OnceLock<JumpTables>,
}

impl View {
    fn new(cells: &Cells, rules: &Rules, cell_size: f64) -> Result<Self, Error> {
        rules.validate()?;
        let shape = cells.shape;
        let prices = Prices::new(cells, rules)?;
        let footprint = Footprint::new(rules, cell_size, &shape);
        let mut flags = vec![0; shape.nodes()];
        footprint.fit(
            &shape,
            shape.whole(),
            |first, flags| prices.flag_floor(cells, shape.node(first) as usize, flags),
            |y, row| flags[shape.row(y)].copy_from_slice(row),
        );
        let steps = rules.get_step_costs();
        let open = Plane::from_flags(&flags);
        Ok(Self {
            rules: rules.clone(),
            shape,
            footprint,
            is_noise: texture::is_noise(&shape, &open),
            open,
            around: moves::open_neighbours(&shape, &flags),
            moves: move_table(rules.get_diagonal()),
            lengths: [steps.straight * cell_size, steps.diagonal * cell_size],
            cell_size,
            whole_steps: WholeSteps::new(rules),
            weights: Weights::new(&prices),
            prices,
            regions: OnceLock::new(),
            renewed_regions: OnceLock::new(),
            jumps: OnceLock::new(),
        })
    }

    /// Whether the agent can stand on a cell, which may be off the map.
    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && self.open.get(self.shape.node(cell))
    }

    /// A bit for each step that the agent may take from an open cell.
    #[inline(always)]
    pub(crate) fn moves_from(&self, node: u32) -> u8 {
        self.moves[usize::from(self.around[node as usize])]
    }

    /// The terrain cost that a step from one open cell to the next pays.
    #[inline(always)]
    pub(crate) fn toll(&self, cells: &Cells, from: u32, to: u32) -> f64 {
        let entered = self.prices.of_open(cells, to);
        match self.rules.get_charge() {
            Charge::Enter => entered,
            Charge::Mean => (entered + self.prices.of_open(cells, from)) / 2.0,
        }
    }

    /// The length of the shortest step that the rules allow.
    #[inline]
    pub(crate) fn shortest_length(&self) -> f64 {
        let [straight, diagonal] = self.lengths;
        if self.rules.get_diagonal() == Diagonal::Never { straight } else { straight.min(diagonal) }
    }

    /// The cost of a path whose steps are allowed.
    pub(crate) fn cost_of(&self, cells: &Cells, path: &[Cell]) -> f64 {
        let mut tolls = [0.0; 2];
        for pair in path.windows(2) {
            let is_diagonal = pair[0].x != pair[1].x && pair[0].y != pair[1].y;
            let [from, to] = [pair[0], pair[1]].map(|cell| self.shape.node(cell));
            tolls[usize::from(is_diagonal)] += self.toll(cells, from, to);
        }
        tolls[0] * self.lengths[0] + tolls[1] * self.lengths[1]
    }

    /// The cost of so many straight and diagonal steps over the cheapest terrain.
    #[inline]
    pub(crate) fn cost_of_steps(&self, steps: [u32; 2]) -> f64 {
        let [straight, diagonal] = steps.map(|count| f64::from(count) * self.prices.cheapest);
        straight * self.lengths[0] + diagonal * self.lengths[1]
    }

    /// Labels that may err towards "connected".
    #[inline]
    pub(crate) fn regions(&self) -> &Regions {
        self.renewed_regions.get().unwrap_or_else(|| self.regions.get_or_init(|| self.label()))
    }

    /// Labels that are right, which after an edit may take a new labelling.
    pub(crate) fn exact_regions(&self) -> &Regions {
        match self.regions() {
            regions if regions.is_doubtful() => self.renewed_regions.get_or_init(|| self.label()),
            regions => regions,
        }
    }

    fn label(&self) -> Regions {
        Regions::new(&self.shape, &self.open, self.rules.get_diagonal() == Diagonal::Always)
    }

    /// Only for the rules `no-corners` and `never`.
    #[inline]
    pub(crate) fn jumps(&self) -> &JumpTables {
        let has_diagonals = self.rules.get_diagonal() != Diagonal::Never;
        self.jumps.get_or_init(|| JumpTables::new(&self.shape, &self.open, has_diagonals))
    }

    /// Whether an edit of `area` is small enough to be worth following.
    fn follows(&self, area: Area) -> bool {
        area.size() <= self.shape.cells() / CELLS_PER_REPAIRED + ALWAYS_REPAIRED
    }

    /// Follows an edit that filled `area` with `code`. After `None` the view must be dropped.
    fn repair(&mut self, cells: &Cells, area: Area, code: Code, new_palette: bool) -> Option<()> {
        if new_palette {
            self.prices = self.prices.renewed(cells, &self.rules)?;
            self.weights = Weights::new(&self.prices);
        } else if let Layout::Raster(_) = cells.layout {
            self.prices.admit_to_raster(cells, &self.rules, code)?;
        }

        let shape = self.shape;
        let places = area.grown(self.footprint.after, self.footprint.before, &shape);
        let mut changed = Vec::new();
        self.footprint.fit(
            &shape,
            places,
            |first, flags| self.prices.flag_floor(cells, shape.node(first) as usize, flags),
            |y, row| {
                let nodes = row.iter().zip(shape.node(Cell::new(places.first.x, y))..);
                let differing = nodes.filter(|&(&flag, node)| self.open.get(node) != (flag == 1));
                changed.extend(differing.map(|(_, node)| node));
            },
        );
        if changed.is_empty() {
            return Some(());
        }
        if let Some(renewed) = self.renewed_regions.take() {
            self.regions = renewed.into();
        }
        changed.iter().for_each(|&node| self.toggle(node));
        if let Some(jumps) = self.jumps.get_mut() {
            jumps.repair(&shape, &changed, places);
        }
        Some(())
    }

    /// Opens a closed cell, or closes an open one.
    fn toggle(&mut self, node: u32) {
        self.open.flip(node);
        for direction in Direction::among(u8::MAX) {
            self.around[self.shape.neighbour(node, direction) as usize] ^=
                direction.opposite().bit();
        }
        let around = self.around[node as usize];
        let Some(regions) = self.regions.get_mut() else { return };
        if !self.open.get(node) {
            regions.close(around);
        } else if !regions.open(&self.shape, node, around) {
            self.regions.take();
        }
    }
}
