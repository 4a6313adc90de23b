//! Sliding puzzles of any shape and goal, solved in the fewest moves.
//!
//! ```
//! use waystar::puzzle::Puzzle;
//!
//! let puzzle = Puzzle::new("123/8_4/765".parse()?);
//! let outcome = puzzle.find_path(&"283/164/7_5".parse()?)?;
//! assert_eq!(outcome.moves().unwrap(), [6, 8, 2, 1, 8]);
//! # Ok::<(), waystar::Error>(())
//! ```

mod board;
mod boards;
mod carry;
mod deepening;
mod estimate;
mod fast;
#[cfg(feature = "formats")]
mod files;
mod notation;
mod patterns;
#[expect(clippy::module_inception, reason = "a file is named for the type that it holds")]
mod puzzle;
mod query;
mod shape;
mod turns;

pub use board::Board;
#[cfg(feature = "formats")]
pub use files::{ListedBoard, read_lines, read_paragraphs};
pub use puzzle::{Puzzle, Solution};
pub use query::Query;
