//! A space as a problem for the best-first loop: A*, Dijkstra, greedy and breadth-first search.

use std::hash::Hash;

use super::open::Open;
use super::plan::{Plan, after_step};
use super::query::{Ending, Route};
use super::store::HashedStore;
use super::{Cost, Observer, Space, Step, Successors};
use crate::search::best_first::{self, Entry, Frontier, Halt, NodeStore, OpenList, Problem};
use crate::{Algorithm, Error, ErrorKind, Expansion, Reason, Successor};

type Nodes<S> = HashedStore<<S as Space>::State, <S as Space>::Cost, <S as Space>::Move>;

/// A best-first search between two slices.
#[derive(Clone)]
pub(super) struct BestFirst<State, C, Move> {
    nodes: HashedStore<State, C, Move>,
    open: Open<C>,
    notes: Notes<State, C, Move>,
}

/// What expansions keep beside the frontier.
#[derive(Clone)]
struct Notes<State, C, Move> {
    steps: Vec<Step<State, C, Move>>,
    /// What an empty open list will mean.
    if_exhausted: Reason,
    /// The memory that the stored states own.
    owned_bytes: usize,
}

impl<State: Clone + Eq + Hash, C: Cost, Move: Clone> BestFirst<State, C, Move> {
    pub(super) fn new(start: State, priority: C, plan: &Plan<C>) -> Self {
        let mut open = Open::new(plan);
        open.push(Entry { priority, cost: C::ZERO, node: 0 });
        let notes = Notes { steps: Vec::new(), if_exhausted: Reason::Disconnected, owned_bytes: 0 };
        Self { nodes: HashedStore::new(start), open, notes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.open.bytes() + self.notes.owned_bytes
    }

    /// Expands up to `allowance` states, and gives the ending if it came.
    pub(super) fn advance<S: Space<State = State, Cost = C, Move = Move> + ?Sized>(
        &mut self,
        space: &mut S,
        plan: &Plan<C>,
        observer: Observer<'_, '_, State, C>,
        allowance: u64,
        expanded: &mut u64,
    ) -> Result<Option<Ending<State, C, Move>>, S::Error> {
        let mut expander = Expander {
            improves: !matches!(plan.algorithm, Algorithm::Bfs | Algorithm::Greedy),
            reopens: !space.is_consistent(),
            space,
            plan,
            notes: &mut self.notes,
            observer,
            failure: None,
        };
        let mut frontier =
            Frontier { nodes: &mut self.nodes, open: &mut self.open, observer: &mut () };
        // The maximum cost is applied as states are opened, where g and h are known apart.
        let no_ceiling = C::narrow(f64::INFINITY);
        Ok(match frontier.advance(&mut expander, no_ceiling, allowance, expanded)? {
            Halt::Goal(entry) => {
                if let Some(error) = expander.failure {
                    return Err(error);
                }
                expander.show(&self.nodes, entry, Vec::new())?;
                let (states, moves) = self.nodes.path(entry.node);
                Some(Ok(Route { states, moves, cost: entry.cost }))
            }
            Halt::Exhausted | Halt::Ceiling => Some(Err(self.notes.if_exhausted)),
            Halt::Paused => None,
        })
    }
}

struct Expander<'a, 'b, 'c, S: Space + ?Sized> {
    space: &'a mut S,
    plan: &'a Plan<S::Cost>,
    notes: &'a mut Notes<S::State, S::Cost, S::Move>,
    observer: Observer<'b, 'c, S::State, S::Cost>,
    /// Whether a cheaper way to a known state counts, and whether it does once that is closed.
    improves: bool,
    reopens: bool,
    /// The error of a goal test, which ends the loop as a goal does.
    failure: Option<S::Error>,
}

impl<S: Space + ?Sized> Expander<'_, '_, '_, S> {
    #[inline(never)]
    fn show(
        &mut self,
        nodes: &Nodes<S>,
        entry: Entry<S::Cost>,
        generated: Vec<Successor<S::State, S::Cost>>,
    ) -> Result<(), S::Error> {
        if let Some(observer) = &mut self.observer {
            let state = nodes.state(entry.node).clone();
            let h = self.plan.estimate(self.space, &state)?;
            let parent = nodes.parent(entry.node).map(|parent| nodes.state(parent).clone());
            observer(&Expansion { state, g: entry.cost, h, f: entry.priority, parent, generated });
        }
        Ok(())
    }
}

impl<S: Space + ?Sized> Problem<Nodes<S>> for Expander<'_, '_, '_, S> {
    type Error = S::Error;

    #[inline(always)]
    fn is_goal(&mut self, nodes: &Nodes<S>, entry: Entry<S::Cost>) -> bool {
        self.space.is_goal(nodes.state(entry.node)).unwrap_or_else(|error| {
            self.failure = Some(error);
            true
        })
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<S::Cost>,
        frontier: &mut Frontier<
            '_,
            Nodes<S>,
            impl OpenList<S::Cost>,
            impl best_first::Observer<Nodes<S>>,
        >,
    ) -> Result<(), S::Error> {
        let steps = &mut self.notes.steps;
        self.space.successors(frontier.nodes.state(entry.node), &mut Successors { steps })?;
        if !frontier.nodes.has_room_for(steps.len()) {
            return Err(Error::new(ErrorKind::TooLarge, "a search holds at most 2³¹ states").into());
        }
        for step in steps.iter() {
            frontier.nodes.touch(step.hash);
        }
        let mut generated = Vec::new();
        for Step { state, by, cost, hash } in steps.drain(..) {
            let nodes = &mut *frontier.nodes;
            let Some(g) = after_step(entry.cost, cost)? else { continue };
            let place = nodes.find(&state, hash);
            if let Some(known) = place.node
                && (g >= nodes.cost(known)
                    || !self.improves
                    || (!self.reopens && nodes.is_closed(known)))
            {
                continue;
            }
            let h = self.plan.estimate(self.space, &state)?;
            let f = match self.plan.priority(g, h)? {
                Ok(f) => f,
                Err(Reason::Disconnected) => continue,
                Err(limit) => {
                    self.notes.if_exhausted = limit;
                    continue;
                }
            };
            if self.observer.is_some() {
                generated.push(Successor { state: state.clone(), g, h, f });
            }
            let node = match place.node {
                Some(known) if !nodes.is_closed(known) => {
                    nodes.improve(known, g, (entry.node, by));
                    known
                }
                // A closed state reopens as a new node. Its old children keep the path that their
                // g was summed along, so a result's cost is always that of its path.
                _ => {
                    self.notes.owned_bytes += self.space.heap_size(&state);
                    nodes.add(place, hash, state, g, (entry.node, by))
                }
            };
            frontier.push(Entry { priority: f, cost: g, node });
        }
        if self.observer.is_some() {
            self.show(frontier.nodes, entry, generated)?;
        }
        Ok(())
    }
}
