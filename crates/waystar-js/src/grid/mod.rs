//! Grids.

mod build;
mod fields;
mod paths;
mod senses;
mod world;

pub use build::{made, settle};
use paths::Search;
use waystar::grid::{Agent, Cell as At, Field, Grid as Map};

agent!("grids", "grid");
edits!("grids", "grid");
live!("grids", "grid");
