//! A first plan: a depth-first search over whole ticks (LaCAM; Okumura, 2023).
//!
//! A tick has too many successors to list, so pushing proposes one. Each time the search comes back
//! to a tick, it forces other steps on its first agents. In the end it has tried them all, so it
//! finds a plan wherever there is one.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::crowd::Crowd;
use super::problem::{Path, Problem};
use super::push::Pusher;
use super::roadmap::{Node, Step};
use super::watch::Watch;
use crate::random::Random;
use crate::{Error, Reason};

/// One in so many returns to a known tick starts again from the first, to get out of a dead end.
const RETURNS_PER_RESTART: usize = 1000;
const WORK_PER_REPORT: u64 = 1 << 14;

/// Where all agents are at once.
struct Tick {
    /// Each agent's node, and then the agents in the order in which they choose.
    numbers: Box<[u32]>,
    parent: usize,
    hash: u64,
    /// How many agents are forced, and which combination of their steps comes next.
    forced: usize,
    combination: u64,
}

impl Tick {
    fn nodes(&self) -> &[Node] {
        &self.numbers[..self.numbers.len() / 2]
    }

    fn order(&self) -> &[u32] {
        &self.numbers[self.numbers.len() / 2..]
    }
}

pub(crate) struct FirstPlan<'a> {
    problem: Problem<'a>,
    /// The agents that have furthest to go come first.
    first_order: Vec<u32>,
    ticks: Vec<Tick>,
    known: HashTable<usize>,
    stack: Vec<usize>,
    pusher: Pusher,
    random: Random,
    /// The steps that single agents have chosen.
    pub work: u64,
}

impl<'a> FirstPlan<'a> {
    pub(crate) fn new(problem: Problem<'a>) -> Result<Self, Error> {
        let mut first_order: Vec<u32> = (0..problem.agents() as u32).collect();
        first_order.sort_by_key(|&agent| std::cmp::Reverse(problem.alone(agent as usize)));
        let mut search = Self {
            problem,
            first_order,
            ticks: Vec::new(),
            known: HashTable::new(),
            stack: Vec::new(),
            pusher: Pusher::default(),
            random: Random::new(1),
            work: 0,
        };
        search.pusher.fit(problem.map)?;
        search.enter(problem.starts, 0);
        Ok(search)
    }

    /// Searches until [`work`](Self::work) has grown to `max_work`.
    pub(crate) fn run(
        &mut self,
        max_work: u64,
        max_bytes: u64,
        watch: &Watch<'_>,
    ) -> Result<Vec<Path>, Reason> {
        let Problem { map, goals, distances, .. } = self.problem;
        let distances: Vec<_> = distances.iter().collect();
        let (mut forced, mut next, mut next_report) = (Vec::new(), Vec::new(), 0);
        while let Some(&top) = self.stack.last() {
            if self.ticks[top].nodes() == goals {
                return Ok(self.paths(top));
            }
            if self.work >= next_report {
                next_report = self.work + WORK_PER_REPORT;
                let arrived = self.ticks[top].nodes().iter().zip(goals).filter(|(a, b)| a == b);
                watch.report("finding a first plan", arrived.count() as u64, goals.len() as u64)?;
            }
            if self.work >= max_work {
                return Err(Reason::Budget);
            }
            if self.bytes() > max_bytes {
                return Err(Reason::Memory);
            }
            if !self.force(top, &mut forced) {
                self.stack.pop();
                continue;
            }
            self.work += goals.len() as u64;
            let tick = &self.ticks[top];
            let crowd = Crowd { map, nodes: tick.nodes(), distances: &distances };
            if self.pusher.tick(&crowd, tick.order(), &forced, &mut next) {
                self.enter(&next, top);
            }
        }
        Err(Reason::Disconnected)
    }

    /// Counts the growing lists twice, and the ticks once more for the paths that they become.
    pub(crate) fn bytes(&self) -> u64 {
        let numbers = 3 * size_of::<u32>() * self.problem.agents();
        let per_tick = numbers + 2 * (size_of::<Tick>() + 2 * size_of::<usize>());
        self.ticks.len() as u64 * per_tick as u64 + 2 * size_of_val(&self.stack[..]) as u64
    }

    /// Lists the next steps to force at a tick, unless all have been tried.
    fn force(&mut self, tick: usize, steps: &mut Vec<Step>) -> bool {
        let mut dice = Random::new(tick as u64);
        let tick = &mut self.ticks[tick];
        let Some(agents) = tick.order().get(..tick.forced) else { return false };
        steps.clear();
        let (mut rest, mut is_last) = (tick.combination, true);
        for &agent in agents {
            let here = tick.nodes()[agent as usize];
            let choices = self.problem.map.steps(here);
            let count = choices.len() + 1;
            let digit = (rest % count as u64) as usize;
            (rest, is_last) = (rest / count as u64, is_last && digit + 1 == count);
            let choice = choices.get((digit + dice.below(count)) % count);
            steps.push(choice.copied().unwrap_or(Step::straight(here)));
        }
        tick.combination += 1;
        if is_last {
            (tick.forced, tick.combination) = (tick.forced + 1, 0);
        }
        true
    }

    fn enter(&mut self, nodes: &[Node], parent: usize) {
        let hash = FixedState::default().hash_one(nodes);
        if let Some(&known) = self.known.find(hash, |&tick| self.ticks[tick].nodes() == nodes) {
            let next = if self.random.below(RETURNS_PER_RESTART) == 0 { 0 } else { known };
            if next != parent {
                self.stack.push(next);
            }
            return;
        }
        // Whoever has been away from its goal for longest chooses first.
        let is_away =
            |agent: &&u32| nodes[**agent as usize] != self.problem.goals[**agent as usize];
        let earlier = self.ticks.get(parent).map_or(&self.first_order[..], Tick::order);
        let mut numbers = Vec::with_capacity(2 * nodes.len());
        numbers.extend(nodes);
        numbers.extend(earlier.iter().filter(is_away));
        numbers.extend(self.first_order.iter().filter(|agent| !is_away(agent)));

        let index = self.ticks.len();
        self.ticks.push(Tick { numbers: numbers.into(), parent, hash, forced: 0, combination: 0 });
        self.known.insert_unique(hash, index, |&tick| self.ticks[tick].hash);
        self.stack.push(index);
    }

    fn paths(&self, last: usize) -> Vec<Path> {
        let parent = |&tick: &usize| (tick != 0).then(|| self.ticks[tick].parent);
        let mut ticks: Vec<_> =
            std::iter::successors(Some(last), parent).map(|at| self.ticks[at].nodes()).collect();
        ticks.reverse();
        self.problem.paths(&ticks)
    }
}
