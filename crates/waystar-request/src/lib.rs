//! An owned request and its answer, which every front end of Waystar fills in and reads.
//!
//! A request holds all that a search is asked but its ends, so one serves a whole batch. A front
//! end turns its own idiom (flags, keywords, JSON) into a request, and an answer back into that
//! idiom. This crate is internal, and has no stable API.

pub mod agents;
mod answer;
pub mod any_angle;
mod edits;
mod error;
pub mod graph;
pub mod grid;
pub mod puzzle;
pub mod voxel;

pub use answer::{Answer, Verdict};
pub use edits::settled_zero;
pub use error::Error;

/// A step of a builder that applies only where there is a value.
pub trait With: Sized {
    /// `set(self, value)`, or `self` as it is.
    #[inline]
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }

    /// `set(self)`, or `self` as it is.
    #[inline]
    fn when(self, is_wanted: bool, set: impl FnOnce(Self) -> Self) -> Self {
        if is_wanted { set(self) } else { self }
    }
}

impl<Builder> With for Builder {}
