//! A space as a problem for the best-first loop: A*, Dijkstra, greedy and breadth-first search.

use std::hash::Hash;

use super::cost::Arithmetic;
use super::open::Open;
use super::scoring::{Scoring, after_step};
use super::space::Step;
use super::store::HashedStore;
use super::{Cost, Space, Successors};
use crate::search::best_first::{Entry, Frontier, Halt, NodeStore, Observer, OpenList, Problem};
use crate::search::outcome::{Ending, Route};
use crate::search::plan::Plan;
use crate::search::tracer::Tracer;
use crate::{Algorithm, Error, ErrorKind, Reason, Successor};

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
    /// Breadth first: the first node that lies more steps out than the one being expanded.
    next_level: u32,
}

impl<State: Clone + Eq + Hash, C: Cost, Move: Clone> BestFirst<State, C, Move> {
    pub(super) fn new(start: State, priority: C, plan: &Plan) -> Self {
        let mut open = Open::new(plan);
        open.push(Entry { priority, cost: C::ZERO, node: 0 });
        let notes = Notes {
            steps: Vec::new(),
            if_exhausted: Reason::Disconnected,
            owned_bytes: 0,
            next_level: 0,
        };
        Self { nodes: HashedStore::new(start), open, notes }
    }

    pub(super) fn into_store(self) -> HashedStore<State, C, Move> {
        self.nodes
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.open.bytes() + self.notes.owned_bytes
    }

    /// Expands up to `allowance` states, and gives the ending if it came.
    pub(super) fn advance<S: Space<State = State, Cost = C, Move = Move> + ?Sized>(
        &mut self,
        space: &mut S,
        scoring: &Scoring<C>,
        tracer: &mut Tracer<'_, '_, State, C>,
        allowance: u64,
        expanded: &mut u64,
    ) -> Result<Option<Ending<State, C, Move>>, S::Error> {
        // Within a maximum cost, a cheaper way may reach a goal that the first way cannot.
        let is_bounded = scoring.options.max_cost.is_finite();
        let is_by_cost = !matches!(scoring.plan.algorithm, Algorithm::Bfs | Algorithm::Greedy);
        let mut expander = Expander {
            improves: is_by_cost || is_bounded,
            reopens: !space.is_consistent() || (is_bounded && !scoring.plan.is_optimal(true)),
            space,
            scoring,
            notes: &mut self.notes,
            tracer,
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
                expander.show(&self.nodes, entry)?;
                expander.tracer.flush();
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
    scoring: &'a Scoring<S::Cost>,
    notes: &'a mut Notes<S::State, S::Cost, S::Move>,
    tracer: &'a mut Tracer<'b, 'c, S::State, S::Cost>,
    /// Whether a cheaper way to a known state counts, and whether it does once that is closed.
    improves: bool,
    reopens: bool,
    /// The error of a goal test, which ends the loop as a goal does.
    failure: Option<S::Error>,
}

impl<S: Space + ?Sized> Expander<'_, '_, '_, S> {
    #[inline(always)]
    fn show(&mut self, nodes: &Nodes<S>, entry: Entry<S::Cost>) -> Result<(), S::Error> {
        if self.tracer.is_on() {
            let state = nodes.state(entry.node).clone();
            let h = self.scoring.estimate(self.space, &state)?;
            let parent = nodes.parent(entry.node).map(|parent| nodes.state(parent).clone());
            self.tracer.expanded(Successor { state, g: entry.cost, h, f: entry.priority }, parent);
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
        frontier: &mut Frontier<'_, Nodes<S>, impl OpenList<S::Cost>, impl Observer<Nodes<S>>>,
    ) -> Result<(), S::Error> {
        self.show(frontier.nodes, entry)?;
        let counts_steps = self.scoring.plan.algorithm == Algorithm::Bfs;
        if counts_steps && entry.node >= self.notes.next_level {
            self.notes.next_level = frontier.nodes.len() as u32;
        }
        let steps = &mut self.notes.steps;
        self.space.successors(frontier.nodes.state(entry.node), &mut Successors { steps })?;
        if !frontier.nodes.has_room_for(steps.len()) {
            return Err(Error::new(ErrorKind::TooLarge, "a search holds at most 2³¹ states").into());
        }
        for step in steps.iter() {
            frontier.nodes.touch(step.hash);
        }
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
            let h = self.scoring.estimate(self.space, &state)?;
            let f = match self.scoring.priority(g, h)? {
                Ok(_) if counts_steps => {
                    entry.priority.plus(Arithmetic::narrow(1.0)).unwrap_or(entry.priority)
                }
                Ok(f) => f,
                Err(Reason::Disconnected) => continue,
                Err(limit) => {
                    self.notes.if_exhausted = limit;
                    continue;
                }
            };
            let node = match place.node {
                Some(known) if !nodes.is_closed(known) && known >= self.notes.next_level => {
                    nodes.improve(known, g, (entry.node, by));
                    known
                }
                // A closed state reopens as a new node. Its old children keep the path that their
                // g was summed along, so a result's cost is always that of its path. Breadth first, so
                // does an open one whose cheaper way has more steps, since either may be the answer.
                _ => {
                    self.notes.owned_bytes += self.space.heap_size(&state);
                    nodes.add(place, hash, state, g, (entry.node, by))
                }
            };
            if self.tracer.is_on() {
                self.tracer
                    .generated(node, Successor { state: nodes.state(node).clone(), g, h, f });
            }
            frontier.push(Entry { priority: f, cost: g, node });
        }
        if self.tracer.is_on() {
            self.tracer.flush();
        }
        Ok(())
    }
}
