//! Asking for a plan.

use std::fmt;
use std::time::Duration;

use foldhash::HashMap;

use super::check::{Conflict, first_conflict};
use super::plan::Plan;
use super::roadmap::{Node, Roadmap};
use super::solve::{Limits, solve};
use super::watch::Watch;
use super::world::{Ground, World};
use crate::grid::Rules;
use crate::{Error, Monitor, Options, Reason};

const ENDS: [(&str, Reason); 2] = [("start", Reason::StartBlocked), ("goal", Reason::GoalBlocked)];

/// Plans a start and a goal for each agent, with the defaults of a [`Query`].
pub fn plan<W: World>(
    world: &W,
    trips: impl IntoIterator<Item = (impl Into<W::Cell>, impl Into<W::Cell>)>,
) -> Result<Plan<W::Cell>, Error> {
    Query::new(world, trips).run()
}

/// A start and a goal for each agent, with the rules and the limits. Agents are numbered from 0.
///
/// A first plan comes fast, and is then improved. Cancelling, or reaching a limit, after the first
/// plan gives the best so far.
///
/// ```
/// use waystar::agents::Query;
/// use waystar::grid::{Grid, Rules};
///
/// let yard = Grid::new(8, 8)?;
/// let trips = (0..8).map(|y| ((0, y), (7, 7 - y)));
/// let query = Query::new(&yard, trips).rules(&Rules::new()).effort(3);
/// let plan = query.run()?;
/// assert_eq!(query.check(plan.paths().unwrap())?, None);
/// # Ok::<(), waystar::Error>(())
/// ```
#[must_use]
pub struct Query<'a, W: World> {
    world: &'a W,
    rules: Rules,
    trips: Vec<[W::Cell; 2]>,
    /// The line of each trip, if they come from a file.
    lines: Vec<usize>,
    effort: Option<u64>,
    time_limit: Option<Duration>,
    max_memory: u64,
    monitor: Monitor,
}

impl<'a, W: World> Query<'a, W> {
    /// Takes each agent's start and goal.
    pub fn new(
        world: &'a W,
        trips: impl IntoIterator<Item = (impl Into<W::Cell>, impl Into<W::Cell>)>,
    ) -> Self {
        Self {
            world,
            rules: world.straight_rules(),
            trips: trips.into_iter().map(|(start, goal)| [start.into(), goal.into()]).collect(),
            lines: Vec::new(),
            effort: None,
            time_limit: None,
            max_memory: Options::new().max_memory,
            monitor: Monitor::new(),
        }
    }

    /// Takes an agent from each row of a file. Errors then name lines.
    #[cfg(feature = "formats")]
    pub fn from_rows(world: &'a W, rows: &[crate::QueryRow<W::Cell>]) -> Self {
        let query = Self::new(world, rows.iter().map(|row| (row.start(), row.goal())));
        Self { lines: rows.iter().map(|row| row.line()).collect(), ..query }
    }

    /// Follows these rules, diagonal steps included, in place of [`World::straight_rules`].
    pub fn rules(mut self, rules: &Rules) -> Self {
        self.rules = rules.clone();
        self
    }

    /// Improves the first plan for so many rounds, each about as long as that plan took. The
    /// default is 1, and 0 gives the first plan. The same effort always gives the same plan.
    ///
    /// More effort also lets the search for a first plan go on longer before it stops with
    /// [`Reason::Budget`].
    pub fn effort(mut self, rounds: u64) -> Self {
        self.effort = Some(rounds);
        self
    }

    /// Improves until this much time has passed, or until the end of an [`effort`](Self::effort)
    /// that was given. Runs may then differ. With no plan by then, the reason is [`Reason::Time`].
    ///
    /// This reads the system's clock. On a target that has none, cancel with a
    /// [`monitor`](Self::monitor) instead.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Holds at most about so many bytes; the default is 2 GiB. Most go to a table for each agent,
    /// of two bytes for each open cell. With no plan in that room, the reason is [`Reason::Memory`].
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Lets `monitor` follow and cancel the planning.
    pub fn monitor(mut self, monitor: Monitor) -> Self {
        self.monitor = monitor;
        self
    }

    /// Plans.
    ///
    /// # Errors
    /// A cell is off the map, two agents have one start or one goal, or the rules give agents a
    /// size or a radius.
    pub fn run(&self) -> Result<Plan<W::Cell>, Error> {
        let watch = Watch::start(&self.monitor, self.time_limit);
        self.world.survey(&self.rules, |ground| {
            let ends = [self.places(ground, 0)?, self.places(ground, 1)?];
            for (places, (_, reason)) in ends.iter().zip(ENDS) {
                if let Some(agent) = places.iter().position(|&place| !ground.is_open(place)) {
                    return Ok(Plan::none(reason, Some(agent)));
                }
            }
            let Some(map) = Roadmap::default().renewed(ground, self.max_memory)? else {
                return Ok(Plan::none(Reason::Memory, None));
            };
            let [starts, goals] =
                ends.map(|places| Vec::from_iter(places.iter().filter_map(|&at| map.node(at))));
            let effort =
                self.effort.unwrap_or(if self.time_limit.is_some() { u64::MAX } else { 1 });
            let limits = Limits { effort, bytes: self.max_memory - map.bytes(), watch: &watch };
            let Plan { paths, lower_bound, stuck_agent } = solve(&map, &starts, &goals, limits)?;
            let cells =
                |path: Vec<Node>| path.iter().map(|&at| ground.cell(map.place(at))).collect();
            let paths = paths.map(|paths| paths.into_iter().map(cells).collect());
            Ok(Plan { paths, lower_bound, stuck_agent })
        })
    }

    /// The earliest conflict in any paths for these agents, or `None` if they are a valid plan.
    /// An agent stays where its path ends.
    ///
    /// ```
    /// use waystar::agents::{ConflictKind, Query};
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let (grid, left, right) = (Grid::new(2, 2)?, Cell::new(0, 0), Cell::new(1, 0));
    /// let query = Query::new(&grid, [(left, right), (right, left)]);
    /// let conflict = query.check(&[[left, right], [right, left]])?.unwrap();
    /// assert_eq!((conflict.kind, conflict.tick), (ConflictKind::Swap, 1));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// There is not one path for each agent, a path is empty, or the rules are refused.
    pub fn check(
        &self,
        paths: &[impl AsRef<[W::Cell]>],
    ) -> Result<Option<Conflict<W::Cell>>, Error> {
        let paths = Vec::from_iter(paths.iter().map(AsRef::as_ref));
        if paths.len() != self.trips.len() {
            let (paths, agents) = (paths.len(), self.trips.len());
            let message = format!("the number of paths is {paths}, and that of agents {agents}");
            return Err(Error::invalid(message));
        }
        if let Some(agent) = paths.iter().position(|path| path.is_empty()) {
            let message = format!("the path of agent {agent} is empty; it must hold its start");
            return Err(Error::invalid(message));
        }
        self.world.survey(&self.rules, |ground| Ok(first_conflict(ground, &self.trips, &paths)))
    }

    /// The places of all starts, or of all goals.
    fn places(&self, ground: &dyn Ground<W::Cell>, end: usize) -> Result<Vec<u32>, Error> {
        let (role, mut owners) = (ENDS[end].0, HashMap::default());
        let place = |(agent, trip): (usize, &[W::Cell; 2])| {
            let place = ground.place(trip[end], role)?;
            let Some(other) = owners.insert(place, agent) else { return Ok(place) };
            let both = match self.lines.get(agent) {
                Some(line) => format!("the agents of lines {} and {line}", self.lines[other]),
                None => format!("agents {other} and {agent}"),
            };
            Err(Error::invalid(format!("{both} have the same {role}; each needs its own")))
        };
        self.trips.iter().enumerate().map(place).collect()
    }
}

impl<W: World> fmt::Debug for Query<'_, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut query = formatter.debug_struct("Query");
        query.field("agents", &self.trips.len()).field("rules", &self.rules).finish_non_exhaustive()
    }
}
