//! The front door: asking a grid for a path.

use super::cell_set::Avoided;
use super::hindrances::Hindrances;
use super::index::Lookup;
use super::sliced::{Attempts, better};
use super::smooth::smooth;
use super::snap::snapped;
use super::steps::{Setting, on_lattice};
use super::view::Ground;
use super::{Cell, CellCosts, CellSet, Goal, Grid, Heading, Rules, SlicedSearch, SmoothPath};
use crate::lattice::Point;
use crate::lattice::run::solve;
use crate::lattice::targets::Goal as Kind;
use crate::lattice::task::Task;
use crate::lattice::walk::links_of;
use crate::search::tracer::Listener;
use crate::{Error, Expansion, Options, Outcome, Status, TieBreak};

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
    hindrances: Hindrances<'a>,
    heading: Option<Heading>,
    snap: Option<f64>,
    wants_nearest: bool,
    wants_best_effort: bool,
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
            hindrances: Hindrances::NONE,
            heading: None,
            snap: None,
            wants_nearest: false,
            wants_best_effort: false,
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
        self.hindrances.avoided = Avoided::List(cells);
        self
    }

    /// Takes the place of [`avoid`](Self::avoid) for a long list that many queries share.
    #[inline]
    pub fn avoid_set(mut self, cells: &'a CellSet) -> Self {
        self.hindrances.avoided = Avoided::Set(cells);
        self
    }

    /// Leaves out of the cells to avoid all that the agent covers at its start, so that units of any size
    /// can share one list of those that are taken.
    ///
    /// ```
    /// use waystar::grid::{CellSet, Grid, Rules};
    ///
    /// let (grid, tank) = (Grid::new(9, 2)?, Rules::new().agent_size(2));
    /// let taken = CellSet::from_iter([(0, 0), (1, 0), (0, 1), (1, 1)]);
    /// let query = grid.query((0, 0), (7, 0)).rules(&tank).avoid_set(&taken);
    /// assert_eq!([query.run()?.cost(), query.ignore_own_cells().run()?.cost()], [None, Some(7.0)]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn ignore_own_cells(mut self) -> Self {
        self.hindrances.ignores_own_cells = true;
        self
    }

    /// Adds to the cost of each step or link into these cells, for this query only, as a map of threats
    /// does. An agent pays for the cell at its place, as with terrain.
    pub fn extra_costs(mut self, costs: &'a CellCosts) -> Self {
        self.hindrances.costs = Some(costs);
        self
    }

    /// A move ends as soon as the agent covers one of these cells, as in a zone of control. So a path
    /// may begin or end in a zone, but never passes through one.
    pub fn zones(mut self, cells: &'a CellSet) -> Self {
        self.hindrances.zones = Some(cells);
        self
    }

    /// Under a [turn cost](Rules::turn_cost), the first step pays it unless it has this heading.
    ///
    /// ```
    /// use waystar::grid::{Grid, Heading, Rules};
    ///
    /// let (grid, robot) = (Grid::new(3, 1)?, Rules::new().turn_cost(5.0));
    /// let query = grid.query((0, 0), (2, 0)).rules(&robot);
    /// assert_eq!(query.facing(Heading::South).run()?.cost(), Some(7.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn facing(mut self, heading: Heading) -> Self {
        self.heading = Some(heading);
        self
    }

    /// Moves a start or a goal on which the agent cannot stand to the nearest cell within `range` on
    /// which it can, and among equally near ones to the one that gives the cheapest path.
    ///
    /// A point that is no wall moves only along a straight line that touches none, so a robot beside a
    /// wall is never put behind it. See [`Outcome::is_snapped`].
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid, Rules};
    ///
    /// let (hall, robot) = (Grid::new(9, 3)?, Rules::new().agent_radius(1.0));
    /// let outcome = hall.query((4, 0), (7, 1)).rules(&robot).snap(2.0).run()?;
    /// assert!(outcome.is_snapped() && outcome.best_path()[0] == Cell::new(4, 1));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn snap(mut self, range: f64) -> Self {
        self.snap = Some(range);
        self
    }

    /// A search that hits a limit is still [stopped](crate::Status::Stopped), but its
    /// [`best_path`](Outcome::best_path) leads to the cell that came nearest to the goal.
    ///
    /// ```
    /// let (grid, one_turn) = (waystar::grid::Grid::new(30, 1)?, waystar::Options::new().max_expansions(5));
    /// let outcome = grid.query((0, 0), (29, 0)).options(&one_turn.algorithm("astar".parse()?)).best_effort().run()?;
    /// assert!(outcome.path().is_none() && outcome.best_path().len() > 4);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn best_effort(mut self) -> Self {
        self.wants_best_effort = true;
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
        if self.snap.is_some() || self.wants_best_effort {
            return self.answer_with_care(setting, listener);
        }
        if let Some(lookup) = self.lookup(setting.ground).filter(|_| listener.is_none()) {
            if let Kind::One(goal) = self.goal.kind
                && self.hindrances.are_none()
                && !self.wants_nearest
                && let Some(outcome) = lookup.between([self.start, Cell::at(goal)])?
            {
                return Ok(outcome);
            }
            if let Some(outcome) = look_up(lookup, setting, self.task(setting.ground)?)? {
                return Ok(outcome);
            }
        }
        search(setting, &mut self.task(setting.ground)?, self.options, listener)
    }

    /// Snapping may give several starts, and a best effort needs the search once it has stopped.
    #[cold]
    fn answer_with_care(
        &self,
        setting: Setting,
        listener: Option<&mut Listener<Cell>>,
    ) -> Result<Outcome<Cell>, Error> {
        let tasks = self.tasks(setting.ground)?;
        let unseen = |task: &Task<'g>, options: &Options| {
            let lookup = self.lookup(setting.ground).filter(|_| !options.fixes_order());
            let known =
                lookup.map(|lookup| look_up(lookup, setting, task.clone())).transpose()?.flatten();
            match known {
                Some(outcome) if outcome.status() != Status::Stopped || !self.wants_best_effort => {
                    Ok(outcome)
                }
                _ if self.wants_best_effort => {
                    Ok(Attempts::new(setting, vec![task.clone()], options)?.finish(setting))
                }
                _ => search(setting, &mut task.clone(), options, None),
            }
        };
        // A search in the same order as the one that is watched reaches the same cells.
        let in_order =
            self.options.clone().tie_break(self.options.tie_break.unwrap_or(TieBreak::Deepest));
        let options = if listener.is_some() { &in_order } else { self.options };
        let mut best: Option<(Outcome<Cell>, &Task)> = None;
        for task in &tasks {
            let outcome = unseen(task, options)?;
            best = best
                .filter(|(known, _)| !better(&outcome, known, task, &setting.ground.view.geometry))
                .or(Some((outcome, task)));
        }
        let (outcome, task) = best.expect("there is always a start");
        let Some(listener) = listener else { return Ok(outcome) };
        let watched = search(setting, &mut task.clone(), self.options, Some(listener))?;
        Ok(if watched.status() == Status::Stopped { outcome } else { watched })
    }

    /// The index, if it may answer this query.
    #[inline]
    fn lookup<'v>(&'v self, ground: Ground<'v>) -> Option<Lookup<'v>> {
        let index = self.grid.index.as_ref()?;
        let is_covered =
            self.rules.is_none_or(|rules| rules == self.grid.rules()) && self.heading.is_none();
        Lookup::new(index, ground, self.options).filter(|_| is_covered)
    }

    #[inline]
    fn task(&self, ground: Ground) -> Result<Task<'g>, Error> {
        let (view, geometry) = (ground.view, &ground.view.geometry);
        let mut task = Task::new(geometry, self.start.position(), &*self.goal.for_place(view)?)?;
        (task.wants_nearest, task.wants_best_effort) = (self.wants_nearest, self.wants_best_effort);
        if let Some(heading) = self.heading {
            if self
                .grid
                .hex()
                .is_some_and(|hex| hex.step(self.start, heading.direction()).is_none())
            {
                return Err(Error::invalid(format!(
                    "these hexagons have no side to the {heading}"
                )));
            }
            task.heading = Some(heading.direction().number() as u32);
        }
        if self.goal.needs_sight {
            task.narrow(self.goal.targets(ground, "goal")?);
        }
        if !self.hindrances.are_none() {
            // Units stand around a target too, so only cells that were named as goals are exempt.
            let goals =
                Some(task.targets()).filter(|_| !matches!(self.goal.kind, Kind::Within { .. }));
            let mut overlay = self.hindrances.overlay(view, &[self.start], goals)?;
            overlay.start_at(std::iter::once(geometry.place(task.start)), false);
            task.overlay = Some(Box::new(overlay));
        }
        Ok(task)
    }

    /// One for each start that snapping may pick.
    fn tasks(&self, ground: Ground) -> Result<Vec<Task<'g>>, Error> {
        let (task, moves_goals) =
            (self.task(ground)?, matches!(self.goal.kind, Kind::One(_) | Kind::AnyOf(_)));
        match self.snap {
            Some(range) => snapped(ground, task, range, moves_goals),
            None => Ok(vec![task]),
        }
    }

    /// The task of a path that this query found, which may start elsewhere.
    fn task_along(&self, ground: Ground, path: &[Cell]) -> Result<Task<'g>, Error> {
        let mut task = self.task(ground)?;
        let first = path.first().filter(|&&first| self.grid.contains(first));
        let first = first.map(|&first| ground.view.shape.node(first));
        task.overlay.iter_mut().for_each(|overlay| overlay.start_at(first.into_iter(), false));
        Ok(task)
    }

    /// Like [`Agent::smooth`](super::Agent::smooth), and also keeps out of the cells to avoid.
    pub fn smooth(&self, path: &[Cell]) -> Result<SmoothPath, Error> {
        let view = self.grid.view(self.rules)?;
        let setting = self.grid.setting(&view);
        smooth(setting, self.task_along(setting.ground, path)?.overlay.as_deref(), path)
    }

    /// The steps of a path that are links: each is the index of the cell that one leads to. Where a link
    /// and a plain step join the same cells, it is the cheaper that counts.
    ///
    /// ```
    /// use waystar::grid::{Grid, Link};
    ///
    /// let mut grid = Grid::new(50, 1)?;
    /// grid.add_link(Link::new((1, 0), (48, 0), 2.0))?;
    /// let query = grid.query((0, 0), (49, 0));
    /// assert_eq!(query.links(query.run()?.best_path())?, [2]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// The agent cannot walk the path.
    pub fn links(&self, path: &[Cell]) -> Result<Vec<usize>, Error> {
        let view = self.grid.view(self.rules)?;
        let setting = self.grid.setting(&view);
        let task = self.task_along(setting.ground, path)?;
        on_lattice!(setting.under(task.overlay.as_deref()), lattice => links_of(lattice, &task, path))
    }
}

impl Query<'_, 'static> {
    /// Begins a search that runs a little at a time; see [`SlicedSearch`].
    pub fn sliced(&self) -> Result<SlicedSearch, Error> {
        let view = self.grid.view(self.rules)?;
        let setting = self.grid.setting(&view);
        let attempts = Attempts::new(setting, self.tasks(setting.ground)?, self.options)?;
        let goal = self.goal.needs_sight.then(|| self.goal.clone());
        Ok(SlicedSearch { rules: view.rules.clone(), goal, attempts })
    }
}

fn look_up(lookup: Lookup, setting: Setting, task: Task) -> Result<Option<Outcome<Cell>>, Error> {
    on_lattice!(setting.under(task.overlay.as_deref()), lattice => lookup.solve(lattice, task))
}

#[inline]
fn search(
    setting: Setting,
    task: &mut Task,
    options: &Options,
    listener: Option<&mut Listener<Cell>>,
) -> Result<Outcome<Cell>, Error> {
    on_lattice!(setting.under(task.overlay.as_deref()), options, lattice => solve(lattice, task, options, listener))
}
