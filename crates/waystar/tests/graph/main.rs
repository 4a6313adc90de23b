//! Graphs, through the public API.

mod edits;
mod engines;
mod exports;
#[cfg(all(feature = "formats", feature = "files"))]
mod formats;
mod lessons;
#[cfg(target_os = "linux")]
mod memory;
mod reference;
mod routes;
mod stored;
