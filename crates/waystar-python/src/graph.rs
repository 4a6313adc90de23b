//! Graphs. A node is an integer or a string here; Python keeps any other objects in a list.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};
use rayon::prelude::*;
use waystar::graph::{Alternatives, Format, Graph, GraphFile, Name, ReadOptions};
use waystar::{Error, ErrorKind, Outcome, Reason};
use waystar_request::With;
use waystar_request::graph::{Answer, Request};

use crate::errors::{Failure, Result, in_file};
use crate::interrupt::{on_this_thread, on_workers};
use crate::keywords::Keywords;
use crate::matrix::{self, Parts};
use crate::outcome::{Report, report};
use crate::shared::Shared;

/// A shorter batch is not warmed up.
const WORTH_A_COPY: usize = 40;

struct Node(Name);

impl<'py> FromPyObject<'_, 'py> for Node {
    type Error = PyErr;

    fn extract(node: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let name = node.extract::<i64>().map(Name::from);
        let name = name.or_else(|_| node.extract::<&str>().map(Name::from));
        name.map(Self).map_err(|_| PyKeyError::new_err((node.to_owned().unbind(),)))
    }
}

fn names(nodes: Vec<Node>) -> Vec<Name> {
    nodes.into_iter().map(|node| node.0).collect()
}

/// The caller's object for a node, or else its name.
fn object<'py>(
    py: Python<'py>,
    graph: &Graph,
    objects: Option<&Bound<'py, PyList>>,
    name: &Name,
) -> PyResult<Bound<'py, PyAny>> {
    let own = objects.and_then(|objects| Some(objects.get_item(graph.index_of(name)?)));
    own.unwrap_or_else(|| match name.as_number() {
        Some(number) => number.into_bound_py_any(py),
        None => name.to_string().into_bound_py_any(py),
    })
}

/// An unknown node is a missing key.
fn of_nodes(error: Error) -> Failure {
    match error.kind() {
        ErrorKind::OutOfBounds => PyKeyError::new_err(error.to_string()).into(),
        _ => error.into(),
    }
}

/// Takes the options, and what to avoid.
fn request(keywords: &mut Keywords<'_>) -> Result<Request> {
    let avoid = keywords.object("avoid").map(|nodes| nodes.extract()).transpose()?;
    Ok(Request {
        options: keywords.options()?,
        avoid: names(avoid.unwrap_or_default()),
        avoid_arcs: keywords.take("avoid_arcs", "a list of integers")?.unwrap_or_default(),
        ..Request::default()
    })
}

#[pyclass(frozen, module = "waystar._waystar")]
pub struct NativeGraph(Shared<Graph>);

#[pymethods]
impl NativeGraph {
    /// The arcs' ends are places among `count` nodes, which are named by `ids` or by their places.
    #[new]
    fn new(
        count: usize,
        ids: Option<Vec<Node>>,
        sources: PyReadonlyArray1<'_, i64>,
        targets: PyReadonlyArray1<'_, i64>,
        weights: PyReadonlyArray1<'_, f64>,
        undirected: bool,
    ) -> Result<Self> {
        let (sources, targets) = (sources.as_array(), targets.as_array());
        let arcs = sources.iter().zip(targets).zip(weights.as_array());
        let ids = ids.map(names);
        let name = |place: i64| {
            let id = ids.as_ref().and_then(|ids| ids.get(place as usize));
            id.map_or_else(|| place.into(), Name::clone)
        };
        let arcs = arcs.map(|((&from, &to), &weight)| (name(from), name(to), weight));
        let graph = match &ids {
            Some(ids) => Graph::new(ids.iter().cloned(), arcs)?,
            None => Graph::numbered(count, arcs)?,
        };
        Ok(Self(Shared::new(if undirected { graph.undirected() } else { graph })))
    }

    #[staticmethod]
    fn load(
        py: Python<'_>,
        path: PathBuf,
        reading: (Option<String>, bool),
        cost_column: Option<String>,
        unweighted: bool,
        undirected: bool,
        coordinates: Option<PathBuf>,
    ) -> Result<(Self, Vec<String>, Option<Vec<String>>)> {
        let (format, header) = reading;
        let format: Option<Format> = format.as_deref().map(str::parse).transpose()?;
        let options = ReadOptions::new().format(format).with(cost_column, ReadOptions::cost_column);
        let options = if header { options.header() } else { options };
        let options = if unweighted { options.unweighted() } else { options };
        py.detach(|| {
            let file = GraphFile::load(&path, &options).map_err(in_file(&path))?;
            let keys = file.keys().map(|keys| keys.iter().map(Name::to_string).collect());
            let (notes, mut graph) = (file.notes().to_vec(), file.into_graph());
            if let Some(path) = coordinates {
                let read = std::fs::read(&path).map_err(Error::from);
                read.and_then(|bytes| graph.read_coordinates(&bytes)).map_err(in_file(&path))?;
            }
            Ok((
                Self(Shared::new(if undirected { graph.undirected() } else { graph })),
                notes,
                keys,
            ))
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result {
        py.detach(|| self.0.snapshot().save(&path).map_err(in_file(&path)))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> Result<Self> {
        Ok(Self(Shared::new(py.detach(|| Graph::from_bytes(data))?)))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.0.snapshot().to_bytes()))
    }

    /// The numbers of nodes and of arcs, and whether the graph is undirected and prepared.
    fn facts(&self) -> (usize, usize, bool, bool) {
        let graph = self.0.snapshot();
        (graph.nodes().len(), graph.arcs().len(), graph.is_undirected(), graph.index().is_some())
    }

    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let graph = self.0.snapshot();
        graph.nodes().map(|name| object(py, &graph, None, &name)).collect()
    }

    fn set_coordinates(&self, places: PyReadonlyArray2<'_, f64>) -> Result {
        let places = Vec::from_iter(places.as_array().outer_iter().map(|row| [row[0], row[1]]));
        let nodes = Vec::from_iter(self.0.snapshot().nodes());
        Ok(self.0.edit(|graph| graph.set_coordinates(nodes.into_iter().zip(places)))?)
    }

    fn set_weights(
        &self,
        arcs: PyReadonlyArray1<'_, i64>,
        weights: PyReadonlyArray1<'_, f64>,
    ) -> Result {
        let (arcs, weights) = (arcs.as_array(), weights.as_array());
        let changes = arcs.iter().zip(weights).map(|(&arc, &weight)| (arc as usize, weight));
        Ok(self.0.edit(|graph| graph.set_weights(changes))?)
    }

    fn arcs_between(&self, source: Node, target: Node) -> Result<Vec<usize>> {
        self.0.snapshot().arcs_between(source.0, target.0).map_err(of_nodes)
    }

    fn warm_up(&self, py: Python<'_>, queries: usize) -> Result {
        py.detach(|| {
            self.0.improve(|graph| {
                graph.warm_up(queries);
                Ok(())
            })
        })
    }

    fn prepare(&self, py: Python<'_>, threads: Option<i64>) -> Result {
        on_workers(py, threads, |stop| {
            Ok(self.0.improve(|graph| graph.prepare_with(&stop.monitor()))?)
        })
    }

    fn find_path<'py>(
        &self,
        start: Node,
        goals: Vec<Node>,
        estimates: Option<PyReadonlyArray1<'py, f64>>,
        objects: Option<&Bound<'py, PyList>>,
        keywords: &Bound<'py, PyDict>,
    ) -> Result<Report<'py, usize>> {
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let estimates = estimates.map(|all| all.as_array().to_vec());
        let request =
            Request { estimates, trace: keywords.flag("trace")?, ..request(&mut keywords)? };
        keywords.finish()?;
        let (graph, goals) = (self.0.snapshot(), names(goals));
        let answer =
            on_this_thread(py, || request.answer(&graph, start.0, &goals).map_err(of_nodes))?;
        report(py, &answer, |name| object(py, &graph, objects, name))
    }

    fn find_paths<'py>(
        &self,
        pairs: Vec<(Node, Node)>,
        threads: Option<i64>,
        objects: Option<&Bound<'py, PyList>>,
        keywords: &Bound<'py, PyDict>,
    ) -> Result<Vec<Report<'py, usize>>> {
        let is_auto = keywords.get_item("algorithm")?.is_none_or(|name| name.to_string() == "auto");
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let request = request(&mut keywords)?;
        keywords.finish()?;
        let (graph, answers) = on_workers(py, threads, |stop| {
            let request = Request { options: request.options.monitor(stop.monitor()), ..request };
            let graph = self.warmed_up(if is_auto { pairs.len() } else { 0 });
            let answer = |(start, goal): (Node, Node)| {
                stop.check()?;
                request.answer(&graph, start.0, &[goal.0]).map_err(of_nodes)
            };
            let answers = Vec::from_par_iter(pairs.into_par_iter().with_max_len(16).map(answer));
            Ok((graph, answers))
        })?;
        let object = |name: &Name| object(py, &graph, objects, name);
        let convert = |answer: Result<_>| {
            py.check_signals()?;
            report(py, &answer?, object)
        };
        answers.into_iter().map(convert).collect()
    }

    /// The best paths, or with `differing` alternatives, and the limit that ended the list.
    fn find_several<'py>(
        &self,
        start: Node,
        goals: Vec<Node>,
        wanted: (usize, bool),
        objects: Option<&Bound<'py, PyList>>,
        keywords: &Bound<'py, PyDict>,
    ) -> Result<(Vec<Report<'py, usize>>, Option<&'static str>)> {
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let (count, differing) = wanted;
        let wanted = Alternatives::new(count)
            .with(keywords.number("stretch")?, Alternatives::stretch)
            .with(keywords.number("overlap")?, Alternatives::overlap);
        let (request, graph, goals) = (request(&mut keywords)?, self.0.snapshot(), names(goals));
        keywords.finish()?;
        let paths = on_this_thread(py, || {
            let query = request.query(&graph, start.0, &goals);
            if differing { query.alternatives(wanted) } else { query.best_paths(count) }
                .map_err(of_nodes)
        })?;
        let convert = |outcome: &Outcome<_, _, _>| {
            report(py, &Answer { outcome: outcome.clone(), trace: None }, |name| {
                object(py, &graph, objects, name)
            })
        };
        Ok((
            paths.found().iter().map(convert).collect::<Result<_>>()?,
            paths.reason().map(Reason::name),
        ))
    }

    fn field<'py>(
        &self,
        nodes: Vec<Node>,
        leads_to_nodes: bool,
        objects: Option<&Bound<'py, PyList>>,
        keywords: &Bound<'py, PyDict>,
    ) -> Result<Bound<'py, PyDict>> {
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let max_cost = keywords.number("max_cost")?.unwrap_or(f64::INFINITY);
        let (Request { avoid, avoid_arcs, .. }, graph) =
            (request(&mut keywords)?, self.0.snapshot());
        let query = if leads_to_nodes {
            graph.field_to(names(nodes))
        } else {
            graph.field_from(names(nodes))
        };
        let query = query.max_cost(max_cost).avoid(avoid).avoid_arcs(avoid_arcs);
        let (field, costs) = (py.detach(|| query.run()).map_err(of_nodes)?, PyDict::new(py));
        field.iter().try_for_each(|(name, cost)| {
            costs.set_item(object(py, &graph, objects, name)?, cost)
        })?;
        Ok(costs)
    }

    fn contains(&self, node: &Bound<'_, PyAny>) -> bool {
        node.extract().is_ok_and(|node: Node| self.0.snapshot().contains(&node.0))
    }

    fn nearest_nodes<'py>(
        &self,
        places: PyReadonlyArray2<'py, f64>,
        objects: Option<&Bound<'py, PyList>>,
    ) -> Result<Vec<Bound<'py, PyAny>>> {
        let (graph, table) = (self.0.snapshot(), places.as_array());
        let nearest = |place: [f64; 2]| {
            Ok(object(places.py(), &graph, objects, &graph.nearest_node(place)?)?)
        };
        table.outer_iter().map(|place| nearest([place[0], place[1]])).collect()
    }

    /// The places of a path's nodes, if the graph has any.
    fn line(&self, path: Vec<Node>) -> Option<Vec<(f64, f64)>> {
        let line = self.0.snapshot().coordinates_of(&names(path)).ok()?;
        Some(line.into_iter().map(Into::into).collect())
    }

    fn surface(&self) -> Option<&'static str> {
        let graph = self.0.snapshot();
        graph.coordinates().map(|_| graph.surface().name())
    }

    fn set_surface(&self, surface: &str) -> Result {
        let surface = surface.parse()?;
        Ok(self.0.edit(|graph| graph.set_surface(surface))?)
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        node: Node,
        leads_to_node: bool,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        let costs = if leads_to_node { Graph::costs_to } else { Graph::costs_from };
        Ok(py.detach(|| costs(&self.0.snapshot(), node.0)).map_err(of_nodes)?.into_pyarray(py))
    }

    fn cost_matrix<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Node>,
        goals: Vec<Node>,
        threads: Option<i64>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let (graph, starts, goals) = (self.0.snapshot(), names(starts), names(goals));
        // The library shares out a matrix itself, and knows best after edits which costs to search for.
        let parts = if graph.index().is_some() { Parts::Squares } else { Parts::Bands };
        matrix::in_parts(py, [&starts, &goals], threads, parts, |starts, goals, monitor| {
            graph.cost_matrix_with(starts.to_vec(), goals.to_vec(), monitor).map_err(of_nodes)
        })
    }
}

impl NativeGraph {
    /// The graph with whatever pays for itself over this many queries.
    ///
    /// It is not kept: that would make the path of a query depend on the calls before it.
    fn warmed_up(&self, queries: usize) -> Arc<Graph> {
        let mut graph = self.0.snapshot();
        if graph.index().is_none() && queries >= WORTH_A_COPY {
            Arc::make_mut(&mut graph).warm_up(queries);
        }
        graph
    }
}
