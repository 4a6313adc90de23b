//! All the states within a cost of the start.

use std::fmt;
use std::hash::Hash;

use super::store::{HashedStore, hash};
use super::{Cost, Space, Successors};
use crate::Reason;

/// The states that [`Query::field`](super::Query::field) reached, with the cheapest way to each.
#[derive(Clone)]
pub struct Field<State, C, Move = ()> {
    store: HashedStore<State, C, Move>,
    /// The nodes whose costs are final, cheapest first.
    order: Vec<u32>,
    reason: Option<Reason>,
}

impl<State: Clone + Eq + Hash, C: Cost, Move: Clone> Field<State, C, Move> {
    pub(super) fn new(store: HashedStore<State, C, Move>, ending: Option<Reason>) -> Self {
        let mut order =
            Vec::from_iter((0..store.len() as u32).filter(|&node| store.is_closed(node)));
        let by_cost = |one: &u32, other: &u32| store.cost(*one).partial_cmp(&store.cost(*other));
        order.sort_by(|one, other| by_cost(one, other).expect("no cost is NaN"));
        let is_whole = matches!(ending, Some(Reason::Disconnected | Reason::MaxCost));
        Self { store, order, reason: ending.filter(|_| !is_whole) }
    }

    /// Each state with its cost, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&State, C)> {
        self.order.iter().map(|&node| (self.store.state(node), self.store.cost(node)))
    }

    /// The cost of a state, if it was reached.
    pub fn cost(&self, state: &State) -> Option<C> {
        self.node(state).map(|node| self.store.cost(node))
    }

    /// Every state of a cheapest path from the start to `state`, if that was reached.
    pub fn path(&self, state: &State) -> Option<Vec<State>> {
        self.node(state).map(|node| self.store.path(node).0)
    }

    /// The moves of that path.
    pub fn moves(&self, state: &State) -> Option<Vec<Move>> {
        self.node(state).map(|node| self.store.path(node).1)
    }

    /// The limit that ended the search before it had all states within the maximum cost. Those that
    /// it has are then the cheapest ones, and their costs are right.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    fn node(&self, state: &State) -> Option<u32> {
        self.store.find(state, hash(state)).node.filter(|&node| self.store.is_closed(node))
    }
}

impl<State, C, Move> fmt::Debug for Field<State, C, Move> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Field")
            .field("states", &self.order.len())
            .field("reason", &self.reason)
            .finish_non_exhaustive()
    }
}

/// A space without its goals.
pub(super) struct Aimless<'a, S: ?Sized>(pub &'a mut S);

impl<S: Space + ?Sized> Space for Aimless<'_, S> {
    type State = S::State;
    type Move = S::Move;
    type Cost = S::Cost;
    type Error = S::Error;

    #[inline(always)]
    fn successors(
        &mut self,
        state: &S::State,
        next: &mut Successors<'_, Self>,
    ) -> Result<(), S::Error> {
        self.0.successors(state, &mut Successors { steps: next.steps })
    }

    fn is_goal(&mut self, _: &S::State) -> Result<bool, S::Error> {
        Ok(false)
    }

    fn heap_size(&self, state: &S::State) -> usize {
        self.0.heap_size(state)
    }
}
