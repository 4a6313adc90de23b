//! The quickest path for one agent between the fixed paths of all others.
//!
//! This is A* over the gaps between the visits to each node (safe intervals; Phillips and
//! Likhachev, 2011). It has a loop of its own, since it notes its states in the timetable.

use super::problem::{Path, Problem};
use super::roadmap::{NONE, Node, Roadmap};
use super::timetable::{FOREVER, Timetable};
use crate::random::Random;

/// An arrival in a gap.
#[derive(Clone, Copy, Debug)]
struct Entry {
    node: Node,
    /// How many visits to the node lie before the gap.
    gap: u32,
    tick: u32,
    parent: u32,
    /// The next entry of its bucket.
    below: u32,
}

/// No path is looked for that takes longer than half as much again, and so many ticks.
const PATIENCE: u32 = 64;

/// Why an agent has no path.
pub(crate) enum Failure {
    /// Wherever it goes, another comes and leaves it no way out.
    RunOver,
    Late,
}

#[derive(Clone, Debug)]
pub(crate) struct Weaver {
    entries: Vec<Entry>,
    /// The newest entry of each rank.
    buckets: Vec<u32>,
    random: Random,
    /// The entries that were expanded, and other work in the same measure.
    pub work: u64,
}

impl Weaver {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), buckets: Vec::new(), random: Random::new(3), work: 0 }
    }

    /// What a search may take among paths of so many ticks in all, with an entry for every gap.
    pub(crate) fn bytes(map: &Roadmap, ticks: u64) -> u64 {
        (map.len() as u64 + ticks) * size_of::<Entry>() as u64
    }

    /// Finds a path that ends at most `spare` ticks after the [soonest](Timetable::soonest). The
    /// timetable holds none of the agent's own. Among equally quick paths it picks at random.
    pub(crate) fn weave(
        &mut self,
        problem: &Problem<'_>,
        table: &mut Timetable,
        agent: usize,
        spare: u64,
    ) -> Result<Path, Failure> {
        let (start, goal) = (problem.starts[agent], problem.goals[agent]);
        let (distances, free_from) = (&problem.distances[agent], table.at(goal).free_from);
        let soonest = table.soonest(problem, agent);
        let latest = soonest + spare.min((soonest / 2 + PATIENCE).into()) as u32;
        let top_mark = table.fresh_marks(latest);
        self.entries.clear();
        self.buckets.clear();
        self.buckets.resize(latest as usize + 1, NONE);
        let mut failure = Failure::RunOver;
        // While others still pass the goal there is time to spare, and the nearest entry is best.
        let rank = |tick: u32, distance: u32| match tick + distance {
            arrival if arrival <= free_from => distance as usize,
            arrival => arrival as usize,
        };
        let mut lowest = rank(0, distances.of(start));
        self.push(lowest, Entry { node: start, gap: 0, tick: 0, parent: NONE, below: NONE });

        while let Some(empty) = self.buckets[lowest..].iter().position(|&newest| newest != NONE) {
            lowest += empty;
            let index = self.buckets[lowest];
            let Entry { node, gap, tick, below, .. } = self.entries[index as usize];
            self.buckets[lowest] = below;
            let line = table.at(node);
            // The agent has to be gone when the next one comes.
            let (must_leave, comer, mark) = match line.visits.get(gap as usize) {
                Some(visit) => (visit.from, visit.agent, visit.mark),
                None if node == goal => return Ok(self.path(index)),
                None => (FOREVER, NONE, line.mark),
            };
            if mark > top_mark - tick {
                continue;
            }
            self.work += 1;
            if must_leave > latest {
                failure = Failure::Late;
            }

            let steps = problem.map.steps(node);
            let (last_steps, first_steps) = steps.split_at(self.random.below(steps.len()));
            for step in first_steps.iter().chain(last_steps) {
                let distance = distances.of(step.to);
                let last_tick = latest.saturating_sub(distance).min(must_leave);
                if last_tick <= tick {
                    continue;
                }
                let line = &mut table.timelines[step.to as usize];
                let mut gap = line.begun_by(tick + 1);
                loop {
                    let (opens, leaver) = match line.visits.get(gap.wrapping_sub(1)) {
                        Some(visit) => (visit.until, visit.agent),
                        None => (0, NONE),
                    };
                    let mut arrival = opens.max(tick + 1);
                    let is_swap = opens == must_leave && leaver == comer;
                    if arrival > last_tick || is_swap {
                        break;
                    }
                    while step.crossing != NONE
                        && table.crossings.contains_key(&(step.crossing, arrival))
                    {
                        arrival += 1;
                    }
                    let (closes, mark) = match line.visits.get_mut(gap) {
                        Some(visit) => (visit.from, &mut visit.mark),
                        None => (FOREVER, &mut line.mark),
                    };
                    if arrival < closes && arrival <= last_tick && *mark < top_mark - arrival {
                        *mark = top_mark - arrival;
                        let (rank, gap) = (rank(arrival, distance), gap as u32);
                        let entry =
                            Entry { node: step.to, gap, tick: arrival, parent: index, below };
                        self.push(rank, entry);
                        lowest = lowest.min(rank);
                    }
                    if closes >= last_tick {
                        break;
                    }
                    gap += 1;
                }
            }
        }
        Err(failure)
    }

    #[inline(always)]
    fn push(&mut self, rank: usize, entry: Entry) {
        let below = std::mem::replace(&mut self.buckets[rank], self.entries.len() as u32);
        self.entries.push(Entry { below, ..entry });
    }

    fn path(&self, last: u32) -> Path {
        let mut path = vec![NONE; self.entries[last as usize].tick as usize + 1];
        let (mut index, mut end) = (last, path.len());
        while let Some(entry) = self.entries.get(index as usize) {
            path[entry.tick as usize..end].fill(entry.node);
            (index, end) = (entry.parent, entry.tick as usize);
        }
        path
    }
}
