//! The number types that a hierarchy can count in.

use std::fmt::Debug;
use std::ops::Sub;

use bytemuck::Pod;

use crate::search::heap::Rank;

/// A weight that is never negative or NaN.
pub(crate) trait Weight:
    Pod + Rank + Sub<Output = Self> + PartialOrd + Default + Debug + Send + Sync
{
    /// A node and a weight side by side, without padding.
    type Pair: Pod + Debug + Send + Sync;

    const ZERO: Self;
    /// Stands for "no way". Sums stop here.
    const INFINITE: Self;
    /// The most that half of a path, or the cost of a seed, may come to: four of them still add up.
    const LIMIT: Self;

    fn plus(self, other: Self) -> Self;
    fn pair(node: u32, weight: Self) -> Self::Pair;
    fn split(pair: Self::Pair) -> (u32, Self);

    /// The next smaller value, for a weight above zero.
    #[inline(always)]
    fn just_below(self) -> Self {
        Self::from_rank(self.rank() - 1)
    }

    /// Whether this neither vanishes in a sum of weights like `typical` nor makes those vanish.
    #[inline(always)]
    fn is_comparable_to(self, _typical: Self) -> bool {
        self != Self::ZERO
    }

    /// Whether adding this to a sum of up to `total` might leave the sum as it was.
    fn vanishes_in(self, _total: Self) -> bool {
        self == Self::ZERO
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[inline(always)]
    fn greatest(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

impl Weight for u32 {
    type Pair = [u32; 2];
    const ZERO: Self = 0;
    const INFINITE: Self = Self::MAX;
    const LIMIT: Self = Self::MAX / 4;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn pair(node: u32, weight: Self) -> Self::Pair {
        [node, weight]
    }

    #[inline(always)]
    fn split([node, weight]: Self::Pair) -> (u32, Self) {
        (node, weight)
    }
}

impl Weight for u64 {
    type Pair = [u32; 3];
    const ZERO: Self = 0;
    const INFINITE: Self = Self::MAX;
    const LIMIT: Self = Self::MAX / 4;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn pair(node: u32, weight: Self) -> Self::Pair {
        [node, weight as u32, (weight >> 32) as u32]
    }

    #[inline(always)]
    fn split([node, low, high]: Self::Pair) -> (u32, Self) {
        (node, u64::from(low) | u64::from(high) << 32)
    }
}

impl Weight for f64 {
    type Pair = [u32; 3];
    const ZERO: Self = 0.0;
    const INFINITE: Self = Self::INFINITY;
    const LIMIT: Self = Self::MAX / 4.0;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn pair(node: u32, weight: Self) -> Self::Pair {
        u64::pair(node, weight.to_bits())
    }

    #[inline(always)]
    fn split(pair: Self::Pair) -> (u32, Self) {
        let (node, bits) = u64::split(pair);
        (node, Self::from_bits(bits))
    }

    #[inline(always)]
    fn is_comparable_to(self, typical: Self) -> bool {
        typical * 1e-6 < self && self < typical * 1e6
    }

    fn vanishes_in(self, total: Self) -> bool {
        // Rounding errors add up along a path, so this is well above one unit in the last place.
        self <= total * 1e-13
    }
}
