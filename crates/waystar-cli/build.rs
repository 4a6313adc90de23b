//! Lists the files of `web/` for `src/ui/assets.rs`.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=web");
    let mut entries = Vec::new();
    list("", &mut entries)?;
    entries.sort();
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("web.rs"), format!("&[{}]", entries.concat()))
}

fn list(folder: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(format!("web{folder}"))? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            list(&path, entries)?;
        } else if [".html", ".css", ".js", ".svg"].iter().any(|ending| path.ends_with(ending)) {
            let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/web", {path:?})"#);
            entries.push(format!("({path:?}, include_str!({file})),\n"));
        }
    }
    Ok(())
}
