//! How many landmarks pay for themselves, and how much of their repair an edit does.
//!
//! All of it is decided by counting places and queries, never by a clock, so the same calls always
//! leave the same tables and give the same paths.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::geometry::Block;
use super::landmarks::{Landmarks, candidates};
use super::run::{Effort, attempt};
use super::targets::Goal;
use super::task::Task;
use super::{Fast, Lattice};
use crate::random::Random;
use crate::search::ring::Ring;
use crate::stored::{Reader, Writer};
use crate::{Algorithm, Error, Monitor, Options};

/// At four bytes a cell each, and with the other tables, these stay under 100 bytes a cell.
pub(crate) const MOST_LANDMARKS: u64 = 23;
const FEWEST_LANDMARKS: u64 = 4;
/// Warming up may take this share of the time of the queries to come, and never that of more than so many.
const QUERIES_PER_QUERY_SPENT: u64 = 3;
const MOST_QUERIES_SPENT: u64 = 260;
/// The queries that are run to learn what one costs.
const SAMPLES: u64 = 16;
/// An edit repairs about this many places, unless that leaves too many tables out of use.
const USUAL_REPAIR: u64 = 12_000;
const TABLES_PER_UNREADY: usize = 4;
/// Landmarks that stand in for an index take no more memory than it usually does.
const STAND_IN_BYTES: u64 = 96_000_000;
/// A query over fewer cells is quick anyway, so it never waits for them to be built.
const SHORT_QUERY: f64 = 32.0;

#[derive(Debug, Default)]
pub(crate) struct Warmth {
    warmed: OnceLock<Option<Warmed>>,
    /// An edit took an index away, so the first long query builds landmarks in its place.
    is_owed: bool,
    /// Since the last edit.
    queries: AtomicU64,
}

#[derive(Clone, Debug)]
struct Warmed {
    landmarks: Landmarks,
    /// Places that repairs may still visit. Each query earns some, so edits with no queries between
    /// them cannot cost without bound.
    credit: u64,
    most_credit: u64,
    earned_by_query: u64,
    is_edited: bool,
}

impl Warmth {
    /// Builds what pays over so many queries, within the memory of `options`.
    pub(crate) fn warmed(
        &self,
        lattice: &impl Lattice,
        queries: u64,
        options: &Options,
    ) -> Result<Self, Error> {
        let known = self.warmed.get().and_then(Option::as_ref);
        let warmed = Warmed::new(lattice, queries, options, known)?.or_else(|| known.cloned());
        let mut warmth = Self { warmed: OnceLock::new(), ..self.clone() };
        if let Some(mut warmed) = warmed {
            warmed.landmarks.repair(lattice, &mut Box::default(), u64::MAX);
            warmth.warmed = Some(warmed).into();
        }
        Ok(warmth)
    }

    /// So many landmarks, whether or not they pay.
    pub(crate) fn of(
        lattice: &impl Lattice,
        count: usize,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let landmarks = Landmarks::new(lattice, candidates(lattice), count, monitor)?;
        Ok(Self::holding(landmarks, lattice.parts().geometry.places))
    }

    fn holding(landmarks: Landmarks, places: usize) -> Self {
        let credit = 2 * (landmarks.count() * places) as u64;
        let warmed = Warmed {
            landmarks,
            credit,
            most_credit: credit,
            earned_by_query: USUAL_REPAIR,
            is_edited: false,
        };
        Self { warmed: Some(warmed).into(), ..Self::default() }
    }

    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        Some(&self.warmed.get()?.as_ref()?.landmarks)
    }

    pub(crate) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.value(u32::from(self.has_landmarks()));
        self.landmarks().into_iter().for_each(|landmarks| landmarks.write(writer));
    }

    /// An index of a kind that a later release wrote is left out.
    pub(crate) fn read(mut reader: Reader, places: usize) -> Result<Self, Error> {
        if reader.value::<u32>()? != 1 {
            return Ok(Self::default());
        }
        let landmarks = Landmarks::read(&mut reader, places)?;
        reader.finish().map(|()| Self::holding(landmarks, places))
    }

    /// Promises landmarks in place of an index that is gone.
    pub(crate) fn owe(&mut self) {
        self.is_owed = true;
    }

    #[inline]
    pub(crate) fn is_cold(&self) -> bool {
        !self.is_owed && self.warmed.get().is_none()
    }

    #[inline]
    pub(crate) fn has_landmarks(&self) -> bool {
        self.warmed.get().is_some_and(Option::is_some)
    }

    /// Whether a query uses landmarks depends on that query alone, and not on which came first.
    pub(super) fn landmarks_for(&self, lattice: &impl Lattice, task: &Task) -> Option<&Landmarks> {
        let geometry = lattice.parts().geometry;
        let warmed = if self.is_owed {
            let gap = |block: &Block| geometry.squared_gap(&Block::at(task.start), block);
            let least = task.targets().blocks(geometry).iter().map(gap).reduce(f64::min)?;
            (least > SHORT_QUERY * SHORT_QUERY).then_some(())?;
            let options = Options::new().max_memory(STAND_IN_BYTES);
            self.warmed.get_or_init(|| Warmed::new(lattice, u64::MAX, &options, None).ok()?)
        } else {
            self.warmed.get()?
        };
        self.queries.fetch_add(1, Ordering::Relaxed);
        warmed.as_ref().map(|warmed| &warmed.landmarks)
    }

    /// Keeps the landmarks true after these edits.
    pub(crate) fn follow(&mut self, lattice: &impl Lattice, edits: &[Block]) {
        let Some(Some(warmed)) = self.warmed.get_mut() else { return };
        let earned = std::mem::take(self.queries.get_mut()).saturating_mul(warmed.earned_by_query);
        let Warmed { landmarks, credit, most_credit, is_edited, .. } = warmed;
        (*credit, *is_edited) = (credit.saturating_add(earned).min(*most_credit), true);
        landmarks.notice(lattice, edits);
        let (mut queue, mut spent, mut each) = (None::<Box<Ring<u32>>>, 0, 256);
        // Most repairs are small, so all get a little before any gets much.
        while let unready @ 1.. = landmarks.unready()
            && spent < *credit
            && (spent < USUAL_REPAIR || unready * TABLES_PER_UNREADY > landmarks.count())
        {
            spent += landmarks.repair(lattice, queue.get_or_insert_default(), each);
            each += each / 2;
        }
        *credit = credit.saturating_sub(spent);
    }

    /// After a change that no table can follow, the next long query builds them anew.
    pub(crate) fn start_afresh(&mut self) {
        self.is_owed |= self.warmed.take().is_some_and(|warmed| warmed.is_some());
    }
}

impl Clone for Warmth {
    fn clone(&self) -> Self {
        let queries = self.queries.load(Ordering::Relaxed).into();
        Self { warmed: self.warmed.clone(), is_owed: self.is_owed, queries }
    }
}

impl Warmed {
    /// `None` if too few landmarks would pay, or no more than those that are `known` and still fresh.
    fn new<L: Lattice>(
        lattice: &L,
        queries: u64,
        options: &Options,
        known: Option<&Self>,
    ) -> Result<Option<Self>, Error> {
        let (parts, spent) =
            (lattice.parts(), (queries / QUERIES_PER_QUERY_SPENT).min(MOST_QUERIES_SPENT));
        let most = MOST_LANDMARKS.min(options.max_memory / (4 * parts.geometry.places as u64));
        let is_of_use = lattice.plan(options, false).is_ok_and(|plan| plan.is_free);
        if spent < 2 * SAMPLES || most < FEWEST_LANDMARKS || !is_of_use {
            return Ok(None);
        }
        let regions = candidates(lattice);
        let Some(largest) = regions.iter().max_by_key(|region| region.len()) else {
            return Ok(None);
        };
        let (free, mut random, mut work) = (Options::new(), Random::new(1), 0);
        let plan = lattice.plan(&free, false)?;
        for _ in 0..SAMPLES {
            options.monitor.report("warming up", 0, 0)?;
            // Short queries are quick anyway, so it is the farther of two goals that counts.
            let [start, one, other] =
                [(); 3].map(|()| lattice.position(largest[random.below(largest.len())]));
            let gap = |goal| parts.geometry.squared_gap(&Block::at(start), &Block::at(goal));
            let goal = if gap(one) < gap(other) { other } else { one };
            let (task, mut effort) =
                (Task::new(parts.geometry, start, &Goal::One(goal))?, Effort::new(&free, &plan));
            drop(attempt(lattice, &task, &mut effort, None));
            work += work_of(lattice, effort.algorithm, effort.expanded);
        }
        let per_place = if is_tuned(lattice) { 1 } else { 4 };
        let (per_query, places) = (work / SAMPLES, parts.open.count());
        let per_table = places * per_place + parts.geometry.places as u64 / 8;
        let count = most.min((spent - SAMPLES) * per_query / per_table);
        let is_known = |known: &Self| count <= known.landmarks.count() as u64 && !known.is_edited;
        if count < FEWEST_LANDMARKS || known.is_some_and(is_known) {
            return Ok(None);
        }
        Ok(Some(Self {
            landmarks: Landmarks::new(lattice, regions, count as usize, &options.monitor)?,
            credit: 2 * count * places,
            most_credit: 2 * count * places,
            earned_by_query: per_query / per_place / 2,
            is_edited: false,
        }))
    }
}

fn is_tuned(lattice: &impl Lattice) -> bool {
    lattice.fast().is_some_and(|fast| fast.unit().is_some())
}

/// What a search cost, in places of the quickest flood.
pub(super) fn work_of(lattice: &impl Lattice, algorithm: Algorithm, expanded: u64) -> u64 {
    match algorithm {
        Algorithm::Jps => 6 * expanded,
        _ if is_tuned(lattice) => 6 * expanded / 5,
        _ => 6 * expanded,
    }
}
