//! What each terrain of a grid costs under one set of rules.

use super::tariff::{Tariff, any_held};
use crate::grid::rules::{USABLE_COSTS, is_usable_cost};
use crate::grid::storage::cells::{Cells, Code, Layout, PALETTE_SIZE};
use crate::grid::{Rules, Terrain};
use crate::lattice::plane::Plane;
use crate::{Error, ErrorKind};

/// The cells looked at to tell what is cheap, and how many of them may be cheaper still.
const SAMPLES: usize = 64;
const CHEAPER_SAMPLES: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Prices {
    /// For a palette, the price of each entry.
    by_id: Box<[f64; PALETTE_SIZE]>,
    tariff: Tariff,
    /// For a raster, the codes that are not priced as other numbers are, in order.
    exceptions: Vec<(Code, f64)>,
    /// Whether an exception can be entered, so that a step has to look them up.
    has_open_exception: bool,
    zero_is_floor: bool,
    /// No cell that can be entered costs less.
    pub cheapest: f64,
    /// No cell that can be entered costs more.
    pub dearest: f64,
}

impl Prices {
    pub(crate) fn new(cells: &Cells, rules: &Rules) -> Result<Self, Error> {
        let tariff = Tariff::new(cells, rules);
        let mut prices = Self {
            by_id: Box::new([f64::INFINITY; PALETTE_SIZE]),
            exceptions: Vec::new(),
            has_open_exception: false,
            zero_is_floor: zero_is_floor(cells, rules, &tariff),
            tariff,
            cheapest: f64::INFINITY,
            dearest: 0.0,
        };
        match &cells.layout {
            Layout::Palette { codes, counts, .. } => {
                for (id, &code) in codes.iter().enumerate().filter(|&(id, _)| counts[id] > 0) {
                    prices.by_id[id] = prices.quote(&cells.decode(code), rules);
                    prices.admit(prices.by_id[id]).ok_or_else(|| unpriced(cells, code))?;
                }
            }
            Layout::Raster(codes) => {
                prices.list_exceptions(cells, rules);
                for &code in cells.shape.whole().rows().flat_map(|y| &codes[cells.shape.row(y)]) {
                    prices.admit(prices.of_code(code)).ok_or_else(|| unpriced(cells, code))?;
                }
            }
        }
        if prices.dearest == 0.0 {
            (prices.cheapest, prices.dearest) = (1.0, 1.0);
        }
        Ok(prices)
    }

    /// The prices after a change of palette, unless cells that were not edited have new ones.
    pub(crate) fn renewed(&self, cells: &Cells, rules: &Rules) -> Option<Self> {
        Self::new(cells, rules).ok().filter(|renewed| renewed.tariff == self.tariff)
    }

    /// Takes note that a raster now holds `codes`, unless that calls for a fresh look at all of it.
    pub(crate) fn admit_to_raster(
        &mut self,
        cells: &Cells,
        rules: &Rules,
        mut codes: impl Iterator<Item = Code>,
    ) -> Option<()> {
        self.list_exceptions(cells, rules);
        codes.try_for_each(|code| self.admit(self.of_code(code)))?;
        (!self.zero_is_floor && self.tariff == Tariff::new(cells, rules)).then_some(())
    }

    fn quote(&self, terrain: &Terrain, rules: &Rules) -> f64 {
        quote(terrain, rules, &self.tariff, || self.zero_is_floor).unwrap_or(f64::NAN)
    }

    fn list_exceptions(&mut self, cells: &Cells, rules: &Rules) {
        let numbers = rules.terrain_costs().filter_map(|(terrain, _)| terrain.as_number());
        let codes = numbers.chain([0.0]).map(f64::to_bits).chain(cells.named_codes());
        self.exceptions =
            codes.map(|code| (code, self.quote(&cells.decode(code), rules))).collect();
        let has_bulk = !self.tariff.is_empty();
        self.exceptions
            .retain(|&(code, price)| (has_bulk || price.to_bits() != code) && !price.is_nan());
        self.exceptions.sort_unstable_by_key(|&(code, _)| code);
        let prices = self.exceptions.iter().map(|&(_, price)| price);
        self.has_open_exception = prices.chain(self.tariff.range_costs()).any(f64::is_finite);
    }

    #[inline]
    fn admit(&mut self, price: f64) -> Option<()> {
        if !is_usable_cost(price) {
            return (price == f64::INFINITY).then_some(());
        }
        self.cheapest = self.cheapest.min(price);
        self.dearest = self.dearest.max(price);
        Some(())
    }

    #[inline]
    fn of_code(&self, code: Code) -> f64 {
        match self.exceptions.binary_search_by_key(&code, |&(code, _)| code) {
            Ok(index) => self.exceptions[index].1,
            Err(_) => self.tariff.of_number(f64::from_bits(code)).unwrap_or(f64::from_bits(code)),
        }
    }

    /// The price of a cell of the map; that of a wall is infinite.
    #[inline]
    pub(crate) fn of(&self, cells: &Cells, node: u32) -> f64 {
        match &cells.layout {
            Layout::Palette { ids, .. } => self.by_id[usize::from(ids[node as usize])],
            Layout::Raster(codes) => self.of_code(codes[node as usize]),
        }
    }

    /// The price of a cell that is known to be no wall.
    #[inline(always)]
    pub(crate) fn of_open(&self, cells: &Cells, node: u32) -> f64 {
        match &cells.layout {
            Layout::Raster(codes) if !self.has_open_exception => {
                f64::from_bits(codes[node as usize])
            }
            _ => self.of(cells, node),
        }
    }

    /// [`Self::of_open`] for three nodes in a row.
    #[inline(always)]
    pub(crate) fn of_three(&self, cells: &Cells, first: u32) -> [f64; 3] {
        match &cells.layout {
            Layout::Palette { ids, .. } => {
                let ids = &ids[first as usize..first as usize + 3];
                std::array::from_fn(|index| self.by_id[usize::from(ids[index])])
            }
            Layout::Raster(codes) if !self.has_open_exception => {
                let codes = &codes[first as usize..first as usize + 3];
                std::array::from_fn(|index| f64::from_bits(codes[index]))
            }
            Layout::Raster(_) => std::array::from_fn(|index| self.of(cells, first + index as u32)),
        }
    }

    /// Writes 1 for each node from `first` on that is no wall, and 0 for the others.
    pub(crate) fn flag_floor(&self, cells: &Cells, first: usize, flags: &mut [u8]) {
        for (flag, node) in flags.iter_mut().zip(first as u32..) {
            *flag = u8::from(self.of(cells, node) < f64::INFINITY);
        }
    }

    /// A price that few of the open ones among so many places undercut.
    pub(crate) fn cheap(&self, open: &Plane, places: usize, price: impl Fn(u32) -> f64) -> f64 {
        if self.dearest < 64.0 * self.cheapest {
            return self.cheapest;
        }
        let spacing = places as f64 / SAMPLES as f64 - 0.382;
        let sample = (0..SAMPLES).map(|index| (index as f64 * spacing) as u32);
        let mut sample = Vec::from_iter(sample.filter(|&place| open.get(place)).map(price));
        sample.sort_by(f64::total_cmp);
        sample.get(CHEAPER_SAMPLES).copied().unwrap_or(self.cheapest)
    }

    /// The price of each palette entry; all are infinite for a raster.
    pub(crate) fn by_id(&self) -> &[f64; PALETTE_SIZE] {
        &self.by_id
    }
}

/// What a terrain costs under these rules, whether or not a cell holds it.
pub(crate) fn price_of(cells: &Cells, rules: &Rules, terrain: &Terrain) -> Option<f64> {
    let tariff = Tariff::new(cells, rules);
    let cost = quote(terrain, rules, &tariff, || zero_is_floor(cells, rules, &tariff));
    cost.filter(|&cost| is_usable_cost(cost) || cost == f64::INFINITY)
}

fn quote(
    terrain: &Terrain,
    rules: &Rules,
    tariff: &Tariff,
    zero_is_floor: impl FnOnce() -> bool,
) -> Option<f64> {
    let as_floor = || (terrain.as_number() == Some(0.0) && zero_is_floor()).then_some(1.0);
    tariff.stated(rules, terrain).or_else(as_floor).or(terrain.usual_cost())
}

/// A 0 is floor where the rules make a wall of some number, and of every other number in the map.
fn zero_is_floor(cells: &Cells, rules: &Rules, tariff: &Tariff) -> bool {
    let is_walled = |terrain: &Terrain| tariff.stated(rules, terrain) == Some(f64::INFINITY);
    let is_open_number = |code| {
        let terrain = cells.decode(code);
        terrain.as_number().is_some_and(|number| number != 0.0 && !is_walled(&terrain))
    };
    let numbers = rules.terrain_costs().filter(|(terrain, _)| terrain.as_number().is_some());
    numbers.map(|(_, cost)| cost).chain(tariff.range_costs()).any(|cost| cost == f64::INFINITY)
        && !any_held(cells, is_open_number)
}

#[cold]
fn unpriced(cells: &Cells, code: Code) -> Error {
    let terrain = cells.decode(code);
    let holder =
        cells.shape.whole().cells().find(|&cell| cells.code(cells.shape.node(cell)) == code);
    let cell = holder.unwrap_or_default();
    let message = match terrain.as_number() {
        Some(0.0) => {
            format!("cell {cell} holds 0, which is a wall to some tools and floor to others")
        }
        Some(_) => format!("cell {cell} holds {terrain}, but a cost must be {USABLE_COSTS}"),
        None => {
            format!("cell {cell} holds the terrain {:?}, which has no cost", terrain.to_string())
        }
    };
    Error::new(ErrorKind::UnpricedTerrain, message).about(terrain.to_string()).at_cell(cell)
}
