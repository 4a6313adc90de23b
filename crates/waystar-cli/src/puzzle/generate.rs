//! `waystar puzzle generate`

use std::io::Write;

use clap::Args;

use super::GoalFlags;
use crate::exit::Exit;
use crate::failure::Result;
use crate::json;
use crate::output::Stdout;

const AFTER_HELP: &str = "\
Example:
  waystar puzzle generate --width 4 --height 4 --seed 7 | waystar puzzle solve";

/// Print a shuffled board that can be solved
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Command {
    #[command(flatten)]
    goal: GoalFlags,

    /// The number that decides the board
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,

    /// Print the board as a JSON array of rows, with 0 as the blank
    #[arg(long)]
    json: bool,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let board = self.goal.board()?.shuffled(self.seed);
        if self.json {
            json::print(&json::Each(board.tiles().chunks(board.width())))?;
        } else {
            // On one line, it suits `solve` and `batch` alike.
            let mut out = Stdout::for_programs();
            writeln!(out, "{board}")?;
            out.flush()?;
        }
        Ok(Exit::Success)
    }
}
