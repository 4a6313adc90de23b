//! The junction search: from both ends to the nearest junctions, and between those A* on the
//! [`Skeleton`]. Its estimate comes from landmarks, or from an index that edits have outdated.

use hashbrown::HashMap;

use super::bidirectional;
use super::request::{Answer, Request};
use super::scratch::{NO_ARC, Path, Side};
use super::skeleton::Skeleton;
use super::walk::{Guide, Walk};
use crate::graph::avoided::Avoided;
use crate::graph::network::{Direction, Network};
use crate::search::best_first::Problem;
use crate::search::outcome::SAME_COST;
use crate::{Algorithm, Error, Options, Reason};

/// The expansions that the way to the nearest junctions is allowed at first.
const FIRST_ALLOWANCE: u64 = 32;

struct ToJunctions<'a>(&'a Skeleton);

impl Guide for ToJunctions<'_> {
    fn is_goal(&self, node: u32) -> bool {
        self.0.junction_at(node).is_some()
    }
}

/// Junctions in ascending order, each with the cost between it and one end of a path.
pub(super) type Gates = Vec<(u32, f64)>;

/// The junctions that `starts` reach without passing another, unless `options` stop the search.
pub(super) fn gates(
    (network, skeleton, avoided): (&Network, &Skeleton, Option<&Avoided>),
    direction: Direction,
    starts: &[u32],
    (options, expanded): (&Options, &mut u64),
    side: &mut Side,
) -> Result<Gates, Reason> {
    let mut walk = Walk::new(network, direction, ToJunctions(skeleton)).avoiding(avoided);
    let (mut frontier, mut gates) = (side.begin(network.nodes, starts), Gates::new());
    loop {
        match frontier.finish(&mut walk, f64::INFINITY, options, expanded, |_, _| None) {
            Ok(Ok(entry)) => {
                gates.extend(skeleton.junction_at(entry.node).map(|at| (at, entry.cost)))
            }
            Ok(Err(Reason::Disconnected)) => break,
            Ok(Err(reason)) => return Err(reason),
        }
    }
    gates.sort_unstable_by_key(|gate| gate.0);
    Ok(gates)
}

struct ToExits<'a, E> {
    exits: &'a Gates,
    estimate: E,
}

impl<E: FnMut(u32) -> Option<f64>> Guide for ToExits<'_, E> {
    #[inline(always)]
    fn is_goal(&self, junction: u32) -> bool {
        self.exits.binary_search_by_key(&junction, |exit| exit.0).is_ok()
    }

    #[inline(always)]
    fn estimate(&mut self, junction: u32) -> Option<f64> {
        (self.estimate)(junction)
    }
}

pub(super) struct JunctionSearch<'a> {
    pub request: &'a Request<'a>,
    pub skeleton: &'a Skeleton,
    pub sides: &'a mut [Side; 3],
    pub path: &'a mut Path,
}

impl JunctionSearch<'_> {
    /// `toward` takes the exits, and gives an estimate that is too high by at most `excess`.
    pub(super) fn run<E: FnMut(u32) -> Option<f64>>(
        mut self,
        toward: impl FnOnce(&Gates) -> E,
        excess: f64,
    ) -> Result<Answer, Error> {
        let Request { network, start, goals, options, avoided, .. } = *self.request;
        let roads_avoided = avoided.map(|avoided| self.skeleton.translate(network, avoided));
        let Ok(roads_avoided) = roads_avoided.transpose() else {
            return bidirectional::search(self.request, self.sides, self.path);
        };
        let roads_avoided = roads_avoided.flatten();
        self.sides[0].reserve(network, Direction::Forward)?;
        self.sides[1].reserve(network, Direction::Backward)?;
        self.sides[2].reserve(&self.skeleton.roads, Direction::Forward)?;
        // An end may lie in a vast dead end, or on a long chain. A goal that is nearer than the
        // junctions is then found by a bidirectional search, which gets the same allowance.
        let mut allowance = FIRST_ALLOWANCE;
        loop {
            let hurried = &options.clone().max_expansions(allowance.min(options.max_expansions));
            let mut expanded = 0;
            let mut gates = |direction: Direction, starts| {
                let side = &mut self.sides[direction as usize];
                gates(
                    (network, self.skeleton, avoided),
                    direction,
                    starts,
                    (hurried, &mut expanded),
                    side,
                )
            };
            let starts = [start];
            if let Ok(entries) = gates(Direction::Forward, &starts)
                && let Ok(exits) = gates(Direction::Backward, goals)
            {
                let guide = ToExits { exits: &exits, estimate: toward(&exits) };
                let walk = Walk::new(&self.skeleton.roads, Direction::Forward, guide);
                let cost = self.cross(
                    &entries,
                    walk.avoiding(roads_avoided.as_ref()),
                    excess,
                    &mut expanded,
                );
                return Ok(Answer { cost, optimal: true, algorithm: Algorithm::AStar, expanded });
            }
            let request = &Request { options: hurried, ..*self.request };
            let answer = bidirectional::search(request, self.sides, self.path)?;
            if answer.cost != Err(Reason::Budget) || allowance >= options.max_expansions {
                return Ok(answer);
            }
            allowance = allowance.saturating_mul(4);
        }
    }

    fn cross(
        &mut self,
        entries: &Gates,
        mut walk: Walk<'_, ToExits<'_, impl FnMut(u32) -> Option<f64>>>,
        excess: f64,
        expanded: &mut u64,
    ) -> Result<f64, Reason> {
        let Request { network, goals, options, .. } = *self.request;
        let (skeleton, [from_start, to_goals, middle]) = (self.skeleton, &mut *self.sides);
        let nearby = goals.iter().filter_map(|&goal| Some((from_start.store.cost(goal)?, goal)));
        let nearby = nearby.min_by_key(|(cost, _)| cost.to_bits());
        let (mut least, mut last_junction) = (nearby.map_or(f64::INFINITY, |(cost, _)| cost), None);

        let mut frontier = middle.begin(skeleton.roads.nodes, &[]);
        for &(junction, cost) in entries {
            if let Some(estimate) = walk.guide.estimate(junction) {
                frontier.offer(junction, cost, NO_ARC, || cost + estimate);
            }
        }
        // The first exit need not be the best, so the search goes on until none can be better.
        let reason = loop {
            let ceiling = self.request.ceiling().min(least.next_down()) + excess;
            let exit = match frontier.finish(&mut walk, ceiling, options, expanded, |_, _| None) {
                Ok(Ok(exit)) => exit,
                Ok(Err(reason @ (Reason::Disconnected | Reason::MaxCost))) => break reason,
                Ok(Err(limit)) => return Err(limit),
            };
            let rest = to_goals.store.cost(skeleton.node_at(exit.node)).unwrap_or(f64::INFINITY);
            if exit.cost + rest < least {
                (least, last_junction) = (exit.cost + rest, Some(exit.node));
            }
            let Ok(()) = walk.expand(exit, &mut frontier);
        };
        if let Some(junction) = last_junction {
            return Ok(self.walk_through(junction, least));
        }
        self.path.walk_back(network, &from_start.store, nearby.ok_or(reason)?.1);
        Ok(least)
    }

    /// Joins the three parts of the path that leaves the skeleton at `exit`, and adds it up from the
    /// start. It costs about `total`.
    fn walk_through(&mut self, exit: u32, total: f64) -> f64 {
        let (network, Self { skeleton, sides, path, .. }) = (self.request.network, self);
        path.walk_back(&skeleton.roads, &sides[2].store, exit);
        let (entry, roads) = (path.nodes[0], path.arcs.clone());
        path.walk_back(network, &sides[0].store, skeleton.node_at(entry));
        let (mut cost, mut was_free, mut may_loop) = (0.0, false, false);
        let mut add = |weight: f64| {
            let is_free = weight <= total * (SAME_COST - 1.0);
            (cost, was_free, may_loop) = (cost + weight, is_free, may_loop | (was_free & is_free));
        };
        path.arcs.iter().for_each(|&arc| add(network.weights[arc as usize]));
        for steps in Vec::from_iter(roads.into_iter().map(|road| skeleton.steps(road))) {
            path.arcs.extend(steps.iter().map(|step| step.arc));
            path.nodes.extend(steps.iter().map(|step| step.node));
            steps.iter().for_each(|step| add(step.weight));
        }
        let added = path.arcs.len();
        path.follow(network, &sides[1].store, skeleton.node_at(exit));
        path.arcs[added..].iter().for_each(|&arc| add(network.weights[arc as usize]));
        if !may_loop {
            return cost;
        }
        cut_loops(path);
        path.cost(network)
    }
}

/// Over free arcs, a path can run past its goal to a junction and come back at no extra cost.
fn cut_loops(Path { nodes, arcs }: &mut Path) {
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
