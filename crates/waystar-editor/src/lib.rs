//! Waystar's visual editor: a page, and the engine that answers it.
//!
//! Nothing here knows of HTTP, reads a clock or opens a file that a request names, so the engine
//! can run behind a server or inside the page. This crate is internal, and has no stable API.

mod ends;
mod engine;
mod graph;
mod maps;
mod message;
mod method;
pub mod page;
mod puzzle;
mod recording;
mod search;

pub use engine::Engine;
pub use maps::OpenedMap;
pub use message::Refusal;
pub use method::Clock;
