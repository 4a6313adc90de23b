//! `waystar grid`.

mod agents;
mod any_angle;
mod batch;
mod bench;
pub mod draw;
pub mod field;
mod generate;
pub mod goal_flags;
pub mod level;
pub mod path;
pub mod point;
mod prepare;
pub mod rule_flags;
mod world_flags;

use clap::Subcommand;
use waystar::{Algorithm, Heuristic};

use crate::exit::Exit;
use crate::failure::Result;
use crate::search_flags::Domain;

/// Flat maps of squares or hexagons: game levels, cost rasters and robots' maps
#[derive(Subcommand)]
pub enum Command {
    Path(path::Command),
    Field(field::Command),
    Batch(batch::Command),
    Bench(bench::Command),
    Agents(agents::Command),
    Prepare(prepare::Command),
    Generate(generate::Command),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Path(command) => command.run(),
            Self::Field(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Agents(command) => command.run(),
            Self::Prepare(command) => command.run(),
            Self::Generate(command) => command.run(),
        }
    }
}

pub struct Grids;

impl Domain for Grids {
    const LIMITS_MEMORY: bool = true;
    const ALGORITHMS: &'static [Algorithm] = &[
        Algorithm::Auto,
        Algorithm::AStar,
        Algorithm::Dijkstra,
        Algorithm::Bfs,
        Algorithm::Greedy,
        Algorithm::Jps,
    ];
    const HEURISTICS: &'static [Heuristic] = &[
        Heuristic::Auto,
        Heuristic::Zero,
        Heuristic::Octile,
        Heuristic::Euclidean,
        Heuristic::Manhattan,
        Heuristic::Chebyshev,
    ];
}
