//! What a step is, to those who give steps and those who take them.

use super::Lattice;
use super::geometry::Position;
use super::overlay::Overlay;
use super::targets::Targets;

/// The most that a node has, besides its links.
pub(crate) const MOST_STEPS: usize = 32;

/// Says how to get back over a step. Below [`SEAM`] it is the step's direction times the lattice's
/// headings, plus the heading of the node that it left.
pub(crate) type Code = u8;
/// A step over the edge of a map that wraps.
pub(crate) const SEAM: Code = 124;
/// Several steps in a straight line.
pub(crate) const JUMP: Code = 125;
pub(crate) const LINK: Code = 126;
/// No step: a search began here.
pub(crate) const SOURCE: Code = 127;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    /// Its other end.
    pub node: u32,
    pub cost: f64,
    pub code: Code,
}

/// Takes the steps of a node. A closure is one.
pub(crate) trait Sink {
    /// Whether a step to this node is worth pricing. A lattice asks where that is slow.
    #[inline(always)]
    fn wants(&self, _node: u32) -> bool {
        true
    }

    fn take(&mut self, step: Step);
}

impl<F: FnMut(Step)> Sink for F {
    #[inline(always)]
    fn take(&mut self, step: Step) {
        self(step);
    }
}

/// Which steps are asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Travel<'a> {
    /// Those into a node, and not out of it.
    pub is_backwards: bool,
    pub overlay: Option<&'a Overlay>,
    /// Only where the lattice [jumps](Lattice::JUMPS).
    pub course: Option<Course<'a>>,
}

/// What a jump depends on besides the map.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub parent: Option<u32>,
    pub targets: &'a Targets<'a>,
    /// Applies to each single step, so that a jump costs just what its steps do.
    pub rounding: Rounding,
}

impl Travel<'_> {
    /// What a step from one place to another costs this query, unless it cannot take it.
    #[inline(always)]
    pub(crate) fn charged(&self, cost: f64, ends: [u32; 2]) -> Option<f64> {
        let tolls = self.overlay.and_then(|overlay| overlay.tolls.as_ref());
        tolls.map_or(Some(cost), |tolls| tolls.charged(cost, ends))
    }

    /// The steps and the links of an open node.
    #[inline(always)]
    pub(crate) fn each(&self, lattice: &impl Lattice, node: u32, mut visit: impl FnMut(Step)) {
        lattice.steps(node, self, &mut visit);
        lattice.links(node, self, |node, cost| visit(Step { node, cost, code: LINK }));
    }
}

/// A link that an estimate has to allow for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    pub from: Position,
    pub to: Position,
    pub cost: f64,
}

/// Bits kept below the leading one of the cheapest step; the error is 10⁻⁸ of it at most.
const KEPT_BITS: i32 = 26;

/// Rounds each step to a multiple of one small power of two. Sums of such steps are exact in any
/// order, so equally cheap paths tie as they should, and whole numbers stay as they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding(f64);

impl Rounding {
    pub(crate) const NONE: Self = Self(0.0);

    pub(crate) fn below(cheapest_step: f64) -> Self {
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
