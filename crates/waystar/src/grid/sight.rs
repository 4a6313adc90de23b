//! Straight lines between the centres of cells.

use super::direction::Direction;
use super::storage::cells::Cells;
use super::view::View;
use super::{Cell, Diagonal};

/// The terrain cost integrated along the line between two open cells, in cells, if it is allowed.
///
/// Whole numbers decide which edge comes next, so a line through a corner is told exactly.
pub(super) fn toll_along(
    cells: &Cells,
    view: &View,
    [from, to]: [Cell; 2],
    is_open: impl Fn(u32) -> bool,
) -> Option<f64> {
    // Of the two cells that a line touches where it passes through a corner.
    let open_beside = match view.rules.get_diagonal() {
        Diagonal::NoCorners | Diagonal::Never => 2,
        Diagonal::CutCorners => 1,
        Diagonal::Always => 0,
    };
    let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
    let sideways = if to.x < from.x { Direction::LEFT } else { Direction::RIGHT };
    let upright = if to.y < from.y { Direction::UP } else { Direction::DOWN };
    // The line takes `end` ticks, and crosses a column or a row once in so many.
    let end = 2 * across.max(1) * down.max(1);
    let (per_column, per_row) = (2 * down.max(1), 2 * across.max(1));
    let (mut next_column, mut next_row) = (per_column / 2, per_row / 2);
    if across == 0 {
        next_column = end;
    }
    if down == 0 {
        next_row = end;
    }
    let (mut node, mut now, mut toll) = (view.shape.node(from), 0, 0.0);
    loop {
        let next = next_column.min(next_row).min(end);
        toll += (next - now) as f64 * view.prices.of_open(cells, node);
        if next == end {
            return Some(toll / end as f64 * (from.squared_gap(to) as f64).sqrt());
        }
        let beside = |direction| u8::from(is_open(view.shape.neighbour(node, direction)));
        if next_column == next_row && beside(sideways) + beside(upright) < open_beside {
            return None;
        }
        if next == next_column {
            (node, next_column) = (view.shape.neighbour(node, sideways), next_column + per_column);
        }
        if next == next_row {
            (node, next_row) = (view.shape.neighbour(node, upright), next_row + per_row);
        }
        if !is_open(node) {
            return None;
        }
        now = next;
    }
}
