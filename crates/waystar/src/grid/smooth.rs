//! Paths with fewer points.

use super::Cell;
use super::manner::CLEARANCE;
use super::sight::toll_along;
use super::steps::{Setting, on_lattice};
use super::view::{Ground, mix};
use crate::Error;
use crate::lattice::Lattice;
use crate::lattice::overlay::Overlay;
use crate::lattice::step::Travel;
use crate::search::outcome::SAME_COST;

/// Each pass works on the waypoints of the last, and the later ones find little.
const PASSES: usize = 3;

/// Straight lines between the centres of some cells of a path.
#[derive(Clone, Debug, PartialEq)]
pub struct SmoothPath {
    waypoints: Vec<Cell>,
    cost: f64,
}

impl SmoothPath {
    /// The ends of the lines, from the start to the end of the path.
    ///
    /// They are not neighbours, so check them with [`Agent::can_follow`](super::Agent::can_follow),
    /// not with `can_walk`.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// The straight step cost, times the terrain cost integrated along the lines.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

/// The ends of a path, and each cell at which it changes direction.
///
/// ```
/// use waystar::grid::{Cell, turning_points};
///
/// let path = [(0, 0), (1, 0), (2, 0), (2, 1)].map(Cell::from);
/// assert_eq!(turning_points(&path), [path[0], path[2], path[3]]);
/// ```
pub fn turning_points(path: &[Cell]) -> Vec<Cell> {
    let step = |from: Cell, to: Cell| (to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y));
    let turns =
        path.windows(3).filter(|cells| step(cells[0], cells[1]) != step(cells[1], cells[2]));
    let last = path.last().filter(|_| path.len() > 1);
    path.first().into_iter().chain(turns.map(|cells| &cells[1])).chain(last).copied().collect()
}

pub(super) fn smooth(
    setting: Setting,
    overlay: Option<&Overlay>,
    path: &[Cell],
) -> Result<SmoothPath, Error> {
    let (ground @ Ground { view, .. }, travel) =
        (setting.ground, Travel { overlay, ..Travel::default() });
    let has_tolls = overlay.is_some_and(|overlay| overlay.tolls.is_some());
    let feature = view.passage.feature.filter(|&feature| feature != CLEARANCE);
    if let Some(feature) = feature.or(has_tolls.then_some("costs or zones for one query")) {
        return Err(mix("smoothing", feature));
    }
    let is_open = |node| view.open.get(node) && !overlay.is_some_and(|it| it.closes(node));
    let starts_open = |&first: &Cell| view.shape.contains(first) && is_open(view.shape.node(first));
    if !(path.first().is_none_or(starts_open)
        && on_lattice!(setting, lattice => lattice.first_break(path, &travel)).is_none())
    {
        return Err(Error::invalid("only a path that the agent can walk can be smoothed"));
    }
    let toll = |from, to| toll_along(ground, [from, to], is_open);
    // Each point with the toll of the line that leads to it. A step that is allowed always has one.
    let lines = path.iter().zip(path.iter().take(1).chain(path));
    let mut points: Vec<(Cell, f64)> =
        lines.map(|(&to, &from)| (to, toll(from, to).unwrap_or(0.0))).collect();
    for _ in 0..PASSES {
        points = skip_points(&points, toll);
    }
    let cost = points.iter().fold(0.0, |sum, (_, toll)| sum + toll) * view.lengths[0];
    Ok(SmoothPath { waypoints: points.into_iter().map(|(cell, _)| cell).collect(), cost })
}

/// Goes from each kept point straight to a later one, where that is allowed and no dearer. The later
/// one is found by doubling and halving the distance, so a long path takes n log n time and not n².
fn skip_points(
    points: &[(Cell, f64)],
    toll: impl Fn(Cell, Cell) -> Option<f64>,
) -> Vec<(Cell, f64)> {
    let shortcut = |from: usize, to: usize| {
        let straight = toll(points[from].0, points[to].0)?;
        let winding: f64 = points[from + 1..=to].iter().map(|(_, toll)| toll).sum();
        (straight <= winding * SAME_COST).then_some((to, straight))
    };
    let mut kept = points[..points.len().min(1)].to_vec();
    let (mut from, last) = (0, points.len().saturating_sub(1));
    while from < last {
        let whole = if from == 0 { shortcut(0, last) } else { None };
        let mut best = whole.unwrap_or((from + 1, points[from + 1].1));
        let mut refused = last + 1;
        while best.0 + 1 < refused {
            let to = if refused > last {
                (2 * best.0 - from).min(last)
            } else {
                best.0.midpoint(refused)
            };
            match shortcut(from, to) {
                Some(further) => best = further,
                None => refused = to,
            }
        }
        kept.push((points[best.0].0, best.1));
        from = best.0;
    }
    kept
}
