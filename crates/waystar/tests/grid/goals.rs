use fastrand::Rng;
use waystar::grid::{Cell, Goal, Grid};
use waystar::{Algorithm, Options, Outcome, Status};

use crate::model::{Model, WALL, assert_close, for_seeds, one_of};

fn gap(one: Cell, other: Cell) -> i32 {
    (one.x - other.x).pow(2) + (one.y - other.y).pow(2)
}

/// Asks for some mix of goals, cells to avoid and `nearest`, in one go or in slices.
pub fn hold_any_query(grid: &Grid, model: &Model, random: &mut Rng) {
    let start = model.pick(random);
    let count = one_of(random, &[1, 1, 1, 3, 40]);
    let mut goals: Vec<Cell> = (0..count).map(|_| model.any_cell(random)).collect();
    let (mut anchors, mut exempt) = (goals.clone(), goals.clone());
    let goal = match random.usize(..6) {
        0 => {
            let (target, range) = (goals[0], one_of(random, &[0.0, 1.0, 2.5, 5.0]));
            goals = model
                .cells()
                .filter(|&cell| f64::from(gap(cell, target)) <= range * range)
                .collect();
            (anchors, exempt) = (vec![target], Vec::new());
            Goal::within(target, range)
        }
        1 => {
            let goals = goals.clone();
            Goal::matching(move |cell| goals.contains(&cell))
        }
        _ => Goal::any_of(&goals),
    };
    let mut avoided = Vec::new();
    if random.usize(..3) == 0 {
        avoided
            .extend((0..1 + random.usize(..=model.costs.len() / 10)).map(|_| model.pick(random)));
        avoided.extend([start, anchors[0]]);
    }
    let mut model = model.clone();
    for &cell in avoided.iter().filter(|&&cell| cell != start && !exempt.contains(&cell)) {
        model.set(cell, WALL);
    }

    let mut algorithm =
        one_of(random, &[Algorithm::Auto, Algorithm::Auto, Algorithm::AStar, Algorithm::Jps]);
    let jumps = Options::new().algorithm(Algorithm::Jps);
    if algorithm == Algorithm::Jps
        && grid.query(start, start).rules(&model.rules).options(&jumps).run().is_err()
    {
        algorithm = Algorithm::Auto;
    }
    let (options, wants_nearest) = (Options::new().algorithm(algorithm), random.bool());
    let mut query = grid.query(start, goal).rules(&model.rules).options(&options).avoid(&avoided);
    if wants_nearest {
        query = query.nearest();
    }
    let outcome = match random.usize(..4) {
        0 => in_slices(grid, &model, query.sliced().unwrap(), random.u64(20..200)),
        _ => query.run().unwrap(),
    };

    let reached = model.distances(&[start], false);
    match model.expected(&reached, start, &goals) {
        Err(reason) if wants_nearest && !reached.is_empty() => {
            let nearness =
                |cell: Cell| anchors.iter().map(|&anchor| gap(cell, anchor)).min().unwrap();
            let by_nearness = reached.iter().map(|(&cell, cost)| (nearness(cell), cost.to_bits()));
            let (least_gap, least_cost) = by_nearness.min().unwrap();
            assert_eq!((outcome.status(), outcome.reason()), (Status::Partial, Some(reason)));
            let path = outcome.partial_path().unwrap();
            assert_eq!((path[0], nearness(path[path.len() - 1])), (start, least_gap));
            assert_close(model.walk(path), f64::from_bits(least_cost), 1e-6);
            assert_eq!(outcome.path(), None);
        }
        _ => model.check(&outcome, &reached, start, &goals, 1.0),
    }
}

fn in_slices(
    grid: &Grid,
    model: &Model,
    mut search: waystar::grid::SlicedSearch,
    slice: u64,
) -> Outcome<Cell> {
    loop {
        let before = search.expanded();
        let outcome = search.resume(grid, slice).unwrap();
        assert!(search.expanded() - before <= slice);
        model.walk(&search.best_path());
        match outcome {
            Some(outcome) => return outcome,
            None => assert_eq!(search.expanded() - before, slice),
        }
    }
}

#[test]
fn every_mix_of_rules_and_goals_is_cheapest() {
    for_seeds(400, |random| {
        let model = Model::of_any_kind(random);
        let grid = model.grid();
        (0..4).for_each(|_| hold_any_query(&grid, &model, random));
    });
}
