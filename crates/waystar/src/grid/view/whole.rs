//! Costs as small whole numbers, which make ties exact and open lists fast.

use super::prices::Prices;
use crate::grid::cells::PALETTE_SIZE;
use crate::grid::{Diagonal, Rules, StepCosts};

const LONGEST_STEP: f64 = 2048.0;
const HEAVIEST_TERRAIN: f64 = 256.0;

/// How far the ratio of the steps may be off. A path that is cheapest under the rounded ratio is
/// then within one part in a million of the cheapest. For √2 this gives 1393/985.
const STEP_TOLERANCE: f64 = 3e-7;
/// Allows for the rounding of a division, and no more.
const EXACT: f64 = 4.0 * f64::EPSILON;

/// Whole numbers in the ratio of the step costs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WholeSteps {
    pub straight: u32,
    pub diagonal: u32,
}

impl WholeSteps {
    pub(crate) fn by_direction(self) -> [u32; 8] {
        std::array::from_fn(|number| [self.straight, self.diagonal][number / 4])
    }

    /// `None` where there are no small ones, or a diagonal step is the shorter.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        if rules.get_diagonal() == Diagonal::Never {
            return Some(Self { straight: 1, diagonal: 2 });
        }
        let StepCosts { straight, diagonal } = rules.get_step_costs();
        let are_whole = straight.fract() == 0.0 && diagonal.fract() == 0.0;
        let tolerance = if are_whole { EXACT } else { STEP_TOLERANCE };
        let ratio = Some(diagonal / straight).filter(|&ratio| ratio >= 1.0)?;
        let straight = common_scale([ratio].into_iter(), LONGEST_STEP / ratio, tolerance)?;
        Some(Self { straight: straight as u32, diagonal: (straight * ratio).round() as u32 })
    }
}

/// Whole numbers in the ratio of the prices of a palette.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    /// 0 for a wall.
    pub by_id: Box<[u32; PALETTE_SIZE]>,
    pub lightest: u32,
    pub heaviest: u32,
}

impl Weights {
    pub(super) fn new(prices: &Prices) -> Option<Self> {
        let ratios = prices.by_id().map(|price| price / prices.cheapest);
        let open = ratios.iter().copied().filter(|ratio| ratio.is_finite());
        let spread = open.clone().reduce(f64::max)?;
        let scale = common_scale(open, HEAVIEST_TERRAIN / spread, EXACT)?;
        let weigh = |ratio: f64| if ratio.is_finite() { (ratio * scale).round() as u32 } else { 0 };
        Some(Self {
            by_id: Box::new(ratios.map(weigh)),
            lightest: scale as u32,
            heaviest: weigh(spread),
        })
    }
}

/// The least whole number, up to `most`, that makes all the ratios whole.
fn common_scale(
    ratios: impl Iterator<Item = f64> + Clone,
    most: f64,
    tolerance: f64,
) -> Option<f64> {
    let is_whole = |value: f64| (value - value.round()).abs() <= value * tolerance;
    (1..=most as u32)
        .map(f64::from)
        .find(|scale| ratios.clone().all(|ratio| is_whole(ratio * scale)))
}
