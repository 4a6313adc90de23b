//! What the options mean for a space, and the checked arithmetic of g, h and f.

use super::{Cost, Space};
use crate::{Algorithm, Error, ErrorKind, Heuristic, Options, Reason};

/// Options that have been checked and resolved.
#[derive(Clone, Debug)]
pub(super) struct Plan<C> {
    pub algorithm: Algorithm,
    pub options: Options,
    pub uses_estimate: bool,
    /// Whether f is g + h, with no weight.
    is_plain: bool,
    max_cost: C,
    /// The largest g + h that may still end within `max_cost`, once rounding is allowed for.
    max_total: C,
}

impl<C: Cost> Plan<C> {
    pub(super) fn new(options: Options) -> Result<Self, Error> {
        use Algorithm::{AStar, Auto, Bfs, Dijkstra, Greedy, IdaStar};
        options.validate()?;
        let algorithm = match options.algorithm {
            Auto => AStar,
            named @ (AStar | Dijkstra | Bfs | Greedy | IdaStar) => named,
            other => {
                return Err(Error::unsupported(format!(
                    "{other} cannot search these states; \
                     use auto, astar, idastar, dijkstra, bfs or greedy"
                )));
            }
        };
        if !matches!(options.heuristic, Heuristic::Auto | Heuristic::Zero) {
            return Err(Error::unsupported(format!(
                "the heuristic {} knows nothing of these states; use auto or zero",
                options.heuristic
            )));
        }
        let uses_estimate =
            options.heuristic == Heuristic::Auto && !matches!(algorithm, Dijkstra | Bfs);
        Ok(Self {
            algorithm,
            uses_estimate,
            is_plain: algorithm != Greedy && (options.weight() == 1.0 || !uses_estimate),
            max_cost: C::narrow(options.max_cost),
            max_total: C::narrow(options.max_cost * (1.0 + C::ROUNDING)),
            options,
        })
    }

    /// Whether the first goal reached is a cheapest one, if the estimate is admissible.
    pub(super) fn is_optimal(&self) -> bool {
        !matches!(self.algorithm, Algorithm::Bfs | Algorithm::Greedy)
            && (self.options.weight() <= 1.0 || !self.uses_estimate)
    }

    #[inline(always)]
    pub(super) fn estimate<S>(&self, space: &mut S, state: &S::State) -> Result<C, S::Error>
    where
        S: Space<Cost = C> + ?Sized,
    {
        if !self.uses_estimate {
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
        } else if self.algorithm == Algorithm::Greedy {
            Ok(h)
        } else {
            Ok(sum(g, C::narrow(h.widen() * self.options.weight()))?)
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
