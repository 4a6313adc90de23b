//! Solutions of sliding puzzles.

use waystar::puzzle::{Board, Puzzle};
use waystar::{Error, Options};

/// Its moves are the tiles slid.
pub type Answer = crate::Answer<Board, u32, u8>;

/// What is asked of a solver, besides the board.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The algorithm, the heuristic and the limits.
    pub options: Options,
    /// Whether any solution will do, which takes no search.
    pub fast: bool,
    /// Whether to keep every expansion.
    pub trace: bool,
}

impl Request {
    /// Solves.
    pub fn answer(&self, puzzle: &Puzzle, start: &Board) -> Result<Answer, Error> {
        let query = puzzle.query(start).options(&self.options);
        Answer::of(self.trace, |observer| match observer {
            _ if self.fast => puzzle.find_fast(start),
            Some(observer) => query.run_observed(observer),
            None => query.run(),
        })
    }
}
