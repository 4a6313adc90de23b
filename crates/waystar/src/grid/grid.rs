//! The grid itself: its cells, and its own rules and frame.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::index::Index;
use super::placement::Placement;
use super::steps::{Scratch, Setting};
use super::storage::cells::Cells;
use super::storage::shape::Shape;
use super::view::{Ground, ViewRef, Views, holds, price_of};
use super::{Cell, Frame, Rules, Terrain, any_angle};
use crate::lattice::history::History;
use crate::{Error, ErrorKind};

/// A rectangular map, with the rules that apply to a query that brings none of its own.
///
/// A grid has at most 65,535 cells a side and 2²⁸ in all. Queries take `&self`, so any number of
/// threads can search one grid at once.
#[derive(Clone)]
pub struct Grid {
    pub(crate) cells: Cells,
    pub(super) frame: Option<Frame>,
    pub(super) placement: Placement,
    pub(crate) history: History,
    pub(super) views: Views,
    pub(super) index: Option<Arc<Index>>,
    pub(super) any_angle_index: Option<Arc<any_angle::Index>>,
    /// Indexes that an edit outdated. Freeing one takes longer than a frame, so they wait for the next
    /// call that may take its time.
    pub(super) retired: Vec<Arc<dyn Send + Sync + UnwindSafe + RefUnwindSafe>>,
    pub(super) scratch: Scratch,
}

impl Grid {
    pub(crate) fn of(cells: Cells) -> Self {
        Self {
            cells,
            frame: None,
            placement: Placement::default(),
            history: History::new(),
            views: Views::default(),
            index: None,
            any_angle_index: None,
            retired: Vec::new(),
            scratch: Scratch::default(),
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
        Cells::from_fn(Shape::new(width.into(), height.into())?, |cell| terrain(cell).into())
            .map(Self::of)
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

    /// What a terrain costs under the grid's own rules, if anything gives it a cost. That of a wall
    /// is infinite. No cell need hold it, and the map may hold others that have no cost.
    ///
    /// ```
    /// use waystar::grid::{Grid, Rules};
    ///
    /// let mut grid = Grid::from_costs(2, 1, vec![0.0, 1.0])?;
    /// assert_eq!([grid.cost_of(0), grid.cost_of(1)], [None, Some(1.0)]);
    /// grid.set_rules(Rules::new().wall(1));
    /// assert_eq!([grid.cost_of(0), grid.cost_of(1)], [Some(1.0), Some(f64::INFINITY)]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn cost_of(&self, terrain: impl Into<Terrain>) -> Option<f64> {
        price_of(&self.cells, self.rules(), &terrain.into())
    }

    /// Whether a rule about this terrain, or this range, would apply to some cell.
    ///
    /// ```
    /// let grid = waystar::grid::Grid::from_costs(2, 1, vec![1.0, 10.0])?;
    /// assert!(grid.holds(10) && grid.holds("9-12") && !grid.holds("water"));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn holds(&self, terrain: impl Into<Terrain>) -> bool {
        holds(&self.cells, &terrain.into())
    }

    /// The view under `rules`, or under the grid's own.
    #[inline]
    pub(crate) fn view(&self, rules: Option<&Rules>) -> Result<ViewRef<'_>, Error> {
        self.views.get(&self.cells, rules)
    }

    /// What a lattice is made of; see [`on_lattice`](super::steps::on_lattice).
    #[inline]
    pub(crate) fn setting<'a>(&'a self, view: &'a ViewRef) -> Setting<'a> {
        Setting {
            ground: Ground { cells: &self.cells, view },
            history: &self.history,
            scratch: &self.scratch,
            warmth: view.warmth(),
            is_plain: view.passage.is_plain(),
        }
    }

    /// The rules of a query that brings none of its own.
    pub fn rules(&self) -> &Rules {
        &self.views.own.rules
    }

    /// Replaces the grid's own [`rules`](Self::rules).
    pub fn set_rules(&mut self, rules: Rules) {
        if rules != *self.rules() {
            self.views.own.rules = rules;
            self.start_afresh();
        }
    }

    /// After a change that nothing can follow, so that paused searches take this for another map.
    pub(super) fn start_afresh(&mut self) {
        self.retire_index();
        self.views.start_afresh();
        self.history = History::new();
    }

    /// Landmarks stand in for an index that is gone.
    #[inline]
    pub(super) fn retire_index(&mut self) {
        if let Some(index) = self.index.take() {
            self.retired.push(index);
            self.views.own.warmth.owe();
        }
        if let Some(index) = self.any_angle_index.take() {
            self.retired.push(index);
        }
    }

    /// Where the grid lies in the world, if that was said.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    /// Places the grid in the world, and gives its cells the size that the [`Frame`] says.
    pub fn set_frame(&mut self, frame: Option<Frame>) {
        if frame != self.frame {
            self.frame = frame;
            self.cells.world.spacing = frame.map_or([1.0; 2], |frame| frame.size);
            self.start_afresh();
        }
    }

    /// The cell that holds a point in the map's units. Without a frame, a cell's centre is at its
    /// column and row; in an infinite Tiled map, at those that Tiled shows.
    pub fn to_cell(&self, point: [f64; 2]) -> Result<Cell, Error> {
        let [column, row] = match &self.frame {
            Some(frame) => frame.locate(point, self.height()),
            None => [0, 1].map(|axis| (point[axis] - self.first_point()[axis] + 0.5).floor()),
        };
        let cell = Cell::new(column as i32, row as i32);
        if self.contains(cell) && !(column + row).is_nan() {
            return Ok(cell);
        }
        let ([x, y], width, height) = (point, self.width(), self.height());
        let Some(frame) = &self.frame else {
            let ([left, top], [right, bottom]) =
                (self.first_point(), self.to_world(self.shape().whole().last));
            let message = format!(
                "the point {x},{y} is outside the map, which is {width}×{height}: from {left},{top} to {right},{bottom}"
            );
            return Err(Error::new(ErrorKind::OutOfBounds, message));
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
        self.point_to_world(cell.into())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = formatter.debug_struct("Grid");
        grid.field("width", &self.width()).field("height", &self.height());
        grid.field("rules", self.rules()).field("frame", &self.frame).finish_non_exhaustive()
    }
}

fn shape_holding(width: u32, height: u32, values: usize) -> Result<Shape, Error> {
    Shape::new(width.into(), height.into())?.holding(values, "values")
}
