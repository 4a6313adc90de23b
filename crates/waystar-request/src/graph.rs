//! Paths through a graph.

use waystar::graph::{Graph, Name, Query};
use waystar::{Error, Options};

use crate::With;

/// Its moves are the numbers of arcs.
pub type Answer = crate::Answer<Name, f64, usize>;

/// What is asked of a search on a graph, besides its ends.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The algorithm, the heuristic and the limits.
    pub options: Options,
    /// A*'s estimate for each node.
    pub estimates: Option<Vec<f64>>,
    /// Nodes to keep out of, unless they are the start or a goal.
    pub avoid: Vec<Name>,
    /// The numbers of arcs to keep off.
    pub avoid_arcs: Vec<usize>,
    /// Whether to keep every expansion.
    pub trace: bool,
}

impl Request {
    /// The library's query for a path to the cheapest of `goals`.
    pub fn query<'a>(&'a self, graph: &'a Graph, start: Name, goals: &[Name]) -> Query<'a, Name> {
        let query = match goals {
            [only] => graph.query(start, only.clone()),
            _ => graph.query_any(start, goals.iter().cloned()),
        };
        let query =
            query.avoid(self.avoid.iter().cloned()).avoid_arcs(self.avoid_arcs.iter().copied());
        query.options(&self.options).with(self.estimates.as_deref(), Query::estimates)
    }

    /// Searches.
    pub fn answer(&self, graph: &Graph, start: Name, goals: &[Name]) -> Result<Answer, Error> {
        let query = self.query(graph, start, goals);
        Answer::of(self.trace, |observer| match observer {
            Some(observer) => query.run_observed(observer),
            None => query.run(),
        })
    }
}
