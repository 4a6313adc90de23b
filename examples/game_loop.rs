//! A game loop: a tank that plans a little in each frame, a squad of soldiers who share one field,
//! and a door that shuts in front of them.
//!
//! Run it with `cargo run --example game_loop`.

use waystar::Error;
use waystar::grid::{Cell, Field, Grid, Map, Rules, SlicedSearch, Terrain};

const LEVEL: &str = "\
..............#...............
..............#...............
..............................
..............................
..............#.......~~......
....ff........#......~~~~.....
...ffff.......#......~~~~.....
...ffff.......#.......~~......
....ff........#...............
.............~~~..............
.............~~~..............
..............#...............
..............................
..............................
";
const BASE: Cell = Cell::new(27, 2);
const DOOR: [Cell; 2] = [Cell::new(14, 2), Cell::new(14, 3)];
const DOOR_SHUTS: u32 = 8;
const EXPANSIONS_A_FRAME: u64 = 40;

/// None of this borrows the grid, so it could be a component.
struct Tank {
    rules: Rules,
    place: Cell,
    orders: Orders,
}

enum Orders {
    Waiting,
    Planning(Box<SlicedSearch>),
    /// The cells to come, the tank's own first.
    Driving(Vec<Cell>),
}

impl Tank {
    fn update(&mut self, grid: &Grid, frame: u32) -> Result<(), Error> {
        match &mut self.orders {
            Orders::Waiting => {
                let search = grid.query(self.place, BASE).rules(&self.rules).sliced()?;
                self.orders = Orders::Planning(Box::new(search));
            }
            Orders::Planning(search) => {
                if let Some(outcome) = search.resume(grid, EXPANSIONS_A_FRAME)? {
                    println!("{frame:3}: the tank has a plan, after {} cells", outcome.expanded());
                    self.orders = outcome.into_path().map_or(Orders::Waiting, Orders::Driving);
                }
            }
            Orders::Driving(path) if path.len() > 1 => {
                path.remove(0);
                self.place = path[0];
            }
            Orders::Driving(_) => {}
        }
        Ok(())
    }

    /// After an edit a paused search is out of date, and a path may be.
    fn reconsider(&mut self, grid: &Grid) -> Result<(), Error> {
        let agent = grid.agent(&self.rules)?;
        if !matches!(&self.orders, Orders::Driving(path) if agent.can_walk(path)) {
            self.orders = Orders::Waiting;
        }
        Ok(())
    }
}

/// One search serves the whole squad, however large.
struct Squad {
    rules: Rules,
    places: Vec<Cell>,
    field: Field,
}

impl Squad {
    fn new(grid: &Grid, rules: Rules, places: Vec<Cell>) -> Result<Self, Error> {
        let field = grid.field_to([BASE]).rules(&rules).run()?;
        Ok(Self { rules, places, field })
    }

    fn update(&mut self, grid: &Grid, frame: u32) -> Result<(), Error> {
        if !self.field.is_current(grid) {
            println!("{frame:3}: the squad gets a new field");
            self.field = grid.field_to([BASE]).rules(&self.rules).run()?;
        }
        for place in &mut self.places {
            *place = self.field.next_step(*place).unwrap_or(*place);
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = Map::from_bytes(LEVEL.as_bytes())?.into_grid();
    let tracked = Rules::new().agent_size(2).cost('f', 6.0).wall('~');
    let on_foot = Rules::new().cost('f', 1.5).cost('~', 2.0);
    let mut tank = Tank { rules: tracked, place: Cell::new(0, 1), orders: Orders::Waiting };
    let mut squad = Squad::new(&grid, on_foot, (3..9).map(|y| Cell::new(0, y)).collect())?;

    for frame in 0..200 {
        if frame == DOOR_SHUTS {
            println!("{frame:3}: the door shuts");
            grid.fill(DOOR[0], DOOR[1], Terrain::WALL)?;
            tank.reconsider(&grid)?;
        }
        tank.update(&grid, frame)?;
        squad.update(&grid, frame)?;
        if tank.place == BASE && squad.places.iter().all(|&place| place == BASE) {
            println!("{frame:3}: everyone is at the base");
            return Ok(());
        }
    }
    Err("not everyone has reached the base".into())
}
