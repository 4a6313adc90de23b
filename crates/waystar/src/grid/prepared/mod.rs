//! Prepared grids: an index that is built once, and answers a query without a search.
//!
//! On a map of one terrain cost a cheapest path bends only at the corners of walls, so the index
//! covers the [graph of those corners](corners). Any other map is indexed cell by cell.

mod building;
mod contracted;
mod corners;
mod costs;
mod file;
mod labels;
mod lookup;
mod places;
mod units;
mod waypoints;

pub(crate) use lookup::Lookup;

use super::Cell;
use super::cells::Cells;
use super::engines::Route;
use super::view::View;
use crate::Error;
use contracted::Contracted;
use labels::Labels;

/// Serves the grid's own rules. Every change to the grid drops it.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one, and it is behind an `Arc`")]
pub(crate) enum Index {
    Labels(Labels),
    Contracted(Contracted),
}

/// A grid under its own rules.
#[derive(Clone, Copy)]
struct Ground<'a> {
    cells: &'a Cells,
    view: &'a View,
}

/// Each of these takes open cells only.
impl Index {
    /// Fails only on a file that was forged.
    #[inline]
    fn route(&self, ground: Ground, ends: [Cell; 2]) -> Result<Option<Route>, Error> {
        match self {
            Self::Labels(index) => index.route(ground, ends),
            Self::Contracted(index) => index.route(ground, ends),
        }
    }

    /// Infinite where there is no way.
    #[inline]
    fn cost(&self, ground: Ground, ends: [Cell; 2]) -> f64 {
        match self {
            Self::Labels(index) => index.cost(ground.view, ends),
            Self::Contracted(index) => index.cost(ground, ends),
        }
    }

    /// A row for each start, one after the other.
    fn costs(&self, ground: Ground, starts: &[Cell], goals: &[Cell]) -> Vec<f64> {
        match self {
            Self::Labels(index) => index.costs(ground.view, starts, goals),
            Self::Contracted(index) => index.costs(ground, starts, goals),
        }
    }
}
