//! Writing a prepared grid or graph, and reporting on it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::DecimalBytes;
use serde::Serialize;
use waystar::{IndexInfo, Monitor};

use crate::exit::Exit;
use crate::failure::{Failure, Result};
use crate::output::Stdout;
use crate::progress::Bar;
use crate::summary::Summary;
use crate::{files, json, numbers};

#[derive(Args)]
pub struct PrepareFlags {
    /// The file to write, which holds all that later commands need
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    index: &'static str,
    nodes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    arcs: Option<usize>,
    core_nodes: usize,
    index_bytes: usize,
    bytes: usize,
    prepare_ms: f64,
}

/// What there is to write and to say once an index is built.
pub struct Prepared {
    pub bytes: Vec<u8>,
    pub index: IndexInfo,
    /// Those of a graph.
    pub arcs: Option<usize>,
    pub time: Duration,
    /// Says what was read.
    pub summary: Summary,
}

impl PrepareFlags {
    /// Refuses to write over `source`, the file of this `noun`.
    pub fn spare(&self, source: &Path, noun: &str) -> Result<()> {
        if files::are_one(source, &self.output) {
            return Err(Failure::new(format!(
                "--output: this would replace the {noun}'s own file"
            ))
            .remedy(format!("give the prepared file a name of its own, such as {noun}.waystar")));
        }
        Ok(())
    }

    /// Times `build` under a progress bar, unless its result could not be written.
    pub fn build(&self, build: impl FnOnce(&Monitor) -> Result<()>) -> Result<Duration> {
        if files::is_standard_input(&self.output) {
            return Err(Failure::new("--output: a prepared file cannot go to standard output")
                .remedy("name a file, such as prepared.waystar"));
        }
        files::check_folder(&self.output)?;
        let (bar, started) = (Bar::new(), Instant::now());
        build(&bar.monitor()).map(|()| started.elapsed())
    }

    pub fn finish(&self, prepared: Prepared) -> Result<Exit> {
        let Prepared { bytes, index, arcs, time, mut summary } = prepared;
        files::write(&self.output, &bytes)?;
        if self.json {
            let report = Report {
                index: index.kind,
                nodes: index.nodes,
                arcs,
                core_nodes: index.core_nodes,
                index_bytes: index.bytes,
                bytes: bytes.len(),
                prepare_ms: time.as_secs_f64() * 1e3,
            };
            return json::print(&report).map(|()| Exit::Success);
        }
        let nodes = numbers::counted(index.nodes as u64, "node", "nodes");
        let (time, size) = (numbers::time(time), DecimalBytes(bytes.len() as u64));
        summary
            .fact("index", format!("{} of {nodes}, built in {time}", index.kind))
            .fact("output", format!("{}, {size}", files::name(&self.output)));
        if index.core_nodes > 0 {
            let core = numbers::count(index.core_nodes as u64);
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
