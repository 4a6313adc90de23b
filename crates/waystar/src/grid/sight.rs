//! Straight lines between the centres of cells.

use super::direction::Direction;
use super::view::Ground;
use super::{Cell, Diagonal, Hex};

/// Moves a line of hexagons off the sides that it runs along.
const NUDGE: f64 = 1e-7;

/// Whether the line from an open cell to another enters only open ones, and passes corners and barriers
/// as a step would under `rule`. Where edges meet, it goes the short way.
pub(super) fn is_clear(
    ground: Ground,
    ends: [Cell; 2],
    rule: Diagonal,
    is_open: impl Fn(u32) -> bool,
) -> bool {
    let (geometry, [from, mut to]) = (&ground.view.geometry, ends);
    for (axis, (near, far)) in [(from.x, &mut to.x), (from.y, &mut to.y)].into_iter().enumerate() {
        if geometry.wraps[axis] && 2 * (*far - near).abs() > geometry.size[axis] {
            *far -= (*far - near).signum() * geometry.size[axis];
        }
    }
    let step = |node, way| cross(ground, node, way, rule, &is_open);
    let start = ground.view.shape.node(from);
    match ground.cells.world.hex {
        Some(hex) => [NUDGE, -NUDGE].into_iter().any(|nudge| {
            hex_crossings(hex, [from, to], nudge)
                .try_fold(start, |node, way| step(node, way?))
                .is_some()
        }),
        None => crossings([from, to]).try_fold(start, |node, (way, _)| step(node, way)).is_some(),
    }
}

/// The terrain cost integrated along the line between two open cells, in cells, if it is allowed.
pub(super) fn toll_along(
    ground: Ground,
    [from, to]: [Cell; 2],
    is_open: impl Fn(u32) -> bool,
) -> Option<f64> {
    let (mut node, mut now, mut toll) = (ground.view.shape.node(from), 0, 0.0);
    for (way, tick) in crossings([from, to]) {
        toll += (tick - now) as f64 * ground.dearness(node);
        (node, now) = (cross(ground, node, way, ground.view.rules.get_diagonal(), &is_open)?, tick);
    }
    let end = ticks([from, to]);
    toll += (end - now) as f64 * ground.dearness(node);
    Some(toll / end as f64 * (from.squared_gap(to) as f64).sqrt())
}

/// The cell beyond a side or a corner, if a line may go on there.
#[inline(always)]
fn cross(
    ground: Ground,
    node: u32,
    way: Direction,
    rule: Diagonal,
    is_open: impl Fn(u32) -> bool,
) -> Option<u32> {
    let ways = ground.surroundings(node);
    let is_open = |way| is_open(ways.end(way));
    (is_open(way) && ground.passes(&ways, way, false, rule, is_open)).then(|| ways.end(way))
}

/// The time that a line takes, in which it crosses each side at a whole number.
fn ticks([from, to]: [Cell; 2]) -> u64 {
    2 * u64::from(from.x.abs_diff(to.x).max(1)) * u64::from(from.y.abs_diff(to.y).max(1))
}

/// Each side or corner that a line of squares crosses, and the tick at which it does. Whole numbers
/// decide which comes next, so a line through a corner is told exactly.
#[inline(always)]
fn crossings([from, to]: [Cell; 2]) -> impl Iterator<Item = (Direction, u64)> {
    let (end, gaps) = (ticks([from, to]), [from.x.abs_diff(to.x), from.y.abs_diff(to.y)]);
    let periods = gaps.map(|gap| end / u64::from(gap.max(1)));
    let mut next = [0, 1].map(|axis| if gaps[axis] == 0 { end } else { periods[axis] / 2 });
    let towards = |cell| Direction::between(from, cell).unwrap_or_default();
    let ways = [Cell::new(to.x, from.y), Cell::new(from.x, to.y), to].map(towards);
    std::iter::from_fn(move || {
        let tick = Some(next[0].min(next[1])).filter(|&tick| tick < end)?;
        let crosses = next.map(|at| at == tick);
        next = [0, 1].map(|axis| next[axis] + periods[axis] * u64::from(crosses[axis]));
        Some((ways[usize::from(crosses[1]) + usize::from(crosses == [true; 2])], tick))
    })
}

/// The step to each hexagon that holds one of a line's evenly spaced points.
fn hex_crossings(hex: Hex, ends: [Cell; 2], nudge: f64) -> impl Iterator<Item = Option<Direction>> {
    let [[q, r], [to_q, to_r]] = ends.map(|cell| hex.to_axial(cell).map(f64::from));
    let steps = (to_q - q).abs().max((to_r - r).abs()).max((to_q + to_r - q - r).abs());
    let cell = move |step: u32| {
        let share = f64::from(step) / steps;
        hex.nearest([q + (to_q - q) * share + nudge, r + (to_r - r) * share + 2.0 * nudge])
    };
    (0..steps as u32).map(move |step| Direction::between(cell(step), cell(step + 1)))
}
