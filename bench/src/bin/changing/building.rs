//! The building game: random queries of a scenario, with an edit before every fifth.

use fastrand::Rng;
use waystar::grid::{Cell, Grid, Terrain};
use waystar::{Algorithm, Options};
use waystar_bench::Result;
use waystar_bench::grid_maps::Scenario;

use crate::Turn;

pub const QUERIES: usize = 1000;

/// Of ten edits, five put up a 3×3 building, four take one down, and one clears 2×2 cells for good.
/// The costs come from plain A* on a grid that was never warmed.
pub fn script(scenario: &Scenario, with_costs: bool) -> Result<Vec<Turn>> {
    let (mut grid, mut random) = (scenario.grid.clone(), Rng::with_seed(1));
    let (mut ground, mut buildings, mut turns) = (grid.clone(), Vec::new(), Vec::new());
    let plain = Options::new().algorithm(Algorithm::AStar);
    for number in 0..QUERIES {
        let [x, y] = [grid.width(), grid.height()].map(|side| random.i32(0..side as i32 - 2));
        let corner = Cell::new(x, y);
        let cells: Vec<_> = match (number % 5, random.u8(..10)) {
            (0, 0..5) if !(scenario.name.contains("maze") && cuts_apart(&grid, corner)?) => {
                buildings.push(corner);
                square(corner, 3).map(|cell| (cell, Terrain::WALL)).collect()
            }
            (0, 5..9) if !buildings.is_empty() => {
                let cells = square(buildings.swap_remove(random.usize(..buildings.len())), 3);
                cells.filter_map(|cell| Some((cell, ground.terrain(cell)?))).collect()
            }
            (0, 9) => {
                ground.fill(corner, (x + 1, y + 1), Terrain::FLOOR)?;
                square(corner, 2).map(|cell| (cell, Terrain::FLOOR)).collect()
            }
            _ => Vec::new(),
        };
        crate::edit(&mut grid, &cells)?;
        turns.extend((!cells.is_empty()).then_some(Turn::Edit(cells)));
        let (start, goal, _) = scenario.queries[random.usize(..scenario.queries.len())];
        let outcome = with_costs.then(|| grid.query(start, goal).options(&plain).run());
        turns.push(Turn::Query(start, goal, outcome.transpose()?.and_then(|it| it.cost())));
    }
    Ok(turns)
}

fn square(corner: Cell, side: i32) -> impl Iterator<Item = Cell> {
    (0..side * side).map(move |index| Cell::new(corner.x + index % side, corner.y + index / side))
}

/// Whether a building would leave no way between two of the cells round it.
fn cuts_apart(grid: &Grid, corner: Cell) -> Result<bool> {
    let mut grid = grid.clone();
    grid.fill(corner, (corner.x + 2, corner.y + 2), Terrain::WALL)?;
    let agent = grid.agent(grid.rules())?;
    let around = square(Cell::new(corner.x - 1, corner.y - 1), 5);
    for pair in Vec::from_iter(around.filter(|&cell| agent.can_stand(cell))).windows(2) {
        if grid.find_cost(pair[0], pair[1])?.is_none() {
            return Ok(true);
        }
    }
    Ok(false)
}
