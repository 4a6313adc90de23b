//! `waystar graph bench`.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use waystar_request::Verdict;

use super::Graphs;
use super::source::{self, GraphFlags};
use crate::bench::{self, BenchFlags};
use crate::exit::Exit;
use crate::failure::{Context, Result};
use crate::search_flags::{SearchFlags, WarmFlags};
use crate::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  waystar graph bench porto-d.gr.gz porto-d.queries
  waystar graph bench porto-d.gr.gz porto-d.queries --algorithm dijkstra --every 10 --json";

/// Time a scenario, and check every answer against its known distance
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    bench: BenchFlags,

    #[command(flatten)]
    graph: GraphFlags,

    /// Lines of source target distance, with inf where there is no path
    #[arg(help_heading = None)]
    scenario: PathBuf,

    #[command(flatten)]
    search: SearchFlags<Graphs>,

    #[command(flatten)]
    warming: WarmFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut source = self.graph.load()?;
        let (queries, options) = (source.queries(&self.scenario)?, self.search.options());
        let cases = self.bench.cases(&queries).in_file(&self.scenario)?;

        let started = Instant::now();
        source.warm_up(&self.search, self.warming.queries(cases.len()));
        let setup = started.elapsed();

        let mut summary = Summary::new();
        source.describe(&mut summary);
        bench::run(&self.bench, summary, setup, &cases, |case| {
            let query = source.graph.query(case.start.clone(), case.goal.clone()).options(&options);
            let outcome = query.run().map_err(|error| source::explain(&self.search, error))?;
            Ok(Verdict::of(black_box(&outcome)))
        })
    }
}
