//! The front door: asking a grid for a line at any angle.

use super::ends::{Ends, Line};
use super::fans::{MOST_LINES, Scanner};
use super::floor::{End, Floor};
use super::search::search;
use super::spot::{Spot, point_at};
use super::{Index, Point};
use crate::grid::query::DEFAULT_OPTIONS;
use crate::grid::view::{View, mix};
use crate::grid::{Cell, Grid, Rules};
use crate::search::outcome::SAME_COST;
use crate::{Algorithm, Error, Options, Outcome, Reason};

/// Finds the shortest lines through the plane of a grid. [`Grid::any_angle`] makes one, at no cost.
///
/// A line may touch the corners of closed cells and run along their sides. It never enters one, nor
/// passes between two that share a side or a corner, whatever the diagonal rule. Its cost is its
/// length times the straight step cost and the terrain cost.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct AnyAngle<'a> {
    grid: &'a Grid,
    rules: Option<&'a Rules>,
    options: &'a Options,
}

impl Grid {
    /// Paths that are not bound to steps between cells; see [`AnyAngle`].
    ///
    /// ```
    /// use waystar::grid::{Grid, Point, Terrain};
    ///
    /// let mut grid = Grid::new(5, 3)?;
    /// grid.fill((2, 0), (2, 1), Terrain::WALL)?;
    /// let outcome = grid.any_angle().find_path((0.0, 0.0), (4.0, 2.0))?;
    /// let bend = Point::new(1.5, 1.5);
    /// assert_eq!(outcome.path(), Some(&[(0.0, 0.0).into(), bend, (4.0, 2.0).into()][..]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[inline]
    pub fn any_angle(&self) -> AnyAngle<'_> {
        AnyAngle { grid: self, rules: None, options: &DEFAULT_OPTIONS }
    }
}

impl<'a> AnyAngle<'a> {
    /// Searches for this kind of agent, and not under the grid's own rules.
    #[inline]
    pub fn rules(mut self, rules: &'a Rules) -> Self {
        self.rules = Some(rules);
        self
    }

    /// Sets the limits. [`Algorithm::AStar`] searches even where there is an index; any other
    /// search, heuristic, weight or tie-break is refused.
    #[inline]
    pub fn options(mut self, options: &'a Options) -> Self {
        self.options = options;
        self
    }

    /// A shortest line, as its two ends and its bends.
    ///
    /// # Errors
    /// An end is off the map or NaN, or the terrain that the agent can enter has several costs.
    pub fn find_path(
        &self,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Outcome<Point>, Error> {
        self.find_path_to_any(start, &[goal.into()])
    }

    /// A shortest line to whichever of the goals is nearest by it.
    ///
    /// ```
    /// use waystar::grid::{Grid, Point};
    ///
    /// let (grid, doors) = (Grid::new(9, 9)?, [Point::new(8.0, 8.0), Point::new(3.0, 4.0)]);
    /// assert_eq!(grid.any_angle().find_path_to_any((0.0, 0.0), &doors)?.cost(), Some(5.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn find_path_to_any(
        &self,
        start: impl Into<Point>,
        goals: &[Point],
    ) -> Result<Outcome<Point>, Error> {
        let view = self.grid.view(self.rules)?;
        let (floor, price) = granted(self.grid, &view)?;
        let index = self.index(&view)?;
        let algorithm = if index.is_some() { Algorithm::Prepared } else { Algorithm::AStar };
        let from = start.into();
        let start = self.end(from, "start")?;
        let (mut points, mut ends) = (Vec::new(), Vec::new());
        for &point in goals {
            let goal = self.end(point, "goal")?;
            if view.is_open(goal.cell) {
                points.push(point);
                ends.push(goal);
            }
        }

        let region = |end: &End| view.regions().label(view.shape.node(end.cell));
        let mut expanded = 0;
        let line = if !view.is_open(start.cell) {
            Err(Reason::StartBlocked)
        } else if ends.is_empty() {
            Err(Reason::GoalBlocked)
        } else if ends.iter().all(|goal| region(goal) != region(&start)) {
            Err(Reason::Disconnected)
        } else {
            let gaps = || points.iter().map(|&goal| from.gap(goal)).enumerate();
            let seen = gaps().filter(|&(goal, _)| floor.joins(start, ends[goal]));
            let direct = seen.min_by(|one, other| one.1.total_cmp(&other.1));
            let ends = Ends { floor, start, goals: &ends, direct };
            let limits = (self.options, self.options.max_cost / price * SAME_COST * SAME_COST);
            match (direct, index) {
                (Some((goal, gap)), _) if gaps().all(|other| other.1 >= gap) => {
                    Ok(Line { bends: Vec::new(), goal })
                }
                (_, Some(index)) => index.line(&ends, limits, &mut expanded)?,
                (_, None) => search(&ends, view.fans(), None, limits, &mut expanded),
            }
        };
        Ok(match line {
            Ok(line) => {
                let path = path([from, points[line.goal]], &line);
                let cost = price * path.windows(2).fold(0.0, |sum, leg| sum + leg[0].gap(leg[1]));
                let moves = vec![(); path.len() - 1];
                Outcome::found(path, moves, cost, true, algorithm, expanded)
                    .within(self.options.max_cost)
            }
            Err(reason) => Outcome::no_path(reason, algorithm, expanded),
        })
    }

    /// Finds now the lines between corners that queries would find as they go, as behind a loading
    /// screen. It leaves them to the queries on a map with more than about 2²³ of them.
    pub fn warm_up(&self) -> Result<(), Error> {
        let view = self.grid.view(self.rules)?;
        let (floor, _) = granted(self.grid, &view)?;
        view.exact_regions();
        let fans = match self.index(&view)? {
            Some(index) if !index.searches() => return Ok(()),
            Some(index) => &index.fans,
            None => view.fans(),
        };
        if fans.estimate_lines(floor) <= MOST_LINES / 4 {
            fans.make_all(floor, fans.corners.places(floor), &mut Scanner::default());
        }
        fans.scratch.with(|scratch| scratch.reset(fans));
        Ok(())
    }

    /// Checks the options, and gives the index if they and the rules let it answer.
    fn index(&self, view: &View) -> Result<Option<&'a Index>, Error> {
        self.options.validate()?;
        if self.options.fixes_order() {
            return Err(Error::unsupported(
                "an any-angle search takes no heuristic, heuristic weight or tie-break",
            ));
        }
        let index =
            self.grid.any_angle_index.as_deref().filter(|_| view.rules == *self.grid.rules());
        match (self.options.algorithm, index) {
            (Algorithm::Auto, _) | (Algorithm::Prepared, Some(_)) => Ok(index),
            (Algorithm::AStar, _) => Ok(None),
            (Algorithm::Prepared, None) => Err(Error::unsupported(
                "this grid has no any-angle index for these rules; prepare one, or use auto",
            )),
            (other, _) => Err(Error::unsupported(format!(
                "{other} finds no any-angle paths; use auto or astar"
            ))),
        }
    }

    fn end(&self, point: Point, role: &str) -> Result<End, Error> {
        // Adding a half could round a point onto an edge, so it is compared with one.
        let holding = |place: f64| place.floor() + f64::from(place - place.floor() >= 0.5);
        let row = if self.grid.frame().is_some() { -holding(-point.y) } else { holding(point.y) };
        let cell = Cell::new(holding(point.x) as i32, row as i32);
        if !self.grid.contains(cell) || point.x.is_nan() || point.y.is_nan() {
            return Err(self.grid.shape().outside(point, role));
        }
        Ok(End { spot: Spot::of(point), cell })
    }
}

/// The floor of a view whose rules allow lines, and what a line costs for the length of a cell.
pub(super) fn granted<'a>(grid: &Grid, view: &'a View) -> Result<(Floor<'a>, f64), Error> {
    if !view.grant.lines {
        return Err(mix("an any-angle path", view.passage.feature.unwrap_or("these rules")));
    }
    let price = match view.grant.is_uniform {
        true => view.prices.cheapest,
        false => only_price(grid, view)?,
    };
    Ok((view.floor(), price * view.lengths[0]))
}

/// A view knows only bounds of its prices, so the cells themselves settle a refusal.
#[cold]
fn only_price(grid: &Grid, view: &View) -> Result<f64, Error> {
    let nodes = view.open.runs(0..view.shape.node(Cell::new(0, grid.height() as i32))).flatten();
    let mut prices = nodes.map(|node| view.prices.of(&grid.cells, node));
    let first = prices.next().unwrap_or(1.0);
    let Some(other) = prices.find(|&price| price != first) else { return Ok(first) };
    let message = format!(
        "any-angle paths need terrain of one cost, and this map has both {first} and {other}"
    );
    Err(Error::unsupported(message).about("terrain"))
}

/// Leaves out the corners that the line only touches.
fn path([start, goal]: [Point; 2], Line { bends, .. }: &Line) -> Vec<Point> {
    let mut path = Vec::with_capacity(bends.len() + 2);
    path.push(start);
    let mut before = Spot::of(start);
    for (place, &bend) in bends.iter().enumerate() {
        let after = bends.get(place + 1).map_or_else(|| Spot::of(goal), |&next| Spot::at(next));
        if !Spot::at(bend).is_in_line(before, after) {
            path.push(point_at(bend));
            before = Spot::at(bend);
        }
    }
    path.extend((goal != start).then_some(goal));
    path
}
