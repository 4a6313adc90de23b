//! Which rule speaks of which terrain of a map.

use std::ops::RangeInclusive;

use crate::grid::storage::cells::{Cells, Code, Layout};
use crate::grid::{Rules, Terrain};

/// What a set of rules says of the terrains that it does not name one by one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tariff {
    /// The narrowest first, and among equally wide ones the last that was given.
    ranges: Vec<(RangeInclusive<f64>, f64)>,
    /// The price of all that no rule names.
    others: Option<f64>,
}

impl Tariff {
    pub(crate) fn new(cells: &Cells, rules: &Rules) -> Self {
        let priced = |(terrain, cost)| Some((range_in(cells, &terrain)?, cost));
        let mut ranges: Vec<_> = rules.terrain_costs().filter_map(priced).collect();
        let width = |range: &RangeInclusive<f64>| range.end() - range.start();
        ranges.reverse();
        ranges.sort_by(|(one, _), (other, _)| width(one).total_cmp(&width(other)));
        Self { ranges, others: rules.closes_other_terrains().then_some(f64::INFINITY) }
    }

    /// What the rules make a terrain cost, unless they leave it its usual meaning.
    pub(crate) fn stated(&self, rules: &Rules, terrain: &Terrain) -> Option<f64> {
        let tile = terrain.as_tile().map(|(number, _)| number);
        let as_tile = || {
            let by_class =
                || rules.terrain_costs().filter(|(class, _)| terrain.is_of_class(class)).last();
            rules.stated_cost(&Terrain::number(tile?)).or_else(|| Some(by_class()?.1))
        };
        let in_bulk = || self.of_number(terrain.as_number().or(tile).unwrap_or(f64::NAN));
        rules.stated_cost(terrain).or_else(as_tile).or_else(in_bulk)
    }

    /// The price of a number that has no rule of its own.
    #[inline]
    pub(super) fn of_number(&self, number: f64) -> Option<f64> {
        let range = self.ranges.iter().find(|(range, _)| covers(range, number));
        range.map(|&(_, cost)| cost).or(self.others)
    }

    pub(super) fn range_costs(&self) -> impl Iterator<Item = f64> {
        self.ranges.iter().map(|&(_, cost)| cost)
    }

    /// Whether the rules say nothing but what they say of single terrains.
    pub(crate) fn is_empty(&self) -> bool {
        self.ranges.is_empty() && self.others.is_none()
    }
}

#[inline]
fn covers(range: &RangeInclusive<f64>, number: f64) -> bool {
    range.contains(&number) && number.fract() == 0.0
}

/// The numbers that a name such as `9-12` stands for, unless the map has a terrain of that name.
fn range_in(cells: &Cells, name: &Terrain) -> Option<RangeInclusive<f64>> {
    let is_named = |code| cells.decode(code).is_called_as(name);
    name.as_range().filter(|_| match cells.layout {
        Layout::Palette { .. } => !any_held(cells, is_named),
        // Edits of a raster keep no count of what it still holds.
        Layout::Raster(_) => !cells.named_codes().any(is_named),
    })
}

/// Whether the terrain of some cell passes a test.
pub(super) fn any_held(cells: &Cells, test: impl Fn(Code) -> bool) -> bool {
    match &cells.layout {
        Layout::Palette { codes, counts, .. } => {
            codes.iter().zip(counts).any(|(&code, &count)| count > 0 && test(code))
        }
        Layout::Raster(codes) => {
            let mut rows = cells.shape.whole().rows();
            rows.any(|y| codes[cells.shape.row(y)].iter().any(|&code| test(code)))
        }
    }
}

/// Whether a rule about this terrain, or this range, would apply to some cell.
pub(crate) fn holds(cells: &Cells, wanted: &Terrain) -> bool {
    let range = range_in(cells, wanted);
    any_held(cells, |code| {
        let terrain = cells.decode(code);
        let number = terrain.as_number().or(terrain.as_tile().map(|(number, _)| number));
        match &range {
            Some(range) => number.is_some_and(|number| covers(range, number)),
            None => {
                terrain.is_called_as(wanted)
                    || terrain.is_of_class(wanted)
                    || number.is_some() && number == wanted.as_number()
            }
        }
    })
}
