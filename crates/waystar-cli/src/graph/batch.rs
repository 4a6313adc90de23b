//! `waystar graph batch`.

use std::path::PathBuf;

use clap::Args;
use waystar_request::Verdict;

use super::source::{self, GraphFlags};
use super::{Graphs, path};
use crate::batch::{self, BatchFlags};
use crate::exit::Exit;
use crate::failure::Result;
use crate::search_flags::SearchFlags;

const EXAMPLES: &str = "\
Examples:
  waystar graph batch examples/graphs/roads.csv examples/graphs/trips.csv --undirected
  waystar graph batch porto.waystar deliveries.csv --json > routes.jsonl";

/// Answer many queries on one graph, on all cores
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    graph: GraphFlags,

    /// CSV with the columns from,to, or a scenario
    #[arg(help_heading = None)]
    queries: PathBuf,

    #[command(flatten)]
    search: SearchFlags<Graphs>,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut source = self.graph.load()?;
        let (queries, options) = (source.queries(&self.queries)?, self.search.options());
        source.warm_up(&self.search, queries.rows().len());

        batch::run_file(&self.batch, &queries, |row, fields, rows| {
            let outcome = source.graph.query(row.start(), row.goal()).options(&options).run();
            let outcome = outcome.map_err(|error| source::explain(&self.search, error))?;
            rows.push(fields, &Verdict::of(&outcome), path::details(&outcome, None::<()>))
        })
    }
}
