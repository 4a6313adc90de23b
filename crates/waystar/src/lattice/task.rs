//! What a query asks for, and all that can be said about it without a search.
//!
//! A task first [aims](Task::aim) by the lattice's region labels. They know nothing of cells to avoid,
//! one-way steps or a goal's test, and after an edit they may err towards "connected". So a search
//! that fails or runs long makes the task [look again](Task::reconsider), and this time exactly.

use std::sync::{Arc, OnceLock};

use super::Lattice;
use super::geometry::{Block, Geometry, Position, Span};
use super::overlay::Overlay;
use super::reach::Reach;
use super::step::Travel;
use super::targets::{Goal, Targets};
use crate::{Error, Reason};

/// A search that has expanded one cell in this many has cost about as much as a labelling.
const CELLS_PER_EXPANSION: u64 = 16;
/// One that is to settle for the nearest cell is far more likely to be in vain.
const CELLS_PER_EXPANSION_IF_NEAREST: u64 = 256;

#[derive(Clone)]
pub(crate) struct Task<'g> {
    pub start: Position,
    /// The way that the agent faces at the start, where turning costs.
    pub heading: Option<u32>,
    pub overlay: Option<Box<Overlay>>,
    pub wants_nearest: bool,
    /// Whether a search that hits a limit is to give the path that came nearest.
    pub wants_best_effort: bool,
    /// Whether the start was snapped, and the goal as it was before that might be.
    pub is_start_moved: bool,
    pub named_goal: Option<Box<Targets<'g>>>,
    goal: Targets<'g>,
    /// What a range is measured from.
    centres: Option<Arc<[Block]>>,
    /// Why the targets are not the goal, and the cells nearest to it that take its place.
    shortfall: Option<Box<(Reason, Targets<'g>)>>,
    is_certain: bool,
    /// Why the goal cannot be reached, if it cannot, and the cells nearest to it if they are wanted.
    obstacle: OnceLock<Option<(Reason, Vec<Span>)>>,
}

impl<'g> Task<'g> {
    #[inline]
    pub(crate) fn new(
        geometry: &Geometry,
        start: Position,
        goal: &Goal<'g>,
    ) -> Result<Self, Error> {
        geometry.check(start, "start")?;
        Ok(Self {
            start,
            heading: None,
            overlay: None,
            wants_nearest: false,
            wants_best_effort: false,
            is_start_moved: false,
            named_goal: None,
            goal: Targets::of(geometry, goal)?,
            centres: if let Goal::Within { targets, .. } = goal {
                Some(targets.clone())
            } else {
                None
            },
            shortfall: None,
            is_certain: false,
            obstacle: OnceLock::new(),
        })
    }

    /// Gives the goal other cells. What is nearest to a range is still measured to its centres.
    pub(crate) fn narrow(&mut self, goal: Targets<'g>) {
        self.goal = goal;
    }

    /// Where the search is to stop.
    #[inline(always)]
    pub(crate) fn targets(&self) -> &Targets<'g> {
        self.shortfall.as_deref().map_or(&self.goal, |(_, nearest)| nearest)
    }

    #[inline]
    pub(crate) fn shortfall(&self) -> Option<Reason> {
        self.shortfall.as_deref().map(|&(reason, _)| reason)
    }

    #[inline]
    pub(crate) fn travel(&self) -> Travel<'_> {
        Travel { overlay: self.overlay.as_deref(), ..Travel::default() }
    }

    #[inline]
    pub(crate) fn first_heading<L: Lattice>(&self) -> u32 {
        self.heading.filter(|_| L::HEADINGS > 1).unwrap_or(L::HEADINGS - 1)
    }

    #[inline]
    pub(crate) fn is_open(&self, lattice: &impl Lattice, place: u32) -> bool {
        lattice.parts().open.get(place)
            && !self.overlay.as_ref().is_some_and(|overlay| overlay.closes(place))
    }

    /// Says why no search is needed, or settles for the nearest cells. A search that `is_watched`
    /// runs even where it must fail, because that is worth seeing.
    #[inline]
    pub(crate) fn aim(&mut self, lattice: &impl Lattice, is_watched: bool) -> Result<(), Reason> {
        let (parts, start) = (lattice.parts(), lattice.parts().geometry.place(self.start));
        if !self.is_open(lattice, start) {
            self.is_certain = true;
            return Err(Reason::StartBlocked);
        }
        let is_near =
            |place| parts.open.get(place) && lattice.region(place) == lattice.region(start);
        let may_reach = match &self.goal {
            Targets::Matching(_) => return Ok(()),
            Targets::One { place, .. } => is_near(*place),
            Targets::Many(spans) => spans.iter().cloned().flatten().any(is_near),
        };
        if may_reach {
            self.is_certain = self.overlay.is_none() && lattice.has_exact_regions();
            return Ok(());
        }
        match self.why_unreached(lattice) {
            reason if self.wants_nearest => self.reconsider(lattice, reason),
            Reason::Disconnected if is_watched => Ok(()),
            reason => Err(reason),
        }
    }

    /// Forgets what it knew of a map that has since been edited.
    pub(super) fn reset(&mut self) {
        (self.shortfall, self.is_certain, self.obstacle) = (None, false, OnceLock::new());
    }

    /// After a search that failed for `reason`: the true reason, or new targets for another search.
    pub(crate) fn reconsider(
        &mut self,
        lattice: &impl Lattice,
        reason: Reason,
    ) -> Result<(), Reason> {
        if std::mem::replace(&mut self.is_certain, true) || reason == Reason::Cancelled {
            return Err(reason);
        }
        if reason == Reason::Disconnected && self.overlay.is_none() {
            lattice.renew_regions();
        }
        if !(reason.is_limit() || self.wants_nearest) {
            return Err(self.why_unreached(lattice));
        }
        let start = lattice.parts().geometry.place(self.start);
        let obstacle = self.obstacle.take().unwrap_or_else(|| {
            let flood = || Reach::flood(lattice, start, &self.travel(), &self.goal);
            self.judge(
                lattice,
                &lattice.reach(start, self.overlay.as_deref()).unwrap_or_else(flood),
            )
        });
        let (obstacle, nearest) = obstacle.ok_or(reason)?;
        if nearest.is_empty() {
            return Err(obstacle);
        }
        self.shortfall =
            Some(Box::new((obstacle, Targets::many(lattice.parts().geometry, nearest))));
        Ok(())
    }

    /// Why a search that has come this far should give up.
    pub(super) fn futility(&self, lattice: &impl Lattice, expanded: u64) -> Option<Reason> {
        let geometry = lattice.parts().geometry;
        let share =
            if self.wants_nearest { CELLS_PER_EXPANSION_IF_NEAREST } else { CELLS_PER_EXPANSION };
        if self.is_certain || expanded * share < geometry.cells() {
            return None;
        }
        if self.obstacle.get().is_none() {
            let reach = lattice.reach(geometry.place(self.start), self.overlay.as_deref())?;
            self.obstacle.get_or_init(|| self.judge(lattice, &reach));
        }
        self.obstacle.get()?.as_ref().map(|&(reason, _)| reason)
    }

    /// What nearness to the goal is measured to.
    fn anchors(&self, geometry: &Geometry) -> Vec<Block> {
        let cells = || {
            self.goal
                .spans(geometry)
                .into_iter()
                .flatten()
                .map(|at| Block::at(geometry.position(at)))
        };
        self.centres.as_ref().map_or_else(|| cells().collect(), |centres| centres.to_vec())
    }

    /// The square of the way from a cell to the goal, in a straight line.
    pub(crate) fn gap(&self, geometry: &Geometry, from: Position) -> f64 {
        let gap = |anchor: &Block| geometry.squared_gap(&Block::at(from), anchor);
        self.anchors(geometry).iter().map(gap).fold(f64::INFINITY, f64::min)
    }

    fn why_unreached(&self, lattice: &impl Lattice) -> Reason {
        let mut goals = self.goal.spans(lattice.parts().geometry).into_iter().flatten();
        let is_open = goals.any(|place| self.is_open(lattice, place));
        if is_open { Reason::Disconnected } else { Reason::GoalBlocked }
    }

    fn judge(&self, lattice: &impl Lattice, reach: &Reach) -> Option<(Reason, Vec<Span>)> {
        let geometry = lattice.parts().geometry;
        let goals = self.goal.spans(geometry);
        if goals.iter().any(|span| reach.within(span.clone()).next().is_some()) {
            return None;
        }
        let anchors = if self.wants_nearest { self.anchors(geometry) } else { Vec::new() };
        Some((self.why_unreached(lattice), reach.nearest_to(geometry, anchors)))
    }
}
