//! A grid as a lattice: what a step is, under the rules of a view.

mod distance;
mod square;
mod ways;
mod world;

pub(crate) use square::Square;
pub(crate) use world::AnyWorld;

use super::fast::{self, Engines};
use super::view::Ground;
use crate::lattice::history::History;
use crate::lattice::overlay::Overlay;
use crate::lattice::warmth::Warmth;
use crate::lattice::{Parts, search};
use crate::search::plan::{Domain, Plan};
use crate::search::pool::Pool;
use crate::{Algorithm, Error, Heuristic, Options};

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
    /// Whether steps are those of plain squares, at the price of their terrain alone.
    pub is_plain: bool,
}

impl<'a> Setting<'a> {
    /// For a query with this overlay.
    #[inline(always)]
    pub(crate) fn under(self, overlay: Option<&Overlay>) -> Self {
        Self {
            is_plain: self.is_plain && overlay.is_none_or(|overlay| overlay.tolls.is_none()),
            ..self
        }
    }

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

#[inline]
fn plan(options: &Options, is_watched: bool, has_equal_steps: bool) -> Result<Plan, Error> {
    use Heuristic::{Chebyshev, Euclidean, Manhattan, Octile};
    if options.algorithm == Algorithm::Prepared {
        return Err(Error::unsupported(
            "the algorithm prepared needs an index that covers the query, and this grid has none \
             that does; use auto, which then searches live",
        ));
    }
    let domain = Domain {
        name: "grids",
        algorithms: &[Algorithm::Jps],
        heuristics: &[Octile, Euclidean, Manhattan, Chebyshev],
        auto_takes_heuristics: false,
        has_equal_steps,
    };
    Plan::new(&domain, options, is_watched)
}

/// Runs `$body` with the lattice that a [`Setting`] calls for. A search passes its options too, since
/// jumps are a lattice of their own.
macro_rules! on_lattice {
    ($setting:expr, $lattice:ident => $body:expr) => {{
        let setting: $crate::grid::steps::Setting = $setting;
        if setting.is_plain {
            let $lattice = &$crate::grid::steps::Square::<false>(setting);
            $body
        } else if setting.ground.view.passage.has_turns {
            let $lattice = &$crate::grid::steps::AnyWorld::<true>::new(setting);
            $body
        } else {
            let $lattice = &$crate::grid::steps::AnyWorld::<false>::new(setting);
            $body
        }
    }};
    ($setting:expr, $options:expr, $lattice:ident => $body:expr) => {{
        let setting: $crate::grid::steps::Setting = $setting;
        if setting.is_plain && $options.algorithm == $crate::Algorithm::Jps {
            let $lattice = &$crate::grid::steps::Square::<true>(setting);
            $body
        } else {
            $crate::grid::steps::on_lattice!(setting, $lattice => $body)
        }
    }};
}
pub(crate) use on_lattice;
