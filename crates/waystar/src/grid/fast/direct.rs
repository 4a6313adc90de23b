//! Paths that need no search: a sweep and then a run, with nothing in the way.

use crate::grid::Cell;
use crate::grid::direction::legs;
use crate::grid::view::View;
use crate::lattice::overlay::Overlay;
use crate::lattice::route;
use crate::search::outcome::Route;

/// The route along [`legs`] on a map of one terrain cost, if each of its steps is allowed.
#[inline]
pub(super) fn direct_route(
    view: &View,
    [start, goal]: [Cell; 2],
    overlay: Option<&Overlay>,
) -> Option<Route<Cell>> {
    let legs = legs(start, goal, view.has_diagonals());
    let (mut node, mut counts) = (view.shape.node(start), [0; 2]);
    for (direction, steps) in legs {
        for _ in 0..steps {
            if view.moves_under(node, overlay) & direction.bit() == 0 {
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
    Some(route(path, view.cost_of_steps(counts)))
}
