//! Map files, query files and generated maps, through the public API.

#![cfg(feature = "formats")]

mod editor;
#[cfg(feature = "files")]
mod files;
mod generated;
mod labels;
mod levels;
mod pictures;
mod queries;
mod texts;

use waystar::Error;
use waystar::grid::{Grid, Map};

fn read(bytes: impl AsRef<[u8]>) -> Map {
    let bytes = bytes.as_ref();
    Map::from_bytes(bytes)
        .unwrap_or_else(|error| panic!("{error} in {:?}", String::from_utf8_lossy(bytes)))
}

/// The terrains, with a space between cells and a slash between rows.
fn spelled(grid: &Grid) -> String {
    let row = |y| {
        let cells = (0..grid.width() as i32).map(|x| grid.terrain((x, y)).unwrap().to_string());
        cells.collect::<Vec<_>>().join(" ")
    };
    (0..grid.height() as i32).map(row).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn assert_says(error: &Error, words: &str) {
    assert!(error.to_string().contains(words), "no {words:?} in: {error}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    match Map::from_bytes(bytes.as_ref()) {
        Ok(map) => panic!("read as {:?} {}", map.format(), spelled(map.grid())),
        Err(error) => assert_says(&error, words),
    }
}
