//! Holds lines at any angle against a plain visibility graph, on seeded random maps.

mod edges;
mod lines;
mod model;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "other tests use the rest")]
mod support;
