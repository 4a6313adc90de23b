//! Holds every engine of a volume against a plain Dijkstra, on seeded random maps.

mod files;
mod model;
mod searches;
#[path = "../support/mod.rs"]
mod support;
