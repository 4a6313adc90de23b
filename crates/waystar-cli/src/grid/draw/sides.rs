//! The thin walls and one-way steps of a map, and the steps of a path, as they are drawn.

use std::collections::HashSet;

use waystar::grid::{Cell, Grid};

pub struct Side {
    /// The step from the first to the second is barred. Over an edge that wraps, the second is off the map.
    pub cells: [Cell; 2],
    pub is_one_way: bool,
}

/// A thin wall comes once from each of its cells, so that one on an edge shows on both.
pub fn sides(grid: &Grid) -> impl Iterator<Item = Side> {
    let barred: HashSet<[Cell; 2]> = grid.barred_steps().collect();
    grid.barred_steps().map(move |[from, to]| Side {
        cells: [from, beside(grid, from, to)],
        is_one_way: !barred.contains(&[to, from]),
    })
}

/// Where a neighbour would lie if the map went on past its edges.
pub fn beside(grid: &Grid, cell: Cell, neighbour: Cell) -> Cell {
    let near = |own: i32, other: i32, side: u32| match other - own {
        gap if gap.abs() > 1 => other - gap.signum() * side as i32,
        _ => other,
    };
    Cell::new(near(cell.x, neighbour.x, grid.width()), near(cell.y, neighbour.y, grid.height()))
}
