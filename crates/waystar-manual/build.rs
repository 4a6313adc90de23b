//! Turns each `rust` block of the README and of `docs/*.md` into a doctest.
//!
//! GitHub shows the lines that rustdoc would hide, so the pages have none. What a block needs
//! around it, a `main` that lets it use `?` and a folder to run in, is added here.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let (readme, manual) = (Path::new("../../README.md"), Path::new("../../docs"));
    println!("cargo::rerun-if-changed={}", readme.display());
    println!("cargo::rerun-if-changed={}", manual.display());

    let mut pages = vec![readme.to_owned()];
    for entry in fs::read_dir(manual).into_iter().flatten() {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.is_file() && page.extension().is_some_and(|ending| ending == "md"));
    pages.sort();

    let mut source = String::new();
    for page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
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

fn doctest(fence: &str, block: &str) -> String {
    let call = match block.contains("fn main(") {
        true => "assert_eq!(std::process::Termination::report(main()), 0.into())",
        false => "",
    };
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
