//! Where to put a map's start and goal, so that its agent can stand on them.

use serde_json::json;
use waystar::grid::{Cell, Grid};

use crate::maps;
use crate::message::{Answer, Result};
use crate::recording::cell;

/// From how many places to look for a region that spans the map.
const TRIES: usize = 16;

/// The head has no ends where a path joins the present ones, or where no two cells would do.
pub fn fit(file: &[u8]) -> Result<Answer> {
    let map = maps::read(file)?;
    let (grid, agent) = (map.grid(), map.agent()?);
    let (Some(start), &[goal]) = (map.start(), map.goals()) else {
        return Ok(Answer::new(json!({})));
    };
    if grid.find_path(start, goal)?.path().is_some() {
        return Ok(Answer::new(json!({})));
    }
    let cells = (0..grid.width() * grid.height()).map(|index| cell(index, grid.width()));
    let open = Vec::from_iter(cells.filter(|&cell| agent.can_stand(cell)));
    let mut pairs = Vec::new();
    for &seed in open.iter().step_by(open.len().div_ceil(TRIES).max(1)) {
        pairs.push([nearest(grid, seed, start)?, nearest(grid, seed, goal)?]);
    }
    let span = |[one, other]: &[Cell; 2]| one.x.abs_diff(other.x) + one.y.abs_diff(other.y);
    let widest = pairs.into_iter().filter(|ends| span(ends) > 0).max_by_key(span);
    Ok(Answer::new(json!({ "ends": widest.map(|ends| ends.map(<[i32; 2]>::from)) })))
}

/// Of the cells that can be reached from `seed`, the nearest to `wanted`.
fn nearest(grid: &Grid, seed: Cell, wanted: Cell) -> Result<Cell> {
    Ok(grid.query(seed, wanted).nearest().run()?.best_path().last().copied().unwrap_or(seed))
}
