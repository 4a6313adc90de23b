//! Sliding puzzles, held against breadth-first search and against each other.

mod cache;
mod fast;
mod limits;
mod notation;
mod shortest;
mod support;
