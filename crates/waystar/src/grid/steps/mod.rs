//! A grid as a lattice: what a step is, under the rules of a view.

mod distance;
mod square;

pub(crate) use square::Square;

use super::fast::{self, Engines};
use super::view::Ground;
use crate::lattice::history::History;
use crate::lattice::warmth::Warmth;
use crate::lattice::{Parts, search};
use crate::search::pool::Pool;

/// Holds no fact about a map, and is reused without clearing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    general: Pool<search::Scratch>,
    fast: Pool<Option<Box<fast::Scratch>>>,
}

/// What each lattice of a grid is made of.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub ground: Ground<'a>,
    pub history: &'a History,
    pub scratch: &'a Scratch,
    pub warmth: Option<&'a Warmth>,
}

impl<'a> Setting<'a> {
    #[inline(always)]
    fn parts(self) -> Parts<'a> {
        let (Self { history, warmth, .. }, view) = (self, self.ground.view);
        Parts {
            geometry: &view.geometry,
            open: &view.open,
            history,
            scratch: &self.scratch.general,
            warmth,
        }
    }

    #[inline(always)]
    pub(crate) fn engines(self) -> Engines<'a> {
        Engines { ground: self.ground, scratch: &self.scratch.fast }
    }
}

/// Runs `$body` with the lattice that a [`Setting`] calls for. A search passes its options too, since
/// jumps are a lattice of their own.
macro_rules! on_lattice {
    ($setting:expr, $lattice:ident => $body:expr) => {{
        let $lattice = &$crate::grid::steps::Square::<false>($setting);
        $body
    }};
    ($setting:expr, $options:expr, $lattice:ident => $body:expr) => {
        if $options.algorithm == $crate::Algorithm::Jps {
            let $lattice = &$crate::grid::steps::Square::<true>($setting);
            $body
        } else {
            $crate::grid::steps::on_lattice!($setting, $lattice => $body)
        }
    };
}
pub(crate) use on_lattice;
