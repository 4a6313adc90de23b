//! Which queries the index answers.

use super::{Ground, Index};
use crate::grid::engines::{Attempt, Plan, Run, can_jump, is_at_most, is_walkable};
use crate::grid::task::{Targets, Task};
use crate::grid::view::{View, ViewRef};
use crate::grid::{Cell, Grid};
use crate::{Algorithm, Error, Options, Outcome, Reason};

/// With more goals than this, one of them is near enough for a live search to be as quick.
const MOST_GOALS: usize = 1024;

/// An index, for a query that it may answer.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    grid: &'a Grid,
    index: &'a Index,
    view: &'a View,
    options: &'a Options,
}

impl<'a> Lookup<'a> {
    /// `None` if the grid has no index for this view, or the options ask for some other search.
    #[inline]
    pub(crate) fn new(grid: &'a Grid, view: &ViewRef<'a>, options: &'a Options) -> Option<Self> {
        let (index, &ViewRef::Own(view)) = (grid.index.as_deref()?, view) else { return None };
        let is_free = matches!(options.algorithm, Algorithm::Auto | Algorithm::Prepared);
        (is_free && !options.fixes_order()).then_some(Self { grid, index, view, options })
    }

    /// The usual query, with none of the set-up that the others need. `None` if it is not one.
    #[inline]
    pub(crate) fn between(self, ends: [Cell; 2]) -> Result<Option<Outcome<Cell>>, Error> {
        // Only on a map of corners does the index itself prefer the row or column between the ends.
        if !(ends.iter().all(|&end| self.view.is_open(end)) && can_jump(self.view)) {
            return Ok(None);
        }
        self.options.validate()?;
        let route = self.index.route(self.ground(), ends)?;
        Ok(Some(self.outcome(route.ok_or(Reason::Disconnected))))
    }

    /// `None` if the query needs a live search after all.
    pub(crate) fn solve(self, mut task: Task) -> Result<Option<Outcome<Cell>>, Error> {
        let Self { grid, index, view, options } = self;
        let plan = Plan::new(view, &options.clone().algorithm(Algorithm::Auto), false)?;
        if let Err(reason) = task.aim(view, false) {
            return Ok(Some(self.outcome(Err(reason))));
        }
        let Some(goal) = self.cheapest_goal(&task) else { return Ok(None) };
        // Other units are seldom in the way, and a cheapest path that misses them is still cheapest.
        let route = index.route(self.ground(), [task.start, goal])?.filter(|route| {
            !task.avoids_cells() || is_walkable(view, &route.path, |at| task.moves_from(view, at))
        });
        let run = Run::new(grid, view, options, &plan);
        let outcome = route.map(|route| match self.outcome(Ok(run.straightened(&task, route))) {
            outcome if outcome.reason().is_some() => outcome,
            outcome => task.shortfall.into_iter().fold(outcome, Outcome::short_of_goal),
        });
        Ok(outcome)
    }

    fn cheapest_goal(self, task: &Task) -> Option<Cell> {
        let goals: Vec<Cell> = match &task.targets {
            Targets::Matching(_) => return None,
            Targets::One { .. } => Vec::from_iter(task.targets.only_cell()),
            Targets::Many { spans, .. } => {
                let nodes = spans.iter().cloned().flatten().take(MOST_GOALS + 1);
                nodes.map(|node| self.view.shape.cell(node)).collect()
            }
        };
        match goals[..] {
            _ if goals.len() > MOST_GOALS => None,
            _ if !goals.iter().all(|&goal| self.view.is_open(goal)) => None,
            [only] => Some(only),
            _ => {
                let costs = self.index.costs(self.ground(), &[task.start], &goals);
                let cheapest = costs.iter().zip(goals).min_by(|a, b| a.0.total_cmp(b.0));
                cheapest.map(|(_, goal)| goal)
            }
        }
    }

    #[inline]
    fn ground(self) -> Ground<'a> {
        Ground { cells: &self.grid.cells, view: self.view }
    }

    #[inline]
    fn outcome(self, attempt: Attempt) -> Outcome<Cell> {
        match attempt {
            Ok(route) if !is_at_most(route.cost, self.options.max_cost) => {
                Outcome::no_path(Reason::MaxCost, Algorithm::Prepared, 0)
            }
            Ok(route) => {
                let moves = vec![(); route.path.len() - 1];
                Outcome::found(route.path, moves, route.cost, true, Algorithm::Prepared, 0)
            }
            Err(reason) => Outcome::no_path(reason, Algorithm::Prepared, 0),
        }
    }
}
