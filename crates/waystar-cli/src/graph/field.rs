//! `waystar graph field`.

use std::io::Write;
use std::time::Instant;

use clap::{ArgGroup, Args};
use serde::{Serialize, Serializer};
use waystar::graph::{Field, Name};

use super::ends::{self, Place, place};
use super::source::GraphFlags;
use crate::exit::Exit;
use crate::failure::Result;
use crate::json::{self, Number};
use crate::numbers;
use crate::output::{Stdout, printable};
use crate::search_flags::cost_limit;
use crate::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  waystar graph field examples/graphs/roads.csv --undirected --from Ashby --max-cost 30
  waystar graph field streets.graphml --cost-column travel_time --to-point -8.61,41.15 --max-cost 120 --json";

/// The nodes that are listed for a person.
const NODES_SHOWN: usize = 20;

/// Find the cost of every node within reach, from or to the nearest of some nodes
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("points").required(true).multiple(true))]
pub struct Command {
    /// Measure from this node; repeatable
    #[arg(long, value_name = "ID", allow_hyphen_values = true, group = "points")]
    from: Vec<Name>,

    /// Measure from the node that is nearest to this place; repeatable
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true, group = "points")]
    from_point: Vec<Place>,

    /// Measure to this node; repeatable
    #[arg(long, value_name = "ID", allow_hyphen_values = true, group = "points")]
    #[arg(conflicts_with_all = ["from", "from_point"])]
    to: Vec<Name>,

    /// Measure to the node that is nearest to this place; repeatable
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true, group = "points")]
    #[arg(conflicts_with_all = ["from", "from_point"])]
    to_point: Vec<Place>,

    /// Keep out of this node; repeatable
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    avoid: Vec<Name>,

    /// Look no further than this cost
    #[arg(long, value_name = "C", value_parser = cost_limit, allow_negative_numbers = true)]
    max_cost: Option<f64>,

    /// Print the costs as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    graph: GraphFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let source = self.graph.load()?;
        let graph = &source.graph;
        let starts = ends::nodes(graph, "--from", &self.from, &self.from_point)?;
        let goals = ends::nodes(graph, "--to", &self.to, &self.to_point)?;
        let (direction, points) = if goals.is_empty() { ("from", &starts) } else { ("to", &goals) };
        let query = if goals.is_empty() {
            graph.field_from(starts.clone())
        } else {
            graph.field_to(goals.clone())
        };
        let query = query.avoid(ends::nodes(graph, "--avoid", &self.avoid, &[])?);
        let started = Instant::now();
        let field = query.max_cost(self.max_cost.unwrap_or(f64::INFINITY)).run()?;
        let time = started.elapsed();
        if self.json {
            return json::print(&Report { costs: Costs(&field) }).map(|()| Exit::Success);
        }

        let mut out = Stdout::for_people();
        for (node, cost) in field.iter().take(NODES_SHOWN) {
            writeln!(out, "{:>10}  {}", numbers::cost(cost), printable(&node.to_string()))?;
        }
        if let hidden @ 1.. = field.iter().len().saturating_sub(NODES_SHOWN) {
            writeln!(
                out,
                "{:>10}  ({} more; --json lists all)",
                "…",
                numbers::count(hidden as u64)
            )?;
        }
        let reach = numbers::counted(field.iter().len() as u64, "node", "nodes");
        let dearest = numbers::cost(field.costs().last().copied().unwrap_or(0.0));
        let mut summary = Summary::new();
        summary
            .fact("field", format!("{direction} {}", ends::joined(points, " or ")))
            .fact("reach", format!("{reach}, the dearest at {dearest}"))
            .fact("time", numbers::time(time));
        ends::describe(graph, [&self.from_point, &self.to_point], &mut summary);
        source.describe(&mut summary);
        write!(out, "\n{summary}")?;
        out.flush()?;
        Ok(Exit::Success)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    costs: Costs<'a>,
}

/// An object by id, cheapest first.
struct Costs<'a>(&'a Field<Name>);

impl Serialize for Costs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(node, cost)| (node.to_string(), Number(cost))))
    }
}
