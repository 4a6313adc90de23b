//! The state of a stepper: agents on a roadmap, and the distances to the goals that they have now.

use foldhash::HashMap;

use super::crowd::Crowd;
use super::distances::{Distances, FAR};
use super::push::Pusher;
use super::roadmap::{Node, Roadmap};
use crate::{Error, ErrorKind};

/// The place that some agents are going to.
#[derive(Clone, Default)]
struct Goal {
    place: u32,
    agents: usize,
    /// Absent until the place has been open.
    distances: Option<Distances>,
}

#[derive(Clone, Copy, Default)]
struct Errand {
    /// An index into the goals.
    goal: Option<usize>,
    /// The ticks since it was last at its goal. Whoever has most chooses first.
    age: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Traffic {
    pub map: Roadmap,
    pub max_bytes: u64,
    /// Both have an entry for each agent.
    pub nodes: Vec<Node>,
    errands: Vec<Errand>,
    /// The agents as they chose at the last tick, which is nearly right for the next.
    order: Vec<u32>,
    goals: Vec<Goal>,
    goal_at: HashMap<u32, usize>,
    unused_goals: Vec<usize>,
    pusher: Pusher,
    queue: Vec<Node>,
}

impl Traffic {
    /// Moves on to the roadmap of an edited map, if there was room for one.
    pub(crate) fn follow(&mut self, map: Option<Roadmap>) -> Result<(), Error> {
        let map = map.ok_or_else(|| self.too_large())?;
        self.check_room(&map, self.goal_at.len())?;
        self.pusher.fit(&map)?;
        let changed = map.changed_since(&self.map);
        for distances in self.goals.iter_mut().filter_map(|goal| goal.distances.as_mut()) {
            distances.repair(&map, &changed);
        }
        self.map = map;
        Ok(())
    }

    fn check_room(&self, map: &Roadmap, goals: usize) -> Result<(), Error> {
        let bytes = map.bytes() + Pusher::bytes(map) + goals as u64 * Distances::least_bytes(map);
        if bytes > self.max_bytes { Err(self.too_large()) } else { Ok(()) }
    }

    fn too_large(&self) -> Error {
        let limit = self.max_bytes;
        let message = format!("the map and the goals need more than the stepper's {limit} bytes");
        Error::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn add(&mut self, node: Node) {
        self.order.push(self.nodes.len() as u32);
        self.nodes.push(node);
        self.errands.push(Errand::default());
    }

    pub(crate) fn remove(&mut self, agent: usize) {
        self.clear_goal(agent);
        self.nodes.remove(agent);
        self.errands.remove(agent);
        self.order.retain(|&other| other as usize != agent);
        self.order.iter_mut().for_each(|other| *other -= u32::from(*other as usize > agent));
    }

    pub(crate) fn set_goal(&mut self, agent: usize, place: u32) -> Result<(), Error> {
        let old = self.errands[agent].goal.map(|goal| &self.goals[goal]);
        if old.is_some_and(|old| old.place == place) {
            return Ok(());
        }
        if !self.goal_at.contains_key(&place) && old.is_none_or(|old| old.agents > 1) {
            self.check_room(&self.map, self.goal_at.len() + 1)?;
        }
        // One that chases a moving goal keeps its age, or it would always choose last.
        let age = self.errands[agent].age;
        self.clear_goal(agent);
        let goal = *self.goal_at.entry(place).or_insert_with(|| {
            self.unused_goals.pop().unwrap_or_else(|| {
                self.goals.push(Goal::default());
                self.goals.len() - 1
            })
        });
        self.goals[goal].place = place;
        self.goals[goal].agents += 1;
        self.errands[agent] = Errand { goal: Some(goal), age };
        Ok(())
    }

    pub(crate) fn clear_goal(&mut self, agent: usize) {
        let Some(index) = std::mem::take(&mut self.errands[agent]).goal else { return };
        let goal = &mut self.goals[index];
        goal.agents -= 1;
        if goal.agents == 0 {
            goal.distances = None;
            self.goal_at.remove(&goal.place);
            self.unused_goals.push(index);
        }
    }

    pub(crate) fn step(&mut self) -> Result<(), Error> {
        self.look_around()?;
        let Self { map, nodes, errands, order, goals, pusher, .. } = self;
        let nowhere = Distances::default();
        let table = |errand: &Errand| goals[errand.goal?].distances.as_ref();
        let distances = Vec::from_iter(errands.iter().map(|e| table(e).unwrap_or(&nowhere)));
        order.sort_by_key(|&agent| std::cmp::Reverse(errands[agent as usize].age));

        let mut next = Vec::with_capacity(nodes.len());
        let has_moved =
            pusher.tick(&Crowd { map, nodes, distances: &distances }, order, &[], &mut next);
        assert!(has_moved, "agents that are not forced can always wait");
        for ((errand, distances), &node) in errands.iter_mut().zip(distances).zip(&next) {
            errand.age = match distances.of(node) {
                0 | FAR => 0,
                _ => errand.age.saturating_add(1),
            };
        }
        *nodes = next;
        Ok(())
    }

    /// Searches from each goal until its agents know the distance of every step that they have.
    fn look_around(&mut self) -> Result<(), Error> {
        let Self { map, nodes, errands, goals, queue, .. } = self;
        for (errand, &node) in errands.iter().zip(&*nodes) {
            let Some(goal) = errand.goal.map(|goal| &mut goals[goal]) else { continue };
            if goal.distances.is_none() {
                let new = |node| Distances::new(map, node);
                goal.distances = map.node(goal.place).map(new).transpose()?;
            }
            if let Some(distances) = &mut goal.distances {
                let is_enough =
                    |table: &Distances| map.choices(node).all(|step| table.of(step.to) != FAR);
                distances.spread(map, queue, is_enough)?;
            }
        }
        Ok(())
    }
}
