//! A strategy game on one thread: 300 units of two sizes on 512×512 cells of terrain. A building goes
//! up or comes down every 4 ticks, and every 30 ticks 30 units are each sent somewhere.
//!
//! Run it with `cargo run --release --example game_loop`.

use std::collections::VecDeque;
use std::time::Instant;

use waystar::grid::{Cell, Grid, MapKind, Rules, SlicedSearch, Terrain, generate};
use waystar::{Error, Options};

const SIDE: i32 = 512;
const UNITS: usize = 300;
pub(crate) const TICKS: u32 = 600;
/// A count and not a time, so that every player's machine plays the same game.
const EXPANSIONS_A_TICK: u64 = 30_000;
/// What starting a search and building its path are charged.
const EXPANSIONS_A_SEARCH: u64 = 600;

/// None of this borrows the grid, so it could be a component.
pub(crate) struct Unit {
    pub rules: Rules,
    pub goal: Cell,
    /// The unit's own cell, and then those to come.
    pub path: Vec<Cell>,
    /// It stands still until its search ends.
    is_planning: bool,
}

struct Order {
    unit: usize,
    given_at: u32,
    search: Option<SlicedSearch>,
}

/// An order whose search has ended.
pub(crate) struct Served {
    pub unit: usize,
    pub ticks_waited: u32,
    pub cost: Option<f64>,
}

pub(crate) struct Game {
    pub grid: Grid,
    pub units: Vec<Unit>,
    orders: VecDeque<Order>,
    /// The cells under each building, as they were.
    buildings: VecDeque<Vec<(Cell, Terrain)>>,
    dice: u64,
}

impl Game {
    /// The work for a loading screen.
    pub fn new() -> Result<Self, Error> {
        let mut grid = generate(MapKind::Terrain, SIDE as u32, SIDE as u32, 1)?.into_grid();
        let kinds = [Rules::new(), Rules::new().agent_size(2)];
        for rules in &kinds {
            grid.warm_up_with(2000, rules, &Options::new())?;
        }
        let (orders, buildings) = Default::default();
        let mut game = Self { grid, units: Vec::new(), orders, buildings, dice: 1 };
        for rules in kinds.iter().cycle().take(UNITS).cloned() {
            let place = game.somewhere_open(&rules)?;
            game.units.push(Unit { rules, goal: place, path: vec![place], is_planning: false });
        }
        Ok(game)
    }

    pub fn tick(&mut self, now: u32) -> Result<Vec<Served>, Error> {
        for unit in self.units.iter_mut().filter(|unit| !unit.is_planning && unit.path.len() > 1) {
            unit.path.remove(0);
        }
        if now.is_multiple_of(4) {
            self.build_or_raze()?;
        }
        if now.is_multiple_of(30) {
            for unit in (now as usize..now as usize + 30).map(|number| number % UNITS) {
                self.units[unit].goal = self.somewhere_open(&self.units[unit].rules.clone())?;
                self.order(unit, now);
            }
        }
        // A unit finds out that its way is blocked when it gets near, and then asks for a new one.
        for number in 0..UNITS {
            let Unit { rules, path, is_planning, .. } = &self.units[number];
            let ahead = &path[..path.len().min(4)];
            if !is_planning && path.len() > 1 && !self.grid.agent(rules)?.can_walk(ahead) {
                self.order(number, now);
            }
        }
        self.plan(now)
    }

    fn order(&mut self, unit: usize, now: u32) {
        self.orders.retain(|order| order.unit != unit);
        self.orders.push_back(Order { unit, given_at: now, search: None });
        self.units[unit].is_planning = true;
    }

    /// Works through the orders until the tick's expansions are spent.
    fn plan(&mut self, now: u32) -> Result<Vec<Served>, Error> {
        let (mut left, mut served) = (EXPANSIONS_A_TICK, Vec::new());
        while left > 0
            && let Some(mut order) = self.orders.pop_front()
        {
            let unit = &mut self.units[order.unit];
            let begin = || self.grid.query(unit.path[0], unit.goal).rules(&unit.rules).sliced();
            let mut search = order.search.take().map_or_else(begin, Ok)?;
            search.catch_up(&self.grid)?;
            let before = search.expanded();
            let Some(outcome) = search.resume(&self.grid, left)? else {
                self.orders.push_front(Order { search: Some(search), ..order });
                break;
            };
            left = left.saturating_sub(search.expanded() - before + EXPANSIONS_A_SEARCH);
            let (ticks_waited, cost) = (now - order.given_at, outcome.cost());
            served.push(Served { unit: order.unit, ticks_waited, cost });
            unit.path = outcome.into_path().unwrap_or_else(|| vec![unit.path[0]]);
            unit.is_planning = false;
        }
        Ok(served)
    }

    fn build_or_raze(&mut self) -> Result<(), Error> {
        if self.roll(9) < 4
            && let Some(ground) = self.buildings.pop_front()
        {
            return self.grid.set_many(ground);
        }
        let [x, y] = [(); 2].map(|()| self.roll(SIDE - 2));
        let cells = (0..9).map(|index| Cell::new(x + index % 3, y + index / 3));
        self.buildings
            .push_back(cells.filter_map(|it| Some((it, self.grid.terrain(it)?))).collect());
        self.grid.fill((x, y), (x + 2, y + 2), Terrain::WALL)
    }

    fn somewhere_open(&mut self, rules: &Rules) -> Result<Cell, Error> {
        loop {
            let cell = Cell::new(self.roll(SIDE), self.roll(SIDE));
            if self.grid.agent(rules)?.can_stand(cell) {
                return Ok(cell);
            }
        }
    }

    fn roll(&mut self, sides: i32) -> i32 {
        self.dice = self.dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.dice >> 33) as i32 % sides
    }
}

fn main() -> Result<(), Error> {
    let (mut game, mut times, mut waits) = (Game::new()?, Vec::new(), Vec::new());
    for now in 0..TICKS {
        let started = Instant::now();
        let served = game.tick(now)?;
        times.push(started.elapsed());
        for Served { unit, ticks_waited, cost } in served {
            waits.push(ticks_waited);
            if cost.is_none() {
                println!("tick {now}: unit {unit} has no way to its goal");
            }
        }
    }
    times.sort();
    println!(
        "{} orders served, each within {} ticks",
        waits.len(),
        waits.iter().max().unwrap_or(&0)
    );
    println!("99 ticks in 100 took at most {:.1?}", times[times.len() * 99 / 100]);
    Ok(())
}
