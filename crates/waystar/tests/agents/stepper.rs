use waystar::agents::Stepper;
use waystar::grid::{Cell, Grid, Terrain};

use crate::model::{any_grid, any_trips, is_legal_tick, open_cells};
use crate::support::{for_seeds, one_of};

fn cells(stepper: &Stepper<Grid>) -> Vec<Cell> {
    stepper.positions().map(|(_, cell)| cell).collect()
}

#[test]
fn no_tick_collides_while_goals_agents_and_walls_come_and_go() {
    for_seeds(100, |random| {
        let mut grid = any_grid(random, 9, 8);
        let mut stepper = Stepper::with_rules(&grid, grid.rules()).unwrap();
        for _ in 0..60 {
            let (cell, goal) = any_trips(random, &grid, 1)[0];
            let is_taken = cells(&stepper).contains(&cell);
            assert_eq!(stepper.add(&grid, cell).is_err(), is_taken);
            let (agent, _) = one_of(random, &Vec::from_iter(stepper.positions()));
            match random.usize(..6) {
                0 => stepper.remove(agent).unwrap(),
                1 => grid
                    .set(
                        (random.i32(0..9), random.i32(0..8)),
                        one_of(random, &[Terrain::WALL, Terrain::FLOOR]),
                    )
                    .unwrap(),
                _ => stepper.set_goal(&grid, agent, goal).unwrap(),
            }
            let before = cells(&stepper);
            stepper.step(&grid).unwrap();
            assert!(is_legal_tick(&grid, &before, &cells(&stepper)));
        }
    });
}

#[test]
fn a_lone_agent_takes_a_shortest_way_after_edits() {
    for_seeds(200, |random| {
        let mut grid = Grid::new(10, 10).unwrap();
        let (mut stepper, (start, goal)) =
            (Stepper::new(&grid).unwrap(), any_trips(random, &grid, 1)[0]);
        grid.set_rules(waystar::agents::World::straight_rules(&grid));
        let agent = stepper.add(&grid, start).unwrap();
        stepper.set_goal(&grid, agent, goal).unwrap();
        for _ in 0..12 {
            let terrain = |_| {
                (
                    one_of(random, &open_cells(&Grid::new(10, 10).unwrap())),
                    one_of(random, &[Terrain::WALL, Terrain::FLOOR]),
                )
            };
            grid.set_many((0..6).map(terrain)).unwrap();
            let before = grid.find_cost(cells(&stepper)[0], goal).unwrap();
            stepper.step(&grid).unwrap();
            assert_eq!(
                grid.find_cost(cells(&stepper)[0], goal).unwrap(),
                before.map(|cost| (cost - 1.0).max(0.0))
            );
        }
    });
}
