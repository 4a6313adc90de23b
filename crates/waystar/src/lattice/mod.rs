//! What every map of cells shares, written once over its steps.
//!
//! A [`Lattice`] numbers its cells, which are *places*, and gives the steps out of a node or into
//! it. Nothing here assumes that a step can be taken back, that it leads to a neighbour, or that a
//! node is a place: under a turn cost each place has a node for every heading.

mod banded;
mod estimate;
pub(crate) mod field;
pub(crate) mod forest;
pub(crate) mod geometry;
pub(crate) mod history;
pub(crate) mod landmarks;
pub(crate) mod matrix;
pub(crate) mod overlay;
pub(crate) mod pages;
pub(crate) mod plane;
pub(crate) mod reach;
pub(crate) mod regions;
pub(crate) mod run;
pub(crate) mod search;
pub(crate) mod sliced;
pub(crate) mod step;
pub(crate) mod targets;
pub(crate) mod task;
mod trace;
pub(crate) mod trail;
pub(crate) mod views;
pub(crate) mod walk;
pub(crate) mod warmth;

use crate::search::outcome::{Ending, Route};
use crate::search::plan::Plan;
use crate::search::pool::Pool;
use crate::search::ring::Ring;
use crate::{Error, Heuristic, Options};
use geometry::{Block, Geometry, Position};
use history::History;
use overlay::Overlay;
use plane::Plane;
use reach::Reach;
use run::Effort;
use search::Scratch;
use step::{Rounding, Shortcut, Sink, Travel};
use targets::Targets;
use task::Task;
use warmth::Warmth;

/// A map as one kind of agent sees it.
pub(crate) trait Lattice: Sync {
    type Point: Point;
    type Distance: Distance;
    type Fast: Fast<Point = Self::Point>;

    /// The nodes of each place. A node is its place times this, plus its heading, and the last
    /// heading is that of an agent which may set off in any direction.
    const HEADINGS: u32 = 1;
    /// Whether steps depend on the way in and on the targets, as jumps do.
    const JUMPS: bool = false;

    fn parts(&self) -> Parts<'_>;

    /// [`Geometry::position`], which a lattice may know a quicker way to.
    fn position(&self, place: u32) -> Position;

    /// By a step's direction, how far it moves among the places.
    fn offsets(&self) -> &[i32];

    /// Gives `sink` at most [`MOST_STEPS`](step::MOST_STEPS) steps of an open node.
    fn steps(&self, node: u32, travel: &Travel, sink: &mut impl Sink);

    /// The other node and the cost of each link that `travel` can take, however many there are.
    #[inline(always)]
    fn links(&self, _node: u32, _travel: &Travel, _visit: impl FnMut(u32, f64)) {}

    /// The links that cost less than the [`distance`](Self::distance) between their ends.
    fn shortcuts(&self) -> &[Shortcut] {
        &[]
    }

    /// Whether every step can be taken back at the same cost.
    fn is_symmetric(&self) -> bool;

    /// Whether many ways cost the same, though they differ in their steps and not only in their order.
    fn has_tied_steps(&self) -> bool {
        false
    }

    /// No step but a link or a turn costs less.
    fn cheapest_step(&self) -> f64;

    /// A cost that few steps undercut.
    fn cheap_step(&self) -> f64;

    /// Checks the options against the map and its rules.
    fn plan(&self, options: &Options, is_watched: bool) -> Result<Plan, Error>;

    /// What a heuristic makes of a gap, when links are left out.
    fn distance(&self, heuristic: Heuristic, rounding: Rounding) -> Self::Distance;

    /// Open places with different labels are not connected, either way.
    fn region(&self, place: u32) -> u32;

    /// Whether a way leads between any two places with the same label.
    fn has_exact_regions(&self) -> bool;

    /// Hears that a search has failed where the labels gave it hope.
    fn renew_regions(&self) {}

    /// The places that can be reached, if that is much quicker to tell than by a flood.
    fn reach(&self, _start: u32, _overlay: Option<&Overlay>) -> Option<Reach<'_>> {
        None
    }

    /// Both ends of every step that an edit of these cells may have changed.
    fn touched_by(&self, edited: &Block, visit: impl FnMut(u32));

    /// The cost of a path that starts on an open place with this heading, if it can be walked.
    fn price(&self, path: &[Self::Point], heading: u32, travel: &Travel) -> Option<f64>
    where
        Self: Sized,
    {
        walk::walk(self, path, heading, travel).ok().map(|walk| walk.cost)
    }

    /// The index of the first cell that no step leads to, in a path that starts on an open place.
    fn first_break(&self, path: &[Self::Point], travel: &Travel) -> Option<usize>
    where
        Self: Sized,
    {
        walk::walk(self, path, Self::HEADINGS - 1, travel).err()
    }

    /// The engines that the map and its rules grant besides the general one.
    fn fast(&self) -> Option<Self::Fast>;
}

/// What every lattice holds in the same form.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub geometry: &'a Geometry,
    /// The places where the agent can stand.
    pub open: &'a Plane,
    pub history: &'a History,
    pub scratch: &'a Pool<Scratch>,
    pub warmth: Option<&'a Warmth>,
}

/// A cell as users name it.
pub(crate) trait Point: Copy + PartialEq + Send + Sync + 'static {
    fn at(position: Position) -> Self;
    fn position(self) -> Position;
}

/// A heuristic for a map with no links.
pub(crate) trait Distance: Copy {
    /// To the nearest cell of `block`.
    fn to(&self, from: Position, block: &Block) -> f64;
    fn never_overestimates(&self) -> bool;
}

/// Engines for one kind of map. Each may decline, and the general engine then does the work.
pub(crate) trait Fast {
    type Point: Point;
    type Paused: Paused;

    fn search(&self, task: &Task, effort: &mut Effort) -> Option<Ending<Self::Point>>;

    /// Starts a search that runs in slices.
    fn begin(&self, task: &Task, effort: &Effort) -> Option<Self::Paused>;

    fn resume(&self, paused: &mut Self::Paused, effort: &mut Effort)
    -> Option<Ending<Self::Point>>;

    /// Follows edits, or says that the search has to begin again.
    fn catch_up(
        &self,
        paused: &mut Self::Paused,
        edits: &[Block],
        task: &Task,
        effort: &Effort,
    ) -> bool;

    /// The cost that these engines count as 1.
    fn unit(&self) -> Option<f64>;

    /// Floods about `allowance` places of a landmark's table that counts in [`unit`](Self::unit)s.
    fn lower(&self, table: &mut [u32], queue: &mut Ring<u32>, allowance: u64) -> Option<u64>;
}

/// The state of a fast engine between two slices.
pub(crate) trait Paused: Clone {
    /// The path to the searched cell that is nearest to the targets.
    fn best_path(&self, geometry: &Geometry, targets: &Targets) -> Option<Vec<Position>>;
}

/// A path whose steps need no moves to tell them apart.
#[inline]
pub(crate) fn route<P>(states: Vec<P>, cost: f64) -> Route<P> {
    Route { moves: vec![(); states.len() - 1], states, cost }
}
