//! Makes a plan better by planning a few of its agents anew, again and again (large neighbourhood
//! search; Li, Chen, Harabor, Stuckey and Koenig, 2021).

use super::afresh::{Afresh, Pass};
use super::group::{Order, Picker, Tactic};
use super::problem::{Path, Problem, cost, sum_of_costs};
use super::roadmap::Node;
use super::timetable::Timetable;
use super::weave::Weaver;
use crate::Error;
use crate::random::Random;

const SIZES: [usize; 4] = [2, 4, 8, 16];
const STYLES: [(Order, bool); 3] =
    [(Order::ShortestFirst, true), (Order::LeaderFirst, false), (Order::Shuffled, false)];

/// So many ticks of a path are entered in the timetable in the time of one expansion.
const TICKS_PER_WORK: u64 = 4;

/// The fresh pass gains nothing until it ends, so groups get one part in so many of the work.
const GROUPS_SHARE: u64 = 8;

/// What a record keeps at each try, and the share that a tactic gets though it gains nothing.
const MEMORY: f64 = 0.995;
const LEAST_CLAIM: f64 = 0.02;

/// A tactic, and what it has lately gained for how much work.
#[derive(Clone, Copy, Debug)]
struct Record {
    tactic: Tactic,
    gain: f64,
    work: f64,
}

pub(crate) struct Improver<'a> {
    problem: Problem<'a>,
    paths: Vec<Path>,
    pub sum: u64,
    table: Timetable,
    weaver: Weaver,
    records: Vec<Record>,
    random: Random,
    /// While it lasts, and the work that it has had.
    afresh: Option<Afresh>,
    afresh_work: u64,
}

impl<'a> Improver<'a> {
    pub(crate) fn new(problem: Problem<'a>, paths: Vec<Path>) -> Result<Self, Error> {
        let mut table = Timetable::new(problem.map)?;
        paths.iter().zip(0..).for_each(|(path, agent)| table.add(problem.map, agent, path));
        let tactics = SIZES.into_iter().flat_map(|size| {
            STYLES.map(|(order, clears_goal)| Tactic { size, order, clears_goal })
        });
        Ok(Self {
            problem,
            sum: sum_of_costs(&paths),
            paths,
            table,
            weaver: Weaver::new(),
            records: tactics.map(|tactic| Record { tactic, gain: 0.0, work: 0.0 }).collect(),
            random: Random::new(2),
            afresh: Some(Afresh::new(&problem)?),
            afresh_work: 0,
        })
    }

    /// What improving a plan with this sum may take: two plans with their timetables, and a search.
    pub(crate) fn bytes(problem: &Problem<'_>, sum: u64) -> u64 {
        let ticks = sum + problem.agents() as u64;
        let plan = Timetable::bytes(problem.map, ticks) + ticks * size_of::<Node>() as u64;
        2 * plan + Weaver::bytes(problem.map, ticks)
    }

    pub(crate) fn into_paths(self) -> Vec<Path> {
        self.paths
    }

    pub(crate) fn work(&self) -> u64 {
        self.weaver.work
    }

    /// Does a little work, which never makes the plan worse. Some agent has to be delayed.
    pub(crate) fn advance(&mut self) {
        let work = self.work();
        let is_its_turn = (work - self.afresh_work) * GROUPS_SHARE > work;
        let Some(mut afresh) = self.afresh.take_if(|_| is_its_turn) else {
            return self.try_group();
        };
        match afresh.advance(&self.problem, &mut self.weaver) {
            Pass::Going => self.afresh = Some(afresh),
            Pass::Done if sum_of_costs(&afresh.paths) < self.sum => {
                self.sum = sum_of_costs(&afresh.paths);
                (self.paths, self.table) = (afresh.paths, afresh.table);
            }
            Pass::Done | Pass::Failed => {}
        }
        self.afresh_work += self.work() - work;
    }

    fn try_group(&mut self) {
        let (choice, sum, work) = (self.choose_tactic(), self.sum, self.work());
        let Self { problem, paths, table, random, records, .. } = self;
        let group = Picker { problem, paths, table, random, tactic: records[choice].tactic }.pick();
        self.replan(&group);

        let (gain, work) = ((sum - self.sum) as f64, (self.work() - work) as f64);
        for record in &mut self.records {
            (record.gain, record.work) = (record.gain * MEMORY, record.work * MEMORY);
        }
        self.records[choice].gain += gain;
        self.records[choice].work += work;
    }

    /// Shares the work among the tactics by what they gain with it.
    fn choose_tactic(&self) -> usize {
        let total = |part: fn(&Record) -> f64| self.records.iter().map(part).sum::<f64>() + 1.0;
        let usual = total(|record| record.gain) / total(|record| record.work);
        let claim = |record: &Record| {
            let merit = record.gain / (record.work + 1.0) / usual;
            (merit * merit + LEAST_CLAIM) / (record.work + 1.0)
        };
        let claims = self.records.iter().map(claim).enumerate();
        claims.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(choice, _)| choice)
    }

    fn replan(&mut self, group: &[u32]) {
        let Self { problem, paths, table, weaver, .. } = self;
        let old = || group.iter().map(|&agent| (agent, &paths[agent as usize]));
        old().for_each(|(_, path)| table.remove(problem.map, path));
        let old_sum: u64 = old().map(|(_, path)| u64::from(cost(path))).sum();
        weaver.work += old_sum / TICKS_PER_WORK + 1;

        // What the group may lose, against the soonest arrivals that the others allow.
        let soonest = |table: &Timetable, agent| u64::from(table.soonest(problem, agent as usize));
        let hopes: Vec<u64> = group.iter().map(|&agent| soonest(table, agent)).collect();
        let mut spare = old_sum - hopes.iter().sum::<u64>();
        let mut woven = Vec::new();
        for (&agent, hope) in group.iter().zip(hopes) {
            let left = (spare + hope).checked_sub(soonest(table, agent));
            let path =
                left.and_then(|left| weaver.weave(problem, table, agent as usize, left).ok());
            let Some(path) = path else {
                woven.iter().for_each(|path: &Path| table.remove(problem.map, path));
                old().for_each(|(agent, path)| table.add(problem.map, agent, path));
                return;
            };
            spare -= u64::from(cost(&path)) - hope;
            table.add(problem.map, agent, &path);
            woven.push(path);
        }
        group.iter().zip(woven).for_each(|(&agent, path)| paths[agent as usize] = path);
        self.sum -= spare;
    }
}
