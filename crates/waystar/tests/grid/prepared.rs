use fastrand::Rng;
use waystar::grid::{Cell, Diagonal, Grid, MapKind, Rules, Terrain, generate};
use waystar::{Algorithm, ErrorKind, Monitor, Options, Reason};

use crate::goals::hold_any_query;
use crate::model::{Model, WALL, assert_close, for_seeds, one_of, random_rules};

/// Prepares a grid as usual, or half of the time within a budget that leaves out the fastest index.
pub fn prepared(model: &Model, random: &mut Rng) -> Grid {
    let mut grid = model.grid();
    grid.prepare().unwrap();
    if random.bool() {
        let budget = grid.index().unwrap().bytes as u64 * random.u64(60..100) / 100;
        match grid.prepare_within(budget, &Monitor::new()) {
            Ok(()) => assert!(grid.index().unwrap().bytes as u64 <= budget),
            Err(error) => assert_eq!(error.kind(), ErrorKind::TooLarge),
        }
    }
    grid
}

/// Paths, costs and the matrix, from a few starts.
fn hold(grid: &Grid, model: &Model, random: &mut Rng, goals: usize) {
    let starts = [(); 3].map(|()| model.pick(random));
    let goals: Vec<Cell> = (0..goals).map(|_| model.pick(random)).chain(starts).collect();
    let matrix = grid.cost_matrix(starts, &goals).unwrap();
    for (start, row) in starts.into_iter().zip(matrix) {
        let reached = model.distances(&[start], false);
        assert_eq!(row.len(), goals.len());
        for (&goal, in_matrix) in goals.iter().zip(row) {
            let outcome = grid.find_path(start, goal).unwrap();
            model.check(&outcome, &reached, start, &[goal], 1.0);
            assert_eq!(outcome.algorithm() == Algorithm::Prepared, grid.index().is_some());
            let alone = grid.find_cost(start, goal).unwrap();
            match outcome.cost() {
                Some(cost) => {
                    assert_close(alone.unwrap(), cost, 1e-6);
                    assert_close(in_matrix, cost, 1e-6);
                }
                None => assert_eq!((alone, in_matrix), (None, WALL)),
            }
        }
    }
}

#[test]
fn each_kind_of_index_is_cheapest_among_walls() {
    let kinds = std::cell::RefCell::new(Vec::new());
    for_seeds(200, |random| {
        let rules = random_rules(random);
        let rules = match random.usize(..5) {
            0 => rules,
            _ => rules.diagonal(one_of(random, &[Diagonal::NoCorners, Diagonal::Never])),
        };
        let floor = one_of(random, &[1.0, 1.0, 0.37]);
        let model = Model::with_terrain(random, &[floor], rules);
        let grid = prepared(&model, random);
        kinds.borrow_mut().push(grid.index().unwrap().kind);
        hold(&grid, &model, random, 40);
    });
    for kind in ["block-labels", "corner-hierarchy", "cell-hierarchy"] {
        assert!(kinds.borrow().contains(&kind), "no {kind} was built");
    }
}

#[test]
fn the_index_is_cheapest_over_terrain() {
    for_seeds(60, |random| {
        let model = Model::of_any_kind(random);
        hold(&prepared(&model, random), &model, random, 10);
    });
}

#[test]
fn the_index_is_cheapest_on_every_kind_of_generated_map() {
    for_seeds(4, |random| {
        for &kind in MapKind::ALL {
            let (width, height) = (random.i32(20..70), random.i32(20..50));
            let map = generate(kind, width as u32, height as u32, random.u64(..)).unwrap();
            let rules = if random.bool() { Rules::new() } else { random_rules(random) };
            let mut model = Model { width, height, costs: Vec::new(), rules };
            let cost = |cell| map.grid().terrain(cell).unwrap().usual_cost().unwrap();
            model.costs = model.cells().map(cost).collect();
            hold(&prepared(&model, random), &model, random, 40);
        }
    });
}

#[test]
fn labels_stay_exact_where_many_hubs_are_added_at_once() {
    for_seeds(1, |random| {
        let costs = (0..48 * 48).map(|_| if random.usize(..4) == 0 { WALL } else { 1.0 }).collect();
        let model = Model { width: 48, height: 48, costs, rules: Rules::new() };
        let mut grid = model.grid();
        grid.prepare().unwrap();
        assert_eq!(grid.index().unwrap().kind, "block-labels");
        let starts: Vec<Cell> = model.cells().step_by(7).collect();
        for (start, row) in starts.iter().zip(grid.cost_matrix(&starts, model.cells()).unwrap()) {
            let reached = model.distances(&[*start], false);
            for (goal, found) in model.cells().zip(row) {
                match reached.get(&goal) {
                    Some(&cost) => assert_close(found, cost, 1e-6),
                    None => assert_eq!(found, WALL),
                }
            }
        }
    });
}

#[test]
fn costs_need_no_index() {
    for_seeds(40, |random| {
        let (model, goals) = (Model::of_any_kind(random), one_of(random, &[0, 12]));
        hold(&model.grid(), &model, random, goals);
        let (grid, many) = (model.grid(), [(); 9].map(|()| model.pick(random)));
        let reached = model.distances(&many[..1], true);
        for (row, start) in grid.cost_matrix(many, [many[0]]).unwrap().iter().zip(many) {
            match reached.get(&start) {
                Some(&cost) => assert_close(row[0], cost, 1e-6),
                None => assert_eq!(*row, [WALL]),
            }
        }
    });
}

#[test]
fn every_other_query_has_the_same_costs() {
    for_seeds(80, |random| {
        let mut model = Model::of_any_kind(random);
        let mut grid = prepared(&model, random);
        (0..8).for_each(|_| hold_any_query(&grid, &model, random));
        hold_any_query(&grid, &Model { rules: random_rules(random), ..model.clone() }, random);

        let cell = model.any_cell(random);
        let cost = if model.cost(cell) == WALL { 1.0 } else { WALL };
        model.set(cell, cost);
        grid.set(cell, cost).unwrap();
        assert_eq!(grid.index(), None);
        hold(&grid, &model, random, 2);
    });
}

#[test]
fn options_choose_between_the_index_and_a_search() {
    let mut grid = Grid::new(9, 9).unwrap();
    grid.fill((4, 0), (4, 7), Terrain::WALL).unwrap();
    let run = |grid: &Grid, options: Options| grid.query((0, 0), (8, 0)).options(&options).run();
    let named = Options::new().algorithm(Algorithm::Prepared);
    assert_eq!(run(&grid, named.clone()).unwrap_err().kind(), ErrorKind::Unsupported);
    grid.prepare().unwrap();
    assert_eq!(run(&grid, named).unwrap().algorithm(), Algorithm::Prepared);
    assert_eq!(run(&grid, Options::new().max_cost(9.0)).unwrap().reason(), Some(Reason::MaxCost));
    assert!(run(&grid, Options::new().max_cost(-1.0)).is_err());
    let weighted = run(&grid, Options::new().heuristic_weight(2.0)).unwrap();
    assert_eq!(weighted.algorithm(), Algorithm::AStar);
    assert_eq!(grid.find_cost((0, 0), (9, 0)).unwrap_err().kind(), ErrorKind::OutOfBounds);
    assert_eq!(grid.cost_matrix([(0, -1)], [(0, 0)]).unwrap_err().kind(), ErrorKind::OutOfBounds);

    grid.set((4, 0), Terrain::WALL).unwrap();
    assert!(grid.index().is_some(), "an edit that changes nothing keeps the index");
    grid.set_rules(Rules::new().agent_size(2));
    assert_eq!(grid.index(), None);
}

#[test]
fn a_straight_row_is_preferred_among_equals() {
    for terrain in [1.0, 2.0] {
        let mut grid = Grid::new(20, 5).unwrap();
        grid.set((9, 0), terrain).unwrap();
        grid.set((9, 4), Terrain::WALL).unwrap();
        grid.set_rules(Rules::new().step_costs(1.0, 1.0));
        grid.prepare().unwrap();
        let path = grid.find_path((0, 3), (19, 3)).unwrap().into_path().unwrap();
        assert!(path.iter().all(|cell| cell.y == 3), "{path:?}");
    }
}
