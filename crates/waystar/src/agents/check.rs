//! Finds the first conflict in a plan, whoever made it.

use std::fmt;

use foldhash::HashMap;

use super::roadmap::{NONE, Step};
use super::world::Ground;
use crate::search::named_choices;

named_choices! {
    /// What is wrong with a plan.
    pub enum ConflictKind as "conflict" {
        /// A path begins elsewhere than at the agent's start.
        WrongStart = "wrong-start",
        /// A path ends elsewhere than at the agent's goal.
        WrongGoal = "wrong-goal",
        /// An agent is in a closed cell, or off the map.
        Blocked = "blocked",
        /// No step leads from an agent's cell to its next.
        IllegalStep = "illegal-step",
        /// Two agents are in one cell.
        SameCell = "same-cell",
        /// Two agents change places.
        Swap = "swap",
        /// The diagonal steps of two agents cross.
        Cross = "cross",
    }
}

/// The first thing that is wrong with a plan; see [`Query::check`](super::Query::check).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict<Cell> {
    /// What is wrong.
    pub kind: ConflictKind,
    /// When. A step has the tick at which it ends.
    pub tick: usize,
    /// The agent at fault, counted from 0.
    pub agent: usize,
    /// The agent that it collides with, if any.
    pub other: Option<usize>,
    /// Where `agent` is at that tick.
    pub cell: Cell,
}

impl<Cell> Conflict<Cell> {
    /// The same conflict with its cell in other terms, such as a map's units.
    pub fn map_cell<Other>(self, convert: impl FnOnce(Cell) -> Other) -> Conflict<Other> {
        let Self { kind, tick, agent, other, cell } = self;
        Conflict { kind, tick, agent, other, cell: convert(cell) }
    }
}

impl<Cell: fmt::Display> fmt::Display for Conflict<Cell> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, tick, agent, other, cell } = self;
        let other = other.unwrap_or(*agent);
        let what = match kind {
            ConflictKind::WrongStart => format!("begins at {cell}, which is not its start"),
            ConflictKind::WrongGoal => format!("ends at {cell}, which is not its goal"),
            ConflictKind::Blocked => format!("is at {cell}, where it cannot stand"),
            ConflictKind::IllegalStep => format!("comes to {cell} by a step that is not allowed"),
            ConflictKind::SameCell => format!("shares {cell} with agent {other}"),
            ConflictKind::Swap => format!("comes to {cell} by swapping with agent {other}"),
            ConflictKind::Cross => format!("comes to {cell} across the step of agent {other}"),
        };
        write!(formatter, "at tick {tick}, agent {agent} {what}")
    }
}

/// There is a path for each trip, and none is empty. The time taken is that of the cells listed,
/// however long some agents have been parked.
pub(super) fn first_conflict<Cell: Copy + Eq>(
    ground: &dyn Ground<Cell>,
    trips: &[[Cell; 2]],
    paths: &[&[Cell]],
) -> Option<Conflict<Cell>> {
    let mut scene =
        Scene { ground, places: vec![NONE; paths.len()], tick: Tick::default(), steps: Vec::new() };
    let mut parked = HashMap::<u32, usize>::default();
    let mut moving = Vec::from_iter(0..paths.len());
    let mut tick = 0;
    while !moving.is_empty() {
        scene.tick = Tick::default();
        for &agent in &moving {
            let ([start, goal], cell) = (trips[agent], paths[agent][tick]);
            let is_last = tick + 1 == paths[agent].len();
            let fault = (tick == 0 && cell != start)
                .then_some((ConflictKind::WrongStart, None))
                .or_else(|| scene.enter(agent, cell, &parked).err())
                .or((is_last && cell != goal).then_some((ConflictKind::WrongGoal, None)));
            if let Some((kind, other)) = fault {
                return Some(Conflict { kind, tick, agent, other, cell });
            }
        }
        tick += 1;
        let arrived = moving.extract_if(.., |&mut agent| paths[agent].len() == tick);
        parked.extend(arrived.map(|agent| (scene.places[agent], agent)));
    }
    None
}

/// The steps of one tick so far.
#[derive(Default)]
struct Tick {
    /// By place, who came there and from where.
    arrivals: HashMap<u32, (usize, u32)>,
    crossers: HashMap<u32, usize>,
}

struct Scene<'a, Cell> {
    ground: &'a dyn Ground<Cell>,
    /// Where each agent was last seen.
    places: Vec<u32>,
    tick: Tick,
    steps: Vec<Step>,
}

impl<Cell> Scene<'_, Cell> {
    fn enter(
        &mut self,
        agent: usize,
        cell: Cell,
        parked: &HashMap<u32, usize>,
    ) -> Result<(), (ConflictKind, Option<usize>)> {
        let to = self.ground.place(cell, "cell").ok().filter(|&place| self.ground.is_open(place));
        let to = to.ok_or((ConflictKind::Blocked, None))?;
        let from = std::mem::replace(&mut self.places[agent], to);
        let mut crossing = NONE;
        if from != NONE && from != to {
            self.ground.list_steps(from, &mut self.steps);
            let step = self.steps.iter().find(|step| step.to == to);
            crossing = step.ok_or((ConflictKind::IllegalStep, None))?.crossing;
        }
        let Tick { arrivals, crossers } = &mut self.tick;
        let earlier = arrivals.insert(to, (agent, from)).map(|(other, _)| other);
        if let Some(other) = earlier.or(parked.get(&to).copied()) {
            return Err((ConflictKind::SameCell, Some(other)));
        }
        match arrivals.get(&from) {
            Some(&(other, source)) if other != agent && source == to => {
                Err((ConflictKind::Swap, Some(other)))
            }
            _ if crossing == NONE => Ok(()),
            _ => crossers
                .insert(crossing, agent)
                .map_or(Ok(()), |other| Err((ConflictKind::Cross, Some(other)))),
        }
    }
}
