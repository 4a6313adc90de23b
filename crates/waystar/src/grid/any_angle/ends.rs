//! What a query knows before it searches: its ends, and what they see.

use super::corners::{Corners, Sight};
use super::floor::{End, Floor};
use super::scan::{Beam, Scan};
use super::spot::Vertex;

/// A line from the start: where it bends, and the goal at which it ends.
#[derive(Debug)]
pub(super) struct Line {
    pub bends: Vec<Vertex>,
    pub goal: usize,
}

pub(super) struct Ends<'a> {
    pub floor: Floor<'a>,
    pub start: End,
    pub goals: &'a [End],
    /// The nearest goal that the start sees, and how far it is.
    pub direct: Option<(usize, f64)>,
}

/// The corners in sight of the start and of the goals.
#[derive(Debug, Default)]
pub(super) struct Seen {
    pub by_start: Vec<Sight>,
    /// With the goal that sees each.
    pub by_goals: Vec<(Sight, usize)>,
}

impl Ends<'_> {
    /// Whether the ends truly see the first and the last bend. One that they do not is struck out.
    pub(super) fn confirm(&self, Line { bends, goal }: &Line, seen: &mut Seen) -> bool {
        let hidden =
            |end, bend: Option<&Vertex>| bend.copied().filter(|&at| !self.floor.sees(end, at));
        let (first, last) =
            (hidden(self.start, bends.first()), hidden(self.goals[*goal], bends.last()));
        if let Some(at) = first {
            seen.by_start.retain(|sight| sight.pass.at != at);
        }
        if let Some(at) = last {
            seen.by_goals.retain(|(sight, by)| (sight.pass.at, by) != (at, goal));
        }
        first.or(last).is_none()
    }

    pub(super) fn look(&self, corners: &Corners, beams: &mut Vec<Beam>, seen: &mut Seen) {
        let mut look = |end: End, found: &mut dyn FnMut(Sight)| {
            let found = |at| found(corners.sight(self.floor, end.spot, at));
            Scan::new(self.floor, end.spot, beams, found).around(end);
        };
        seen.by_start.clear();
        seen.by_goals.clear();
        look(self.start, &mut |sight| seen.by_start.push(sight));
        for (goal, &end) in self.goals.iter().enumerate() {
            look(end, &mut |sight| seen.by_goals.push((sight, goal)));
        }
    }
}
