//! Every mix of shapes and steps, with edits, against the plain model.

use std::collections::HashMap;

use fastrand::Rng;
use waystar::grid::{
    Cell, CellCosts, CellSet, Diagonal, Field, Goal, Grid, Heading, Hex, Link, Rules, SlopeCost,
    Wrap,
};
use waystar::{Algorithm, ErrorKind, Options, Outcome, Status};

use crate::model::{WALL, for_seeds, one_of};
use crate::world::{Facing, World};

pub fn assert_near(found: f64, expected: f64, world: &World) {
    let is_near = (found - expected).abs() <= 1e-6 * expected.abs().max(1.0);
    assert!(is_near, "{found} is not {expected} in {world:?}");
}

fn in_any_state(world: &World, random: &mut Rng) -> Grid {
    let mut grid = world.grid();
    match random.usize(..4) {
        0 => grid.warm_up(100_000),
        1 => grid.prepare().unwrap(),
        2 => {
            grid.prepare().unwrap();
            grid = Grid::from_bytes(&grid.to_bytes()).unwrap();
            assert!(grid.index().is_some());
        }
        _ => {}
    }
    grid
}

fn edit(grid: &mut Grid, world: &mut World, random: &mut Rng) {
    let cell = world.map.any_cell(random);
    match (random.usize(..6), world.any_side(random).filter(|_| !world.barred.is_empty())) {
        (0, _) => {
            world.links.push(world.any_link(random));
            grid.add_link(world.links[world.links.len() - 1]).unwrap();
        }
        (1, _) if !world.links.is_empty() => {
            let [one, other] = one_of(random, &world.links).ends();
            world.links.retain(|link| ![[one, other], [other, one]].contains(&link.ends()));
            assert!(!grid.remove_links(other, one).unwrap().is_empty());
        }
        (2, Some([from, to])) => {
            world.barred.extend([[from, to], [to, from]]);
            grid.add_barrier(from, to).unwrap();
        }
        (3, Some([from, to])) => {
            world.barred.retain(|&side| side != [from, to] && side != [to, from]);
            grid.remove_barrier(from, to).unwrap();
        }
        (4, _) if !world.heights.is_empty() => {
            world.heights.insert(cell, random.f64());
            grid.set_elevation_at(cell, world.heights[&cell]).unwrap();
        }
        _ => {
            world.map.set(cell, one_of(random, &[WALL, WALL, 1.0, 1.0, 1.0, 0.25]));
            grid.set(cell, world.map.cost(cell)).unwrap();
        }
    }
}

/// A query with some mix of goals, hindrances, a heading and `nearest`.
struct Question {
    start: Cell,
    targets: Vec<Cell>,
    range: Option<f64>,
    heading: Option<(Heading, [i32; 2])>,
    avoided: Vec<Cell>,
    extra: HashMap<Cell, f64>,
    zones: Vec<Cell>,
    wants_nearest: bool,
}

impl Question {
    fn new(world: &World, random: &mut Rng) -> Self {
        let mut some = |counts: &[usize]| {
            Vec::from_iter((0..one_of(random, counts)).map(|_| world.map.any_cell(random)))
        };
        let [targets, avoided, dear, zones] =
            [[1, 1, 1, 3], [0, 0, 0, 4], [0, 0, 0, 30], [0, 0, 0, 5]].map(|counts| some(&counts));
        let heading = match world.hex {
            Some(hex) if !hex.is_in_rows() => (Heading::South, [0, 2]),
            _ => (Heading::West, [-2, 0]),
        };
        Self {
            start: world.map.pick(random),
            targets,
            range: (random.usize(..4) == 0).then(|| one_of(random, &[0.0, 1.01, 2.6])),
            heading: (random.usize(..4) == 0).then_some(heading),
            avoided,
            extra: dear.into_iter().map(|cell| (cell, 7.0 * random.f64())).collect(),
            zones,
            wants_nearest: random.bool(),
        }
    }

    fn ask<T>(
        &self,
        grid: &Grid,
        options: &Options,
        run: impl FnOnce(waystar::grid::Query<'_, 'static>) -> T,
    ) -> T {
        let targets = self.targets.iter().copied();
        let goal =
            self.range.map_or(Goal::any_of(targets.clone()), |it| Goal::within_any(targets, it));
        let (extra, zones) =
            (CellCosts::from_iter(self.extra.clone()), CellSet::from_iter(&self.zones));
        let mut query = grid.query(self.start, goal).options(options).avoid(&self.avoided);
        query = if self.extra.is_empty() { query } else { query.extra_costs(&extra) };
        query = if self.zones.is_empty() { query } else { query.zones(&zones) };
        query = if self.wants_nearest { query.nearest() } else { query };
        run(self.heading.into_iter().fold(query, |query, (heading, _)| query.facing(heading)))
    }

    fn check(&self, world: &World, outcome: &Outcome<Cell>) {
        let is_exempt =
            |cell| cell == self.start || self.range.is_none() && self.targets.contains(&cell);
        let world = &World {
            avoided: self.avoided.iter().copied().filter(|&cell| !is_exempt(cell)).collect(),
            extra: self.extra.clone(),
            zones: self.zones.iter().copied().collect(),
            ..world.clone()
        };
        let (network, facing): (_, Facing) = (world.network(), self.heading.map(|it| it.1));
        let reached = network.distances(self.start, facing);
        let gap = |cell| self.targets.iter().map(|&to| world.gap(cell, to)).fold(WALL, f64::min);
        let nearest = reached.keys().map(|&cell| gap(cell)).fold(WALL, f64::min);
        let (status, within) = match self.range.unwrap_or(0.0) {
            range if nearest <= range => (Status::Found, range),
            _ if self.wants_nearest && nearest < WALL => (Status::Partial, nearest + 1e-9),
            _ => return assert_eq!(outcome.status(), Status::Unreachable, "{world:?}"),
        };
        assert_eq!(
            (outcome.status(), outcome.is_optimal()),
            (status, true),
            "{outcome:?} in {world:?}"
        );
        let (path, ends) = (outcome.best_path(), reached.iter().filter(|it| gap(*it.0) <= within));
        assert!(
            path[0] == self.start && gap(path[path.len() - 1]) <= within,
            "{path:?} in {world:?}"
        );
        assert_near(outcome.cost().unwrap(), network.walk(path, facing), world);
        assert_near(outcome.cost().unwrap(), ends.map(|it| *it.1).fold(WALL, f64::min), world);
    }
}

#[test]
fn every_mix_is_cheapest_through_edits() {
    for_seeds(500, |random| {
        let mut world = World::new(random);
        let mut grid = in_any_state(&world, random);
        for round in 0..6 {
            let question = Question::new(&world, random);
            let algorithms =
                [Algorithm::Auto, Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra];
            let options = Options::new().algorithm(one_of(random, &algorithms));
            let is_watched = random.usize(..6) == 0;
            let outcome = question.ask(&grid, &options, |query| match is_watched {
                true => query.run_observed(|_| {}),
                false => query.run(),
            });
            question.check(&world, &outcome.unwrap());
            (0..round / 2 * 2).for_each(|_| edit(&mut grid, &mut world, random));
        }
    });
}

#[test]
fn paused_searches_follow_links_barriers_and_heights() {
    for_seeds(400, |random| {
        let mut world = World::new(random);
        let (mut grid, question) = (in_any_state(&world, random), Question::new(&world, random));
        let mut search = question.ask(&grid, &Options::new(), |query| query.sliced().unwrap());
        for _ in 0..6 {
            search.resume(&grid, one_of(random, &[2, 15, 80])).unwrap();
            (0..2).for_each(|_| edit(&mut grid, &mut world, random));
            search.catch_up(&grid).unwrap();
        }
        question.check(&world, &search.resume(&grid, u64::MAX).unwrap().unwrap());
    });
}

#[test]
fn fields_and_matrices_hold_in_every_world() {
    for_seeds(250, |random| {
        let mut world = World::new(random);
        let (mut grid, leads_to_points) = (in_any_state(&world, random), random.bool());
        let points =
            [0.0, one_of(random, &[0.0, -4.5, 3.0])].map(|value| (world.map.pick(random), value));
        let query = if leads_to_points {
            grid.field_to_goals(points)
        } else {
            grid.field_from_starts(points)
        };
        let mut field = query.run().unwrap();
        for _ in 0..2 {
            let (cells, network) = ([(); 4].map(|()| world.map.pick(random)), world.network());
            let cost = |from, to| network.distances(from, None).get(&to).copied().unwrap_or(WALL);
            let matrix = grid.cost_matrix(cells, [points[0].0]).unwrap();
            for (cell, row) in cells.into_iter().zip(matrix) {
                let [expected, found] = [cost(cell, points[0].0), row[0]].map(|it| it.min(1e30));
                assert_near(found, expected, &world);
                let ways = points.map(|(at, value)| {
                    value + if leads_to_points { cost(cell, at) } else { cost(at, cell) }
                });
                hold_cell(&field, &grid, &world, cell, ways, points.map(|point| point.1));
            }
            (0..4).for_each(|_| edit(&mut grid, &mut world, random));
            field.repair(&grid).unwrap();
        }
    });
}

fn hold_cell(
    field: &Field,
    grid: &Grid,
    world: &World,
    cell: Cell,
    ways: [f64; 2],
    values: [f64; 2],
) {
    let best = ways[0].min(ways[1]);
    let Some(cost) = field.cost(cell) else { return assert_eq!(best, WALL, "{cell} in {world:?}") };
    let (source, path) = (field.source(cell).unwrap(), field.path(cell).unwrap());
    for found in [cost, ways[source], world.network().walk(&path, None) + values[source]] {
        assert_near(found, best, world);
    }
    assert!(field.sources().any(|it| it == (cell, source)));
    let steps = field.steps(grid, cell).unwrap();
    if let Some(next) = field.next_step(cell) {
        assert!(steps[0].0 == next && steps.iter().all(|step| step.1 >= best - 1e-6), "{steps:?}");
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut grid = Grid::new(5, 3).unwrap();
    let before = grid.to_bytes();
    let refusals = [
        grid.add_links([Link::new((0, 0), (1, 1), 1.0), Link::new((0, 0), (5, 0), 1.0)]),
        grid.add_link(Link::new((0, 0), (4, 0), -1.0)),
        grid.add_link(Link::new((0, 0), (4, 0), f64::NAN)),
        grid.add_barrier((0, 0), (1, 1)),
        grid.add_one_way((0, 0), (4, 0)),
        grid.set_exits(&[0; 14]),
        grid.set_elevation(&[0.0; 14]),
        grid.set_elevation(&[[WALL; 14].as_slice(), &[f64::NAN]].concat()),
        grid.set_cell_size(0.0, 1.0),
    ];
    assert!(refusals.iter().all(Result::is_err) && grid.to_bytes() == before, "{refusals:?}");
    grid.set_hex(Some(Hex::OddR)).unwrap();
    assert!(grid.set_wrap(Some(Wrap::Y)).unwrap_err().to_string().contains("even"));
    let mixes = [
        (Rules::new().agent_size(2), "size"),
        (Rules::new().diagonal(Diagonal::Always), "diagonal"),
    ];
    for (rules, word) in mixes {
        let error = grid.agent(&rules).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unsupported && error.to_string().contains(word),
            "{error}"
        );
    }
    assert!(grid.agent(&Rules::new().slope_cost(SlopeCost::TOBLER)).is_err());
}

#[test]
fn exits_hold_the_same_barriers() {
    for_seeds(60, |random| {
        let world = World::new(random);
        let (grid, mut copy) =
            (world.grid(), World { barred: Default::default(), ..world.clone() }.grid());
        copy.set_exits(&grid.exits()).unwrap();
        assert_eq!(world.barred, copy.barred_steps().collect());
    });
}

#[test]
fn hexagons_convert_both_ways() {
    for (&hex, index) in Hex::ALL.iter().flat_map(|hex| (0..49).map(move |index| (hex, index))) {
        let cell = Cell::new(index % 7 - 3, index / 7 - 3);
        let [x, y] = hex.to_pixel(cell, 20.0);
        assert_eq!(
            [hex.from_axial(hex.to_axial(cell)), hex.from_pixel([x + 7.0, y - 7.0], 20.0)],
            [cell; 2]
        );
    }
}
