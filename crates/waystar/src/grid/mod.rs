//! Cheapest paths on grids of square cells.

mod agent;
mod cell;
mod cells;
mod direction;
mod engines;
mod field;
#[cfg(feature = "formats")]
mod files;
mod frame;
mod generate;
mod goal;
mod jump;
mod map;
mod plane;
mod prepared;
mod query;
mod rules;
mod shape;
mod sight;
mod sliced;
mod smooth;
mod task;
mod terrain;
mod view;
mod world;

pub use agent::Agent;
pub use cell::Cell;
pub use field::{Field, FieldQuery};
#[cfg(feature = "formats")]
pub use files::read_queries;
pub use frame::Frame;
pub use generate::{MapKind, generate};
pub use goal::Goal;
pub use map::{Format, Map};
pub use query::Query;
pub use rules::{Charge, Diagonal, Rules, StepCosts};
pub use sliced::SlicedSearch;
pub use smooth::{SmoothPath, turning_points};
pub use terrain::Terrain;
pub use world::Grid;
