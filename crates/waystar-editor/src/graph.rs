//! Small graphs for the page, which names each node and edge by its place in a list.

use serde::Deserialize;
use serde_json::{Value, json};
use waystar::Monitor;
use waystar::graph::{Format, Graph, GraphFile, Name, ReadOptions};
use waystar_request::{Verdict, With};

use crate::message::{Answer, Refusal, Result};
use crate::method::{Clock, Method, best_time, describe};
use crate::recording::{self, Recording};

/// What a drawing can still show. `web/graph/graph.js` has the same two.
const MOST_NODES: usize = 200;
const MOST_EDGES: usize = 1000;
/// An estimate that is not consistent can make A* expand the same nodes exponentially often.
const MOST_STEPS: u64 = 10_000;
/// The share by which a sum of typed decimals may be off.
const ROUNDING: f64 = 1e-12;

#[derive(Deserialize)]
struct Node {
    x: f64,
    y: f64,
    h: f64,
}

#[derive(Deserialize)]
struct Edge {
    from: u32,
    to: u32,
    weight: f64,
}

#[derive(Deserialize)]
pub struct Request {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    is_directed: bool,
    start: u32,
    goals: Vec<u32>,
    /// Whether each node's own h takes the place of the method's heuristic.
    is_typed: bool,
    method: Method,
}

fn name(node: u32) -> Name {
    i64::from(node).into()
}

fn number(name: &Name) -> u32 {
    name.as_number().unwrap_or_default() as u32
}

impl Request {
    pub fn run(&self, monitor: &Monitor, clock: Clock) -> Result<Answer> {
        let graph = self.graph()?;
        let request = waystar_request::graph::Request {
            options: self.method.options(monitor)?.max_expansions(MOST_STEPS),
            estimates: self.is_typed.then(|| self.nodes.iter().map(|node| node.h).collect()),
            ..Default::default()
        };
        let goals = Vec::from_iter(self.goals.iter().copied().map(name));
        let query = request.query(&graph, name(self.start), &goals);
        let mut recording = Recording::new(self.nodes.len());
        let outcome = query.run_observed(|step| recording.add(step, number))?;
        let milliseconds = best_time(clock, || query.run()).1;

        let mut answer = Answer::new(describe(Verdict::of(&outcome), milliseconds));
        let path = answer.attach(recording::words(outcome.best_path().iter().map(number)));
        let trace = recording.attach_to(&mut answer, outcome.reason());
        // The library tells a node's h only of a search that meets it.
        let one_step = request.options.clone().max_expansions(1);
        let estimate = |node| {
            let (query, mut h) = (request.query(&graph, node, &goals).options(&one_step), 0.0);
            query.run_observed(|step| h = step.h).map(|_| h)
        };
        let estimates = graph.nodes().map(estimate).collect::<std::result::Result<Vec<_>, _>>()?;
        let rest = |node| Ok(graph.query_any(node, goals.iter().cloned()).run()?.cost());
        let remaining = graph.nodes().map(rest).collect::<Result<Vec<_>>>()?;

        let head = &mut answer.head;
        (head["path"], head["trace"]) = (path.into(), trace);
        head["edges"] = json!(outcome.moves().unwrap_or_default());
        head["cheapest"] = json!(remaining.get(self.start as usize));
        head["audit"] = self.audit(&estimates, &remaining);
        Ok(answer)
    }

    fn graph(&self) -> Result<Graph> {
        check_size(self.nodes.len(), self.edges.len())?;
        let names = || (0..self.nodes.len() as u32).map(name);
        let ends = self.edges.iter().flat_map(|edge| [edge.from, edge.to]);
        if ends.max().is_some_and(|last| last as usize >= self.nodes.len()) {
            return Err(Refusal::new("an edge ends at a node that the graph does not have"));
        }
        let arcs = self.edges.iter().map(|edge| (name(edge.from), name(edge.to), edge.weight));
        let mut graph = Graph::new(names(), arcs)?;
        graph.set_coordinates(names().zip(self.nodes.iter().map(|node| [node.x, node.y])))?;
        Ok(if self.is_directed { graph } else { graph.undirected() })
    }

    /// Every node whose h is above the cost that remains, and every step along which h falls by
    /// more than the step costs.
    fn audit(&self, estimates: &[f64], remaining: &[Option<f64>]) -> Value {
        let is_above = |node: usize, bound: f64| estimates[node] > bound * (1.0 + ROUNDING);
        let too_high = (0..estimates.len())
            .filter(|&node| remaining[node].is_some_and(|cost| is_above(node, cost)));
        let steps = self.edges.iter().enumerate().flat_map(|(index, edge)| {
            let [from, to] = [edge.from as usize, edge.to as usize];
            let ways = [[from, to], [to, from]].into_iter().take(2 - usize::from(self.is_directed));
            ways.filter(move |&[from, to]| is_above(from, edge.weight + estimates[to]))
                .map(move |[from, to]| json!({ "edge": index, "from": from, "to": to }))
        });
        json!({
            "estimates": estimates,
            "remaining": remaining,
            "too_high": Vec::from_iter(too_high),
            "inconsistent": Vec::from_iter(steps),
        })
    }
}

/// What the user has said of a file, where its content does not.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    format: Option<String>,
    header: bool,
    cost_column: Option<String>,
    unweighted: bool,
}

pub fn formats() -> Vec<&'static str> {
    Format::ALL.iter().map(|format| format.name()).collect()
}

pub fn open(bytes: &[u8], reading: &Reading) -> Result<Answer> {
    let format: Option<Format> = reading.format.as_deref().map(str::parse).transpose()?;
    let options = ReadOptions::new()
        .format(format)
        .with(reading.cost_column.as_deref(), ReadOptions::cost_column)
        .with(reading.header.then_some(()), |options, ()| options.header())
        .with(reading.unweighted.then_some(()), |options, ()| options.unweighted());
    let file = GraphFile::from_bytes(bytes, &options)?;
    let (format, notes) = (file.format().name(), file.notes().to_vec());
    let graph = file.into_graph();
    check_size(graph.nodes().len(), graph.arcs().len())?;
    // A closed arc is no edge.
    let edges = graph.arcs().filter(|arc| arc.weight.is_finite()).map(|arc| {
        let [from, to] = [arc.from, arc.to].map(|end| graph.index_of(&end));
        json!({ "from": from, "to": to, "weight": arc.weight })
    });
    Ok(Answer::new(json!({
        "format": format,
        "notes": notes,
        "ids": Vec::from_iter(graph.nodes().map(|id| id.to_string())),
        "edges": Vec::from_iter(edges),
        "is_directed": !graph.is_undirected(),
        "places": graph.coordinates(),
    })))
}

/// Reads a table of the nodes' coordinates, their estimates or both.
pub fn open_nodes(bytes: &[u8], ids: &[String]) -> Result<Answer> {
    check_size(ids.len(), 0)?;
    let ids = ids.iter().map(|id| Name::from(id.as_str()));
    let mut graph = Graph::new(ids, std::iter::empty::<(_, _, f64)>())?;
    match (graph.read_coordinates(bytes), graph.read_estimates(bytes)) {
        (Err(places), Err(estimates)) => Err(Refusal::new(format!(
            "it gives neither coordinates ({places}) nor estimates ({estimates})"
        ))),
        (_, estimates) => {
            Ok(Answer::new(json!({ "places": graph.coordinates(), "estimates": estimates.ok() })))
        }
    }
}

fn check_size(nodes: usize, edges: usize) -> Result<()> {
    if nodes <= MOST_NODES && edges <= MOST_EDGES {
        return Ok(());
    }
    Err(Refusal::new(format!(
        "the graph has {nodes} nodes and {edges} edges, and the editor draws at most {MOST_NODES} \
         and {MOST_EDGES}; `waystar graph path` searches larger graphs"
    )))
}
