//! What the fuzz targets in `bin/` share. `docs/fuzzing.md` says how to run them.

pub mod graphs;
pub mod grids;
pub mod stored;

use std::fs;
use std::path::Path;

/// Puts inputs to start from into the corpus of `target`.
pub fn write_seeds(target: &str, seeds: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (number, seed) in seeds.into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
    }
}

/// A file of the repository.
pub fn sample(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

/// Stands between the files of an input that holds several.
pub const NEXT_FILE: &[u8] = b"\n====\n";

/// The first file of an input, and the rest.
pub fn first_file(input: &[u8]) -> (&[u8], &[u8]) {
    match input.windows(NEXT_FILE.len()).position(|window| window == NEXT_FILE) {
        Some(end) => (&input[..end], &input[end + NEXT_FILE.len()..]),
        None => (input, &[]),
    }
}

/// Two engines must agree on a cost to one part in a million.
pub fn assert_same_cost(one: Option<f64>, other: Option<f64>) {
    let is_close = |(one, other): (f64, f64)| (one - other).abs() <= 2e-6 * one.max(other);
    assert!(one == other || one.zip(other).is_some_and(is_close), "{one:?} is not {other:?}");
}
