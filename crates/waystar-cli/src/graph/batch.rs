//! `waystar graph batch`.

use std::path::PathBuf;

use clap::Args;
use waystar::graph::Name;
use waystar_request::Verdict;

use super::source::{self, GraphFlags};
use super::{Graphs, ends, path};
use crate::batch::{self, BatchFlags};
use crate::exit::Exit;
use crate::failure::Result;
use crate::search_flags::{SearchFlags, WarmFlags};

const EXAMPLES: &str = "\
Examples:
  waystar graph batch examples/graphs/roads.csv examples/graphs/trips.csv --undirected
  waystar graph batch porto.waystar deliveries.csv --json > routes.jsonl";

/// Answer many queries on one graph, on all cores
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// Keep every path out of this node; repeatable
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    avoid: Vec<Name>,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    graph: GraphFlags,

    /// CSV with the columns from,to, or a scenario
    #[arg(help_heading = None)]
    queries: PathBuf,

    #[command(flatten)]
    search: SearchFlags<Graphs>,

    #[command(flatten)]
    warming: WarmFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut source = self.graph.load()?;
        let (queries, options) = (source.queries(&self.queries)?, self.search.options());
        source.warm_up(&self.search, self.warming.queries(queries.rows().len()));
        let avoided = ends::nodes(&source.graph, "--avoid", &self.avoid, &[])?;

        batch::run_file(&self.batch, &queries, |row, fields, rows| {
            let query = source.graph.query(row.start(), row.goal()).options(&options);
            let outcome = query.avoid(avoided.iter().cloned()).run();
            let outcome = outcome.map_err(|error| source::explain(&self.search, error))?;
            rows.push(fields, &Verdict::of(&outcome), path::details(&outcome, None::<()>))
        })
    }
}
