//! The numbers that an index counts in, and their way back to costs.

use super::Ground;
use crate::grid::Cell;
use crate::grid::direction::{Direction, legs};
use crate::grid::view::tolls::{Tolls, with_tolls};
use crate::grid::view::{Counting, View, WholeSteps};
use crate::lattice::step::Rounding;

/// Weights are small whole numbers where the view has such, and otherwise rounded costs. Either way
/// equally cheap paths tie exactly, which keeps an index small.
#[derive(Clone, Copy, Debug)]
pub(super) struct Units {
    /// The weight of a straight and a diagonal step where the terrain weighs 1.
    steps: [f64; 2],
    whole: Option<Whole>,
    pub rounding: Rounding,
}

#[derive(Clone, Copy, Debug)]
struct Whole {
    steps: WholeSteps,
    /// The diagonal steps whose weight is 1 more than that of some straight ones.
    inverse: u32,
    /// The price of terrain that weighs 1.
    price: f64,
}

impl Units {
    pub(super) fn new(view: &View) -> Self {
        let rounding = Rounding::below(view.cheapest_step());
        let whole = view.grant.counting.as_ref().map(
            |&Counting { steps, range: [lightest, _], .. }| {
                let is_inverse = |count: &u32| count * steps.diagonal % steps.straight == 1;
                let inverse = (0..steps.straight).find(is_inverse).unwrap_or(0);
                Whole { steps, inverse, price: view.prices.cheapest / f64::from(lightest) }
            },
        );
        let steps = match whole {
            Some(Whole { steps, .. }) => [steps.straight, steps.diagonal].map(f64::from),
            None => view.lengths.map(|length| rounding.apply(length * view.prices.cheapest)),
        };
        Self { steps, whole, rounding }
    }

    pub(super) fn are_whole(&self) -> bool {
        self.whole.is_some()
    }

    /// The weight of a way with nothing in it, on a map of one terrain cost.
    #[inline]
    pub(super) fn across(&self, view: &View, from: Cell, to: Cell) -> f64 {
        let legs = legs(from, to, view.has_diagonals());
        let weigh = |(way, steps): (Direction, u32)| {
            self.steps[usize::from(way.is_diagonal())] * f64::from(steps)
        };
        weigh(legs[0]) + weigh(legs[1])
    }

    /// Like [`across`](Self::across), where the weights [are whole](Self::are_whole).
    #[inline(always)]
    pub(super) fn whole_across(&self, from: Cell, to: Cell) -> u32 {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let [straight, diagonal] =
            self.whole.map_or([0; 2], |Whole { steps, .. }| [steps.straight, steps.diagonal]);
        across.abs_diff(down) * straight + across.min(down) * diagonal
    }

    /// The weight of a step that is allowed.
    pub(super) fn of_step(&self, ground: Ground, from: u32, way: Direction) -> f64 {
        if !self.are_whole() {
            return self.rounding.apply(ground.step_cost(from, way));
        }
        let toll = with_tolls!(ground, tolls => tolls.between(from, ground.view.shape.neighbour(from, way)));
        self.steps[usize::from(way.is_diagonal())] * f64::from(toll)
    }

    /// Splits a whole weight into straight and diagonal steps again, so that the cost is the one
    /// that the path would give. Only a long way can be split in two ways, and those differ by no
    /// more than the rounding of the steps' ratio.
    #[inline]
    pub(super) fn cost(&self, view: &View, weight: f64) -> f64 {
        let Some(Whole { steps, inverse, price }) = self.whole.filter(|_| weight.is_finite())
        else {
            return weight;
        };
        let (weight, straight) = (weight as u64, u64::from(steps.straight));
        let diagonals = weight % straight * u64::from(inverse) % straight;
        let straights = weight.saturating_sub(diagonals * u64::from(steps.diagonal)) / straight;
        straights as f64 * price * view.lengths[0] + diagonals as f64 * price * view.lengths[1]
    }
}
