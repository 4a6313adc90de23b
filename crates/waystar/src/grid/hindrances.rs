//! All that stands in the way of one query or one field, and is no part of the map.

use super::cell_set::Avoided;
use super::view::View;
use super::{Cell, CellCosts, CellSet};
use crate::Error;
use crate::lattice::overlay::{Overlay, Tolls, Zones};
use crate::lattice::targets::Targets;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hindrances<'a> {
    pub avoided: Avoided<'a>,
    pub ignores_own_cells: bool,
    pub costs: Option<&'a CellCosts>,
    pub zones: Option<&'a CellSet>,
}

impl Hindrances<'_> {
    pub(super) const NONE: Self =
        Self { avoided: Avoided::List(&[]), ignores_own_cells: false, costs: None, zones: None };

    #[inline]
    pub(super) fn are_none(&self) -> bool {
        matches!(self, Self { avoided: Avoided::List([]), costs: None, zones: None, .. })
    }

    /// `own` are the cells on the map where the agent stands, and `exempt` others that are not avoided.
    pub(super) fn overlay(
        &self,
        view: &View,
        own: &[Cell],
        exempt: Option<&Targets>,
    ) -> Result<Overlay, Error> {
        let mut own = own.to_vec();
        if self.ignores_own_cells {
            let covered = own.iter().flat_map(|&place| view.footprint.cells(place));
            own = covered.filter(|&cell| view.shape.contains(cell)).collect();
        }
        own.sort_unstable();
        let mut overlay = self.avoided.overlay(view, &own, exempt)?;
        if self.costs.is_some() || self.zones.is_some() {
            let costs = self.costs.map(|costs| costs.placed(view)).transpose()?;
            let zones = self.zones.map(|zones| zones.closed(view, "cell of a zone")).transpose()?;
            overlay.tolls = Some(Tolls { costs, zones: zones.map(Zones::new) });
        }
        Ok(overlay)
    }
}
