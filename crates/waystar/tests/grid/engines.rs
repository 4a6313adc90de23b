use waystar::grid::Cell;
use waystar::{Algorithm, ErrorKind, Heuristic, Options, Reason, TieBreak};

use crate::model::{Model, assert_close, for_seeds, one_of};

/// Runs `options` on a few queries. Only `jps` may refuse, and only where it has a reason to.
fn hold(model: &Model, random: &mut fastrand::Rng, settings: &[(Options, f64)], queries: usize) {
    let (grid, start) = (model.grid(), model.pick(random));
    let reached = model.distances(&[start], false);
    for goal in (0..queries).map(|_| model.pick(random)) {
        for (options, bound) in settings {
            match grid.query(start, goal).options(options).run() {
                Ok(outcome) => model.check(&outcome, &reached, start, &[goal], *bound),
                Err(error) => {
                    let steps = model.rules.get_step_costs();
                    let mut floor = model.costs.iter().filter(|cost| cost.is_finite());
                    let first = floor.next();
                    let has_odd_steps =
                        !(steps.straight..2.0 * steps.straight).contains(&steps.diagonal);
                    assert!(has_odd_steps || floor.any(|cost| Some(cost) != first), "{error}");
                    assert!(
                        error.kind() == ErrorKind::Unsupported && error.to_string().contains("jps")
                    );
                }
            }
        }
    }
}

fn exact_algorithms() -> [(Options, f64); 4] {
    [Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Jps]
        .map(|algorithm| (Options::new().algorithm(algorithm), 1.0))
}

#[test]
fn exact_engines_are_cheapest_among_walls() {
    for_seeds(400, |random| hold(&Model::of_walls(random), random, &exact_algorithms(), 8));
}

#[test]
fn exact_engines_are_cheapest_over_terrain() {
    for_seeds(300, |random| hold(&Model::of_any_kind(random), random, &exact_algorithms(), 5));
}

#[test]
fn every_order_keeps_its_bound_and_is_honest() {
    for_seeds(300, |random| {
        let algorithm = one_of(random, &[Algorithm::Auto, Algorithm::AStar, Algorithm::Jps]);
        let base = Options::new().algorithm(algorithm).tie_break(one_of(random, TieBreak::ALL));
        let named = [Heuristic::Euclidean, Heuristic::Manhattan, Heuristic::Chebyshev];
        let settings = [
            (base.clone().heuristic(one_of(random, &[Heuristic::Zero, Heuristic::Octile])), 1.0),
            (base.clone().heuristic(one_of(random, &named)), f64::MAX),
            (base.clone().heuristic_weight(0.5), 1.0),
            (base.clone().heuristic_weight(1.5), 1.5),
            (base.clone().heuristic_weight(20.0), 20.0),
            (base.clone().algorithm(Algorithm::Greedy), f64::MAX),
            (base.algorithm(Algorithm::Bfs), f64::MAX),
        ];
        hold(&Model::of_any_kind(random), random, &settings, 2);
    });
}

#[test]
fn breadth_first_takes_the_fewest_steps() {
    for_seeds(100, |random| {
        let model = Model::of_any_kind(random);
        let (start, goal) = (model.pick(random), model.pick(random));
        let costs =
            model.costs.iter().map(|cost| if cost.is_finite() { 1.0 } else { *cost }).collect();
        let by_steps = Model { costs, rules: model.rules.clone().step_costs(1.0, 1.0), ..model };
        let options = Options::new().algorithm(Algorithm::Bfs);
        let outcome = model.grid().query(start, goal).options(&options).run().unwrap();
        let steps = outcome.path().map(|path| path.len() as f64 - 1.0);
        assert_eq!(steps, by_steps.distances(&[start], false).get(&goal).copied());
    });
}

#[test]
fn a_maximum_cost_cuts_exactly_there() {
    for_seeds(300, |random| {
        let model = Model::of_any_kind(random);
        let (grid, start, goal) = (model.grid(), model.pick(random), model.pick(random));
        let algorithm = one_of(random, &[Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra]);
        let within = |cost: f64| {
            let options = Options::new().algorithm(algorithm).max_cost(cost);
            grid.query(start, goal).options(&options).run().unwrap()
        };
        let free = within(f64::INFINITY);
        match free.cost() {
            Some(cost) if cost > 0.0 => {
                assert_close(within(cost).cost().unwrap(), cost, 1e-9);
                assert_eq!(within(cost * 0.9999).reason(), Some(Reason::MaxCost));
                assert_eq!(within(cost * 0.3).reason(), Some(Reason::MaxCost));
            }
            _ => assert_eq!(within(0.0).reason(), free.reason()),
        }
    });
}

#[test]
fn a_trace_is_the_search_that_ran() {
    for_seeds(100, |random| {
        let model = Model::of_any_kind(random);
        let (start, goal) = (model.pick(random), model.pick(random));
        let reached = model.distances(&[start], false);
        let mut trace = Vec::new();
        let outcome =
            model.grid().query(start, goal).run_observed(|step| trace.push(step.clone())).unwrap();
        model.check(&outcome, &reached, start, &[goal], 1.0);
        assert_eq!(trace.len() as u64, outcome.expanded());
        let mut parents = std::collections::HashMap::new();
        for step in &trace {
            assert_close(step.g, reached[&step.state], 1e-7);
            assert_eq!((step.f, step.parent), (step.g + step.h, parents.remove(&step.state)));
            parents.extend(step.generated.iter().map(|next| (next.state, step.state)));
        }
        assert!(trace.is_sorted_by(|first, second| first.f <= second.f * (1.0 + 1e-7)));
        assert_eq!(trace.last().is_some_and(|step| step.state == goal), outcome.path().is_some());
    });
}

#[test]
fn a_row_or_column_that_is_cheapest_is_the_answer() {
    for_seeds(400, |random| {
        let model = Model::of_any_kind(random);
        let (start, length, is_row) = (model.pick(random), random.i32(1..7), random.bool());
        let along =
            |step| if is_row { (start.x + step, start.y) } else { (start.x, start.y - step) };
        let line: Vec<Cell> = (0..=length).map(along).map(Cell::from).collect();
        let goal = line[line.len() - 1];
        if line.iter().all(|&cell| model.is_open(cell))
            && model.walk(&line) <= model.distances(&[start], false)[&goal]
        {
            assert_eq!(model.grid().find_path(start, goal).unwrap().path(), Some(&line[..]));
        }
    });
}
