//! The checked arithmetic of g, h and f in a space's own cost type.

use super::{Cost, Space};
use crate::search::plan::{Domain, Plan};
use crate::{Algorithm, Error, ErrorKind, Heuristic, Options, Reason};

const SPACES: Domain = Domain {
    name: "these states",
    algorithms: &[Algorithm::IdaStar],
    heuristics: &[],
    auto_takes_heuristics: false,
    has_equal_steps: false,
};

/// Scores states as a plan asks.
#[derive(Clone, Debug)]
pub(super) struct Scoring<C> {
    pub plan: Plan,
    pub options: Options,
    /// Whether f is g + h, with no weight.
    is_plain: bool,
    max_cost: C,
    /// The largest g + h that may still end within `max_cost`, once rounding is allowed for.
    max_total: C,
}

impl<C: Cost> Scoring<C> {
    pub(super) fn new(options: Options) -> Result<Self, Error> {
        let plan = Plan::new(&SPACES, &options, false)?;
        Ok(Self {
            plan,
            is_plain: plan.weights == [1.0, 1.0],
            max_cost: C::narrow(options.max_cost),
            max_total: C::narrow(options.max_cost * (1.0 + C::ROUNDING)),
            options,
        })
    }

    #[inline(always)]
    pub(super) fn estimate<S>(&self, space: &mut S, state: &S::State) -> Result<C, S::Error>
    where
        S: Space<Cost = C> + ?Sized,
    {
        if self.plan.heuristic == Heuristic::Zero {
            return Ok(C::ZERO);
        }
        Ok(checked(space.estimate(state)?, "an estimate")?)
    }

    /// The f of a state, or why it is not worth opening.
    #[inline(always)]
    pub(super) fn priority(&self, g: C, h: C) -> Result<Result<C, Reason>, Error> {
        if h.is_endless() {
            return Ok(Err(Reason::Disconnected));
        }
        let total = sum(g, h)?;
        Ok(if g > self.max_cost || total > self.max_total {
            Err(Reason::MaxCost)
        } else if self.is_plain {
            Ok(total)
        } else if self.plan.algorithm == Algorithm::Greedy {
            Ok(h)
        } else {
            Ok(sum(g, C::narrow(h.widen() * self.plan.weights[1]))?)
        })
    }
}

/// The g at the end of a step, or `None` if the step is infinitely dear.
#[inline(always)]
pub(super) fn after_step<C: Cost>(g: C, step: C) -> Result<Option<C>, Error> {
    if checked(step, "the cost of a step")?.is_endless() {
        return Ok(None);
    }
    sum(g, step).map(Some)
}

#[inline(always)]
pub(super) fn checked<C: Cost>(cost: C, what: &str) -> Result<C, Error> {
    #[cold]
    fn refuse(cost: impl Cost, what: &str) -> Error {
        Error::invalid(format!("{what} is {cost}; it must be 0 or more"))
    }
    if cost >= C::ZERO { Ok(cost) } else { Err(refuse(cost, what)) }
}

#[inline(always)]
fn sum<C: Cost>(left: C, right: C) -> Result<C, Error> {
    #[cold]
    fn overflow<C: Cost>(left: C, right: C) -> Error {
        let name = std::any::type_name::<C>();
        let message = format!("the cost {left:?} + {right:?} overflows {name}; use a wider type");
        Error::new(ErrorKind::Overflow, message)
    }
    left.plus(right).ok_or_else(|| overflow(left, right))
}
