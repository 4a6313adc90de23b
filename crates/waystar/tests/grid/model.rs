//! The rules of a grid, written for plainness and with none of the library's tables.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use fastrand::Rng;
use waystar::grid::{Cell, Charge, Diagonal, Grid, Rules};
use waystar::{Outcome, Reason, Status};

pub use crate::support::{for_seeds, one_of};

pub const WALL: f64 = f64::INFINITY;

pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance * expected, "{found} is not {expected}");
}

#[derive(Clone, Debug)]
pub struct Model {
    pub width: i32,
    pub height: i32,
    pub costs: Vec<f64>,
    pub rules: Rules,
}

impl Model {
    /// Sides often straddle a word of bits or the longest sweep, where scans go wrong.
    pub fn with_terrain(random: &mut Rng, terrain: &[f64], rules: Rules) -> Self {
        let long = one_of(random, &[1, 2, 7, 19, 31, 57, 62, 63, 64, 65, 130]);
        let short = one_of(random, &[1, 2, 3, 6, 11, 11, 20, 20, 20, 60]);
        let (width, height) = if random.bool() { (long, short) } else { (short, long) };
        let is_large = rules.get_agent_size() > 1 || rules.get_agent_radius() > 0.0;
        let walls =
            one_of(random, if is_large { &[0.0, 0.01, 0.03] } else { &[0.002, 0.03, 0.1, 0.35] });
        let cost = |random: &mut Rng| match terrain {
            _ if random.f64() < walls => WALL,
            [] => 0.01 + 9.0 * random.f64(),
            _ => one_of(random, terrain),
        };
        let costs = (0..width * height).map(|_| cost(random)).collect();
        let mut model = Self { width, height, costs, rules };
        for _ in 0..random.usize(..6) {
            let (first, is_across) = (model.any_cell(random), random.bool());
            for step in 0..random.i32(1..40) {
                let (across, down) = if is_across { (step, 0) } else { (0, step) };
                model.set(Cell::new(first.x + across, first.y + down), WALL);
            }
        }
        model
    }

    pub fn of_walls(random: &mut Rng) -> Self {
        let (rules, floor) = (random_rules(random), one_of(random, &[1.0, 1.0, 0.37]));
        Self::with_terrain(random, &[floor], rules)
    }

    /// No costs stands for any float, which is more than a palette holds.
    pub fn of_any_kind(random: &mut Rng) -> Self {
        let kinds: [&[f64]; 7] = [
            &[1.0],
            &[1.0],
            &[1.0, 1.0, 3.0, 8.0],
            &[0.125, 1.0, 2.5],
            &[1.0, 200.0],
            &[0.001, 0.37, 4000.0],
            &[],
        ];
        let (terrain, rules) = (one_of(random, &kinds), random_rules(random));
        Self::with_terrain(random, terrain, rules)
    }

    pub fn grid(&self) -> Grid {
        let mut grid =
            Grid::from_costs(self.width as u32, self.height as u32, self.costs.clone()).unwrap();
        grid.set_rules(self.rules.clone());
        grid
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..width * self.height).map(move |index| Cell::new(index % width, index / width))
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        is_inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    pub fn cost(&self, cell: Cell) -> f64 {
        self.index(cell).map_or(WALL, |index| self.costs[index])
    }

    pub fn set(&mut self, cell: Cell, cost: f64) {
        if let Some(index) = self.index(cell) {
            self.costs[index] = cost;
        }
    }

    pub fn any_cell(&self, random: &mut Rng) -> Cell {
        Cell::new(random.i32(0..self.width), random.i32(0..self.height))
    }

    /// Nearly always an open cell.
    pub fn pick(&self, random: &mut Rng) -> Cell {
        let tries = [(); 5].map(|()| self.any_cell(random));
        tries.into_iter().find(|&cell| self.is_open(cell)).unwrap_or(tries[0])
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        let (size, radius) = (self.rules.get_agent_size() as i32, self.rules.get_agent_radius());
        let reach = -(radius as i32)..size + radius as i32;
        let covers = |x: i32, y: i32| size > 1 || f64::from(x * x + y * y).sqrt() <= radius;
        let is_clear = |x, y| !covers(x, y) || self.cost(Cell::new(cell.x + x, cell.y + y)) < WALL;
        reach.clone().all(|y| reach.clone().all(|x| is_clear(x, y)))
    }

    fn step(&self, from: Cell, to: Cell, is_open: impl Fn(Cell) -> bool) -> Option<f64> {
        let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let sides =
            u8::from(is_open(Cell::new(from.x, to.y))) + u8::from(is_open(Cell::new(to.x, from.y)));
        let steps = self.rules.get_step_costs();
        let length = match (across + down, self.rules.get_diagonal(), sides) {
            _ if across.max(down) != 1 || !is_open(from) || !is_open(to) => return None,
            (1, ..) => steps.straight,
            (_, Diagonal::Always, _)
            | (_, Diagonal::CutCorners, 1..)
            | (_, Diagonal::NoCorners, 2) => steps.diagonal,
            _ => return None,
        };
        let mean = (self.cost(from) + self.cost(to)) / 2.0;
        Some(length * if self.rules.get_charge() == Charge::Mean { mean } else { self.cost(to) })
    }

    pub fn distances(&self, sources: &[Cell], is_backwards: bool) -> HashMap<Cell, f64> {
        let open: Vec<bool> = self.cells().map(|cell| self.is_open(cell)).collect();
        let is_open = |cell| self.index(cell).is_some_and(|index| open[index]);
        let mut best = vec![WALL; open.len()];
        let mut settled = HashMap::new();
        let mut queue: BinaryHeap<_> =
            sources.iter().filter(|&&cell| is_open(cell)).map(|&cell| Reverse((0, cell))).collect();
        while let Some(Reverse((bits, cell))) = queue.pop() {
            if settled.contains_key(&cell) {
                continue;
            }
            settled.insert(cell, f64::from_bits(bits));
            for next in
                (0..9).map(|index| Cell::new(cell.x + index % 3 - 1, cell.y + index / 3 - 1))
            {
                let (from, to) = if is_backwards { (next, cell) } else { (cell, next) };
                let Some(step) = self.step(from, to, is_open) else { continue };
                let (cost, index) = (f64::from_bits(bits) + step, self.index(next).unwrap());
                if cost < best[index] {
                    best[index] = cost;
                    queue.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        settled
    }

    /// The cost of a path, which must be legal and visit no cell twice.
    pub fn walk(&self, path: &[Cell]) -> f64 {
        assert_eq!(path.iter().collect::<std::collections::HashSet<_>>().len(), path.len());
        let step = |pair: &[Cell]| self.step(pair[0], pair[1], |cell| self.is_open(cell));
        path.windows(2)
            .map(|pair| step(pair).unwrap_or_else(|| panic!("illegal step {pair:?}")))
            .sum()
    }

    /// Why no goal can be reached, or the cheapest cost; `reached` is the distances from `start`.
    pub fn expected(
        &self,
        reached: &HashMap<Cell, f64>,
        start: Cell,
        goals: &[Cell],
    ) -> Result<f64, Reason> {
        let best = goals.iter().filter_map(|goal| reached.get(goal)).copied().reduce(f64::min);
        best.ok_or(match goals.iter().any(|&goal| self.is_open(goal)) {
            _ if !self.is_open(start) => Reason::StartBlocked,
            false => Reason::GoalBlocked,
            true => Reason::Disconnected,
        })
    }

    /// The outcome is true to the map, and costs at most `bound` times the cheapest.
    pub fn check(
        &self,
        outcome: &Outcome<Cell>,
        reached: &HashMap<Cell, f64>,
        start: Cell,
        goals: &[Cell],
        bound: f64,
    ) {
        let context = format!("{start} to {goals:?} under {:?}: {outcome:?}", self.rules);
        let best = match self.expected(reached, start, goals) {
            Ok(best) => best,
            Err(reason) => {
                assert_eq!(
                    (outcome.status(), outcome.reason()),
                    (Status::Unreachable, Some(reason)),
                    "{context}"
                );
                return;
            }
        };
        let (path, cost) = (outcome.path().expect(&context), outcome.cost().unwrap());
        assert!(path[0] == start && goals.contains(&path[path.len() - 1]), "{context}");
        assert_close(cost, self.walk(path), 1e-12);
        assert!(outcome.is_optimal() || bound > 1.0, "{context}");
        let bound = if outcome.is_optimal() { 1.0 } else { bound };
        assert!(
            cost == best || cost <= best * bound * (1.0 + 1e-6),
            "the cheapest is {best} from {context}"
        );
    }
}

pub fn random_rules(random: &mut Rng) -> Rules {
    let diagonals = [
        Diagonal::NoCorners,
        Diagonal::NoCorners,
        Diagonal::Never,
        Diagonal::CutCorners,
        Diagonal::Always,
    ];
    let mut rules =
        Rules::new().diagonal(one_of(random, &diagonals)).charge(one_of(random, Charge::ALL));
    if random.usize(..3) == 0 {
        let steps = [
            (10., 14.),
            (1., 1.),
            (2., 3.),
            (1., 2.),
            (1., 5.),
            (3., 2.),
            (0.1, 0.17),
            (70001., 99001.),
        ];
        let (straight, diagonal) = one_of(random, &steps);
        rules = rules.step_costs(straight, diagonal);
    }
    match random.usize(..8) {
        0 => rules.agent_size(random.u32(2..4)),
        1 => rules.agent_radius(one_of(random, &[0.5, 1.0, 1.5, 2.3])),
        _ => rules,
    }
}
