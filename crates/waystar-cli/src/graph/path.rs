//! `waystar graph path`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde::{Serialize, Serializer};
use waystar::graph::{Graph, Name};
use waystar::{Algorithm, Outcome, Status, TieBreak};
use waystar_request::Verdict;
use waystar_request::graph::{Answer, Request};

use super::open_list::OpenList;
use super::source::{self, GraphFlags, Source};
use super::{Graphs, draw};
use crate::exit::Exit;
use crate::failure::{Context, Failure, Result};
use crate::json::{self, Each};
use crate::output::{self, Stdout, printable};
use crate::picture::ImageFile;
use crate::search_flags::SearchFlags;
use crate::summary::Summary;
use crate::{files, numbers, trace};

const EXAMPLES: &str = "\
Examples:
  waystar graph path examples/graphs/roads.csv --undirected --from Ashby --to Kirkwell
  waystar graph path examples/graphs/exercise.csv --from S --to G \\
      --estimates examples/graphs/exercise-h.csv --trace
  waystar graph path edges.csv --cost-column travel_time --from 25504128 --to 25620743 --json";

/// A longer path is shown by its ends, with this many nodes in all.
const NODES_SHOWN: usize = 40;

/// Find the cheapest path between two nodes
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// The start, by its id in the file
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    from: Name,

    /// A goal; repeat it for the cheapest path to any of them
    #[arg(long, value_name = "ID", allow_hyphen_values = true, required = true)]
    to: Vec<Name>,

    /// A table with the columns id,h: A*'s estimate for each node, used as it is
    #[arg(long, value_name = "FILE", conflicts_with = "heuristic")]
    estimates: Option<PathBuf>,

    /// Show every expansion with its g, h and f, its parent and the open list
    #[arg(long)]
    trace: bool,

    /// Also draw the graph, the nodes searched and the path into this .png or .svg file
    #[arg(long, value_name = "FILE")]
    image: Option<ImageFile>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    graph: GraphFlags,

    #[command(flatten)]
    search: SearchFlags<Graphs>,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let source = self.graph.load()?;
        if self.image.is_some() && source.graph.coordinates().is_none() {
            return Err(Failure::new("--image: this graph has no coordinates to draw it by")
                .remedy("give them with --coordinates FILE"));
        }
        let (answer, time) = self.answer(&source.graph)?;
        let expansions = answer.trace.as_deref().unwrap_or_default();
        let verdict = Verdict::of(&answer.outcome);
        if let Some(file) = &self.image {
            draw::picture(&source.graph, &self.from, &self.to, &answer).save(file)?;
        }
        if self.json {
            let trace = self.trace.then(|| json::trace(expansions, AsText));
            json::print(&json::result(&verdict, details(&answer.outcome, trace)))?;
            return Ok(verdict.status.into());
        }
        let mut out = Stdout::for_people();
        if self.trace && !expansions.is_empty() {
            let is_fifo = self.search.algorithm == Algorithm::Bfs;
            let mut open =
                OpenList::new(is_fifo || self.search.tie_break == Some(TieBreak::Oldest));
            let headings = ["node", "open list (node:f)"];
            trace::table(&mut out, expansions, headings, Name::to_string, |step| open.after(step))?;
            writeln!(out)?;
        }
        write!(out, "{}", self.summary(&source, &answer, time))?;
        out.flush()?;
        Ok(verdict.status.into())
    }

    fn answer(&self, graph: &Graph) -> Result<(Answer, Duration)> {
        // Asking for its arcs refuses an unknown node, here where the flag is known.
        for (flag, id) in
            self.to.iter().map(|id| ("--to", id)).chain([("--from", &self.from)]).rev()
        {
            if graph.index_of(id).is_none() {
                graph.arcs_between(id.clone(), id.clone()).at(flag)?;
            }
        }
        let read = |path: &PathBuf| graph.read_estimates(&files::read(path)?).in_file(path);
        let estimates = self.estimates.as_ref().map(read).transpose()?;
        // A picture shows what A* searched, unless the search is one that cannot be watched.
        let can_be_watched = match self.search.algorithm {
            Algorithm::Auto => graph.index().is_none(),
            named => named != Algorithm::Bidirectional,
        };
        let trace = self.trace || (self.image.is_some() && can_be_watched);
        let request = Request { options: self.search.options(), estimates, trace };

        let started = Instant::now();
        let answer = request.answer(graph, self.from.clone(), &self.to);
        let time = started.elapsed();
        let answer = answer.map_err(|error| source::explain(&self.search, error))?;
        if answer.outcome.algorithm() == Algorithm::AStar
            && let Some(flaw) =
                request.query(graph, self.from.clone(), &self.to).heuristic_flaw()?
        {
            output::note(flaw);
        }
        Ok((answer, time))
    }

    fn summary(&self, source: &Source, answer: &Answer, time: Duration) -> Summary {
        let (verdict, mut summary) = (Verdict::of(&answer.outcome), Summary::new());
        match answer.outcome.path() {
            Some(path) => summary.fact("path", abridged(path)).cost(&verdict, path.len() - 1),
            None => {
                let route = format!(
                    "{} to {}",
                    joined(std::slice::from_ref(&self.from), ""),
                    joined(&self.to, " or ")
                );
                summary.fact("route", route)
            }
        };
        summary.search(&verdict, time);
        source.describe(&mut summary);
        if verdict.status == Status::Unreachable && !source.graph.is_undirected() {
            summary
                .warn("There is no path along the arcs. --undirected lets them be used both ways.");
        } else if let (Status::Found, false, Some(caveat)) =
            (verdict.status, verdict.optimal, self.search.caveat())
        {
            summary.warn(caveat);
        }
        summary
    }
}

fn joined(nodes: &[Name], joint: &str) -> String {
    printable(&nodes.iter().map(Name::to_string).collect::<Vec<_>>().join(joint))
}

fn abridged(path: &[Name]) -> String {
    if path.len() <= NODES_SHOWN {
        return joined(path, " → ");
    }
    const END: usize = 3;
    let [head, tail] = [&path[..END], &path[path.len() - END..]].map(|end| joined(end, " → "));
    let hidden = numbers::count((path.len() - 2 * END) as u64);
    format!("{head} → ({hidden} more; --json lists all) → {tail}")
}

/// An id as a JSON string, whatever it spells.
#[derive(Clone)]
struct AsText<'a>(&'a Name);

impl Serialize for AsText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

/// The fields that a graph adds to a JSON result.
pub fn details(
    outcome: &Outcome<Name, f64, usize>,
    trace: Option<impl Serialize>,
) -> impl Serialize {
    #[derive(Serialize)]
    struct Details<'a, Path, Trace> {
        path: Path,
        arcs: &'a [usize],
        #[serde(skip_serializing_if = "Option::is_none")]
        trace: Option<Trace>,
    }

    let path = Each(outcome.path().unwrap_or_default().iter().map(AsText));
    Details { path, arcs: outcome.moves().unwrap_or_default(), trace }
}
