//! The front door: asking a grid for a path.

use super::cell_set::Avoided;
use super::index::Lookup;
use super::smooth::smooth;
use super::steps::on_lattice;
use super::view::View;
use super::{Cell, CellSet, Goal, Grid, Rules, SlicedSearch, SmoothPath};
use crate::lattice::Point;
use crate::lattice::run::solve;
use crate::lattice::targets::Goal as Kind;
use crate::lattice::task::Task;
use crate::search::tracer::Listener;
use crate::{Error, Expansion, Options, Outcome};

pub(super) static DEFAULT_OPTIONS: Options = Options::new();

/// A search that is being described. [`Grid::query`] starts one, and [`run`](Self::run) answers it.
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct Query<'a, 'g> {
    grid: &'a Grid,
    start: Cell,
    goal: Goal<'g>,
    rules: Option<&'a Rules>,
    options: &'a Options,
    avoided: Avoided<'a>,
    wants_nearest: bool,
}

impl Grid {
    /// A cheapest path under the grid's own rules.
    ///
    /// ```
    /// use waystar::grid::{Grid, Terrain};
    ///
    /// let mut grid = Grid::new(5, 3)?;
    /// grid.fill((2, 0), (2, 1), Terrain::WALL)?;
    /// let outcome = grid.find_path((0, 0), (4, 0))?;
    /// assert_eq!(outcome.path().map(<[_]>::len), Some(7));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// A cell is off the map, or the rules give a terrain no cost. Finding no path is no error.
    pub fn find_path<'g>(
        &self,
        start: impl Into<Cell>,
        goal: impl Into<Goal<'g>>,
    ) -> Result<Outcome<Cell>, Error> {
        self.query(start, goal).run()
    }

    /// Starts to describe a search that needs more than [`find_path`](Self::find_path) takes.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid, Rules};
    ///
    /// let mut grid = Grid::new(8, 4)?;
    /// grid.fill((5, 0), (5, 3), "water")?;
    /// let tank = Rules::new().agent_size(2).wall("water");
    /// let outcome = grid.query((0, 0), (6, 0)).rules(&tank).nearest().run()?;
    /// assert_eq!(outcome.partial_path().and_then(<[_]>::last), Some(&Cell::new(3, 0)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[inline]
    pub fn query<'g>(&self, start: impl Into<Cell>, goal: impl Into<Goal<'g>>) -> Query<'_, 'g> {
        Query {
            grid: self,
            start: start.into(),
            goal: goal.into(),
            rules: None,
            options: &DEFAULT_OPTIONS,
            avoided: Avoided::List(&[]),
            wants_nearest: false,
        }
    }
}

impl<'a, 'g> Query<'a, 'g> {
    /// Searches for this kind of agent, and not under the grid's own rules.
    ///
    /// The first query under a set of rules takes time in proportion to the map. What it derives is
    /// kept for the sets that were used last, and for good after [`Grid::keep_rules`].
    #[inline]
    pub fn rules(mut self, rules: &'a Rules) -> Self {
        self.rules = Some(rules);
        self
    }

    /// Sets the algorithm, the heuristic and the limits.
    #[inline]
    pub fn options(mut self, options: &'a Options) -> Self {
        self.options = options;
        self
    }

    /// Counts these cells as walls for this query, as where other units stand. The start and the
    /// goals are exempt, but a cell that is merely [within](Goal::within) range of a target is not.
    #[inline]
    pub fn avoid(mut self, cells: &'a [Cell]) -> Self {
        self.avoided = Avoided::List(cells);
        self
    }

    /// Takes the place of [`avoid`](Self::avoid) for a long list that many queries share.
    #[inline]
    pub fn avoid_set(mut self, cells: &'a CellSet) -> Self {
        self.avoided = Avoided::Set(cells);
        self
    }

    /// If the goal cannot be reached, goes to the reachable cell that is nearest to it in a straight
    /// line, and among equally near ones to the cheapest. See [`Outcome::partial_path`].
    #[inline]
    pub fn nearest(mut self) -> Self {
        self.wants_nearest = true;
        self
    }

    /// Searches.
    pub fn run(&self) -> Result<Outcome<Cell>, Error> {
        self.answer(None)
    }

    /// Searches, and shows `observer` each expansion in order. `auto` then means plain A*.
    ///
    /// ```
    /// let mut closed = Vec::new();
    /// let grid = waystar::grid::Grid::new(3, 3)?;
    /// let outcome = grid.query((0, 0), (2, 0)).run_observed(|step| closed.push(step.state.x))?;
    /// assert_eq!((closed, outcome.expanded()), (vec![0, 1, 2], 3));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn run_observed(
        &self,
        mut observer: impl FnMut(&Expansion<Cell>),
    ) -> Result<Outcome<Cell>, Error> {
        self.answer(Some(&mut observer))
    }

    fn answer(&self, listener: Option<&mut Listener<Cell>>) -> Result<Outcome<Cell>, Error> {
        let view = self.grid.view(self.rules)?;
        let setting = self.grid.setting(&view);
        if let Some(index) = &self.grid.index
            && listener.is_none()
            && self.rules.is_none_or(|rules| rules == self.grid.rules())
            && let Some(lookup) = Lookup::new(index, setting.ground, self.options)
        {
            if let (&Kind::One(goal), Avoided::List([]), false) =
                (&self.goal.0, self.avoided, self.wants_nearest)
                && let Some(outcome) = lookup.between([self.start, Cell::at(goal)])?
            {
                return Ok(outcome);
            }
            if let Some(outcome) =
                on_lattice!(setting, lattice => lookup.solve(lattice, self.task(&view)?))?
            {
                return Ok(outcome);
            }
        }
        let task = &mut self.task(&view)?;
        on_lattice!(setting, self.options, lattice => solve(lattice, task, self.options, listener))
    }

    #[inline]
    fn task(&self, view: &View) -> Result<Task<'g>, Error> {
        let mut task = Task::new(&view.geometry, self.start.position(), &self.goal.0)?;
        task.wants_nearest = self.wants_nearest;
        if !matches!(self.avoided, Avoided::List([])) {
            // Units stand around a target too, so only cells that were named as goals are exempt.
            let goals =
                Some(task.targets()).filter(|_| !matches!(self.goal.0, Kind::Within { .. }));
            task.overlay = Some(Box::new(self.avoided.overlay(view, Some(self.start), goals)?));
        }
        Ok(task)
    }

    /// Like [`Agent::smooth`](super::Agent::smooth), and also keeps out of the cells to avoid.
    pub fn smooth(&self, path: &[Cell]) -> Result<SmoothPath, Error> {
        let view = self.grid.view(self.rules)?;
        smooth(self.grid.setting(&view), self.task(&view)?.overlay.as_deref(), path)
    }
}

impl Query<'_, 'static> {
    /// Begins a search that runs a little at a time; see [`SlicedSearch`].
    pub fn sliced(&self) -> Result<SlicedSearch, Error> {
        let view = self.grid.view(self.rules)?;
        SlicedSearch::new(self.grid.setting(&view), self.task(&view)?, self.options)
    }
}
