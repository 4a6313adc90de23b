//! The cheapest paths that repeat no node (Yen, 1971, with Lawler's division of the work).
//!
//! Every other path follows one that was found up to some node, and forks off there. One search back
//! from the goals gives each fork a bound, and guides A* almost straight to a goal. A fork is
//! searched only once its bound is the least, and then only a little beyond that bound, so those
//! that lead nowhere cost nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::request::Request;
use super::scratch::{NO_ARC, Path, Side};
use super::tree::{Effort, Found, Tree};
use super::walk::{Guide, Walk};
use crate::Reason;
use crate::graph::adjacency::Step;
use crate::graph::network::Direction;
use crate::search::best_first::{Frontier, Halt};
use crate::search::heap::Heap;
use crate::search::outcome::is_at_most;

/// The paths that follow a found one up to a place, and then go to none of some nodes.
struct Fork {
    path: usize,
    place: usize,
    taken: Vec<u32>,
    /// The cheapest of them, once it is known.
    best: Option<Path>,
}

struct ToGoals<'a, 'b> {
    request: &'a Request<'a>,
    tree: &'a Tree<'b, ()>,
}

impl Guide for ToGoals<'_, '_> {
    fn is_goal(&self, node: u32) -> bool {
        self.request.is_goal(node)
    }

    #[inline(always)]
    fn estimate(&mut self, node: u32) -> Option<f64> {
        let known = self.tree.side.store.cost(node).unwrap_or(f64::INFINITY);
        Some(known.min(self.tree.radius())).filter(|cost| cost.is_finite())
    }
}

struct Ranking<'a, 'b> {
    request: &'a Request<'a>,
    tree: Tree<'a, ()>,
    side: &'a mut Side,
    open: Heap,
    effort: &'a mut Effort<'b>,
    found: &'a mut Found,
    forks: Vec<Fork>,
    /// The bits of a fork's cost or bound, whether it is only a bound, and the fork.
    queue: BinaryHeap<Reverse<(u64, bool, usize)>>,
    bytes: usize,
}

pub(super) fn search(
    request: &Request<'_>,
    count: usize,
    [side, back, _]: &mut [Side; 3],
    effort: &mut Effort<'_>,
    found: &mut Found,
) -> Result<(), Reason> {
    let Request { network, start, goals, avoided, .. } = *request;
    let mut tree = Tree::new((network, avoided), Direction::Backward, goals, (), back);
    tree.grow_to(start, request.ceiling(), effort)?;
    let mut path = Path::default();
    path.begin(start);
    path.follow(network, &tree.side.store, start);
    let (open, forks, queue) = Default::default();
    let mut ranking = Ranking { request, tree, side, open, effort, found, forks, queue, bytes: 0 };
    let mut next = Some((path, 0, Vec::new()));
    while let Some((path, place, taken)) = next {
        let cost = path.cost(network);
        if !is_at_most(cost, request.options.max_cost) {
            return Err(Reason::MaxCost);
        }
        ranking.found.push((path, cost));
        if ranking.found.len() == count {
            break;
        }
        ranking.add_forks(place, taken);
        next = ranking.next_path()?;
    }
    Ok(())
}

/// The steps from a node that a fork may take, each with its weight.
fn ways_out<'a>(
    request: &'a Request<'_>,
    node: u32,
    taken: &'a [u32],
) -> impl Iterator<Item = (&'a Step, f64)> {
    let steps = request.network.adjacency(Direction::Forward).of(node).iter();
    let weighed = steps.map(|step| (step, step.weight_avoiding(request.avoided)));
    weighed.filter(|(step, weight)| weight.is_finite() && taken.binary_search(&step.node).is_err())
}

impl Ranking<'_, '_> {
    /// Queues the forks of the last path, which itself forked at `first` and left out `taken` there.
    fn add_forks(&mut self, first: usize, mut taken: Vec<u32>) {
        let (index, request) = (self.found.len() - 1, self.request);
        let (path, store) = (&self.found[index].0, &mut self.side.store);
        let (mut guide, mut cost) = (ToGoals { request, tree: &self.tree }, 0.0);
        store.reset(request.network.nodes, true);
        for (place, &arc) in path.arcs.iter().enumerate() {
            let (node, onward) = (path.nodes[place], path.nodes[place + 1]);
            store.set(node, 0.0, NO_ARC);
            if place >= first {
                taken.insert(taken.partition_point(|&other| other < onward), onward);
                let bound = ways_out(request, node, &taken)
                    .filter(|(step, _)| store.cost(step.node).is_none())
                    .filter_map(|(step, weight)| Some(cost + weight + guide.estimate(step.node)?))
                    .reduce(f64::min);
                if let Some(bound) = bound {
                    self.bytes += 2 * size_of::<Fork>() + 4 * taken.len();
                    self.queue.push(Reverse((bound.to_bits(), true, self.forks.len())));
                    self.forks.push(Fork { path: index, place, taken: taken.clone(), best: None });
                }
                taken.clear();
            }
            cost += request.network.weights[arc as usize];
        }
    }

    /// The next cheapest path, with the place where it forks and the nodes that it left out there.
    fn next_path(&mut self) -> Result<Option<(Path, usize, Vec<u32>)>, Reason> {
        while let Some(Reverse((bound, _, index))) = self.queue.pop() {
            let (bound, fork) = (f64::from_bits(bound), &mut self.forks[index]);
            if bound > self.request.ceiling() {
                return Err(Reason::MaxCost);
            } else if let Some(path) = fork.best.take() {
                return Ok(Some((path, fork.place, std::mem::take(&mut fork.taken))));
            } else if self.bytes as u64 > self.request.options.max_memory {
                return Err(Reason::Memory);
            }
            self.tree.grow(|_| bound, self.effort)?;
            // The margin doubles, so a fork is searched only a few times.
            let ceiling = bound + (bound - self.found[0].1).max(bound / 1024.0);
            if let Some(cost) = self.search_fork(index, ceiling)? {
                self.queue.push(Reverse((cost.to_bits(), self.forks[index].best.is_none(), index)));
            }
        }
        Ok(None)
    }

    /// The cost of a fork's best path, or a bound above `ceiling`; `None` if it has no path.
    fn search_fork(&mut self, index: usize, ceiling: f64) -> Result<Option<f64>, Reason> {
        let (request, fork) = (self.request, &mut self.forks[index]);
        let (network, parent) = (request.network, &self.found[fork.path].0);
        let (nodes, arcs) = (&parent.nodes[..=fork.place], &parent.arcs[..fork.place]);
        let store = &mut self.side.store;
        store.reset(network.nodes, true);
        // No way is cheaper than 0, so the search never enters these.
        nodes.iter().for_each(|&node| store.set(node, 0.0, NO_ARC));
        let so_far = arcs.iter().fold(0.0, |cost, &arc| cost + network.weights[arc as usize]);

        let guide = ToGoals { request, tree: &self.tree };
        let mut walk = Walk::new(network, Direction::Forward, guide).avoiding(request.avoided);
        self.open.clear();
        let mut frontier = Frontier { nodes: store, open: &mut self.open, observer: &mut () };
        for (step, weight) in ways_out(request, nodes[fork.place], &fork.taken) {
            if let Some(rest) = walk.guide.estimate(step.node) {
                frontier.offer(step.node, so_far + weight, step.arc, || so_far + weight + rest);
            }
        }
        let goal = loop {
            let allowance = self.effort.allowance()?;
            match frontier.advance(&mut walk, ceiling, allowance, &mut self.effort.expanded) {
                Ok(Halt::Goal(goal)) => break goal,
                Ok(Halt::Exhausted) => return Ok(None),
                // From 0 no doubling leads anywhere.
                Ok(Halt::Ceiling) if ceiling == 0.0 => {
                    return self.search_fork(index, f64::INFINITY);
                }
                Ok(Halt::Ceiling) => return Ok(Some(ceiling.next_up())),
                Ok(Halt::Paused) => {}
            }
        };
        let mut path = Path::default();
        path.walk_back(network, &self.side.store, goal.node);
        path.nodes.splice(..1, nodes.iter().copied());
        path.arcs.splice(..0, arcs.iter().copied());
        // The caller's copy has wider numbers.
        self.bytes += 40 * path.nodes.len();
        fork.best = Some(path);
        Ok(Some(goal.cost))
    }
}
