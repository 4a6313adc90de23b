//! `waystar graph prepare`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use indicatif::DecimalBytes;
use serde::Serialize;
use waystar::graph::Format;

use super::source::GraphFlags;
use crate::failure::{Failure, Result};
use crate::output::Stdout;
use crate::progress::Bar;
use crate::summary::Summary;
use crate::verdict::Exit;
use crate::{files, json, numbers};

const EXAMPLES: &str = "\
Examples:
  waystar graph prepare examples/graphs/roads.csv --undirected --output roads.waystar
  waystar graph path roads.waystar --from Ashby --to Kirkwell";

/// Index a graph once, so that later queries take microseconds
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// The file to write, which holds the graph and its index
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    graph: GraphFlags,
}

#[derive(Serialize)]
struct Report {
    nodes: usize,
    arcs: usize,
    core_nodes: usize,
    bytes: usize,
    prepare_ms: f64,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut source = self.graph.load()?;
        if source.format != Format::Prepared && files::are_one(&self.graph.graph, &self.output) {
            return Err(Failure::new("--output: this would replace the graph's own file")
                .remedy("give the prepared file a name of its own, such as roads.waystar"));
        }
        files::check_folder(&self.output)?;
        let (bar, started) = (Bar::new(), Instant::now());
        source.graph.prepare_with(&bar.monitor())?;
        let time = started.elapsed();
        drop(bar);
        let bytes = source.graph.to_bytes();
        files::write(&self.output, &bytes)?;

        let report = Report {
            nodes: source.graph.nodes().len(),
            arcs: source.graph.arcs().len(),
            core_nodes: source.graph.index().map_or(0, |index| index.core_nodes),
            bytes: bytes.len(),
            prepare_ms: time.as_secs_f64() * 1e3,
        };
        if self.json {
            return json::print(&report).map(|()| Exit::Success);
        }
        let mut summary = Summary::new();
        source.describe(&mut summary);
        summary.fact("index", format!("built in {}", numbers::time(time)));
        let size = DecimalBytes(report.bytes as u64);
        summary.fact("output", format!("{}, {size}", files::name(&self.output)));
        if report.core_nodes > 0 {
            let core = numbers::count(report.core_nodes as u64);
            summary.warn(format!(
                "{core} nodes are too densely linked to index. Queries stay exact, but have to search them."
            ));
        }
        let mut out = Stdout::for_people();
        write!(out, "{summary}")?;
        out.flush()?;
        Ok(Exit::Success)
    }
}
