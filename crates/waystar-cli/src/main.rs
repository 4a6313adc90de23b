//! The `waystar` command.

mod batch;
mod bench;
mod completions;
mod exit;
mod failure;
mod files;
mod geojson;
mod graph;
mod grid;
mod interrupt;
mod json;
mod numbers;
mod output;
mod picture;
mod prepare;
mod progress;
mod puzzle;
mod search_flags;
mod summary;
#[cfg(test)]
mod tests;
mod trace;
mod ui;
mod voxel;
mod workers;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::Exit;
use failure::Result;

const AFTER_HELP: &str = "\
Examples:
  waystar grid path examples/maps/keep.txt
  waystar grid generate maze --width 41 --height 15 | waystar grid path -

Exit status: 0 a path, 1 proved to have none, 2 bad input, 3 stopped by a limit.";

/// Cheapest paths on grids, voxels, graphs and sliding puzzles
#[derive(Parser)]
#[command(name = "waystar", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Command {
    #[command(subcommand)]
    Grid(grid::Command),
    #[command(subcommand)]
    Voxel(voxel::Command),
    #[command(subcommand)]
    Graph(graph::Command),
    #[command(subcommand)]
    Puzzle(puzzle::Command),
    Ui(ui::Command),
    Completions(completions::Command),
}

impl Command {
    fn run(self) -> Result<Exit> {
        match self {
            Self::Grid(command) => command.run(),
            Self::Voxel(command) => command.run(),
            Self::Graph(command) => command.run(),
            Self::Puzzle(command) => command.run(),
            Self::Ui(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

fn main() -> ExitCode {
    let exit = Arguments::parse().command.run().unwrap_or_else(|failure| {
        failure.report();
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
