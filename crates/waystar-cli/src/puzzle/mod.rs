//! `waystar puzzle`: sliding puzzles.

mod batch;
mod gallery;
mod generate;
mod input;
mod prepare;
mod solve;
mod tracer;
mod watch;

use clap::{Args, Subcommand};
use waystar::puzzle::{Board, Puzzle};
use waystar::{Algorithm, Heuristic};

use crate::exit::Exit;
use crate::failure::{Context, Failure, Result};
use crate::search_flags::Domain;

/// Sliding puzzles, solved in the fewest moves
#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Command),
    Batch(batch::Command),
    Prepare(prepare::Command),
    Generate(generate::Command),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Prepare(command) => command.run(),
            Self::Generate(command) => command.run(),
        }
    }
}

struct Puzzles;

impl Domain for Puzzles {
    const ALGORITHMS: &'static [Algorithm] = &[
        Algorithm::Auto,
        Algorithm::AStar,
        Algorithm::IdaStar,
        Algorithm::Dijkstra,
        Algorithm::Bfs,
        Algorithm::Greedy,
    ];
    const HEURISTICS: &'static [Heuristic] = &[
        Heuristic::Auto,
        Heuristic::Zero,
        Heuristic::Misplaced,
        Heuristic::Manhattan,
        Heuristic::LinearConflict,
        Heuristic::PatternDatabase,
    ];
    const LIMITS_MEMORY: bool = true;
}

/// The flags that `--fast` has no use for.
const SEARCH_FLAGS: [&str; 7] = [
    "algorithm",
    "heuristic",
    "heuristic_weight",
    "tie_break",
    "max_expansions",
    "max_cost",
    "max_memory",
];

/// A goal, for the commands that have no board to take its shape from.
#[derive(Args)]
struct GoalFlags {
    /// The number of columns, from 2 to 16
    #[arg(long, value_name = "W", value_parser = side, allow_negative_numbers = true)]
    #[arg(required_unless_present = "goal", requires = "height")]
    width: Option<usize>,

    /// The number of rows, from 2 to 16
    #[arg(long, value_name = "H", value_parser = side, allow_negative_numbers = true)]
    #[arg(required_unless_present = "goal", requires = "width")]
    height: Option<usize>,

    /// The board to reach, or a file that holds it [default: 1, 2, … with the blank last]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
}

impl GoalFlags {
    fn board(&self) -> Result<Board> {
        let Some(goal) = input::goal(self.goal.as_deref())? else {
            return Ok(Board::ordered(self.width.unwrap_or(0), self.height.unwrap_or(0))?);
        };
        match self.width.zip(self.height) {
            Some((width, height)) if (width, height) != (goal.width(), goal.height()) => {
                let message =
                    format!("it is {}, but the flags ask for {width}×{height}", size(&goal));
                Err(Failure::new(message)).at("--goal")
            }
            _ => Ok(goal),
        }
    }
}

/// Tells of each file in the cache that could not be used.
fn note_damage(puzzle: &Puzzle, remedy: &str) {
    for path in puzzle.damaged_tables() {
        let name = crate::files::name(&path);
        crate::output::note(format!("the pattern database {name} was damaged; {remedy}"));
    }
}

const WITHOUT_TABLE: &str =
    "the search did not use it. If this note comes again, run waystar puzzle prepare";

fn side(text: &str) -> Result<usize, &'static str> {
    let cells = text.trim().parse().ok().filter(|cells| (2..=16).contains(cells));
    cells.ok_or("expected a whole number from 2 to 16")
}

fn size(board: &Board) -> String {
    format!("{}×{}", board.width(), board.height())
}
