//! Runs the Rust blocks of the README and the manual, and the examples:
//! `cargo test -p waystar-manual`.
//!
//! This is a crate of its own, because the library's package cannot reach files outside its folder.

use std::path::Path;
use std::{env, fs, io};

use tempfile::TempDir;

/// Moves into a new folder that holds a copy of `examples`, where a block may read and write.
pub fn enter_scratch_folder() -> io::Result<TempDir> {
    let folder = TempDir::new()?;
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    copy(&examples, &folder.path().join("examples"))?;
    env::set_current_dir(&folder)?;
    Ok(folder)
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(name))
    })
}

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/blocks.rs"));
