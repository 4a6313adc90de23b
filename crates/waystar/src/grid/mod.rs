//! Cheapest paths on grids of squares or hexagons.

mod agent;
mod any_angle;
mod cell;
mod cell_costs;
mod cell_set;
mod costs;
mod direction;
mod edit;
mod fast;
mod field;
mod field_query;
#[cfg(feature = "formats")]
pub(crate) mod files;
mod frame;
mod generate;
mod goal;
#[expect(clippy::module_inception, reason = "a file is named for what it holds")]
mod grid;
mod hindrances;
mod index;
mod manner;
pub(crate) mod map;
mod occupancy;
mod placement;
mod poses;
mod prepare;
mod query;
pub(crate) mod rules;
mod sight;
mod sliced;
mod smooth;
mod snap;
pub(crate) mod steps;
pub(crate) mod storage;
pub(crate) mod stored;
mod terrain;
pub(crate) mod view;
mod vision;
mod world;

pub use agent::Agent;
pub use any_angle::{AnyAngle, Point};
pub use cell::Cell;
pub use cell_costs::CellCosts;
pub use cell_set::CellSet;
pub use field::Field;
pub use field_query::FieldQuery;
#[cfg(feature = "formats")]
pub use files::{ReadOptions, read_point_queries, read_queries};
pub use frame::Frame;
pub use generate::{MapKind, generate};
pub use goal::Goal;
pub use grid::Grid;
pub use manner::{Moves, SlopeCost};
pub use map::{Format, Map};
pub use placement::Tiling;
pub use poses::Pose;
pub use query::Query;
pub use rules::{Charge, Diagonal, Rules, StepCosts};
pub use sliced::SlicedSearch;
pub use smooth::{SmoothPath, turning_points};
pub use terrain::Terrain;
pub use world::{Heading, Hex, Link, Wrap};
