//! Searches over users' own states, held against a plain Dijkstra.

mod cheapest;
mod checking;
mod limits;
mod network;
