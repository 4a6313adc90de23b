//! Turns each `rust` block of the README and of `docs/*.md`, and each example, into a doctest.
//!
//! GitHub shows the lines that rustdoc would hide, so the pages have none. What a block needs
//! around it, a `main` that lets it use `?` and a folder to run in, is added here.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const README: &str = "../../README.md";

fn main() -> io::Result<()> {
    let mut source = String::new();
    for example in files("../../examples", "rs")? {
        let (name, text) = (name_of(&example), fs::read_to_string(&example)?);
        let code: Vec<_> = text.lines().filter(|line| !line.starts_with("//!")).collect();
        let test = doctest("```rust", &code.join("\n"));
        let _ = writeln!(source, "#[doc = {test:?}]\nmod example_{name} {{}}");
    }
    println!("cargo::rerun-if-changed={README}");
    for page in files("../../docs", "md")?.into_iter().chain([README.into()]) {
        let name = name_of(&page);
        let text = fs::read_to_string(&page)?;
        let mut lines = (1..).zip(text.lines());
        while let Some((number, fence)) = lines.find(|(_, line)| line.starts_with("```rust")) {
            let block = lines.by_ref().map(|(_, line)| line).take_while(|line| *line != "```");
            let test = doctest(fence, &block.collect::<Vec<_>>().join("\n"));
            let _ = writeln!(source, "#[doc = {test:?}]\nmod {name}_line_{number} {{}}");
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("blocks.rs"), source)
}

fn files(folder: &str, ending: &str) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={folder}");
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == ending));
    paths.sort();
    Ok(paths)
}

fn name_of(file: &Path) -> String {
    let name = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    name.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
}

fn doctest(fence: &str, block: &str) -> String {
    let call = match block.contains("fn main(") {
        true => "assert_eq!(std::process::Termination::report(main()), 0.into())",
        false => "",
    };
    // Rustdoc takes one `#` off the start of a line.
    let escape = |line: &str| line.replacen('#', "##", line.trim_start().starts_with('#').into());
    let block = block.lines().map(escape).collect::<Vec<_>>().join("\n");
    format!(
        "{fence}
fn main() -> Result<(), Box<dyn std::error::Error>> {{
let _folder = waystar_manual::enter_scratch_folder()?;
let _ = {{
{block}
{call}
}};
Ok(())
}}
```"
    )
}
