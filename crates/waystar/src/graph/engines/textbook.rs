//! A*, Dijkstra and greedy search, in exactly the order that a course teaches.

use std::convert::Infallible;

use super::request::{Answer, Request};
use super::scratch::{NO_ARC, Scratch, Store};
use crate::graph::adjacency::{Adjacency, Step};
use crate::graph::estimate::Estimate;
use crate::graph::network::{Direction, Network};
use crate::search::best_first::{Entry, Frontier, Observer, OpenList, Problem};
use crate::search::heap::Heap;
use crate::search::plan::Plan;
use crate::search::tracer::{Describe, Listener, Tracer};
use crate::{Algorithm, Error, Reason, Successor};

struct Textbook<'a> {
    request: &'a Request<'a>,
    adjacency: &'a Adjacency,
    estimate: &'a Estimate<'a>,
    plan: Plan,
    /// Whether the maximum cost has kept a node out.
    was_limited: bool,
}

impl Textbook<'_> {
    #[inline]
    fn priority(&self, node: u32, cost: f64) -> f64 {
        self.plan.priority(cost, || self.estimate.of(node))
    }
}

impl Problem<Store> for Textbook<'_> {
    type Error = Infallible;

    fn is_goal(&mut self, _: &Store, entry: Entry<f64>) -> bool {
        self.request.is_goal(entry.node)
    }

    #[inline]
    fn expand(
        &mut self,
        entry: Entry<f64>,
        frontier: &mut Frontier<'_, Store, impl OpenList<f64>, impl Observer<Store>>,
    ) -> Result<(), Infallible> {
        let is_open = |step: &&Step| step.weight_avoiding(self.request.avoided).is_finite();
        for step in self.adjacency.of(entry.node).iter().filter(is_open) {
            let cost = entry.cost + step.weight;
            if cost <= self.request.ceiling() {
                frontier.offer(step.node, cost, step.arc, || self.priority(step.node, cost));
            } else {
                self.was_limited |= frontier.nodes.cost(step.node).is_none();
            }
        }
        Ok(())
    }
}

struct Description<'a>(&'a Network, &'a Estimate<'a>);

impl Describe<Store> for Description<'_> {
    type State = u32;

    fn scores(&mut self, _: &Store, entry: Entry<f64>) -> Successor<u32> {
        Successor { state: entry.node, g: entry.cost, h: self.1.of(entry.node), f: entry.priority }
    }

    fn parent(&self, nodes: &Store, entry: Entry<f64>) -> Option<u32> {
        let arc = nodes.link(entry.node);
        (arc != NO_ARC).then(|| self.0.other_end(arc, entry.node))
    }
}

pub(super) fn search(
    request: &Request<'_>,
    scratch: &mut Scratch,
    listener: Option<&mut Listener<'_, u32>>,
) -> Result<Answer, Error> {
    let Request { network, start, goals, options, plan, .. } = *request;
    let algorithm = plan.algorithm;
    let estimate = &if algorithm == Algorithm::Dijkstra {
        Estimate::Zero
    } else {
        Estimate::new(network, options.heuristic, request.estimates, goals)?
    };
    let plan = if estimate.is_zero() { plan.without_estimate() } else { plan };
    let is_flawed = algorithm == Algorithm::AStar && estimate.flaw(network, goals).is_some();
    let optimal = plan.is_optimal(!is_flawed);
    // A search that may close a node too dear must mend that, or it could miss a goal in range.
    let reopens = is_flawed || (!optimal && options.max_cost.is_finite());

    let Scratch { sides: [side, ..], path, .. } = scratch;
    side.reserve(network, Direction::Forward)?;
    let adjacency = network.adjacency(Direction::Forward);
    let mut problem = Textbook { request, adjacency, estimate, plan, was_limited: false };
    let mut tracer = Tracer::new(listener);
    let observer = &mut (&mut tracer, Description(network, estimate));
    let (nodes, open) = (&mut side.store, &mut Heap::new(plan.tie_break));
    nodes.reset(network.nodes, reopens);
    let mut frontier = Frontier { nodes, open, observer };
    frontier.offer(start, 0.0, NO_ARC, || problem.priority(start, 0.0));
    let mut expanded = 0;
    let Ok(end) = frontier.finish(&mut problem, f64::INFINITY, options, &mut expanded, |_, _| None);
    tracer.flush();

    let cost = match end {
        Ok(goal) => {
            path.walk_back(network, &side.store, goal.node);
            Ok(path.cost(network))
        }
        Err(Reason::Disconnected) if problem.was_limited => Err(Reason::MaxCost),
        Err(reason) => Err(reason),
    };
    Ok(Answer { cost, optimal, algorithm, expanded })
}
