//! Plans all agents anew, one after another and the shortest trip first.
//!
//! Where there is room, this comes within a few percent of the best in one pass. In a crowd it
//! fails, which is why the first plan is made another way.

use std::cmp::Reverse;

use super::problem::{Path, Problem};
use super::timetable::{FOREVER, Timetable};
use super::weave::{Failure, Weaver};
use crate::Error;

/// The pass is given up once it has taken back the path of one agent in so many.
const AGENTS_PER_EVICTION: usize = 4;

pub(crate) struct Afresh {
    pub paths: Vec<Path>,
    pub table: Timetable,
    /// Those with no path, the next one last.
    waiting: Vec<u32>,
    evictions_left: usize,
}

pub(crate) enum Pass {
    Going,
    Done,
    Failed,
}

impl Afresh {
    pub(crate) fn new(problem: &Problem<'_>) -> Result<Self, Error> {
        let mut waiting: Vec<u32> = (0..problem.agents() as u32).collect();
        waiting.sort_by_key(|&agent| Reverse(problem.alone(agent as usize)));
        Ok(Self {
            paths: vec![Path::new(); waiting.len()],
            table: Timetable::new(problem.map)?,
            evictions_left: waiting.len() / AGENTS_PER_EVICTION,
            waiting,
        })
    }

    /// Plans one more agent, or makes room for it.
    pub(crate) fn advance(&mut self, problem: &Problem<'_>, weaver: &mut Weaver) -> Pass {
        let Some(agent) = self.waiting.pop() else { return Pass::Done };
        let index = agent as usize;
        let blockers = match weaver.weave(problem, &mut self.table, index, u64::MAX) {
            Ok(path) => {
                self.table.add(problem.map, agent, &path);
                self.paths[index] = path;
                return Pass::Going;
            }
            Err(Failure::RunOver) => {
                Vec::from_iter(self.table.at(problem.starts[index]).visits.first().map(|v| v.agent))
            }
            Err(Failure::Late) => self.parked_in_the_way(problem, index),
        };
        if blockers.is_empty() || blockers.len() > self.evictions_left {
            return Pass::Failed;
        }
        self.evictions_left -= blockers.len();
        for &blocker in &blockers {
            self.table.remove(problem.map, &self.paths[blocker as usize]);
        }
        self.waiting.extend(blockers.into_iter().chain([agent]));
        Pass::Going
    }

    /// The agents whose goals lie on a shortest path of this one.
    fn parked_in_the_way(&self, problem: &Problem<'_>, agent: usize) -> Vec<u32> {
        let is_taken = |&node: &u32| self.table.at(node).free_from == FOREVER;
        let next =
            |&node: &u32| problem.steps_ahead(agent, node).map(|s| s.to).min_by_key(is_taken);
        let way = std::iter::successors(Some(problem.starts[agent]), next);
        way.filter_map(|node| self.table.at(node).agent_at(FOREVER - 1)).collect()
    }
}
