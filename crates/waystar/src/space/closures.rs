//! Searches in one call.

use std::hash::Hash;
use std::marker::PhantomData;

use super::{Cost, Field, Space, Successors};
use crate::{Algorithm, Error, Options, Outcome};

struct Closures<State, Next, Estimate, IsGoal> {
    successors: Next,
    estimate: Estimate,
    is_goal: IsGoal,
    state: PhantomData<fn(State)>,
}

impl<State, C, Steps, Next, Estimate, IsGoal> Space for Closures<State, Next, Estimate, IsGoal>
where
    State: Clone + Eq + Hash,
    C: Cost,
    Steps: IntoIterator<Item = (State, C)>,
    Next: FnMut(&State) -> Steps,
    Estimate: FnMut(&State) -> C,
    IsGoal: FnMut(&State) -> bool,
{
    type State = State;
    type Move = ();
    type Cost = C;
    type Error = Error;

    #[inline(always)]
    fn successors(&mut self, state: &State, next: &mut Successors<'_, Self>) -> Result<(), Error> {
        (self.successors)(state).into_iter().for_each(|(state, cost)| next.push(state, (), cost));
        Ok(())
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &State) -> Result<bool, Error> {
        Ok((self.is_goal)(state))
    }

    #[inline(always)]
    fn estimate(&mut self, state: &State) -> Result<C, Error> {
        Ok((self.estimate)(state))
    }
}

/// The [`Space`] that the closures of [`astar`] describe.
///
/// ```
/// use waystar::space::{self, Space};
///
/// let mut halving = space::from_fn(|&n: &u32| [(n / 2, 1), (n - 1, 1)], |_| 0, |&n| n <= 1);
/// assert_eq!(halving.find_path(16)?.cost(), Some(4));
/// assert_eq!(halving.find_path(64)?.cost(), Some(6));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn from_fn<State, C, Steps>(
    successors: impl FnMut(&State) -> Steps,
    estimate: impl FnMut(&State) -> C,
    is_goal: impl FnMut(&State) -> bool,
) -> impl Space<State = State, Cost = C, Move = (), Error = Error>
where
    State: Clone + Eq + Hash,
    C: Cost,
    Steps: IntoIterator<Item = (State, C)>,
{
    Closures { successors, estimate, is_goal, state: PhantomData }
}

/// A cheapest path from `start` to a goal, by A*.
///
/// `successors` gives each next state with the cost of the step. `estimate` must never be above
/// the cost that remains; it need not be consistent. The search stops at 2 GiB of states; for other
/// limits see [`from_fn`].
///
/// # Errors
/// A step or estimate that is negative or NaN, and a sum that overflows the cost type.
///
/// ```
/// let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
/// let outcome = waystar::astar(
///     (0_i32, 0_i32),
///     |&(x, y)| jumps.map(|(dx, dy)| ((x + dx, y + dy), 1)),
///     |&(x, y)| (x.abs_diff(7) + y.abs_diff(7)) / 3,
///     |&square| square == (7, 7),
/// )?;
/// assert_eq!(outcome.cost(), Some(6));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn astar<State, C, Steps>(
    start: State,
    successors: impl FnMut(&State) -> Steps,
    estimate: impl FnMut(&State) -> C,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Outcome<State, C>, Error>
where
    State: Clone + Eq + Hash,
    C: Cost,
    Steps: IntoIterator<Item = (State, C)>,
{
    from_fn(successors, estimate, is_goal).find_path(start)
}

/// Like [`astar`], with no estimate.
///
/// ```
/// let outcome = waystar::dijkstra(1, |&n| [(n + 1, 1.0), (n * 2, 1.5)], |&n| n == 10)?;
/// assert_eq!(outcome.path().unwrap(), [1, 2, 4, 5, 10]);
/// assert_eq!(outcome.cost(), Some(5.0));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn dijkstra<State, C, Steps>(
    start: State,
    successors: impl FnMut(&State) -> Steps,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Outcome<State, C>, Error>
where
    State: Clone + Eq + Hash,
    C: Cost,
    Steps: IntoIterator<Item = (State, C)>,
{
    let options = Options::new().algorithm(Algorithm::Dijkstra);
    from_fn(successors, |_| C::ZERO, is_goal).query(start).options(&options).run()
}

/// Every state within `max_cost` of `start`, with the cheapest way to each.
///
/// The search stops at 2 GiB of states, and the field's [`reason`](Field::reason) then says so.
///
/// ```
/// let steps = |&(x, y): &(i32, i32)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|to| (to, 1));
/// let range = waystar::reachable((0, 0), steps, 2)?;
/// assert_eq!((range.iter().len(), range.cost(&(1, -1))), (13, Some(2)));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn reachable<State, C, Steps>(
    start: State,
    successors: impl FnMut(&State) -> Steps,
    max_cost: C,
) -> Result<Field<State, C>, Error>
where
    State: Clone + Eq + Hash,
    C: Cost,
    Steps: IntoIterator<Item = (State, C)>,
{
    let options = Options::new().max_cost(max_cost.widen());
    from_fn(successors, |_| C::ZERO, |_| false).query(start).options(&options).field()
}

/// A path of the fewest steps, by breadth-first search. Its cost is the number of steps.
///
/// ```
/// let outcome = waystar::bfs(1, |&n| [n + 1, n * 3], |&n| n == 12)?;
/// assert_eq!(outcome.path().unwrap(), [1, 3, 4, 12]);
/// assert!(outcome.is_optimal());
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn bfs<State, Steps>(
    start: State,
    mut successors: impl FnMut(&State) -> Steps,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Outcome<State, u32>, Error>
where
    State: Clone + Eq + Hash,
    Steps: IntoIterator<Item = State>,
{
    let steps = |state: &State| successors(state).into_iter().map(|next| (next, 1));
    let options = Options::new().algorithm(Algorithm::Bfs);
    let outcome = from_fn(steps, |_| 0, is_goal).query(start).options(&options).run()?;
    let (Some(cost), expanded) = (outcome.cost(), outcome.expanded()) else { return Ok(outcome) };
    // Every step costs the same here, so the fewest are also the cheapest.
    let states = outcome.into_path().unwrap_or_default();
    Ok(Outcome::found(states, vec![(); cost as usize], cost, true, Algorithm::Bfs, expanded))
}

/// Like [`astar`], by iterative deepening: it remembers only the path that it is on.
///
/// It suits spaces too large to store, with few distinct costs and few ways to each state.
///
/// ```
/// let steps = |&n: &i32| [(n + 7, 1), (n - 3, 1)];
/// let outcome = waystar::idastar(0, steps, |n| (11 - n).abs() / 7, |&n| n == 11)?;
/// assert_eq!(outcome.path().unwrap(), [0, 7, 14, 11]);
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn idastar<State, C, Steps>(
    start: State,
    successors: impl FnMut(&State) -> Steps,
    estimate: impl FnMut(&State) -> C,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Outcome<State, C>, Error>
where
    State: Clone + Eq + Hash,
    C: Cost,
    Steps: IntoIterator<Item = (State, C)>,
{
    let options = Options::new().algorithm(Algorithm::IdaStar);
    from_fn(successors, estimate, is_goal).query(start).options(&options).run()
}
