//! `waystar graph batch`.

use std::path::PathBuf;

use clap::Args;

use super::source::{self, GraphFlags};
use super::{Graphs, path};
use crate::batch::{self, BatchFlags, RESULT_COLUMNS};
use crate::failure::Result;
use crate::search_flags::SearchFlags;
use crate::verdict::{Exit, Verdict};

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

        // Earlier results that are given as queries are replaced, not repeated.
        let names = queries.columns();
        let is_kept = |name: &&String| !RESULT_COLUMNS.contains(&name.as_str());
        let columns: Vec<&str> = names.iter().filter(is_kept).map(String::as_str).collect();
        batch::run(&self.batch, &columns, queries.rows(), |row, rows| {
            let outcome = source.graph.query(row.start(), row.goal()).options(&options).run();
            let outcome = outcome.map_err(|error| source::explain(&self.search, error))?;
            let kept = names.iter().zip(row.fields()).filter(|(name, _)| is_kept(name));
            let query: Vec<&str> = kept.map(|(_, field)| field).collect();
            rows.push(&query, &Verdict::of(&outcome), path::details(&outcome, None::<()>))
        })
    }
}
