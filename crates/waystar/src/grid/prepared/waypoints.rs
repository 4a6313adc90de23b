//! From the cells where a path bends to all of its cells.

use super::Ground;
use crate::Error;
use crate::grid::engines::{Route, legs};
use crate::grid::{Cell, Diagonal};
use crate::stored::damaged;

/// Joins each waypoint to the next as an empty map would. They may repeat.
#[inline]
pub(super) fn join(Ground { cells, view }: Ground, waypoints: &[Cell]) -> Result<Route, Error> {
    let has_diagonals = view.rules.get_diagonal() != Diagonal::Never;
    let (mut counts, mut is_on_map) = ([0_u64; 2], true);
    for pair in waypoints.windows(2) {
        for (way, steps) in legs(pair[0], pair[1], has_diagonals) {
            counts[usize::from(way.is_diagonal())] += u64::from(steps);
        }
        is_on_map &= view.shape.contains(pair[1]);
    }
    if !is_on_map || counts[0] + counts[1] >= view.shape.cells() as u64 {
        return Err(damaged("a path leaves the map"));
    }
    let mut path = Vec::with_capacity((counts[0] + counts[1] + 1) as usize);
    path.push(waypoints[0]);
    for pair in waypoints.windows(2) {
        for (way, steps) in legs(pair[0], pair[1], has_diagonals) {
            let from = path[path.len() - 1];
            path.extend((1..steps as i32 + 1).map(|step| way.walk(from, step)));
        }
    }
    let cost = match view.prices.is_uniform() {
        true => view.cost_of_steps(counts.map(|count| count as u32)),
        false => view.cost_of(cells, &path),
    };
    Ok(Route { path, cost })
}
