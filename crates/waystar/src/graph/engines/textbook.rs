//! A*, Dijkstra, greedy and breadth-first search, in exactly the order that a course teaches.

use std::convert::Infallible;

use hashbrown::HashSet;

use super::{Answer, NO_ARC, Request, Scratch, Store, Watcher};
use crate::graph::adjacency::Adjacency;
use crate::graph::estimate::Estimate;
use crate::graph::network::{Direction, Network};
use crate::search::best_first::{Entry, Frontier, Observer, OpenList, Problem};
use crate::search::heap::Heap;
use crate::{Algorithm, Error, Expansion, Reason, Successor, TieBreak};

struct Textbook<'a> {
    request: &'a Request<'a>,
    adjacency: &'a Adjacency,
    estimate: &'a Estimate<'a>,
    algorithm: Algorithm,
    /// Whether the maximum cost has kept a node out.
    was_limited: bool,
}

impl Textbook<'_> {
    #[inline]
    fn priority(&self, node: u32, cost: f64) -> f64 {
        match (self.algorithm, self.request.options.weight()) {
            (Algorithm::Greedy, _) => self.estimate.of(node),
            (Algorithm::AStar, weight) if weight > 0.0 => cost + weight * self.estimate.of(node),
            _ => cost,
        }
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
        let counts_steps = self.algorithm == Algorithm::Bfs;
        for step in self.adjacency.of(entry.node).iter().filter(|step| step.weight.is_finite()) {
            let cost = entry.cost + if counts_steps { 1.0 } else { step.weight };
            if cost <= self.request.options.max_cost || counts_steps {
                frontier.offer(step.node, cost, step.arc, || self.priority(step.node, cost));
            } else {
                self.was_limited |= frontier.nodes.cost(step.node).is_none();
            }
        }
        Ok(())
    }
}

/// Holds each expansion back until its successors are known.
struct Tracer<'a, 'w> {
    network: &'a Network,
    estimate: &'a Estimate<'a>,
    watcher: Option<Watcher<'w>>,
    current: Option<Expansion<u32>>,
}

impl Tracer<'_, '_> {
    fn flush(&mut self) {
        if let (Some(watcher), Some(mut expansion)) = (&mut self.watcher, self.current.take()) {
            // Of parallel arcs, a later and cheaper one improves on what this expansion opened.
            let mut later = HashSet::<_, foldhash::fast::RandomState>::default();
            expansion.generated.reverse();
            expansion.generated.retain(|next| later.insert(next.state));
            expansion.generated.reverse();
            watcher(expansion);
        }
    }
}

impl Observer<Store> for Tracer<'_, '_> {
    #[inline]
    fn expanded(&mut self, nodes: &Store, Entry { priority: f, cost: g, node }: Entry<f64>) {
        if self.watcher.is_some() {
            self.flush();
            let arc = nodes.link(node);
            let parent = (arc != NO_ARC).then(|| self.network.other_end(arc, node));
            let h = self.estimate.of(node);
            self.current = Some(Expansion { state: node, g, h, f, parent, generated: Vec::new() });
        }
    }

    #[inline]
    fn generated(&mut self, _: &Store, Entry { priority: f, cost: g, node }: Entry<f64>) {
        if let Some(Expansion { generated, .. }) = &mut self.current {
            generated.push(Successor { state: node, g, h: self.estimate.of(node), f });
        }
    }
}

pub(super) fn search(
    request: &Request<'_>,
    algorithm: Algorithm,
    scratch: &mut Scratch,
    watcher: Option<Watcher<'_>>,
) -> Result<Answer, Error> {
    let Request { network, start, goals, options, .. } = *request;
    let is_informed = matches!(algorithm, Algorithm::AStar | Algorithm::Greedy);
    let estimate = &if is_informed { request.estimate()? } else { Estimate::Zero };
    let reopens = algorithm == Algorithm::AStar && estimate.flaw(network, goals).is_some();
    let optimal = match algorithm {
        Algorithm::AStar => !reopens && options.weight() <= 1.0,
        other => other == Algorithm::Dijkstra,
    };
    // A search that may close a node too dear must mend that, or it could miss a goal in range.
    let reopens = reopens || (!optimal && options.max_cost.is_finite());
    let usual = if algorithm == Algorithm::Bfs { TieBreak::Oldest } else { TieBreak::Deepest };

    let adjacency = network.adjacency(Direction::Forward);
    let mut problem = Textbook { request, adjacency, estimate, algorithm, was_limited: false };
    let mut tracer = Tracer { network, estimate, watcher, current: None };
    let mut open = Heap::new(options.tie_break.unwrap_or(usual));
    scratch.stores[0].reset(network.nodes, reopens);
    let mut frontier =
        Frontier { nodes: &mut scratch.stores[0], open: &mut open, observer: &mut tracer };
    frontier.offer(start, 0.0, NO_ARC, || problem.priority(start, 0.0));
    let mut expanded = 0;
    let Ok(end) = frontier.finish(&mut problem, f64::INFINITY, options, &mut expanded, |_, _| None);
    tracer.flush();

    let cost = match end {
        Ok(goal) => {
            scratch.walk_back(network, goal.node);
            Ok(scratch.path_cost(network))
        }
        Err(Reason::Disconnected) if problem.was_limited => Err(Reason::MaxCost),
        Err(reason) => Err(reason),
    };
    Ok(Answer { cost, optimal, algorithm, expanded })
}
