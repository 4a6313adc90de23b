//! Cells, voxels and points. Each is laid out as the library's own, so that paths need no copy.

use waystar::grid::{Cell, Point};
use waystar::voxel::Voxel;

use crate::code::Result;
use crate::pointers::{Array, Out, lend};

/// A column and a row, from the top left.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct waystar_cell {
    pub x: i32,
    pub y: i32,
}

/// A column, a row and a floor.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct waystar_voxel {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// A real point: among cells, where their centres are whole numbers, or in the world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct waystar_point {
    pub x: f64,
    pub y: f64,
}

macro_rules! convert {
    ($ours:ident, $theirs:ident: $($axis:ident),+) => {
        impl From<$ours> for $theirs {
            fn from($ours { $($axis),+ }: $ours) -> Self {
                Self { $($axis),+ }
            }
        }

        impl From<$theirs> for $ours {
            fn from($theirs { $($axis),+ }: $theirs) -> Self {
                Self { $($axis),+ }
            }
        }

        $(const _: () = assert!(std::mem::offset_of!($ours, $axis) == std::mem::offset_of!($theirs, $axis));)+

        impl Array<$ours> {
            pub fn places(&self, count: usize, name: &str) -> Result<Vec<$theirs>> {
                Ok(self.read(count, name)?.iter().map(|&place| place.into()).collect())
            }
        }
    };
}

convert!(waystar_cell, Cell: x, y);
convert!(waystar_voxel, Voxel: x, y, z);
convert!(waystar_point, Point: x, y);

/// A list of cells that a call made.
pub struct waystar_cells(pub Vec<Cell>);

#[unsafe(no_mangle)]
extern "C" fn waystar_cells_items(
    cells: Option<&waystar_cells>,
    length: Out<usize>,
) -> *const waystar_cell {
    lend(cells.map_or(&[][..], |cells| &cells.0), length)
}

#[unsafe(no_mangle)]
extern "C" fn waystar_cells_free(cells: Option<Box<waystar_cells>>) {
    drop(cells);
}
