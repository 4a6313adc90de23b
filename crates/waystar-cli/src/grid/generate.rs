//! `waystar grid generate`.

use std::io::Write;

use clap::Args;
use waystar::grid::{MapKind, generate};

use crate::exit::Exit;
use crate::failure::{Context, Result};
use crate::output::Stdout;
use crate::search_flags::one_of;

const EXAMPLES: &str = "\
Examples:
  waystar grid generate rooms --width 64 --height 24 --seed 7 > level.txt
  waystar grid generate maze --width 41 --height 15 | waystar grid path -";

/// Print a new map as ASCII art, with a start and a goal that are connected
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// What the map is like
    #[arg(ignore_case = true, value_parser = one_of(MapKind::ALL, MapKind::name))]
    kind: MapKind,

    /// The number of columns
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    width: u32,

    /// The number of rows
    #[arg(long, value_name = "H", allow_negative_numbers = true)]
    height: u32,

    /// The same seed gives the same map
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let Self { kind, width, height, seed } = self;
        let map = generate(kind, width, height, seed)
            .at(format_args!("--width {width} --height {height}"))?;
        let mut out = Stdout::for_programs();
        out.write_all(map.to_ascii()?.as_bytes())?;
        out.flush()?;
        Ok(Exit::Success)
    }
}
