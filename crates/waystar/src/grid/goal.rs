//! Where a path may end.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::sight::is_clear;
use super::storage::shape::Area;
use super::view::{Ground, View};
use super::{Cell, Grid};
use crate::Error;
use crate::lattice::Point;
use crate::lattice::geometry::{Block, Geometry};
use crate::lattice::targets::{Goal as Kind, Targets};

/// One cell, or several of which any will do. A cell converts into a goal by itself.
///
/// The lifetime is that of whatever a [test](Self::matching) borrows.
#[derive(Clone)]
pub struct Goal<'g> {
    pub(super) kind: Kind<'g>,
    pub(super) needs_sight: bool,
    is_from_footprint: bool,
}

impl<'g> Goal<'g> {
    #[inline]
    fn of(kind: Kind<'g>) -> Self {
        Self { kind, needs_sight: false, is_from_footprint: false }
    }

    /// The cheapest of these cells to reach.
    ///
    /// ```
    /// use waystar::grid::{Goal, Grid};
    ///
    /// let outcome = Grid::new(9, 1)?.find_path((3, 0), Goal::any_of([(0, 0), (8, 0)]))?;
    /// assert_eq!(outcome.cost(), Some(3.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn any_of(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let cells: Arc<[_]> = cells.into_iter().map(|cell| cell.into().position()).collect();
        Self::of(if let [only] = *cells { Kind::One(only) } else { Kind::AnyOf(cells) })
    }

    /// Any cell at most `range` from `target` in a straight line, in the map's units. The target
    /// itself may be a wall, and walls in between do not count.
    ///
    /// ```
    /// use waystar::grid::{Goal, Grid};
    ///
    /// let in_bowshot = Goal::within((8, 0), 3.0);
    /// assert_eq!(Grid::new(9, 1)?.find_path((0, 0), in_bowshot)?.cost(), Some(5.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn within(target: impl Into<Cell>, range: f64) -> Self {
        Self::within_any([target], range)
    }

    /// Like [`within`](Self::within), for any of several targets.
    pub fn within_any(targets: impl IntoIterator<Item = impl Into<Cell>>, range: f64) -> Self {
        let targets = targets.into_iter().map(|cell| Block::at(cell.into().position())).collect();
        Self::of(Kind::Within { targets, range })
    }

    /// Like [`within`](Self::within), for the nearest cell of a building, given by two opposite corners.
    pub fn within_rectangle(
        corner: impl Into<Cell>,
        opposite: impl Into<Cell>,
        range: f64,
    ) -> Self {
        let targets = [Area::spanning(corner.into(), opposite.into()).block()].into();
        Self::of(Kind::Within { targets, range })
    }

    /// Measures a range from the nearest cell that the agent covers, and not from its place. For an
    /// agent with a radius, that adds the radius to the range.
    ///
    /// ```
    /// use waystar::grid::{Goal, Grid, Rules};
    ///
    /// let (grid, tank) = (Grid::new(9, 2)?, Rules::new().agent_size(2));
    /// let beside = Goal::within_rectangle((6, 0), (7, 1), 1.0).from_footprint();
    /// assert_eq!(grid.query((0, 0), beside).rules(&tank).run()?.cost(), Some(4.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn from_footprint(self) -> Self {
        Self { is_from_footprint: true, ..self.ranged() }
    }

    /// Keeps those cells of a range that see their target, by the rule of
    /// [`can_see`](super::Agent::can_see) for a one-cell agent. The target's own cells hide nothing.
    ///
    /// ```
    /// use waystar::grid::{Goal, Grid, Terrain};
    ///
    /// let mut grid = Grid::new(5, 3)?;
    /// grid.set((3, 0), Terrain::WALL)?;
    /// let shot = Goal::within((4, 0), 4.0);
    /// assert_eq!(grid.find_path((0, 0), shot.clone())?.cost(), Some(0.0));
    /// assert!(grid.find_path((0, 0), shot.in_sight())?.cost() > Some(3.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn in_sight(self) -> Self {
        Self { needs_sight: true, ..self.ranged() }
    }

    /// Any cell that passes `test`. With nothing to aim at, the search spreads evenly.
    ///
    /// ```
    /// use waystar::grid::{Goal, Grid};
    ///
    /// let grid = Grid::new(9, 9)?;
    /// let outcome = grid.find_path((4, 2), Goal::matching(|cell| cell.y == 8))?;
    /// assert_eq!(outcome.cost(), Some(6.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn matching(test: impl Fn(Cell) -> bool + Send + Sync + 'g) -> Self {
        Self::of(Kind::Matching(Arc::new(move |position| test(Cell::at(position)))))
    }

    fn ranged(self) -> Self {
        match &self.kind {
            Kind::One(position) => Self::within(Cell::at(*position), 0.0),
            Kind::AnyOf(positions) => {
                Self::within_any(positions.iter().copied().map(Cell::at), 0.0)
            }
            _ => self,
        }
    }

    /// Tries a test on every cell now, so that the goal borrows nothing.
    pub(super) fn owned(self, grid: &Grid) -> Goal<'static> {
        let kind = match self.kind {
            Kind::One(position) => Kind::One(position),
            Kind::AnyOf(positions) => Kind::AnyOf(positions),
            Kind::Within { targets, range } => Kind::Within { targets, range },
            Kind::Matching(test) => Kind::AnyOf(
                grid.shape().whole().cells().map(Cell::position).filter(|&at| test(at)).collect(),
            ),
        };
        Goal { kind, needs_sight: self.needs_sight, is_from_footprint: self.is_from_footprint }
    }

    /// The goal as it applies to the agent's place, when sight is left out.
    #[inline]
    pub(super) fn for_place(&self, view: &View) -> Result<Cow<'_, Kind<'g>>, Error> {
        match &self.kind {
            kind if !(self.needs_sight || self.is_from_footprint) => Ok(Cow::Borrowed(kind)),
            &Kind::Within { ref targets, range } => {
                let widened = targets.iter().map(|target| self.widened(view, target));
                let radius = if self.is_from_footprint && range >= 0.0 {
                    view.rules.get_agent_radius()
                } else {
                    0.0
                };
                Ok(Cow::Owned(Kind::Within {
                    targets: widened.collect::<Result<_, _>>()?,
                    range: range + radius,
                }))
            }
            _ => Err(Error::unsupported(
                "a goal that is a test has no target to see or to measure to",
            )),
        }
    }

    /// The cells of the agent that a range is measured from, past its place.
    fn overhang(&self, view: &View) -> i32 {
        if self.is_from_footprint && view.rules.get_agent_size() > 1 {
            view.footprint.after
        } else {
            0
        }
    }

    /// The places from which the agent covers some cell of a target.
    fn widened(&self, view: &View, target: &Block) -> Result<Block, Error> {
        [target.first, target.last]
            .iter()
            .try_for_each(|&at| view.geometry.check(at, "target").map(drop))?;
        Ok(Area::of(target).grown(self.overhang(view), 0, &view.shape).block())
    }

    /// Its cells on the map as it now is. `role` says what a single one is taken for.
    pub(super) fn targets(&self, ground: Ground, role: &str) -> Result<Targets<'g>, Error> {
        let (view, geometry, kind) =
            (ground.view, &ground.view.geometry, self.for_place(ground.view)?);
        let (
            Kind::Within { targets, .. },
            &Kind::Within { targets: ref widened, range: range @ 0.0.. },
            true,
        ) = (&self.kind, &*kind, self.needs_sight)
        else {
            if let Kind::One(position) = *kind {
                geometry.check(position, role)?;
            }
            return Targets::of(geometry, &kind);
        };
        let mut places = Vec::new();
        for (target, widened) in targets.iter().map(Area::of).zip(widened.iter()) {
            let is_open = |node| view.is_floor(node) || target.holds(view.shape.cell(node));
            let sees = |own: Cell| {
                target.holds(own)
                    || target
                        .rim()
                        .any(|to| is_clear(ground, [own, to], view.rules.get_diagonal(), is_open))
            };
            let covered = |cell| {
                Area::spanning(cell, cell).grown(0, self.overhang(view), &view.shape).cells()
            };
            let mut disc = Vec::new();
            geometry.disc(widened, range, &mut disc);
            let open = disc.into_iter().flat_map(|span| view.open.runs(span)).flatten();
            places.extend(open.filter(|&place| covered(view.shape.cell(place)).any(sees)));
        }
        Ok(Targets::many(geometry, places.into_iter().map(|place| place..place + 1).collect()))
    }

    /// The cells that some goals name one by one. Units stand around a target too, so only these are
    /// exempt from being avoided.
    pub(super) fn named_cells<'a>(
        geometry: &Geometry,
        goals: impl Iterator<Item = &'a Self>,
    ) -> Result<Targets<'g>, Error>
    where
        'g: 'a,
    {
        let mut spans = Vec::new();
        for goal in goals.filter(|goal| !matches!(goal.kind, Kind::Within { .. })) {
            spans.extend(Targets::of(geometry, &goal.kind)?.spans(geometry));
        }
        Ok(Targets::many(geometry, spans))
    }
}

impl<C: Into<Cell>> From<C> for Goal<'_> {
    #[inline]
    fn from(cell: C) -> Self {
        Self::of(Kind::One(cell.into().position()))
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::One(position) => write!(formatter, "Goal({})", Cell::at(*position)),
            Kind::AnyOf(cells) => write!(formatter, "Goal(any of {} cells)", cells.len()),
            Kind::Within { targets, range } => match &targets[..] {
                [only] => write!(formatter, "Goal(within {range} of {})", Cell::at(only.first)),
                _ => write!(formatter, "Goal(within {range} of {} targets)", targets.len()),
            },
            Kind::Matching(_) => formatter.write_str("Goal(any cell that passes a test)"),
        }
    }
}
