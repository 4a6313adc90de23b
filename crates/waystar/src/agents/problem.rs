//! What the solvers are given, and what they give.

use super::distances::Distances;
use super::roadmap::{Node, Roadmap, Step};

/// An agent's node at each tick, up to its last arrival.
pub(crate) type Path = Vec<Node>;

/// No two agents have one start or one goal, and each could reach its goal alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Problem<'a> {
    pub map: &'a Roadmap,
    pub starts: &'a [Node],
    pub goals: &'a [Node],
    /// Whole tables, one for each agent.
    pub distances: &'a [Distances],
}

impl Problem<'_> {
    pub(crate) fn agents(&self) -> usize {
        self.starts.len()
    }

    /// The ticks that an agent would need alone.
    pub(crate) fn alone(&self, agent: usize) -> u32 {
        self.distances[agent].of(self.starts[agent])
    }

    /// The steps that take an agent nearer to its goal.
    pub(crate) fn steps_ahead(&self, agent: usize, from: Node) -> impl Iterator<Item = &Step> {
        let distances = &self.distances[agent];
        self.map.steps(from).iter().filter(move |step| distances.of(step.to) < distances.of(from))
    }

    pub(crate) fn lower_bound(&self) -> u64 {
        (0..self.agents()).map(|agent| u64::from(self.alone(agent))).sum()
    }

    /// The paths through some ticks, the last of which has every agent at its goal.
    pub(crate) fn paths(&self, ticks: &[&[Node]]) -> Vec<Path> {
        let path = |(agent, &goal): (usize, &Node)| {
            let last_away = ticks.iter().rposition(|nodes| nodes[agent] != goal);
            let arrival = last_away.map_or(0, |tick| tick + 1);
            ticks[..=arrival].iter().map(|nodes| nodes[agent]).collect()
        };
        self.goals.iter().enumerate().map(path).collect()
    }
}

pub(crate) fn cost<T>(path: &[T]) -> u32 {
    path.len() as u32 - 1
}

pub(crate) fn sum_of_costs<T>(paths: &[Vec<T>]) -> u64 {
    paths.iter().map(|path| u64::from(cost(path))).sum()
}
