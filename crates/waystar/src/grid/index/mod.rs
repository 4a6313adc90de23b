//! Prepared grids: an index that is built once, and answers a query without a search.
//!
//! On a map of one terrain cost a cheapest path bends only at the corners of walls, so the index
//! covers the [graph of those corners](corners). Any other map is indexed cell by cell.

mod building;
mod contracted;
mod corners;
mod labels;
mod lookup;
mod places;
mod units;
mod waypoints;

pub(crate) use lookup::Lookup;

use std::ops::Deref;

use super::Cell;
use super::view::{Ground, View};
use crate::Error;
use crate::stored::{Reader, Writer};
use contracted::Contracted;
use labels::Labels;

type Route = crate::search::outcome::Route<Cell>;

/// How a file names each kind of index.
const NO_INDEX: u32 = 0;
const CONTRACTED: u32 = 1;
const LABELS: u32 = 2;
/// Comes before one of the others.
pub(super) const ANY_ANGLE: u32 = 3;

/// Serves the grid's own rules. Every change to the grid drops it.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one, and it is behind an `Arc`")]
pub(crate) enum Index {
    Labels(Labels),
    Contracted(Contracted),
}

/// Each of these takes open cells only.
impl Index {
    /// Fails only on a file that was forged.
    #[inline]
    fn route(
        &self,
        ground: Ground,
        ends: [Cell; 2],
        join: impl Fn(&[Cell]) -> Result<Route, Error>,
    ) -> Result<Option<Route>, Error> {
        match self {
            Self::Labels(index) => index.route(ground, ends),
            Self::Contracted(index) => index.route(ground, ends, join),
        }
    }

    /// Infinite where there is no way.
    #[inline]
    pub(super) fn cost(&self, ground: Ground, ends: [Cell; 2]) -> f64 {
        match self {
            Self::Labels(index) => index.cost(ground.view, ends),
            Self::Contracted(index) => index.cost(ground, ends),
        }
    }

    /// A row for each start, one after the other.
    pub(super) fn costs(&self, ground: Ground, starts: &[Cell], goals: &[Cell]) -> Vec<f64> {
        match self {
            Self::Labels(index) => index.costs(ground.view, starts, goals),
            Self::Contracted(index) => index.costs(ground, starts, goals),
        }
    }
}

impl Index {
    pub(super) fn write<'a>(index: Option<&'a Self>, writer: &mut Writer<'a>) {
        match index {
            None => writer.value(NO_INDEX),
            Some(Self::Labels(index)) => {
                writer.value(LABELS);
                index.write(writer);
            }
            Some(Self::Contracted(index)) => {
                writer.value(CONTRACTED);
                index.write(writer);
            }
        }
    }

    /// Reads the rest of a file. An index of a kind that a later release added is left unread, since
    /// the map answers without it.
    pub(super) fn read<V: Deref<Target = View>>(
        kind: u32,
        mut reader: Reader,
        view: impl FnOnce() -> Result<V, Error>,
    ) -> Result<Option<Self>, Error> {
        let index = match kind {
            NO_INDEX => None,
            LABELS => Some(Self::Labels(Labels::read(&mut reader, &*view()?)?)),
            CONTRACTED => Some(Self::Contracted(Contracted::read(&mut reader, &*view()?)?)),
            _ => return Ok(None),
        };
        reader.finish().map(|()| index)
    }
}
