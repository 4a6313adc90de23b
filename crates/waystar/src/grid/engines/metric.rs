//! Step costs and heuristics in floats, for the engine that handles every query.

use std::f64::consts::SQRT_2;

use crate::grid::shape::Area;
use crate::grid::view::View;
use crate::grid::{Cell, Diagonal};
use crate::{Error, Heuristic};

/// Bits kept below the leading one of the cheapest step; the error is 10⁻⁸ of it at most.
const KEPT_BITS: i32 = 26;

/// Rounds each step to a multiple of one small power of two. Sums of such steps are exact in any
/// order, so equally cheap paths tie as they should, and whole numbers stay as they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding(f64);

impl Rounding {
    pub(crate) const NONE: Self = Self(0.0);

    pub(crate) fn of(view: &View) -> Self {
        let cheapest_step = view.shortest_length() * view.prices.cheapest;
        let leading_bit = f64::from_bits(cheapest_step.to_bits() & f64::INFINITY.to_bits());
        let quantum = (leading_bit * 0.5f64.powi(KEPT_BITS)).min(0.5);
        Self(quantum / f64::EPSILON)
    }

    /// Adding a number this large pushes the bits below the quantum off the end.
    #[inline(always)]
    pub(crate) fn apply(self, cost: f64) -> f64 {
        (cost + self.0) - self.0
    }
}

/// A heuristic, for the distance to an area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    /// What each step along the longer and the shorter side of the gap counts.
    per_longer: f64,
    per_shorter: f64,
    /// Added where diagonal steps alone cannot reach a cell, if they are the cheaper ones.
    for_odd_gap: f64,
    /// What the straight line counts.
    per_distance: f64,
    pub is_admissible: bool,
}

impl Estimate {
    pub(crate) fn new(
        view: &View,
        heuristic: Heuristic,
        rounding: Rounding,
    ) -> Result<Self, Error> {
        let [straight, mut diagonal] = view.lengths;
        if view.rules.get_diagonal() == Diagonal::Never {
            diagonal = f64::INFINITY;
        }
        let fits_diagonal = |ratio: f64| straight * ratio <= diagonal * (1.0 + 4.0 * f64::EPSILON);
        let [straight, diagonal] =
            [straight, diagonal].map(|length| rounding.apply(length * view.prices.cheapest));
        let zero = Self {
            per_longer: 0.0,
            per_shorter: 0.0,
            for_odd_gap: 0.0,
            per_distance: 0.0,
            is_admissible: true,
        };
        Ok(match heuristic {
            Heuristic::Zero => zero,
            Heuristic::Auto | Heuristic::Octile if diagonal < straight => {
                Self { per_longer: diagonal, for_odd_gap: straight - diagonal, ..zero }
            }
            Heuristic::Auto | Heuristic::Octile => Self {
                per_longer: straight,
                per_shorter: (diagonal - straight).min(straight),
                ..zero
            },
            Heuristic::Euclidean => {
                Self { per_distance: straight, is_admissible: fits_diagonal(SQRT_2), ..zero }
            }
            Heuristic::Manhattan => {
                let is_admissible = fits_diagonal(2.0);
                Self { per_longer: straight, per_shorter: straight, is_admissible, ..zero }
            }
            Heuristic::Chebyshev => {
                Self { per_longer: straight, is_admissible: fits_diagonal(1.0), ..zero }
            }
            _ => {
                return Err(Error::unsupported(format!(
                    "the heuristic {heuristic} is not for grids; use auto, zero, octile, euclidean, \
                     manhattan or chebyshev"
                )));
            }
        })
    }

    /// To the nearest of `areas`, and 0 if there are none.
    #[inline(always)]
    pub(crate) fn to(&self, areas: &[Area], cell: Cell) -> f64 {
        let to_area = |area: &Area| {
            let [across, down] = area.gap(cell);
            let (longer, shorter) = (f64::from(across.max(down)), f64::from(across.min(down)));
            let mut estimate = longer * self.per_longer + shorter * self.per_shorter;
            if self.for_odd_gap > 0.0 && area.first == area.last {
                estimate += f64::from((across + down) & 1) * self.for_odd_gap;
            }
            if self.per_distance > 0.0 {
                estimate += (longer * longer + shorter * shorter).sqrt() * self.per_distance;
            }
            estimate
        };
        match areas {
            [only] => to_area(only),
            _ => areas.iter().map(to_area).reduce(f64::min).unwrap_or(0.0),
        }
    }
}
