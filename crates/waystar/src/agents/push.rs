//! One tick for all agents: each in turn takes its best step, and pushes whoever stands there.
//!
//! This is priority inheritance with backtracking (PIBT; Okumura, Machida, Défago and Tamura,
//! 2022), with ties broken by who would be hindered (Okumura and Nagai, 2025).

use super::crowd::Crowd;
use super::distances::FAR;
use super::roadmap::{NONE, Node, Roadmap, Step};
use crate::random::Random;
use crate::{Error, memory};

/// An agent that is looking for a step. Chains of pushes can be too long for the call stack.
#[derive(Clone, Copy, Debug)]
struct Turn {
    agent: u32,
    /// Its choices begin here, and run to those of the agent that it pushes.
    first: usize,
    tried: usize,
    /// Who follows it if it takes its first choice.
    follower: u32,
}

/// The memory of a tick, which is clean again after each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pusher {
    /// For each node, who stands there now and who will.
    holders: Vec<u32>,
    claims: Vec<u32>,
    is_crossed: Vec<bool>,
    /// For each agent.
    taken: Vec<Step>,
    turns: Vec<Turn>,
    /// Each with its rank; the lowest is tried first.
    choices: Vec<(u64, Step)>,
    random: Random,
}

const UNDECIDED: Step = Step { to: NONE, crossing: NONE };

impl Pusher {
    /// Makes room for the nodes of a map.
    pub(crate) fn fit(&mut self, map: &Roadmap) -> Result<(), Error> {
        self.holders = memory::filled(map.len(), NONE)?;
        self.claims = memory::filled(map.len(), NONE)?;
        self.is_crossed = memory::filled(map.crossings(), false)?;
        Ok(())
    }

    pub(crate) fn bytes(map: &Roadmap) -> u64 {
        (2 * size_of::<u32>() * map.len() + map.crossings()) as u64
    }

    /// Writes each agent's next node. The first agents of `order` take the `forced` steps, and the
    /// others choose in that order. Only forced steps can make this fail.
    pub(crate) fn tick(
        &mut self,
        crowd: &Crowd<'_>,
        order: &[u32],
        forced: &[Step],
        next: &mut Vec<Node>,
    ) -> bool {
        self.taken.clear();
        self.taken.resize(crowd.nodes.len(), UNDECIDED);
        crowd.nodes.iter().zip(0..).for_each(|(&node, agent)| self.holders[node as usize] = agent);

        let is_possible = order.iter().zip(forced).all(|(&agent, &to)| self.take(crowd, agent, to))
            && order.iter().all(|&agent| self.is_decided(agent) || self.decide(crowd, agent));

        next.clear();
        next.extend(self.taken.iter().map(|step| step.to));
        for (agent, &node) in crowd.nodes.iter().enumerate() {
            self.holders[node as usize] = NONE;
            if let Some(claim) = self.claims.get_mut(next[agent] as usize) {
                *claim = NONE;
            }
            self.mark_crossing(self.taken[agent], false);
        }
        is_possible
    }

    fn is_decided(&self, agent: u32) -> bool {
        self.taken[agent as usize].to != NONE
    }

    fn mark_crossing(&mut self, step: Step, is_crossed: bool) {
        if let Some(crossing) = self.is_crossed.get_mut(step.crossing as usize) {
            *crossing = is_crossed;
        }
    }

    /// Gives an agent a step, unless that collides with one that is given already.
    #[inline]
    fn take(&mut self, crowd: &Crowd<'_>, agent: u32, step: Step) -> bool {
        let holder = self.holders[step.to as usize];
        let is_free = self.claims[step.to as usize] == NONE
            && self.taken.get(holder as usize).is_none_or(|its| its.to != crowd.node(agent))
            && self.is_crossed.get(step.crossing as usize) != Some(&true);
        if is_free {
            self.give(agent, step);
        }
        is_free
    }

    #[inline]
    fn give(&mut self, agent: u32, step: Step) {
        self.claims[step.to as usize] = agent;
        self.taken[agent as usize] = step;
        self.mark_crossing(step, true);
    }

    /// Finds steps for an agent and for all that it pushes.
    fn decide(&mut self, crowd: &Crowd<'_>, agent: u32) -> bool {
        self.choices.clear();
        self.begin_turn(crowd, agent);
        while let Some(turn) = self.turns.last_mut() {
            let Turn { agent, first, tried, .. } = *turn;
            turn.tried += 1;
            let Some(&(_, step)) = self.choices.get(first + tried) else {
                // It stays, and so takes its node back from the one that pushed it.
                self.turns.pop();
                self.choices.truncate(first);
                let Some(&Turn { agent: pusher, .. }) = self.turns.last() else { return false };
                let withdrawn = std::mem::replace(&mut self.taken[pusher as usize], UNDECIDED);
                self.mark_crossing(withdrawn, false);
                self.give(agent, Step::straight(crowd.node(agent)));
                continue;
            };
            if self.take(crowd, agent, step) {
                match self.holders[step.to as usize] {
                    holder if holder == NONE || self.is_decided(holder) => break,
                    holder => self.begin_turn(crowd, holder),
                }
            }
        }
        while let Some(Turn { agent, tried, follower, .. }) = self.turns.pop() {
            if follower != NONE
                && tried == 1
                && !self.is_decided(follower)
                && let Some(step) = crowd.map.step(crowd.node(follower), crowd.node(agent))
            {
                self.take(crowd, follower, step);
            }
        }
        true
    }

    fn begin_turn(&mut self, crowd: &Crowd<'_>, agent: u32) {
        let (here, first) = (crowd.node(agent), self.choices.len());
        let has_way = crowd.distance(agent, here) != FAR;
        let mut dice = self.random.bits();
        for step in crowd.map.choices(here) {
            let distance = crowd.distance(agent, step.to);
            // Past a one-way step it might never get to its goal.
            if distance == FAR && has_way {
                continue;
            }
            dice = dice.rotate_left(7);
            let bother = if step.to == here { 0 } else { 1 + self.bother(crowd, agent, step.to) };
            self.choices.push((u64::from(distance) << 32 | bother << 8 | dice & 0xff, step));
        }
        let choices = &mut self.choices[first..];
        choices.sort_by_key(|&(rank, _)| rank);

        let is_decided = |other: u32| self.taken[other as usize].to != NONE;
        let follower = crowd.must_pass(agent, choices[0].1.to, &self.holders, is_decided);
        if follower.is_some() {
            choices.reverse();
        }
        self.turns.push(Turn { agent, first, tried: 0, follower: follower.unwrap_or(NONE) });
    }

    /// How much an agent would be in the way at `to`: of who stands there, and of its pusher.
    #[inline]
    fn bother(&self, crowd: &Crowd<'_>, agent: u32, to: Node) -> u64 {
        let here = crowd.node(agent);
        let mut bother = u64::from(self.holders[to as usize] != NONE);
        for beside in crowd.map.steps(here) {
            let other = self.holders[beside.to as usize];
            if other != NONE && beside.to != to {
                bother += 2 * u64::from(crowd.distance(other, to) < crowd.distance(other, here));
            }
        }
        bother
    }
}
