//! The cells that a start can reach, and those of them that are nearest to something.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::Lattice;
use super::geometry::{Block, Geometry, Span};
use super::plane::Plane;
use super::regions::Regions;
use super::step::Travel;
use super::targets::{Targets, halve};
use crate::search::outcome::SAME_COST;

/// The runs of `cells` along the rows that pass a test, which is asked about one place of each.
pub(crate) struct Reach<'a> {
    cells: Cow<'a, Plane>,
    holds_run: Box<dyn Fn(u32) -> bool + 'a>,
}

impl<'a> Reach<'a> {
    /// The start's region among these labels of `cells`.
    pub(crate) fn of_region(cells: Cow<'a, Plane>, regions: Cow<'a, Regions>, start: u32) -> Self {
        let own = regions.label(start);
        Self { cells, holds_run: Box::new(move |place| regions.label(place) == own) }
    }

    /// Follows every step from an open place, the nearest first, and stops early at a target.
    pub(super) fn flood<L: Lattice>(
        lattice: &L,
        start: u32,
        travel: &Travel,
        targets: &Targets,
    ) -> Self {
        let geometry = lattice.parts().geometry;
        let (mut cells, mut queue) = (Plane::zeros(geometry.places), VecDeque::from([start]));
        cells.flip(start);
        while let Some(place) = queue.pop_front().filter(|&at| !targets.contains(geometry, at)) {
            travel.each(lattice, (place + 1) * L::HEADINGS - 1, |step| {
                let next = step.node / L::HEADINGS;
                if !cells.get(next) {
                    cells.flip(next);
                    queue.push_back(next);
                }
            });
        }
        Self { cells: Cow::Owned(cells), holds_run: Box::new(|_| true) }
    }

    pub(super) fn within(&self, span: Span) -> impl Iterator<Item = Span> {
        self.cells.runs(span).filter(|run| (self.holds_run)(run.start))
    }

    /// The reached cells whose straight line to one of `anchors` is the shortest.
    pub(super) fn nearest_to(&self, geometry: &Geometry, mut anchors: Vec<Block>) -> Vec<Span> {
        let mut nearest =
            Nearest { geometry, tree: Vec::new(), least: f64::INFINITY, places: vec![] };
        if anchors.is_empty() {
            return Vec::new();
        }
        nearest.plant(&mut anchors);
        let block = |span: &Span| Block {
            first: geometry.position(span.start),
            last: geometry.position(span.end - 1),
        };
        let with_gap = |row| (geometry.squared_gap(&block(&row), &nearest.tree[0].0), row);
        let mut rows = Vec::from_iter(geometry.spans(geometry.whole()).map(with_gap));
        rows.sort_by(|one, other| one.0.total_cmp(&other.0));
        for (gap, row) in rows {
            if gap > nearest.least * SAME_COST {
                break;
            }
            self.within(row).for_each(|run| nearest.look(&block(&run), 0));
        }
        nearest.places.into_iter().map(|place| place..place + 1).collect()
    }
}

/// Measures runs against a tree of the anchors' bounds, so many anchors cost little more than one.
struct Nearest<'a> {
    geometry: &'a Geometry,
    /// The bounds of each branch, and where its second half starts; the first comes next. A leaf has 0.
    tree: Vec<(Block, usize)>,
    least: f64,
    places: Vec<u32>,
}

impl Nearest<'_> {
    fn plant(&mut self, anchors: &mut [Block]) {
        if let [only] = anchors {
            return self.tree.push((*only, 0));
        }
        let (branch, (all, first, second)) = (self.tree.len(), halve(anchors));
        self.tree.push((all, 0));
        self.plant(first);
        self.tree[branch].1 = self.tree.len();
        self.plant(second);
    }

    fn look(&mut self, run: &Block, branch: usize) {
        let (geometry, (anchor, second)) = (self.geometry, self.tree[branch]);
        if second > 0 {
            let mut halves = [branch + 1, second]
                .map(|half| (geometry.squared_gap(run, &self.tree[half].0), half));
            halves.sort_by(|one, other| one.0.total_cmp(&other.0));
            for (gap, half) in halves {
                if gap <= self.least * SAME_COST {
                    self.look(run, half);
                }
            }
            return;
        }
        // The nearest faces the anchor, give or take a hexagon's shift, or else ends the run.
        let ([left, y, z], right) = (run.first, run.last[0]);
        let facing = (anchor.first[0] - 1).max(left)..=(anchor.last[0] + 1).min(right);
        for x in facing.chain([left, (left + 1).min(right), (right - 1).max(left), right]) {
            let gap = geometry.squared_gap(&Block::at([x, y, z]), &anchor);
            if gap * SAME_COST < self.least {
                self.least = gap;
                self.places.clear();
            }
            self.places.extend((gap <= self.least * SAME_COST).then(|| geometry.place([x, y, z])));
        }
    }
}
