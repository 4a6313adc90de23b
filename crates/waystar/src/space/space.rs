//! The trait that users implement.

use std::fmt;
use std::hash::Hash;

use super::{Cost, Query, cost, store};
use crate::{Error, Outcome};

/// What a search of the space `S` returns.
pub type Answer<S> = Result<
    Outcome<<S as Space>::State, <S as Space>::Cost, <S as Space>::Move>,
    <S as Space>::Error,
>;

/// States, the steps between them, and which of them are goals.
///
/// ```
/// use waystar::space::{Space, Successors};
///
/// struct Reach(u32);
///
/// impl Space for Reach {
///     type State = u32;
///     type Move = &'static str;
///     type Cost = u32;
///     type Error = waystar::Error;
///
///     fn successors(&mut self, &n: &u32, next: &mut Successors<Self>) -> Result<(), Self::Error> {
///         next.push(n + 1, "add one", 1);
///         next.push(n * 3, "triple", 1);
///         Ok(())
///     }
///
///     fn is_goal(&mut self, &n: &u32) -> Result<bool, Self::Error> {
///         Ok(n == self.0)
///     }
/// }
///
/// let outcome = Reach(12).find_path(1)?;
/// assert_eq!(outcome.moves().unwrap(), ["triple", "add one", "triple"]);
/// # Ok::<(), waystar::Error>(())
/// ```
pub trait Space {
    /// A place in the search. States that are equal are one state.
    type State: Clone + Eq + Hash;
    /// What [`Outcome::moves`] says of each step; `()` if the states tell enough.
    type Move: Clone;
    /// An integer or a float.
    type Cost: Cost;
    /// What the methods below may fail with. It ends the search and is returned unchanged. A space
    /// that cannot fail names [`waystar::Error`](Error).
    type Error: From<Error>;

    /// Pushes every step that leaves `state`.
    fn successors(
        &mut self,
        state: &Self::State,
        next: &mut Successors<'_, Self>,
    ) -> Result<(), Self::Error>;

    /// Whether the search may end at `state`.
    fn is_goal(&mut self, state: &Self::State) -> Result<bool, Self::Error>;

    /// The cost that remains from `state`, or less; 0 unless overridden. An infinite float says
    /// that no goal can be reached from there.
    fn estimate(&mut self, _state: &Self::State) -> Result<Self::Cost, Self::Error> {
        Ok(cost::Arithmetic::ZERO)
    }

    /// Promises that no step lowers the estimate by more than its cost, so that a state need never
    /// be expanded twice. This saves work in a weighted search; false unless overridden.
    fn is_consistent(&self) -> bool {
        false
    }

    /// The bytes that `state` owns beyond its `size_of`, such as a vector's items, for
    /// [`Options::max_memory`](crate::Options::max_memory) to count; 0 unless overridden.
    fn heap_size(&self, _state: &Self::State) -> usize {
        0
    }

    /// A cheapest path from `start` to a goal, by A*.
    fn find_path(&mut self, start: Self::State) -> Answer<Self> {
        self.query(start).run()
    }

    /// A search from `start` that can be given options, watched, sliced or checked.
    fn query(&mut self, start: Self::State) -> Query<'_, Self> {
        Query::new(self, start)
    }
}

/// Collects the steps that leave one state.
pub struct Successors<'a, S: Space + ?Sized> {
    pub(super) steps: &'a mut Vec<Step<S::State, S::Cost, S::Move>>,
}

impl<S: Space + ?Sized> Successors<'_, S> {
    /// Adds a step to `state`. A cost that is an infinite float means that there is no such step.
    #[inline]
    pub fn push(&mut self, state: S::State, by: S::Move, cost: S::Cost) {
        self.steps.push(Step { hash: store::hash(&state), state, by, cost });
    }
}

impl<S: Space + ?Sized> fmt::Debug for Successors<'_, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Successors").finish_non_exhaustive()
    }
}

#[derive(Clone)]
pub(super) struct Step<State, C, Move> {
    pub state: State,
    pub by: Move,
    pub cost: C,
    pub hash: u32,
}
