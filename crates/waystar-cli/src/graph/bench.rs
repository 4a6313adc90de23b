//! `waystar graph bench`.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use waystar::graph::QueryRow;

use super::Graphs;
use super::source::{self, GraphFlags};
use crate::bench::{self, BenchFlags, Case};
use crate::failure::{Context, Failure, Result};
use crate::search_flags::SearchFlags;
use crate::summary::Summary;
use crate::verdict::{Exit, Verdict};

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
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut source = self.graph.load()?;
        let (queries, options) = (source.queries(&self.scenario)?, self.search.options());
        let cases: Result<Vec<_>> = self.bench.select(queries.rows()).map(case).collect();
        let cases = cases.in_file(&self.scenario)?;

        let started = Instant::now();
        source.warm_up(&self.search, cases.len());
        let setup = started.elapsed();

        let mut summary = Summary::new();
        source.describe(&mut summary);
        bench::run(&self.bench, summary, setup, &cases, |row| {
            let outcome = source.graph.query(row.start(), row.goal()).options(&options).run();
            let outcome = outcome.map_err(|error| source::explain(&self.search, error))?;
            Ok(Verdict::of(black_box(&outcome)))
        })
    }
}

fn case(query: &QueryRow) -> Result<Case<&QueryRow>> {
    let line = query.line();
    let lacking = || {
        Failure::new(format!("line {line}: the query has no distance to check against"))
            .remedy("write source target distance on each line, or use waystar graph batch")
    };
    Ok(Case { query, expected: query.expected().ok_or_else(lacking)?, line })
}
