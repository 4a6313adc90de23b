//! The order of the work: distances, a first plan, and then better ones.
//!
//! Effort is counted in work and never in time, so that it gives the same plan on every machine.
//! A unit of work is one expansion of a single agent's search.

use std::sync::atomic::{AtomicU64, Ordering};

use super::distances::{Distances, FAR};
use super::first::FirstPlan;
use super::improve::Improver;
use super::joint::Joint;
use super::plan::Plan;
use super::problem::{Path, Problem, sum_of_costs};
use super::push::Pusher;
use super::roadmap::{Node, Roadmap};
use super::watch::Watch;
use crate::search::parallel;
use crate::search::pool::Pool;
use crate::{Error, Reason};

/// A table gets so many distances for a unit of work, and an agent's push takes so many units.
const DISTANCES_PER_WORK: u64 = 8;
const WORK_PER_PUSH: u64 = 2;
/// A round is never shorter than this for each agent, nor need it be longer than the second in all.
const LEAST_ROUND: [u64; 2] = [1 << 12, 1 << 18];

/// The pushes after which the search for a first plan lets the joint search try.
const PUSHES_BEFORE_JOINT: u64 = 1 << 16;
/// The rounds after which improving does.
const ROUNDS_BEFORE_JOINT: u64 = 16;
/// For each round, a first plan may take so many pushes, and so many times the longest trip.
const PATIENCE: [u64; 2] = [1 << 23, 64];
/// Agents that can stand in no more ways than this are searched to the end. Four on 32 cells can.
const FEW_ARRANGEMENTS: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub effort: u64,
    pub bytes: u64,
    pub watch: &'a Watch<'a>,
}

/// No two agents have one start or one goal.
pub(crate) fn solve(
    map: &Roadmap,
    starts: &[Node],
    goals: &[Node],
    mut limits: Limits<'_>,
) -> Result<Plan<Node>, Error> {
    let distances = match measure(map, goals, &mut limits)? {
        Ok(distances) => distances,
        Err(reason) => return Ok(Plan::none(reason, None)),
    };
    let problem = Problem { map, starts, goals, distances: &distances };
    if let Some(agent) = (0..problem.agents()).find(|&agent| problem.alone(agent) == FAR) {
        return Ok(Plan::none(Reason::Disconnected, Some(agent)));
    }
    let mut solver = Solver { problem, limits, lower_bound: problem.lower_bound(), round: 0 };
    let paths = match solver.first_plan()? {
        Ok(paths) => Ok(solver.improve(paths)?),
        Err(reason) => Err(reason),
    };
    Ok(Plan { paths, lower_bound: solver.lower_bound, stuck_agent: None })
}

/// Makes a table for each goal, and takes their memory out of the limits.
fn measure(
    map: &Roadmap,
    goals: &[Node],
    limits: &mut Limits<'_>,
) -> Result<Result<Vec<Distances>, Reason>, Error> {
    let (count, least) = (goals.len() as u64, Distances::least_bytes(map));
    let (done, bytes) = (AtomicU64::new(0), AtomicU64::new(count * least + Pusher::bytes(map)));
    let go_on = |done| match bytes.load(Ordering::Relaxed) > limits.bytes {
        true => Err(Reason::Memory),
        false => limits.watch.report("measuring distances", done, count),
    };
    let tables = parallel::map(goals, &Pool::default(), |queue, &goal| {
        if let Err(reason) = go_on(done.fetch_add(1, Ordering::Relaxed)) {
            return Ok(Err(reason));
        }
        let mut table = Distances::new(map, goal)?;
        table.spread(map, queue, |_| false)?;
        bytes.fetch_add(table.bytes() - least, Ordering::Relaxed);
        Ok(Ok(table))
    });
    let tables: Result<Vec<_>, Reason> = tables.into_iter().collect::<Result<_, Error>>()?;
    let tables = tables.and_then(|tables| go_on(count).map(|()| tables));
    limits.bytes = limits.bytes.saturating_sub(bytes.into_inner());
    Ok(tables)
}

struct Solver<'a> {
    problem: Problem<'a>,
    limits: Limits<'a>,
    lower_bound: u64,
    /// The work of a round.
    round: u64,
}

impl Solver<'_> {
    fn first_plan(&mut self) -> Result<Result<Vec<Path>, Reason>, Error> {
        let (problem, Limits { effort, bytes, watch }) = (self.problem, self.limits);
        let agents = problem.agents() as u64;
        let longest = (0..problem.agents()).map(|agent| problem.alone(agent)).max().unwrap_or(0);
        let patience = PATIENCE[0] + PATIENCE[1] * agents * u64::from(longest);

        let mut search = FirstPlan::new(problem)?;
        let mut found = search.run(PUSHES_BEFORE_JOINT + agents * u64::from(longest), bytes, watch);
        if found == Err(Reason::Budget) {
            let room = bytes.saturating_sub(search.bytes());
            found = match self.search_jointly(u64::MAX, patience, room) {
                Err(Reason::Budget | Reason::Memory) => {
                    search.run(patience.saturating_mul(effort.max(1)), bytes, watch)
                }
                settled => settled,
            };
        }
        let work = agents * problem.map.len() as u64 / DISTANCES_PER_WORK;
        let least = (agents * LEAST_ROUND[0]).min(LEAST_ROUND[1]);
        self.round = least.max(work + search.work * WORK_PER_PUSH);
        Ok(found)
    }

    /// Whatever stops this, the best plan so far is its answer.
    fn improve(&mut self, paths: Vec<Path>) -> Result<Vec<Path>, Error> {
        let (Limits { effort, bytes, .. }, sum) = (self.limits, sum_of_costs(&paths));
        let room = bytes.checked_sub(Improver::bytes(&self.problem, sum));
        let Some(room) = room.filter(|_| effort > 0 && sum > self.lower_bound) else {
            return Ok(paths);
        };
        let [early, all] = [effort.min(ROUNDS_BEFORE_JOINT), effort]
            .map(|rounds| rounds.saturating_mul(self.round));
        let mut improver = Improver::new(self.problem, paths)?;
        if self.improve_until(&mut improver, early, all).is_ok() {
            match self.search_jointly(improver.sum, all, room) {
                Ok(best) => return Ok(best),
                Err(Reason::Budget | Reason::Memory) => {
                    _ = self.improve_until(&mut improver, all, all);
                }
                Err(_) => {}
            }
        }
        Ok(improver.into_paths())
    }

    fn improve_until(
        &self,
        improver: &mut Improver<'_>,
        work: u64,
        all: u64,
    ) -> Result<(), Reason> {
        const PARTS: u64 = 1000;
        const WORK_PER_REPORT: u64 = 1 << 14;
        let (watch, mut next_report) = (self.limits.watch, 0);
        while improver.work() < work && improver.sum > self.lower_bound {
            if improver.work() >= next_report {
                next_report = improver.work() + WORK_PER_REPORT;
                let worked = improver.work() as f64 / all as f64;
                let share = worked.max(watch.time_used().unwrap_or(0.0));
                let stage = format!("improving a sum of costs of {}", improver.sum);
                watch.report(&stage, (share * PARTS as f64) as u64, PARTS)?;
            }
            improver.advance();
        }
        Ok(())
    }

    /// [`Joint::run`], which raises the lower bound however it ends.
    fn search_jointly(&mut self, to_beat: u64, work: u64, bytes: u64) -> Result<Vec<Path>, Reason> {
        let mut search = Joint::new(self.problem).ok_or(Reason::Budget)?;
        let cells = (1..=self.problem.map.len() as u64).rev().take(self.problem.agents());
        let is_small = cells.fold(1, u64::saturating_mul) <= FEW_ARRANGEMENTS;
        let work = if is_small { u64::MAX } else { work };
        let found = search.run(to_beat, work, bytes, self.limits.watch);
        self.lower_bound = self.lower_bound.max(search.lower_bound);
        found
    }
}
