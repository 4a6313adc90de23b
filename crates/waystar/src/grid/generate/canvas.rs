//! The cells that a generator draws on, and where the start and the goal go.

use std::collections::VecDeque;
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
        let ends = self.ends_of_largest_region().unwrap_or_else(|| {
            self.cells.fill(FLOOR);
            [0, self.cells.len() - 1]
        });
        let [start, goal] = ends.map(|index| {
            self.cells[index] = FLOOR;
            Cell::new((index % self.width) as i32, (index / self.width) as i32)
        });
        let mut palette = vec![Terrain::WALL, Terrain::FLOOR];
        palette.extend((2..=DEAREST).map(|cost| Terrain::number(cost.into())));
        let grid = Grid::from_palette(self.width as u32, self.height as u32, &palette, &self.cells);
        let mut map = Map::new(grid?);
        map.set_start(Some(start))?;
        map.set_goals([goal])?;
        Ok(map)
    }

    /// Its cells nearest to the top left and the bottom right, if it has more than one.
    fn ends_of_largest_region(&self) -> Option<[usize; 2]> {
        let (width, count) = (self.width, self.cells.len());
        let mut unseen: Vec<bool> = self.cells.iter().map(|&cell| cell != WALL).collect();
        let (mut largest, mut frontier) = ((1, None), VecDeque::new());
        for first in 0..count {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            frontier.push_back(first);
            let (mut size, mut nearest, mut farthest) = (0, (usize::MAX, 0), (0, 0));
            while let Some(index) = frontier.pop_front() {
                let x = index % width;
                let rank = (x + index / width, index);
                (size, nearest, farthest) = (size + 1, nearest.min(rank), farthest.max(rank));
                let neighbours = [
                    (x > 0).then(|| index - 1),
                    (x + 1 < width).then_some(index + 1),
                    index.checked_sub(width),
                    Some(index + width).filter(|&below| below < count),
                ];
                let neighbours = neighbours.into_iter().flatten();
                frontier.extend(neighbours.filter(|&next| std::mem::take(&mut unseen[next])));
            }
            if size > largest.0 {
                largest = (size, Some([nearest.1, farthest.1]));
            }
        }
        largest.1
    }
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
