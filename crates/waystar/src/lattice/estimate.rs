//! The estimate of the cost that remains: by distance, through links, and by landmarks.

use super::geometry::{Block, Position};
use super::landmarks::{ACTIVE, Bound, Landmarks};
use super::step::Rounding;
use super::targets::{Targets, cover};
use super::task::Task;
use super::{Distance, Lattice};
use crate::search::plan::Plan;
use crate::{Algorithm, Heuristic};

/// An estimate allows for the links that lead nearest to the goal one by one, and for the rest at once.
const MOST_SHORTCUTS: usize = 3;

/// It is consistent wherever its distance is, so a search in strict order reopens nothing.
pub(super) struct Estimate<'a, D> {
    distance: D,
    /// Blocks to head for, each with the least that it costs from there.
    aims: Vec<(Block, f64)>,
    /// No way over a link that has no aim costs less.
    cap: f64,
    bound: Option<(Bound<'a>, f64)>,
}

impl<'a, D: Distance> Estimate<'a, D> {
    pub(super) fn zero<L: Lattice<Distance = D>>(lattice: &L) -> Self {
        let distance = lattice.distance(Heuristic::Zero, Rounding::NONE);
        Self { distance, aims: Vec::new(), cap: 0.0, bound: None }
    }

    pub(super) fn new<L: Lattice<Distance = D>>(
        lattice: &L,
        task: &Task,
        plan: &Plan,
        rounding: Rounding,
        landmarks: Option<&'a Landmarks>,
    ) -> Self {
        let (parts, heuristic) = (lattice.parts(), plan.heuristic);
        if heuristic == Heuristic::Zero || matches!(task.targets(), Targets::Matching(_)) {
            return Self::zero(lattice);
        }
        let spans = task.targets().spans(parts.geometry).into_iter();
        let mut goals = Vec::from_iter(spans.flat_map(|span| parts.open.runs(span)));
        let start = parts.geometry.place(task.start);
        // A goal that is near but shut in would draw the search away from the others.
        if plan.algorithm == Algorithm::Auto && goals.len() > 1 {
            let region = lattice.region(start);
            goals.retain(|run| run.clone().any(|place| lattice.region(place) == region));
        }
        let bound = landmarks.and_then(|landmarks| {
            Some((landmarks.bound(start, &goals, lattice.is_symmetric())?, landmarks.unit()))
        });
        let aims = cover(parts.geometry, &goals).into_iter().map(|block| (block, 0.0)).collect();
        let distance = lattice.distance(heuristic, rounding);
        let mut estimate = Self { distance, aims, cap: f64::MAX, bound };
        estimate.allow_for_links(lattice, rounding);
        estimate
    }

    /// Dijkstra's algorithm from the goal over the links alone, for its first few.
    fn allow_for_links(&mut self, lattice: &impl Lattice, rounding: Rounding) {
        let links = lattice.shortcuts();
        let mut remaining =
            Vec::from_iter(links.iter().map(|link| [link.from, link.to].map(|at| self.aimed(at))));
        for count in 0..=MOST_SHORTCUTS {
            let through = links.iter().zip(&remaining).filter_map(|(link, &[before, after])| {
                Some((Block::at(link.from), rounding.apply(link.cost) + after))
                    .filter(|way| way.1 < before)
            });
            let Some((block, cost)) = through.min_by(|one, other| one.1.total_cmp(&other.1)) else {
                return;
            };
            if count == MOST_SHORTCUTS {
                return self.cap = cost;
            }
            self.aims.push((block, cost));
            for (link, remaining) in links.iter().zip(&mut remaining) {
                for (at, known) in [link.from, link.to].into_iter().zip(remaining) {
                    *known = known.min(self.distance.to(at, &block) + cost);
                }
            }
        }
    }

    #[inline(always)]
    fn aimed(&self, position: Position) -> f64 {
        let mut least = self.cap;
        for (block, beyond) in &self.aims {
            let estimate = self.distance.to(position, block) + beyond;
            least = if estimate < least { estimate } else { least };
        }
        least
    }

    #[inline(always)]
    pub(super) fn from(&self, lattice: &impl Lattice, place: u32) -> f64 {
        if self.aims.is_empty() {
            return 0.0;
        }
        let aimed = self.aimed(lattice.position(place));
        match &self.bound {
            Some((bound, unit)) => aimed.max(f64::from(bound.from::<ACTIVE>(place)) * unit),
            None => aimed,
        }
    }
}
