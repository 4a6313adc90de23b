//! The height of each cell, which gives steps a slope.

use std::sync::Arc;

use crate::Error;
use crate::grid::{Cell, Frame, Grid, Terrain};

/// No sum of climbs between such heights can leave the range of `f64`.
const HIGHEST: f64 = 1e90;
/// Two frames agree where no corner differs by more than this share of a cell.
const SAME_PLACE: f64 = 1e-3;

fn check(height: f64, cell: Cell) -> Result<f64, Error> {
    if height.abs() <= HIGHEST {
        return Ok(height);
    }
    let message =
        format!("the height of cell {cell} is {height}; it must be a number within ±1e90");
    Err(Error::invalid(message).at_cell(cell))
}

impl Grid {
    /// Gives each cell a height in the map's units, row by row. An infinite one stands for no data: that
    /// cell becomes a wall. Heights matter to rules such as [`climb_cost`](crate::grid::Rules::climb_cost).
    ///
    /// ```
    /// use waystar::grid::{Grid, Rules};
    ///
    /// let mut hill = Grid::new(3, 1)?;
    /// hill.set_elevation(&[0.0, 2.0, 0.0])?;
    /// hill.set_rules(Rules::new().climb_cost(5.0, 1.0));
    /// assert_eq!(hill.find_path((0, 0), (2, 0))?.cost(), Some(14.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// There are more or fewer heights than cells, or one is NaN. The grid is then as it was.
    pub fn set_elevation(&mut self, heights: &[f64]) -> Result<(), Error> {
        self.shape().holding(heights.len(), "heights")?;
        self.raise(heights.iter().copied().map(Ok))
    }

    /// Takes the heights from the numbers of another grid of the same size, such as a raster that was
    /// read from a file. Its walls become walls here too, and it lends its frame if this grid has none.
    ///
    /// # Errors
    /// The sizes or the frames differ, or a cell holds no number. The grid is then as it was.
    pub fn set_elevation_from(&mut self, raster: &Self) -> Result<(), Error> {
        let [own, other] = [self, raster].map(|grid| format!("{}×{}", grid.width(), grid.height()));
        if own != other {
            return Err(Error::invalid(format!("the heights are {other}, but the map is {own}")));
        }
        if let (Some(own), Some(other)) = (self.frame(), raster.frame())
            && !self.agree([own, other])
        {
            let [own, other] = [own, other].map(|frame| {
                let ([x, y], [width, height]) = (frame.origin(), frame.size);
                format!("cells of {width} by {height} from {x},{y}")
            });
            return Err(Error::invalid(format!("the heights have {other}, but the map has {own}")));
        }
        let height = |cell| {
            let terrain = raster.terrain(cell).unwrap_or(Terrain::WALL);
            let no_data = terrain.usual_cost().filter(|&cost| cost == f64::INFINITY);
            terrain.as_number().or(no_data).ok_or_else(|| {
                Error::invalid(format!("cell {cell} holds {terrain}, which is no height"))
                    .at_cell(cell)
            })
        };
        self.raise(raster.shape().whole().cells().map(height))?;
        if self.frame().is_none() {
            self.set_frame(raster.frame().copied());
        }
        Ok(())
    }

    fn agree(&self, frames: [&Frame; 2]) -> bool {
        let last = self.shape().whole().last;
        [Cell::new(0, 0), Cell::new(0, last.y), last].into_iter().all(|cell| {
            let [[x, y], [u, v]] = frames.map(|frame| frame.centre(cell, self.height()));
            (x - u).hypot(y - v) <= SAME_PLACE * frames[0].cell_size()
        })
    }

    fn raise(&mut self, given: impl Iterator<Item = Result<f64, Error>>) -> Result<(), Error> {
        let (shape, mut walls) = (*self.shape(), Vec::new());
        let mut heights = Arc::<[f64]>::from_iter(std::iter::repeat_n(0.0, shape.nodes()));
        let slots = Arc::make_mut(&mut heights);
        for (cell, height) in shape.whole().cells().zip(given) {
            match height? {
                height if height.is_infinite() => walls.push((cell, Terrain::WALL)),
                height => slots[shape.node(cell) as usize] = check(height, cell)?,
            }
        }
        self.set_many(walls)?;
        if self.cells.world.heights.as_ref() != Some(&heights) {
            self.cells.world.heights = Some(heights);
            self.follow_everywhere();
        }
        Ok(())
    }

    /// Changes the height of one cell. On a map that had no heights, all others are then 0.
    pub fn set_elevation_at(&mut self, cell: impl Into<Cell>, height: f64) -> Result<(), Error> {
        let (shape, cell) = (*self.shape(), self.shape().check(cell.into(), "cell")?);
        if self.elevation_at(cell) != Some(check(height, cell)?) {
            let flat = || std::iter::repeat_n(0.0, shape.nodes()).collect();
            let heights = self.cells.world.heights.get_or_insert_with(flat);
            Arc::make_mut(heights)[shape.node(cell) as usize] = height;
            self.follow_between([cell; 2]);
        }
        Ok(())
    }

    /// The height of a cell, if it is on the map and the map has heights.
    pub fn elevation_at(&self, cell: impl Into<Cell>) -> Option<f64> {
        let cell = Some(cell.into()).filter(|&cell| self.contains(cell))?;
        Some(self.cells.world.heights.as_ref()?[self.shape().node(cell) as usize])
    }

    /// Every height, row by row, if the map has any.
    pub fn elevation(&self) -> Option<Vec<f64>> {
        let (shape, heights) = (self.shape(), self.cells.world.heights.as_ref()?);
        Some(shape.whole().rows().flat_map(|y| &heights[shape.row(y)]).copied().collect())
    }
}
