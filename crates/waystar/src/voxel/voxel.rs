//! A place in a volume.

use std::fmt;

use crate::Error;
use crate::lattice::Point;
use crate::lattice::geometry::Position;

/// A column, a row and a floor, each counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Voxel {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The floor.
    pub z: i32,
}

impl Voxel {
    /// The voxel in column `x` and row `y` of floor `z`.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }
}

impl Point for Voxel {
    #[inline(always)]
    fn at(position: Position) -> Self {
        position.into()
    }

    #[inline(always)]
    fn position(self) -> Position {
        self.into()
    }
}

impl From<(i32, i32, i32)> for Voxel {
    #[inline]
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self { x, y, z }
    }
}

impl From<[i32; 3]> for Voxel {
    #[inline]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<&Voxel> for Voxel {
    #[inline]
    fn from(voxel: &Voxel) -> Self {
        *voxel
    }
}

impl From<Voxel> for (i32, i32, i32) {
    #[inline]
    fn from(voxel: Voxel) -> Self {
        (voxel.x, voxel.y, voxel.z)
    }
}

impl From<Voxel> for [i32; 3] {
    #[inline]
    fn from(voxel: Voxel) -> Self {
        [voxel.x, voxel.y, voxel.z]
    }
}

impl fmt::Display for Voxel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{},{}", self.x, self.y, self.z)
    }
}

impl Error {
    /// Like [`cell`](Self::cell), for an error about a volume.
    pub fn voxel(&self) -> Option<Voxel> {
        self.place().zip(self.floor()).map(|([x, y], z)| Voxel { x, y, z })
    }
}
