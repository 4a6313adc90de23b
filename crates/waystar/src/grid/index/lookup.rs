//! Which queries the index answers.

use super::{Ground, Index, Route, waypoints};
use crate::grid::Cell;
use crate::lattice::run::{Effort, outcome, stands};
use crate::lattice::search::without_loops;
use crate::lattice::step::Travel;
use crate::lattice::targets::Targets;
use crate::lattice::task::Task;
use crate::lattice::{Lattice, Point, route};
use crate::stored::damaged;
use crate::{Algorithm, Error, Options, Outcome, Reason};

/// With more goals than this, one of them is near enough for a live search to be as quick.
const MOST_GOALS: usize = 1024;

/// An index, for a query that it may answer.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    index: &'a Index,
    ground: Ground<'a>,
    options: &'a Options,
}

impl<'a> Lookup<'a> {
    /// `None` if the options ask for some other search.
    #[inline]
    pub(crate) fn new(index: &'a Index, ground: Ground<'a>, options: &'a Options) -> Option<Self> {
        let is_free = matches!(options.algorithm, Algorithm::Auto | Algorithm::Prepared);
        (is_free && !options.fixes_order()).then_some(Self { index, ground, options })
    }

    /// The usual query, with none of the set-up that the others need. `None` if it is not one.
    #[inline]
    pub(crate) fn between(self, ends: [Cell; 2]) -> Result<Option<Outcome<Cell>>, Error> {
        // Only on a map of corners does the index itself prefer the row or column between the ends.
        let view = self.ground.view;
        if !(ends.iter().all(|&end| view.is_open(end)) && view.grant.jumps) {
            return Ok(None);
        }
        self.options.validate()?;
        let ending = self
            .index
            .route(self.ground, ends, |bends| waypoints::join(self.ground, bends))?
            .ok_or(Reason::Disconnected);
        Ok(Some(Outcome::new(ending, true, Algorithm::Prepared, 0).within(self.options.max_cost)))
    }

    /// `None` if the query needs a live search after all.
    pub(crate) fn solve(
        self,
        lattice: &impl Lattice<Point = Cell>,
        mut task: Task,
    ) -> Result<Option<Outcome<Cell>>, Error> {
        let plan = lattice.plan(&self.options.clone().algorithm(Algorithm::Auto), false)?;
        let ending = match task.aim(lattice, false) {
            Err(reason) => Some(Err(reason)),
            Ok(()) => match self.cheapest_goal(lattice, &task) {
                Some(goal) => self
                    .index
                    .route(self.ground, [Cell::at(task.start), goal], |cells| {
                        self.join(lattice, cells)
                    })?
                    .map(Ok),
                None => None,
            },
        };
        let effort = Effort { algorithm: Algorithm::Prepared, ..Effort::new(self.options, &plan) };
        let ending = ending.filter(|ending| stands(lattice, &task, ending, &Options::new()));
        Ok(ending.map(|ending| outcome(lattice, &task, ending, &effort)))
    }

    fn join<L: Lattice<Point = Cell>>(self, lattice: &L, cells: &[Cell]) -> Result<Route, Error> {
        if self.ground.view.passage.is_plain() {
            return waypoints::join(self.ground, cells);
        }
        let path = without_loops(&Vec::from_iter(cells.iter().map(|cell| cell.position())));
        let path = Vec::from_iter(path.into_iter().map(Cell::at));
        let cost = lattice.price(&path, L::HEADINGS - 1, &Travel::default());
        cost.map(|cost| route(path, cost))
            .ok_or_else(|| damaged("its index is that of another map"))
    }

    fn cheapest_goal(self, lattice: &impl Lattice, task: &Task) -> Option<Cell> {
        let (view, start) = (self.ground.view, Cell::at(task.start));
        let spans = match task.targets() {
            Targets::Matching(_) => return None,
            Targets::One { position, .. } => return Some(Cell::at(*position)),
            Targets::Many(spans) => spans.iter().flat_map(|span| view.open.runs(span.clone())),
        };
        let region = lattice.region(view.shape.node(start));
        let near = spans.flatten().filter(|&node| lattice.region(node) == region);
        let goals = Vec::from_iter(near.take(MOST_GOALS + 1).map(|node| view.shape.cell(node)));
        if goals.len() > MOST_GOALS {
            return None;
        }
        let costs = self.index.costs(self.ground, &[start], &goals);
        costs.iter().zip(goals).min_by(|a, b| a.0.total_cmp(b.0)).map(|(_, goal)| goal)
    }
}
