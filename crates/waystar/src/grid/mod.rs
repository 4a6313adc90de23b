//! Cheapest paths on grids of square cells.

mod cell;
mod cells;
mod direction;
#[cfg(feature = "formats")]
mod formats;
mod frame;
mod generate;
mod map;
mod rules;
mod shape;
mod terrain;
mod world;

pub use cell::Cell;
#[cfg(feature = "formats")]
pub use formats::{Queries, QueryRow, read_queries};
pub use frame::Frame;
pub use generate::{Kind, generate};
pub use map::{Format, Map};
pub use rules::{Charge, Diagonal, Rules, StepCosts};
pub use terrain::Terrain;
pub use world::Grid;
