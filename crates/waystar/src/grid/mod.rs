//! Cheapest paths on grids of square cells.

mod cell;
mod cells;
mod direction;
mod frame;
mod rules;
mod shape;
mod terrain;
mod world;

pub use cell::Cell;
pub use frame::Frame;
pub use rules::{Charge, Diagonal, Rules, StepCosts};
pub use terrain::Terrain;
pub use world::Grid;
