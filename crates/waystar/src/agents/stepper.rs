//! Agents that move a tick at a time, in a world that keeps changing.

use std::fmt;

use super::traffic::Traffic;
use super::world::{Ground, World};
use crate::grid::Rules;
use crate::lattice::history::Stamp;
use crate::{Error, ErrorKind, Options};

/// Gives every agent's next cell, tick by tick, while goals, agents and walls come and go.
///
/// **It promises no collision, but it does not promise arrival.** It looks one tick ahead, so in
/// dead ends and narrow aisles agents can block each other for ever. Where all goals are known in
/// advance, a [`Query`](super::Query) finds a plan or says that it found none.
///
/// An agent with no goal, or no way to it, stands still and makes way for others. Agents may share
/// a goal. One whose own cell becomes a wall stays there until it opens.
///
/// It borrows nothing, so the map can be edited between calls. Always give it the same map.
///
/// ```
/// use waystar::agents::Stepper;
/// use waystar::grid::{Cell, Grid, Terrain};
///
/// let mut grid = Grid::new(8, 8)?;
/// let mut stepper = Stepper::new(&grid)?;
/// let robot = stepper.add(&grid, (0, 0))?;
/// stepper.set_goal(&grid, robot, (2, 0))?;
/// grid.set((1, 0), Terrain::WALL)?;
/// for _ in 0..4 {
///     stepper.step(&grid)?;
/// }
/// assert_eq!(stepper.position(robot), Some(Cell::new(2, 0)));
/// # Ok::<(), waystar::Error>(())
/// ```
pub struct Stepper<W: World> {
    rules: Rules,
    /// The map as it was last seen.
    stamp: Option<Stamp>,
    /// In the order of their numbers, which is also that of `traffic`.
    agents: Vec<Agent<W::Cell>>,
    next_number: usize,
    traffic: Traffic,
}

#[derive(Clone, Copy)]
struct Agent<Cell> {
    number: usize,
    cell: Cell,
    goal: Option<Cell>,
}

impl<W: World> Stepper<W> {
    /// A stepper with no agents, under [`World::straight_rules`].
    pub fn new(world: &W) -> Result<Self, Error> {
        Self::with_rules(world, &world.straight_rules())
    }

    /// A stepper whose agents follow these rules, diagonal steps included.
    pub fn with_rules(world: &W, rules: &Rules) -> Result<Self, Error> {
        let mut traffic = Traffic::default();
        traffic.max_bytes = Options::new().max_memory;
        let stepper =
            Self { rules: rules.clone(), stamp: None, agents: Vec::new(), next_number: 0, traffic };
        world.survey(rules, |_| Ok(stepper))
    }

    /// Holds at most about so many bytes; the default is 2 GiB. Each goal in use takes two for each
    /// open cell. A call that would need more fails with [`ErrorKind::TooLarge`].
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.traffic.max_bytes = bytes;
        self
    }

    /// Puts an agent with no goal on an open cell that no other holds, and gives its number.
    /// Numbers count from 0, and none is used twice.
    pub fn add(&mut self, world: &W, cell: impl Into<W::Cell>) -> Result<usize, Error> {
        let (cell, number) = (cell.into(), self.next_number);
        self.on_ground(world, |traffic, agents, ground| {
            let place = ground.place(cell, "cell")?;
            let node = traffic.map.node(place).filter(|_| ground.is_open(place));
            let node = node.ok_or_else(|| Error::invalid("an agent cannot stand in that cell"))?;
            if let Some(holder) = traffic.nodes.iter().position(|&held| held == node) {
                let holder = agents[holder].number;
                return Err(Error::invalid(format!("agent {holder} is in that cell already")));
            }
            traffic.add(node);
            agents.push(Agent { number, cell, goal: None });
            Ok(())
        })?;
        self.next_number += 1;
        Ok(number)
    }

    /// Takes an agent off the map.
    pub fn remove(&mut self, agent: usize) -> Result<(), Error> {
        let index = self.index(agent)?;
        self.traffic.remove(index);
        self.agents.remove(index);
        Ok(())
    }

    /// Sends an agent to a cell of the map, which need not be open yet.
    pub fn set_goal(
        &mut self,
        world: &W,
        agent: usize,
        goal: impl Into<W::Cell>,
    ) -> Result<(), Error> {
        let (index, goal) = (self.index(agent)?, goal.into());
        self.on_ground(world, |traffic, agents, ground| {
            traffic.set_goal(index, ground.place(goal, "goal")?)?;
            agents[index].goal = Some(goal);
            Ok(())
        })
    }

    /// Leaves an agent with no goal.
    pub fn clear_goal(&mut self, agent: usize) -> Result<(), Error> {
        let index = self.index(agent)?;
        self.traffic.clear_goal(index);
        self.agents[index].goal = None;
        Ok(())
    }

    /// Moves every agent by one step, or lets it wait.
    pub fn step(&mut self, world: &W) -> Result<(), Error> {
        self.on_ground(world, |traffic, agents, ground| {
            traffic.step()?;
            for (agent, &node) in agents.iter_mut().zip(&traffic.nodes) {
                agent.cell = ground.cell(traffic.map.place(node));
            }
            Ok(())
        })
    }

    /// Where an agent is, if there is one of that number.
    pub fn position(&self, agent: usize) -> Option<W::Cell> {
        Some(self.agents[self.index(agent).ok()?].cell)
    }

    /// Where an agent is going, if anywhere.
    pub fn goal(&self, agent: usize) -> Option<W::Cell> {
        self.agents[self.index(agent).ok()?].goal
    }

    /// Every agent's number and cell, the lowest number first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (usize, W::Cell)> {
        self.agents.iter().map(|agent| (agent.number, agent.cell))
    }

    /// The numbers of the agents that are at their goals.
    pub fn arrived(&self) -> impl Iterator<Item = usize> {
        self.agents.iter().filter(|agent| agent.goal == Some(agent.cell)).map(|agent| agent.number)
    }

    fn index(&self, number: usize) -> Result<usize, Error> {
        let index = self.agents.binary_search_by_key(&number, |agent| agent.number);
        index.map_err(|_| Error::new(ErrorKind::OutOfBounds, format!("there is no agent {number}")))
    }

    /// Catches up with the map's edits, and then does `job`.
    fn on_ground(
        &mut self,
        world: &W,
        job: impl FnOnce(
            &mut Traffic,
            &mut Vec<Agent<W::Cell>>,
            &dyn Ground<W::Cell>,
        ) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self { rules, stamp, agents, traffic, .. } = self;
        world.survey(rules, |ground| {
            if *stamp != Some(ground.stamp()) {
                if stamp.is_some() && ground.places() != traffic.map.places() {
                    let message = "this is not the map that the stepper was made for";
                    return Err(Error::new(ErrorKind::Outdated, message));
                }
                traffic.follow(traffic.map.renewed(ground, traffic.max_bytes)?)?;
                *stamp = Some(ground.stamp());
            }
            job(traffic, agents, ground)
        })
    }
}

impl<W: World> Clone for Stepper<W> {
    fn clone(&self) -> Self {
        let (rules, agents, traffic) =
            (self.rules.clone(), self.agents.clone(), self.traffic.clone());
        Self { rules, agents, traffic, ..*self }
    }
}

impl<W: World> fmt::Debug for Stepper<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Stepper")
            .field("agents", &self.agents.len())
            .finish_non_exhaustive()
    }
}
