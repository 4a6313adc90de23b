//! Exact, fast A*: cheapest paths on grids, graphs, sliding puzzles and any state space.

mod error;
pub mod graph;
pub mod grid;
mod hierarchy;
mod monitor;
pub mod puzzle;
mod random;
mod search;
pub mod space;
mod stored;
#[cfg(feature = "formats")]
mod text;

pub use error::{Error, ErrorKind};
pub use monitor::{Monitor, Progress};
pub use search::{
    Algorithm, Expansion, Heuristic, Options, Outcome, Reason, Status, Successor, TieBreak,
};
pub use space::closures::{astar, bfs, dijkstra, idastar};
