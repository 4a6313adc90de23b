//! `waystar voxel`.

mod draw;
mod field;
mod level;
mod many;
mod path;
mod point;
mod prepare;

use clap::Subcommand;
use waystar::{Algorithm, Heuristic};

use crate::exit::Exit;
use crate::failure::Result;
use crate::search_flags::Domain;

/// Three dimensions: voxels, and the floors of a building
#[derive(Subcommand)]
pub enum Command {
    Path(path::Command),
    Field(field::Command),
    Batch(many::Batch),
    Bench(many::Bench),
    Prepare(prepare::Command),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Path(command) => command.run(),
            Self::Field(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Prepare(command) => command.run(),
        }
    }
}

struct Volumes;

impl Domain for Volumes {
    const LIMITS_MEMORY: bool = true;
    const ALGORITHMS: &'static [Algorithm] = &[
        Algorithm::Auto,
        Algorithm::AStar,
        Algorithm::Dijkstra,
        Algorithm::Bfs,
        Algorithm::Greedy,
    ];
    const HEURISTICS: &'static [Heuristic] = crate::grid::Grids::HEURISTICS;
}
