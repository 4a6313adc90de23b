//! Questions about a grid that need an agent's rules but no search.

use std::fmt;

use super::sight::toll_along;
use super::smooth::smooth;
use super::steps::on_lattice;
use super::view::ViewRef;
use super::{Cell, Grid, Rules, SmoothPath};
use crate::Error;
use crate::lattice::Lattice;
use crate::lattice::step::Travel;

/// A grid as one kind of agent sees it.
///
/// ```
/// use waystar::grid::{Grid, Rules, Terrain};
///
/// let mut grid = Grid::new(7, 3)?;
/// let path = grid.find_path((0, 1), (6, 1))?.into_path().unwrap();
/// grid.set((3, 1), Terrain::WALL)?;
///
/// let agent = grid.agent(&Rules::new())?;
/// assert!(!agent.can_follow(&path));
/// assert!(!agent.can_see((0, 1), (6, 1)) && agent.can_see((0, 0), (6, 0)));
/// assert_eq!((agent.cost((3, 0)), agent.can_stand((3, 1))), (Some(1.0), false));
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone)]
pub struct Agent<'a> {
    grid: &'a Grid,
    view: ViewRef<'a>,
}

impl Grid {
    /// The grid under `rules`; see [`Agent`].
    ///
    /// # Errors
    /// The rules make no sense, or give a terrain of the map no cost.
    pub fn agent(&self, rules: &Rules) -> Result<Agent<'_>, Error> {
        Ok(Agent { grid: self, view: self.view(Some(rules))? })
    }
}

impl Agent<'_> {
    /// What a cell's terrain costs the agent, unless it is a wall or off the map.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        let (cell, shape) = (cell.into(), &self.view.shape);
        let cost =
            shape.contains(cell).then(|| self.view.prices.of(&self.grid.cells, shape.node(cell)));
        cost.filter(|cost| cost.is_finite())
    }

    /// Whether the whole agent fits at a cell.
    pub fn can_stand(&self, cell: impl Into<Cell>) -> bool {
        self.view.is_open(cell.into())
    }

    /// Whether the straight line between two cells' centres enters no cell that is closed to the
    /// agent. Under `no-corners` and `never` it must not touch one either, and under
    /// `cut-corners` not pass between two that meet at a corner.
    ///
    /// The ends count too. To look out from a tower, or across water, use rules that open it:
    ///
    /// ```
    /// use waystar::grid::{Grid, Rules, Terrain};
    ///
    /// let mut grid = Grid::new(5, 1)?;
    /// grid.set((0, 0), Terrain::named("tower").usually(f64::INFINITY))?;
    /// assert!(!grid.agent(grid.rules())?.can_see((0, 0), (4, 0)));
    /// assert!(grid.agent(&Rules::new().cost("tower", 1.0))?.can_see((0, 0), (4, 0)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn can_see(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> bool {
        let (from, to) = (from.into(), to.into());
        let is_open = |node| self.view.open.get(node);
        self.can_stand(from)
            && self.can_stand(to)
            && toll_along(&self.grid.cells, &self.view, [from, to], is_open).is_some()
    }

    /// Whether the agent can still go from each point straight to the next, as after an edit it may
    /// not. The points may be a path, its [turning points](super::turning_points) or its
    /// [waypoints](SmoothPath::waypoints): it must [see](Self::can_see) along every line.
    ///
    /// ```
    /// use waystar::grid::{Grid, Terrain};
    ///
    /// let mut grid = Grid::new(9, 5)?;
    /// let path = grid.find_path((0, 0), (8, 4))?.into_path().unwrap();
    /// let smooth = grid.agent(grid.rules())?.smooth(&path)?;
    /// assert!(grid.agent(grid.rules())?.can_follow(smooth.waypoints()));
    /// grid.set((4, 2), Terrain::WALL)?;
    /// assert!(!grid.agent(grid.rules())?.can_follow(smooth.waypoints()));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn can_follow(&self, points: &[Cell]) -> bool {
        points.first().is_none_or(|&first| self.can_stand(first))
            && points.windows(2).all(|line| self.can_see(line[0], line[1]))
    }

    /// Whether each cell is open and one allowed step from the last. Waypoints are further apart
    /// than that, and fail: [`can_follow`](Self::can_follow) checks them and paths alike.
    pub fn can_walk(&self, path: &[Cell]) -> bool {
        self.first_blocked(path).is_none()
    }

    /// The index of the first cell of a path that the agent can no longer stand on or step to. A unit
    /// can walk on up to there while a new path is found.
    ///
    /// ```
    /// use waystar::grid::{Grid, Terrain};
    ///
    /// let mut grid = Grid::new(9, 1)?;
    /// let path = grid.find_path((0, 0), (8, 0))?.into_path().unwrap();
    /// grid.set((6, 0), Terrain::WALL)?;
    /// assert_eq!(grid.agent(grid.rules())?.first_blocked(&path), Some(6));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn first_blocked(&self, path: &[Cell]) -> Option<usize> {
        if !self.can_stand(*path.first()?) {
            return Some(0);
        }
        on_lattice!(self.grid.setting(&self.view), lattice => lattice.first_break(path, &Travel::default()))
    }

    /// Straightens a path into lines at any angle that the agent [can see](Self::can_see) along,
    /// and that cost no more.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let grid = Grid::new(5, 4)?;
    /// let path = grid.find_path((0, 0), (4, 3))?.into_path().unwrap();
    /// let smooth = grid.agent(grid.rules())?.smooth(&path)?;
    /// assert_eq!(smooth.waypoints(), [Cell::new(0, 0), Cell::new(4, 3)]);
    /// assert!((smooth.cost() - 5.0).abs() < 1e-12);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// The agent cannot walk the path.
    pub fn smooth(&self, path: &[Cell]) -> Result<SmoothPath, Error> {
        smooth(self.grid.setting(&self.view), None, path)
    }

    /// Builds now the tables that the first query would, as behind a loading screen. To make
    /// the queries themselves faster, see [`Grid::warm_up`].
    pub fn warm_up(&self) {
        self.view.exact_regions();
        self.grid.setting(&self.view).engines().warm_up();
    }
}

impl fmt::Debug for Agent<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Agent").field("rules", &self.view.rules).finish_non_exhaustive()
    }
}
