//! The size of a grid, and what its cells hold.

pub(crate) mod cells;
pub(crate) mod shape;
