//! The search of a warmed-up graph: from both ends to the nearest junctions, and between those A*
//! with landmarks on the [`Skeleton`].

use hashbrown::HashMap;

use super::sweep::{Guide, Sweep, begin};
use super::{Answer, Landmarks, NO_ARC, Request, Scratch, Skeleton};
use crate::graph::network::Direction;
use crate::search::best_first::{Frontier, Problem};
use crate::{Algorithm, Reason};

/// The store and heap of the search among junctions. The first two serve the ends.
const MIDDLE: usize = 2;

struct ToJunctions<'a>(&'a Skeleton);

impl Guide for ToJunctions<'_> {
    fn is_goal(&self, node: u32) -> bool {
        self.0.is_junction(node)
    }
}

struct Search<'a> {
    request: &'a Request<'a>,
    skeleton: &'a Skeleton,
    expanded: u64,
    ceiling: f64,
    /// Why there is no path, if none is found.
    verdict: Reason,
}

pub(super) fn search(
    request: &Request<'_>,
    skeleton: &Skeleton,
    landmarks: &Landmarks,
    scratch: &mut Scratch,
) -> Answer {
    let ceiling = request.ceiling();
    let mut search =
        Search { request, skeleton, expanded: 0, ceiling, verdict: Reason::Disconnected };
    let cost = search.find(landmarks, scratch).map(|()| scratch.path_cost(request.network));
    Answer { cost, optimal: true, algorithm: Algorithm::AStar, expanded: search.expanded }
}

impl Search<'_> {
    fn find(&mut self, landmarks: &Landmarks, scratch: &mut Scratch) -> Result<(), Reason> {
        let Request { network, start, goals, options, .. } = *self.request;
        let entries = self.junctions(Direction::Forward, &[start], scratch)?;
        let exits = self.junctions(Direction::Backward, goals, scratch)?;
        let nearby = goals.iter().filter_map(|&goal| Some((scratch.stores[0].cost(goal)?, goal)));
        let nearby = nearby.min_by_key(|(cost, _)| cost.to_bits());
        let (mut least, mut last_junction) = (nearby.map_or(f64::INFINITY, |(cost, _)| cost), None);

        let [from_start, to_goals, nodes] = &mut scratch.stores;
        let (skeleton, open) = (self.skeleton, &mut scratch.heaps[MIDDLE]);
        begin(nodes, open, skeleton.roads.nodes, &[]);
        let adjacency = skeleton.roads.adjacency(Direction::Forward);
        let mut sweep = Sweep { adjacency, guide: landmarks.toward(&exits) };
        let mut frontier = Frontier { nodes, open, observer: &mut () };
        for junction in entries {
            let cost = from_start.cost(skeleton.node_at(junction));
            if let Some((cost, estimate)) = cost.zip(sweep.guide.estimate(junction)) {
                frontier.offer(junction, cost, NO_ARC, || cost + estimate);
            }
        }
        // The first exit need not be the best, so the search goes on until none can be better.
        while let Some(exit) = {
            let ceiling = self.ceiling.min(least.next_down());
            let Ok(end) =
                frontier.finish(&mut sweep, ceiling, options, &mut self.expanded, |_, _| None);
            self.unless_stopped(end)?
        } {
            let rest = to_goals.cost(skeleton.node_at(exit.node)).unwrap_or(f64::INFINITY);
            if exit.cost + rest < least {
                (least, last_junction) = (exit.cost + rest, Some(exit.node));
            }
            let Ok(()) = sweep.expand(exit, &mut frontier);
        }
        match (last_junction, nearby) {
            (Some(junction), _) => self.walk_through(junction, scratch),
            (None, Some((_, goal))) => scratch.walk_back(network, goal),
            (None, None) => return Err(self.verdict),
        }
        Ok(())
    }

    /// The junctions that `starts` reach without passing another, in ascending order.
    fn junctions(
        &mut self,
        direction: Direction,
        starts: &[u32],
        scratch: &mut Scratch,
    ) -> Result<Vec<u32>, Reason> {
        let Request { network, options, .. } = *self.request;
        let side = direction as usize;
        let (nodes, open) = (&mut scratch.stores[side], &mut scratch.heaps[side]);
        begin(nodes, open, network.nodes, starts);
        let mut sweep =
            Sweep { adjacency: network.adjacency(direction), guide: ToJunctions(self.skeleton) };
        let mut frontier = Frontier { nodes, open, observer: &mut () };
        let mut junctions = Vec::new();
        loop {
            let Ok(end) =
                frontier.finish(&mut sweep, self.ceiling, options, &mut self.expanded, |_, _| None);
            let Some(entry) = self.unless_stopped(end)? else { break };
            junctions.push(self.skeleton.junction_at(entry.node));
        }
        junctions.sort_unstable();
        Ok(junctions)
    }

    /// Tells the end of one part of the search, which is `None`, from that of all of it.
    fn unless_stopped<T>(&mut self, end: Result<T, Reason>) -> Result<Option<T>, Reason> {
        match end {
            Err(Reason::Disconnected) => {}
            Err(Reason::MaxCost) => self.verdict = Reason::MaxCost,
            other => return other.map(Some),
        }
        Ok(None)
    }

    /// Joins the three parts of the path that leaves the skeleton at `exit`.
    fn walk_through(&self, exit: u32, scratch: &mut Scratch) {
        let (network, skeleton) = (self.request.network, self.skeleton);
        scratch.follow(&skeleton.roads, MIDDLE, exit);
        let entry = scratch.nodes.pop().unwrap_or(exit);
        let roads: Vec<u32> = scratch.arcs.drain(..).rev().collect();
        scratch.nodes.clear();
        scratch.walk_back(network, skeleton.node_at(entry));
        for step in roads.into_iter().flat_map(|road| skeleton.steps(network, road)) {
            scratch.arcs.push(step.arc);
            scratch.nodes.push(step.node);
        }
        scratch.follow(network, Direction::Backward as usize, skeleton.node_at(exit));
        cut_loops(&mut scratch.nodes, &mut scratch.arcs);
    }
}

/// Over free arcs, a path can run past its goal to a junction and come back at no extra cost.
fn cut_loops(nodes: &mut Vec<u32>, arcs: &mut Vec<u32>) {
    let last_visits: HashMap<u32, usize, foldhash::fast::FixedState> =
        nodes.iter().copied().zip(0..).collect();
    if last_visits.len() < nodes.len() {
        let next = |place: &usize| nodes.get(place + 1).map(|node| last_visits[node]);
        let places: Vec<usize> =
            std::iter::successors(Some(last_visits[&nodes[0]]), next).collect();
        *arcs = places.iter().filter_map(|&place| arcs.get(place).copied()).collect();
        *nodes = places.iter().map(|&place| nodes[place]).collect();
    }
}
