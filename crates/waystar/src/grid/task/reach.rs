//! What region labels tell about the cells that a start can reach, with no search.

use std::ops::Range;

use super::targets::{Span, Targets, spans_of};
use crate::Reason;
use crate::grid::Cell;
use crate::grid::plane::Plane;
use crate::grid::shape::Shape;
use crate::grid::view::Regions;

pub(super) struct Reach<'a> {
    pub shape: &'a Shape,
    pub open: &'a Plane,
    pub regions: &'a Regions,
    pub start: Cell,
}

impl Reach<'_> {
    #[inline]
    fn is_reached(&self, node: u32) -> bool {
        self.regions.label(node) == self.regions.label(self.shape.node(self.start))
    }

    /// Those of the targets that can be reached, or why none can.
    #[inline]
    pub(super) fn among<'g>(&self, targets: &Targets) -> Result<Targets<'g>, Reason> {
        if let Targets::One { node, area } = *targets {
            return match self.open.get(node) {
                false => Err(Reason::GoalBlocked),
                true if self.is_reached(node) => Ok(Targets::One { node, area }),
                true => Err(Reason::Disconnected),
            };
        }
        let spans = targets.spans(self.shape).into_iter();
        let mut open: Vec<Span> = spans.flat_map(|span| self.open.runs(span)).collect();
        let reason = if open.is_empty() { Reason::GoalBlocked } else { Reason::Disconnected };
        open.retain(|span| self.is_reached(span.start));
        if open.is_empty() { Err(reason) } else { Ok(Targets::many(self.shape, open)) }
    }

    /// The reachable cells whose straight line to one of `anchors` is the shortest.
    ///
    /// An anchor looks only at the rows that no other in its column is nearer to, so however many
    /// there are, the work is at most in proportion to the map.
    pub(super) fn nearest_to<'g>(&self, mut anchors: Vec<Cell>) -> Option<Targets<'g>> {
        anchors.sort_unstable_by_key(|anchor| (anchor.x, anchor.y));
        let mut least = anchors.iter().map(|anchor| anchor.squared_gap(self.start)).min()?;
        let mut nearest = Vec::new();
        let mut rows: Vec<Option<Vec<Range<i32>>>> = vec![None; self.shape.height as usize];
        for (index, anchor) in anchors.iter().enumerate() {
            let halfway_to = |other: usize| {
                let other = anchors.get(other).filter(|other| other.x == anchor.x)?;
                Some(anchor.y.midpoint(other.y))
            };
            let top = halfway_to(index.wrapping_sub(1)).map_or(0, |y| y + 1);
            let bottom = halfway_to(index + 1).unwrap_or(self.shape.height as i32 - 1);
            for distance in 0..=(anchor.y - top).max(bottom - anchor.y) {
                if u64::from(distance as u32).pow(2) > least {
                    break;
                }
                let both = [anchor.y - distance, anchor.y + distance].into_iter();
                for y in both.filter(|y| (top..=bottom).contains(y)) {
                    let runs = rows[y as usize].get_or_insert_with(|| self.runs_in_row(y));
                    let after = runs.partition_point(|run| run.start <= anchor.x);
                    for run in &runs[after.saturating_sub(1)..runs.len().min(after + 1)] {
                        let cell = Cell::new(anchor.x.clamp(run.start, run.end - 1), y);
                        let gap = cell.squared_gap(*anchor);
                        if gap < least {
                            least = gap;
                            nearest.clear();
                        }
                        nearest.extend((gap == least).then(|| self.shape.node(cell)));
                    }
                }
            }
        }
        Some(Targets::many(self.shape, spans_of(nearest.into_iter())))
    }

    /// The reachable columns of a row.
    fn runs_in_row(&self, y: i32) -> Vec<Range<i32>> {
        let row = self.shape.row(y);
        let (first, end) = (row.start as u32, row.end as u32);
        let runs = self.open.runs(first..end).filter(|run| self.is_reached(run.start));
        runs.map(|run| (run.start - first) as i32..(run.end - first) as i32).collect()
    }
}
