//! Holds lines at any angle against a plain visibility graph, on seeded random maps.

mod edges;
mod lines;
mod model;
