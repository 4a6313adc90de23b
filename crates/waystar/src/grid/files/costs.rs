//! Collects the numbers of a table, at a byte a cell for as long as few of them differ.

use hashbrown::HashMap;

use super::{no_cells, ragged};
use crate::Error;
use crate::grid::rules::is_usable_cost;
use crate::grid::storage::cells::Cells;
use crate::grid::storage::shape::Shape;
use crate::grid::{Grid, Map, Terrain};
use crate::text::{Row, parse_number};

/// What a field should have been, for a message.
pub(super) const A_COST: &str = "a cost, or inf or # for a wall";

/// The cost that a field stands for.
#[inline]
fn cost_at(row: &Row<'_>, column: usize) -> Option<f64> {
    row.try_number(column).or_else(|| cost_word(row.get(column)))
}

/// Whether a field was meant as a cost, even if its decimal comma will be refused.
pub(super) fn looks_like_cost(row: &Row<'_>, column: usize) -> bool {
    let field = row.get(column);
    parse_number(field, true).or_else(|| cost_word(field)).is_some()
}

/// The cost that a field must stand for.
#[inline]
pub(super) fn read_cost(row: &Row<'_>, column: usize) -> Result<f64, Error> {
    let cost = cost_at(row, column).ok_or_else(|| row.expected(column, A_COST))?;
    row.check_mark(column).map(|()| cost)
}

/// A wall, or a missing value as R, spreadsheets and JSON write it.
pub(super) fn cost_word(word: &str) -> Option<f64> {
    match word {
        "#" | "∞" => Some(f64::INFINITY),
        "NA" | "N/A" | "#N/A" | "null" => Some(f64::NAN),
        _ => None,
    }
}

#[derive(Default)]
pub(super) struct Costs {
    palette: Vec<f64>,
    ids_by_bits: HashMap<u64, u8, foldhash::fast::RandomState>,
    ids: Vec<u8>,
    /// Takes the place of `ids` once the palette is full.
    raster: Vec<f64>,
    unpriced: Vec<(Terrain, usize, usize)>,
    width: usize,
    height: usize,
}

impl Costs {
    /// `place` gives the line and column, which are kept for a value that is no cost.
    #[inline]
    pub(super) fn push(&mut self, cost: f64, place: impl FnOnce() -> (usize, usize)) {
        if !is_usable_cost(cost) && cost != f64::INFINITY {
            self.remember(cost, place);
        }
        self.push_unplaced(cost);
    }

    /// For a file that has no lines.
    #[inline]
    pub(super) fn push_unplaced(&mut self, cost: f64) {
        if !self.raster.is_empty() {
            self.raster.push(cost);
        } else if let Some(&id) = self.ids_by_bits.get(&cost.to_bits()) {
            self.ids.push(id);
        } else {
            self.push_new(cost);
        }
    }

    #[cold]
    fn push_new(&mut self, cost: f64) {
        if let Ok(id) = u8::try_from(self.palette.len()) {
            self.ids_by_bits.insert(cost.to_bits(), id);
            self.palette.push(cost);
            self.ids.push(id);
        } else {
            let ids = std::mem::take(&mut self.ids).into_iter();
            self.raster = ids.map(|id| self.palette[usize::from(id)]).chain([cost]).collect();
        }
    }

    fn remember(&mut self, cost: f64, place: impl FnOnce() -> (usize, usize)) {
        // An error names only one of them, and finding a place can mean counting lines.
        const MOST: usize = 8;
        let terrain = Terrain::number(cost);
        if self.unpriced.len() < MOST && self.unpriced.iter().all(|known| known.0 != terrain) {
            let (line, column) = place();
            self.unpriced.push((terrain, line, column));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ids.len() + self.raster.len()
    }

    /// Closes a row, which must be as long as the first. `line` is asked only for an error.
    pub(super) fn end_row(&mut self, line: impl Fn() -> usize) -> Result<(), Error> {
        let length = self.len() - self.width * self.height;
        if self.height == 0 {
            self.width = length;
        } else if length != self.width {
            return Err(ragged(line(), length, self.width));
        }
        self.height += 1;
        Grid::check_size(self.width as u64, self.height as u64).map_err(|e| e.at_line(line()))
    }

    /// The map of the rows that were closed.
    pub(super) fn into_map(self) -> Result<Map, Error> {
        match (self.width as u32, self.height as u32) {
            (_, 0) => Err(no_cells()),
            (width, height) => self.into_map_of(width, height),
        }
    }

    pub(super) fn into_map_of(mut self, width: u32, height: u32) -> Result<Map, Error> {
        let shape = Shape::new(width.into(), height.into())?.holding(self.len(), "values")?;
        let unpriced = std::mem::take(&mut self.unpriced);
        let mut map = Map::new(Grid::of(self.into_cells(shape)?));
        map.source.unpriced = unpriced;
        Ok(map)
    }

    pub(super) fn into_cells(self, shape: Shape) -> Result<Cells, Error> {
        if !self.raster.is_empty() {
            return Cells::from_costs(shape, self.raster);
        }
        Cells::from_palette(
            shape,
            &Vec::from_iter(self.palette.into_iter().map(Terrain::number)),
            &self.ids,
        )
    }
}
