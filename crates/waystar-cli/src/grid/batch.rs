//! `waystar grid batch`.

use std::path::PathBuf;

use clap::Args;
use waystar::grid::read_queries;

use super::level::MapFlags;
use super::{Grids, path};
use crate::batch::{self, BatchFlags};
use crate::failure::{Context, Result};
use crate::files;
use crate::search_flags::SearchFlags;
use crate::verdict::{Exit, Verdict};

const EXAMPLES: &str = "\
Examples:
  waystar grid batch examples/maps/keep.txt examples/maps/keep.csv
  waystar grid batch arena.map arena.map.scen --threads 4 --json > paths.jsonl";

/// Answer many queries on one map, on all cores
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    map: MapFlags,

    /// A Moving AI scenario, or CSV with the columns from_x,from_y,to_x,to_y
    #[arg(help_heading = None)]
    queries: PathBuf,

    #[command(flatten)]
    search: SearchFlags<Grids>,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let level = self.map.load()?;
        let (grid, units, options) = (level.grid(), level.units(), self.search.options());
        let queries = read_queries(&files::read(&self.queries)?, grid).in_file(&self.queries)?;
        level.agent()?.warm_up();

        batch::run_file(&self.batch, &queries, |row, fields, rows| {
            let outcome = grid.query(row.start(), row.goal()).options(&options).run();
            let outcome = outcome.map_err(|error| self.search.explain(error))?;
            rows.push(fields, &Verdict::of(&outcome), path::route(units, &outcome))
        })
    }
}
