//! A grid as one kind of agent sees it: everything derived from the cells and a set of rules.

mod clearance;
mod footprint;
mod grant;
mod ground;
pub(super) mod jumps;
mod moves;
mod passage;
mod prices;
mod pruning;
mod tariff;
mod texture;
pub(super) mod tolls;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use clearance::Clearance;
pub(crate) use clearance::wall_distances;
pub(crate) use footprint::Footprint;
pub(crate) use grant::{Counting, Grant, Weights, WholeSteps};
pub(crate) use ground::Ground;
use jumps::JumpTables;
use moves::{MoveTable, move_table};
use passage::Passage;
pub(crate) use passage::mix;
pub(crate) use prices::{Prices, price_of};
pub(crate) use pruning::{Pruning, pruning};
#[cfg(feature = "formats")]
pub(crate) use tariff::Tariff;
pub(crate) use tariff::holds;

use super::any_angle::{Fans, Floor};
use super::direction::{Direction, by_direction};
use super::storage::cells::{Cells, Layout};
use super::storage::shape::{Area, Shape};
use super::{Cell, Diagonal, Rules};
use crate::Error;
use crate::lattice::geometry::Geometry;
use crate::lattice::overlay::Overlay;
use crate::lattice::plane::Plane;
use crate::lattice::regions::Regions;
use crate::lattice::views::{self, ALWAYS_REPAIRED};

pub(crate) type Views = views::Views<View>;
pub(crate) type ViewRef<'a> = views::ViewRef<'a, View>;

/// Cells that have just been written.
pub(crate) struct Edit<'a> {
    pub areas: &'a [Area],
    /// Whether a terrain came or went.
    pub has_new_palette: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub rules: Rules,
    pub shape: Shape,
    pub geometry: Geometry,
    pub prices: Prices,
    pub footprint: Footprint,
    /// The nodes where the agent can stand.
    pub open: Plane,
    /// The nodes that are no walls, for an agent that covers more than one.
    floor: Option<Plane>,
    /// For each cell, a bit for each neighbour that is open.
    pub around: Vec<u8>,
    pub moves: &'static MoveTable,
    /// The lengths of a straight and a diagonal step, in the map's units.
    pub lengths: [f64; 2],
    pub passage: Passage,
    pub clearance: Option<Clearance>,
    pub grant: Grant,
    /// As the map was when the view was built. It only chooses between engines that are both exact.
    pub is_noise: bool,
    regions: OnceLock<Regions>,
    /// Takes the place of doubtful `regions`, which a query cannot replace through `&self`.
    renewed_regions: OnceLock<Regions>,
    jumps: OnceLock<JumpTables>,
    /// The lines of `jumps` that were derived again since a query read them. In a storm of edits it is
    /// cheaper to drop the tables, and to build them once afterwards.
    repairs_of_jumps: Count,
    fans: OnceLock<Fans>,
}

#[derive(Debug, Default)]
struct Count(AtomicUsize);

impl Clone for Count {
    fn clone(&self) -> Self {
        Self(self.0.load(Ordering::Relaxed).into())
    }
}

impl views::View for View {
    type Map = Cells;
    type Rules = Rules;
    type Edit<'a> = Edit<'a>;

    fn new(cells: &Cells, rules: &Rules) -> Result<Self, Error> {
        rules.validate()?;
        let (shape, world) = (cells.shape, &cells.world);
        let passage = Passage::new(world, rules)?;
        let prices = Prices::new(cells, rules)?;
        let footprint = Footprint::new(rules, world.spacing, &shape);
        let mut flags = vec![0; shape.nodes()];
        let floor = (!footprint.is_point()).then(|| {
            for row in shape.whole().rows().map(|y| shape.row(y)) {
                prices.flag_floor(cells, row.start, &mut flags[row]);
            }
            Plane::from_flags(&flags)
        });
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
            geometry: world.geometry(&shape),
            footprint,
            floor,
            is_noise: texture::is_noise(&shape, &open),
            open,
            around: moves::open_neighbours(&shape, &flags),
            moves: move_table(rules.get_diagonal()),
            lengths: [steps.straight, steps.diagonal].map(|length| length * world.spacing[0]),
            passage,
            clearance: rules.manner.has_clearance().then(|| {
                let is_floor = |node| prices.of(cells, node) < f64::INFINITY;
                Clearance::new(&shape, world.spacing, rules.manner.clearance, is_floor)
            }),
            grant: Grant::new(rules, &prices, world),
            prices,
            regions: OnceLock::new(),
            renewed_regions: OnceLock::new(),
            jumps: OnceLock::new(),
            repairs_of_jumps: Count::default(),
            fans: OnceLock::new(),
        })
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn cells(cells: &Cells) -> usize {
        cells.shape.cells()
    }

    fn size(edit: &Edit) -> usize {
        edit.areas.iter().map(|area| area.size()).sum()
    }

    fn repair(&mut self, cells: &Cells, edit: &Edit) -> Option<()> {
        let shape = self.shape;
        if edit.has_new_palette {
            self.prices = self.prices.renewed(cells, &self.rules)?;
        } else if let Layout::Raster(_) = cells.layout {
            let edited = edit.areas.iter().flat_map(|area| area.cells());
            let codes = edited.map(|cell| cells.code(shape.node(cell)));
            self.prices.admit_to_raster(cells, &self.rules, codes)?;
        }
        let is_plain = self.passage.is_plain() && cells.world.feature().is_none();
        if edit.has_new_palette || matches!(cells.layout, Layout::Raster(_)) || !is_plain {
            self.grant = Grant::new(&self.rules, &self.prices, &cells.world);
        }
        for &area in edit.areas {
            if let Some(walls) = self.moved_walls(cells, area) {
                self.refit(cells, walls.grown(self.footprint.after, self.footprint.before, &shape));
                if let Some(clearance) = &mut self.clearance {
                    clearance
                        .repair(&shape, walls, |node| self.prices.of(cells, node) < f64::INFINITY);
                }
            }
        }
        if is_plain { Some(()) } else { self.repair_passage(cells, edit) }
    }
}

impl View {
    /// The nodes of a place where turns cost.
    pub(crate) const HEADINGS: u32 = 9;

    pub(crate) fn headings(&self) -> u32 {
        if self.passage.has_turns { Self::HEADINGS } else { 1 }
    }

    /// Whether a node is no wall, though the agent may not fit there.
    #[inline]
    pub(crate) fn is_floor(&self, node: u32) -> bool {
        self.floor.as_ref().unwrap_or(&self.open).get(node)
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

    /// A bit for each neighbour that is open, and not closed for this query.
    #[inline(always)]
    pub(crate) fn around_under(&self, node: u32, overlay: Option<&Overlay>) -> u8 {
        let around = self.around[node as usize];
        let Some(overlay) = overlay else { return around };
        let closed = by_direction(node, self.shape.stride, |first| {
            let three = overlay.three(first);
            [three & 1, three >> 1 & 1, three >> 2]
        });
        around & !(0..8).fold(0, |bits, number| bits | closed[number] << number)
    }

    #[inline(always)]
    pub(crate) fn moves_under(&self, node: u32, overlay: Option<&Overlay>) -> u8 {
        self.moves[usize::from(self.around_under(node, overlay))]
    }

    #[inline]
    pub(crate) fn has_diagonals(&self) -> bool {
        self.rules.get_diagonal() != Diagonal::Never
    }

    /// Both ends of every step that an edit of `area` may change.
    pub(crate) fn touched_by(&self, area: Area) -> Area {
        area.grown(self.footprint.after + 1, self.footprint.before + 1, &self.shape)
    }

    /// The length of the shortest step that the rules allow.
    #[inline]
    pub(crate) fn shortest_length(&self) -> f64 {
        let [straight, diagonal] = self.lengths;
        if self.has_diagonals() { straight.min(diagonal) } else { straight }
    }

    /// No step but a link or a turn costs less.
    pub(crate) fn cheapest_step(&self) -> f64 {
        let passage = &self.passage;
        passage.shortest_length(self.rules.get_diagonal())
            * self.prices.cheapest
            * passage.least_factor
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
        self.renewed_regions
            .get()
            .unwrap_or_else(|| self.regions.get_or_init(|| self.label(&self.open)))
    }

    /// Labels that are right, which after an edit may take a new labelling.
    pub(crate) fn exact_regions(&self) -> &Regions {
        match self.regions() {
            regions if regions.is_doubtful => {
                self.renewed_regions.get_or_init(|| self.label(&self.open))
            }
            regions => regions,
        }
    }

    pub(crate) fn label(&self, open: &Plane) -> Regions {
        // Under the other diagonal rules a diagonal step can always be made as two straight ones.
        let corners = [self.shape.stride - 1, self.shape.stride + 1];
        let corners =
            if self.rules.get_diagonal() == Diagonal::Always { &corners[..] } else { &[] };
        Regions::new(&self.geometry, open, corners, [])
    }

    /// Only where the grant allows jumps.
    #[inline]
    pub(crate) fn jumps(&self) -> &JumpTables {
        // Threads share this number, so it is written only when it changes.
        if self.repairs_of_jumps.0.load(Ordering::Relaxed) > 0 {
            self.repairs_of_jumps.0.store(0, Ordering::Relaxed);
        }
        self.jumps.get_or_init(|| JumpTables::new(&self.shape, &self.open, self.has_diagonals()))
    }

    pub(crate) fn floor(&self) -> Floor<'_> {
        Floor { shape: &self.shape, open: &self.open }
    }

    pub(crate) fn fans(&self) -> &Fans {
        self.fans.get_or_init(|| Fans::new(self.floor()))
    }

    fn repair_passage(&mut self, cells: &Cells, edit: &Edit) -> Option<()> {
        let old =
            std::mem::replace(&mut self.passage, Passage::new(&cells.world, &self.rules).ok()?);
        let known = old.renewed_regions.into_inner().or(old.regions.into_inner());
        if let Some(mut forest) = known.filter(|_| self.passage.has_own_regions) {
            let ground = Ground { cells, view: self };
            for &area in edit.areas {
                ground.touched_by(area, |place| {
                    if self.open.get(place) {
                        ground.join(place, &mut forest.joining(place));
                    }
                });
            }
            forest.is_doubtful = true;
            self.passage.regions = forest.into();
        }
        Some(())
    }

    /// Bounds the cells of `area` that became walls or stopped being walls.
    fn moved_walls(&mut self, cells: &Cells, area: Area) -> Option<Area> {
        let mut moved = None;
        for cell in area.cells() {
            let node = self.shape.node(cell);
            if self.is_floor(node) != (self.prices.of(cells, node) < f64::INFINITY) {
                self.floor.iter_mut().for_each(|floor| floor.flip(node));
                moved = Some(moved.unwrap_or(Area::spanning(cell, cell)).including(cell));
            }
        }
        moved
    }

    /// Finds again where among `places` the agent can stand.
    fn refit(&mut self, cells: &Cells, places: Area) {
        let (shape, mut changed) = (self.shape, Vec::new());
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
            return;
        }
        if let Some(renewed) = self.renewed_regions.take() {
            self.regions = renewed.into();
        }
        changed.iter().for_each(|&node| self.toggle(node));
        let repairs = self.repairs_of_jumps.0.get_mut();
        *repairs += places.rows().len() + places.columns().len() + 4;
        if *repairs > (shape.width + shape.height) as usize / 2 + ALWAYS_REPAIRED {
            self.jumps.take();
        }
        if let Some(jumps) = self.jumps.get_mut() {
            jumps.repair(&shape, &changed, places);
        }
        if let Some(fans) = self.fans.get_mut() {
            fans.repair(Floor { shape: &shape, open: &self.open }, &changed);
        }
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
        let joins_corners = self.rules.get_diagonal() == Diagonal::Always;
        let linked = Direction::among(if joins_corners { around } else { around & 0xf });
        if !self.open.get(node) {
            regions.is_doubtful |= moves::may_split(around, joins_corners);
        } else if !regions.open(
            &self.geometry,
            node,
            linked.map(|way| self.shape.neighbour(node, way)),
        ) {
            self.regions.take();
        }
    }
}
