//! An open list with a bucket for each whole-number priority.
