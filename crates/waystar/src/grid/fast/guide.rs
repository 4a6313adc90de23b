//! The estimate of the fast engines, in the whole numbers that they count in.

use crate::grid::Cell;
use crate::grid::view::{Ground, WholeSteps};
use crate::lattice::landmarks::{Bound, FEW, Landmarks};

/// Keeps a cost plus an estimate within 32 bits.
const LARGEST_BOUND: u64 = 1 << 30;
const FRACTION_BITS: u32 = 24;

/// The distance to a goal on an empty map, or what the landmarks know if that is more.
#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub goal: Cell,
    straight: u32,
    /// What a diagonal step adds to a straight one.
    extra: u32,
    /// With the landmarks' unit as a fraction of ours. They differ once an edit brings a new price.
    bound: Option<(Bound<'a>, u32)>,
}

impl<'a> Guide<'a> {
    /// For diagonal steps that are no shorter than straight ones.
    #[inline]
    pub(super) fn new(steps: WholeSteps, weight: u32, goal: Cell) -> Self {
        let extra = (steps.diagonal - steps.straight).min(steps.straight);
        Self { goal, straight: steps.straight * weight, extra: extra * weight, bound: None }
    }

    pub(super) fn consult(
        &mut self,
        landmarks: &'a Landmarks,
        ground: Ground,
        start: Cell,
        unit: f64,
    ) {
        let [start, goal] = [start, self.goal].map(|cell| ground.view.shape.node(cell));
        let bound =
            landmarks.bound(start, std::slice::from_ref(&(goal..goal + 1)), ground.is_symmetric());
        let fraction = landmarks.unit() / unit * f64::from(1 << FRACTION_BITS);
        self.bound = bound.map(|bound| (bound, fraction as u32));
    }

    pub(super) fn has_landmarks(&self) -> bool {
        self.bound.is_some()
    }

    #[inline(always)]
    pub(super) fn prefetch<const COUNT: usize>(&self, node: u32) {
        self.bound.iter().for_each(|(bound, _)| bound.prefetch::<COUNT>(node));
    }

    #[inline(always)]
    pub(super) fn from(&self, node: u32, cell: Cell) -> u32 {
        self.by::<FEW>(node, cell)
    }

    /// With so many of the landmarks.
    #[inline(always)]
    pub(super) fn by<const COUNT: usize>(&self, node: u32, cell: Cell) -> u32 {
        let (across, down) = (cell.x.abs_diff(self.goal.x), cell.y.abs_diff(self.goal.y));
        let distance = across.max(down) * self.straight + across.min(down) * self.extra;
        let Some((bound, fraction)) = &self.bound else { return distance };
        let bound = (u64::from(bound.from::<COUNT>(node)) * u64::from(*fraction)) >> FRACTION_BITS;
        distance.max(bound.min(LARGEST_BOUND) as u32)
    }

    /// `None` where it overflows.
    #[inline]
    pub(super) fn checked_from(&self, node: u32, cell: Cell) -> Option<u32> {
        let steps = cell.x.abs_diff(self.goal.x) + cell.y.abs_diff(self.goal.y);
        steps.checked_mul(self.straight).map(|_| self.from(node, cell))
    }
}
