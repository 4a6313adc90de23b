//! `waystar graph prepare`.

use clap::Args;
use waystar::graph::Format;

use super::source::GraphFlags;
use crate::exit::Exit;
use crate::failure::Result;
use crate::prepare::{PrepareFlags, Prepared};
use crate::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  waystar graph prepare examples/graphs/roads.csv --undirected --output roads.waystar
  waystar graph path roads.waystar --from Ashby --to Kirkwell";

/// Index a graph once, so that later queries take microseconds
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    prepare: PrepareFlags,

    #[command(flatten)]
    graph: GraphFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut source = self.graph.load()?;
        if source.format != Format::Prepared {
            self.prepare.spare(&self.graph.graph, "graph")?;
        }
        let time = self.prepare.build(|monitor| Ok(source.graph.prepare_with(monitor)?))?;
        let (graph, mut summary) = (&source.graph, Summary::new());
        source.describe(&mut summary);
        let (index, arcs) = (graph.index().expect("it was just prepared"), graph.arcs().len());
        self.prepare.finish(Prepared {
            bytes: graph.to_bytes(),
            index,
            arcs: Some(arcs),
            time,
            summary,
        })
    }
}
