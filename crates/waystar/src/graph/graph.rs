//! The graph: building one, looking at it, and editing it.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::engines::Engines;
use super::ids::Ids;
use super::network::{Direction, LARGEST_NUMBER, Network, check_size, check_weight};
use super::{Name, StoredId};
use crate::{Error, memory};

/// Nodes with ids of the caller's choosing, joined by weighted arcs.
///
/// An arc is known by its place in the input, counted from 0, and those numbers are the
/// [`moves`](crate::Outcome::moves) of a path. Parallel arcs, self loops and zero weights are fine.
/// Queries take `&self`, so threads can share a graph.
#[derive(Clone)]
pub struct Graph<Id = Name> {
    pub(super) ids: Ids<Id>,
    pub(super) network: Network,
    pub(super) engines: Engines,
}

/// One arc of a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arc<Id> {
    /// The node that it leaves.
    pub from: Id,
    /// The node that it enters.
    pub to: Id,
    /// Infinite while it is closed.
    pub weight: f64,
}

fn in_arc(arc: usize) -> impl Fn(Error) -> Error + Copy {
    move |error| Error::new(error.kind(), format!("arc {arc}: {error}"))
}

/// Gathers arcs, with `number` to turn their ends into node numbers.
fn gather<Id>(
    arcs: impl IntoIterator<Item = (Id, Id, impl Into<f64>)>,
    mut number: impl FnMut(Id) -> Result<u32, Error>,
) -> Result<(Vec<[u32; 2]>, Vec<f64>), Error> {
    let arcs = arcs.into_iter();
    check_size(0, arcs.size_hint().0 as u64)?;
    let (mut ends, mut weights) = (Vec::new(), Vec::new());
    for (from, to, weight) in arcs {
        let arc = ends.len();
        check_size(0, arc as u64 + 1)?;
        memory::reserve(&mut ends, 1)?;
        memory::reserve(&mut weights, 1)?;
        let locate = in_arc(arc);
        weights.push(check_weight(weight.into(), "a weight").map_err(locate)?);
        ends.push([number(from).map_err(locate)?, number(to).map_err(locate)?]);
    }
    Ok((ends, weights))
}

impl<Id: StoredId> Graph<Id> {
    /// A graph whose ids are the numbers below `nodes`. It needs no table to look them up.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::<u32>::numbered(3, [(0, 2, 1.5)])?;
    /// assert_eq!(graph.costs_from(0)?, [0.0, f64::INFINITY, 1.5]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn numbered(
        nodes: usize,
        arcs: impl IntoIterator<Item = (Id, Id, impl Into<f64>)>,
    ) -> Result<Self, Error> {
        check_size(nodes as u64, 0)?;
        let ids = Ids::counted(0..nodes as u32);
        let (ends, weights) = gather(arcs, |id| ids.resolve(&id).map(Option::unwrap_or_default))?;
        Ok(Self::assemble(ids, ends, weights))
    }
}

impl<Id: Clone + Eq + Hash + Debug> Graph<Id> {
    /// A graph of `(from, to, weight)` arcs, and of the nodes that they name.
    ///
    /// A negative or NaN weight is an error, and an infinite one closes its arc.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('a', 'b', 9), ('a', 'b', 4)])?;
    /// assert_eq!(graph.find_path('a', 'b')?.moves(), Some(&[1][..]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_arcs(
        arcs: impl IntoIterator<Item = (Id, Id, impl Into<f64>)>,
    ) -> Result<Self, Error> {
        Self::new([], arcs)
    }

    /// Like [`from_arcs`](Self::from_arcs), but `nodes` come first, whether they have arcs or not.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::new(["island"], [("a", "b", 1)])?;
    /// assert!(graph.nodes().eq(["island", "a", "b"]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn new(
        nodes: impl IntoIterator<Item = Id>,
        arcs: impl IntoIterator<Item = (Id, Id, impl Into<f64>)>,
    ) -> Result<Self, Error> {
        let mut ids = Ids::default();
        nodes.into_iter().try_for_each(|id| ids.add(id).map(drop))?;
        let (ends, weights) = gather(arcs, |id| ids.add(id))?;
        Ok(Self::assemble(ids, ends, weights))
    }

    pub(super) fn assemble(ids: Ids<Id>, ends: Vec<[u32; 2]>, weights: Vec<f64>) -> Self {
        let network = Network::new(ids.len(), ends.into(), weights.into());
        Self { ids, network, engines: Engines::default() }
    }

    /// The same graph with every arc open both ways, under its one number and weight.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([(1, 2, 7)])?.undirected();
    /// assert_eq!(graph.find_path(2, 1)?.cost(), Some(7.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn undirected(mut self) -> Self {
        if !self.is_undirected() {
            self.network.make_undirected();
            self.engines = Engines::default();
        }
        self
    }

    /// Whether arcs are open both ways.
    pub fn is_undirected(&self) -> bool {
        self.network.is_undirected
    }

    /// The nodes, in the order of every list that has a value for each.
    ///
    /// Where a DIMACS file declares far more nodes than its arcs could name, those with no arc are
    /// left out here. They are still valid in a query.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Id> {
        (0..self.network.nodes as u32).map(|node| self.ids.id(node))
    }

    /// The place of a node among [`nodes`](Self::nodes).
    pub fn index_of(&self, id: &Id) -> Option<usize> {
        self.ids.number(id).map(|node| node as usize)
    }

    /// Whether a query may name this id.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([(1, 2, 7)])?;
    /// assert!(graph.contains(&2) && !graph.contains(&3));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn contains(&self, id: &Id) -> bool {
        self.ids.contains(id)
    }

    /// The arcs, in the order of their numbers.
    pub fn arcs(&self) -> impl ExactSizeIterator<Item = Arc<Id>> {
        (0..self.network.ends.len()).map(|arc| self.arc(arc).expect("counted from the arcs"))
    }

    /// The arc with this number.
    pub fn arc(&self, arc: usize) -> Option<Arc<Id>> {
        let [from, to] = self.network.ends.get(arc)?.map(|node| self.ids.id(node));
        Some(Arc { from, to, weight: self.network.weights[arc] })
    }

    /// The numbers of the arcs that lead from one node straight to another, closed ones included.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([(1, 2, 9), (2, 1, 9), (1, 2, 4)])?;
    /// assert_eq!(graph.arcs_between(1, 2)?, [0, 2]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn arcs_between(&self, from: Id, to: Id) -> Result<Vec<usize>, Error> {
        let (Some(from), Some(to)) = (self.ids.resolve(&from)?, self.ids.resolve(&to)?) else {
            return Ok(Vec::new());
        };
        self.network.lay_out(Direction::Forward)?;
        let steps = self.network.adjacency(Direction::Forward).of(from).iter();
        let mut arcs: Vec<_> =
            steps.filter(|step| step.node == to).map(|s| s.arc as usize).collect();
        arcs.dedup();
        Ok(arcs)
    }

    /// Changes a weight; infinity closes the arc. See [`set_weights`](Self::set_weights).
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (1, 2, 9)])?;
    /// graph.set_weight(0, f64::INFINITY)?;
    /// assert_eq!(graph.find_path(1, 2)?.cost(), Some(9.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set_weight(&mut self, arc: usize, weight: impl Into<f64>) -> Result<(), Error> {
        self.set_weights([(arc, weight)])
    }

    /// Changes the weights of many arcs, each given by its number: all of them, or on an error none.
    ///
    /// Queries on a prepared or warmed-up graph stay fast, whether weights rise or fall. But once a
    /// weight has changed, the graph has no [`index`](Self::index) and is saved without one.
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (2, 3, 4), (1, 3, 9)])?;
    /// graph.prepare()?;
    /// graph.set_weights([(0, 7), (2, 10)])?;
    /// assert_eq!(graph.find_path(1, 3)?.cost(), Some(10.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set_weights(
        &mut self,
        weights: impl IntoIterator<Item = (usize, impl Into<f64>)>,
    ) -> Result<(), Error> {
        let mut checked = Vec::new();
        for (arc, weight) in weights {
            let number = self.network.check_arc(arc)?;
            memory::reserve(&mut checked, 1)?;
            checked.push((number, check_weight(weight.into(), "a weight").map_err(in_arc(arc))?));
        }
        self.engines.set_weights(&mut self.network, &checked);
        Ok(())
    }

    /// The x and y of each of the [`nodes`](Self::nodes), if the graph has them.
    pub fn coordinates(&self) -> Option<&[[f64; 2]]> {
        Some(&*self.network.coordinates).filter(|places| !places.is_empty())
    }

    /// Places the nodes in a plane, for A*'s heuristics and [`nearest_node`](Self::nearest_node).
    /// Every node needs a place; places of ids that the graph lacks are passed over.
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([("a", "b", 5)])?;
    /// graph.set_coordinates([("b", [3.0, 4.0]), ("a", [0.0, 0.0])])?;
    /// assert_eq!(graph.coordinates(), Some(&[[0.0, 0.0], [3.0, 4.0]][..]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set_coordinates(
        &mut self,
        places: impl IntoIterator<Item = (Id, [f64; 2])>,
    ) -> Result<(), Error> {
        let mut table = ByNode::new(&self.ids, "coordinates")?;
        places.into_iter().try_for_each(|(id, place)| table.set(&id, check_place(&id, place)?))?;
        self.network.set_coordinates(table.finish()?);
        Ok(())
    }
}

pub(super) fn check_place(id: &impl Debug, place: [f64; 2]) -> Result<[f64; 2], Error> {
    if place.iter().all(|value| value.abs() <= LARGEST_NUMBER) {
        return Ok(place);
    }
    Err(Error::invalid(format!(
        "node {id:?} is at {place:?}; coordinates must be numbers within ±{LARGEST_NUMBER:e}"
    )))
}

/// Collects one value for every node, given in any order.
pub(super) struct ByNode<'a, Id, Value> {
    ids: &'a Ids<Id>,
    what: &'static str,
    values: Vec<Value>,
    is_set: Vec<bool>,
}

impl<'a, Id: Clone + Eq + Hash + Debug, Value: Copy + Default + PartialEq + Debug>
    ByNode<'a, Id, Value>
{
    pub(super) fn new(ids: &'a Ids<Id>, what: &'static str) -> Result<Self, Error> {
        let values = memory::filled(ids.len(), Value::default())?;
        Ok(Self { ids, what, values, is_set: memory::zeroed(ids.len())? })
    }

    pub(super) fn set(&mut self, id: &Id, value: Value) -> Result<(), Error> {
        let Some(node) = self.ids.number(id).map(|node| node as usize) else { return Ok(()) };
        let earlier = std::mem::replace(&mut self.values[node], value);
        if std::mem::replace(&mut self.is_set[node], true) && earlier != value {
            let message = format!("node {id:?} is given twice, with {earlier:?} and {value:?}");
            return Err(Error::invalid(message).about(format!("{id:?}")));
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Vec<Value>, Error> {
        let mut lacking = (0..).zip(&self.is_set).filter(|(_, is_set)| !**is_set);
        let Some((node, _)) = lacking.next() else { return Ok(self.values) };
        let id = format!("{:?}", self.ids.id(node));
        let others = match lacking.count() {
            0 => String::new(),
            more => format!(", like {more} more"),
        };
        let message = format!("node {id} has no {}{others}; every node must be listed", self.what);
        Err(Error::invalid(message).about(id))
    }
}

impl<Id> Debug for Graph<Id> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Graph")
            .field("nodes", &self.network.nodes)
            .field("arcs", &self.network.ends.len())
            .field("undirected", &self.network.is_undirected)
            .field("prepared", &self.engines.index().is_some())
            .finish_non_exhaustive()
    }
}
