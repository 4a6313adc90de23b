//! Holds every grid engine against a plain Dijkstra, on seeded random maps.

mod asking;
mod changes;
mod edges;
mod edits;
mod engines;
mod fields;
mod goals;
mod model;
mod prepared;
mod smoothing;
mod stored;
#[path = "../support/mod.rs"]
mod support;
mod tariffs;
mod world;
mod worlds;
