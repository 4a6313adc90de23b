//! Shortest lines through the plane.
//!
//! Such a line bends only at the convex corners of walls, and is *taut* there: it turns towards the
//! wall. So a query [scans](scan) for the corners that its ends see, and joins them by a
//! [search](search) of the [lines between corners](fans), or from an [index](index).
//!
//! In here a cell's top-left corner has the cell's own column and row, so corners are whole numbers.

mod corners;
mod ends;
mod fans;
mod floor;
mod index;
mod labelling;
mod labels;
mod landmarks;
mod lookouts;
mod point;
mod query;
mod scan;
mod search;
mod spot;

pub(crate) use fans::Fans;
pub(crate) use floor::Floor;
pub(crate) use index::Index;
pub use point::Point;
pub use query::AnyAngle;
