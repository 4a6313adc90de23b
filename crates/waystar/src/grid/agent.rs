//! Questions about a grid that need an agent's rules but no search.

use std::fmt;

use super::direction::Direction;
use super::sight::is_clear;
use super::smooth::smooth;
use super::steps::on_lattice;
use super::view::{Ground, ViewRef, mix, wall_distances};
use super::vision::visible;
use super::{Cell, Grid, Rules, SmoothPath};
use crate::lattice::Lattice;
use crate::lattice::step::Travel;
use crate::{Error, Monitor, memory};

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
    /// `cut-corners` not pass between two that meet at a corner. It crosses no barrier, and goes the short
    /// way round a map that wraps. Among hexagons it may run along either side of a wall.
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
        let (rule, is_open) = (self.view.rules.get_diagonal(), |node| self.view.open.get(node));
        self.can_stand(from)
            && self.can_stand(to)
            && is_clear(self.ground(), [from, to], rule, is_open)
    }

    /// Every cell within `radius`, in the map's units, that the agent [can see](Self::can_see) from a cell,
    /// and the closed cells beside those, which bound its sight. They come row by row.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid, Terrain};
    ///
    /// let mut corridor = Grid::new(9, 1)?;
    /// corridor.set((2, 0), Terrain::WALL)?;
    /// let seen = corridor.agent(corridor.rules())?.visible_from((0, 0), 8.0)?;
    /// assert_eq!(seen, [0, 1, 2].map(|x| Cell::new(x, 0)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn visible_from(&self, cell: impl Into<Cell>, radius: f64) -> Result<Vec<Cell>, Error> {
        let cell = self.view.shape.check(cell.into(), "cell")?;
        if radius.is_nan() || radius < 0.0 {
            return Err(Error::invalid(format!(
                "the radius of sight is {radius}; it must be 0 or more"
            )));
        }
        Ok(if self.can_stand(cell) { visible(self.ground(), cell, radius) } else { Vec::new() })
    }

    /// [`can_stand`](Self::can_stand) for every cell, row by row.
    pub fn standing_room(&self) -> Vec<bool> {
        self.view
            .shape
            .whole()
            .cells()
            .map(|cell| self.view.open.get(self.view.shape.node(cell)))
            .collect()
    }

    /// For every cell, row by row, how far it is to the nearest centre of a wall or of a cell off the map,
    /// in the map's units.
    ///
    /// ```
    /// let grid = waystar::grid::Grid::new(3, 3)?;
    /// assert_eq!(grid.agent(grid.rules())?.wall_distances()?[3..6], [1.0, 2.0, 1.0]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// The map has hexagons, wrapping or barriers.
    pub fn wall_distances(&self) -> Result<Vec<f64>, Error> {
        let (shape, world) = (&self.view.shape, &self.grid.cells.world);
        if let Some(feature) = world.feature().filter(|_| world.is_other_plane()) {
            return Err(mix("the distance to walls", feature));
        }
        let (mut distances, is_floor) =
            (memory::with_capacity(shape.cells())?, |node| self.view.is_floor(node));
        wall_distances(shape, world.spacing, shape.whole(), is_floor, |_, distance| {
            distances.push(distance)
        });
        Ok(distances)
    }

    /// [`Grid::cost_matrix_with`] for this agent.
    pub fn cost_matrix(
        &self,
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
        monitor: &Monitor,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let starts = Vec::from_iter(starts.into_iter().map(Into::into));
        self.grid.matrix(
            &self.view,
            &starts,
            &Vec::from_iter(goals.into_iter().map(Into::into)),
            monitor,
        )
    }

    fn ground(&self) -> Ground<'_> {
        Ground { cells: &self.grid.cells, view: &self.view }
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
            && points.windows(2).all(|line| match self.view.passage.is_plain() {
                true => self.can_see(line[0], line[1]),
                false => self.can_walk(line) || self.can_walk_straight(line[0], line[1]),
            })
    }

    /// Slopes can close a step that a line crosses freely, so there a line has to be made of steps.
    fn can_walk_straight(&self, from: Cell, to: Cell) -> bool {
        if !(self.view.rules.manner.closes_slopes() && self.can_stand(to)) {
            return self.can_see(from, to);
        }
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) as i32;
        let way = Direction::between(from, to).filter(|way| way.walk(from, steps) == to);
        from == to
            || way.is_some_and(|way| {
                self.can_walk(&Vec::from_iter((0..=steps).map(|step| way.walk(from, step))))
            })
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
        if self.view.passage.has_own_regions {
            self.ground().own_regions();
        } else {
            self.view.exact_regions();
        }
        self.grid.setting(&self.view).engines().warm_up();
    }
}

impl fmt::Debug for Agent<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Agent").field("rules", &self.view.rules).finish_non_exhaustive()
    }
}
