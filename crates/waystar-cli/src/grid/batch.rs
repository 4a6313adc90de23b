//! `waystar grid batch`.

use std::path::PathBuf;

use clap::Args;
use waystar::grid::read_queries;

use super::level::MapFlags;
use super::{Grids, path};
use crate::batch::{self, BatchFlags, RESULT_COLUMNS};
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

        // Earlier results that are given as queries are replaced, not repeated.
        let names = queries.columns().iter().map(String::as_str);
        let is_kept: Vec<bool> =
            names.clone().map(|name| !RESULT_COLUMNS.contains(&name)).collect();
        let columns = kept(names, &is_kept).collect::<Vec<_>>();
        batch::run(&self.batch, &columns, queries.rows(), |row, rows| {
            let outcome = grid.query(row.start(), row.goal()).options(&options).run();
            let outcome = outcome.map_err(|error| self.search.explain(error))?;
            let query: Vec<&str> = kept(row.fields(), &is_kept).collect();
            rows.push(&query, &Verdict::of(&outcome), path::route(units, &outcome))
        })
    }
}

fn kept<T>(columns: impl Iterator<Item = T>, is_kept: &[bool]) -> impl Iterator<Item = T> {
    columns.zip(is_kept).filter_map(|(column, is_kept)| is_kept.then_some(column))
}
