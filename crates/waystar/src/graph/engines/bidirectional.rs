//! Dijkstra's algorithm from both ends: the fastest search that needs no set-up.

use super::request::{Answer, Request};
use super::scratch::{Path, Side, Store};
use super::walk::{Guide, Walk};
use crate::graph::network::Direction;
use crate::search::best_first::CHECK_EVERY;
use crate::{Algorithm, Error, Reason};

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

pub(super) fn search(
    request: &Request<'_>,
    sides: &mut [Side; 3],
    path: &mut Path,
) -> Result<Answer, Error> {
    let Request { network, start, goals, options, avoided, .. } = *request;
    sides[0].reserve(network, Direction::Forward)?;
    sides[1].reserve(network, Direction::Backward)?;
    sides[0].begin(network.nodes, &[start]);
    sides[1].begin(network.nodes, goals);
    let adjacency = [Direction::Forward, Direction::Backward].map(|way| network.adjacency(way));
    let cost = if request.is_goal(start) { 0.0 } else { f64::INFINITY };
    let (mut best, mut expanded, mut next_check) = (Meeting { cost, node: start }, 0, CHECK_EVERY);
    let end = loop {
        // No way that is still unknown costs less than this.
        let bound = sides[0].open.least() + sides[1].open.least();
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
        let side = usize::from(sides[1].open.len() < sides[0].open.len());
        let [own, other] = sides.get_disjoint_mut([side, 1 - side]).expect("two sides");
        let guide = Lookout { other_side: &other.store, best: &mut best };
        let mut walk = Walk { adjacency: adjacency[side], avoided, guide, stride: expanded };
        let turn = (1 + expanded / 16).min(LONGEST_TURN).min(options.max_expansions - expanded);
        let Ok(_) = own.frontier().advance(&mut walk, f64::INFINITY, turn, &mut expanded);
    };
    let cost = end.map(|()| {
        path.walk_back(network, &sides[0].store, best.node);
        path.follow(network, &sides[1].store, best.node);
        path.cost(network)
    });
    Ok(Answer { cost, optimal: true, algorithm: Algorithm::Bidirectional, expanded })
}
