//! Lower bounds from the costs from a few far places (Goldberg and Harrelson, 2005), kept true through edits.
//!
//! A table is of use while no step costs less than the table rises along it. A cost that rises cannot
//! break that, so only one that falls needs a repair, which lowers the table from there outwards.
//!
//! A landmark behind the start leaves half as many cells to search as one beyond the goal. So tables
//! hold costs from their landmark, and not to it.

use std::sync::Arc;

use super::geometry::{Block, Span};
use super::step::Travel;
use super::{Fast, Lattice};
use crate::prefetch::prefetch;
use crate::search::best_first::{Entry, OpenList};
use crate::search::ring::Ring;
use crate::stored::{Reader, Writer, are_below, ensure};
use crate::{Error, Monitor};

/// A place that the landmark cannot reach, or that is too far to count.
const FAR: u32 = 1 << 30;
/// What a cheap step counts, where no fast engine has a unit.
const COUNTS_PER_STEP: f64 = 1024.0;
/// The tables that one query reads, at most and where each look-up has to be waited for.
pub(crate) const ACTIVE: usize = 8;
pub(crate) const FEW: usize = 4;
/// About this many places are candidates for a landmark.
const CANDIDATES: u64 = 4096;
/// A region that holds one candidate in this many has a landmark of its own in each table.
const CANDIDATES_PER_REGION: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    /// The cost that a table counts as 1. Each step is rounded down to it.
    unit: f64,
    tables: Vec<Table>,
}

#[derive(Clone, Debug)]
struct Table {
    /// For each place. Clones of a map share it until one has to repair it.
    costs: Arc<[u32]>,
    /// Where a repair has yet to go on from. Until it has, the table is not read.
    pending: Vec<u32>,
}

/// What the landmarks know of the way to one goal.
#[derive(Clone, Copy)]
pub(crate) struct Bound<'a> {
    tables: [&'a [u32]; ACTIVE],
    at_goal: [i32; ACTIVE],
    /// All ones where a table that falls towards the goal is a bound too.
    either_way: i32,
}

impl Bound<'_> {
    #[inline(always)]
    pub(crate) fn prefetch<const COUNT: usize>(&self, place: u32) {
        self.tables[..COUNT].iter().for_each(|table| prefetch(table, place));
    }

    /// By the best `COUNT` tables, in the landmarks' unit.
    #[inline(always)]
    pub(crate) fn from<const COUNT: usize>(&self, place: u32) -> u32 {
        let (mut most, mut least) = (0, 0);
        for (table, at_goal) in self.tables[..COUNT].iter().zip(self.at_goal) {
            let rise = at_goal - table[place as usize] as i32;
            (most, least) = (most.max(rise), least.min(rise));
        }
        most.max(-least & self.either_way) as u32
    }
}

impl Landmarks {
    /// Each landmark is far from those before it, and on the rim: one in the middle of a map lies
    /// beyond few goals.
    pub(super) fn new<L: Lattice>(
        lattice: &L,
        mut regions: Vec<Vec<u32>>,
        count: usize,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let usual = lattice.cheap_step() / COUNTS_PER_STEP;
        let unit = lattice.fast().and_then(|fast| fast.unit()).unwrap_or(usual);
        let (mut landmarks, mut queue) = (Self { unit, tables: Vec::new() }, Box::default());
        // For each candidate, its least and its summed cost from the landmarks so far.
        let mut spreads = Vec::from_iter(regions.iter().map(|it| vec![[f64::MAX, 0.0]; it.len()]));
        for number in 0..count {
            monitor.report("warming up", number as u64, count as u64)?;
            let mut costs =
                Arc::<[u32]>::from_iter(std::iter::repeat_n(FAR, lattice.parts().geometry.places));
            let mut pending = Vec::new();
            for (region, spreads) in regions.iter().zip(&spreads) {
                let score =
                    |&index: &usize| (spreads[index][0] * spreads[index][1].powi(4)).to_bits();
                pending.extend((0..region.len()).max_by_key(score).map(|index| region[index]));
            }
            pending.iter().for_each(|&place| Arc::make_mut(&mut costs)[place as usize] = 0);
            let mut table = Table { costs, pending };
            table.advance(lattice, unit, &mut queue, u64::MAX);
            for (region, spreads) in regions.iter_mut().zip(&mut spreads) {
                for (&place, [least, sum]) in region.iter().zip(spreads) {
                    let cost = f64::from(table.costs[place as usize]);
                    // One that this landmark cannot reach may well be shut off, so it wins only once.
                    let cost = if cost < f64::from(FAR) { cost } else { least.min(1.0) };
                    (*least, *sum) = (least.min(cost), *sum + cost);
                }
            }
            landmarks.tables.push(table);
        }
        Ok(landmarks)
    }

    /// The tables that need no repair, one section each.
    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.value(self.unit);
        writer.value(self.ready().count() as u32);
        self.ready().for_each(|table| writer.array(table));
    }

    pub(super) fn read(reader: &mut Reader, places: usize) -> Result<Self, Error> {
        let (unit, count): (f64, u32) = (reader.value()?, reader.value()?);
        ensure(unit > 0.0 && unit.is_finite(), "its landmarks have no unit")?;
        let table = |_| {
            let costs = reader.array::<u32>()?;
            let fits = costs.len() == places && are_below(costs.iter().copied(), FAR as usize + 1);
            ensure(fits, "a landmark does not fit the map")?;
            Ok(Table { costs: Arc::from(&*costs), pending: Vec::new() })
        };
        Ok(Self { unit, tables: (0..count).map(table).collect::<Result<_, Error>>()? })
    }

    pub(crate) fn unit(&self) -> f64 {
        self.unit
    }

    pub(crate) fn count(&self) -> usize {
        self.tables.len()
    }

    /// The tables that wait for a repair.
    pub(super) fn unready(&self) -> usize {
        self.tables.iter().filter(|table| !table.pending.is_empty()).count()
    }

    fn ready(&self) -> impl Iterator<Item = &[u32]> {
        self.tables.iter().filter(|table| table.pending.is_empty()).map(|table| &*table.costs)
    }

    /// Where steps cost the same both ways: whether the search had better start at the goal. A landmark
    /// beyond its end keeps it out of every side road, so the sharpest one should lie there.
    pub(crate) fn favour_reversal(&self, start: u32, goal: u32) -> bool {
        let rise = |table: &[u32]| table[goal as usize] as i32 - table[start as usize] as i32;
        self.ready().map(rise).max_by_key(|rise| rise.abs()) > Some(0)
    }

    /// Picks the tables that say most about the way from `start` to the nearest of some open places.
    pub(crate) fn bound(
        &self,
        start: u32,
        goals: &[Span],
        is_symmetric: bool,
    ) -> Option<Bound<'_>> {
        let either_way = is_symmetric && matches!(goals, [only] if only.len() == 1);
        let mut best = [None::<(i32, &[u32], i32)>; ACTIVE];
        for costs in self.ready() {
            let among = |span: &Span| &costs[span.start as usize..span.end as usize];
            let at_goal = *goals.iter().flat_map(among).min()? as i32;
            let rise = at_goal - costs[start as usize] as i32;
            let is_beyond = either_way && rise < 0;
            let mut offered = Some((if is_beyond { -rise } else { rise }, costs, at_goal));
            // One in every few is a landmark beyond the goal, where those count.
            for (number, slot) in best.iter_mut().enumerate() {
                let is_its_kind = is_beyond == (either_way && number % FEW == 0);
                if is_its_kind && offered.map(|it| it.0) > slot.map(|it| it.0) {
                    std::mem::swap(slot, &mut offered);
                }
            }
        }
        let any = best.iter().flatten().next().copied()?;
        let best = best.map(|slot| slot.unwrap_or(any));
        let (tables, at_goal) = (best.map(|it| it.1), best.map(|it| it.2));
        Some(Bound { tables, at_goal, either_way: -i32::from(either_way) })
    }

    /// Finds where an edit has made a step cheaper than a table allows.
    pub(super) fn notice(&mut self, lattice: &impl Lattice, edits: &[Block]) {
        let (parts, mut steps) = (lattice.parts(), Vec::new());
        for edit in edits {
            lattice.touched_by(edit, |place| {
                steps.clear();
                if parts.open.get(place) {
                    each_counted(lattice, place, self.unit, |to, count| steps.push((to, count)));
                }
                for Table { costs, pending } in &mut self.tables {
                    let here = costs[place as usize];
                    if steps.iter().any(|&(to, count)| here + count < costs[to as usize]) {
                        pending.push(place);
                    }
                }
            });
        }
        for Table { pending, .. } in &mut self.tables {
            if pending.len() > parts.geometry.places {
                pending.sort_unstable();
                pending.dedup();
            }
        }
    }

    /// Gives each table that waits so many places of its repair, and says how many were used.
    pub(super) fn repair(
        &mut self,
        lattice: &impl Lattice,
        queue: &mut Ring<u32>,
        each: u64,
    ) -> u64 {
        let waiting = self.tables.iter_mut().filter(|table| !table.pending.is_empty());
        waiting.map(|table| table.advance(lattice, self.unit, queue, each)).sum()
    }
}

impl Table {
    fn advance(
        &mut self,
        lattice: &impl Lattice,
        unit: f64,
        queue: &mut Ring<u32>,
        allowance: u64,
    ) -> u64 {
        let (open, costs) = (lattice.parts().open, Arc::make_mut(&mut self.costs));
        self.pending.retain(|&place| open.get(place));
        let floor = self.pending.iter().map(|&place| costs[place as usize]).min().unwrap_or(0);
        // No step stays within a bucket that is narrower than it, so their order does not matter.
        queue.reset(((lattice.cheap_step() / unit) as u32).max(1).ilog2(), floor, FAR);
        let mut work = self.pending.len() as u64;
        for node in self.pending.drain(..) {
            queue.push(Entry { priority: costs[node as usize], cost: 0, node });
        }
        let fast = lattice.fast().filter(|fast| fast.unit() == Some(unit));
        work += fast
            .and_then(|fast| fast.lower(costs, queue, allowance))
            .unwrap_or_else(|| lower(lattice, unit, costs, queue, allowance));
        let left = queue.drain().into_iter().filter(|it| costs[it.node as usize] == it.priority);
        self.pending.extend(left.map(|entry| entry.node));
        work
    }
}

/// Dijkstra's algorithm on a table whose costs are the queue's priorities, for about `allowance` places.
fn lower(
    lattice: &impl Lattice,
    unit: f64,
    costs: &mut [u32],
    queue: &mut Ring<u32>,
    allowance: u64,
) -> u64 {
    let mut work = 0;
    while work < allowance
        && let Some(Entry { priority, node, .. }) = queue.pop()
    {
        if costs[node as usize] == priority {
            work += 1;
            each_counted(lattice, node, unit, |node, count| {
                if priority + count < costs[node as usize] {
                    costs[node as usize] = priority + count;
                    queue.push(Entry { priority: priority + count, cost: 0, node });
                }
            });
        }
    }
    work
}

/// Each place that this one leads to, and the step in whole units. Turns are left out.
#[inline(always)]
fn each_counted<L: Lattice>(lattice: &L, place: u32, unit: f64, mut visit: impl FnMut(u32, u32)) {
    // Keeps a whole number of units from being rounded down to the one below.
    let scale = (1.0 + 1e-12) / unit;
    Travel::default().each(lattice, (place + 1) * L::HEADINGS - 1, |step| {
        visit(step.node / L::HEADINGS, ((step.cost * scale) as u32).min(FAR));
    });
}

/// Open places spread evenly over the map, for each of its large regions.
pub(super) fn candidates(lattice: &impl Lattice) -> Vec<Vec<u32>> {
    let parts = lattice.parts();
    let spacing = (parts.open.count() / CANDIDATES) as usize | 1;
    let open = parts.open.runs(0..parts.geometry.places as u32).flatten().step_by(spacing);
    let mut labelled = Vec::from_iter(open.map(|place| (lattice.region(place), place)));
    labelled.sort_unstable();
    let regions = labelled.chunk_by(|one, other| one.0 == other.0);
    let large = regions.filter(|region| region.len() * CANDIDATES_PER_REGION >= labelled.len());
    let mut large =
        Vec::from_iter(large.map(|it| Vec::from_iter(it.iter().map(|&(_, place)| place))));
    large.sort_unstable_by_key(|region| region[0]);
    large
}
