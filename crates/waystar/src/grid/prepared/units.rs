//! The numbers that an index counts in, and their way back to costs.

use super::Ground;
use crate::grid::cells::Layout;
use crate::grid::direction::Direction;
use crate::grid::engines::{Rounding, legs};
use crate::grid::view::{View, WholeSteps};
use crate::grid::{Cell, Charge, Diagonal};

/// Weights are small whole numbers where the view has such, and otherwise rounded costs. Either way
/// equally cheap paths tie exactly, which keeps an index small.
#[derive(Clone, Copy, Debug)]
pub(super) struct Units {
    /// The weight of a straight and a diagonal step where the terrain weighs 1.
    steps: [f64; 2],
    whole: Option<Whole>,
    rounding: Rounding,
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
        let rounding = Rounding::of(view);
        let sides = if view.rules.get_charge() == Charge::Mean { 2 } else { 1 };
        let lightest = match &view.weights {
            _ if view.prices.is_uniform() => Some(1),
            weights => weights.as_ref().map(|weights| weights.lightest * sides),
        };
        let whole = view.whole_steps.zip(lightest).map(|(steps, lightest)| {
            let is_inverse = |count: &u32| count * steps.diagonal % steps.straight == 1;
            let inverse = (0..steps.straight).find(is_inverse).unwrap_or(0);
            Whole { steps, inverse, price: view.prices.cheapest / f64::from(lightest) }
        });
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
        let legs = legs(from, to, view.rules.get_diagonal() != Diagonal::Never);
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
    pub(super) fn of_step(&self, Ground { cells, view }: Ground, from: u32, way: Direction) -> f64 {
        let (to, kind) = (view.shape.neighbour(from, way), usize::from(way.is_diagonal()));
        match (&cells.layout, &view.weights) {
            _ if view.prices.is_uniform() => self.steps[kind],
            (Layout::Palette { ids, .. }, Some(weights)) if self.are_whole() => {
                let weight = |node: u32| weights.by_id[usize::from(ids[node as usize])];
                let left = if view.rules.get_charge() == Charge::Mean { weight(from) } else { 0 };
                self.steps[kind] * f64::from(left + weight(to))
            }
            _ => self.rounding.apply(view.lengths[kind] * view.toll(cells, from, to)),
        }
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
