use fastrand::Rng;
use waystar::grid::{Cell, CellSet, Goal, Grid, Query};
use waystar::{Algorithm, Options, Outcome, Status};

use crate::model::{Model, WALL, assert_close, for_seeds, one_of};

fn gap(one: Cell, other: Cell) -> i32 {
    (one.x - other.x).pow(2) + (one.y - other.y).pow(2)
}

/// Some mix of goals, cells to avoid and `nearest`.
pub struct Question {
    pub start: Cell,
    goal: Goal<'static>,
    goals: Vec<Cell>,
    /// What nearness is measured from.
    anchors: Vec<Cell>,
    avoided: Vec<Cell>,
    /// Holds the same cells, if the query is to take them in this form.
    set: Option<CellSet>,
    exempt: Vec<Cell>,
    wants_nearest: bool,
}

impl Question {
    pub fn new(model: &Model, random: &mut Rng) -> Self {
        let start = model.pick(random);
        let count = one_of(random, &[1, 1, 1, 3, 40]);
        let mut goals: Vec<Cell> = (0..count).map(|_| model.any_cell(random)).collect();
        let (mut anchors, mut exempt) = (goals.clone(), goals.clone());
        let goal = match random.usize(..6) {
            0 => {
                let (target, range) = (goals[0], one_of(random, &[0.0, 1.0, 2.5, 5.0]));
                let is_near = |&cell: &Cell| f64::from(gap(cell, target)) <= range * range;
                goals = model.cells().filter(is_near).collect();
                (anchors, exempt) = (vec![target], Vec::new());
                Goal::within(target, range)
            }
            1 => {
                let goals = goals.clone();
                Goal::matching(move |cell| goals.contains(&cell))
            }
            _ => Goal::any_of(&goals),
        };
        exempt.push(start);
        let mut avoided = Vec::new();
        if random.usize(..3) == 0 {
            let count = 1 + random.usize(..=model.costs.len() / 10);
            avoided.extend((0..count).map(|_| model.pick(random)).chain([start, anchors[0]]));
        }
        let set = (!avoided.is_empty() && random.bool()).then(|| avoided.iter().collect());
        Self { start, goal, goals, anchors, avoided, set, exempt, wants_nearest: random.bool() }
    }

    pub fn query<'a>(&'a self, grid: &'a Grid, model: &'a Model) -> Query<'a, 'static> {
        let query = grid.query(self.start, self.goal.clone()).rules(&model.rules);
        let query = if self.wants_nearest { query.nearest() } else { query };
        match &self.set {
            Some(set) => query.avoid_set(set),
            None => query.avoid(&self.avoided),
        }
    }

    /// The map with the cells to avoid as walls.
    pub fn seen(&self, model: &Model) -> Model {
        let mut model = model.clone();
        for &cell in self.avoided.iter().filter(|cell| !self.exempt.contains(cell)) {
            model.set(cell, WALL);
        }
        model
    }

    pub fn check(&self, model: &Model, outcome: &Outcome<Cell>) {
        let (model, start) = (self.seen(model), self.start);
        let reached = model.distances(&[start], false);
        match model.expected(&reached, start, &self.goals) {
            Err(reason) if self.wants_nearest && !reached.is_empty() => {
                let nearness =
                    |cell: Cell| self.anchors.iter().map(|&at| gap(cell, at)).min().unwrap();
                let ranked = reached.iter().map(|(&cell, cost)| (nearness(cell), cost.to_bits()));
                let (least_gap, least_cost) = ranked.min().unwrap();
                assert_eq!((outcome.status(), outcome.reason()), (Status::Partial, Some(reason)));
                let path = outcome.partial_path().unwrap();
                assert_eq!((path[0], nearness(path[path.len() - 1])), (start, least_gap));
                assert_close(model.walk(path), f64::from_bits(least_cost), 1e-6);
                assert_eq!(outcome.path(), None);
            }
            _ => model.check(outcome, &reached, start, &self.goals, 1.0),
        }
    }
}

/// Asks a question in one go or in slices.
pub fn hold_any_query(grid: &Grid, model: &Model, random: &mut Rng) {
    let question = Question::new(model, random);
    let mut algorithm =
        one_of(random, &[Algorithm::Auto, Algorithm::Auto, Algorithm::AStar, Algorithm::Jps]);
    let (start, jumps) = (question.start, Options::new().algorithm(Algorithm::Jps));
    if algorithm == Algorithm::Jps
        && grid.query(start, start).rules(&model.rules).options(&jumps).run().is_err()
    {
        algorithm = Algorithm::Auto;
    }
    let options = Options::new().algorithm(algorithm);
    let query = question.query(grid, model).options(&options);
    let outcome = match random.usize(..4) {
        0 => in_slices(grid, &question.seen(model), query.sliced().unwrap(), random.u64(20..200)),
        _ => query.run().unwrap(),
    };
    question.check(model, &outcome);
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
