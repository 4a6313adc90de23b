//! What a search found.

use super::{Algorithm, named_choices};

named_choices! {
    /// How a search ended.
    pub enum Status as "status" {
        /// There is a complete path.
        Found = "found",
        /// The goal cannot be reached, and the path ends as near to it as any can.
        Partial = "partial",
        /// It is proved that there is no path.
        Unreachable = "unreachable",
        /// A limit ended the search, so there may still be a path.
        Stopped = "stopped",
    }
}

named_choices! {
    /// Why there is no complete path.
    pub enum Reason as "reason" {
        /// The agent cannot stand at the start.
        StartBlocked = "start-blocked",
        /// The agent cannot stand at any goal.
        GoalBlocked = "goal-blocked",
        /// No way leads from the start to a goal.
        Disconnected = "disconnected",
        /// The search used all the expansions that it was allowed.
        Budget = "budget",
        /// No goal lies within the maximum cost.
        MaxCost = "max-cost",
        /// The search used all the memory that it was allowed.
        Memory = "memory",
        /// The caller's [`Monitor`](crate::Monitor) called the search off.
        Cancelled = "cancelled",
        /// The [time limit](crate::agents::Query::time_limit) came before a first plan.
        Time = "time",
    }
}

impl Reason {
    pub(crate) fn is_limit(self) -> bool {
        !matches!(self, Self::StartBlocked | Self::GoalBlocked | Self::Disconnected)
    }
}

/// Allows for the rounding of a sum when two costs are compared.
pub(crate) const SAME_COST: f64 = 1.0 + 1e-12;

/// Allows for [rounding](SAME_COST), except between whole numbers that a float holds exactly.
#[inline]
pub(crate) fn is_at_most(cost: f64, bound: f64) -> bool {
    let is_exact = |cost: f64| cost.fract() == 0.0 && cost * f64::EPSILON < 2.0;
    cost <= bound || (cost <= bound * SAME_COST && !(is_exact(cost) && is_exact(bound)))
}

/// A path to a goal; `moves` has one entry fewer than `states`.
pub(crate) struct Route<State, Cost = f64, Move = ()> {
    pub states: Vec<State>,
    pub moves: Vec<Move>,
    pub cost: Cost,
}

/// What an engine ends with.
pub(crate) type Ending<State, Cost = f64, Move = ()> = Result<Route<State, Cost, Move>, Reason>;

/// The answer to a query: a path, or the reason why there is none.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Outcome<State, Cost = f64, Move = ()> {
    states: Vec<State>,
    moves: Vec<Move>,
    cost: Option<Cost>,
    reason: Option<Reason>,
    optimal: bool,
    snapped: bool,
    algorithm: Algorithm,
    expanded: u64,
}

impl<State, Move> Outcome<State, f64, Move> {
    /// Engines look a little past the maximum cost, since they round. The path's own cost decides.
    #[inline]
    pub(crate) fn within(self, max_cost: f64) -> Self {
        if self.cost.is_none_or(|cost| is_at_most(cost, max_cost)) {
            return self;
        }
        Self::no_path(Reason::MaxCost, self.algorithm, self.expanded)
    }
}

impl<State, Cost: Copy, Move> Outcome<State, Cost, Move> {
    #[inline]
    pub(crate) fn new(
        ending: Ending<State, Cost, Move>,
        optimal: bool,
        algorithm: Algorithm,
        expanded: u64,
    ) -> Self {
        match ending {
            Ok(Route { states, moves, cost }) => {
                Self::found(states, moves, cost, optimal, algorithm, expanded)
            }
            Err(reason) => Self::no_path(reason, algorithm, expanded),
        }
    }

    /// A complete path; `moves` has one entry fewer than `states`.
    pub(crate) fn found(
        states: Vec<State>,
        moves: Vec<Move>,
        cost: Cost,
        optimal: bool,
        algorithm: Algorithm,
        expanded: u64,
    ) -> Self {
        debug_assert_eq!(states.len(), moves.len() + 1);
        Self {
            states,
            moves,
            cost: Some(cost),
            reason: None,
            optimal,
            snapped: false,
            algorithm,
            expanded,
        }
    }

    pub(crate) fn no_path(reason: Reason, algorithm: Algorithm, expanded: u64) -> Self {
        Self {
            states: Vec::new(),
            moves: Vec::new(),
            cost: None,
            reason: Some(reason),
            optimal: false,
            snapped: false,
            algorithm,
            expanded,
        }
    }

    /// Marks a path as ending short of the goal.
    pub(crate) fn short_of_goal(mut self, reason: Reason) -> Self {
        self.reason = Some(reason);
        self
    }

    #[inline]
    pub(crate) fn snapped(self, snapped: bool) -> Self {
        Self { snapped, ..self }
    }

    /// Gives a search that was stopped the path that came nearest.
    pub(crate) fn having_reached(
        self,
        Route { states, moves, cost }: Route<State, Cost, Move>,
    ) -> Self {
        Self { states, moves, cost: Some(cost), ..self }
    }

    /// Whether an end of the path was [moved](crate::grid::Query::snap) to where the agent can stand.
    pub fn is_snapped(&self) -> bool {
        self.snapped
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        match self.reason {
            None => Status::Found,
            Some(reason) if reason.is_limit() => Status::Stopped,
            Some(_) if self.cost.is_some() => Status::Partial,
            Some(_) => Status::Unreachable,
        }
    }

    /// Why there is no complete path, or `None` if there is one.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// Every state from the start to the goal, both included, if the goal was reached.
    pub fn path(&self) -> Option<&[State]> {
        self.reason.is_none().then_some(&self.states)
    }

    /// Like [`path`](Self::path), but gives the vector away.
    pub fn into_path(self) -> Option<Vec<State>> {
        self.reason.is_none().then_some(self.states)
    }

    /// The path of an outcome that is [`Status::Partial`].
    pub fn partial_path(&self) -> Option<&[State]> {
        (self.status() == Status::Partial).then_some(&self.states)
    }

    /// The path, complete or partial, for a unit that sets off either way. Without one it is empty.
    ///
    /// ```
    /// let mut corridor = waystar::grid::Grid::new(5, 1)?;
    /// corridor.set((3, 0), '#')?;
    /// assert_eq!(corridor.query((0, 0), (4, 0)).nearest().run()?.best_path().len(), 3);
    /// assert!(corridor.find_path((0, 0), (4, 0))?.best_path().is_empty());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn best_path(&self) -> &[State] {
        &self.states
    }

    /// Like [`best_path`](Self::best_path), but gives the vector away.
    pub fn into_best_path(self) -> Vec<State> {
        self.states
    }

    /// The move taken at each step of a complete path.
    pub fn moves(&self) -> Option<&[Move]> {
        self.reason.is_none().then_some(&self.moves)
    }

    /// The cost of the path, complete or partial.
    pub fn cost(&self) -> Option<Cost> {
        self.cost
    }

    /// Whether the path is known to be a cheapest one to its end.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// The algorithm that ran. What `auto` picks may differ between releases.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// How many states were expanded, the goal included.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }
}
