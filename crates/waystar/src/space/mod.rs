//! Searching your own states.
//!
//! [`astar`](crate::astar), [`dijkstra`](crate::dijkstra), [`bfs`](crate::bfs) and
//! [`idastar`](crate::idastar) take closures and need nothing from this module. [`from_fn`] turns
//! the same closures into a [`Space`], whose [`query`](Space::query) takes options, an observer or
//! time slices. Implement [`Space`] yourself to get moves back, or to return your own errors.

mod best_first;
mod check;
pub(crate) mod closures;
mod cost;
mod deepening;
mod field;
mod ladder;
mod open;
mod query;
mod scoring;
#[expect(clippy::module_inception, reason = "a file is named for the type that it holds")]
mod space;
mod store;

pub use check::{HeuristicReport, Inconsistency, Overestimate};
pub use closures::from_fn;
pub use cost::Cost;
pub use field::Field;
pub use query::{Query, SlicedSearch};
pub use space::{Answer, Space, Successors};
