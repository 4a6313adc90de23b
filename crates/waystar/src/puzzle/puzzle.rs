//! A goal, and the ways to reach it.

use std::fmt;
#[cfg(feature = "files")]
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::patterns::{Library, MOST_CELLS, Tier};
use super::turns::Turns;
use super::{Board, Query, fast};
use crate::{Algorithm, Error, Monitor, Outcome, Reason};

/// What a search of a puzzle found. Its moves are the tiles that slide, and its cost their number.
pub type Solution = Outcome<Board, u32, u8>;

/// A goal, and the tables that help to reach it.
///
/// A hard board makes it build pattern databases, which takes from milliseconds to seconds. They
/// stay in memory, where clones and threads share them, and in the user's cache folder.
#[derive(Clone)]
pub struct Puzzle {
    pub(super) goal: Board,
    pub(super) shared: Arc<Shared>,
}

pub(super) struct Shared {
    library: Library,
    pub turns: OnceLock<Turns>,
}

impl Puzzle {
    /// The puzzle of reaching `goal`. Nothing is built or read until a search needs it.
    pub fn new(goal: Board) -> Self {
        let library = Library::new(goal.shape, goal.blank());
        #[cfg(feature = "files")]
        let library = library.in_folder(super::patterns::cache::usual_folder());
        Self::with_library(goal, library)
    }

    fn with_library(goal: Board, library: Library) -> Self {
        Self { goal, shared: Arc::new(Shared { library, turns: OnceLock::new() }) }
    }

    /// Keeps tables in this folder, or with `None` in memory only, and not in the usual place:
    /// `WAYSTAR_CACHE_DIR`, or else the user's cache folder.
    ///
    /// ```
    /// use waystar::puzzle::{Board, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Board::ordered(4, 4)?).with_cache_folder(None);
    /// assert_eq!(puzzle.cache_folder(), None);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[cfg(feature = "files")]
    #[must_use]
    pub fn with_cache_folder(self, folder: Option<PathBuf>) -> Self {
        let library = Library::new(self.goal.shape, self.goal.blank()).in_folder(folder);
        Self::with_library(self.goal, library)
    }

    /// Where tables are kept between runs. Those of ten cells or fewer never are.
    #[cfg(feature = "files")]
    pub fn cache_folder(&self) -> Option<&Path> {
        self.shared.library.folder()
    }

    /// The files in the cache folder that this puzzle has so far found cut or altered, in that order.
    ///
    /// No answer is wrong for it. A search builds a small table again, and does without the large
    /// ones until [`prepare`](Self::prepare) replaces them.
    #[cfg(feature = "files")]
    pub fn damaged_tables(&self) -> Vec<PathBuf> {
        self.shared.library.damaged().clone()
    }

    /// The board to be reached.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// A shortest solution. From 5×5 up, a shuffled board can take hours or for ever: see
    /// [`query`](Self::query) for limits, and [`find_fast`](Self::find_fast).
    ///
    /// # Errors
    /// A start of another shape than the goal.
    ///
    /// ```
    /// use waystar::puzzle::{Board, Puzzle};
    ///
    /// let outcome = Puzzle::new(Board::ordered(3, 3)?).find_path(&"123/4_6/758".parse()?)?;
    /// assert_eq!(outcome.moves(), Some(&[5, 8][..]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn find_path(&self, start: &Board) -> Result<Solution, Error> {
        self.query(start).run()
    }

    /// A search from `start` that can be given options or watched.
    pub fn query<'a>(&'a self, start: &'a Board) -> Query<'a> {
        Query::new(self, start)
    }

    /// A solution of any board within a second. It may not be the shortest, and uses no tables.
    ///
    /// ```
    /// use waystar::puzzle::{Board, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Board::ordered(7, 7)?);
    /// let outcome = puzzle.find_fast(&puzzle.goal().shuffled(1))?;
    /// assert_eq!(outcome.path().unwrap().last(), Some(puzzle.goal()));
    /// assert!(!outcome.is_optimal());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn find_fast(&self, start: &Board) -> Result<Solution, Error> {
        if !self.is_reachable_from(start)? {
            return Ok(Outcome::no_path(Reason::Disconnected, Algorithm::Greedy, 0));
        }
        let (slides, expanded) =
            fast::solve(start.shape, start.homes_in(&self.goal), self.goal.blank() as u8)?;
        Ok(self.solution(start, Ok(&slides), false, Algorithm::Greedy, expanded))
    }

    /// Builds the largest tables for this goal, on all cores, unless the cache has them. Searches
    /// use them from then on, also for other goals with the blank in the same place or its mirror
    /// image.
    ///
    /// # Errors
    /// A board of more than 25 cells, a cache folder that cannot be written, and cancellation.
    ///
    /// ```
    /// use waystar::puzzle::{Board, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Board::ordered(5, 2)?);
    /// assert!(puzzle.prepared_bytes()? < 1_000_000);
    /// puzzle.prepare()?;
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn prepare(&self) -> Result<(), Error> {
        self.prepare_with(&Monitor::new())
    }

    /// Like [`prepare`](Self::prepare), with a monitor to follow or cancel it.
    pub fn prepare_with(&self, monitor: &Monitor) -> Result<(), Error> {
        self.library()?.prepare(monitor)
    }

    /// The size of the tables that [`prepare`](Self::prepare) builds, in memory and on disk.
    pub fn prepared_bytes(&self) -> Result<u64, Error> {
        Ok(self.library()?.bytes(Tier::Prepared))
    }

    pub(super) fn library(&self) -> Result<&Library, Error> {
        let shape = self.goal.shape;
        if shape.cells() > MOST_CELLS {
            return Err(Error::unsupported(format!(
                "pattern databases are for boards of up to {MOST_CELLS} cells, and this is {shape}"
            )));
        }
        Ok(&self.shared.library)
    }

    pub(super) fn is_reachable_from(&self, start: &Board) -> Result<bool, Error> {
        let (found, wanted) = (start.shape, self.goal.shape);
        if found != wanted {
            return Err(Error::invalid(format!("the board is {found}, but the goal is {wanted}")));
        }
        Ok(start.can_reach(&self.goal))
    }

    /// The outcome of a search whose tiles were named by their homes.
    pub(super) fn solution(
        &self,
        start: &Board,
        slides: Result<&[u8], Reason>,
        optimal: bool,
        algorithm: Algorithm,
        expanded: u64,
    ) -> Solution {
        let moves = match slides {
            Ok(slides) => self.tiles_named(slides),
            Err(reason) => return Outcome::no_path(reason, algorithm, expanded),
        };
        let mut boards = vec![start.clone()];
        for (before, &tile) in moves.iter().enumerate() {
            boards.push(boards[before].slide(tile).expect("solvers make legal moves"));
        }
        let cost = moves.len() as u32;
        Outcome::found(boards, moves, cost, optimal, algorithm, expanded)
    }

    pub(super) fn tiles_named(&self, homes: &[u8]) -> Vec<u8> {
        homes.iter().map(|&home| self.goal.tiles[usize::from(home)]).collect()
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Puzzle").field("goal", &self.goal).finish_non_exhaustive()
    }
}
