//! The command, run as a user would run it.

mod general;
mod graph;
mod grid;
mod grid_batch;
#[cfg(unix)]
mod manual;
mod prepared;
mod puzzle;
mod support;
