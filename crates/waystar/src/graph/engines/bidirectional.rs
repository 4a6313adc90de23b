//! Dijkstra's algorithm from both ends: the fastest search that needs no set-up.

use super::sweep::{Guide, Sweep, begin};
use super::{Answer, Request, Scratch, Store};
use crate::graph::network::Direction;
use crate::search::best_first::{CHECK_EVERY, Frontier};
use crate::{Algorithm, Reason};

/// The most expansions that one side makes before the other gets its turn.
const LONGEST_TURN: u64 = 16;

/// The cheapest way so far, and a node on it that both sides have reached.
struct Meeting {
    cost: f64,
    node: u32,
}

struct Lookout<'a> {
    other_side: &'a Store,
    best: &'a mut Meeting,
}

impl Guide for Lookout<'_> {
    #[inline(always)]
    fn reached(&mut self, node: u32, cost: f64) {
        if let Some(rest) = self.other_side.cost(node)
            && cost + rest < self.best.cost
        {
            *self.best = Meeting { cost: cost + rest, node };
        }
    }
}

pub(super) fn search(request: &Request<'_>, scratch: &mut Scratch) -> Answer {
    let Request { network, start, goals, options, .. } = *request;
    let Scratch { stores, heaps, .. } = scratch;
    begin(&mut stores[0], &mut heaps[0], network.nodes, &[start]);
    begin(&mut stores[1], &mut heaps[1], network.nodes, goals);
    let adjacency = [Direction::Forward, Direction::Backward].map(|way| network.adjacency(way));
    let cost = if request.is_goal(start) { 0.0 } else { f64::INFINITY };
    let (mut best, mut expanded, mut next_check) = (Meeting { cost, node: start }, 0, CHECK_EVERY);
    let end = loop {
        // No way that is still unknown costs less than this.
        let bound = heaps[0].least() + heaps[1].least();
        if bound >= best.cost {
            break if best.cost.is_finite() { Ok(()) } else { Err(Reason::Disconnected) };
        } else if bound > request.ceiling() {
            break Err(Reason::MaxCost);
        } else if expanded >= options.max_expansions {
            break Err(Reason::Budget);
        } else if expanded >= next_check {
            next_check += CHECK_EVERY;
            if options.monitor.is_cancelled() {
                break Err(Reason::Cancelled);
            }
        }
        // The side with the shorter frontier gains more ground for the same work.
        let side = usize::from(heaps[1].len() < heaps[0].len());
        let [nodes, other_side] = stores.get_disjoint_mut([side, 1 - side]).expect("two sides");
        let guide = Lookout { other_side, best: &mut best };
        let mut sweep = Sweep { adjacency: adjacency[side], guide };
        let turn = (1 + expanded / 16).min(LONGEST_TURN).min(options.max_expansions - expanded);
        let mut frontier = Frontier { nodes, open: &mut heaps[side], observer: &mut () };
        let Ok(_) = frontier.advance(&mut sweep, f64::INFINITY, turn, &mut expanded);
    };
    let cost = end.map(|()| {
        scratch.walk_back(network, best.node);
        scratch.follow(network, 1, best.node);
        scratch.path_cost(network)
    });
    Answer { cost, optimal: true, algorithm: Algorithm::Bidirectional, expanded }
}
