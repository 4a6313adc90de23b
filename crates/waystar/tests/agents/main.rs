//! Holds plans for many agents against a search of their joint states, and a check of our own.

mod model;
mod plans;
mod stepper;
#[path = "../support/mod.rs"]
mod support;
