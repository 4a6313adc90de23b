//! Cheapest paths in three dimensions: voxels, and the floors of a building.
//!
//! ```
//! use waystar::voxel::{Terrain, Volume};
//!
//! let mut hangar = Volume::new(32, 32, 8)?;
//! hangar.fill((16, 0, 0), (16, 31, 5), Terrain::WALL)?;
//! let outcome = hangar.find_path((2, 2, 0), (30, 2, 0))?;
//! assert!(outcome.best_path().iter().any(|voxel| voxel.z == 6));
//! # Ok::<(), waystar::Error>(())
//! ```
//!
//! Terrain, rules and links are those of a [`Grid`](crate::grid::Grid). A rule that only flat maps
//! have, such as a turn cost, is an error of the first query.

mod agent;
mod edit;
mod fast;
mod field;
#[cfg(feature = "formats")]
mod files;
mod floors;
mod moves;
mod prepare;
mod query;
mod room;
mod rows;
mod steps;
mod stored;
mod view;
mod volume;
#[expect(clippy::module_inception, reason = "a file is named for what it holds")]
mod voxel;

pub use agent::Agent;
pub use field::{Field, FieldQuery};
#[cfg(feature = "formats")]
pub use files::read_queries;
pub use query::{Goal, Query, SlicedSearch};
pub use volume::Volume;
pub use voxel::Voxel;

#[doc(no_inline)]
pub use crate::grid::{Charge, Diagonal, Link, Moves, Rules, Terrain};
