//! Agents as they stand at one tick, and which of them have to back out of a corridor.

use super::distances::Distances;
use super::roadmap::{NONE, Node, Roadmap};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crowd<'a> {
    pub map: &'a Roadmap,
    /// Both have an entry for each agent.
    pub nodes: &'a [Node],
    pub distances: &'a [&'a Distances],
}

/// What lies beyond a node of a corridor.
enum Ahead {
    DeadEnd,
    Corridor(Node),
    Junction,
}

impl Crowd<'_> {
    #[inline(always)]
    pub(crate) fn node(&self, agent: u32) -> Node {
        self.nodes[agent as usize]
    }

    #[inline(always)]
    pub(crate) fn distance(&self, agent: u32, node: Node) -> u32 {
        self.distances[agent as usize].of(node)
    }

    /// The neighbour that has to get past `agent`, whose best step is to `best`.
    ///
    /// Two agents that push each other along a corridor never pass. One has to back away to a
    /// junction with the other following (Okumura, 2023). `holders` says who is on each node.
    #[inline]
    pub(crate) fn must_pass(
        &self,
        agent: u32,
        best: Node,
        holders: &[u32],
        is_decided: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        let here = self.node(agent);
        if best == here || matches!(self.ahead([here, best], holders), Ahead::Junction) {
            return None;
        }
        let facing = Some(holders[best as usize]).filter(|&other| {
            other != NONE && !is_decided(other) && self.traps([agent, other], [here, best], holders)
        });
        let behind = || {
            let others = self.map.steps(here).iter().filter(|step| step.to != best);
            others
                .map(|step| holders[step.to as usize])
                .find(|&other| other != NONE && self.traps([other, agent], [here, best], holders))
        };
        facing.or_else(behind).filter(|_| self.leads_to_junction([best, here], holders))
    }

    /// Whether one agent would push another along a corridor, to where that one wants to come back.
    fn traps(&self, [pusher, pushed]: [u32; 2], mut pair: [Node; 2], holders: &[u32]) -> bool {
        let wants =
            |agent, [from, to]: [Node; 2]| self.distance(agent, to) < self.distance(agent, from);
        while wants(pusher, pair) {
            match self.ahead(pair, holders) {
                Ahead::Junction => return false,
                Ahead::DeadEnd => break,
                Ahead::Corridor(next) => pair = [pair[1], next],
            }
        }
        wants(pushed, [pair[1], pair[0]])
            && (self.distance(pusher, pair[0]) == 0 || wants(pusher, pair))
    }

    fn leads_to_junction(&self, mut pair: [Node; 2], holders: &[u32]) -> bool {
        let origin = pair[0];
        for _ in 0..self.map.len() {
            if pair[1] == origin || self.map.step(pair[1], pair[0]).is_none() {
                break;
            }
            match self.ahead(pair, holders) {
                Ahead::Junction => return true,
                Ahead::DeadEnd => break,
                Ahead::Corridor(next) => pair = [pair[1], next],
            }
        }
        false
    }

    #[inline]
    fn ahead(&self, [from, to]: [Node; 2], holders: &[u32]) -> Ahead {
        // A niche in which an agent has arrived gives no room to pass.
        let is_filled = |node: Node| {
            let holder = holders[node as usize];
            holder != NONE && self.map.steps(node).len() == 1 && self.distance(holder, node) == 0
        };
        let ends = self.map.steps(to).iter().map(|step| step.to);
        let mut exits = ends.filter(|&node| node != from && !is_filled(node));
        match (exits.next(), exits.next()) {
            (None, _) => Ahead::DeadEnd,
            (Some(next), None) => Ahead::Corridor(next),
            _ => Ahead::Junction,
        }
    }
}
