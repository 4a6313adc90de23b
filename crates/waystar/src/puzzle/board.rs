//! An arrangement of tiles.

use std::fmt;

use super::shape::Shape;
use crate::Error;
use crate::random::Random;

/// Tiles numbered from 1 and one blank, on 2 to 16 cells a side.
///
/// It parses from rows of numbers, between `/` or on lines of their own, with `_` or `0` as the
/// blank. One row of n² numbers is an n×n board, and up to nine cells need no spaces.
///
/// ```
/// use waystar::puzzle::Board;
///
/// let board: Board = "283/164/7_5".parse()?;
/// assert_eq!(board, Board::new(3, 3, &[2, 8, 3, 1, 6, 4, 7, 0, 5])?);
/// assert_eq!(board.slide(6).unwrap().to_string(), "2 8 3 / 1 _ 4 / 7 6 5");
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) shape: Shape,
    pub(super) tiles: Box<[u8]>,
}

impl Board {
    /// The board with these tiles, row by row, and 0 as the blank.
    ///
    /// # Errors
    /// A side outside 2 to 16, and a tile that is repeated, missing or too large.
    pub fn new(width: usize, height: usize, tiles: &[u8]) -> Result<Self, Error> {
        let numbers: Vec<usize> = tiles.iter().map(|&tile| tile.into()).collect();
        Self::from_numbers(Shape::new(width, height)?, &numbers)
    }

    pub(super) fn from_numbers(shape: Shape, numbers: &[usize]) -> Result<Self, Error> {
        let cells = shape.cells();
        if numbers.len() != cells {
            let found = numbers.len();
            return Err(Error::invalid(format!("a {shape} board has {cells} cells, not {found}")));
        }
        let Some(missing) = (0..cells).find(|tile| !numbers.contains(tile)) else {
            return Ok(Self { shape, tiles: numbers.iter().map(|&tile| tile as u8).collect() });
        };
        let is_wrong = |&at: &usize| numbers[at] >= cells || numbers[..at].contains(&numbers[at]);
        let at = (0..cells).find(is_wrong).expect("a tile stands in for the missing one");
        let (tile, row) = (numbers[at], at / shape.width + 1);
        let fault = match tile {
            0 => format!("row {row} has a second blank"),
            _ if tile < cells => format!("tile {tile} appears again in row {row}"),
            _ => format!("row {row} has tile {tile}, but a {shape} board ends at {}", cells - 1),
        };
        Err(Error::invalid(match missing {
            0 => format!("there is no blank, and {fault}; write the blank as _ or 0"),
            _ => format!("{fault}, and tile {missing} is missing"),
        }))
    }

    /// The usual goal: 1, 2, … with the blank last.
    ///
    /// ```
    /// assert_eq!(waystar::puzzle::Board::ordered(3, 2)?.to_string(), "1 2 3 / 4 5 _");
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn ordered(width: usize, height: usize) -> Result<Self, Error> {
        let shape = Shape::new(width, height)?;
        let tiles = (1..shape.cells()).chain([0]).map(|tile| tile as u8).collect();
        Ok(Self { shape, tiles })
    }

    /// One of the other boards that can reach this one, each as likely. The seed decides which.
    ///
    /// ```
    /// let goal = waystar::puzzle::Board::ordered(4, 4)?;
    /// assert!(goal.shuffled(7).can_reach(&goal));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let (mut random, mut board) = (Random::new(seed), self.clone());
        while board == *self || !board.can_reach(self) {
            random.shuffle(&mut board.tiles);
        }
        board
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.shape.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.shape.height
    }

    /// The tiles row by row, with 0 as the blank.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The board after `tile` has slid, or `None` if it is not beside the blank.
    #[must_use]
    pub fn slide(&self, tile: u8) -> Option<Self> {
        let blank = self.blank();
        let cell = self.shape.neighbours(blank).find(|&cell| self.tiles[cell] == tile)?;
        let mut after = self.clone();
        after.tiles.swap(blank, cell);
        Some(after)
    }

    /// Whether any moves lead to `goal`. Half of the boards of one shape cannot reach the others.
    pub fn can_reach(&self, goal: &Self) -> bool {
        if self.shape != goal.shape {
            return false;
        }
        // A move is one swap, and takes the blank one cell nearer to its home or farther from it.
        let homes = goal.cells_by_tile();
        let mut tiles = self.tiles.clone();
        let mut swaps = 0;
        for cell in 0..tiles.len() {
            while let home = usize::from(homes[usize::from(tiles[cell])])
                && home != cell
            {
                tiles.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.shape.distance(self.blank(), goal.blank()) % 2
    }

    pub(super) fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("a board has a blank")
    }

    pub(super) fn cells_by_tile(&self) -> [u8; 256] {
        let mut cells = [0; 256];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[usize::from(tile)] = cell as u8;
        }
        cells
    }

    /// The tiles with each named by its cell in `goal`, the blank too. Solvers work on these, so
    /// that to them every goal is 0, 1, 2, ….
    pub(super) fn homes_in(&self, goal: &Self) -> Vec<u8> {
        let homes = goal.cells_by_tile();
        self.tiles.iter().map(|&tile| homes[usize::from(tile)]).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles.iter().enumerate() {
            if cell > 0 {
                formatter.write_str(if cell % self.width() == 0 { " / " } else { " " })?;
            }
            match tile {
                0 => formatter.write_str("_")?,
                _ => write!(formatter, "{tile}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Board({self})")
    }
}
