//! Exact, fast A*: cheapest paths on grids, graphs, sliding puzzles and any state space.
//!
//! Say where, and under what rules. Waystar picks the fastest engine that is exact for that query.
//!
//! ```
//! use waystar::grid::{Grid, Terrain};
//!
//! let mut grid = Grid::new(64, 64)?;
//! grid.fill((30, 0), (30, 50), Terrain::WALL)?;
//! let outcome = grid.find_path((2, 2), (60, 2))?;
//! assert!(outcome.path().is_some() && outcome.is_optimal());
//! # Ok::<(), waystar::Error>(())
//! ```
//!
//! | to search | start at |
//! |---|---|
//! | a tile map, a raster or a robot's map | [`grid::Grid`] |
//! | voxels, or the floors of a building | [`voxel::Volume`] |
//! | roads, waypoints or an edge list | [`graph::Graph`] |
//! | a sliding puzzle | [`puzzle::Puzzle`] |
//! | states of your own | [`astar`], or [`space::Space`] |
//!
//! Each has `find_path`, and a `query` that takes [`Options`]. Both give an [`Outcome`], also where
//! there is no path; an [`Error`] means bad input. [`agents`] plans for many agents at once.
//!
//! # Cargo features
//!
//! All are on by default. With none, the library uses no file, thread or clock.
//!
//! | feature | adds |
//! |---|---|
//! | `agents`, `voxel` | the modules of those names |
//! | `files` | `load` and `save`, and the cache of pattern databases |
//! | `formats` | readers for maps, graphs, boards and queries |
//! | `geotiff`, `graphml` | readers for those two formats, and a writer of GeoTIFF |
//! | `levels` | readers for Tiled and LDtk |
//! | `threads` | preparation and cost matrices on all cores |

// The first two make `pub` mean "part of the API", which the snapshot in `api/rust.txt` relies on.
#![warn(unreachable_pub, unnameable_types, missing_debug_implementations)]
// The shared modules hold some things that only these two use.
#![cfg_attr(not(all(feature = "agents", feature = "voxel")), allow(dead_code, unused_imports))]

#[cfg(feature = "agents")]
pub mod agents;
mod error;
pub mod graph;
pub mod grid;
mod hierarchy;
mod index_info;
mod lattice;
mod memory;
mod monitor;
#[cfg(feature = "formats")]
mod npy;
mod prefetch;
pub mod puzzle;
#[cfg(feature = "formats")]
mod queries;
mod random;
#[cfg(feature = "formats")]
mod scalar;
mod search;
pub mod space;
mod stored;
#[cfg(feature = "formats")]
mod text;
#[cfg(feature = "voxel")]
pub mod voxel;

pub use error::{Error, ErrorKind};
pub use index_info::IndexInfo;
pub use monitor::{Monitor, Progress};
#[cfg(feature = "formats")]
pub use queries::{Queries, QueryRow};
pub use search::{
    Algorithm, Expansion, Heuristic, Options, Outcome, Reason, Status, Successor, TieBreak,
};
pub use space::closures::{astar, bfs, dijkstra, idastar, reachable};
