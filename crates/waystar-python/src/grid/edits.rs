//! Changing cells, all or none, so that the grid never holds a terrain without a cost.

use waystar::grid::{Cell, Grid, Rules, Terrain};

use crate::errors::{Result, UNSETTLED, invalid, remedy};

/// Past this share of the cells, the grid's tables are built anew sooner than repaired.
const CELLS_PER_REPAIRED: usize = 256;
const ALWAYS_REPAIRED: usize = 64;

/// Keeps the meaning that 0 has now, through whatever edits follow.
///
/// It is floor while `wall` names every other number on the map, which an edit could end.
pub fn settle_zero(grid: &mut Grid) {
    let rules = grid.rules();
    let numbers =
        || rules.terrain_costs().filter_map(|(kind, cost)| Some((kind.as_number()?, cost)));
    if numbers().any(|(number, _)| number == 0.0) || numbers().all(|(_, cost)| cost.is_finite()) {
        return;
    }
    let is_zero_or_wall = |number: f64| {
        let is_same = |other: f64| other == number || other.is_nan() && number.is_nan();
        number == 0.0 || numbers().any(|(other, cost)| is_same(other) && cost.is_infinite())
    };
    if cells(grid).filter_map(|cell| grid.terrain(cell)?.as_number()).all(is_zero_or_wall) {
        grid.set_rules(rules.clone().cost(0.0, 1.0));
    }
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

fn check(rules: &Rules, cell: Cell, terrain: Terrain) -> Result {
    let is_usable = |cost: f64| (1e-90..=1e90).contains(&cost) || cost == f64::INFINITY;
    let is_named = |(named, _): (Terrain, f64)| match (named.name(), terrain.name()) {
        (Some(one), Some(other)) => {
            one == other || one.len() > 1 && one.eq_ignore_ascii_case(other)
        }
        _ => named == terrain,
    };
    if terrain.usual_cost().is_some_and(is_usable) || rules.terrain_costs().any(is_named) {
        return Ok(());
    }
    let (Cell { x, y }, remedy) = (cell, remedy(&terrain.to_string()));
    Err(invalid(format!(
        "cell ({y}, {x}) cannot be set to {terrain}, {UNSETTLED}; when you make the grid, {remedy}"
    )))
}

pub fn fill(grid: &mut Grid, [first, last]: [Cell; 2], terrain: Terrain) -> Result {
    check(grid.rules(), first, terrain)?;
    Ok(grid.fill(first, last, terrain)?)
}

pub fn assign(grid: &mut Grid, cells: &[Cell], terrain: impl Fn(usize) -> Terrain) -> Result {
    let mut changed = 0;
    for (place, &cell) in cells.iter().enumerate() {
        check(grid.rules(), cell, terrain(place))?;
        changed += usize::from(grid.terrain(cell) != Some(terrain(place)));
    }
    if changed > (grid.width() * grid.height()) as usize / CELLS_PER_REPAIRED + ALWAYS_REPAIRED {
        // A change of rules drops the tables.
        let rules = grid.rules().clone();
        grid.set_rules(Rules::new().agent_size(0));
        grid.set_rules(rules);
    }
    Ok(cells.iter().enumerate().try_for_each(|(place, &cell)| grid.set(cell, terrain(place)))?)
}
