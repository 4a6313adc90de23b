//! Edits of a grid's cells, and the one place where all that is derived from them follows.

use std::collections::BTreeMap;

use super::steps::on_lattice;
use super::storage::shape::Area;
use super::view::Edit;
use super::{Cell, Grid, Terrain};
use crate::Error;

/// Scattered edits are gathered by squares of this side.
const TILE: i32 = 16;

impl Grid {
    /// Changes one cell. What the grid has derived from its cells is repaired around that one.
    ///
    /// ```
    /// use waystar::grid::{Grid, Terrain};
    ///
    /// let mut corridor = Grid::new(5, 1)?;
    /// corridor.set((2, 0), Terrain::WALL)?;
    /// assert_eq!(corridor.find_path((0, 0), (4, 0))?.path(), None);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set(&mut self, cell: impl Into<Cell>, terrain: impl Into<Terrain>) -> Result<(), Error> {
        let cell = cell.into();
        self.fill(cell, cell, terrain)
    }

    /// Changes a rectangle, given by two opposite corners that both belong to it.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(5, 3)?;
    /// grid.fill((1, 0), (3, 2), 2.0)?;
    /// assert_eq!(grid.find_path((0, 1), (4, 1))?.cost(), Some(7.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn fill(
        &mut self,
        corner: impl Into<Cell>,
        opposite: impl Into<Cell>,
        terrain: impl Into<Terrain>,
    ) -> Result<(), Error> {
        let check = |corner| self.shape().check(corner, "cell");
        let area = Area::spanning(check(corner.into())?, check(opposite.into())?);
        let code = self.cells.encode(terrain.into())?;
        if area.cells().any(|cell| self.cells.code(self.shape().node(cell)) != code) {
            let has_new_palette = self.cells.fill(area, code);
            self.follow(&Edit { areas: &[area], has_new_palette });
        }
        Ok(())
    }

    /// Changes many cells with one repair, or none if one is off the map. The last word on a cell counts.
    ///
    /// ```
    /// use waystar::grid::Grid;
    ///
    /// let mut grid = Grid::new(3, 1)?;
    /// grid.set_many([((1, 0), 2.0), ((2, 0), 5.0)])?;
    /// assert!(grid.set_many([((1, 0), 9.0), ((3, 0), 9.0)]).is_err());
    /// assert_eq!(grid.find_path((0, 0), (2, 0))?.cost(), Some(7.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set_many(
        &mut self,
        cells: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Terrain>)>,
    ) -> Result<(), Error> {
        let cells = cells.into_iter();
        let mut writes = Vec::with_capacity(cells.size_hint().0.min(self.shape().cells()));
        // Cells of one terrain come in runs, and looking up a name is slow.
        let mut known = None;
        for (cell, terrain) in cells {
            let (cell, terrain) = (self.shape().check(cell.into(), "cell")?, terrain.into());
            let code = match known {
                Some((last, code)) if last == terrain => code,
                _ => known.insert((terrain, self.cells.encode(terrain)?)).1,
            };
            writes.push((cell, code));
        }
        let (mut changed, mut has_new_palette) = (Vec::new(), false);
        for (cell, code) in writes {
            if self.cells.code(self.shape().node(cell)) != code {
                has_new_palette |= self.cells.fill(Area::spanning(cell, cell), code);
                changed.push(cell);
            }
        }
        if !changed.is_empty() {
            self.follow(&Edit { areas: &gathered(&changed), has_new_palette });
        }
        Ok(())
    }

    /// Every edit ends here, so that nothing derived from the cells can go stale.
    pub(super) fn follow(&mut self, edit: &Edit) {
        self.retire_index();
        if self.cells.has_range_name {
            self.views.start_afresh();
            return self.history.forget();
        }
        self.history.record(edit.areas.iter().map(|area| area.block()));
        self.views.repair(&self.cells, edit);
        for (rules, mut warmth) in self.views.take_warmths() {
            let blocks = Vec::from_iter(edit.areas.iter().map(|area| area.block()));
            match self.view(Some(&rules)) {
                Ok(view) => {
                    on_lattice!(self.setting(&view), lattice => warmth.follow(lattice, &blocks))
                }
                Err(_) => warmth.start_afresh(),
            }
            self.views.keep(&rules).warmth = warmth;
        }
    }
}

/// Areas that hold all of one or more cells, and not many others.
fn gathered(cells: &[Cell]) -> Vec<Area> {
    let single = |cell| Area::spanning(cell, cell);
    let all = cells.iter().fold(single(cells[0]), |all, &cell| all.including(cell));
    if all.size() <= 4 * cells.len() + (TILE * TILE) as usize {
        return vec![all];
    }
    let mut tiles = BTreeMap::new();
    for &cell in cells {
        let area = tiles.entry((cell.y / TILE, cell.x / TILE)).or_insert(single(cell));
        *area = area.including(cell);
    }
    tiles.into_values().collect()
}
