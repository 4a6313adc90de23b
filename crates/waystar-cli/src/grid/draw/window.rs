//! The part of a map that is shown, and the blocks of cells that it is scaled by.

use std::ops::Range;

use waystar::grid::{Cell, Grid};

/// A rectangle of cells.
#[derive(Clone, PartialEq)]
pub struct Window {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Window {
    pub fn whole(grid: &Grid) -> Self {
        Self { columns: 0..grid.width() as i32, rows: 0..grid.height() as i32 }
    }

    /// The smallest window that holds the cells, if there are any.
    pub fn around(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let join = |a: Range<i32>, b: Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        cells
            .map(|Cell { x, y }| Self { columns: x..x + 1, rows: y..y + 1 })
            .reduce(|a, b| Self { columns: join(a.columns, b.columns), rows: join(a.rows, b.rows) })
    }

    pub fn holds(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The top-left cell and the bottom-right one.
    pub fn corners(&self) -> [Cell; 2] {
        let Self { columns, rows } = self;
        [Cell::new(columns.start, rows.start), Cell::new(columns.end - 1, rows.end - 1)]
    }

    /// This window, grown about its centre to `width` × `height` as far as the map allows.
    pub fn grown_to(&self, width: usize, height: usize, grid: &Grid) -> Self {
        let grow = |range: &Range<i32>, length: usize, side: u32| {
            let length = length.max(range.len()).min(side as usize) as i32;
            let start = ((range.start + range.end - length) / 2).clamp(0, side as i32 - length);
            start..start + length
        };
        Self {
            columns: grow(&self.columns, width, grid.width()),
            rows: grow(&self.rows, height, grid.height()),
        }
    }

    /// Its cells row by row, thinned out evenly to at most `most` a side.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = Cell> + use<> {
        let thin = |range: &Range<i32>| range.clone().step_by(range.len().div_ceil(most).max(1));
        let columns = thin(&self.columns);
        thin(&self.rows).flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// A window cut into blocks, each of which becomes a character or a tile.
pub struct Blocks {
    pub window: Window,
    /// The cells that a block spans, across and down.
    pub size: [usize; 2],
}

impl Blocks {
    pub fn across(&self) -> usize {
        self.window.width().div_ceil(self.size[0])
    }

    pub fn down(&self) -> usize {
        self.window.height().div_ceil(self.size[1])
    }

    /// The blocks, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Window> {
        fn cut(range: &Range<i32>, size: usize) -> impl Iterator<Item = Range<i32>> {
            range.clone().step_by(size).map(move |start| start..range.end.min(start + size as i32))
        }
        cut(&self.window.rows, self.size[1]).flat_map(|rows| {
            cut(&self.window.columns, self.size[0])
                .map(move |columns| Window { columns, rows: rows.clone() })
        })
    }

    /// Where in that order the block of `cell` comes.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let Window { columns, rows } = &self.window;
        self.window.holds(cell).then(|| {
            let (x, y) = ((cell.x - columns.start) as usize, (cell.y - rows.start) as usize);
            y / self.size[1] * self.across() + x / self.size[0]
        })
    }
}
