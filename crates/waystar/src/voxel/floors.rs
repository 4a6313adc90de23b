//! How a volume is stored: as one flat map that holds its floors, each below the last.

use crate::grid::storage::cells::Cells;
use crate::grid::storage::shape::{LONGEST_SIDE, MOST_CELLS, Shape};
use crate::grid::{Cell, Grid, Map};
use crate::lattice::geometry::{Divisor, Geometry, Position};
use crate::{Error, ErrorKind};

/// Terrain, links, rules and marks are the stack's. It is never searched.
#[derive(Clone, Debug)]
pub(crate) struct Floors {
    pub stack: Map,
    /// Its places have a closed border on all six sides, which the stack has not.
    pub geometry: Geometry,
}

/// The shape of the stack. A size past the limits is refused before anything is allocated for it.
pub(super) fn stack_shape(size @ [width, height, depth]: [u64; 3]) -> Result<Shape, Error> {
    let name = format!("a volume of {width}×{height}×{depth}");
    if size.contains(&0) {
        return Err(Error::invalid(format!("{name} has no cells")));
    }
    if size.iter().any(|&side| side > LONGEST_SIDE) || width * height * depth > MOST_CELLS {
        let message = format!(
            "{name} is past the limit of {LONGEST_SIDE} cells a side and {MOST_CELLS} in all"
        );
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(Shape::of_any_height(width as u32, (height * depth) as u32))
}

impl Floors {
    /// For a stack whose rows are a multiple of `height`.
    pub(super) fn new(stack: Map, height: u32) -> Self {
        let (width, depth) = (stack.grid().width(), stack.grid().height() / height);
        let (row, floor) = (width + 1, (width + 1) * (height + 1));
        let geometry = Geometry {
            size: [width, height, depth].map(|side| side as i32),
            axes: 3,
            // The engines read four places at a time.
            places: ((depth + 2) * floor + row + 4) as usize,
            origin: floor + row + 1,
            strides: [row, floor].map(Divisor::new),
            spacing: [1.0; 3],
            stagger: None,
            wraps: [false; 3],
        };
        Self { stack, geometry }
    }

    pub(super) fn grid(&self) -> &Grid {
        self.stack.grid()
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &Cells {
        &self.stack.grid().cells
    }

    #[inline(always)]
    pub(super) fn cell(&self, [x, y, z]: Position) -> Cell {
        Cell::new(x, z * self.geometry.size[1] + y)
    }

    #[inline(always)]
    pub(super) fn node(&self, position: Position) -> u32 {
        self.cells().shape.node(self.cell(position))
    }

    pub(super) fn position(&self, Cell { x, y }: Cell) -> Position {
        [x, y % self.geometry.size[1], y / self.geometry.size[1]]
    }

    pub(super) fn place(&self, cell: Cell) -> u32 {
        self.geometry.place(self.position(cell))
    }

    /// The stack's cell, unless the position is off the map.
    pub(super) fn check(&self, position: Position, role: &str) -> Result<Cell, Error> {
        self.geometry.check(position, role).map(|_| self.cell(position))
    }

    /// Makes an error about the stack one about the volume.
    pub(super) fn reworded(&self, error: Error) -> Error {
        self.stack.locate(error).in_floors_of(self.geometry.size[1])
    }
}
