//! `waystar grid batch`.

use std::path::PathBuf;

use clap::Args;
use waystar::grid::read_queries;
use waystar_request::Verdict;
use waystar_request::grid::Request;

use super::goal_flags::EndFlags;
use super::level::MapFlags;
use super::{Grids, any_angle, path};
use crate::batch::{self, BatchFlags};
use crate::exit::Exit;
use crate::failure::{Context, Result};
use crate::files;
use crate::search_flags::{SearchFlags, WarmFlags};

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

    /// Find the shortest lines at any angle, between any real points
    #[arg(long)]
    any_angle: bool,

    #[command(flatten)]
    ends: EndFlags,

    #[command(flatten)]
    map: MapFlags,

    /// A Moving AI scenario, or CSV with the columns from_x,from_y,to_x,to_y
    #[arg(help_heading = None)]
    queries: PathBuf,

    #[command(flatten)]
    search: SearchFlags<Grids>,

    #[command(flatten)]
    warming: WarmFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut level = self.map.load()?;
        let request = Request { options: self.search.options(), ..self.ends.request(&mut level)? };
        if self.any_angle {
            let queries = any_angle::queries(&level, &self.queries, 0.0)?;
            let search = any_angle::search(&level, &request, false)?;
            return batch::run_file(&self.batch, &queries, |row, fields, rows| {
                let outcome =
                    search.find_path(row.start(), row.goal()).map_err(any_angle::explain)?;
                rows.push(fields, &Verdict::of(&outcome), any_angle::route(level.units(), &outcome))
            });
        }
        let queries = read_queries(&files::read(&self.queries)?, level.grid());
        let queries = queries.in_file(&self.queries)?;
        level.warm_up(&request, self.warming.queries(queries.rows().len()))?;
        let (grid, units) = (level.grid(), level.units());

        batch::run_file(&self.batch, &queries, |row, fields, rows| {
            let answer = request.answer(grid, row.start(), &[row.goal()]);
            let answer = answer.map_err(|error| self.search.explain(error))?;
            rows.push(fields, &answer.verdict, path::route(units, &answer))
        })
    }
}
