//! The heuristics of square cells, and of all other shapes.

use std::f64::consts::SQRT_2;

use crate::Heuristic;
use crate::grid::view::{Ground, View};
use crate::lattice::Distance;
use crate::lattice::geometry::{Block, Geometry, Position};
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
        let least_factor = view.passage.least_factor;
        let [straight, mut diagonal] = view.lengths;
        if !view.has_diagonals() {
            diagonal = f64::INFINITY;
        }
        let fits_diagonal = |ratio: f64| straight * ratio <= diagonal * (1.0 + 4.0 * f64::EPSILON);
        let [straight, diagonal] = [straight, diagonal]
            .map(|length| rounding.apply(length * view.prices.cheapest * least_factor));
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

    /// `has_parity` if it is to one cell, which diagonal steps alone may be unable to reach.
    #[inline(always)]
    fn over(&self, across: i32, down: i32, has_parity: impl FnOnce() -> bool) -> f64 {
        let (longer, shorter) = (f64::from(across.max(down)), f64::from(across.min(down)));
        let mut estimate = longer * self.per_longer + shorter * self.per_shorter;
        if self.for_odd_gap > 0.0 && has_parity() {
            estimate += f64::from((across + down) & 1) * self.for_odd_gap;
        }
        if self.per_distance > 0.0 {
            estimate += (longer * longer + shorter * shorter).sqrt() * self.per_distance;
        }
        estimate
    }
}

impl Distance for SquareDistance {
    #[inline(always)]
    fn to(&self, from: Position, block: &Block) -> f64 {
        let gap = |axis: usize| {
            (block.first[axis] - from[axis]).max(from[axis] - block.last[axis]).max(0)
        };
        self.over(gap(0), gap(1), || block.first == block.last)
    }

    fn never_overestimates(&self) -> bool {
        self.is_admissible
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WorldDistance {
    geometry: Geometry,
    measure: Measure,
}

#[derive(Clone, Copy, Debug)]
enum Measure {
    Square(SquareDistance),
    /// What a step counts.
    HexSteps(f64),
    /// What a cell's width counts along the straight line.
    Line(f64),
    /// What a column and a row count, and what a diagonal step saves of their sum.
    Sum {
        sides: [f64; 2],
        saving: f64,
        is_admissible: bool,
    },
    /// The larger of the two.
    Larger([f64; 2]),
}

impl WorldDistance {
    pub(crate) fn new(
        Ground { view, .. }: Ground,
        heuristic: Heuristic,
        rounding: Rounding,
    ) -> Self {
        let (geometry, passage) = (view.geometry, &view.passage);
        let count = |way: usize| {
            rounding.apply(passage.lengths[way] * view.prices.cheapest * passage.least_factor)
        };
        let (sides, is_hex) = ([count(1), count(0)], geometry.stagger.is_some());
        let is_square = !is_hex && geometry.spacing[0] == geometry.spacing[1];
        let sum = |saving, is_admissible| Measure::Sum { sides, saving, is_admissible };
        let measure = match heuristic {
            _ if is_square || heuristic == Heuristic::Zero => {
                Measure::Square(SquareDistance::new(view, heuristic, rounding))
            }
            Heuristic::Euclidean => Measure::Line(sides[0]),
            Heuristic::Chebyshev => Measure::Larger(sides),
            Heuristic::Manhattan => sum(0.0, !view.has_diagonals()),
            _ if is_hex => Measure::HexSteps(sides[0]),
            _ if view.has_diagonals() => sum(sides[0] + sides[1] - count(4), true),
            _ => sum(0.0, true),
        };
        Self { geometry, measure }
    }
}

impl Distance for WorldDistance {
    #[inline(always)]
    fn to(&self, from: Position, block: &Block) -> f64 {
        let (geometry, from) = (&self.geometry, &Block::at(from));
        let [across, down] = [0, 1].map(|axis| geometry.steps_along(axis, from, block));
        match (&self.measure, geometry.stagger) {
            (Measure::Square(square), _) => square
                .over(across, down, || block.first == block.last && geometry.wraps == [false; 3]),
            (Measure::HexSteps(step), Some(stagger)) => {
                let lines = if stagger.along == 0 { down } else { across };
                f64::from(lines + lines.max(geometry.half_steps(stagger, from, block))) * 0.5 * step
            }
            (Measure::Line(width) | Measure::HexSteps(width), _) => {
                geometry.squared_gap(from, block).sqrt() * width
            }
            (Measure::Sum { sides, saving, .. }, _) => {
                f64::from(across) * sides[0] + f64::from(down) * sides[1]
                    - f64::from(across.min(down)) * saving
            }
            (Measure::Larger(sides), _) => {
                (f64::from(across) * sides[0]).max(f64::from(down) * sides[1])
            }
        }
    }

    fn never_overestimates(&self) -> bool {
        match self.measure {
            Measure::Square(square) => square.is_admissible,
            Measure::Sum { is_admissible, .. } => is_admissible,
            _ => true,
        }
    }
}
