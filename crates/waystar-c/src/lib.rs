//! Waystar for C. `tests/header.rs` makes `include/waystar.h` of these files and their comments.
//!
//! Handles and single values cross as references and boxes, which need no `unsafe`. Arrays and
//! strings are read in `pointers.rs` alone.

#![expect(unsafe_code, reason = "a function can be exported only as unsafe")]
#![expect(non_camel_case_types, reason = "types have the names that C knows them by")]

mod agents;
mod code;
mod graph;
mod grid;
mod live;
mod options;
mod places;
mod pointers;
mod queries;
mod read_options;
mod result;
mod rules;
mod volume;
mod world;
