//! GraphML, as OSMnx, NetworkX, igraph, Gephi and yEd write it.
//!
//! The attributes of edges are the columns of an edge list. Nested graphs, such as yEd's groups,
//! are read as part of the outer one.

use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::ReadOptions;
use super::arcs::Arcs;
use super::edges::COSTS;
use super::nodes::{XS, YS};
use crate::Error;
use crate::graph::graph::check_place;
use crate::graph::network::check_weight;
use crate::graph::{Graph, Name, Surface};
use crate::text::{self, Header, parse_number, quoted};

pub(super) struct Contents {
    pub graph: Graph,
    pub cost_column: Option<String>,
    /// The `id` of each arc's edge, if all have one.
    pub keys: Option<Vec<Name>>,
}

/// An attribute that the file declares. NetworkX declares a name once for each type of its values.
struct Key {
    id: String,
    name: String,
    owner: String,
    default: Option<String>,
}

/// What an attribute is read for.
#[derive(Clone, Copy)]
enum Purpose {
    Cost,
    Axis(usize),
}

/// An element that has not ended yet.
enum Open {
    Key,
    Graph {
        is_directed: bool,
    },
    Node(u32),
    Edge {
        ends: [u32; 2],
        is_directed: bool,
        key: Option<Name>,
        cost: Option<f64>,
    },
    /// Its text is wanted: for a purpose, or as a key's default.
    Value(Option<Purpose>),
    Other,
}

#[derive(Default)]
struct Reading {
    keys: Vec<Key>,
    /// By a key's id, for edges and for nodes.
    purposes: [HashMap<String, Purpose>; 2],
    cost_column: Option<String>,
    default_cost: Option<f64>,
    default_place: [Option<f64>; 2],
    has_graph: bool,
    is_directed: bool,
    open: Vec<Open>,
    value: String,
    arcs: Arcs,
    /// For each edge, whether it also leads back, and its id.
    edges: Vec<(bool, Option<Name>)>,
    places: Vec<[Option<f64>; 2]>,
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Contents, Error> {
    let (mut reader, mut reading) = (Reader::from_str(text), Reading::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let offset = reader.buffer_position();
        let (done, offset) = match reader.read_event() {
            Ok(Event::Eof) if reading.open.is_empty() => return reading.finish(notes),
            Ok(event) => (reading.take(&event, options), offset),
            Err(cause) => (Err(not_xml(cause)), reader.error_position()),
        };
        done.map_err(|error| {
            let before = (0..=offset as usize).rfind(|&end| text.is_char_boundary(end));
            error.at_line(text::position(text, before.unwrap_or_default()).0)
        })?;
    }
}

fn not_xml(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!("this is not well-formed XML: {}", quoted(&cause.to_string())))
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<Option<String>, Error> {
    let Some(found) = tag.try_get_attribute(name).map_err(not_xml)? else { return Ok(None) };
    Ok(Some(unescape(&found.value).map_err(not_xml)?.into_owned()))
}

fn required(tag: &BytesStart<'_>, name: &str) -> Result<String, Error> {
    attribute(tag, name)?.ok_or_else(|| {
        let element = tag.local_name().into_inner();
        Error::malformed(format!("this <{element}> has no {name}"))
    })
}

fn cost(text: &str) -> Result<f64, Error> {
    let wrong = || Error::malformed(format!("expected a weight, but found {}", quoted(text)));
    check_weight(parse_number(text.trim(), false).ok_or_else(wrong)?, "a weight")
}

impl Reading {
    fn take(&mut self, event: &Event<'_>, options: &ReadOptions) -> Result<(), Error> {
        let wants_text = matches!(self.open.last(), Some(Open::Value(_)));
        match event {
            Event::Start(tag) => {
                let element = self.start(tag, options)?;
                self.open.push(element);
            }
            Event::End(_) => self.end()?,
            Event::Text(text) if wants_text => self.value += text,
            Event::CData(text) if wants_text => self.value += text,
            Event::GeneralRef(name) if wants_text => {
                let entity = format!("&{};", &**name);
                self.value += &unescape(&entity).map_err(not_xml)?;
            }
            Event::Eof => return Err(Error::malformed("the file is cut off before </graphml>")),
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: &BytesStart<'_>, options: &ReadOptions) -> Result<Open, Error> {
        let is_top = self.open.len() == 1;
        Ok(match (tag.local_name().into_inner(), self.open.last()) {
            ("key", _) if is_top => {
                let id = required(tag, "id")?;
                // yEd's keys for drawings have no name.
                let name = match attribute(tag, "attr.name")? {
                    None if attribute(tag, "yfiles.type")?.is_some() => return Ok(Open::Other),
                    name => name.unwrap_or_else(|| id.clone()),
                };
                let owner = attribute(tag, "for")?.unwrap_or_else(|| "all".into());
                self.keys.push(Key { id, name, owner, default: None });
                Open::Key
            }
            ("default", Some(Open::Key)) => Open::Value(None),
            ("graph", _) if is_top && self.has_graph => {
                return Err(Error::unsupported(
                    "this is a second <graph>; save each in a file of its own",
                ));
            }
            ("graph", parent)
                if is_top || matches!(parent, Some(Open::Node(_) | Open::Edge { .. })) =>
            {
                let is_directed = attribute(tag, "edgedefault")?.as_deref() != Some("undirected");
                if is_top {
                    (self.has_graph, self.is_directed) = (true, is_directed);
                    self.choose_keys(options)?;
                }
                Open::Graph { is_directed }
            }
            ("node", Some(Open::Graph { .. })) => Open::Node(self.node(tag, "id")?),
            ("edge", Some(&Open::Graph { is_directed })) => Open::Edge {
                ends: [self.node(tag, "source")?, self.node(tag, "target")?],
                is_directed: attribute(tag, "directed")?
                    .map_or(is_directed, |word| !matches!(&*word.to_lowercase(), "false" | "0")),
                key: attribute(tag, "id")?.map(Name::from),
                cost: self.default_cost,
            },
            ("hyperedge", Some(Open::Graph { .. })) => {
                return Err(Error::unsupported(
                    "a <hyperedge> joins many nodes, and an arc only two",
                ));
            }
            ("data", Some(owner @ (Open::Edge { .. } | Open::Node(_)))) => {
                let purposes = &self.purposes[usize::from(matches!(owner, Open::Node(_)))];
                let purpose = purposes.get(&required(tag, "key")?);
                purpose.map_or(Open::Other, |&purpose| Open::Value(Some(purpose)))
            }
            _ => Open::Other,
        })
    }

    fn node(&mut self, tag: &BytesStart<'_>, name: &str) -> Result<u32, Error> {
        let node = self.arcs.ids.add(required(tag, name)?.into())?;
        self.places.resize(self.arcs.ids.len(), self.default_place);
        Ok(node)
    }

    fn end(&mut self) -> Result<(), Error> {
        match self.open.pop() {
            Some(Open::Value(purpose)) => {
                let value = std::mem::take(&mut self.value);
                match (purpose, self.open.last_mut(), self.keys.last_mut()) {
                    (None, _, Some(key)) => key.default = Some(value),
                    (Some(Purpose::Cost), Some(Open::Edge { cost: own, .. }), _) => {
                        *own = Some(cost(&value)?);
                    }
                    (Some(Purpose::Axis(axis)), Some(&mut Open::Node(node)), _) => {
                        self.places[node as usize][axis] = parse_number(value.trim(), false);
                    }
                    _ => {}
                }
            }
            Some(Open::Edge { ends, is_directed, key, cost }) => {
                let Some(cost) = cost else {
                    let [from, to] = ends.map(|node| self.arcs.ids.id(node));
                    let name = quoted(self.cost_column.as_deref().unwrap_or_default());
                    let message = format!("the edge from {from:?} to {to:?} has no {name}");
                    return Err(Error::malformed(message).about("weight"));
                };
                self.arcs.push(ends, cost)?;
                self.edges.push((!is_directed, key));
            }
            _ => {}
        }
        Ok(())
    }

    /// Decides which attributes give the costs and the coordinates.
    fn choose_keys(&mut self, options: &ReadOptions) -> Result<(), Error> {
        let keys_of =
            |owner| self.keys.iter().filter(move |key| [owner, "all"].contains(&&*key.owner));
        let [edges, nodes] = ["edge", "node"].map(|owner| {
            let mut seen = std::collections::HashSet::new();
            Header::of(
                keys_of(owner).map(|key| &key.name).filter(|name| seen.insert(*name)).cloned(),
            )
        });
        let column = match &options.cost_column {
            Some(name) => Some(edges.column(&[name])?),
            None if options.is_unweighted || edges.names().is_empty() => None,
            None => Some(edges.column(&COSTS)?),
        };
        self.cost_column = column.map(|column| edges.names()[column].clone());
        self.default_cost = column.is_none().then_some(1.0);
        for key in keys_of("edge").filter(|key| Some(&key.name) == self.cost_column.as_ref()) {
            self.purposes[0].insert(key.id.clone(), Purpose::Cost);
            self.default_cost = key.default.as_deref().map(cost).transpose()?.or(self.default_cost);
        }
        for (axis, names) in [XS, YS].into_iter().enumerate() {
            let column = names.iter().find_map(|name| nodes.columns(&[name]).first().copied());
            let name = column.map(|column| &nodes.names()[column]);
            for key in keys_of("node").filter(|key| Some(&key.name) == name) {
                self.purposes[1].insert(key.id.clone(), Purpose::Axis(axis));
                let default =
                    key.default.as_deref().and_then(|text| parse_number(text.trim(), false));
                self.default_place[axis] = default.or(self.default_place[axis]);
            }
        }
        Ok(())
    }

    fn finish(mut self, notes: &mut Vec<String>) -> Result<Contents, Error> {
        if !self.has_graph {
            return Err(Error::malformed("this file has no <graph> in a <graphml>"));
        }
        let is_undirected = match self.edges.is_empty() {
            true => !self.is_directed,
            false => self.edges.iter().all(|edge| edge.0),
        };
        // Among one-way arcs, the ways back are arcs of their own, after all the edges.
        for edge in 0..if is_undirected { 0 } else { self.edges.len() } {
            if self.edges[edge].0 {
                let [from, to] = self.arcs.ends[edge];
                self.arcs.push([to, from], self.arcs.weights[edge])?;
                self.edges.push(self.edges[edge].clone());
            }
        }
        let mut graph = self.arcs.into_graph(notes)?;
        let place = |&[x, y]: &[Option<f64>; 2]| check_place(&(), [x?, y?]).ok();
        match self.places.iter().position(|at| place(at).is_none()) {
            None if !self.places.is_empty() => {
                graph.network.set_coordinates(self.places.iter().filter_map(place).collect());
                // They stay on the plane unless all fit degrees.
                let _ = graph.set_surface(Surface::Sphere);
            }
            Some(node) if self.places.iter().any(|at| place(at).is_some()) => {
                let id = graph.ids.id(node as u32);
                notes.push(format!("node {id:?} has no x and y, so no coordinates are used"));
            }
            _ => {}
        }
        Ok(Contents {
            graph: if is_undirected { graph.undirected() } else { graph },
            cost_column: self.cost_column,
            keys: self.edges.into_iter().map(|edge| edge.1).collect(),
        })
    }
}
