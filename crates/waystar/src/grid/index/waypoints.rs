//! From the cells where a path bends to all of its cells.

use super::Ground;
use crate::Error;
use crate::grid::index::Route;
use crate::grid::{Cell, Diagonal};
use crate::lattice::route;
use crate::stored::damaged;

/// Cells are written this many at a time, whatever a leg's length; the next leg overwrites the
/// spare ones. Most legs then take no branch that depends on their length.
const STRIDE: usize = 8;

/// For each step, row by row, where so many of it lead. Adding these to a cell is done in vectors.
static RAMPS: [[Cell; STRIDE]; 9] = {
    let mut ramps = [[Cell::new(0, 0); STRIDE]; 9];
    let mut slot = 0;
    while slot < 9 * STRIDE {
        let (step, count) = ((slot / STRIDE) as i32, (slot % STRIDE + 1) as i32);
        ramps[slot / STRIDE][slot % STRIDE] =
            Cell::new((step % 3 - 1) * count, (step / 3 - 1) * count);
        slot += 1;
    }
    ramps
};

/// Joins each waypoint to the next as an empty map would. They may repeat.
#[inline]
pub(super) fn join(Ground { cells, view }: Ground, waypoints: &[Cell]) -> Result<Route, Error> {
    let has_diagonals = view.rules.get_diagonal() != Diagonal::Never;
    let (mut along_axes, mut shared, mut is_on_map) = (0, 0, true);
    for (from, to) in waypoints.iter().zip(&waypoints[1..]) {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        along_axes += u64::from(across + down);
        shared += u64::from(across.min(down));
        is_on_map &= ((to.x as u32) < view.shape.width) & ((to.y as u32) < view.shape.height);
    }
    let diagonals = if has_diagonals { shared } else { 0 };
    let steps = along_axes - diagonals;
    if !is_on_map || steps >= view.shape.cells() as u64 {
        return Err(damaged("a path leaves the map"));
    }
    let mut path = vec![waypoints[0]; steps as usize + 1 + STRIDE];
    fill(&mut path[1..], waypoints, has_diagonals);
    path.truncate(steps as usize + 1);
    let cost = match view.grant.is_uniform {
        true => view.cost_of_steps([(steps - diagonals) as u32, diagonals as u32]),
        false => Ground { cells, view }.cost_of(&path),
    };
    Ok(route(path, cost))
}

/// Writes the cells after the first waypoint.
#[inline(always)]
fn fill(path: &mut [Cell], waypoints: &[Cell], has_diagonals: bool) {
    let mut written = 0;
    let mut leg = |mut from: Cell, [across, down]: [i32; 2], steps: i32| {
        let ramp = &RAMPS[(3 * down + across + 4) as usize];
        let end = written + steps as usize;
        loop {
            let cells = ramp.map(|offset| Cell::new(from.x + offset.x, from.y + offset.y));
            path[written..written + STRIDE].copy_from_slice(&cells);
            (from, written) = (cells[STRIDE - 1], written + STRIDE);
            if written >= end {
                break written = end;
            }
        }
    };
    for (&from, to) in waypoints.iter().zip(&waypoints[1..]) {
        let (across, down) = (to.x - from.x, to.y - from.y);
        let (sweep, steps) = match has_diagonals {
            true => ([across.signum(), down.signum()], across.abs().min(down.abs())),
            false => ([0, down.signum()], down.abs()),
        };
        if steps > 0 {
            leg(from, sweep, steps);
        }
        let bend = Cell::new(from.x + sweep[0] * steps, from.y + sweep[1] * steps);
        let (across, down) = (to.x - bend.x, to.y - bend.y);
        leg(bend, [across.signum(), down.signum()], (across + down).abs());
    }
}
