//! Limits, bad input, and the cases that random maps do not meet.

use waystar::grid::{Cell, Diagonal, Field, Goal, Grid, Rules, SlicedSearch, Terrain};
use waystar::{Algorithm, Error, ErrorKind, Monitor, Options, Outcome, Reason};

fn kind<T>(result: Result<T, Error>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

fn serpentine(width: u32, height: u32) -> Grid {
    let gap = |y: i32| if y % 4 == 1 { width as i32 - 1 } else { 0 };
    let terrain = |cell: Cell| if cell.y % 2 == 0 || cell.x == gap(cell.y) { '.' } else { '#' };
    Grid::from_fn(width, height, terrain).unwrap()
}

#[test]
fn what_a_game_keeps_borrows_nothing() {
    fn is_component<T: Clone + Send + Sync + 'static>() {}
    is_component::<(Grid, Rules, Options, Outcome<Cell>, Field, SlicedSearch)>();
}

#[test]
fn costs_past_32_bits_are_still_right() {
    let mut grid = serpentine(200, 201);
    grid.set_rules(Rules::new().cost('.', 250.0));
    grid.set((0, 0), 1.0).unwrap();
    for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra] {
        let outcome =
            grid.query((0, 0), (199, 200)).options(&Options::new().algorithm(algorithm)).run();
        assert_eq!(outcome.unwrap().cost(), Some(250.0 * (101.0 * 199.0 + 200.0)));
    }
}

#[test]
fn scratch_memory_survives_the_wrap_of_its_base() {
    let mut grid = serpentine(40, 21);
    grid.set_rules(Rules::new().cost('.', 250.0));
    grid.set((0, 0), 1.0).unwrap();
    for _ in 0..60 {
        assert_eq!(grid.find_path((0, 0), (39, 20)).unwrap().cost(), Some(250.0 * 449.0));
    }
}

#[test]
fn costs_far_apart_do_not_slow_a_search() {
    let mut random = fastrand::Rng::with_seed(1);
    let grid =
        Grid::from_fn(300, 300, |cell| if cell.y < 15 { 1e-9 } else { 1e9 } * (1.0 + random.f64()))
            .unwrap();
    let outcome = grid.find_path((0, 0), (299, 299)).unwrap();
    assert!(outcome.expanded() < 4 * 300 * 300, "{} expansions", outcome.expanded());
}

#[test]
fn an_unreachable_goal_costs_no_flood() {
    let mut grid = Grid::from_fn(200, 200, |cell| f64::from(1 + (cell.x * cell.y) % 3)).unwrap();
    grid.agent(grid.rules()).unwrap().warm_up();
    grid.fill((10, 0), (10, 199), Terrain::WALL).unwrap();
    let first = grid.find_path((12, 100), (5, 100)).unwrap();
    assert!(first.reason() == Some(Reason::Disconnected) && first.expanded() < 4000);
    assert_eq!(grid.find_path((12, 100), (5, 100)).unwrap().expanded(), 0);
    assert!(grid.query((12, 100), (5, 100)).nearest().run().unwrap().expanded() < 10);
}

#[test]
fn large_whole_costs_are_compared_exactly() {
    let dear = 1e13;
    let costs = vec![dear, dear + 3.0, dear, 1.0, dear - 2.0, 1.0];
    let mut grid = Grid::from_costs(3, 2, costs).unwrap();
    grid.set_rules(Rules::new().diagonal(Diagonal::Never));
    assert_eq!(grid.find_path((0, 0), (2, 0)).unwrap().cost(), Some(2.0 * dear));

    let just_short = Options::new().max_cost(2.0 * dear - 1.0);
    let outcome = grid.query((0, 0), (2, 0)).options(&just_short).run().unwrap();
    assert_eq!(outcome.reason(), Some(Reason::MaxCost));
    assert_eq!(grid.field_from([(0, 0)]).options(&just_short).run().unwrap().cost((2, 0)), None);
}

#[test]
fn a_goal_at_the_maximum_cost_is_found_among_near_ties() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let mut grid = Grid::from_fn(12, 12, |_| f64::from(random.u8(1..3))).unwrap();
        grid.set_rules(Rules::new().step_costs(1.0, 1.000_000_2));
        let cheapest = grid.field_from([(0, 3)]).run().unwrap().cost((11, 7)).unwrap();
        let options = Options::new().max_cost(cheapest);
        assert_eq!(grid.query((0, 3), (11, 7)).options(&options).run().unwrap().reason(), None);
    }
}

#[test]
fn the_nearest_cell_to_thousands_of_far_goals_is_found() {
    let mut grid = Grid::new(2, 65_535).unwrap();
    grid.fill((0, 10_000), (1, 35_000), Terrain::WALL).unwrap();
    let goals = Goal::any_of((35_001..65_535).map(|y| (1, y)));
    let outcome = grid.query((0, 0), goals).nearest().run().unwrap();
    assert_eq!(outcome.partial_path().and_then(<[_]>::last), Some(&Cell::new(1, 9999)));
}

#[test]
fn a_crowd_to_avoid_closes_what_walls_would() {
    let crowd: Vec<Cell> = (0..600).map(|n| Cell::new(25 + n % 10, n / 10 % 25)).collect();
    let (open, mut walled) = (Grid::new(60, 60).unwrap(), Grid::new(60, 60).unwrap());
    crowd.iter().for_each(|&cell| walled.set(cell, Terrain::WALL).unwrap());
    for rules in [Rules::new().agent_radius(7.5), Rules::new().agent_size(9)] {
        for goal in [(48, 10), (36, 20), (33, 45)] {
            let ask = |grid: &Grid, avoided: &[Cell]| {
                let query = grid.query((10, 10), goal).rules(&rules).avoid(avoided).nearest();
                let outcome = query.run().unwrap();
                (outcome.reason(), (outcome.cost().unwrap() * 1e6).round())
            };
            assert_eq!(ask(&open, &crowd), ask(&walled, &[]), "{rules:?} {goal:?}");
        }
    }
}

#[test]
fn a_limit_is_reported_as_a_limit() {
    let grid = serpentine(100, 101);
    let stopped_by = |options: Options| {
        let outcome = grid.query((0, 0), (99, 100)).options(&options).nearest().run().unwrap();
        (outcome.reason(), outcome.expanded())
    };
    for &algorithm in &[Algorithm::Auto, Algorithm::AStar, Algorithm::Bfs] {
        assert_eq!(
            stopped_by(Options::new().algorithm(algorithm).max_expansions(5)),
            (Some(Reason::Budget), 5)
        );
    }
    let impatient =
        Options::new().algorithm(Algorithm::AStar).monitor(Monitor::new().cancel_when(|| true));
    assert_eq!(stopped_by(impatient.clone()).0, Some(Reason::Cancelled));
    assert_eq!(kind(grid.field_to([(0, 0)]).options(&impatient).run()), Some(ErrorKind::Cancelled));
}

#[test]
fn a_paused_search_knows_its_grid() {
    let mut grid = serpentine(20, 21);
    let mut search = grid.query((0, 0), (19, 20)).sliced().unwrap();
    assert_eq!(search.resume(&grid.clone(), 3).unwrap(), None);
    assert_eq!(kind(search.resume(&serpentine(20, 21), 3)), Some(ErrorKind::Outdated));
    grid.set((5, 0), Terrain::FLOOR).unwrap();
    assert_eq!(search.resume(&grid, 3).unwrap(), None);
    grid.set((5, 0), Terrain::WALL).unwrap();
    assert_eq!(kind(search.resume(&grid, 3)), Some(ErrorKind::Outdated));
}

#[test]
fn a_terrain_with_no_cost_is_named_with_its_cell() {
    // With 300 different costs there is no palette.
    for width in [3, 300] {
        for (terrain, name) in [
            (Terrain::from(0.0), "0"),
            (f64::NAN.into(), "nan"),
            ((-2.0).into(), "-2"),
            ("lava".into(), "lava"),
        ] {
            let mut grid = Grid::from_fn(width, 1, |cell| f64::from(cell.x + 1)).unwrap();
            assert_eq!(grid.find_path((0, 0), (2, 0)).unwrap().cost(), Some(5.0));
            grid.set((1, 0), terrain).unwrap();
            let error = grid.find_path((0, 0), (2, 0)).unwrap_err();
            assert_eq!((error.kind(), error.subject()), (ErrorKind::UnpricedTerrain, Some(name)));
            assert!(error.to_string().contains("1,0"), "{error}");
            let cost_under =
                |rules: Rules| grid.query((0, 0), (2, 0)).rules(&rules).run().unwrap().cost();
            assert_eq!(
                cost_under(Rules::new().cost(name.to_uppercase().as_str(), 7.0)),
                Some(10.0)
            );
            assert_eq!(cost_under(Rules::new().wall(name)), None);
        }
    }
}

#[test]
fn zero_is_floor_only_while_every_other_number_is_a_wall() {
    let mut grid = Grid::from_costs(3, 2, vec![0.0, 1.0, 0.0, 0.0, 0.0, 0.0]).unwrap();
    grid.set_rules(Rules::new().diagonal(Diagonal::Never).wall(1.0));
    assert_eq!(grid.find_path((0, 0), (2, 0)).unwrap().cost(), Some(4.0));
    grid.set((1, 1), 2.0).unwrap();
    assert_eq!(kind(grid.find_path((0, 0), (2, 0))), Some(ErrorKind::UnpricedTerrain));
}

#[test]
fn bad_input_is_an_error() {
    assert_eq!(kind(Grid::new(0, 5)), Some(ErrorKind::InvalidInput));
    assert_eq!(kind(Grid::new(65_536, 1)), Some(ErrorKind::TooLarge));
    assert_eq!(kind(Grid::new(20_000, 20_000)), Some(ErrorKind::TooLarge));
    assert_eq!(kind(Grid::from_costs(2, 2, vec![1.0])), Some(ErrorKind::InvalidInput));
    assert_eq!(
        kind(Grid::from_palette(1, 1, &[Terrain::FLOOR], &[1])),
        Some(ErrorKind::InvalidInput)
    );

    let mut grid = Grid::new(4, 4).unwrap();
    assert_eq!(kind(grid.set((0, 0), "é".repeat(20).as_str())), Some(ErrorKind::InvalidInput));
    for outside in [(4, 0), (0, -1), (i32::MAX, i32::MIN)].map(Cell::from) {
        let off_the_map = Some(ErrorKind::OutOfBounds);
        assert_eq!(kind(grid.find_path(outside, (0, 0))), off_the_map);
        assert_eq!(kind(grid.find_path((0, 0), Goal::within(outside, 9.0))), off_the_map);
        assert_eq!(kind(grid.query((0, 0), (1, 1)).avoid(&[outside]).run()), off_the_map);
        assert_eq!(kind(grid.field_to([outside]).run()), off_the_map);
        assert_eq!(kind(grid.set(outside, 1.0)), off_the_map);
        let agent = grid.agent(grid.rules()).unwrap();
        assert!(!agent.can_see((0, 0), outside) && !agent.can_walk(&[Cell::new(3, 0), outside]));
        assert_eq!(kind(agent.smooth(&[outside])), Some(ErrorKind::InvalidInput));
    }
    for rules in [
        Rules::new().step_costs(0.0, 1.0),
        Rules::new().cost('.', f64::NAN),
        Rules::new().agent_size(0),
        Rules::new().agent_radius(-1.0),
        Rules::new().agent_size(2).agent_radius(1.0),
    ] {
        assert_eq!(kind(grid.agent(&rules)), Some(ErrorKind::InvalidInput));
    }
    for huge in [Rules::new().agent_size(u32::MAX), Rules::new().agent_radius(1e300)] {
        assert_eq!(
            grid.query((0, 0), (1, 1)).rules(&huge).run().unwrap().reason(),
            Some(Reason::StartBlocked)
        );
    }
}
