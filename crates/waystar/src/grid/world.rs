//! The grid itself: its cells, its own rules and frame, and the edits to them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::cells::{Cells, Code};
use super::engines::Scratch;
use super::prepared::Index;
use super::shape::{Area, Shape};
use super::view::Views;
use super::{Cell, Frame, Rules, Terrain};
use crate::search::pool::Pool;
use crate::{Error, ErrorKind};

/// A rectangular map, with the rules that apply to a query that brings none of its own.
///
/// A grid has at most 65,535 cells a side and 2²⁸ in all. Queries take `&self`, so any number of
/// threads can search one grid at once.
#[derive(Clone)]
pub struct Grid {
    pub(super) cells: Cells,
    rules: Rules,
    frame: Option<Frame>,
    pub(super) revision: Revision,
    pub(super) views: Views,
    pub(super) index: Option<Arc<Index>>,
    pub(super) scratch: Pool<Scratch>,
}

/// Names one state of one grid. A clone shares it until either is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Revision(u64);

impl Revision {
    fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }

    pub(super) fn check(self, grid: &Grid, since: &str) -> Result<(), Error> {
        if self == grid.revision {
            return Ok(());
        }
        let message = format!("the grid was changed since {since}, or is another one");
        Err(Error::new(ErrorKind::Outdated, message))
    }
}

impl Grid {
    pub(super) fn of(cells: Cells) -> Self {
        Self {
            cells,
            rules: Rules::new(),
            frame: None,
            revision: Revision::next(),
            views: Views::default(),
            index: None,
            scratch: Pool::default(),
        }
    }

    /// A grid of [`Terrain::FLOOR`].
    ///
    /// ```
    /// let grid = waystar::grid::Grid::new(80, 25)?;
    /// assert_eq!((grid.width(), grid.height()), (80, 25));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Cells::filled(Shape::new(width.into(), height.into())?, Terrain::FLOOR).map(Self::of)
    }

    /// Asks `terrain` about each cell, row by row.
    ///
    /// ```
    /// use waystar::grid::{Grid, Terrain};
    ///
    /// let pillars = Grid::from_fn(64, 64, |cell| match (cell.x % 4, cell.y % 4) {
    ///     (1, 1) => Terrain::WALL,
    ///     _ => Terrain::FLOOR,
    /// })?;
    /// assert_eq!(pillars.terrain((5, 1)), Some(Terrain::WALL));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_fn<T: Into<Terrain>>(
        width: u32,
        height: u32,
        mut terrain: impl FnMut(Cell) -> T,
    ) -> Result<Self, Error> {
        let mut cells = Self::new(width, height)?.cells;
        for y in 0..height as i32 {
            let mut run = (Cell::new(0, y), terrain(Cell::new(0, y)).into());
            for cell in (1..=width as i32).map(|x| Cell::new(x, y)) {
                let next = (cell.x < width as i32).then(|| terrain(cell).into());
                if next != Some(run.1) {
                    let code = cells.encode(run.1)?;
                    cells.fill(Area { first: run.0, last: Cell::new(cell.x - 1, y) }, code);
                    run = (cell, next.unwrap_or(run.1));
                }
            }
        }
        Ok(Self::of(cells))
    }

    /// Takes a cost for each cell, row by row; infinity is a wall.
    ///
    /// ```
    /// use waystar::grid::{Grid, Terrain};
    ///
    /// let grid = Grid::from_costs(2, 2, vec![1.0, f64::INFINITY, 0.5, 8.0])?;
    /// assert_eq!(grid.terrain((1, 0)), Some(Terrain::WALL));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_costs(width: u32, height: u32, costs: Vec<f64>) -> Result<Self, Error> {
        Cells::from_costs(shape_holding(width, height, costs.len())?, costs).map(Self::of)
    }

    /// Takes an index into `palette` for each cell, row by row, as a tile map stores them.
    ///
    /// ```
    /// use waystar::grid::{Grid, Terrain};
    ///
    /// let tiles = [Terrain::FLOOR, Terrain::WALL, Terrain::named("water")];
    /// let grid = Grid::from_palette(3, 1, &tiles, &[0, 2, 1])?;
    /// assert_eq!(grid.terrain((1, 0)), Some(tiles[2]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_palette(
        width: u32,
        height: u32,
        palette: &[Terrain],
        indices: &[u8],
    ) -> Result<Self, Error> {
        let shape = shape_holding(width, height, indices.len())?;
        Cells::from_palette(shape, palette, indices).map(Self::of)
    }

    /// Refuses a size past the limits, before anything is allocated for it.
    pub(crate) fn check_size(width: u64, height: u64) -> Result<(), Error> {
        Shape::new(width, height).map(drop)
    }

    #[inline]
    pub(super) fn shape(&self) -> &Shape {
        &self.cells.shape
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.shape().width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.shape().height
    }

    /// Whether the cell is on the map.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.shape().contains(cell.into())
    }

    /// What a cell holds, if it is on the map.
    pub fn terrain(&self, cell: impl Into<Cell>) -> Option<Terrain> {
        let cell = cell.into();
        self.contains(cell).then(|| self.cells.decode(self.cells.code(self.shape().node(cell))))
    }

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
        self.edit(area, code);
        Ok(())
    }

    /// Changes many cells, or none if one is off the map. The last word on a cell counts.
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
        // Past this share of the cells, the tables are built anew sooner than repaired.
        let most_repaired = self.shape().cells() / 256 + 64;
        let (mut edits, mut changed) = (Vec::new(), 0);
        for (cell, terrain) in cells {
            let cell = self.shape().check(cell.into(), "cell")?;
            let code = self.cells.encode(terrain.into())?;
            changed += usize::from(self.cells.code(self.shape().node(cell)) != code);
            edits.push((cell, code));
        }
        if changed > most_repaired {
            self.start_afresh();
        }
        edits.into_iter().for_each(|(cell, code)| self.edit(Area::spanning(cell, cell), code));
        Ok(())
    }

    /// The one place where cells change, so that nothing derived from them can go stale.
    fn edit(&mut self, area: Area, code: Code) {
        if area.cells().all(|cell| self.cells.code(self.shape().node(cell)) == code) {
            return;
        }
        let new_palette = self.cells.fill(area, code);
        self.views.repair(&self.cells, area, code, new_palette);
        (self.index, self.revision) = (None, Revision::next());
    }

    /// After a change that no view can follow.
    fn start_afresh(&mut self) {
        (self.views, self.index, self.revision) = (Views::default(), None, Revision::next());
    }

    pub(super) fn cell_size(&self) -> f64 {
        self.frame.map_or(1.0, |frame| frame.cell_size())
    }

    /// The rules of a query that brings none of its own.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Replaces the grid's own [`rules`](Self::rules).
    pub fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules {
            self.rules = rules;
            self.start_afresh();
        }
    }

    /// Where the grid lies in the world, if that was said.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    /// Places the grid in the world; see [`Frame`].
    pub fn set_frame(&mut self, frame: Option<Frame>) {
        if frame != self.frame {
            self.frame = frame;
            self.start_afresh();
        }
    }

    /// The cell that holds a point in the map's units. Without a frame, a cell's centre is at its
    /// column and row.
    pub fn to_cell(&self, point: [f64; 2]) -> Result<Cell, Error> {
        let [column, row] = match &self.frame {
            Some(frame) => frame.locate(point, self.height()),
            None => point.map(|index| (index + 0.5).floor()),
        };
        let cell = Cell::new(column as i32, row as i32);
        if self.contains(cell) && !(column + row).is_nan() {
            return Ok(cell);
        }
        let ([x, y], width, height) = (point, self.width(), self.height());
        let Some(frame) = &self.frame else {
            return Err(self.shape().outside(format_args!("{x},{y}"), "point"));
        };
        let ([left, bottom], size) = (frame.origin(), frame.cell_size());
        let message = format!(
            "the point {x},{y} is outside the map, which is {width}×{height} cells of {size} with \
             its bottom-left corner at {left},{bottom}"
        );
        Err(Error::new(ErrorKind::OutOfBounds, message))
    }

    /// The centre of a cell, in the map's units.
    pub fn to_world(&self, cell: impl Into<Cell>) -> [f64; 2] {
        let cell = cell.into();
        let in_cells = [cell.x.into(), cell.y.into()];
        self.frame.map_or(in_cells, |frame| frame.centre(cell, self.height()))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = formatter.debug_struct("Grid");
        grid.field("width", &self.width()).field("height", &self.height());
        grid.field("rules", &self.rules).field("frame", &self.frame).finish_non_exhaustive()
    }
}

fn shape_holding(width: u32, height: u32, values: usize) -> Result<Shape, Error> {
    let shape = Shape::new(width.into(), height.into())?;
    if values != shape.cells() {
        let cells = shape.cells();
        let message = format!("a grid of {width}×{height} needs {cells} values, not {values}");
        return Err(Error::invalid(message));
    }
    Ok(shape)
}
