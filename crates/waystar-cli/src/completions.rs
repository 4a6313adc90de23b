//! `waystar completions`.

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Arguments;
use crate::exit::Exit;
use crate::failure::Result;
use crate::output::Stdout;

const EXAMPLES: &str = "\
Examples:
  source <(waystar completions bash)
  waystar completions fish > ~/.config/fish/completions/waystar.fish";

/// Print a script that lets a shell complete commands and flags
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// The shell that will read the script
    shell: Shell,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "waystar", &mut script);
        let mut out = Stdout::for_programs();
        out.write_all(&script)?;
        out.flush()?;
        Ok(Exit::Success)
    }
}
