//! The heuristics of square cells.

use std::f64::consts::SQRT_2;

use crate::Heuristic;
use crate::grid::view::View;
use crate::lattice::Distance;
use crate::lattice::geometry::{Block, Position};
use crate::lattice::step::Rounding;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SquareDistance {
    /// What each step along the longer and the shorter side of the gap counts.
    per_longer: f64,
    per_shorter: f64,
    /// Added where diagonal steps alone cannot reach a cell, if they are the cheaper ones.
    for_odd_gap: f64,
    /// What the straight line counts.
    per_distance: f64,
    is_admissible: bool,
}

impl SquareDistance {
    pub(crate) fn new(view: &View, heuristic: Heuristic, rounding: Rounding) -> Self {
        let [straight, mut diagonal] = view.lengths;
        if !view.has_diagonals() {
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
        match heuristic {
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
            _ => zero,
        }
    }
}

impl Distance for SquareDistance {
    #[inline(always)]
    fn to(&self, from: Position, block: &Block) -> f64 {
        let gap = |axis: usize| {
            (block.first[axis] - from[axis]).max(from[axis] - block.last[axis]).max(0)
        };
        let (across, down) = (gap(0), gap(1));
        let (longer, shorter) = (f64::from(across.max(down)), f64::from(across.min(down)));
        let mut estimate = longer * self.per_longer + shorter * self.per_shorter;
        if self.for_odd_gap > 0.0 && block.first == block.last {
            estimate += f64::from((across + down) & 1) * self.for_odd_gap;
        }
        if self.per_distance > 0.0 {
            estimate += (longer * longer + shorter * shorter).sqrt() * self.per_distance;
        }
        estimate
    }

    fn never_overestimates(&self) -> bool {
        self.is_admissible
    }
}
