//! The command, run as a user would run it.

mod general;
mod graph;
#[cfg(unix)]
mod manual;
mod puzzle;
mod support;
