//! Snapping, sight, footprints, crowds and sensors, against brute force.

use std::collections::HashSet;

use waystar::grid::{Cell, Diagonal, Goal, Grid, Rules, Terrain};
use waystar::{Algorithm, Options, Status};

use crate::model::{WALL, for_seeds, one_of};
use crate::world::World;
use crate::worlds::assert_near;

/// The same map, as an agent of one cell sees it.
fn as_a_point(world: &World) -> Rules {
    world.map.rules.clone().agent_size(1).agent_radius(0.0)
}

fn cheapest(world: &World, starts: &[Cell], goals: &[Cell]) -> Option<f64> {
    let network = world.network();
    let costs = starts.iter().flat_map(|&start| network.distances(start, None));
    costs.filter(|(cell, _)| goals.contains(cell)).map(|it| it.1).reduce(f64::min)
}

fn assert_cost(found: Option<f64>, expected: Option<f64>, world: &World) {
    assert_near(found.unwrap_or(-1.0), expected.unwrap_or(-1.0), world);
}

#[test]
fn snapping_takes_the_nearest_cells_and_the_cheapest_of_those() {
    for_seeds(500, |random| {
        let (world, range) = (World::new(random), one_of(random, &[1.01, 2.6, 99.0]));
        let (grid, ends) = (world.grid(), [(); 2].map(|()| world.map.any_cell(random)));
        let strict = if world.hex.is_some() {
            as_a_point(&world)
        } else {
            as_a_point(&world).diagonal(Diagonal::NoCorners)
        };
        let eye = grid.agent(&strict).unwrap();
        let [starts, goals] = ends.map(|end| {
            let is_in_reach = |cell| world.map.cost(end) == WALL || eye.can_see(end, cell);
            let is_near = |&cell: &Cell| {
                world.gap(end, cell) <= range && world.is_open(cell) && is_in_reach(cell)
            };
            let mut cells = Vec::from_iter(world.map.cells().filter(is_near));
            let least = cells.iter().map(|&cell| world.gap(end, cell)).fold(WALL, f64::min);
            cells.retain(|&cell| world.gap(end, cell) <= least + 1e-9);
            cells
        });
        let outcome = grid.query(ends[0], ends[1]).snap(range).run().unwrap();
        assert_cost(outcome.cost(), cheapest(&world, &starts, &goals), &world);
        let is_moved = ends.iter().any(|&end| !world.is_open(end));
        assert!(outcome.path().is_none() || outcome.is_snapped() == is_moved);
    });
}

#[test]
fn a_range_can_need_sight_and_start_at_the_footprint() {
    for_seeds(400, |random| {
        let mut world = World::new(random);
        world.map.rules = world.map.rules.agent_radius(0.0);
        let (grid, [start, target]) = (world.grid(), [(); 2].map(|()| world.map.pick(random)));
        let (range, needs_sight) =
            (one_of(random, &[1.01, 3.3, 7.1]), random.bool() && world.map.cost(target) < WALL);
        let eye = grid.agent(&as_a_point(&world)).unwrap();
        let is_goal = |&place: &Cell| {
            let own = world.covered(place);
            own.iter().any(|&cell| world.gap(cell, target) <= range)
                && (!needs_sight || own.iter().any(|&cell| eye.can_see(cell, target)))
        };
        let goals = Vec::from_iter(world.map.cells().filter(is_goal));
        let goal = Goal::within(target, range).from_footprint();
        let goal = if needs_sight { goal.in_sight() } else { goal };
        let expected = cheapest(&world, &[start], &goals);
        assert_cost(grid.find_path(start, goal.clone()).unwrap().cost(), expected, &world);
        assert_cost(
            grid.field_to_goals([(goal, 0.0)]).run().unwrap().cost(start),
            expected,
            &world,
        );
    });
}

#[test]
fn a_unit_leaves_out_its_own_cells_and_fields_avoid_the_rest() {
    for_seeds(200, |random| {
        let mut world = World::new(random);
        let (grid, start) = (world.grid(), world.map.pick(random));
        let own =
            Vec::from_iter(world.covered(start).into_iter().filter(|&cell| grid.contains(cell)));
        world.avoided =
            (0..5).map(|_| world.map.any_cell(random)).filter(|at| !own.contains(at)).collect();
        let taken = Vec::from_iter(world.avoided.iter().chain(&own).copied());
        let field = grid.field_from([start]).avoid(&taken).ignore_own_cells(start).run().unwrap();
        let expected = world.network().distances(start, None);
        world
            .map
            .cells()
            .for_each(|at| assert_cost(field.cost(at), expected.get(&at).copied(), &world));
        let goal = world.map.pick(random);
        let found = grid.query(start, goal).avoid(&taken).ignore_own_cells().run().unwrap();
        if !world.avoided.contains(&goal) {
            assert_cost(found.cost(), expected.get(&goal).copied(), &world);
        }
    });
}

#[test]
fn a_group_gets_the_cheapest_places_that_do_not_overlap() {
    for_seeds(150, |random| {
        let (world, count) = (World::new(random), random.usize(1..30));
        let (grid, goal) = (world.grid(), world.map.pick(random));
        let (field, places) = (
            grid.field_to([goal]).run().unwrap(),
            grid.field_to([goal]).places_near(count).unwrap(),
        );
        let covered = Vec::from_iter(places.iter().flat_map(|&place| world.covered(place)));
        assert_eq!(HashSet::<&Cell>::from_iter(&covered).len(), covered.len());
        assert!(
            places.len() <= count && places.is_sorted_by_key(|&place| field.cost(place).unwrap())
        );
        let dearest = places.get(count - 1).map_or(WALL, |&place| field.cost(place).unwrap());
        for (cell, _) in field.cells().filter(|it| it.1 < dearest) {
            assert!(
                world.covered(cell).iter().any(|own| covered.contains(own)),
                "{cell} was passed over"
            );
        }
    });
}

#[test]
fn vision_agrees_with_each_line_of_sight() {
    for_seeds(500, |random| {
        let (world, radius) = (World::new(random), one_of(random, &[1.01, 4.3, 50.0]));
        let (grid, eye) = (world.grid(), world.map.pick(random));
        let agent = grid.agent(grid.rules()).unwrap();
        let (open, walls): (Vec<_>, Vec<_>) = agent
            .visible_from(eye, radius)
            .unwrap()
            .into_iter()
            .partition(|&cell| world.is_open(cell));
        let near = || world.map.cells().filter(|&cell| world.gap(eye, cell) <= radius);
        assert_eq!(
            open,
            Vec::from_iter(near().filter(|&cell| agent.can_see(eye, cell))),
            "{world:?}"
        );
        let reach =
            1.001 * if world.hex.is_some() { 1.0 } else { world.size[0].hypot(world.size[1]) };
        let bounds = |&cell: &Cell| {
            !world.is_open(cell) && open.iter().any(|&at| world.gap(at, cell) < reach)
        };
        assert!(world.size[0] != world.size[1] || near().filter(bounds).eq(walls));
    });
}

#[test]
fn room_and_distances_to_walls_are_those_of_brute_force() {
    for_seeds(100, |random| {
        let world = World::new(random);
        let grid = world.grid();
        let agent = grid.agent(grid.rules()).unwrap();
        assert!(world.map.cells().map(|cell| world.is_open(cell)).eq(agent.standing_room()));
        for (cell, distance) in world.map.cells().zip(agent.wall_distances().unwrap_or_default()) {
            assert_near(distance.min(3.0), world.room(cell).min(3.0), &world);
        }
    });
}

#[test]
fn a_best_effort_ends_at_the_searched_cell_that_came_nearest() {
    for_seeds(300, |random| {
        let world = World::new(random);
        let (grid, [start, goal]) = (world.grid(), [(); 2].map(|()| world.map.pick(random)));
        let options = Options::new().max_expansions(random.u64(1..30)).algorithm(Algorithm::AStar);
        let mut nearest = WALL;
        let query = grid.query(start, goal).options(&options).best_effort();
        let outcome =
            query.run_observed(|step| nearest = nearest.min(world.gap(step.state, goal))).unwrap();
        if let (Status::Stopped, path) = (outcome.status(), outcome.best_path()) {
            assert!(
                outcome.path().is_none() && world.gap(path[path.len() - 1], goal) <= nearest + 1e-9
            );
            assert_near(outcome.cost().unwrap(), world.network().walk(path, None), &world);
        }
    });
}

#[test]
fn a_field_goes_straight_where_steps_tie() {
    let mut grid = Grid::new(40, 40).unwrap();
    grid.set_rules(Rules::new().step_costs(1.0, 1.0));
    for query in [grid.field_to([(20, 20)]), grid.field_from([(20, 20)])] {
        let field = query.run().unwrap();
        for end @ (x, y) in [(0, 20), (39, 20), (20, 0), (20, 39)] {
            assert!(
                field
                    .path(end)
                    .unwrap()
                    .iter()
                    .all(|cell| cell.x == x && x == 20 || cell.y == y && y == 20)
            );
        }
    }
}

#[test]
fn occupancy_is_read_as_a_robots_file_is() {
    let mut grid = Grid::from_occupancy(4, 1, &[0, 25, 100, -1]).unwrap();
    let costs = |grid: &Grid| [0, 1, 2, 3].map(|x| grid.agent(grid.rules()).unwrap().cost((x, 0)));
    assert_eq!(costs(&grid), [Some(1.0), Some(2.0), None, None]);
    assert!(grid.set_occupancy([((0, 0), 100), ((1, 0), 101)]).is_err());
    grid.set_occupancy([((1, 0), 100), ((2, 0), 0)]).unwrap();
    grid.set_rules(Rules::new().cost("unknown", 5.0));
    assert_eq!(
        (costs(&grid), grid.terrain((1, 0))),
        ([Some(1.0), None, Some(1.0), Some(5.0)], Some(Terrain::WALL))
    );
}

#[test]
fn poses_are_evenly_spaced_and_face_along_the_path() {
    let path = [(0, 0), (3, 4), (3, 9)].map(Cell::from);
    let poses = Grid::new(10, 10).unwrap().poses(path, 0.25).unwrap();
    assert_eq!((poses.len(), poses[40].position), (41, [3.0, 9.0]));
    for pair in poses.windows(2) {
        let [across, down] = [0, 1].map(|axis| pair[1].position[axis] - pair[0].position[axis]);
        assert!(
            (across.hypot(down) - 0.25).abs() + (down.atan2(across) - pair[0].heading).abs() < 1e-9
        );
    }
}
