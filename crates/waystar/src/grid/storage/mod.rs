//! The size of a grid, and what its cells hold.

pub(super) mod cells;
pub(super) mod shape;
