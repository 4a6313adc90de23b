//! Breadth-first search, with the graph as a [`Space`]: under a maximum cost it keeps several ways
//! to one node, which a store with one place for each node cannot.

use super::request::{Answer, Request};
use super::scratch::Path;
use crate::graph::adjacency::Adjacency;
use crate::graph::network::Direction;
use crate::search::tracer::Listener;
use crate::space::{Space, Successors};
use crate::{Algorithm, Error, Expansion};

struct Arcs<'a> {
    request: &'a Request<'a>,
    adjacency: &'a Adjacency,
}

impl Space for Arcs<'_> {
    type State = u32;
    type Move = u32;
    type Cost = f64;
    type Error = Error;

    fn successors(&mut self, &node: &u32, next: &mut Successors<Self>) -> Result<(), Error> {
        for step in self.adjacency.of(node) {
            next.push(step.node, step.arc, step.weight_avoiding(self.request.avoided));
        }
        Ok(())
    }

    fn is_goal(&mut self, &node: &u32) -> Result<bool, Error> {
        Ok(self.request.is_goal(node))
    }
}

pub(super) fn search(
    request: &Request<'_>,
    path: &mut Path,
    listener: Option<&mut Listener<'_, u32>>,
) -> Result<Answer, Error> {
    request.network.lay_out(Direction::Forward)?;
    let mut arcs = Arcs { request, adjacency: request.network.adjacency(Direction::Forward) };
    let query =
        arcs.query(request.start).options(&request.options.clone().max_cost(request.ceiling()));
    let outcome = match listener {
        None => query.run(),
        // A graph's trace counts arcs in g, as a course does.
        Some(listener) => query.run_observed(|step| {
            let mut step = Expansion { g: step.f, ..step.clone() };
            step.generated.iter_mut().for_each(|next| next.g = next.f);
            listener(&step);
        }),
    }?;
    *path = Path {
        arcs: outcome.moves().unwrap_or_default().to_vec(),
        nodes: outcome.best_path().to_vec(),
    };
    let cost = outcome.reason().map_or(Ok(outcome.cost().unwrap_or_default()), Err);
    Ok(Answer { cost, optimal: false, algorithm: Algorithm::Bfs, expanded: outcome.expanded() })
}
