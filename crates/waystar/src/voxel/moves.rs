//! The 3×3×3 voxels round one as the bits of a word, and the steps that they allow.
//!
//! A *way* is the number of such a bit: x changes fastest, and z slowest.

use super::{Diagonal, Moves, Rules};
use crate::lattice::geometry::Position;
use crate::lattice::plane::ones;

pub(super) const WAYS: usize = 27;
/// The way that stays where it is.
pub(super) const STAY: usize = 13;
pub(super) const ALL_OPEN: u32 = (1 << WAYS) - 1;

/// For each axis, the ways that do not move along it.
const LEVEL: [u32; 3] = [0o222_222_222, 0o070_070_070, 0o000_777_000];

pub(super) const fn shift(way: usize) -> Position {
    [way as i32 % 3 - 1, way as i32 / 3 % 3 - 1, way as i32 / 9 - 1]
}

fn way_of(shift: Position) -> Option<usize> {
    let is_near = shift.iter().all(|along| along.abs() <= 1);
    is_near.then(|| (STAY as i32 + shift[0] + 3 * shift[1] + 9 * shift[2]) as usize)
}

/// A bit for each axis that a way moves along.
pub(super) fn axes(way: usize) -> usize {
    (0..3).map(|axis| usize::from(shift(way)[axis] != 0) << axis).sum()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Steps {
    /// Those that the agent takes in empty space.
    pub ways: u32,
    /// Whether a step needs only its ends open, and not the whole box that it spans.
    pub squeezes: bool,
}

impl Steps {
    pub(super) fn new(rules: &Rules) -> Self {
        let (most_axes, ways) = match rules.get_moves().unwrap_or(Moves::Corners) {
            Moves::FloorFaces => (1, LEVEL[2]),
            Moves::FloorEdges => (2, LEVEL[2]),
            Moves::Faces => (1, ALL_OPEN),
            Moves::Edges => (2, ALL_OPEN),
            Moves::Corners => (3, ALL_OPEN),
        };
        let most_axes = if rules.get_diagonal() == Diagonal::Never { 1 } else { most_axes };
        let fits = |&way: &u32| (1..=most_axes).contains(&axes(way as usize).count_ones());
        let ways = ones(ways.into()).filter(fits).map(|way| 1 << way).sum();
        Self { ways, squeezes: rules.get_diagonal() == Diagonal::Always }
    }

    pub(super) fn has(self, way: usize) -> bool {
        self.ways >> way & 1 != 0
    }

    pub(super) fn each(self) -> impl Iterator<Item = usize> {
        ones(self.ways.into()).map(|way| way as usize)
    }

    pub(super) fn keep_to_floor(self) -> bool {
        self.ways & !LEVEL[2] == 0
    }

    /// The steps of a voxel that has these open ones round it.
    #[inline(always)]
    pub(super) fn among(self, mut open: u32) -> u32 {
        if !self.squeezes {
            for (level, stride) in LEVEL.into_iter().zip([1, 3, 9]) {
                let middle = open & level;
                open &= middle | middle << stride | middle >> stride;
            }
        }
        open & self.ways
    }

    /// Those that decide what is connected. Unless it squeezes, any other can be made of these.
    pub(super) fn connecting(self) -> impl Iterator<Item = usize> {
        self.each().filter(move |&way| self.squeezes || axes(way).is_power_of_two())
    }

    /// The way from one voxel of the cube to another, and the voxels that it needs open.
    fn between(self, from: usize, to: usize) -> Option<(usize, u32)> {
        let [one, other] = [from, to].map(shift);
        let way =
            way_of([0, 1, 2].map(|axis| other[axis] - one[axis])).filter(|&it| self.has(it))?;
        let is_needed = |&at: &usize| match self.squeezes {
            true => at == from || at == to,
            false => (0..3).all(|axis| [one[axis], other[axis]].contains(&shift(at)[axis])),
        };
        Some((way, (0..WAYS).filter(is_needed).map(|at| 1 << at).sum()))
    }
}

/// Canonical ordering (Sturtevant and Rabin, 2016; in three dimensions Nobes et al., 2022), for a map of
/// one price. A step is left out if its end has another way from the voxel before: a cheaper one, or
/// one as cheap whose last step comes earlier in an order that starts with the shortest.
#[derive(Clone, Debug)]
pub(super) struct Pruning {
    /// By the way in and then the way out, the voxels that each of two such detours needs open.
    detours: [[[u32; WAYS + 1]; 2]; WAYS],
    in_empty_space: [u32; WAYS],
}

impl Pruning {
    pub(super) fn new(steps: Steps, lengths: &[u32; WAYS]) -> Self {
        let mut pruning =
            Self { detours: [[[u32::MAX; WAYS + 1]; 2]; WAYS], in_empty_space: [0; WAYS] };
        for (way_in, way_out) in steps.each().flat_map(|one| steps.each().map(move |it| (one, it)))
        {
            let score = |cost: u32, last: usize| (cost, lengths[last], axes(last));
            let (before, own) =
                (WAYS - 1 - way_in, score(lengths[way_in] + lengths[way_out], way_out));
            let by = |middle: usize| {
                let stay = (middle == before).then_some((STAY, 0));
                let (first, last) =
                    (stay.or(steps.between(before, middle))?, steps.between(middle, way_out)?);
                (score(lengths[first.0] + lengths[last.0], last.0) < own)
                    .then_some(first.1 | last.1)
            };
            let mut detours =
                Vec::from_iter((0..WAYS).filter_map(by).chain((before == way_out).then_some(0)));
            detours.sort_by_key(|needs| needs.count_ones());
            detours.dedup_by(|needs, fewer| *needs & *fewer == *fewer);
            for (table, needs) in pruning.detours[way_in].iter_mut().zip(detours) {
                table[way_out] = needs;
            }
        }
        pruning.in_empty_space =
            std::array::from_fn(|way| steps.ways & pruning.kept_near_walls(way, ALL_OPEN));
        pruning
    }

    /// The steps that a voxel takes which was entered by this way.
    #[inline(always)]
    pub(super) fn steps(&self, steps: Steps, way_in: usize, open: u32) -> u32 {
        match open {
            ALL_OPEN => self.in_empty_space[way_in],
            _ => steps.among(open) & self.kept_near_walls(way_in, open),
        }
    }

    #[inline(never)]
    fn kept_near_walls(&self, way_in: usize, open: u32) -> u32 {
        let [one, other] = &self.detours[way_in];
        (0..WAYS + 1).fold(0, |kept, way| {
            let is_kept = (one[way] & !open != 0) & (other[way] & !open != 0);
            kept | BITS[way] & u32::from(is_kept).wrapping_neg()
        })
    }
}

/// A table, since the processor may be unable to shift each lane by another amount.
static BITS: [u32; WAYS + 1] = {
    let (mut bits, mut way) = ([0; WAYS + 1], 0);
    while way < WAYS {
        (bits[way], way) = (1 << way, way + 1);
    }
    bits
};
