//! `waystar graph path`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde::{Serialize, Serializer};
use waystar::graph::{Alternatives, Graph, Name, Paths};
use waystar::{Algorithm, Outcome, Reason, Status, TieBreak};
use waystar_request::graph::{Answer, Request};
use waystar_request::{Verdict, With};

use super::ends::{self, Place, joined, place};
use super::open_list::OpenList;
use super::source::{self, GraphFlags, Source};
use super::{Graphs, draw};
use crate::exit::Exit;
use crate::failure::{Context, Result};
use crate::json::{self, Each, Number};
use crate::output::{self, Stdout};
use crate::picture::ImageFile;
use crate::search_flags::SearchFlags;
use crate::summary::Summary;
use crate::{files, geojson, numbers, trace};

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
    #[arg(
        long,
        value_name = "ID",
        allow_hyphen_values = true,
        required_unless_present = "from_point"
    )]
    from: Option<Name>,

    /// Start at the node that is nearest to this place
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true, conflicts_with = "from")]
    from_point: Option<Place>,

    /// A goal; repeat it for the cheapest path to any of them
    #[arg(
        long,
        value_name = "ID",
        allow_hyphen_values = true,
        required_unless_present = "to_point"
    )]
    to: Vec<Name>,

    /// The node that is nearest to this place is a goal; repeatable
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true)]
    to_point: Vec<Place>,

    /// Keep out of this node; repeatable
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    avoid: Vec<Name>,

    /// Add the K cheapest paths that repeat no node
    #[arg(long, value_name = "K", conflicts_with_all = ["trace", "estimates", "alternatives"])]
    best: Option<NonZeroUsize>,

    /// Add up to K routes that truly differ from each other, the cheapest among them
    #[arg(long, value_name = "K", conflicts_with_all = ["trace", "estimates"])]
    alternatives: Option<NonZeroUsize>,

    /// The most that such a route may cost, as a multiple of the cheapest
    #[arg(long, value_name = "S", requires = "alternatives")]
    stretch: Option<f64>,

    /// The most that it may share with an earlier one, from 0 to 1
    #[arg(long, value_name = "O", requires = "alternatives")]
    overlap: Option<f64>,

    /// Also write the path into this file as a GeoJSON feature
    #[arg(long, value_name = "FILE")]
    geojson: Option<PathBuf>,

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
        let graph = &source.graph;
        let needs = [("--image", self.image.is_some()), ("--geojson", self.geojson.is_some())];
        needs
            .into_iter()
            .filter(|need| need.1)
            .try_for_each(|(flag, _)| ends::placed(graph, flag))?;
        let start =
            &ends::nodes(graph, "--from", self.from.as_slice(), self.from_point.as_slice())?[0];
        let goals = &ends::nodes(graph, "--to", &self.to, &self.to_point)?;
        let (answer, others, time) = self.answer(graph, start, goals)?;
        let expansions = answer.trace.as_deref().unwrap_or_default();
        let verdict = Verdict::of(&answer.outcome);
        if let Some(file) = &self.image {
            draw::picture(&source.graph, start, goals, &answer).save(file)?;
        }
        if let Some(file) = &self.geojson {
            let line = graph.coordinates_of(answer.outcome.best_path())?;
            geojson::save(
                file,
                &verdict,
                line.into_iter().map(|place| place.map(Number)).collect(),
                None,
            )?;
        }
        if self.json {
            let trace = self.trace.then(|| json::trace(expansions, AsText));
            let (first, paths) = (details(&answer.outcome, trace), others.as_ref().map(listed));
            let paths_stopped =
                others.as_ref().and_then(Paths::reason).filter(is_limit).map(Reason::name);
            json::print(&json::result(&verdict, Several { first, paths, paths_stopped }))?;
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
        for (path, rank) in others.iter().flat_map(Paths::found).zip(1..) {
            let cost = numbers::cost(path.cost().unwrap_or_default());
            writeln!(out, "{rank:>3}. {cost:>8}  {}", abridged(path.best_path()))?;
        }
        let mut summary = self.summary(&source, (start, goals), &answer, time);
        if let Some(reason) = others.as_ref().and_then(Paths::reason).filter(is_limit) {
            summary.warn(format!("The limit {reason} ended the list. There may be more paths."));
        }
        write!(out, "{}{summary}", if others.is_some() { "\n" } else { "" })?;
        out.flush()?;
        Ok(verdict.status.into())
    }

    /// With all the paths, where several were asked for.
    fn answer(
        &self,
        graph: &Graph,
        start: &Name,
        goals: &[Name],
    ) -> Result<(Answer, Option<Paths<Name>>, Duration)> {
        let read = |path: &PathBuf| graph.read_estimates(&files::read(path)?).in_file(path);
        let estimates = self.estimates.as_ref().map(read).transpose()?;
        // A picture shows what A* searched, unless the search is one that cannot be watched.
        let can_be_watched = match self.search.algorithm {
            Algorithm::Auto => graph.index().is_none(),
            named => named != Algorithm::Bidirectional,
        };
        let trace = self.trace || (self.image.is_some() && can_be_watched);
        let avoid = ends::nodes(graph, "--avoid", &self.avoid, &[])?;
        let request = Request {
            options: self.search.options(),
            estimates,
            avoid,
            trace,
            ..Request::default()
        };

        let (started, query) = (Instant::now(), request.query(graph, start.clone(), goals));
        let wanted = self.alternatives.map(|count| {
            Alternatives::new(count.get())
                .with(self.stretch, Alternatives::stretch)
                .with(self.overlap, Alternatives::overlap)
        });
        let several = self
            .best
            .map(|count| query.best_paths(count.get()))
            .or_else(|| Some(query.alternatives(wanted?)));
        if let Some(paths) = several.transpose()? {
            return Ok((
                Answer { outcome: paths.first().clone(), trace: None },
                Some(paths),
                started.elapsed(),
            ));
        }
        let answer = request.answer(graph, start.clone(), goals);
        let time = started.elapsed();
        let answer = answer.map_err(|error| source::explain(&self.search, error))?;
        if answer.outcome.algorithm() == Algorithm::AStar
            && let Some(flaw) = query.heuristic_flaw()?
        {
            output::note(flaw);
        }
        Ok((answer, None, time))
    }

    fn summary(
        &self,
        source: &Source,
        (start, goals): (&Name, &[Name]),
        answer: &Answer,
        time: Duration,
    ) -> Summary {
        let (verdict, mut summary) = (Verdict::of(&answer.outcome), Summary::new());
        match answer.outcome.path() {
            Some(path) => summary.fact("path", abridged(path)).cost(&verdict, path.len() - 1),
            None => {
                let route = format!(
                    "{} to {}",
                    joined(std::slice::from_ref(start), ""),
                    joined(goals, " or ")
                );
                summary.fact("route", route)
            }
        };
        summary.search(&verdict, time);
        ends::describe(&source.graph, [self.from_point.as_slice(), &self.to_point], &mut summary);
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

#[derive(Serialize)]
struct Several<First, Paths> {
    #[serde(flatten)]
    first: First,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Paths>,
    /// The limit that cut the list short.
    #[serde(skip_serializing_if = "Option::is_none")]
    paths_stopped: Option<&'static str>,
}

fn is_limit(reason: &Reason) -> bool {
    matches!(reason, Reason::Budget | Reason::MaxCost | Reason::Memory)
}

fn listed(paths: &Paths<Name>) -> impl Serialize {
    #[derive(Serialize)]
    struct Listed<Details> {
        cost: Option<Number>,
        #[serde(flatten)]
        details: Details,
    }

    Each(
        paths.found().iter().map(|path| Listed {
            cost: path.cost().map(Number),
            details: details(path, None::<()>),
        }),
    )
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
