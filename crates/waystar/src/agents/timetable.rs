//! Who is where at which tick, kept by node.

use hashbrown::HashMap;

use super::problem::Problem;
use super::roadmap::{NONE, Node, Roadmap};
use crate::{Error, memory};

/// The end of the stay at a goal.
pub(crate) const FOREVER: u32 = u32::MAX;

/// An agent's stay at a node, from one tick until just before another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub from: u32,
    pub until: u32,
    pub agent: u32,
    /// A search's note on the free ticks before this visit.
    pub mark: u32,
}

/// The visits to one node, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timeline {
    pub visits: Vec<Visit>,
    /// The end of the last visit, and a search's note on the ticks from then on.
    pub free_from: u32,
    pub mark: u32,
}

impl Timeline {
    /// How many visits have begun by `tick`.
    #[inline(always)]
    pub(crate) fn begun_by(&self, tick: u32) -> usize {
        match tick >= self.free_from {
            true => self.visits.len(),
            false => self.visits.partition_point(|visit| visit.from <= tick),
        }
    }

    #[inline]
    pub(crate) fn agent_at(&self, tick: u32) -> Option<u32> {
        let visit = self.visits[..self.begun_by(tick)].last()?;
        (tick < visit.until).then_some(visit.agent)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Timetable {
    pub timelines: Vec<Timeline>,
    /// Who passes a crossing just before a tick.
    pub crossings: HashMap<(u32, u32), u32, foldhash::fast::FixedState>,
    top_mark: u32,
}

impl Timetable {
    pub(crate) fn new(map: &Roadmap) -> Result<Self, Error> {
        let timelines = memory::filled(map.len(), Timeline::default())?;
        Ok(Self { timelines, crossings: HashMap::default(), top_mark: 0 })
    }

    /// What paths of so many ticks in all may take, in lists that grow by doubling.
    pub(crate) fn bytes(map: &Roadmap, ticks: u64) -> u64 {
        let per_tick = size_of::<Visit>() * if map.crossings() == 0 { 2 } else { 4 };
        let first_visits = ticks.min(map.len() as u64) * 4 * size_of::<Visit>() as u64;
        (map.len() * size_of::<Timeline>()) as u64 + first_visits + ticks * per_tick as u64
    }

    #[inline(always)]
    pub(crate) fn at(&self, node: Node) -> &Timeline {
        &self.timelines[node as usize]
    }

    /// An agent that is not in the table cannot arrive for good before this tick.
    pub(crate) fn soonest(&self, problem: &Problem<'_>, agent: usize) -> u32 {
        problem.alone(agent).max(self.at(problem.goals[agent]).free_from)
    }

    /// A search marks a gap with the number given here, less the tick at which it got there. Up to
    /// the tick `latest` that is above every older mark, so none needs clearing.
    pub(crate) fn fresh_marks(&mut self, latest: u32) -> u32 {
        self.top_mark = self.top_mark.checked_add(latest + 1).unwrap_or_else(|| {
            for line in &mut self.timelines {
                line.mark = 0;
                line.visits.iter_mut().for_each(|visit| visit.mark = 0);
            }
            latest + 1
        });
        self.top_mark
    }

    pub(crate) fn add(&mut self, map: &Roadmap, agent: u32, path: &[Node]) {
        for (node, from, until) in stays(path) {
            let line = &mut self.timelines[node as usize];
            line.visits.insert(line.begun_by(from), Visit { from, until, agent, mark: 0 });
            line.free_from = line.free_from.max(until);
        }
        self.crossings.extend(crossings(map, path).map(|passage| (passage, agent)));
    }

    pub(crate) fn remove(&mut self, map: &Roadmap, path: &[Node]) {
        for (node, from, _) in stays(path) {
            let line = &mut self.timelines[node as usize];
            line.visits.remove(line.begun_by(from) - 1);
            line.free_from = line.visits.last().map_or(0, |visit| visit.until);
        }
        for passage in crossings(map, path) {
            self.crossings.remove(&passage);
        }
    }
}

/// Each node of a path, with the ticks at which it is entered and left.
fn stays(path: &[Node]) -> impl Iterator<Item = (Node, u32, u32)> {
    let mut end = 0;
    path.chunk_by(|a, b| a == b).map(move |stay| {
        end += stay.len();
        (stay[0], (end - stay.len()) as u32, if end == path.len() { FOREVER } else { end as u32 })
    })
}

fn crossings(map: &Roadmap, path: &[Node]) -> impl Iterator<Item = (u32, u32)> {
    let path = if map.crossings() == 0 { &[] } else { path };
    let passage = |(pair, tick): (&[Node], u32)| Some((map.step(pair[0], pair[1])?.crossing, tick));
    path.windows(2).zip(1..).filter_map(passage).filter(|&(crossing, _)| crossing != NONE)
}
