//! Nodes and weighted arcs.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use waystar::graph::{Graph, GraphFile, Name, ReadOptions, Surface};
use waystar_request::graph::Request;
use waystar_request::{Verdict, With};

use crate::code::waystar_code::WAYSTAR_OUT_OF_BOUNDS;
use crate::code::{Failure, Result, give, given, guard, make, waystar_code};
use crate::options::{Use, checked, waystar_options};
use crate::places::waystar_point;
use crate::pointers::{Array, Buffer, Out, Text};
use crate::result::waystar_result;

/// Nodes and weighted arcs. Both are numbered from 0.
pub struct waystar_graph {
    graph: Graph,
    names: Vec<Name>,
    /// The names for C, once one is asked for.
    texts: OnceLock<Vec<CString>>,
}

impl waystar_graph {
    fn new(graph: Graph, is_undirected: bool) -> Self {
        let graph = graph.when(is_undirected, Graph::undirected);
        Self { names: graph.nodes().collect(), graph, texts: OnceLock::new() }
    }

    fn name(&self, node: u32) -> Result<Name> {
        self.names.get(node as usize).cloned().ok_or_else(|| missing(node))
    }

    fn names(&self, nodes: &[u32]) -> Result<Vec<Name>> {
        nodes.iter().map(|&node| self.name(node)).collect()
    }

    fn number(&self, name: &Name) -> Result<u32> {
        self.graph.index_of(name).map(|number| number as u32).ok_or_else(|| missing(name))
    }
}

fn missing(node: impl std::fmt::Display) -> Failure {
    Failure(WAYSTAR_OUT_OF_BOUNDS, format!("there is no node {node}"))
}

fn edit(
    graph: Option<&mut waystar_graph>,
    change: impl FnOnce(&mut Graph) -> Result,
) -> waystar_code {
    guard(|| change(&mut given(graph, "the graph")?.graph))
}

/// Arc i leads from node from[i] to node to[i].
#[unsafe(no_mangle)]
extern "C" fn waystar_graph_from_arcs(
    node_count: u32,
    from: Array<u32>,
    to: Array<u32>,
    weights: Array<f64>,
    arc_count: usize,
    undirected: bool,
    graph: Out<Option<Box<waystar_graph>>>,
) -> waystar_code {
    make(graph, || {
        let ends = from.read(arc_count, "from")?.iter().zip(to.read(arc_count, "to")?);
        let name = |&node: &u32| Name::from(i64::from(node));
        let arcs = ends.zip(weights.read(arc_count, "the weights")?);
        let arcs = arcs.map(|((from, to), &weight)| (name(from), name(to), weight));
        Ok(waystar_graph::new(Graph::numbered(node_count as usize, arcs)?, undirected))
    })
}

/// Reads any graph that the command reads. The column of costs may be NULL.
#[unsafe(no_mangle)]
extern "C" fn waystar_graph_load(
    path: Text,
    cost_column: Text,
    undirected: bool,
    graph: Out<Option<Box<waystar_graph>>>,
) -> waystar_code {
    make(graph, || {
        let options =
            ReadOptions::new().with(cost_column.optional("the column")?, ReadOptions::cost_column);
        Ok(waystar_graph::new(
            GraphFile::load(path.read("the path")?, &options)?.into_graph(),
            undirected,
        ))
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_graph_save(graph: Option<&waystar_graph>, path: Text) -> waystar_code {
    guard(|| Ok(given(graph, "the graph")?.graph.save(path.read("the path")?)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_graph_free(graph: Option<Box<waystar_graph>>) {
    drop(graph);
}

#[unsafe(no_mangle)]
extern "C" fn waystar_graph_node_count(graph: Option<&waystar_graph>) -> u32 {
    graph.map_or(0, |graph| graph.names.len() as u32)
}

/// What its file calls a node, or NULL if there is no such node. The graph owns the text.
#[unsafe(no_mangle)]
extern "C" fn waystar_graph_node_name(graph: Option<&waystar_graph>, node: u32) -> *const c_char {
    let text = |name: &Name| CString::new(name.to_string()).unwrap_or_default();
    let texts =
        graph.map(|graph| graph.texts.get_or_init(|| graph.names.iter().map(text).collect()));
    texts.and_then(|texts| texts.get(node as usize)).map_or(std::ptr::null(), |text| text.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn waystar_graph_find_node(
    graph: Option<&waystar_graph>,
    name: Text,
    node: Out<u32>,
) -> waystar_code {
    give(node, || given(graph, "the graph")?.number(&name.read("the name")?.into()))
}

/// A place for each node: on the plane, or as longitude and latitude.
#[unsafe(no_mangle)]
extern "C" fn waystar_graph_set_coordinates(
    graph: Option<&mut waystar_graph>,
    places: Array<waystar_point>,
    count: usize,
    on_sphere: bool,
) -> waystar_code {
    edit(graph, |graph| {
        let places = places.read(count, "the places")?.iter().map(|at| [at.x, at.y]);
        graph.set_coordinates(Vec::from_iter(graph.nodes().zip(places)))?;
        Ok(graph.set_surface(if on_sphere { Surface::Sphere } else { Surface::Plane })?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_graph_nearest_node(
    graph: Option<&waystar_graph>,
    place: waystar_point,
    node: Out<u32>,
) -> waystar_code {
    give(node, || {
        let graph = given(graph, "the graph")?;
        graph.number(&graph.graph.nearest_node([place.x, place.y])?)
    })
}

/// INFINITY closes the arc.
#[unsafe(no_mangle)]
extern "C" fn waystar_graph_set_weight(
    graph: Option<&mut waystar_graph>,
    arc: usize,
    weight: f64,
) -> waystar_code {
    edit(graph, |graph| Ok(graph.set_weight(arc, weight)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_graph_warm_up(
    graph: Option<&mut waystar_graph>,
    queries: usize,
) -> waystar_code {
    guard(|| given(graph, "the graph").map(|it| it.graph.warm_up(queries)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_graph_prepare(graph: Option<&mut waystar_graph>) -> waystar_code {
    edit(graph, |graph| Ok(graph.prepare()?))
}

/// Finds a cheapest path to the cheapest of the goals.
#[unsafe(no_mangle)]
extern "C" fn waystar_graph_find_path(
    graph: Option<&waystar_graph>,
    start: u32,
    goals: Array<u32>,
    count: usize,
    options: Option<&waystar_options>,
    result: Out<Option<Box<waystar_result>>>,
) -> waystar_code {
    make(result, || {
        let (graph, options) = (given(graph, "the graph")?, checked(options, Use::Graph)?);
        let request = Request {
            options: options.grid.options.clone(),
            avoid: graph.names(&options.nodes)?,
            avoid_arcs: options.arcs.clone(),
            ..Request::default()
        };
        let goals = graph.names(goals.read(count, "the goals")?)?;
        let outcome = request.answer(&graph.graph, graph.name(start)?, &goals)?.outcome;
        let mut result = waystar_result::new(Verdict::of(&outcome));
        result.nodes =
            outcome.best_path().iter().map(|name| graph.number(name)).collect::<Result<_>>()?;
        result.arcs = outcome.moves().unwrap_or_default().into();
        Ok(result)
    })
}

fn field(
    graph: Option<&waystar_graph>,
    nodes: &[u32],
    leads_to_nodes: bool,
    max_cost: f64,
) -> Result<Vec<f64>> {
    let all @ waystar_graph { graph, names, .. } = given(graph, "the graph")?;
    let nodes = all.names(nodes)?;
    let query = if leads_to_nodes { graph.field_to(nodes) } else { graph.field_from(nodes) };
    let mut values = vec![f64::INFINITY; names.len()];
    for (name, cost) in query.max_cost(max_cost).run()?.iter() {
        values[all.number(name)? as usize] = cost;
    }
    Ok(values)
}

/// Writes each node's cost to the nearest of the goals: INFINITY where there is no way, or it is
/// above `max_cost`.
#[unsafe(no_mangle)]
extern "C" fn waystar_graph_field_to(
    graph: Option<&waystar_graph>,
    goals: Array<u32>,
    count: usize,
    max_cost: f64,
    costs: Buffer<f64>,
    room: usize,
) -> waystar_code {
    guard(|| costs.fill(room, field(graph, goals.read(count, "the goals")?, true, max_cost)?))
}

/// The same from the nearest of the starts.
#[unsafe(no_mangle)]
extern "C" fn waystar_graph_field_from(
    graph: Option<&waystar_graph>,
    starts: Array<u32>,
    count: usize,
    max_cost: f64,
    costs: Buffer<f64>,
    room: usize,
) -> waystar_code {
    guard(|| costs.fill(room, field(graph, starts.read(count, "the starts")?, false, max_cost)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_graph_cost_matrix(
    graph: Option<&waystar_graph>,
    starts: Array<u32>,
    start_count: usize,
    goals: Array<u32>,
    goal_count: usize,
    costs: Buffer<f64>,
    room: usize,
) -> waystar_code {
    guard(|| {
        let graph = given(graph, "the graph")?;
        let starts = graph.names(starts.read(start_count, "the starts")?)?;
        let goals = graph.names(goals.read(goal_count, "the goals")?)?;
        costs.fill(room, graph.graph.cost_matrix(starts, goals)?.concat())
    })
}
