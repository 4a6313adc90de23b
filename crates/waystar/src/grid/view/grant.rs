//! Which fast engines the rules and the terrain allow, and the small whole numbers that they count in.

use super::prices::Prices;
use crate::grid::storage::cells::PALETTE_SIZE;
use crate::grid::world::World;
use crate::grid::{Charge, Diagonal, Rules, StepCosts};

const LONGEST_STEP: f64 = 2048.0;
const HEAVIEST_TERRAIN: f64 = 256.0;

/// How far the ratio of the steps may be off. A path that is cheapest under the rounded ratio is
/// then within one part in a million of the cheapest. For √2 this gives 1393/985.
const STEP_TOLERANCE: f64 = 3e-7;
/// Allows for the rounding of a division, and no more.
const EXACT: f64 = 4.0 * f64::EPSILON;

/// The one gate of every fast engine. The default grants none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grant {
    /// Every open cell has the same price.
    pub is_uniform: bool,
    /// Sweeping and then running is a cheapest way across any empty part of the map.
    pub sweeps: bool,
    /// Jump point search on bit planes, and an index of corners.
    pub jumps: bool,
    /// The map is a flat plane of squares, where a line costs by its length and the terrain alone.
    pub lines: bool,
    /// Every step is a whole number, which makes ties exact and open lists fast.
    pub counting: Option<Counting>,
    /// The same among hexagons, barriers and links, where only the search in waves can run.
    pub in_world: Option<Counting>,
}

#[derive(Clone, Debug)]
pub(crate) struct Counting {
    pub steps: WholeSteps,
    /// None on a map of one price.
    pub weights: Option<Weights>,
    /// What the cheapest and the dearest terrain multiply a step by.
    pub range: [u32; 2],
    /// The cost that counts as 1.
    pub unit: f64,
    /// No link counts more.
    pub dearest_link: u32,
}

impl Grant {
    pub(super) fn new(rules: &Rules, prices: &Prices, world: &World) -> Self {
        // Naming every field means that a new rule does not compile until it is weighed here.
        let Rules {
            diagonal,
            steps,
            charge,
            agent_size: _,
            agent_radius: _,
            costs: _,
            closes_others: _,
            ref manner,
        } = *rules;
        let World {
            hex,
            wrap,
            spacing: [cell_size, cell_height],
            links: _,
            barriers: _,
            heights: _,
        } = *world;
        if wrap.is_some() || cell_size != cell_height || manner.feature().is_some() {
            return Self::default();
        }
        let is_uniform = prices.cheapest == prices.dearest;
        let fits = (steps.straight..2.0 * steps.straight).contains(&steps.diagonal);
        let sweeps = is_uniform && (diagonal == Diagonal::Never || fits);
        let even = hex.map(|_| WholeSteps { straight: 1, diagonal: 1 });
        let counting = even.or_else(|| WholeSteps::new(diagonal, steps)).and_then(|whole| {
            let weights = if is_uniform { None } else { Some(Weights::new(prices)?) };
            // The sum of both cells is their mean, in units half as large.
            let sides = if charge == Charge::Mean { 2 } else { 1 };
            let range = weights.as_ref().map_or([1, 1], |it| it.range.map(|weight| weight * sides));
            let cheapest_step = steps.straight * cell_size * prices.cheapest;
            let unit = cheapest_step / f64::from(whole.straight * range[0]);
            Some(Counting { steps: whole, weights, range, unit, dearest_link: 0 })
        });
        if world.feature().is_some() {
            return Self {
                in_world: counting.and_then(|it| it.with_links(world)),
                ..Self::default()
            };
        }
        let jumps = sweeps && matches!(diagonal, Diagonal::NoCorners | Diagonal::Never);
        Self { is_uniform, sweeps, jumps, lines: true, counting, in_world: None }
    }
}

impl Counting {
    /// In a unit that makes every link a whole number too, if there is a small one.
    fn with_links(mut self, world: &World) -> Option<Self> {
        /// Each edit weighs the links again, and each query looks at all of them.
        const MOST_LINKS: usize = 256;
        const DEAREST_LINK: f64 = (1 << 27) as f64;
        const LONGEST_SCALED_STEP: u32 = 1 << 14;
        let costs = world.links.costs().map(|cost| cost / self.unit);
        costs.clone().nth(2 * MOST_LINKS).is_none().then_some(())?;
        let most = (LONGEST_SCALED_STEP / self.steps.diagonal).min(100);
        let scale = common_scale(costs.clone(), most.into(), 4.0 * EXACT)?;
        let dearest = Some(costs.fold(0.0, f64::max) * scale).filter(|&it| it <= DEAREST_LINK)?;
        let WholeSteps { straight, diagonal } = &mut self.steps;
        (*straight, *diagonal) = (*straight * scale as u32, *diagonal * scale as u32);
        Some(Self { unit: self.unit / scale, dearest_link: dearest.round() as u32, ..self })
    }
}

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
    fn new(rule: Diagonal, StepCosts { straight, diagonal }: StepCosts) -> Option<Self> {
        if rule == Diagonal::Never {
            return Some(Self { straight: 1, diagonal: 2 });
        }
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
    pub range: [u32; 2],
}

impl Weights {
    pub(crate) fn new(prices: &Prices) -> Option<Self> {
        let ratios = prices.by_id().map(|price| price / prices.cheapest);
        let open = ratios.iter().copied().filter(|ratio| ratio.is_finite());
        let spread = open.clone().reduce(f64::max)?;
        let scale = common_scale(open, HEAVIEST_TERRAIN / spread, EXACT)?;
        let weigh = |ratio: f64| if ratio.is_finite() { (ratio * scale).round() as u32 } else { 0 };
        Some(Self { by_id: Box::new(ratios.map(weigh)), range: [scale as u32, weigh(spread)] })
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
