//! Graphs. JavaScript keeps the caller's own nodes in an array, and speaks of them by their places.

use waystar::Outcome;
use waystar::graph::{Alternatives, Format, Graph, GraphFile, Name, ReadOptions};
use waystar::grid::Point;
use waystar_request::graph::Request;
use waystar_request::{Verdict, With};

use crate::bridge::{Failure, Give, Kept, List, Place, Result, Settings, Value};
use crate::outcome::Report;

export!("others", "graph": new, read, from_bytes, to_bytes, find_path, routes, field, cost_matrix);
export!("others", "graph": arc, set_weight, set_coordinates, coordinates, nearest_node, warm_up, prepare, index);

struct Network {
    graph: Graph,
    names: Vec<Name>,
}

impl Network {
    fn new(graph: Graph, is_undirected: bool) -> Self {
        let graph = if is_undirected { graph.undirected() } else { graph };
        Self { names: graph.nodes().collect(), graph }
    }

    fn name(&self, place: Value) -> Result<Name> {
        Ok(self.names[place.size("a node")? as usize].clone())
    }

    fn names(&self, places: Value) -> Result<Vec<Name>> {
        places.list("the nodes")?.into_iter().map(|place| self.name(place)).collect()
    }

    /// Takes the options of a search. No other may be left.
    fn request(&self, mut settings: Settings) -> Result<Request> {
        let request = Request {
            options: settings.options()?,
            estimates: settings.take("estimates", Value::numbers)?,
            trace: settings.flag("trace")?,
            ..self.avoiding(&mut settings)?
        };
        settings.finish().map(|()| request)
    }

    fn avoiding(&self, settings: &mut Settings) -> Result<Request> {
        let avoid = settings.take("avoid", |nodes, _| Ok(nodes))?.map(|nodes| self.names(nodes));
        Ok(Request {
            avoid: avoid.transpose()?.unwrap_or_default(),
            avoid_arcs: settings.take("avoidArcs", Value::integers)?.unwrap_or_default(),
            ..Request::default()
        })
    }

    fn report(&self, outcome: &Outcome<Name, f64, usize>) -> Report {
        Report::new(Verdict::of(outcome))
            .with("path", List(outcome.best_path().iter().map(|name| self.graph.index_of(name))))
            .with("arcs", List(outcome.moves().unwrap_or_default().iter().copied()))
    }

    /// With the ids of its nodes, which JavaScript does not know yet.
    fn opened(self) -> impl Give {
        let id = |name: &Name| {
            let (number, name) =
                (name.as_number().filter(|it| it.unsigned_abs() < 1 << 53), name.clone());
            move || number.map_or_else(|| name.to_string().give(), Give::give)
        };
        record! { nodes: List(self.names.iter().map(id)), handle: Kept(self) }
    }
}

/// `ids` are texts, one for each node.
fn new([ids, ends, weights, settings]: [Value; 4]) -> Result<impl Give> {
    let mut settings = Settings::new(settings)?;
    let is_undirected = settings.flag("undirected")?;
    settings.finish()?;
    let names = ids.list("the nodes")?.into_iter().map(|id| Ok(id.text("a node")?.into()));
    let names: Vec<Name> = names.collect::<Result<_>>()?;
    let (ends, name) = (ends.numbers("the ends")?, |place: f64| names[place as usize].clone());
    let arcs = ends.as_chunks().0.iter().zip(weights.numbers("the weights")?);
    let arcs = arcs.map(|(&[from, to], weight)| (name(from), name(to), weight));
    Ok(Kept(Network::new(Graph::new(names.iter().cloned(), arcs)?, is_undirected)))
}

fn read([bytes, settings]: [Value; 2]) -> Result<impl Give> {
    let mut settings = Settings::new(settings)?;
    let options = ReadOptions::new()
        .with(settings.take("costColumn", Value::text)?, ReadOptions::cost_column)
        .format(settings.take("format", Value::choice::<Format>)?)
        .when(settings.flag("header")?, ReadOptions::header)
        .when(settings.flag("unweighted")?, ReadOptions::unweighted);
    let coordinates = settings.take("coordinates", Value::bytes)?;
    let is_undirected = settings.flag("undirected")?;
    settings.finish()?;
    let mut graph = GraphFile::from_bytes(&bytes.bytes("the graph")?, &options)?.into_graph();
    coordinates.map(|bytes| graph.read_coordinates(&bytes)).transpose()?;
    Ok(Network::new(graph, is_undirected).opened())
}

fn from_bytes([bytes]: [Value; 1]) -> Result<impl Give> {
    Ok(Network::new(Graph::from_bytes(&bytes.bytes("a saved graph")?)?, false).opened())
}

fn to_bytes([network]: [Value; 1]) -> Result<impl Give> {
    Ok(network.handle::<Network>()?.read()?.graph.to_bytes())
}

fn find_path([network, start, goals, settings]: [Value; 4]) -> Result<Report> {
    let network = network.handle::<Network>()?;
    let network @ Network { graph, .. } = &*network.read()?;
    let request = network.request(Settings::new(settings)?)?;
    let answer = request.answer(graph, network.name(start)?, &network.names(goals)?)?;
    Ok(network.report(&answer.outcome).with_trace(answer.trace, |name| graph.index_of(name)))
}

/// The cheapest paths, or if `differ` those that are truly different.
fn routes([network, start, goals, count, differ, settings]: [Value; 6]) -> Result<impl Give> {
    let (network, mut settings) = (network.handle::<Network>()?, Settings::new(settings)?);
    let (count, differ) = (count.size("the count")? as usize, differ.flag("the kind")?);
    let mut wanted = Alternatives::new(count);
    if differ {
        wanted = wanted
            .with(settings.take("stretch", Value::number)?, Alternatives::stretch)
            .with(settings.take("overlap", Value::number)?, Alternatives::overlap);
    }
    let paths = {
        let network = &*network.read()?;
        let request = network.request(settings)?;
        if request.trace {
            return Err(Failure::Own("unsupported", "only findPath takes a trace".into()));
        }
        let query = request.query(&network.graph, network.name(start)?, &network.names(goals)?);
        if differ { query.alternatives(wanted) } else { query.best_paths(count) }?
    };
    Ok(record! {
        reason: paths.reason().map(|reason| crate::bridge::Name(reason.name())),
        paths: network.read().ok().as_ref().map(|network| List(paths.found().iter().map(|it| network.report(it)))),
    })
}

fn field([network, leads_to_nodes, nodes, settings]: [Value; 4]) -> Result<impl Give> {
    let (network, mut settings) = (network.handle::<Network>()?, Settings::new(settings)?);
    let network @ Network { graph, .. } = &*network.read()?;
    let (nodes, limit) = (network.names(nodes)?, settings.take("maxCost", Value::number)?);
    let Request { avoid, avoid_arcs, .. } = network.avoiding(&mut settings)?;
    settings.finish()?;
    let query = if leads_to_nodes.flag("the direction")? {
        graph.field_to(nodes)
    } else {
        graph.field_from(nodes)
    };
    let field = query
        .avoid(avoid)
        .avoid_arcs(avoid_arcs)
        .with(limit, |it, cost| it.max_cost(cost))
        .run()?;
    let places = Vec::from_iter(field.nodes().iter().map(|name| graph.index_of(name)));
    Ok(record! { places: List(places), costs: field.costs().to_vec() })
}

fn cost_matrix([network, starts, goals]: [Value; 3]) -> Result<impl Give> {
    let network = network.handle::<Network>()?;
    let network = &*network.read()?;
    Ok(List(network.graph.cost_matrix(network.names(starts)?, network.names(goals)?)?))
}

fn set_weight([network, from, to, weight]: [Value; 4]) -> Result {
    let network = network.handle::<Network>()?;
    let network = &mut *network.write()?;
    let (from, to, weight) = (network.name(from)?, network.name(to)?, weight.number("the weight")?);
    let arcs = network.graph.arcs_between(from.clone(), to.clone())?;
    if arcs.is_empty() {
        return Err(Failure::Own("out-of-bounds", format!("no arc leads from {from} to {to}")));
    }
    Ok(arcs.into_iter().try_for_each(|arc| network.graph.set_weight(arc, weight))?)
}

fn arc([network, arc]: [Value; 2]) -> Result<impl Give> {
    let network = network.handle::<Network>()?;
    let graph = &network.read()?.graph;
    Ok(graph.arc(arc.size("the arc")? as usize).map(|arc| {
        let (from, to) = (graph.index_of(&arc.from), graph.index_of(&arc.to));
        record! { from: from, to: to, weight: arc.weight }
    }))
}

fn coordinates([network, nodes]: [Value; 2]) -> Result<impl Give> {
    let network = network.handle::<Network>()?;
    let network = &*network.read()?;
    Ok(List(network.graph.coordinates_of(&network.names(nodes)?)?))
}

fn nearest_node([network, place]: [Value; 2]) -> Result<impl Give> {
    let network = network.handle::<Network>()?;
    let graph = &network.read()?.graph;
    Ok(graph.index_of(&graph.nearest_node(place.point("the place")?)?))
}

fn set_coordinates([network, places, surface]: [Value; 3]) -> Result {
    let network = network.handle::<Network>()?;
    let Network { graph, names } = &mut *network.write()?;
    let (places, surface) =
        (Point::many(places, "a node's place")?, surface.choice("the surface")?);
    graph.set_coordinates(names.iter().cloned().zip(places.into_iter().map(Into::into)))?;
    Ok(graph.set_surface(surface)?)
}

fn warm_up([network, queries]: [Value; 2]) -> Result {
    let queries = queries.size("the number of queries")? as usize;
    network.handle::<Network>()?.write()?.graph.warm_up(queries);
    Ok(())
}

fn prepare([network]: [Value; 1]) -> Result {
    Ok(network.handle::<Network>()?.write()?.graph.prepare()?)
}

fn index([network]: [Value; 1]) -> Result<impl Give> {
    Ok(network.handle::<Network>()?.read()?.graph.index())
}
