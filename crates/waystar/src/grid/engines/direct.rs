//! Paths that need no search: a sweep and then a run, with nothing in the way.

use super::Route;
use crate::grid::Cell;
use crate::grid::cells::Cells;
use crate::grid::direction::Direction;
use crate::grid::view::View;

/// The way from one cell to another on an empty map: so many steps of a sweep, then of a run.
#[inline(always)]
pub(crate) fn legs(from: Cell, to: Cell, has_diagonals: bool) -> [(Direction, u32); 2] {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let (is_left, is_up) = (to.x < from.x, to.y < from.y);
    let sideways = if is_left { Direction::LEFT } else { Direction::RIGHT };
    let upright = if is_up { Direction::UP } else { Direction::DOWN };
    if !has_diagonals {
        return [(upright, down), (sideways, across)];
    }
    let diagonal = Direction::new([6, 5, 7, 4][usize::from(is_left) + 2 * usize::from(is_up)]);
    let run = if across > down { sideways } else { upright };
    [(diagonal, across.min(down)), (run, across.abs_diff(down))]
}

/// The route along [`legs`], if `moves_from` allows each of its steps.
#[inline]
pub(crate) fn direct_route(
    cells: &Cells,
    view: &View,
    [start, goal]: [Cell; 2],
    has_diagonals: bool,
    moves_from: impl Fn(u32) -> u8,
) -> Option<Route> {
    let legs = legs(start, goal, has_diagonals);
    let (mut node, mut counts) = (view.shape.node(start), [0; 2]);
    for (direction, steps) in legs {
        for _ in 0..steps {
            if moves_from(node) & direction.bit() == 0 {
                return None;
            }
            node = view.shape.neighbour(node, direction);
        }
        counts[usize::from(direction.is_diagonal())] += steps;
    }
    let mut path = Vec::with_capacity((counts[0] + counts[1] + 1) as usize);
    path.push(start);
    for (direction, steps) in legs {
        let from = path[path.len() - 1];
        path.extend((1..steps as i32 + 1).map(|step| direction.walk(from, step)));
    }
    let is_uniform = view.prices.is_uniform();
    let cost = if is_uniform { view.cost_of_steps(counts) } else { view.cost_of(cells, &path) };
    Some(Route { path, cost })
}
