//! Iterative-deepening A* (Korf, 1985) on a stack of its own, so that depth and slices are free.

use std::hash::Hash;

use super::scoring::{Scoring, after_step};
use super::space::Step;
use super::{Cost, Space, Successors, store};
use crate::search::outcome::{Ending, Route};
use crate::search::tracer::Tracer;
use crate::{Reason, Successor};

/// A state within the bound: on the path, or waiting to be.
#[derive(Clone)]
struct Visit<State, C, Move> {
    state: State,
    by: Option<Move>,
    g: C,
    h: C,
    f: C,
    hash: u32,
    /// How many states lie before it on the path.
    depth: usize,
}

/// The states from the start to the one being expanded, hashed so that no path runs in a circle.
#[derive(Clone)]
struct Path<State, C, Move> {
    /// Each with the former head of its chain.
    visits: Vec<(Visit<State, C, Move>, usize)>,
    /// For each hash, one more than the depth of its last visit; 0 ends a chain.
    heads: Vec<usize>,
}

impl<State: Eq, C, Move> Path<State, C, Move> {
    #[inline]
    fn chain(&self, hash: u32) -> usize {
        hash as usize & (self.heads.len() - 1)
    }

    #[inline]
    fn contains(&self, state: &State, hash: u32) -> bool {
        let mut link = self.heads[self.chain(hash)];
        while link != 0 {
            let (visit, next) = &self.visits[link - 1];
            if visit.hash == hash && visit.state == *state {
                return true;
            }
            link = *next;
        }
        false
    }

    /// Backs up to the parent of `visit`, and steps to it.
    #[inline]
    fn enter(&mut self, visit: Visit<State, C, Move>) {
        while self.visits.len() > visit.depth
            && let Some((left, next)) = self.visits.pop()
        {
            let chain = self.chain(left.hash);
            self.heads[chain] = next;
        }
        self.visits.push((visit, 0));
        let mut unlinked = self.visits.len() - 1;
        if self.visits.len() * 4 > self.heads.len() {
            self.heads = vec![0; self.heads.len() * 2];
            unlinked = 0;
        }
        for depth in unlinked..self.visits.len() {
            let chain = self.chain(self.visits[depth].0.hash);
            self.visits[depth].1 = std::mem::replace(&mut self.heads[chain], depth + 1);
        }
    }
}

/// An iterative-deepening search between two slices.
#[derive(Clone)]
pub(super) struct Deepening<State, C, Move> {
    start: Visit<State, C, Move>,
    path: Path<State, C, Move>,
    /// The next to be expanded is last.
    waiting: Vec<Visit<State, C, Move>>,
    steps: Vec<Step<State, C, Move>>,
    bound: C,
    /// The least f above the bound in this iteration.
    next_bound: Option<C>,
    if_exhausted: Reason,
    /// The memory that the latest state owns, which stands for that of the others.
    owned_bytes: usize,
}

impl<State: Clone + Eq + Hash, C: Cost, Move: Clone> Deepening<State, C, Move> {
    pub(super) fn new(state: State, h: C, f: C) -> Self {
        let hash = store::hash(&state);
        Self {
            start: Visit { state, by: None, g: C::ZERO, h, f, hash, depth: 0 },
            path: Path { visits: Vec::new(), heads: vec![0; 256] },
            waiting: Vec::new(),
            steps: Vec::new(),
            bound: f,
            next_bound: Some(f),
            if_exhausted: Reason::Disconnected,
            owned_bytes: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let visit = size_of::<Visit<State, C, Move>>() + self.owned_bytes;
        (self.path.visits.len() + self.waiting.len()) * visit + size_of_val(&self.path.heads[..])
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
        for _ in 0..allowance {
            let visit = match self.waiting.pop() {
                Some(visit) => visit,
                None => {
                    let Some(bound) = self.next_bound.take() else {
                        return Ok(Some(Err(self.if_exhausted)));
                    };
                    self.bound = bound;
                    self.start.clone()
                }
            };
            let (depth, first_child) = (visit.depth, self.waiting.len());
            let is_goal = space.is_goal(&visit.state)?;
            self.owned_bytes = space.heap_size(&visit.state);
            self.path.enter(visit);
            *expanded += 1;
            if !is_goal {
                self.expand(space, scoring, depth)?;
            }
            if tracer.is_on() {
                self.show(tracer, depth, first_child);
            }
            if is_goal {
                return Ok(Some(Ok(self.route(depth))));
            }
            self.waiting[first_child..].reverse();
        }
        Ok(None)
    }

    #[inline(always)]
    fn expand<S: Space<State = State, Cost = C, Move = Move> + ?Sized>(
        &mut self,
        space: &mut S,
        scoring: &Scoring<C>,
        depth: usize,
    ) -> Result<(), S::Error> {
        let parent = &self.path.visits[depth].0;
        space.successors(&parent.state, &mut Successors { steps: &mut self.steps })?;
        for Step { state, by, cost, hash } in self.steps.drain(..) {
            let Some(g) = after_step(parent.g, cost)? else { continue };
            if self.path.contains(&state, hash) {
                continue;
            }
            let h = scoring.estimate(space, &state)?;
            match scoring.priority(g, h)? {
                Ok(f) if f <= self.bound => {
                    let depth = depth + 1;
                    self.waiting.push(Visit { state, by: Some(by), g, h, f, hash, depth });
                }
                Ok(f) if self.next_bound.is_none_or(|least| f < least) => self.next_bound = Some(f),
                Ok(_) | Err(Reason::Disconnected) => {}
                Err(limit) => self.if_exhausted = limit,
            }
        }
        Ok(())
    }

    fn show(&self, tracer: &mut Tracer<'_, '_, State, C>, depth: usize, first_child: usize) {
        let scores = |&Visit { ref state, g, h, f, .. }: &Visit<State, C, Move>| Successor {
            state: state.clone(),
            g,
            h,
            f,
        };
        let parent = depth.checked_sub(1).map(|depth| self.path.visits[depth].0.state.clone());
        tracer.expanded(scores(&self.path.visits[depth].0), parent);
        for (number, child) in (0..).zip(&self.waiting[first_child..]) {
            tracer.generated(number, scores(child));
        }
        tracer.flush();
    }

    fn route(&self, depth: usize) -> Route<State, C, Move> {
        let visits = || self.path.visits.iter().map(|(visit, _)| visit);
        Route {
            states: visits().map(|visit| visit.state.clone()).collect(),
            moves: visits().filter_map(|visit| visit.by.clone()).collect(),
            cost: self.path.visits[depth].0.g,
        }
    }
}
