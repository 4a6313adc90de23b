//! Warmed grids, paused searches and fields on maps whose costs rise and fall.

use std::cell::Cell as Counter;

use fastrand::Rng;
use waystar::grid::{Cell, Field, Grid, MapKind, Rules, Terrain, generate};
use waystar::{Algorithm, ErrorKind, Options};

use crate::goals::{Question, hold_any_query};
use crate::model::{Model, WALL, assert_close, for_seeds, one_of, random_rules};

/// Builds, razes or reprices a few cells, often about one of `near`.
fn edit(grid: &mut Grid, model: &mut Model, near: &[Cell], random: &mut Rng) {
    let first = match near {
        [_, ..] if random.bool() => one_of(random, near),
        _ => model.any_cell(random),
    };
    let usual = Some(model.cost(model.pick(random))).filter(|&cost| cost < WALL).unwrap_or(1.0);
    let cost = match random.usize(..25) {
        0 => one_of(random, &[0.25, 0.7, 6.0]),
        _ => one_of(random, &[WALL, usual]),
    };
    let [across, down] = one_of(random, &[[0, 0], [0, 0], [1, 1], [2, 2], [0, 12], [12, 0]]);
    let last = Cell::new((first.x + across).min(model.width - 1), (first.y - down).max(0));
    let is_inside =
        |cell: &Cell| (first.x..=last.x).contains(&cell.x) && (last.y..=first.y).contains(&cell.y);
    let mut cells: Vec<_> = model.cells().filter(is_inside).map(|cell| (cell, cost)).collect();
    if random.usize(..3) == 0 {
        cells.extend([WALL, usual, usual].map(|cost| (model.any_cell(random), cost)));
        grid.set_many(cells.iter().copied()).unwrap();
    } else {
        grid.fill(first, last, cost).unwrap();
    }
    cells.into_iter().for_each(|(cell, cost)| model.set(cell, cost));
}

/// A grid that is cold, warmed or prepared.
fn in_any_state(model: &Model, random: &mut Rng) -> Grid {
    let mut grid = model.grid();
    match random.usize(..5) {
        0 => {}
        1 => grid.prepare().unwrap(),
        _ => grid.warm_up(100_000),
    }
    grid
}

#[test]
fn landmarks_stay_true_for_every_agent() {
    let guided = Counter::new(0);
    for_seeds(150, |random| {
        let mut model = Model::of_any_kind(random);
        let agents = [model.rules.clone(), random_rules(random)];
        let mut grid = in_any_state(&model, random);
        grid.warm_up_with(100_000, &agents[1], &Options::new()).unwrap();
        let before = (grid.clone(), model.clone());
        for _ in 0..10 {
            (0..random.usize(1..5)).for_each(|_| edit(&mut grid, &mut model, &[], random));
            model.rules = agents[random.usize(..2)].clone();
            hold_any_query(&grid, &model, random);
            let (start, cold) = (model.pick(random), model.grid());
            let reached = model.distances(&[start], false);
            for goal in [(); 6].map(|()| model.pick(random)) {
                let outcome = grid.query(start, goal).rules(&model.rules).run().unwrap();
                model.check(&outcome, &reached, start, &[goal], 1.0);
                let unguided = cold.find_path(start, goal).unwrap().expanded();
                guided.set(guided.get() + u32::from(2 * outcome.expanded() < unguided));
            }
        }
        hold_any_query(&before.0, &before.1, random);
    });
    assert!(guided.get() > 300, "landmarks halved only {guided:?} searches");
}

#[test]
fn a_paused_search_ends_exact_for_the_map_as_it_then_is() {
    for_seeds(700, |random| {
        let mut model =
            if random.bool() { Model::of_walls(random) } else { Model::of_any_kind(random) };
        let (mut grid, question) = (in_any_state(&model, random), Question::new(&model, random));
        let algorithms = [Algorithm::Auto, Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra];
        let options = Options::new().algorithm(one_of(random, &algorithms));
        let mut search = question.query(&grid, &model).options(&options).sliced().unwrap();
        let slice = one_of(random, &[1, 3, 10, 60]);
        for _ in 0..8 {
            if let Some(outcome) = search.resume(&grid, slice).unwrap() {
                question.check(&model, &outcome);
            }
            for _ in 0..random.usize(..3) {
                edit(&mut grid, &mut model, &search.best_path(), random);
            }
            search.catch_up(&grid).unwrap();
            question.seen(&model).walk(&search.best_path());
        }
        question.check(&model, &search.resume(&grid, u64::MAX).unwrap().unwrap());
    });
}

#[test]
fn a_far_edit_costs_a_paused_search_nothing() {
    let mut grid = generate(MapKind::Terrain, 200, 200, 1).unwrap().into_grid();
    grid.fill((0, 0), (0, 60), Terrain::FLOOR).unwrap();
    grid.set((60, 30), Terrain::FLOOR).unwrap();
    let query = grid.query((0, 30), (60, 30));
    let (mut calm, mut search) = (query.sliced().unwrap(), query.sliced().unwrap());
    let whole = calm.resume(&grid, u64::MAX).unwrap().unwrap();
    assert_eq!(search.resume(&grid, whole.expanded() / 2).unwrap(), None);
    grid.fill((190, 190), (192, 192), Terrain::WALL).unwrap();
    assert_eq!(search.resume(&grid, 1).unwrap_err().kind(), ErrorKind::Outdated);
    search.catch_up(&grid).unwrap();
    let outcome = search.resume(&grid, u64::MAX).unwrap().unwrap();
    assert_eq!(outcome.cost(), whole.cost());
    assert!(outcome.expanded() < whole.expanded() * 11 / 10, "{outcome:?} after {whole:?}");
    let other = Grid::new(200, 200).unwrap();
    assert_eq!(search.catch_up(&other).unwrap_err().kind(), ErrorKind::Outdated);
}

#[test]
fn fields_are_built_in_slices_and_repaired() {
    for_seeds(250, |random| {
        let mut model = Model::of_any_kind(random);
        let points: Vec<_> = (0..random.usize(1..4)).map(|_| model.pick(random)).collect();
        let (mut grid, leads_to_points) = (model.grid(), random.bool());
        let limit = one_of(random, &[f64::INFINITY, f64::INFINITY, 9.0371, 1.50001]);
        let units = random.bool().then(|| [(); 2].map(|()| model.pick(random)));
        let options = Options::new().max_cost(limit);
        let query = if leads_to_points { grid.field_to(&points) } else { grid.field_from(&points) };
        let query = units.into_iter().fold(query.options(&options), |query, it| query.until(it));
        let mut field = query.sliced().unwrap();
        let hold = |field: &Field, grid: &Grid, model: &Model, cell: Cell| {
            let mut expected = model.distances(&points, leads_to_points);
            expected.retain(|_, cost| *cost <= limit);
            field.cells().for_each(|(cell, cost)| assert_close(cost, expected[&cell], 1e-12));
            if let Some(path) = field.path(cell) {
                assert_close(model.walk(&path), expected[&cell], 1e-12);
            }
            let mut due = units.map_or_else(|| model.cells().collect(), Vec::from).into_iter();
            let is_right = |cell| field.cost(cell).is_some() == expected.contains_key(&cell);
            assert!(!field.is_current(grid) || due.all(is_right));
        };
        for _ in 0..8 {
            let (before, slice) = (field.expanded(), one_of(random, &[5, 70, u64::MAX]));
            assert_eq!(field.resume(&grid, slice).unwrap(), field.is_current(&grid));
            assert!(field.expanded() - before <= slice);
            hold(&field, &grid, &model, model.pick(random));
            (0..random.usize(1..3)).for_each(|_| edit(&mut grid, &mut model, &points, random));
            field.catch_up(&grid).unwrap();
        }
        field.repair(&grid).unwrap();
        assert!(field.is_current(&grid));
        hold(&field, &grid, &model, model.pick(random));
    });
}

#[test]
fn the_same_calls_give_the_same_paths_on_any_threads() {
    let play = |threads: usize| {
        let mut grid = generate(MapKind::Terrain, 90, 90, 3).unwrap().into_grid();
        let (mut random, mut outcomes) = (Rng::with_seed(5), Vec::new());
        let mut cell = || Cell::new(random.i32(0..90), random.i32(0..90));
        grid.prepare().unwrap();
        for round in 0..12 {
            grid.set(cell(), [Terrain::WALL, Terrain::FLOOR][round % 2]).unwrap();
            let (ends, grid) = ([(); 12].map(|()| (cell(), cell())), &grid);
            std::thread::scope(|scope| {
                let ask = |&(start, goal): &(Cell, Cell)| grid.find_path(start, goal).unwrap();
                let shares = ends.chunks(12 / threads);
                let workers: Vec<_> = shares
                    .map(|share| scope.spawn(move || Vec::from_iter(share.iter().map(ask))))
                    .collect();
                outcomes.extend(workers.into_iter().flat_map(|worker| worker.join().unwrap()));
            });
        }
        outcomes
    };
    assert_eq!(play(1), play(4));
}

#[test]
fn only_a_real_change_takes_the_index_away() {
    let mut grid = generate(MapKind::Maze, 99, 99, 1).unwrap().into_grid();
    let cold = grid.find_path((1, 1), (97, 97)).unwrap();
    grid.prepare().unwrap();
    let (field, same) = (grid.field_to([(1, 1)]).run().unwrap(), grid.terrain((0, 0)).unwrap());
    grid.set((0, 0), same).unwrap();
    grid.set_many([((0, 0), same)]).unwrap();
    assert!(grid.set_many([((1, 1), same), ((99, 0), same)]).is_err());
    assert!(grid.index().is_some() && field.is_current(&grid));

    grid.set((0, 0), Terrain::FLOOR).unwrap();
    let outcome = grid.find_path((1, 1), (97, 97)).unwrap();
    assert_eq!(outcome.cost(), cold.cost());
    assert!(outcome.expanded() < cold.expanded(), "{outcome:?} after {cold:?}");
    assert!(grid.index().is_none() && outcome.algorithm() != Algorithm::Prepared);
    assert_eq!(Grid::from_bytes(&grid.to_bytes()).unwrap().index(), None);
}

#[test]
fn warming_keeps_to_its_memory_and_can_be_cancelled() {
    let mut grid = generate(MapKind::Maze, 99, 99, 1).unwrap().into_grid();
    let expanded = |grid: &Grid| grid.find_path((1, 1), (97, 97)).unwrap().expanded();
    let (cold, rules) = (expanded(&grid), Rules::new());
    grid.warm_up(10);
    grid.warm_up_with(9000, &rules, &Options::new().max_memory(99 * 99)).unwrap();
    let cancelled = Options::new().monitor(waystar::Monitor::new().cancel_when(|| true));
    let error = grid.warm_up_with(9000, &rules, &cancelled).unwrap_err();
    assert_eq!((error.kind(), expanded(&grid)), (ErrorKind::Cancelled, cold));
    grid.warm_up(9000);
    assert!(expanded(&grid) < cold);
    grid.release_rules(&rules);
    assert_eq!(expanded(&grid), cold);
}
