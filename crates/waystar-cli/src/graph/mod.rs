//! `waystar graph`.

mod batch;
mod bench;
mod draw;
mod ends;
mod field;
mod open_list;
mod path;
mod prepare;
mod source;

use clap::Subcommand;
use waystar::{Algorithm, Heuristic};

use crate::exit::Exit;
use crate::failure::Result;
use crate::search_flags::Domain;

/// Weighted graphs: edge lists, waypoint networks and road maps
#[derive(Subcommand)]
pub enum Command {
    Path(path::Command),
    Field(field::Command),
    Batch(batch::Command),
    Bench(bench::Command),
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

struct Graphs;

impl Domain for Graphs {
    const ALGORITHMS: &'static [Algorithm] = &[
        Algorithm::Auto,
        Algorithm::AStar,
        Algorithm::Dijkstra,
        Algorithm::Bfs,
        Algorithm::Greedy,
        Algorithm::Bidirectional,
    ];
    const HEURISTICS: &'static [Heuristic] =
        &[Heuristic::Auto, Heuristic::Zero, Heuristic::Euclidean, Heuristic::Manhattan];
}
