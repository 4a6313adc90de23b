//! What the options ask of a search on a grid, checked against the map and its rules.

use super::metric::{Estimate, Rounding};
use crate::grid::view::View;
use crate::grid::{Diagonal, StepCosts};
use crate::{Algorithm, Error, Heuristic, Options, TieBreak};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// `Auto` only where the engine is free to choose.
    pub algorithm: Algorithm,
    /// Whether the caller can see, or has set, the order of expansion.
    pub has_fixed_order: bool,
    pub heuristic: Heuristic,
    pub estimate: Estimate,
    /// f is these times g and h.
    pub weights: [f64; 2],
    pub tie_break: TieBreak,
    pub rounding: Rounding,
    pub is_optimal: bool,
}

impl Plan {
    #[inline]
    pub(crate) fn new(view: &View, options: &Options, is_watched: bool) -> Result<Self, Error> {
        options.validate()?;
        let has_fixed_order = is_watched || options.fixes_order();
        let algorithm = match options.algorithm {
            Algorithm::Auto if has_fixed_order => Algorithm::AStar,
            Algorithm::Jps => refusal_of_jumps(view).map_or(Ok(Algorithm::Jps), Err)?,
            Algorithm::Prepared => {
                return Err(Error::unsupported(
                    "the algorithm prepared needs an index that covers the query, and this grid has \
                     none that does; use auto, which then searches live",
                ));
            }
            Algorithm::Bidirectional | Algorithm::IdaStar => {
                return Err(Error::unsupported(format!(
                    "the algorithm {} is not for grids; use auto, astar, dijkstra, bfs, greedy or jps",
                    options.algorithm
                )));
            }
            algorithm => algorithm,
        };
        let rounding = Rounding::of(view);
        let (mut heuristic, mut weight) = (options.heuristic, options.weight());
        let mut estimate = Estimate::new(view, heuristic, rounding)?;
        if matches!(algorithm, Algorithm::Dijkstra | Algorithm::Bfs) || heuristic == Heuristic::Zero
        {
            (heuristic, weight) = (Heuristic::Zero, 1.0);
            estimate = Estimate::new(view, heuristic, rounding)?;
        }
        let is_by_cost = !matches!(algorithm, Algorithm::Greedy | Algorithm::Bfs);
        let usual_tie_break =
            if algorithm == Algorithm::Bfs { TieBreak::Oldest } else { TieBreak::Deepest };
        Ok(Self {
            algorithm,
            has_fixed_order,
            heuristic,
            estimate,
            weights: if algorithm == Algorithm::Greedy { [0.0, 1.0] } else { [1.0, weight] },
            tie_break: options.tie_break.unwrap_or(usual_tie_break),
            rounding,
            is_optimal: is_by_cost && weight <= 1.0 && estimate.is_admissible,
        })
    }

    /// What to say that ran, where nothing more particular did.
    pub(crate) fn usual_algorithm(&self) -> Algorithm {
        if self.algorithm == Algorithm::Auto { Algorithm::AStar } else { self.algorithm }
    }
}

/// Whether sweeping and then running is a cheapest way across any empty part of the map.
#[inline]
pub(super) fn sweeps_are_cheapest(view: &View) -> bool {
    let StepCosts { straight, diagonal } = view.rules.get_step_costs();
    let has_diagonals = view.rules.get_diagonal() != Diagonal::Never;
    view.prices.is_uniform() && (!has_diagonals || (straight..2.0 * straight).contains(&diagonal))
}

/// Whether the tuned jump point search serves this view.
#[inline]
pub(crate) fn can_jump(view: &View) -> bool {
    sweeps_are_cheapest(view)
        && matches!(view.rules.get_diagonal(), Diagonal::NoCorners | Diagonal::Never)
}

fn refusal_of_jumps(view: &View) -> Option<Error> {
    let (cheapest, dearest) = (view.prices.cheapest, view.prices.dearest);
    let StepCosts { straight, diagonal } = view.rules.get_step_costs();
    let reason = match view.prices.is_uniform() {
        _ if sweeps_are_cheapest(view) => return None,
        false => format!("one terrain cost, but this map has costs from {cheapest} to {dearest}"),
        true => format!(
            "a diagonal step that costs from one to under two straight ones, not {diagonal} against \
             {straight}"
        ),
    };
    Some(Error::unsupported(format!("jps needs {reason}; use auto or astar")))
}
