//! Graphs, through the public API.

mod engines;
mod exports;
#[cfg(all(feature = "formats", feature = "files"))]
mod formats;
mod lessons;
mod reference;
mod stored;
