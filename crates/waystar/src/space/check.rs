//! Testing a user's heuristic against the part of the space that a search meets.

use std::fmt::{self, Debug, Display};

use super::cost::Arithmetic;
use super::ladder::Ladder;
use super::scoring::checked;
use super::space::Step;
use super::store::HashedStore;
use super::{Cost, Space, Successors};
use crate::search::best_first::{Entry, OpenList};
use crate::{Algorithm, Error, ErrorKind, Options, Reason};

/// How many states around the start are explored without regard to the estimate.
const BLIND_EXPANSIONS: u64 = 100_000;

/// What [`Query::check_heuristic`](super::Query::check_heuristic) found. It prints as sentences.
#[derive(Clone, Debug, PartialEq)]
pub struct HeuristicReport<State, C> {
    states_checked: u64,
    overestimate: Option<Overestimate<State, C>>,
    inconsistency: Option<Inconsistency<State, C>>,
}

/// A state whose estimate is above the cost of a path to a goal. A* may miss the cheapest path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate<State, C> {
    /// The state at fault.
    pub state: State,
    /// What the heuristic says of it.
    pub estimate: C,
    /// The cost of a path from it to a goal.
    pub cost: C,
}

/// A step over which the estimate falls by more than the step costs. A* may expand states twice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency<State, C> {
    /// The state that the step leaves.
    pub state: State,
    /// What the heuristic says of it.
    pub estimate: C,
    /// The state that the step enters.
    pub successor: State,
    /// What the heuristic says of that.
    pub successor_estimate: C,
    /// The cost of the step.
    pub cost: C,
}

impl<State, C> HeuristicReport<State, C> {
    /// How many states were met.
    pub fn states_checked(&self) -> u64 {
        self.states_checked
    }

    /// The first state met whose estimate is proved too high.
    pub fn overestimate(&self) -> Option<&Overestimate<State, C>> {
        self.overestimate.as_ref()
    }

    /// The first step met over which the estimate falls too fast.
    pub fn inconsistency(&self) -> Option<&Inconsistency<State, C>> {
        self.inconsistency.as_ref()
    }
}

impl<State: Debug, C: Display> Display for HeuristicReport<State, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Checked {} states.", self.states_checked)?;
        match &self.overestimate {
            None => write!(formatter, " None is overestimated.")?,
            Some(Overestimate { state, estimate, cost }) => write!(
                formatter,
                " The estimate of {state:?} is {estimate}, but it reaches a goal at cost {cost}."
            )?,
        }
        match &self.inconsistency {
            None => write!(formatter, " No step is inconsistent."),
            Some(Inconsistency { state, estimate, successor, successor_estimate, cost }) => write!(
                formatter,
                " The estimate falls from {estimate} at {state:?} to {successor_estimate} at \
                 {successor:?}, over a step that costs {cost}."
            ),
        }
    }
}

struct Facts<C> {
    estimate: C,
    is_goal: bool,
    is_expanded: bool,
}

struct Arc<C> {
    from: u32,
    to: u32,
    cost: C,
}

/// The user's space with its states numbered, and every step that was asked for written down.
struct Recorder<'a, S: Space + ?Sized> {
    space: &'a mut S,
    states: HashedStore<S::State, S::Cost, ()>,
    facts: Vec<Facts<S::Cost>>,
    arcs: Vec<Arc<S::Cost>>,
}

impl<S: Space + ?Sized> Recorder<'_, S> {
    fn learn(&mut self, node: u32) -> Result<(), S::Error> {
        let state = self.states.state(node);
        let estimate = checked(self.space.estimate(state)?, "an estimate")?;
        self.facts.push(Facts {
            estimate,
            is_goal: self.space.is_goal(state)?,
            is_expanded: false,
        });
        Ok(())
    }

    fn expand(&mut self, from: u32, mut each: impl FnMut(u32, S::Cost)) -> Result<(), S::Error> {
        let is_new = !std::mem::replace(&mut self.facts[from as usize].is_expanded, true);
        let mut steps = Vec::new();
        self.space.successors(self.states.state(from), &mut Successors { steps: &mut steps })?;
        for Step { state, cost, hash, .. } in steps {
            if checked(cost, "the cost of a step")?.is_endless() {
                continue;
            }
            let place = self.states.find(&state, hash);
            let to =
                place.node.unwrap_or_else(|| self.states.add(place, hash, state, cost, (0, ())));
            if place.node.is_none() {
                self.learn(to)?;
            }
            if is_new {
                self.arcs.push(Arc { from, to, cost });
            }
            each(to, cost);
        }
        Ok(())
    }

    /// The cost from each state to a goal over the recorded steps, by Dijkstra's algorithm.
    fn remaining_costs(&mut self) -> Vec<Option<S::Cost>> {
        self.arcs.sort_by_key(|arc| arc.to);
        let mut remaining = vec![None; self.facts.len()];
        let mut open = Ladder::new();
        for (node, _) in (0..).zip(&self.facts).filter(|(_, facts)| facts.is_goal) {
            open.push(Entry { priority: S::Cost::ZERO, cost: S::Cost::ZERO, node });
        }
        while let Some(Entry { cost, node, .. }) = open.pop() {
            if remaining[node as usize].is_some() {
                continue;
            }
            remaining[node as usize] = Some(cost);
            let first = self.arcs.partition_point(|arc| arc.to < node);
            for arc in self.arcs[first..].iter().take_while(|arc| arc.to == node) {
                if let Some(cost) = cost.plus(arc.cost) {
                    open.push(Entry { priority: cost, cost, node: arc.from });
                }
            }
        }
        remaining
    }

    fn report(mut self) -> HeuristicReport<S::State, S::Cost> {
        let inconsistency = self.arcs.iter().find_map(|&Arc { from, to, cost }| {
            let estimate = self.facts[from as usize].estimate;
            let successor_estimate = self.facts[to as usize].estimate;
            exceeds(estimate, cost.plus(successor_estimate)?).then(|| Inconsistency {
                state: self.states.state(from).clone(),
                estimate,
                successor: self.states.state(to).clone(),
                successor_estimate,
                cost,
            })
        });
        let overestimate = (0..).zip(self.remaining_costs()).find_map(|(node, cost)| {
            let (estimate, cost) = (self.facts[node as usize].estimate, cost?);
            exceeds(estimate, cost).then(|| Overestimate {
                state: self.states.state(node).clone(),
                estimate,
                cost,
            })
        });
        HeuristicReport { states_checked: self.facts.len() as u64, overestimate, inconsistency }
    }
}

/// Whether `estimate` is above `limit` by more than rounding explains.
fn exceeds<C: Cost>(estimate: C, limit: C) -> bool {
    estimate > limit && estimate.widen() >= limit.widen() * (1.0 + C::ROUNDING)
}

impl<S: Space + ?Sized> Space for Recorder<'_, S> {
    type State = u32;
    type Move = ();
    type Cost = S::Cost;
    type Error = S::Error;

    fn successors(&mut self, &node: &u32, next: &mut Successors<'_, Self>) -> Result<(), S::Error> {
        self.expand(node, |to, cost| next.push(to, (), cost))
    }

    fn is_goal(&mut self, &node: &u32) -> Result<bool, S::Error> {
        Ok(self.facts[node as usize].is_goal)
    }

    fn estimate(&mut self, &node: &u32) -> Result<S::Cost, S::Error> {
        Ok(self.facts[node as usize].estimate)
    }

    /// A state's share of the record, so that the memory limit covers that too.
    fn heap_size(&self, &node: &u32) -> usize {
        let record =
            self.states.bytes() + size_of_val(&self.facts[..]) + size_of_val(&self.arcs[..]);
        record / self.facts.len() + self.space.heap_size(self.states.state(node))
    }
}

pub(super) fn check<S: Space + ?Sized>(
    space: &mut S,
    start: S::State,
    options: &Options,
) -> Result<HeuristicReport<S::State, S::Cost>, S::Error> {
    let mut recorder =
        Recorder { space, states: HashedStore::new(start), facts: Vec::new(), arcs: Vec::new() };
    recorder.learn(0)?;
    let outcome = recorder.query(0).options(options).run()?;
    // An estimate that is too high keeps a search away from the very states that would show it. So
    // step once from each state left open, and then search around the start with no estimate.
    if outcome.reason() != Some(Reason::Memory) {
        for node in 0..recorder.facts.len() as u32 {
            let facts = &recorder.facts[node as usize];
            if !facts.is_expanded && !facts.is_goal && !options.monitor.is_cancelled() {
                recorder.expand(node, |_, _| {})?;
            }
        }
        let budget = options.max_expansions.min(BLIND_EXPANSIONS);
        let blind = options.clone().algorithm(Algorithm::Dijkstra).max_expansions(budget);
        let _ = recorder.query(0).options(&blind).run()?;
    }
    if outcome.reason() == Some(Reason::Cancelled) || options.monitor.is_cancelled() {
        return Err(Error::new(ErrorKind::Cancelled, "cancelled").into());
    }
    Ok(recorder.report())
}
