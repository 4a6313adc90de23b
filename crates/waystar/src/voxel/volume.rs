//! The volume itself: its voxels, and its own rules.

use std::fmt;

use super::floors::{Floors, stack_shape};
use super::steps::{Cubes, Scratch};
use super::view::View;
use super::{Rules, Terrain, Voxel};
use crate::Error;
use crate::grid::rules::{USABLE_COSTS, is_usable_cost};
use crate::grid::storage::cells::Cells;
use crate::grid::storage::shape::Shape;
use crate::grid::{Cell, Grid, Map};
use crate::lattice::history::History;
use crate::lattice::views::{ViewRef, Views};

/// A box of voxels, with the rules that apply to a query that brings none of its own.
///
/// It has at most 65,535 voxels a side and 2²⁸ in all. Queries take `&self`, so any number of threads can
/// search one volume at once.
#[derive(Clone)]
pub struct Volume {
    pub(super) floors: Floors,
    pub(super) history: History,
    pub(super) views: Views<View>,
    scratch: Scratch,
}

fn shape_holding(size: [u32; 3], values: usize) -> Result<Shape, Error> {
    let (shape, [width, height, depth]) = (stack_shape(size.map(u64::from))?, size);
    if values == shape.cells() {
        return Ok(shape);
    }
    let cells = shape.cells();
    Err(Error::invalid(format!(
        "a volume of {width}×{height}×{depth} needs {cells} values, not {values}"
    )))
}

impl Volume {
    /// For a stack whose rows are a multiple of `height`.
    pub(super) fn of(stack: Map, height: u32) -> Self {
        let mut views = Views::<View>::default();
        views.own.rules = stack.grid().rules().clone();
        Self {
            floors: Floors::new(stack, height),
            history: History::new(),
            views,
            scratch: Scratch::default(),
        }
    }

    pub(super) fn of_cells(cells: Cells, height: u32) -> Self {
        Self::of(Map::new(Grid::of(cells)), height)
    }

    /// A volume of [`Terrain::FLOOR`], with so many columns, rows and floors.
    pub fn new(width: u32, height: u32, depth: u32) -> Result<Self, Error> {
        let shape = stack_shape([width, height, depth].map(u64::from))?;
        Ok(Self::of_cells(Cells::filled(shape, Terrain::FLOOR)?, height))
    }

    /// Asks `terrain` about each voxel, row by row and floor by floor.
    ///
    /// ```
    /// use waystar::voxel::{Terrain, Volume};
    ///
    /// let hill = Volume::from_fn(9, 9, 9, |at| if at.z < at.x { Terrain::WALL } else { Terrain::FLOOR })?;
    /// assert_eq!(hill.terrain((5, 0, 4)), Some(Terrain::WALL));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_fn<T: Into<Terrain>>(
        width: u32,
        height: u32,
        depth: u32,
        mut terrain: impl FnMut(Voxel) -> T,
    ) -> Result<Self, Error> {
        let (shape, rows) = (stack_shape([width, height, depth].map(u64::from))?, height as i32);
        let cells = Cells::from_fn(shape, |Cell { x, y }| {
            terrain(Voxel::new(x, y % rows, y / rows)).into()
        });
        Ok(Self::of_cells(cells?, height))
    }

    /// Takes a cost for each voxel, row by row and floor by floor; infinity is a wall.
    pub fn from_costs(width: u32, height: u32, depth: u32, costs: Vec<f64>) -> Result<Self, Error> {
        let shape = shape_holding([width, height, depth], costs.len())?;
        Ok(Self::of_cells(Cells::from_costs(shape, costs)?, height))
    }

    /// Takes an index into `palette` for each voxel, row by row and floor by floor.
    pub fn from_palette(
        width: u32,
        height: u32,
        depth: u32,
        palette: &[Terrain],
        indices: &[u8],
    ) -> Result<Self, Error> {
        let shape = shape_holding([width, height, depth], indices.len())?;
        Ok(Self::of_cells(Cells::from_palette(shape, palette, indices)?, height))
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.floors.geometry.size[0] as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.floors.geometry.size[1] as u32
    }

    /// The number of floors.
    pub fn depth(&self) -> u32 {
        self.floors.geometry.size[2] as u32
    }

    /// Whether the voxel is on the map.
    pub fn contains(&self, voxel: impl Into<Voxel>) -> bool {
        self.floors.geometry.contains(voxel.into().into())
    }

    /// What a voxel holds, if it is on the map.
    pub fn terrain(&self, voxel: impl Into<Voxel>) -> Option<Terrain> {
        let voxel = Some(voxel.into()).filter(|&voxel| self.contains(voxel))?;
        self.floors.grid().terrain(self.floors.cell(voxel.into()))
    }

    /// See [`Grid::cost_of`].
    pub fn cost_of(&self, terrain: impl Into<Terrain>) -> Option<f64> {
        self.floors.grid().cost_of(terrain)
    }

    /// See [`Grid::holds`].
    pub fn holds(&self, terrain: impl Into<Terrain>) -> bool {
        self.floors.grid().holds(terrain)
    }

    /// The rules of a query that brings none of its own.
    pub fn rules(&self) -> &Rules {
        &self.views.own.rules
    }

    /// Replaces the volume's own [`rules`](Self::rules), with the care for marks of [`Map::set_rules`].
    pub fn set_rules(&mut self, rules: Rules) {
        if rules != *self.rules() {
            self.floors.stack.set_rules(rules).expect("marks lie on the map");
            self.start_afresh();
        }
    }

    /// From one centre to the next along x, y and z, in the map's units.
    pub fn cell_size(&self) -> [f64; 3] {
        self.floors.geometry.spacing
    }

    /// Gives the voxels a size. A step's length is the distance between the two centres.
    pub fn set_cell_size(&mut self, width: f64, height: f64, depth: f64) -> Result<(), Error> {
        let size = [width, height, depth];
        if !size.into_iter().all(is_usable_cost) {
            let message = format!(
                "a cell is {width:?} by {height:?} by {depth:?}; each must be {USABLE_COSTS}"
            );
            return Err(Error::invalid(message));
        }
        if std::mem::replace(&mut self.floors.geometry.spacing, size) != size {
            self.start_afresh();
        }
        Ok(())
    }

    /// The voxel that its file marks as the start.
    pub fn start(&self) -> Option<Voxel> {
        self.floors.stack.start().map(|cell| self.floors.position(cell).into())
    }

    /// The voxels that its file marks as goals.
    pub fn goals(&self) -> Vec<Voxel> {
        self.floors.stack.goals().iter().map(|&cell| self.floors.position(cell).into()).collect()
    }

    /// See [`Map::notes`].
    pub fn notes(&self) -> &[String] {
        self.floors.stack.notes()
    }

    /// See [`Map::take_cells_holding`].
    pub fn take_voxels_holding(&mut self, character: char) -> Result<Vec<Voxel>, Error> {
        let before = self.floors.grid().history.now();
        let cells = self.floors.stack.take_cells_holding(character)?;
        if self.floors.grid().history.now() != before {
            self.start_afresh();
        }
        Ok(cells.into_iter().map(|cell| self.floors.position(cell).into()).collect())
    }

    /// After a change that nothing can follow, so that paused searches take this for another map.
    pub(super) fn start_afresh(&mut self) {
        self.views.own.rules = self.floors.grid().rules().clone();
        self.views.start_afresh();
        self.history = History::new();
    }

    /// The view under `rules`, or under the volume's own.
    #[inline]
    pub(crate) fn view(&self, rules: Option<&Rules>) -> Result<ViewRef<'_, View>, Error> {
        self.views.get(&self.floors, rules)
    }

    #[inline]
    pub(crate) fn lattice<'a>(&'a self, view: &'a ViewRef<View>) -> Cubes<'a> {
        let (floors, history, scratch) = (&self.floors, &self.history, &self.scratch);
        Cubes { floors, view, history, scratch, warmth: view.warmth() }
    }
}

impl fmt::Debug for Volume {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut volume = formatter.debug_struct("Volume");
        volume
            .field("size", &self.floors.geometry.size)
            .field("rules", self.rules())
            .finish_non_exhaustive()
    }
}
