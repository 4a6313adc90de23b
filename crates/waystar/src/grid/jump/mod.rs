//! Jump point search (Harabor and Grastien, 2011 and 2014), for maps of one terrain cost.
//!
//! Of all the cheapest paths that differ only in the order of their steps, it follows the one that
//! *sweeps* first and *runs* second. With diagonals, a sweep is diagonal and a run is straight;
//! without them, a sweep is vertical and a run is horizontal. A run ends at a *jump point*, where a
//! wall beside it ends and the path may have to turn.

mod arrivals;
mod canonical;
mod lanes;
mod pruning;
mod successors;
mod tables;

pub(crate) use arrivals::{Arrival, Arrivals};
pub(crate) use canonical::{Canonical, Headed};
pub(crate) use pruning::{Pruning, pruning};
pub(crate) use successors::Jumps;
pub(crate) use tables::JumpTables;
