//! `waystar voxel prepare`.

use clap::Args;

use super::level::MapFlags;
use crate::exit::Exit;
use crate::failure::{Context, Result};
use crate::prepare::{PrepareFlags, Prepared};
use crate::search_flags::size;
use crate::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  waystar voxel prepare examples/maps/tower.txt --output tower.waystar
  waystar voxel path tower.waystar";

/// Measure landmarks once, so that later queries search far less
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    prepare: PrepareFlags,

    /// The most that the landmarks may take, such as 20MB [default: 90MB, or more for a large map]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    budget: Option<u64>,

    #[command(flatten)]
    map: MapFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut level = self.map.load()?;
        level.agent()?;
        self.prepare.spare(&level.path, "map")?;
        let time = self.prepare.build(|monitor| match self.budget {
            Some(bytes) => level.volume.prepare_within(bytes, monitor).at("--budget"),
            None => Ok(level.volume.prepare_with(monitor)?),
        })?;
        let (index, mut summary) =
            (level.volume.index().expect("it was just prepared"), Summary::new());
        level.describe(&mut summary);
        self.prepare.finish(Prepared {
            bytes: level.volume.to_bytes(),
            index,
            arcs: None,
            time,
            summary,
        })
    }
}
