//! Holds the library's public API to `api/rust.txt`.

mod listing;

use std::path::Path;
use std::{env, fs};

use waystar::{graph, grid, puzzle, space};

#[test]
fn the_api_is_that_of_the_snapshot() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (path, found) = (root.join("api/rust.txt"), listing::of(&root.join("crates/waystar/src")));
    if env::var_os("WAYSTAR_UPDATE").is_some() {
        fs::write(&path, found.join("\n") + "\n").unwrap();
    }
    let snapshot = fs::read_to_string(path).unwrap();
    let gone: Vec<_> = snapshot.lines().filter(|line| !found.iter().any(|it| it == line)).collect();
    let new: Vec<_> = found.iter().filter(|line| !snapshot.lines().any(|it| it == *line)).collect();
    assert!(
        gone.is_empty() && new.is_empty(),
        "see docs/stability.md\ngone or changed: {gone:#?}\nnew: {new:#?}"
    );
}

/// The snapshot cannot see these traits, which a private field can take away.
#[test]
fn values_can_be_kept_and_shared_between_threads() {
    fn keep<T: Clone + Send + Sync + Unpin + 'static>() {}
    keep::<(waystar::Options, waystar::Monitor, waystar::Outcome<u8>, waystar::Expansion<u8>)>();
    keep::<(waystar::Queries<grid::Cell>, waystar::IndexInfo)>();
    keep::<(grid::Grid, grid::Map, grid::Rules, grid::Goal<'static>, grid::Frame)>();
    keep::<(grid::Field, grid::SlicedSearch, grid::SmoothPath)>();
    keep::<(grid::Query<'static, 'static>, grid::FieldQuery<'static>, grid::Agent<'static>)>();
    keep::<(graph::Graph, graph::GraphFile, graph::ReadOptions, graph::Query<'static, u32>)>();
    keep::<(puzzle::Puzzle, puzzle::Board, puzzle::Query<'static>)>();
    keep::<(space::SlicedSearch<u8, u32>, space::HeuristicReport<u8, u32>)>();
    keep::<std::sync::Arc<waystar::Error>>();
}
