//! The cells that a generator draws on, and where the start and the goal go.

use std::ops::{Index, IndexMut};

use crate::Error;
use crate::grid::{Cell, Grid, Map, Terrain};

/// A cell is a wall, or else its cost.
pub(super) const WALL: u8 = 0;
pub(super) const FLOOR: u8 = 1;
pub(super) const DEAREST: u8 = 9;

pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    cells: Vec<u8>,
}

impl Canvas {
    /// All wall.
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, cells: vec![WALL; width * height] }
    }

    pub(super) fn paint(&mut self, mut cell_at: impl FnMut(usize, usize) -> u8) {
        for (y, row) in self.cells.chunks_exact_mut(self.width).enumerate() {
            row.iter_mut().enumerate().for_each(|(x, cell)| *cell = cell_at(x, y));
        }
    }

    /// The first and last column, and the first and last row, inside an outer wall. A map too thin
    /// for one goes without.
    pub(super) fn interior(&self) -> [[usize; 2]; 2] {
        [self.width, self.height].map(|side| if side < 3 { [0, side - 1] } else { [1, side - 2] })
    }

    /// Puts the start and the goal at opposite ends of the largest region.
    pub(super) fn into_map(mut self) -> Result<Map, Error> {
        let mut grid = self.to_grid()?;
        let [start, goal] = match ends_of_largest_region(&grid)? {
            Some(ends) => ends,
            None => {
                self.cells.fill(FLOOR);
                grid = self.to_grid()?;
                [Cell::new(0, 0), Cell::new(self.width as i32 - 1, self.height as i32 - 1)]
            }
        };
        grid.set_many([(start, Terrain::FLOOR), (goal, Terrain::FLOOR)])?;
        let mut map = Map::new(grid);
        map.set_start(Some(start))?;
        map.set_goals([goal])?;
        Ok(map)
    }

    fn to_grid(&self) -> Result<Grid, Error> {
        let mut palette = vec![Terrain::WALL, Terrain::FLOOR];
        palette.extend((2..=DEAREST).map(|cost| Terrain::number(cost.into())));
        Grid::from_palette(self.width as u32, self.height as u32, &palette, &self.cells)
    }
}

/// Its cells nearest to the top left and the bottom right, if it has more than one.
fn ends_of_largest_region(grid: &Grid) -> Result<Option<[Cell; 2]>, Error> {
    let view = grid.view(None)?;
    let label = |node| view.regions().label(node) as usize;
    let runs = || view.open.runs(0..view.shape.nodes() as u32);
    let mut sizes = Vec::new();
    for run in runs() {
        let label = label(run.start);
        sizes.resize(sizes.len().max(label + 1), 0);
        sizes[label] += run.len();
    }
    let largest = (0..sizes.len()).rev().filter(|&it| sizes[it] > 1).max_by_key(|&it| sizes[it]);
    let ends = || {
        let own = runs().filter(|run| Some(label(run.start)) == largest);
        own.flat_map(|run| [run.start, run.end - 1]).map(|node| view.shape.cell(node))
    };
    let rank = |cell: &Cell| cell.x + cell.y;
    Ok(ends().min_by_key(rank).zip(ends().max_by_key(rank)).map(Into::into))
}

impl Index<[usize; 2]> for Canvas {
    type Output = u8;

    fn index(&self, [x, y]: [usize; 2]) -> &u8 {
        &self.cells[y * self.width + x]
    }
}

impl IndexMut<[usize; 2]> for Canvas {
    fn index_mut(&mut self, [x, y]: [usize; 2]) -> &mut u8 {
        &mut self.cells[y * self.width + x]
    }
}
