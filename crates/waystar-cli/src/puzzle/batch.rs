//! `waystar puzzle batch`

use std::collections::HashMap;
use std::path::PathBuf;

use clap::Args;
use waystar::puzzle::{Board, ListedBoard, Puzzle, read_lines};
use waystar_request::Verdict;
use waystar_request::puzzle::Request;

use super::solve::Details;
use super::{Puzzles, SEARCH_FLAGS, input, size, watch};
use crate::batch::{self, BatchFlags};
use crate::exit::Exit;
use crate::failure::{Context, Failure, Result};
use crate::files;
use crate::search_flags::SearchFlags;

const AFTER_HELP: &str = "\
Example:
  waystar puzzle batch examples/puzzles/fifteen.txt --json";

/// Solve every board in a file
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Command {
    /// A board on each line; - is standard input
    file: PathBuf,

    /// The board to reach, or a file that holds it [default: 1, 2, … with the blank last]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,

    /// Solve any board at once, though not in the fewest moves
    #[arg(long, conflicts_with_all = SEARCH_FLAGS)]
    fast: bool,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    search: SearchFlags<Puzzles>,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let goal = input::goal(self.goal.as_deref())?;
        let boards = read_lines(&files::read(&self.file)?).in_file(&self.file)?;
        let puzzles = puzzles(&boards, goal).in_file(&self.file)?;
        let exit = batch::run(
            &self.batch,
            &["board"],
            &boards,
            |ListedBoard { board, line, .. }, rows| {
                let options = self.search.options().monitor(watch::monitor(Some(*line)));
                let request = Request { options, fast: self.fast, trace: false };
                let answer = request.answer(&puzzles[&shape(board)], board);
                let answer = answer.map_err(|error| self.search.explain(error));
                let solution = answer.at(format_args!("line {line}")).in_file(&self.file)?.outcome;
                let columns = [&*board.to_string()];
                rows.push(&columns, &Verdict::of(&solution), Details::of(&solution))
            },
        );
        puzzles.values().for_each(|puzzle| super::note_damage(puzzle, super::WITHOUT_TABLE));
        exit
    }
}

fn shape(board: &Board) -> [usize; 2] {
    [board.width(), board.height()]
}

/// A puzzle for each shape. Without a goal, a file may mix shapes.
fn puzzles(boards: &[ListedBoard], goal: Option<Board>) -> Result<HashMap<[usize; 2], Puzzle>> {
    let mut puzzles = HashMap::new();
    for ListedBoard { board, line, .. } in boards {
        if puzzles.contains_key(&shape(board)) {
            continue;
        }
        let goal = goal.clone().unwrap_or(Board::ordered(board.width(), board.height())?);
        if shape(&goal) != shape(board) {
            let (found, wanted) = (size(board), size(&goal));
            let message = format!("line {line}: the board is {found}, but the goal is {wanted}");
            return Err(Failure::new(message));
        }
        puzzles.insert(shape(board), Puzzle::new(goal));
    }
    Ok(puzzles)
}
