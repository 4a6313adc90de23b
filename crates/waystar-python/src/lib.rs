//! `waystar._waystar`, the compiled half of the Python package.
//!
//! The classes that users meet are in `python/waystar`, and see to dtypes and to other libraries'
//! objects. Here is what must be fast, or must run without the GIL.

mod agents;
mod arrays;
mod errors;
mod graph;
mod grid;
mod interrupt;
mod keywords;
mod matrix;
mod outcome;
mod puzzle;
mod shared;
mod space;
mod voxel;

use pyo3::prelude::*;

/// The compiled half of waystar. Only what `waystar` itself exports is public.
#[pymodule]
mod _waystar {
    #[pymodule_export]
    use crate::graph::NativeGraph;
    #[pymodule_export]
    use crate::grid::{Field, GridResult, NativeBatch, NativeGrid, NativeWorld, SlicedSearch};
    #[pymodule_export]
    use crate::puzzle::NativePuzzle;
    #[pymodule_export]
    use crate::space::{astar, reachable};
    #[pymodule_export]
    use crate::voxel::{NativeVolume, NativeVolumeField, NativeVolumeSearch};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
