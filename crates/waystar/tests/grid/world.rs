//! Hexagons, links, barriers, turns and slopes, written for plainness and with none of the library's tables.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use fastrand::Rng;
use waystar::grid::{Cell, Charge, Diagonal, Grid, Hex, Link, Rules, SlopeCost, Wrap};

use crate::model::{Model, WALL, one_of};

/// A direction in the plane, in half cells. It is `None` before the first step.
pub type Facing = Option<[i32; 2]>;

#[derive(Clone, Debug)]
pub struct World {
    pub map: Model,
    pub hex: Option<Hex>,
    pub wrap: Option<Wrap>,
    pub size: [f64; 2],
    pub links: Vec<Link>,
    pub barred: HashSet<[Cell; 2]>,
    pub heights: HashMap<Cell, f64>,
    /// These three hold for one query.
    pub avoided: HashSet<Cell>,
    pub extra: HashMap<Cell, f64>,
    pub zones: HashSet<Cell>,
}

impl World {
    /// Any mix that the library has to honour.
    pub fn new(random: &mut Rng) -> Self {
        let has = |random: &mut Rng| random.usize(..3) == 0;
        let hex = has(random).then(|| one_of(random, Hex::ALL));
        let wrap = has(random).then(|| one_of(random, Wrap::ALL));
        let has_barriers = has(random);
        let (mut rules, mut size) = (Rules::new().charge(one_of(random, Charge::ALL)), [1.0; 2]);
        if hex.is_none() {
            rules = rules.diagonal(one_of(random, Diagonal::ALL));
        }
        if hex.is_none() && wrap.is_none() && !has_barriers {
            size = one_of(random, &[[1.0, 1.0], [2.0, 2.0], [1.0, 1.5], [1.25, 0.5]]);
            rules = match random.usize(..6) {
                0 => rules.agent_size(2),
                1 => rules.agent_radius(1.3),
                2 => rules.clearance(3.1, 2.0).agent_radius(1.0),
                3 => rules.clearance(2.5, 4.0),
                _ => rules,
            };
        }
        if size[0] == size[1] && has(random) {
            let (straight, diagonal) = one_of(random, &[(1., 1.), (10., 14.), (3., 2.), (1., 5.)]);
            rules = rules.step_costs(straight, diagonal);
        }
        if has(random) {
            rules = rules.turn_cost(one_of(random, &[0.3, 1.0, 25.0]));
        }
        let has_heights = has(random);
        for _ in 0..2 * usize::from(has_heights) {
            rules = match random.usize(..4) {
                0 => rules.max_slope(0.43),
                1 => rules.climb_cost(3.0, 0.5),
                2 => rules.slope_cost(SlopeCost::TOBLER),
                _ => rules.slope_cost(SlopeCost::table([(-0.61, 3.0), (-0.1, 0.5), (0.53, 4.0)])),
            };
        }
        if random.bool() {
            rules = rules.without_links("ladder");
        }
        let [width, height] = [(); 2].map(|()| one_of(random, &[4, 6, 10, 16, 22]));
        let terrain = one_of(random, &[[1.0; 3], [1.0, 3.0, 8.0], [0.37, 1.0, 2.5]]);
        let walls = one_of(random, &[0.0, 0.04, 0.12, 0.3]);
        let cost = |_| if random.f64() < walls { WALL } else { one_of(random, &terrain) };
        let map = Model { width, height, costs: (0..width * height).map(cost).collect(), rules };
        let heights = map.cells().filter(|_| has_heights).map(|at| (at, random.f64())).collect();
        let (links, barred, avoided, extra, zones) = Default::default();
        let mut world =
            Self { map, hex, wrap, size, links, barred, heights, avoided, extra, zones };
        for _ in 0..one_of(random, &[0, 0, 1, 9]) {
            world.links.push(world.any_link(random));
        }
        for _ in 0..width * height / 4 * i32::from(has_barriers) {
            let Some([from, to]) = world.any_side(random) else { continue };
            world.barred.extend([[from, to], [to, from]].into_iter().take(random.usize(1..3)));
        }
        world
    }

    pub fn any_link(&self, random: &mut Rng) -> Link {
        let [from, to] = [(); 2].map(|()| self.map.any_cell(random));
        let cost = one_of(random, &[0.0, 0.5, 3.0, 40.0]);
        match random.usize(..3) {
            0 => Link::one_way(from, to, cost),
            1 => Link::new(from, to, cost).of_kind("ladder"),
            _ => Link::new(from, to, cost),
        }
    }

    pub fn any_side(&self, random: &mut Rng) -> Option<[Cell; 2]> {
        let from = self.map.any_cell(random);
        let ([across, down], to) = random.choice(self.neighbours(from))?;
        (self.hex.is_some() || across * down == 0).then_some([from, to])
    }

    pub fn grid(&self) -> Grid {
        let mut grid = self.map.grid();
        grid.set_hex(self.hex).unwrap();
        grid.set_wrap(self.wrap).unwrap();
        grid.set_cell_size(self.size[0], self.size[1]).unwrap();
        grid.add_links(self.links.iter().copied()).unwrap();
        self.barred.iter().for_each(|&[from, to]| grid.add_one_way(to, from).unwrap());
        if !self.heights.is_empty() {
            let heights = Vec::from_iter(self.map.cells().map(|cell| self.heights[&cell]));
            grid.set_elevation(&heights).unwrap();
        }
        grid
    }

    /// A cell's centre, in half cells.
    fn centre(&self, Cell { x, y }: Cell) -> [i32; 2] {
        let [across, down] = match self.hex {
            Some(Hex::OddR) => [y & 1, 0],
            Some(Hex::EvenR) => [!y & 1, 0],
            Some(Hex::OddQ) => [0, x & 1],
            Some(_) => [0, !x & 1],
            None => [0, 0],
        };
        [2 * x + across, 2 * y + down]
    }

    fn length(&self, [across, down]: [i32; 2]) -> f64 {
        let [width, height] = match self.hex {
            Some(hex) if hex.is_in_rows() => [1.0, 0.75f64.sqrt()],
            Some(_) => [0.75f64.sqrt(), 1.0],
            None => self.size,
        };
        (f64::from(across) * width).hypot(f64::from(down) * height) / 2.0
    }

    fn wraps(&self) -> [bool; 2] {
        [Wrap::Y, Wrap::X].map(|other| self.wrap.is_some_and(|wrap| wrap != other))
    }

    /// Between two centres, the short way.
    pub fn gap(&self, one: Cell, other: Cell) -> f64 {
        self.length([0, 1].map(|axis| {
            let direct = (self.centre(one)[axis] - self.centre(other)[axis]).abs();
            let round = 2 * [self.map.width, self.map.height][axis] - direct;
            if self.wraps()[axis] { direct.min(round) } else { direct }
        }))
    }

    fn shifted(&self, cell: Cell, [across, down]: [i32; 2]) -> Cell {
        let ([x, y], [wraps_x, wraps_y]) = ([cell.x + across, cell.y + down], self.wraps());
        let x = if wraps_x { x.rem_euclid(self.map.width) } else { x };
        Cell::new(x, if wraps_y { y.rem_euclid(self.map.height) } else { y })
    }

    fn neighbours(&self, cell: Cell) -> Vec<([i32; 2], Cell)> {
        let shifts = (0..9).filter(|&index| index != 4).map(|index| [index % 3 - 1, index / 3 - 1]);
        let neighbour = |shift: [i32; 2]| {
            let there = self.centre(Cell::new(cell.x + shift[0], cell.y + shift[1]));
            let way = [0, 1].map(|axis| there[axis] - self.centre(cell)[axis]);
            let to @ Cell { x, y } = self.shifted(cell, shift);
            let is_inside = (0..self.map.width).contains(&x) && (0..self.map.height).contains(&y);
            (is_inside && (self.hex.is_none() || self.length(way) < 1.1)).then_some((way, to))
        };
        shifts.filter_map(neighbour).collect()
    }

    /// To the nearest wall or cell off the map, if that is within 7 cells.
    pub fn room(&self, cell: Cell) -> f64 {
        let shifts = (0..225).map(|index| [index % 15 - 7, index / 15 - 7]);
        let walls = shifts.filter(|&shift| self.map.cost(self.shifted(cell, shift)) == WALL);
        walls.map(|shift| self.length(shift.map(|it| 2 * it))).fold(f64::INFINITY, f64::min)
    }

    /// The cells that the agent covers from a place.
    pub fn covered(&self, place: Cell) -> Vec<Cell> {
        let (size, radius) = (self.map.rules.get_agent_size(), self.map.rules.get_agent_radius());
        let reach = -(2.0 * radius) as i32..size as i32 + (2.0 * radius) as i32;
        let shifts = reach.clone().flat_map(|y| reach.clone().map(move |x| [x, y]));
        let covers = |&[x, y]: &[i32; 2]| size > 1 || self.length([2 * x, 2 * y]) <= radius;
        shifts.filter(covers).map(|shift| self.shifted(place, shift)).collect()
    }

    pub fn is_open(&self, place: Cell) -> bool {
        let is_free = |cell: &Cell| self.map.cost(*cell) < WALL && !self.avoided.contains(cell);
        self.covered(place).iter().all(is_free)
    }

    fn terrain(&self, cell: Cell) -> f64 {
        match self.map.rules.get_clearance() {
            [0.0, _] => self.map.cost(cell),
            [range, cost] => {
                self.map.cost(cell) * (1.0 + cost * (1.0 - self.room(cell) / range).max(0.0))
            }
        }
    }

    fn passes(&self, from: Cell, way: [i32; 2], to: Cell) -> bool {
        let is_free = |from, to| !self.barred.contains(&[from, to]);
        if self.hex.is_some() || way.contains(&0) {
            return is_free(from, to);
        }
        let between = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)];
        let unbarred = between.into_iter().filter(|&at| is_free(from, at) && is_free(at, to));
        match self.map.rules.get_diagonal() {
            Diagonal::NoCorners => unbarred.filter(|&at| self.is_open(at)).count() == 2,
            Diagonal::CutCorners => unbarred.filter(|&at| self.is_open(at)).count() > 0,
            Diagonal::Always => unbarred.count() > 0,
            _ => false,
        }
    }

    fn step(&self, from: Cell, way: [i32; 2], to: Cell) -> Option<f64> {
        let (rules, steps) = (&self.map.rules, self.map.rules.get_step_costs());
        let length = match self.hex.is_some() || way.contains(&0) {
            _ if self.size[0] != self.size[1] => self.length(way),
            true => steps.straight * self.size[0],
            false => steps.diagonal * self.size[0],
        };
        let mean = || (self.terrain(from) + self.terrain(to)) / 2.0;
        let terrain = if rules.get_charge() == Charge::Mean { mean() } else { self.terrain(to) };
        let rise = self.heights.get(&to).map_or(0.0, |height| height - self.heights[&from]);
        let (slope, [up, down]) = (rise / self.length(way), rules.get_climb_cost());
        let factor = match rules.get_slope_cost().map(SlopeCost::rows) {
            None => 1.0,
            Some(None) => (3.5 * ((slope + 0.05).abs() - 0.05)).exp(),
            Some(Some(rows)) => {
                let pair = rows.windows(2).find(|pair| (pair[0].0..=pair[1].0).contains(&slope))?;
                pair[0].1 + (pair[1].1 - pair[0].1) * (slope - pair[0].0) / (pair[1].0 - pair[0].0)
            }
        };
        let cost = length * terrain * factor + (up * rise).max(-down * rise);
        (slope.abs() <= rules.get_max_slope() && self.passes(from, way, to)).then_some(cost)
    }

    pub fn network(&self) -> Network {
        let open = HashSet::<Cell>::from_iter(self.map.cells().filter(|&cell| self.is_open(cell)));
        let moves_from = |from: Cell| {
            let neighbours = self.neighbours(from).into_iter().filter(|it| open.contains(&it.1));
            let steps =
                neighbours.filter_map(|(way, to)| Some((Some(way), to, self.step(from, way, to)?)));
            let is_closed = |kind| self.map.rules.closed_links().any(|closed| Some(closed) == kind);
            let links = self.links.iter().filter(|link| !is_closed(link.kind())).flat_map(|link| {
                let ([one, other], ways) = (link.ends(), 2 - usize::from(link.is_one_way()));
                [(one, other, link.cost()), (other, one, link.cost())].into_iter().take(ways)
            });
            let links =
                links.filter(|link| link.0 == from && link.1 != from && open.contains(&link.1));
            let all = steps.chain(links.map(|(_, to, cost)| (None, to, cost)));
            (
                from,
                all.map(|(way, to, cost)| (way, to, cost + self.extra.get(&to).unwrap_or(&0.0)))
                    .collect(),
            )
        };
        let is_zone =
            |&place: &Cell| self.covered(place).iter().any(|cell| self.zones.contains(cell));
        Network {
            moves: open.iter().copied().map(moves_from).collect(),
            zones: open.iter().copied().filter(is_zone).collect(),
            turn_cost: self.map.rules.get_turn_cost(),
        }
    }
}

/// Every step and link of a world. A link has no direction.
pub struct Network {
    pub moves: HashMap<Cell, Vec<(Facing, Cell, f64)>>,
    zones: HashSet<Cell>,
    turn_cost: f64,
}

impl Network {
    fn onward(&self, cell: Cell, facing: Facing) -> impl Iterator<Item = (Cell, Facing, f64)> {
        self.moves[&cell].iter().map(move |&(way, to, cost)| {
            let turns = way.zip(facing).is_some_and(|(way, facing)| way != facing);
            let facing = way.or(facing).filter(|_| self.turn_cost > 0.0);
            (to, facing, cost + f64::from(turns) * self.turn_cost)
        })
    }

    pub fn distances(&self, start: Cell, facing: Facing) -> HashMap<Cell, f64> {
        let (mut best, mut settled) = (HashMap::new(), HashSet::new());
        let mut queue =
            BinaryHeap::from_iter(self.moves.get(&start).map(|_| Reverse((0, start, facing))));
        while let Some(Reverse((bits, cell, facing))) = queue.pop() {
            let cost = f64::from_bits(bits);
            best.entry(cell).or_insert(cost);
            if settled.insert((cell, facing)) && (cell == start || !self.zones.contains(&cell)) {
                let onward = self.onward(cell, facing);
                queue.extend(
                    onward.map(|(to, way, step)| Reverse(((cost + step).to_bits(), to, way))),
                );
            }
        }
        best
    }

    /// The least that it costs to visit these cells in order, which must be possible.
    pub fn walk(&self, path: &[Cell], facing: Facing) -> f64 {
        let mut stands = vec![(facing, 0.0)];
        for pair in path.windows(2) {
            assert!(
                pair[0] == path[0] || !self.zones.contains(&pair[0]),
                "{path:?} crosses a zone"
            );
            let onward = stands.iter().flat_map(|&(facing, cost)| {
                let moves = self.onward(pair[0], facing).filter(|it| it.0 == pair[1]);
                moves.map(move |(_, way, step)| (way, cost + step))
            });
            stands = onward.collect();
            assert!(!stands.is_empty(), "illegal step {pair:?} in {path:?}");
        }
        stands.into_iter().map(|it| it.1).fold(f64::INFINITY, f64::min)
    }
}
