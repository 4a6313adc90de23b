//! What terrain multiplies a step by, where steps are counted in whole numbers.

use crate::grid::storage::cells::PALETTE_SIZE;

pub(crate) trait Tolls: Copy {
    fn between(self, from: u32, to: u32) -> u32;
    /// From a node to each of three in a row.
    fn to_three(self, from: u32, first: u32) -> [u32; 3];
}

#[derive(Clone, Copy)]
pub(crate) struct Uniform;

impl Tolls for Uniform {
    #[inline(always)]
    fn between(self, _: u32, _: u32) -> u32 {
        1
    }

    #[inline(always)]
    fn to_three(self, _: u32, _: u32) -> [u32; 3] {
        [1; 3]
    }
}

/// Charges the sum of both cells if `MEAN`.
#[derive(Clone, Copy)]
pub(crate) struct Weighted<'a, const MEAN: bool> {
    pub ids: &'a [u8],
    pub by_id: &'a [u32; PALETTE_SIZE],
}

impl<const MEAN: bool> Weighted<'_, MEAN> {
    #[inline(always)]
    fn for_leaving(self, node: u32) -> u32 {
        if MEAN { self.by_id[usize::from(self.ids[node as usize])] } else { 0 }
    }
}

impl<const MEAN: bool> Tolls for Weighted<'_, MEAN> {
    #[inline(always)]
    fn between(self, from: u32, to: u32) -> u32 {
        self.for_leaving(from) + self.by_id[usize::from(self.ids[to as usize])]
    }

    #[inline(always)]
    fn to_three(self, from: u32, first: u32) -> [u32; 3] {
        let ids = &self.ids[first as usize..first as usize + 3];
        std::array::from_fn(|place| self.for_leaving(from) + self.by_id[usize::from(ids[place])])
    }
}

/// Compiles `$body` for each kind of tolls, and runs it with those of a ground that is granted counting.
macro_rules! with_tolls {
    ($ground:expr, $tolls:ident => $body:expr) => {{
        use $crate::grid::view::tolls::{Uniform, Weighted};
        match ($ground.weights(), $ground.view.rules.get_charge()) {
            (None, _) => {
                let $tolls = Uniform;
                $body
            }
            (Some((ids, by_id)), $crate::grid::Charge::Enter) => {
                let $tolls = Weighted::<false> { ids, by_id };
                $body
            }
            (Some((ids, by_id)), $crate::grid::Charge::Mean) => {
                let $tolls = Weighted::<true> { ids, by_id };
                $body
            }
        }
    }};
}
pub(crate) use with_tolls;
