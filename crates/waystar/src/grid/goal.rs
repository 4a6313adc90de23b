//! Where a path may end.

use std::fmt;
use std::sync::Arc;

use super::Cell;
use crate::lattice::Point;
use crate::lattice::geometry::Block;
use crate::lattice::targets::Goal as Kind;

/// One cell, or several of which any will do. A cell converts into a goal by itself.
///
/// The lifetime is that of whatever a [test](Self::matching) borrows.
#[derive(Clone)]
pub struct Goal<'g>(pub(super) Kind<'g>);

impl<'g> Goal<'g> {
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
        Self(if let [only] = *cells { Kind::One(only) } else { Kind::AnyOf(cells) })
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
        Self(Kind::Within { targets: [Block::at(target.into().position())].into(), range })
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
        Self(Kind::Matching(Arc::new(move |position| test(Cell::at(position)))))
    }
}

impl<C: Into<Cell>> From<C> for Goal<'_> {
    #[inline]
    fn from(cell: C) -> Self {
        Self(Kind::One(cell.into().position()))
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::One(position) => write!(formatter, "Goal({})", Cell::at(*position)),
            Kind::AnyOf(cells) => write!(formatter, "Goal(any of {} cells)", cells.len()),
            Kind::Within { targets, range } => {
                write!(formatter, "Goal(within {range} of {})", Cell::at(targets[0].first))
            }
            Kind::Matching(_) => formatter.write_str("Goal(any cell that passes a test)"),
        }
    }
}
