//! What a map holds besides terrain: the shape of its cells, links, barriers and heights.

mod barriers;
mod elevation;
mod heading;
mod hex;
mod links;
mod stored;

use std::sync::Arc;

use barriers::Barriers;
pub use heading::Heading;
pub use hex::Hex;
pub use links::Link;
use links::Links;

use super::direction::Direction;
use super::rules::{USABLE_COSTS, is_usable_cost};
use super::storage::shape::{Area, Shape};
use super::view::Edit;
use super::{Cell, Grid};
use crate::Error;
use crate::lattice::geometry::Geometry;
use crate::search::named_choices;

named_choices! {
    /// Which opposite edges of a map meet.
    pub enum Wrap as "wrap" {
        /// The left and the right.
        X = "x",
        /// The top and the bottom.
        Y = "y",
        /// Both pairs.
        XY = "xy",
    }
}

/// On a shorter side, a step over the edge would join the same cells as a plain one.
const SHORTEST_WRAPPED_SIDE: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub hex: Option<Hex>,
    pub wrap: Option<Wrap>,
    /// The width and the height of a cell, in the map's units.
    pub spacing: [f64; 2],
    pub links: Links,
    pub barriers: Barriers,
    /// For each node.
    pub heights: Option<Arc<[f64]>>,
}

impl Default for World {
    fn default() -> Self {
        let (links, barriers) = Default::default();
        Self { hex: None, wrap: None, spacing: [1.0; 2], links, barriers, heights: None }
    }
}

impl World {
    /// The first thing that makes this other than a plane of squares, for messages.
    #[inline]
    pub(crate) fn feature(&self) -> Option<&'static str> {
        let features = [
            (self.hex.is_some(), "hexagons"),
            (self.wrap.is_some(), "wrapping"),
            (!self.barriers.is_empty(), "barriers"),
            (!self.links.is_empty(), "links"),
            (self.spacing[0] != self.spacing[1], "cells that are not square"),
        ];
        features.into_iter().find_map(|(is_there, name)| is_there.then_some(name))
    }

    /// Whether a wall is anything but a square in a bounded plane.
    pub(crate) fn is_other_plane(&self) -> bool {
        self.hex.is_some() || self.wrap.is_some() || !self.barriers.is_empty()
    }

    #[inline(always)]
    pub(crate) fn wraps(&self) -> [bool; 2] {
        [Wrap::Y, Wrap::X].map(|other| self.wrap.is_some_and(|wrap| wrap != other))
    }

    pub(crate) fn geometry(&self, shape: &Shape) -> Geometry {
        let ([width, height], [x, y]) = (self.spacing, self.wraps());
        Geometry {
            spacing: [width, height, width],
            stagger: self.hex.map(Hex::stagger),
            wraps: [x, y, false],
            ..shape.geometry()
        }
    }

    /// A cell that may lie over an edge that wraps, unless it is off the map.
    #[inline]
    pub(crate) fn wrapped(&self, shape: &Shape, Cell { x, y }: Cell) -> Option<Cell> {
        let along = |at: i32, side: u32, wraps| if wraps { at.rem_euclid(side as i32) } else { at };
        let [across, down] = self.wraps();
        Some(Cell::new(along(x, shape.width, across), along(y, shape.height, down)))
            .filter(|&cell| shape.contains(cell))
    }

    /// Each side of a cell: its heading, and the step over it among columns and rows.
    pub(crate) fn sides(&self, cell: Cell) -> impl Iterator<Item = (Direction, Direction)> + use<> {
        let hex = self.hex;
        Direction::among(u8::MAX).filter_map(move |heading| match hex {
            Some(hex) => Some((heading, hex.step(cell, heading)?)),
            None => (!heading.is_diagonal()).then_some((heading, heading)),
        })
    }
}

impl Grid {
    /// How the cells are laid out, if they are hexagons.
    pub fn hex(&self) -> Option<Hex> {
        self.cells.world.hex
    }

    /// Makes the cells hexagons, or squares again. They keep their columns and rows, and each of the
    /// six steps is a straight one.
    ///
    /// ```
    /// use waystar::grid::{Grid, Hex};
    ///
    /// let mut grid = Grid::new(5, 5)?;
    /// grid.set_hex(Some(Hex::OddR))?;
    /// assert_eq!(grid.find_path((0, 0), (2, 4))?.cost(), Some(4.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// A wrapped side or a barrier does not fit the new layout. The grid is then as it was.
    pub fn set_hex(&mut self, hex: Option<Hex>) -> Result<(), Error> {
        self.lay_out(hex, self.wrap())
    }

    /// The edges that meet, if any do.
    pub fn wrap(&self) -> Option<Wrap> {
        self.cells.world.wrap
    }

    /// Joins opposite edges, or parts them again.
    ///
    /// ```
    /// use waystar::grid::{Grid, Wrap};
    ///
    /// let mut globe = Grid::new(360, 180)?;
    /// globe.set_wrap(Some(Wrap::X))?;
    /// assert_eq!(globe.find_path((1, 90), (358, 90))?.cost(), Some(3.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// A wrapped side needs at least 3 cells, and an even number where hexagons are shifted in turn
    /// along it. An edge that has barriers cannot be parted.
    pub fn set_wrap(&mut self, wrap: Option<Wrap>) -> Result<(), Error> {
        self.lay_out(self.hex(), wrap)
    }

    fn lay_out(&mut self, hex: Option<Hex>, wrap: Option<Wrap>) -> Result<(), Error> {
        if (hex, wrap) == (self.hex(), self.wrap()) {
            return Ok(());
        }
        let (mut world, shape) = (World { hex, wrap, ..World::default() }, *self.shape());
        for (axis, side) in [shape.width, shape.height].into_iter().enumerate() {
            let is_staggered = hex.is_some_and(|hex| hex.stagger().along != axis);
            let need = match side {
                _ if !world.wraps()[axis] => continue,
                ..SHORTEST_WRAPPED_SIDE => "at least 3",
                _ if is_staggered && side % 2 == 1 => "an even number of these hexagons",
                _ => continue,
            };
            let (name, lines) = [("x", "columns"), ("y", "rows")][axis];
            let message =
                format!("the map has {side} {lines}, and to wrap in {name} it needs {need}");
            return Err(Error::invalid(message));
        }
        for [from, to] in self.barred_steps() {
            let way = world.side_between(&shape, from, to)?;
            world.barriers.set(&shape, [from, to], way, true);
        }
        let own = &mut self.cells.world;
        (own.hex, own.wrap, own.barriers) = (hex, wrap, world.barriers);
        self.start_afresh();
        Ok(())
    }

    /// The width and the height of a cell, in the map's units.
    pub fn cell_size(&self) -> [f64; 2] {
        self.cells.world.spacing
    }

    /// Gives the cells a width and a height, and so the [frame](Self::frame) too if there is one. Where
    /// they differ, a step's length is the distance between the two centres.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(2, 2)?;
    /// grid.set_cell_size(3.0, 4.0)?;
    /// assert_eq!(grid.find_path((0, 0), (1, 1))?.cost(), Some(5.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set_cell_size(&mut self, width: f64, height: f64) -> Result<(), Error> {
        if !(is_usable_cost(width) && is_usable_cost(height)) {
            let message = format!("a cell is {width:?} by {height:?}; both must be {USABLE_COSTS}");
            return Err(Error::invalid(message));
        }
        if self.cell_size() != [width, height] {
            self.cells.world.spacing = [width, height];
            self.frame.iter_mut().for_each(|frame| frame.size = [width, height]);
            self.start_afresh();
        }
        Ok(())
    }

    /// After a change to the steps between these cells.
    fn follow_between(&mut self, ends: [Cell; 2]) {
        let areas = ends.map(|cell| Area::spanning(cell, cell));
        self.follow(&Edit { areas: &areas, has_new_palette: false });
    }

    fn follow_everywhere(&mut self) {
        self.follow(&Edit { areas: &[self.shape().whole()], has_new_palette: false });
    }
}
