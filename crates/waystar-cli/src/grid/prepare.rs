//! `waystar grid prepare`.

use clap::Args;
use waystar::ErrorKind;

use super::any_angle;
use super::level::MapFlags;
use crate::exit::Exit;
use crate::failure::{Failure, Result};
use crate::numbers;
use crate::prepare::{PrepareFlags, Prepared};
use crate::search_flags::size;
use crate::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  waystar grid prepare examples/maps/keep.txt --output keep.waystar
  waystar grid path keep.waystar";

/// Index a map once, so that later queries take microseconds
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    prepare: PrepareFlags,

    /// Add an index for paths at any angle; the two share the budget
    #[arg(long)]
    any_angle: bool,

    /// The most that the index may take, such as 20MB [default: 96MB, or more for a large map]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    budget: Option<u64>,

    #[command(flatten)]
    map: MapFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut level = self.map.load()?;
        level.agent()?;
        if level.map.format().is_some() {
            self.prepare.spare(level.path(), "map")?;
        }
        let grid = level.map.grid_mut();
        let time = self.prepare.build(|monitor| {
            if self.any_angle {
                let prepared = waystar_request::any_angle::prepare(grid, self.budget, monitor);
                return prepared.map_err(any_angle::explain);
            }
            let Some(bytes) = self.budget else { return Ok(grid.prepare_with(monitor)?) };
            grid.prepare_within(bytes, monitor).map_err(|error| match error.kind() {
                ErrorKind::TooLarge => {
                    Failure::from(error).remedy("raise the budget, or leave it out").at("--budget")
                }
                _ => error.into(),
            })
        })?;
        let (index, mut summary) = (grid.index().expect("it was just prepared"), Summary::new());
        let lines = grid.any_angle_index();
        level.describe(&mut summary);
        if let Some(lines) = lines {
            let corners = numbers::counted(lines.nodes as u64, "corner", "corners");
            summary.fact("angles", format!("{} of {corners}", lines.kind));
        }
        let bytes = level.map.to_bytes();
        self.prepare.finish(Prepared { bytes, index, arcs: None, time, summary })
    }
}
