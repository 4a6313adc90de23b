//! Additive pattern databases that know where the blank is.

mod build;
#[cfg(feature = "files")]
pub(super) mod cache;
mod cells;
mod index;
mod library;
mod memory;
mod partition;
pub(super) mod search;
mod table;

use std::sync::Arc;

use cells::Symmetry;
pub(super) use library::Library;
pub(super) use partition::{MOST_CELLS, Tier};
use table::{Placement, Table};

/// The most groups that all views of a goal have together.
const MOST_GROUPS: usize = 10;
const VIEWS: usize = 2;

/// The distance of each group.
pub(super) type Distances = [u8; MOST_GROUPS];

/// A table as one group of tiles sees it.
struct Group {
    table: Arc<Table>,
    turn: Symmetry,
    view: usize,
}

/// The tables of one goal. Tiles are named by their home cells.
pub(super) struct Database {
    groups: Vec<Group>,
    /// For each view, the group of each tile.
    views: Vec<[u8; 32]>,
}

impl Database {
    fn place(&self, tiles: &[u8], blank: u8) -> impl Iterator<Item = Placement> {
        self.groups.iter().map(move |group| {
            group.table.place(&group.turned(tiles)[..tiles.len()], group.turn.cell(blank.into()))
        })
    }

    pub(super) fn distances(&self, tiles: &[u8], blank: u8) -> Distances {
        let mut distances = Distances::default();
        for (distance, placement) in distances.iter_mut().zip(self.place(tiles, blank)) {
            *distance = placement.distance as u8;
        }
        distances
    }

    /// Brings `distances` up to date for a slide that is about to be made on `tiles`.
    pub(super) fn slide(&self, tiles: &[u8], from: u8, to: u8, distances: &mut Distances) {
        for view in &self.views {
            let number = usize::from(view[usize::from(tiles[usize::from(from)])]);
            let group @ Group { table, turn, .. } = &self.groups[number];
            let before = table.locate(&group.turned(tiles)[..tiles.len()]);
            let (from, to) = (turn.cell(from.into()), turn.cell(to.into()));
            let (_, bit) = table::slide(&table.index, before, from, to);
            let change = table::change(&table.bits, bit, distances[number].into());
            distances[number] = distances[number].wrapping_add_signed(change as i8);
        }
    }

    pub(super) fn estimate(&self, distances: &Distances) -> u32 {
        let sum = |view: usize| {
            let groups = self.groups.iter().zip(distances).filter(|(group, _)| group.view == view);
            groups.map(|(_, &distance)| u32::from(distance)).sum()
        };
        (0..self.views.len()).map(sum).max().unwrap_or(0)
    }
}

impl Group {
    /// The board as the table sees it.
    fn turned(&self, tiles: &[u8]) -> [usize; MOST_CELLS] {
        let mut turned = [0; MOST_CELLS];
        for (cell, &tile) in tiles.iter().enumerate() {
            turned[self.turn.cell(cell)] = self.turn.cell(tile.into());
        }
        turned
    }
}
