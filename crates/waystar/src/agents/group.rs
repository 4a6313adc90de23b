//! Picks agents that are in each other's way, to be planned anew together.

use super::problem::{Path, Problem, cost};
use super::timetable::Timetable;
use crate::random::Random;

/// The leader of a group is the most delayed of so many agents.
const CONTENDERS: usize = 3;

/// Who is planned first, and so has the free choice.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    /// The others find them at their goals, and go round. This suits open maps.
    ShortestFirst,
    LeaderFirst,
    Shuffled,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tactic {
    pub size: usize,
    pub order: Order,
    /// Whether to take all who cross a goal late, or only the last.
    pub clears_goal: bool,
}

pub(crate) struct Picker<'a> {
    pub problem: &'a Problem<'a>,
    pub paths: &'a [Path],
    pub table: &'a Timetable,
    pub random: &'a mut Random,
    pub tactic: Tactic,
}

impl Picker<'_> {
    /// Some agent has to be delayed.
    pub(crate) fn pick(&mut self) -> Vec<u32> {
        let mut group = vec![self.leader()];
        for _ in 0..2 * self.tactic.size {
            if group.len() >= self.tactic.size {
                break;
            }
            let member = group[self.random.below(group.len())];
            self.add_goal_crossers(member, &mut group);
            self.add_blockers(member, &mut group);
        }
        // Agents that stand in no shortest way may still fill the only room to step aside.
        if group.len() < self.tactic.size {
            let bystander = self.random.below(self.paths.len()) as u32;
            self.add(Some(bystander), &mut group);
        }
        match self.tactic.order {
            Order::ShortestFirst => group.sort_by_key(|&agent| self.problem.alone(agent as usize)),
            Order::LeaderFirst => self.random.shuffle(&mut group[1..]),
            Order::Shuffled => self.random.shuffle(&mut group),
        }
        group
    }

    fn leader(&mut self) -> u32 {
        let delay = |&agent: &usize| cost(&self.paths[agent]) - self.problem.alone(agent);
        let drawn = std::iter::repeat_with(|| self.random.below(self.paths.len()));
        drawn.filter(|agent| delay(agent) > 0).take(CONTENDERS).max_by_key(delay).unwrap_or(0)
            as u32
    }

    fn add(&self, agent: Option<u32>, group: &mut Vec<u32>) {
        if group.len() < self.tactic.size {
            group.extend(agent.filter(|agent| !group.contains(agent)));
        }
    }

    /// An agent has not arrived until the last of the others has passed its goal.
    fn add_goal_crossers(&self, agent: u32, group: &mut Vec<u32>) {
        let soonest = match self.tactic.clears_goal {
            true => self.problem.alone(agent as usize),
            false => cost(&self.paths[agent as usize]).saturating_sub(1),
        };
        let visits = self.table.at(self.problem.goals[agent as usize]).visits.iter().rev();
        visits.take_while(|visit| visit.until > soonest).for_each(|visit| {
            self.add(Some(visit.agent), group);
        });
    }

    /// Those whom an agent would meet if it went straight to its goal from a point of its path.
    fn add_blockers(&mut self, agent: u32, group: &mut Vec<u32>) {
        let (path, distances) =
            (&self.paths[agent as usize], &self.problem.distances[agent as usize]);
        // Early points have more to gain.
        let latest = self.random.below(path.len());
        let first = self.random.below(latest + 1);
        let (mut node, mut tick) = (path[first], first as u32);
        while group.len() < self.tactic.size && tick + distances.of(node) < cost(path) {
            let ahead = || self.problem.steps_ahead(agent as usize, node);
            let Some(step) = ahead().nth(self.random.below(ahead().count())) else { return };
            let (here, there) = (self.table.at(node), self.table.at(step.to));
            let comes_here = |&other: &u32| here.agent_at(tick + 1) == Some(other);
            self.add(there.agent_at(tick + 1), group);
            self.add(there.agent_at(tick).filter(comes_here), group);
            self.add(self.table.crossings.get(&(step.crossing, tick + 1)).copied(), group);
            (node, tick) = (step.to, tick + 1);
        }
    }
}
