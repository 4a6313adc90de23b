//! A volume as one kind of agent sees it: everything derived from its voxels and a set of rules.

use std::sync::OnceLock;

use super::fast::Counting;
use super::floors::Floors;
use super::moves::{STAY, Steps, WAYS, shift};
use super::room::Body;
use super::{Diagonal, Rules};
use crate::Error;
use crate::grid::storage::cells::Layout;
use crate::grid::view::{Prices, mix};
use crate::lattice::geometry::Block;
use crate::lattice::overlay::Overlay;
use crate::lattice::plane::Plane;
use crate::lattice::regions::Regions;
use crate::lattice::step::Shortcut;
use crate::lattice::views;

/// Voxels that have just been written, or whose links have changed.
pub(crate) struct Edit<'a> {
    pub blocks: &'a [Block],
    pub is_of_links: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub(super) rules: Rules,
    pub(super) prices: Prices,
    has_palette: bool,
    pub(super) body: Body,
    pub(super) steps: Steps,
    /// The places where the agent can stand.
    pub(super) open: Plane,
    /// By way, how far a step moves among the places and in the stack, and its length.
    pub(super) offsets: [i32; WAYS],
    pub(super) stack_offsets: [i32; WAYS],
    pub(super) lengths: [f64; WAYS],
    /// It grants the fast engine.
    pub(super) counting: Option<Counting>,
    regions: OnceLock<Regions>,
    /// Takes the place of doubtful `regions`, which a query cannot replace through `&self`.
    renewed_regions: OnceLock<Regions>,
    /// The least that links make a floor cost, and those that undercut the distance even so.
    pub(super) climb: OnceLock<f64>,
    pub(super) shortcuts: OnceLock<Vec<Shortcut>>,
}

/// What is left once the rules that a volume honours are taken out must be nothing, so that a rule which
/// nobody thought of is refused too.
fn check_mix(rules: &Rules) -> Result<(), Error> {
    let mut rest = rules.clone().moves(None).agent_radius(0.0).charge(Default::default());
    rest = rest.diagonal(Default::default()).with_distinct_costs(Vec::new()).closing_others(false);
    rest.manner.closed_links.clear();
    let feature = match rules.manner.feature() {
        Some(feature) => feature,
        None if rules.get_diagonal() == Diagonal::CutCorners => "the diagonal rule cut-corners",
        None if rules.get_agent_size() > 1 => "an agent size",
        None if rules.get_step_costs() != Rules::new().get_step_costs() => "a pair of step costs",
        None if rest != Rules::new() => "a rule for flat maps",
        None => return Ok(()),
    };
    Err(mix("a volume", feature))
}

impl views::View for View {
    type Map = Floors;
    type Rules = Rules;
    type Edit<'a> = Edit<'a>;

    fn new(floors: &Floors, rules: &Rules) -> Result<Self, Error> {
        rules.validate()?;
        check_mix(rules)?;
        let (geometry, steps) = (&floors.geometry, Steps::new(rules));
        let prices = Prices::new(floors.cells(), rules).map_err(|error| floors.reworded(error))?;
        let offsets = |row: u32, floor: u32| {
            std::array::from_fn(shift).map(|[x, y, z]| x + y * row as i32 + z * floor as i32)
        };
        let length = |way| {
            let sides = [0, 1, 2].map(|axis| f64::from(shift(way)[axis]) * geometry.spacing[axis]);
            sides.iter().map(|side| side * side).sum::<f64>().sqrt()
        };
        let [row, floor] = geometry.strides.map(|stride| stride.get());
        let mut view = Self {
            rules: rules.clone(),
            has_palette: matches!(floors.cells().layout, Layout::Palette { .. }),
            body: Body::new(geometry, rules.get_agent_radius(), steps.keep_to_floor()),
            steps,
            open: Plane::zeros(geometry.places),
            offsets: offsets(row, floor),
            stack_offsets: offsets(row, floor - row),
            lengths: std::array::from_fn(length),
            counting: Counting::new(floors, &prices, rules),
            prices,
            regions: OnceLock::new(),
            renewed_regions: OnceLock::new(),
            climb: OnceLock::new(),
            shortcuts: OnceLock::new(),
        };
        view.fit(floors, geometry.whole());
        Ok(view)
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn cells(floors: &Floors) -> usize {
        floors.geometry.cells() as usize
    }

    fn size(edit: &Edit) -> usize {
        edit.blocks.iter().map(Block::size).sum()
    }

    fn repair(&mut self, floors: &Floors, edit: &Edit) -> Option<()> {
        let (cells, geometry) = (floors.cells(), &floors.geometry);
        (self.climb, self.shortcuts) = Default::default();
        if let Some(renewed) = self.renewed_regions.take() {
            self.regions = renewed.into();
        }
        if self.has_palette {
            matches!(cells.layout, Layout::Palette { .. }).then_some(())?;
            self.prices = self.prices.renewed(cells, &self.rules)?;
        } else {
            let edited = edit.blocks.iter().flat_map(|&block| geometry.spans(block).flatten());
            let codes = edited.map(|place| cells.code(floors.node(geometry.position(place))));
            self.prices.admit_to_raster(cells, &self.rules, codes)?;
        }
        let counting = self.counting.take();
        self.counting = match counting.and_then(|it| it.repaired(floors, &self.prices, edit.blocks))
        {
            None => Counting::new(floors, &self.prices, &self.rules),
            repaired => repaired,
        };
        for block in edit
            .blocks
            .iter()
            .map(|block| block.grown(self.body.reach, geometry))
            .collect::<Vec<_>>()
        {
            let places = || geometry.spans(block).flatten();
            let before = Vec::from_iter(places().map(|place| self.open.get(place)));
            self.fit(floors, block);
            let is_changed = |&(place, was_open): &(u32, bool)| self.open.get(place) != was_open;
            let changed = Vec::from_iter(places().zip(before).filter(is_changed).map(|it| it.0));
            // The labels follow one place at a time, and must not see those that are yet to come.
            self.open.flip_each(changed.iter().copied());
            for place in changed {
                self.open.flip(place);
                self.relabel(floors, place);
            }
            if edit.is_of_links {
                self.regions.get_mut().into_iter().for_each(|regions| regions.is_doubtful = true);
                let place = geometry.place(edit.blocks[0].first);
                self.relabel(floors, place);
            }
        }
        Some(())
    }
}

impl View {
    /// Finds where in `block` the agent can stand.
    fn fit(&mut self, floors: &Floors, block: Block) {
        let (Self { prices, open, body, .. }, cells, geometry) =
            (self, floors.cells(), &floors.geometry);
        let mut flags = vec![0; (block.last[0] - block.first[0] + 1) as usize];
        for row in geometry.spans(block) {
            prices.flag_floor(
                cells,
                floors.node(geometry.position(row.start)) as usize,
                &mut flags,
            );
            open.write_flags(row.start, &flags);
        }
        if !body.is_point() {
            let is_floor = |node| prices.of(cells, node) < f64::INFINITY;
            body.close_near_walls(floors, block, is_floor, |at| {
                open.set(geometry.place(at), false)
            });
        }
    }

    /// A bit for each voxel of the cube round a place that is open, and not closed for this query.
    #[inline(always)]
    pub(super) fn around(&self, place: u32, overlay: Option<&Overlay>) -> u32 {
        let mut around = 0;
        for row in 0..9 {
            let first = place.wrapping_add_signed(self.offsets[3 * row]);
            let closed = overlay.map_or(0, |overlay| overlay.three(first));
            around |= (self.open.ahead(first) as u32 & u32::from(7 & !closed)) << (3 * row);
        }
        around
    }

    fn relabel(&mut self, floors: &Floors, place: u32) {
        let Some(mut regions) = self.regions.take() else { return };
        if !self.open.get(place) {
            regions.is_doubtful = true;
            return self.regions = regions.into();
        }
        let beside =
            self.steps.connecting().map(|way| place.wrapping_add_signed(self.offsets[way]));
        let links = floors.cells().world.links.at(floors.node(floors.geometry.position(place)));
        let links = links.iter().filter(|link| self.rules.manner.allows(link));
        let ends = links.flat_map(|link| link.ends()).map(|end| floors.place(end));
        let linked = beside.chain(ends).filter(|&other| other != place && self.open.get(other));
        if regions.open(&floors.geometry, place, linked) {
            self.regions = regions.into();
        }
    }

    /// Labels that may err towards "connected".
    #[inline]
    pub(super) fn regions(&self, floors: &Floors) -> &Regions {
        let first = || self.regions.get_or_init(|| self.label(floors, &self.open));
        self.renewed_regions.get().unwrap_or_else(first)
    }

    /// Labels that are right, if every link can be taken both ways.
    pub(super) fn exact_regions(&self, floors: &Floors) -> &Regions {
        match self.regions(floors) {
            regions if regions.is_doubtful => {
                self.renewed_regions.get_or_init(|| self.label(floors, &self.open))
            }
            regions => regions,
        }
    }

    pub(super) fn label(&self, floors: &Floors, open: &Plane) -> Regions {
        // Every labelling follows the rows and the columns.
        let ways = self.steps.connecting().filter(|&way| way > STAY + 1 && way != STAY + 3);
        let backs = Vec::from_iter(ways.map(|way| self.offsets[way] as u32));
        let links = floors.grid().links().filter(|link| self.rules.manner.allows(link));
        let pairs = links.map(|link| link.ends().map(|end| floors.place(end)));
        Regions::new(
            &floors.geometry,
            open,
            &backs,
            pairs.filter(|ends| ends.iter().all(|&end| open.get(end))),
        )
    }
}
