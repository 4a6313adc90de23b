//! Waystar as WebAssembly. `build.js` joins it to the classes in `js/`.

#![cfg(any(target_arch = "wasm32", clippy))]

#[macro_use]
mod bridge;
#[macro_use]
mod maps;

mod agents;
#[cfg(feature = "editor")]
mod editor;
mod files;
mod graph;
mod grid;
mod outcome;
mod puzzle;
mod rules;
mod space;
mod voxel;
