//! Changing cells, all or none, so that the grid never holds a terrain without a cost.

use waystar::grid::{Cell, Grid, Terrain};

use crate::errors::{Result, invalid, remedy};

const ZERO: Terrain = Terrain::number(0.0);

/// Refuses a terrain that has no cost, and says whether 0 is among them.
pub fn check(grid: &Grid, edits: impl Iterator<Item = (Cell, Terrain)>) -> Result<bool> {
    let mut has_zero = false;
    for (Cell { x, y }, terrain) in edits {
        // The cost of 0 may take a look at every cell, so it is asked for once.
        let is_known = terrain == ZERO && std::mem::replace(&mut has_zero, true);
        if !is_known && grid.cost_of(terrain).is_none() {
            let remedy = remedy(&terrain.to_string());
            return Err(invalid(format!(
                "cell ({y}, {x}) cannot be set to {terrain}, which is neither a cost nor a wall; \
                 when you make the grid, {remedy}"
            )));
        }
    }
    Ok(has_zero)
}
