//! Cheapest paths on grids of square cells.

mod agent;
mod any_angle;
mod cell;
mod cell_set;
mod costs;
mod direction;
mod edit;
mod fast;
mod field;
#[cfg(feature = "formats")]
mod files;
mod frame;
mod generate;
mod goal;
#[expect(clippy::module_inception, reason = "a file is named for what it holds")]
mod grid;
mod index;
mod map;
mod prepare;
mod query;
mod rules;
mod sight;
mod sliced;
mod smooth;
mod steps;
mod storage;
mod stored;
mod terrain;
mod view;

pub use agent::Agent;
pub use any_angle::{AnyAngle, Point};
pub use cell::Cell;
pub use cell_set::CellSet;
pub use field::{Field, FieldQuery};
#[cfg(feature = "formats")]
pub use files::{ReadOptions, read_point_queries, read_queries};
pub use frame::Frame;
pub use generate::{MapKind, generate};
pub use goal::Goal;
pub use grid::Grid;
pub use map::{Format, Map};
pub use query::Query;
pub use rules::{Charge, Diagonal, Rules, StepCosts};
pub use sliced::SlicedSearch;
pub use smooth::{SmoothPath, turning_points};
pub use terrain::Terrain;
