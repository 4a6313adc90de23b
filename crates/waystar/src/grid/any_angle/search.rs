//! A* over the corners, along taut lines only.

use std::convert::Infallible;

use super::corners::{Pass, Sight};
use super::ends::{Ends, Line, Seen};
use super::fans::{Fans, Scanner};
use super::floor::End;
use super::landmarks::{Bounds, Landmarks};
use super::spot::{Spot, Vertex, between, length};
use crate::search::best_first::{Entry, Frontier, Observer, OpenList, Problem};
use crate::search::flat_store::WideStore;
use crate::search::heap::Heap;
use crate::{Options, Reason};

/// More goals than this are estimated in groups, each by the rectangle around it.
const MOST_GROUPS: usize = 8;
/// The parent of what the start sees.
const START: u32 = u32::MAX;

/// How a corner was reached. For the node after the last corner, `pass.number` is the goal.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    parent: u32,
    from: Vertex,
    pass: Pass,
}

type Nodes = WideStore<f64, Link>;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    nodes: Nodes,
    open: Heap,
    scanner: Scanner,
    seen: Seen,
    /// For each corner, its place among those that the goals see. Any other corner has a stale one.
    exits: Vec<u32>,
}

impl Scratch {
    pub(super) fn reset(&mut self, fans: &Fans) {
        // With room to spare, so that an edit seldom costs new memory.
        let nodes = (fans.corners.len() + 1).next_power_of_two();
        self.nodes.reset(nodes, false);
        self.exits.resize(nodes, 0);
        self.open.clear();
    }
}

struct Search<'a> {
    ends: &'a Ends<'a>,
    fans: &'a Fans,
    scanner: &'a mut Scanner,
    by_goals: &'a [(Sight, usize)],
    exits: &'a [u32],
    estimate: &'a Estimate<'a>,
    goal: u32,
}

/// Looks no further than `longest`, in cells.
pub(super) fn search(
    ends: &Ends,
    fans: &Fans,
    landmarks: Option<&Landmarks>,
    (options, longest): (&Options, f64),
    expanded: &mut u64,
) -> Result<Line, Reason> {
    fans.scratch.with(|scratch| {
        scratch.reset(fans);
        let Scratch { nodes, open, scanner, seen, exits } = scratch;
        ends.look(&fans.corners, &mut scanner.beams, seen);
        for (place, (sight, _)) in seen.by_goals.iter().enumerate() {
            let corner = sight.pass.corner();
            let known = exit(&seen.by_goals[..place], exits, corner);
            if known.is_none_or(|(known, _)| sight.length < known.length) {
                exits[corner as usize] = place as u32;
            }
        }
        let bounds = landmarks.map(|landmarks| landmarks.bounds(seen)).unwrap_or_default();
        let estimate = &Estimate { groups: groups(ends.goals), bounds };
        let (goal, by_goals) = (fans.corners.len() as u32, &seen.by_goals[..]);
        let mut search = Search { ends, fans, scanner, by_goals, exits, estimate, goal };

        let mut frontier = Frontier { nodes, open, observer: &mut () };
        if let Some((index, cost)) = ends.direct {
            frontier.offer(goal, cost, arrival(START, index), || cost);
        }
        for &Sight { length, pass } in &seen.by_start {
            let link = Link { parent: START, from: [0; 2], pass };
            frontier.offer(pass.corner(), length, link, || length + estimate.at(pass));
        }
        let Ok(ending) = frontier.finish(&mut search, longest, options, expanded, |_, _| None);
        let last = nodes.link(ending?.node);
        let before = |link: &Link| (link.parent != START).then(|| nodes.link(link.parent));
        let mut bends: Vec<_> =
            std::iter::successors(before(&last), before).map(|link| link.pass.at).collect();
        bends.reverse();
        Ok(Line { bends, goal: last.pass.number as usize })
    })
}

fn arrival(parent: u32, goal: usize) -> Link {
    Link { parent, from: [0; 2], pass: Pass { number: goal as u32, at: [0; 2] } }
}

/// The line from the nearest goal that sees a corner.
#[inline(always)]
fn exit(by_goals: &[(Sight, usize)], exits: &[u32], corner: u32) -> Option<(Sight, usize)> {
    let found = by_goals.get(exits[corner as usize] as usize);
    found.copied().filter(|(sight, _)| sight.pass.corner() == corner)
}

impl Problem<Nodes> for Search<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Nodes, entry: Entry<f64>) -> bool {
        entry.node == self.goal
    }

    #[inline(always)]
    fn expand(
        &mut self,
        Entry { node, cost, .. }: Entry<f64>,
        frontier: &mut Frontier<'_, Nodes, impl OpenList<f64>, impl Observer<Nodes>>,
    ) -> Result<(), Infallible> {
        if let Some((Sight { length, .. }, index)) = exit(self.by_goals, self.exits, node) {
            frontier.offer(self.goal, cost + length, arrival(node, index), || cost + length);
        }
        let Link { parent, from, pass } = frontier.nodes.link(node);
        let is_taut = pass.keeps_taut(match parent {
            START => self.ends.start.spot.heading(pass.at),
            _ => between(from, pass.at),
        });
        let fan = self.fans.of_pass(self.ends.floor, pass, self.scanner);
        for sight in fan.iter().take_while(|sight| is_taut(sight.pass.at)) {
            let link = Link { parent: node, from: pass.at, pass: sight.pass };
            let cost = cost + sight.length;
            frontier.offer(sight.pass.corner(), cost, link, || cost + self.estimate.at(sight.pass));
        }
        Ok(())
    }
}

struct Estimate<'a> {
    /// The least and the greatest place in each group of goals.
    groups: Vec<[[f64; 2]; 2]>,
    bounds: Bounds<'a>,
}

fn groups(goals: &[End]) -> Vec<[[f64; 2]; 2]> {
    let group = |goals: &[End]| {
        [i64::min, i64::max].map(|pick| {
            let places = |axis| goals.iter().map(move |goal| goal.spot.0[axis]);
            let bound = Spot([0, 1].map(|axis| places(axis).reduce(pick).unwrap_or(0)));
            bound.heading([0, 0]).map(|way| -way)
        })
    };
    goals.chunks(goals.len().div_ceil(MOST_GROUPS)).map(group).collect()
}

impl Estimate<'_> {
    #[inline(always)]
    fn at(&self, pass: Pass) -> f64 {
        // Comparisons are quicker than `max` and `min`, which look out for NaN.
        let greater = |one: f64, other: f64| if one > other { one } else { other };
        let at = pass.at.map(f64::from);
        let mut nearest = f64::INFINITY;
        for [least, greatest] in &self.groups {
            let gap = |axis: usize| greater(least[axis] - at[axis], at[axis] - greatest[axis]);
            let gap = length([0, 1].map(|axis| greater(gap(axis), 0.0)));
            nearest = if gap < nearest { gap } else { nearest };
        }
        self.bounds.at(pass.corner()).fold(nearest, greater)
    }
}
