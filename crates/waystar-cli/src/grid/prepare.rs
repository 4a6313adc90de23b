//! `waystar grid prepare`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use indicatif::DecimalBytes;
use serde::Serialize;
use waystar::ErrorKind;
use waystar::grid::IndexKind;

use super::level::MapFlags;
use crate::failure::{Context, Failure, Result};
use crate::output::Stdout;
use crate::progress::Bar;
use crate::search_flags::size;
use crate::summary::Summary;
use crate::verdict::Exit;
use crate::{files, json, numbers};

const EXAMPLES: &str = "\
Examples:
  waystar grid prepare examples/maps/keep.txt --output keep.waystar
  waystar grid path keep.waystar";

/// Index a map once, so that later queries take microseconds
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// The file to write, which holds the map, its rules and its index
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,

    /// The most that the index may take, such as 20MB [default: 96MB, or more for a large map]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    budget: Option<u64>,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    map: MapFlags,
}

#[derive(Serialize)]
struct Report {
    index: &'static str,
    nodes: usize,
    core_nodes: usize,
    index_bytes: usize,
    bytes: usize,
    prepare_ms: f64,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut level = self.map.load()?;
        level.agent()?;
        if level.map.format().is_some() && files::are_one(level.path(), &self.output) {
            return Err(Failure::new("--output: this would replace the map's own file")
                .remedy("give the prepared file a name of its own, such as level.waystar"));
        }
        files::check_folder(&self.output)?;

        let (bar, started, grid) = (Bar::new(), Instant::now(), level.map.grid_mut());
        match self.budget {
            None => grid.prepare_with(&bar.monitor())?,
            Some(bytes) => match grid.prepare_within(bytes, &bar.monitor()) {
                Err(error) if error.kind() == ErrorKind::TooLarge => {
                    let failure = Failure::from(error).remedy("raise the budget, or leave it out");
                    return Err(failure).at("--budget");
                }
                other => other?,
            },
        }
        let (time, index) = (started.elapsed(), grid.index().expect("it was just prepared"));
        drop(bar);
        let bytes = level.map.to_bytes();
        files::write(&self.output, &bytes)?;

        if self.json {
            let report = Report {
                index: index.kind.name(),
                nodes: index.nodes,
                core_nodes: index.core_nodes,
                index_bytes: index.bytes,
                bytes: bytes.len(),
                prepare_ms: time.as_secs_f64() * 1e3,
            };
            return json::print(&report).map(|()| Exit::Success);
        }
        let mut summary = Summary::new();
        level.describe(&mut summary);
        let nodes = if index.kind == IndexKind::CellHierarchy { "cells" } else { "corners" };
        let (count, time) = (numbers::count(index.nodes as u64), numbers::time(time));
        summary.fact("index", format!("{} of {count} {nodes}, built in {time}", index.kind));
        let size = DecimalBytes(bytes.len() as u64);
        summary.fact("output", format!("{}, {size}", files::name(&self.output)));
        if index.core_nodes > 0 {
            let core = numbers::count(index.core_nodes as u64);
            summary.warn(format!(
                "{core} {nodes} are too densely linked to index. Queries stay exact, but have to search them."
            ));
        }
        let mut out = Stdout::for_people();
        write!(out, "{summary}")?;
        out.flush()?;
        Ok(Exit::Success)
    }
}
