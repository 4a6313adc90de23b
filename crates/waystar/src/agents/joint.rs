//! The best plan for a few agents: A* over the states of all of them at once.
//!
//! An agent pays for each tick until it *settles* at its goal, and then never moves again. A state
//! has thousands of successors, so an expansion makes only those of one f, and comes back for the
//! dearer ones (partial expansion; Felner and others, 2012).

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::distances::FAR;
use super::problem::{Path, Problem};
use super::roadmap::{NONE, Node, Step};
use super::watch::Watch;
use crate::Reason;

const MOST_AGENTS: usize = 8;
const WORK_PER_REPORT: u64 = 1 << 16;

/// Each agent's node, and whether it has settled.
type Key = u128;

#[derive(Clone, Copy)]
struct State {
    key: Key,
    /// Its f: the ticks paid so far, and those that each agent would still need alone.
    sum: u64,
    parent: u32,
}

/// What one agent may do in a tick.
#[derive(Clone, Copy)]
struct Choice {
    /// How much it adds to f.
    loss: u64,
    step: Step,
    key: Key,
}

pub(crate) struct Joint<'a> {
    problem: Problem<'a>,
    /// The bits of an agent in a key.
    width: usize,
    states: Vec<State>,
    known: HashTable<u32>,
    /// By f, the states that may have successors of that f.
    open: BTreeMap<u64, Vec<u32>>,
    /// No plan has a lower sum.
    pub lower_bound: u64,
    work: u64,
}

/// A state that is being expanded.
#[derive(Default)]
struct Expansion {
    nodes: Vec<Node>,
    /// For each agent, the least loss first.
    choices: [Vec<Choice>; MOST_AGENTS],
    taken: Vec<Step>,
    successors: Vec<Key>,
    /// The least by which any combination overshot the loss that was asked for.
    overshoot: u64,
    work: u64,
}

impl<'a> Joint<'a> {
    /// Gives nothing where the agents are too many.
    pub(crate) fn new(problem: Problem<'a>) -> Option<Self> {
        let width = problem.map.len().max(1).ilog2() as usize + 2;
        (problem.agents() <= MOST_AGENTS.min(Key::BITS as usize / width)).then(|| {
            let mut search = Self {
                problem,
                width,
                states: Vec::new(),
                known: HashTable::new(),
                open: BTreeMap::new(),
                lower_bound: problem.lower_bound(),
                work: 0,
            };
            let parts = problem.starts.iter().enumerate();
            let key = parts.map(|(agent, &start)| search.part(agent, start, false)).sum();
            search.reach(State { key, sum: search.lower_bound, parent: NONE });
            search
        })
    }

    /// Looks for the best plan, if its sum is below `to_beat`. [`Reason::Disconnected`] says that
    /// there is none such.
    pub(crate) fn run(
        &mut self,
        to_beat: u64,
        max_work: u64,
        max_bytes: u64,
        watch: &Watch<'_>,
    ) -> Result<Vec<Path>, Reason> {
        let (mut expansion, mut next_report) = (Expansion::default(), 0);
        while let Some(mut bucket) = self.open.first_entry().filter(|first| *first.key() < to_beat)
        {
            let sum = *bucket.key();
            let Some(index) = bucket.get_mut().pop() else {
                bucket.remove();
                continue;
            };
            self.lower_bound = sum;
            let state = self.states[index as usize];
            self.list_choices(state.key, &mut expansion);
            if expansion.nodes == self.problem.goals {
                return Ok(self.paths(index));
            }
            if self.work >= next_report {
                next_report = self.work + WORK_PER_REPORT;
                watch.report("trying every plan", self.states.len() as u64, 0)?;
            }
            if self.work >= max_work {
                return Err(Reason::Budget);
            }
            expansion.combine(0, sum - state.sum);
            self.work += std::mem::take(&mut expansion.work);
            if self.bytes(expansion.successors.len()) > max_bytes {
                return Err(Reason::Memory);
            }
            if let Some(later) = sum.checked_add(expansion.overshoot).filter(|&f| f < to_beat) {
                self.open.entry(later).or_default().push(index);
            }
            for key in expansion.successors.drain(..) {
                self.reach(State { key, sum, parent: index });
            }
        }
        self.lower_bound = to_beat;
        Err(Reason::Disconnected)
    }

    /// With so many more states. A list that grows is held three times over.
    fn bytes(&self, more: usize) -> u64 {
        let states = self.states.len() + more;
        let per_state = size_of::<State>() + 3 * size_of::<u32>();
        if states < NONE as usize { 3 * states as u64 * per_state as u64 } else { u64::MAX }
    }

    fn part(&self, agent: usize, node: Node, is_settled: bool) -> Key {
        (Key::from(node) << 1 | Key::from(is_settled)) << (agent * self.width)
    }

    fn agents(&self, key: Key) -> impl Iterator<Item = (Node, bool)> {
        let parts = (0..self.problem.agents())
            .map(move |agent| key >> (agent * self.width) & ((1 << self.width) - 1));
        parts.map(|part| ((part >> 1) as Node, part & 1 == 1))
    }

    fn list_choices(&self, key: Key, expansion: &mut Expansion) {
        expansion.nodes.clear();
        expansion.overshoot = u64::MAX;
        for (agent, (node, is_settled)) in self.agents(key).enumerate() {
            let (choices, distances) =
                (&mut expansion.choices[agent], &self.problem.distances[agent]);
            expansion.nodes.push(node);
            choices.clear();
            if node == self.problem.goals[agent] {
                let key = self.part(agent, node, true);
                choices.push(Choice { loss: 0, step: Step::straight(node), key });
            }
            let steps = self.problem.map.choices(node).filter(|_| !is_settled);
            choices.extend(steps.filter(|step| distances.of(step.to) != FAR).map(|step| Choice {
                loss: (1 + distances.of(step.to) - distances.of(node)).into(),
                step,
                key: self.part(agent, step.to, false),
            }));
            choices.sort_by_key(|choice| choice.loss);
            expansion.work += choices.len() as u64;
        }
    }

    /// States are made in the order of f, so the first way to one is a cheapest.
    fn reach(&mut self, state: State) {
        let (states, hash) = (&mut self.states, |key| FixedState::default().hash_one(key));
        let is_it = |&index: &u32| states[index as usize].key == state.key;
        if self.known.find(hash(state.key), is_it).is_none() {
            let index = states.len() as u32;
            states.push(state);
            self.known.insert_unique(hash(state.key), index, |&at| hash(states[at as usize].key));
            self.open.entry(state.sum).or_default().push(index);
        }
    }

    fn paths(&self, last: u32) -> Vec<Path> {
        let state = |index: u32| self.states.get(index as usize);
        let way = std::iter::successors(state(last), |later| state(later.parent));
        let ticks: Vec<Vec<Node>> =
            way.map(|state| self.agents(state.key).map(|(node, _)| node).collect()).collect();
        self.problem.paths(&Vec::from_iter(ticks.iter().rev().map(Vec::as_slice)))
    }
}

impl Expansion {
    /// Lists the ways for the agents that have taken no step yet to lose exactly `loss`.
    fn combine(&mut self, key: Key, loss: u64) {
        let agent = self.taken.len();
        let is_last = agent + 1 == self.nodes.len();
        for index in 0..self.choices[agent].len() {
            let choice = self.choices[agent][index];
            if choice.loss > loss {
                self.overshoot = self.overshoot.min(choice.loss - loss);
                return;
            }
            self.work += 1;
            if (is_last && choice.loss < loss) || self.collides(agent, choice.step) {
                continue;
            }
            if is_last {
                self.successors.push(key | choice.key);
            } else {
                self.taken.push(choice.step);
                self.combine(key | choice.key, loss - choice.loss);
                self.taken.pop();
            }
        }
    }

    fn collides(&self, agent: usize, step: Step) -> bool {
        self.taken.iter().zip(&self.nodes).any(|(other, &from)| {
            other.to == step.to
                || (other.to == self.nodes[agent] && from == step.to)
                || (other.crossing == step.crossing && step.crossing != NONE)
        })
    }
}
