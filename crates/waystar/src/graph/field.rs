//! The nodes within a cost of some starts or goals.

use std::fmt::Debug;
use std::hash::Hash;

use super::Graph;
use super::network::Direction;
use super::query::Avoid;
use crate::{Error, Monitor, Options};

/// A field that is being described. See [`Graph::field_from`].
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct FieldQuery<'a, Id> {
    graph: &'a Graph<Id>,
    direction: Direction,
    sources: Vec<Id>,
    avoid: Avoid<Id>,
    limits: Options,
}

/// Some nodes with their costs, cheapest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Field<Id> {
    nodes: Vec<Id>,
    costs: Vec<f64>,
}

impl<Id: Clone + Eq + Hash + Debug> Graph<Id> {
    /// Begins a search for the cost of each node from the nearest of `starts`.
    ///
    /// With a [maximum cost](FieldQuery::max_cost), its time and memory follow the nodes that it
    /// reaches, however large the graph is.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('a', 'b', 2), ('b', 'c', 3), ('c', 'd', 9)])?;
    /// let field = graph.field_from(['a']).max_cost(5.0).run()?;
    /// assert!(field.iter().eq([(&'a', 0.0), (&'b', 2.0), (&'c', 5.0)]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn field_from(&self, starts: impl IntoIterator<Item = Id>) -> FieldQuery<'_, Id> {
        FieldQuery {
            graph: self,
            direction: Direction::Forward,
            sources: starts.into_iter().collect(),
            avoid: Avoid::default(),
            limits: Options::new(),
        }
    }

    /// Like [`field_from`](Self::field_from), for the cost from each node to the nearest of `goals`.
    pub fn field_to(&self, goals: impl IntoIterator<Item = Id>) -> FieldQuery<'_, Id> {
        FieldQuery { direction: Direction::Backward, ..self.field_from(goals) }
    }
}

impl<Id: Clone + Eq + Hash + Debug> FieldQuery<'_, Id> {
    /// Leaves out the nodes that cost more than this.
    pub fn max_cost(self, cost: f64) -> Self {
        Self { limits: self.limits.max_cost(cost), ..self }
    }

    /// Lets `monitor` cancel the search, which is then an error.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { limits: self.limits.monitor(monitor), ..self }
    }

    /// Keeps out of these nodes, unless the field is measured from or to them.
    pub fn avoid(mut self, nodes: impl IntoIterator<Item = Id>) -> Self {
        self.avoid.nodes.extend(nodes);
        self
    }

    /// Keeps off the arcs with these numbers.
    pub fn avoid_arcs(mut self, arcs: impl IntoIterator<Item = usize>) -> Self {
        self.avoid.arcs.extend(arcs);
        self
    }

    /// Searches.
    pub fn run(&self) -> Result<Field<Id>, Error> {
        let Self { graph: graph @ Graph { ids, network, engines }, direction, limits, .. } = self;
        limits.validate()?;
        if self.sources.is_empty() {
            return Err(Error::invalid("a field needs at least one node to measure from or to"));
        }
        let sources = ids.resolve_all(&self.sources)?;
        let avoided = self.avoid.resolve(graph, |node| sources.binary_search(&node).is_ok())?;
        let (numbers, mut costs) =
            engines.reach(network, *direction, &sources, avoided.as_ref(), limits)?;
        network.check_exact(costs.last().copied().unwrap_or(0.0))?;
        // Those that no arc names have no number.
        let mut seen = std::collections::HashSet::new();
        let lone = self.sources.iter().filter(|id| ids.number(id).is_none() && seen.insert(*id));
        let mut nodes = ids.ids(&numbers);
        nodes.splice(..0, lone.cloned());
        costs.splice(..0, std::iter::repeat_n(0.0, nodes.len() - costs.len()));
        Ok(Field { nodes, costs })
    }
}

impl<Id> Field<Id> {
    /// The nodes that were reached, cheapest first.
    pub fn nodes(&self) -> &[Id] {
        &self.nodes
    }

    /// The cost of each of the [`nodes`](Self::nodes).
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// Each node with its cost, as a map collects them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Id, f64)> + Clone {
        self.nodes.iter().zip(self.costs.iter().copied())
    }
}
