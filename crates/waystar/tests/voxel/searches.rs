//! Queries, paused searches and fields, cold or with landmarks, through edits.

use fastrand::Rng;
use waystar::grid::Grid;
use waystar::voxel::{Diagonal, Goal, Moves, Query, Rules, Terrain, Volume, Voxel};
use waystar::{Algorithm, ErrorKind, Heuristic, Monitor, Options, Outcome, Status};

use crate::model::{Model, WALL};
use crate::support::{for_seeds, one_of};

fn assert_near(found: Option<f64>, expected: Option<f64>, model: &Model) {
    let [found, expected] = [found, expected].map(|cost| cost.unwrap_or(-1.0));
    let Model { sides, size, rules, links, .. } = model;
    assert!(
        (found - expected).abs() <= 1e-6 * expected.abs(),
        "{found} is not {expected}: {sides:?} {size:?} {rules:?} {links:?}"
    );
}

fn in_any_state(model: &Model, random: &mut Rng) -> Volume {
    let mut volume = model.volume();
    match random.usize(..5) {
        0 => volume.warm_up(100_000),
        1 => {
            volume.prepare().unwrap();
            let bytes = volume.to_bytes();
            volume = Volume::from_bytes(&bytes).unwrap();
            assert!(volume.index().is_some() && volume.to_bytes() == bytes);
        }
        _ => {}
    }
    volume
}

fn edit(volume: &mut Volume, model: &mut Model, random: &mut Rng) {
    let first = Voxel::from(model.sides.map(|side| random.i32(0..side)));
    let usual = model.costs[model.index(model.pick(random)).unwrap()];
    let cost = one_of(random, &[WALL, WALL, WALL, usual, usual, usual, usual, 0.125]);
    let cells = match random.usize(..9) {
        0 if !model.links.is_empty() => {
            let [one, other] = one_of(random, &model.links).ends();
            model.links.retain(|link| ![[one, other], [other, one]].contains(&link.ends()));
            return drop(volume.remove_links(one, other).unwrap());
        }
        1 => {
            model.links.push(model.any_link(random));
            return volume.add_link(model.links[model.links.len() - 1]).unwrap();
        }
        2 | 3 => {
            let cells = vec![first, model.pick(random), model.pick(random)];
            volume.set_many(cells.iter().map(|&voxel| (voxel, cost))).unwrap();
            cells
        }
        _ => {
            let last = <[i32; 3]>::from(first).map(|at| (at - random.i32(0..3)).max(0));
            volume.fill(first, last, cost).unwrap();
            let is_inside = |at: &Voxel| {
                (0..3).all(|axis| {
                    (last[axis]..=<[i32; 3]>::from(first)[axis])
                        .contains(&<[i32; 3]>::from(*at)[axis])
                })
            };
            model.voxels().filter(is_inside).collect()
        }
    };
    for voxel in cells {
        let index = model.index(voxel).unwrap();
        model.costs[index] = cost;
    }
}

struct Question {
    start: Voxel,
    targets: Vec<Voxel>,
    range: Option<f64>,
    avoided: Vec<Voxel>,
    wants_nearest: bool,
}

impl Question {
    fn new(model: &Model, random: &mut Rng) -> Self {
        let [targets, avoided] = [[1, 1, 1, 3], [0, 0, 0, 5]]
            .map(|counts| (0..one_of(random, &counts)).map(|_| model.pick(random)).collect());
        let range = (random.usize(..6) == 0).then_some(2.3);
        Self { start: model.pick(random), targets, range, avoided, wants_nearest: random.bool() }
    }

    fn query<'a>(&'a self, volume: &'a Volume) -> Query<'a> {
        let goal = self
            .range
            .map_or(Goal::any_of(&self.targets), |range| Goal::within_any(&self.targets, range));
        let query = volume.query(self.start, goal).avoid(&self.avoided);
        if self.wants_nearest { query.nearest() } else { query }
    }

    fn check(&self, model: &Model, outcome: &Outcome<Voxel>) {
        let (mut seen, is_named) =
            (model.clone(), |at| self.range.is_none() && self.targets.contains(at));
        for &voxel in self.avoided.iter().filter(|&at| *at != self.start && !is_named(at)) {
            seen.costs[model.index(voxel).unwrap()] = WALL;
        }
        let network = seen.network();
        let reached = network.distances(self.start);
        let gap = |voxel| self.targets.iter().map(|&to| model.gap(voxel, to)).fold(WALL, f64::min);
        let nearest = reached.keys().map(|&voxel| gap(voxel)).fold(WALL, f64::min);
        let (status, within) = match self.range.unwrap_or(0.0) {
            range if nearest <= range => (Status::Found, range),
            _ if self.wants_nearest && nearest < WALL => (Status::Partial, nearest + 1e-9),
            _ => return assert_eq!(outcome.status(), Status::Unreachable),
        };
        let (path, ends) = (outcome.best_path(), reached.iter().filter(|it| gap(*it.0) <= within));
        assert_near(outcome.cost(), ends.map(|it| *it.1).reduce(f64::min), model);
        assert_near(outcome.cost(), Some(network.walk(path)), model);
        assert!(outcome.status() == status && outcome.is_optimal());
        assert!(path[0] == self.start && gap(path[path.len() - 1]) <= within);
    }
}

#[test]
fn every_mix_is_cheapest_through_edits() {
    for_seeds(400, |random| {
        let mut model = Model::new(random);
        let mut volume = in_any_state(&model, random);
        for round in 0..5 {
            let (question, options) = (Question::new(&model, random), Options::new());
            let options = match random.usize(..10) {
                0 => options.algorithm(one_of(random, &[Algorithm::AStar, Algorithm::Dijkstra])),
                1 => options.heuristic(one_of(
                    random,
                    &[Heuristic::Octile, Heuristic::Euclidean, Heuristic::Chebyshev],
                )),
                _ => options,
            };
            question.check(&model, &question.query(&volume).options(&options).run().unwrap());
            (0..round).for_each(|_| edit(&mut volume, &mut model, random));
        }
    });
}

#[test]
fn the_fast_engine_reaches_every_voxel_at_its_true_cost() {
    for_seeds(150, |random| {
        let mut model = Model { size: [1.0; 3], links: Vec::new(), ..Model::new(random) };
        if random.usize(..4) > 0 {
            model.costs.iter_mut().filter(|cost| **cost < WALL).for_each(|cost| *cost = 1.0);
        }
        let (volume, start) = (in_any_state(&model, random), model.pick(random));
        let reached = model.network().distances(start);
        for goal in model.voxels().step_by(3) {
            assert_near(
                volume.find_path(start, goal).unwrap().cost(),
                reached.get(&goal).copied(),
                &model,
            );
        }
    });
}

#[test]
fn paused_searches_and_fields_follow_edits() {
    for_seeds(200, |random| {
        let mut model = Model::new(random);
        let (mut volume, question) = (in_any_state(&model, random), Question::new(&model, random));
        let (point, other) = (question.start, question.targets[0]);
        let mut search = question.query(&volume).sliced().unwrap();
        let mut fields =
            [volume.field_from([point]), volume.field_to([point])].map(|it| it.sliced().unwrap());
        for _ in 0..5 {
            let slice = one_of(random, &[2, 30, 900]);
            search.resume(&volume, slice).unwrap();
            fields.iter_mut().for_each(|field| _ = field.resume(&volume, slice).unwrap());
            edit(&mut volume, &mut model, random);
            search.catch_up(&volume).unwrap();
            fields.iter_mut().for_each(|field| field.catch_up(&volume).unwrap());
        }
        question.check(&model, &search.resume(&volume, u64::MAX).unwrap().unwrap());
        fields.iter_mut().for_each(|field| field.repair(&volume).unwrap());
        let (network, agent) = (model.network(), volume.agent(volume.rules()).unwrap());
        let (reached, back) =
            (network.distances(point), network.distances(other).get(&point).copied());
        for voxel in model.voxels() {
            assert_near(fields[0].cost(voxel), reached.get(&voxel).copied(), &model);
            assert_eq!(agent.can_stand(voxel), model.is_open(voxel));
        }
        assert_near(fields[1].path(other).map(|path| network.walk(&path)), back, &model);
        let matrix = agent.cost_matrix([other], [point], &Monitor::new()).unwrap();
        assert_near(Some(matrix[0][0]).filter(|&cost| cost < WALL), back, &model);
    });
}

#[test]
fn what_cannot_work_is_refused_by_name() {
    let mut volume = Volume::new(3, 3, 3).unwrap();
    let plain = Rules::new;
    let mixes = [
        (plain().turn_cost(1.0), "turn cost"),
        (plain().agent_size(2), "size"),
        (plain().clearance(2.0, 1.0), "clearance"),
        (plain().step_costs(10.0, 14.0), "step costs"),
        (plain().diagonal(Diagonal::CutCorners), "cut-corners"),
    ];
    for (rules, name) in mixes {
        assert!(volume.agent(&rules).unwrap_err().to_string().contains(name), "{name}");
    }
    assert!(Grid::new(3, 3).unwrap().agent(&plain().moves(Moves::Faces)).is_err());
    assert_eq!(Volume::new(1024, 1024, 257).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(volume.set((0, 3, 0), Terrain::WALL).unwrap_err().kind(), ErrorKind::OutOfBounds);
    volume.set((1, 0, 2), "lava").unwrap();
    let error = volume.find_path((0, 0, 0), (1, 1, 1)).unwrap_err();
    assert!(
        error.voxel() == Some(Voxel::new(1, 0, 2)) && error.to_string().contains("1,0,2"),
        "{error}"
    );
}
