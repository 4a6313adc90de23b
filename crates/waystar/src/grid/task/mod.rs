//! What a query asks for, and all that can be said about it without a search.
//!
//! A task first [aims](Task::aim) by the view's region labels. They know nothing of cells to avoid
//! or of a goal's test, and after an edit they may err towards "connected". So a search that fails
//! or runs long makes the task [look again](Task::reconsider), with labels that are exact.

mod overlay;
mod reach;
mod targets;

use std::sync::OnceLock;

use overlay::Overlay;
use reach::Reach;
pub(crate) use targets::Targets;

use super::goal::Kind;
use super::plane::Plane;
use super::view::{Regions, View};
use super::{Cell, Diagonal, Goal};
use crate::{Error, Reason};

/// A search that has expanded one cell in this many has cost about as much as a labelling.
const CELLS_PER_EXPANSION: u64 = 16;
/// One that is to settle for the nearest cell is far more likely to be in vain.
const CELLS_PER_EXPANSION_IF_NEAREST: u64 = 256;

#[derive(Clone)]
pub(crate) struct Task<'g> {
    pub start: Cell,
    pub targets: Targets<'g>,
    /// Why the targets are not the goal but the cells nearest to it.
    pub shortfall: Option<Reason>,
    wants_nearest: bool,
    /// The cells that "nearest" measures to, where they are not the goal's.
    centre: Option<Cell>,
    /// The whole goal, where the targets are only its reachable part.
    goal: Option<Box<Targets<'g>>>,
    overlay: Option<Box<Overlay>>,
    is_certain: bool,
    /// The open cells and their regions, with the overlay.
    overlaid: OnceLock<Box<(Plane, Regions)>>,
    obstacle: OnceLock<Option<Reason>>,
}

impl<'g> Task<'g> {
    #[inline]
    pub(crate) fn new(
        view: &View,
        start: Cell,
        Goal(goal): &Goal<'g>,
        avoided: &[Cell],
        wants_nearest: bool,
    ) -> Result<Self, Error> {
        let shape = &view.shape;
        let check = |cells: &[Cell], role| {
            cells.iter().try_for_each(|&cell| shape.check(cell, role).map(drop))
        };
        check(&[start], "start")?;
        check(avoided, "cell to avoid")?;
        let mut centre = None;
        match *goal {
            Kind::Cell(cell) => check(&[cell], "goal")?,
            Kind::AnyOf(ref cells) => check(cells, "goal")?,
            Kind::Within { target, range: 0.0.. } => centre = Some(shape.check(target, "target")?),
            Kind::Within { range, .. } => {
                return Err(Error::invalid(format!("the range is {range}; it must be 0 or more")));
            }
            Kind::Matching(_) => {}
        }
        let mut task = Self::without_goal(start);
        task.targets = Targets::of(shape, goal, view.cell_size);
        (task.centre, task.wants_nearest) = (centre, wants_nearest);
        if !avoided.is_empty() {
            // Units stand around a target too, so only cells that were named as goals are exempt.
            let is_goal = |cell| centre.is_none() && task.targets.contains(shape, shape.node(cell));
            let others = avoided.iter().copied().filter(|&cell| cell != start && !is_goal(cell));
            task.overlay = Some(Box::new(Overlay::new(view, &others.collect::<Vec<_>>())));
        }
        Ok(task)
    }

    /// For a search that is to flood.
    #[inline]
    pub(crate) fn without_goal(start: Cell) -> Self {
        Self {
            start,
            targets: Targets::Many { spans: Vec::new(), areas: Vec::new() },
            shortfall: None,
            wants_nearest: false,
            centre: None,
            goal: None,
            overlay: None,
            is_certain: false,
            overlaid: OnceLock::new(),
            obstacle: OnceLock::new(),
        }
    }

    /// Narrows the targets to those worth searching for, or says why there are none. A search that
    /// `is_watched` runs even where it must fail, because that is worth seeing.
    #[inline]
    pub(crate) fn aim(&mut self, view: &View, is_watched: bool) -> Result<(), Reason> {
        let (shape, start) = (&view.shape, view.shape.node(self.start));
        if !self.is_open(view, start) {
            self.is_certain = true;
            return Err(Reason::StartBlocked);
        }
        if let Targets::Matching(_) = self.targets {
            return Ok(());
        }
        let regions = view.regions();
        match (Reach { shape, open: &view.open, regions, start: self.start }).among(&self.targets) {
            Ok(reachable) => {
                self.is_certain = self.overlay.is_none() && !regions.is_doubtful();
                if self.targets.only_cell().is_none() {
                    self.goal = Some(Box::new(std::mem::replace(&mut self.targets, reachable)));
                }
                Ok(())
            }
            Err(Reason::Disconnected) if is_watched && !self.wants_nearest => Ok(()),
            Err(reason) if self.wants_nearest || self.overlay.is_some() => {
                self.reconsider(view, reason)
            }
            Err(reason) => {
                self.is_certain = true;
                Err(reason)
            }
        }
    }

    /// After a search that failed for `reason`: the true reason, or new targets for another search.
    pub(crate) fn reconsider(&mut self, view: &View, reason: Reason) -> Result<(), Reason> {
        if std::mem::replace(&mut self.is_certain, true) || reason == Reason::Cancelled {
            return Err(reason);
        }
        let obstacle = self.obstacle(view).ok_or(reason)?;
        if !self.wants_nearest {
            return Err(obstacle);
        }
        let anchors: Vec<Cell> = match self.centre {
            Some(centre) => vec![centre],
            None => {
                let nodes = self.whole_goal().spans(&view.shape).into_iter().flatten();
                nodes.map(|node| view.shape.cell(node)).collect()
            }
        };
        self.targets = self.exact_reach(view).nearest_to(anchors).ok_or(obstacle)?;
        self.shortfall = Some(obstacle);
        Ok(())
    }

    /// Why a search that has come this far should give up.
    pub(crate) fn futility(&self, view: &View, expanded: u64) -> Option<Reason> {
        let share =
            if self.wants_nearest { CELLS_PER_EXPANSION_IF_NEAREST } else { CELLS_PER_EXPANSION };
        let is_due = !self.is_certain && expanded * share >= view.shape.cells() as u64;
        if is_due { self.obstacle(view) } else { None }
    }

    fn whole_goal(&self) -> &Targets<'g> {
        self.goal.as_deref().unwrap_or(&self.targets)
    }

    /// Why the goal cannot be reached, if it cannot.
    fn obstacle(&self, view: &View) -> Option<Reason> {
        *self.obstacle.get_or_init(|| self.exact_reach(view).among(self.whole_goal()).err())
    }

    fn exact_reach<'a>(&'a self, view: &'a View) -> Reach<'a> {
        let (shape, start) = (&view.shape, self.start);
        let Some(overlay) = &self.overlay else {
            return Reach { shape, open: &view.open, regions: view.exact_regions(), start };
        };
        let (open, regions) = &**self.overlaid.get_or_init(|| {
            let open = overlay.laid_over(&view.open);
            let regions = Regions::new(shape, &open, view.rules.get_diagonal() == Diagonal::Always);
            Box::new((open, regions))
        });
        Reach { shape, open, regions, start }
    }

    #[inline]
    pub(crate) fn avoids_cells(&self) -> bool {
        self.overlay.is_some()
    }

    #[inline]
    pub(crate) fn is_open(&self, view: &View, node: u32) -> bool {
        view.open.get(node) && !self.overlay.as_ref().is_some_and(|overlay| overlay.closes(node))
    }

    /// A bit for each neighbour that is open to this query.
    #[inline(always)]
    pub(crate) fn around(&self, view: &View, node: u32) -> u8 {
        match &self.overlay {
            None => view.around[node as usize],
            Some(overlay) => view.around[node as usize] & !overlay.around(&view.shape, node),
        }
    }

    /// A bit for each step that this query may take.
    #[inline(always)]
    pub(crate) fn moves_from(&self, view: &View, node: u32) -> u8 {
        view.moves[usize::from(self.around(view, node))]
    }
}
