//! Routes that truly differ, by way of plateaus (Abraham, Delling, Goldberg and Werneck, 2013).
//!
//! A *plateau* is a stretch that the tree of cheapest paths from the start shares with the tree to
//! the goals. The route over one is cheapest up to its far end and from its near end, so a long
//! plateau makes a route without needless detours.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

use super::request::Request;
use super::scratch::{NO_ARC, Path, Side, Store};
use super::tree::{Effort, Found, Tree};
use super::walk::Guide;
use crate::Reason;
use crate::graph::Alternatives;
use crate::graph::network::{Direction, Network};
use crate::search::outcome::{SAME_COST, is_at_most};

/// Keeps the search from the start to the nodes that lie on a way within the stretch.
struct Ellipse<'a> {
    request: &'a Request<'a>,
    to_goals: &'a Store,
    ceiling: f64,
    nodes: Vec<u32>,
}

impl Guide for Ellipse<'_> {
    fn is_goal(&self, node: u32) -> bool {
        self.request.is_goal(node)
    }

    fn estimate(&mut self, node: u32) -> Option<f64> {
        self.to_goals.cost(node)
    }

    fn reached(&mut self, node: u32, cost: f64) {
        if self.to_goals.cost(node).is_some_and(|rest| cost + rest <= self.ceiling) {
            self.nodes.push(node);
        }
    }
}

/// The trees from the start and to the goals.
#[derive(Clone, Copy)]
struct Trees<'a> {
    network: &'a Network,
    stores: [&'a Store; 2],
}

impl Trees<'_> {
    /// The next node towards the root of a tree.
    fn parent(self, tree: usize, node: u32) -> Option<u32> {
        let arc = self.stores[tree].cost(node).map(|_| self.stores[tree].link(node));
        arc.filter(|&arc| arc != NO_ARC).map(|arc| self.network.other_end(arc, node))
    }

    /// The same, if the other tree has that step too.
    fn on_plateau(self, tree: usize, node: u32) -> Option<u32> {
        self.parent(tree, node).filter(|&parent| self.parent(1 - tree, parent) == Some(node))
    }

    fn cost(self, tree: usize, node: u32) -> f64 {
        self.stores[tree].cost(node).unwrap_or(f64::INFINITY)
    }

    /// The lower, the better is the route over the plateau that begins at `first`.
    fn score(self, first: u32) -> f64 {
        let last = std::iter::successors(Some(first), |&node| self.on_plateau(1, node)).last();
        let plateau = self.cost(1, first) - self.cost(1, last.unwrap_or(first));
        2.0 * (self.cost(0, first) + self.cost(1, first)) - plateau
    }

    fn route(self, via: u32) -> Path {
        let mut path = Path::default();
        path.walk_back(self.network, self.stores[0], via);
        path.follow(self.network, self.stores[1], via);
        path
    }
}

/// A route that was chosen, and what others share with it.
struct Chosen {
    steps: HashSet<[u32; 2], FixedState>,
    /// For each tree, the cost that a node's way to the root shares, as far as it was asked for.
    shared: [HashMap<u32, f64, FixedState>; 2],
}

impl Chosen {
    fn new(path: &Path, is_undirected: bool) -> Self {
        let steps = path.nodes.windows(2).map(|step| [step[0], step[1]]);
        let back = steps.clone().filter(|_| is_undirected).map(|[from, to]| [to, from]);
        Self { steps: steps.chain(back).collect(), shared: Default::default() }
    }

    fn shared(&mut self, trees: Trees<'_>, tree: usize, via: u32) -> f64 {
        let (known, mut below, mut node) = (&mut self.shared[tree], Vec::new(), via);
        while let Some(parent) = trees.parent(tree, node).filter(|_| !known.contains_key(&node)) {
            below.push(std::mem::replace(&mut node, parent));
        }
        let mut sum = known.get(&node).copied().unwrap_or(0.0);
        for child in below.into_iter().rev() {
            if self.steps.contains(&if tree == 0 { [node, child] } else { [child, node] }) {
                sum += trees.network.weights[trees.stores[tree].link(child) as usize];
            }
            known.insert(child, sum);
            node = child;
        }
        sum
    }
}

pub(super) fn search(
    request: &Request<'_>,
    Alternatives { count, stretch, overlap }: Alternatives,
    [forth, back, _]: &mut [Side; 3],
    effort: &mut Effort<'_>,
    found: &mut Found,
) -> Result<(), Reason> {
    let Request { network, start, goals, avoided, options, .. } = *request;
    let mut to_goals = Tree::new((network, avoided), Direction::Backward, goals, (), back);
    to_goals.grow_to(start, request.ceiling(), effort)?;
    let mut path = Path::default();
    path.begin(start);
    path.follow(network, &to_goals.side.store, start);
    let least = path.cost(network);
    if !is_at_most(least, options.max_cost) {
        return Err(Reason::MaxCost);
    }
    let mut chosen = vec![Chosen::new(&path, network.is_undirected)];
    found.push((path, least));
    if count == 1 {
        return Ok(());
    }

    let most = (least * stretch).min(options.max_cost);
    let ceiling = most * SAME_COST;
    to_goals.grow(|_| ceiling, effort)?;
    let to_goals = &to_goals.side.store;
    let guide = Ellipse { request, to_goals, ceiling, nodes: Vec::new() };
    let mut from_start = Tree::new((network, avoided), Direction::Forward, &[start], guide, forth);
    from_start.grow(|_| ceiling, effort)?;
    let mut vias = std::mem::take(&mut from_start.guide().nodes);
    let trees = Trees { network, stores: [&from_start.side.store, to_goals] };
    vias.sort_unstable();
    vias.dedup();
    // Each route once, and none that turns on the spot.
    vias.retain(|&via| {
        trees.on_plateau(0, via).is_none() && trees.parent(0, via) != trees.parent(1, via)
    });
    vias.sort_by_cached_key(|&via| trees.score(via).to_bits());

    for via in vias {
        let is_apart = |other: &mut Chosen| {
            is_at_most(other.shared(trees, 0, via) + other.shared(trees, 1, via), overlap * least)
        };
        if !chosen.iter_mut().all(is_apart) {
            continue;
        }
        effort.allowance()?;
        let (path, mut seen) = (trees.route(via), HashSet::with_hasher(FixedState::default()));
        let is_new = |&node: &u32| seen.insert(node);
        let cost = path.cost(network);
        if path.nodes.iter().all(is_new) && is_at_most(cost, most) {
            chosen.push(Chosen::new(&path, network.is_undirected));
            found.push((path, cost));
            if found.len() == count {
                break;
            }
        }
    }
    Ok(())
}
