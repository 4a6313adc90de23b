use fastrand::Rng;
use waystar::grid::{Grid, Point, Terrain};
use waystar::{Algorithm, Monitor};

use crate::model::{Model, for_seeds, point};

fn ask(model: &Model, grids: &[&Grid], random: &mut Rng) {
    let start = model.pick(random);
    let goals = Vec::from_iter(
        (0..random.choice([1, 1, 1, 1, 3, 12]).unwrap()).map(|_| model.pick(random)),
    );
    let points: Vec<Point> = goals.iter().map(|&goal| point(goal)).collect();
    let find = |grid: &&Grid| grid.any_angle().find_path_to_any(point(start), &points).unwrap();
    model.check(start, &goals, &Vec::from_iter(grids.iter().map(find)));
}

/// Each index that the map can have, down to one with room only for a few landmarks.
fn prepared(model: &Model) -> [Grid; 3] {
    let mut grid = model.grid();
    grid.prepare_any_angle().unwrap();
    let shrunk = |grid: &Grid, most: usize| {
        let budget = most.min(grid.any_angle_index().unwrap().bytes.saturating_sub(1));
        let mut grid = model.grid();
        grid.prepare_any_angle_within(budget as u64, &Monitor::new()).unwrap();
        assert!(grid.any_angle_index().unwrap().bytes <= budget);
        grid
    };
    // One byte less drops the lists of what each cell sees, and one less again the labels.
    let labels = shrunk(&grid, usize::MAX);
    let landmarks = shrunk(&labels, 40 * grid.any_angle_index().unwrap().nodes);
    assert_eq!(grid.any_angle_index().unwrap().kind, "taut-labels");
    assert_eq!(landmarks.any_angle_index().unwrap().kind, "corner-landmarks");
    [grid, labels, landmarks].map(|grid| Grid::from_bytes(&grid.to_bytes()).unwrap())
}

#[test]
fn live_and_prepared_lines_are_legal_and_shortest() {
    for_seeds(400, |random| {
        let model = Model::random(random);
        let [lookouts, labels, landmarks] = &prepared(&model);
        let grids = [&model.grid(), lookouts, labels, landmarks];
        (0..20).for_each(|_| ask(&model, &grids, random));
    });
}

#[test]
fn lines_follow_edits() {
    for_seeds(150, |random| {
        let mut model = Model::random(random);
        let mut grid = model.grid();
        if random.bool() {
            grid.prepare_any_angle().unwrap();
        }
        for _ in 0..15 {
            if random.bool() {
                grid.any_angle().warm_up().unwrap();
            }
            let (area, is_wall) = (model.area(random, 2), random.usize(..3) == 0);
            let [first, last] = area.map(|cell| cell.map(|place| place as i32));
            model.fill(area, is_wall);
            grid.fill(first, last, if is_wall { Terrain::WALL } else { Terrain::FLOOR }).unwrap();
            (0..4).for_each(|_| ask(&model, &[&grid], random));
        }
    });
}

/// Too large for the model, so the engines are held against each other.
#[test]
fn the_engines_agree_on_larger_maps() {
    for_seeds(6, |random| {
        let mut model = Model { width: 150, height: 90, walls: vec![false; 150 * 90], size: 1 };
        let longest = random.choice([1, 3, 12]).unwrap();
        for _ in 0..500 / longest {
            let area = model.area(random, longest);
            model.fill(area, true);
        }
        let [lookouts, labels, landmarks] = prepared(&model);
        let grids = [model.grid(), lookouts, labels, landmarks];
        for _ in 0..300 {
            let [start, goal] = [(); 2].map(|()| point(model.pick(random)));
            let outcomes =
                grids.each_ref().map(|grid| grid.any_angle().find_path(start, goal).unwrap());
            let back = grids[0].any_angle().find_path(goal, start).unwrap().cost().unwrap_or(-1.0);
            for outcome in &outcomes {
                assert!((outcome.cost().unwrap_or(-1.0) - back).abs() < 1e-10, "{start} to {goal}");
            }
            assert_eq!(
                outcomes.map(|outcome| outcome.algorithm() == Algorithm::Prepared),
                [false, true, true, true]
            );
        }
    });
}
