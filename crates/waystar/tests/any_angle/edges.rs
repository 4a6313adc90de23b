use waystar::grid::{Frame, Grid, Map, Point, Rules, Terrain, read_point_queries};
use waystar::{Algorithm, ErrorKind, Options, Reason};

use crate::model::{Model, for_seeds, point};

const AROUND: f64 = 1.0 + 3.0 * std::f64::consts::SQRT_2;

fn art(text: &str) -> Grid {
    Map::from_bytes(text.as_bytes()).unwrap().into_grid()
}

fn walled() -> Grid {
    art("..#..\n..#..\n.....\n")
}

fn cost(grid: &Grid) -> f64 {
    grid.any_angle().find_path((0.0, 0.0), (4.0, 0.0)).unwrap().cost().unwrap()
}

#[test]
fn ends_get_what_cells_would() {
    let grid = art(".#\n#.\n");
    let find = |start: (f64, f64), goal: (f64, f64)| grid.any_angle().find_path(start, goal);
    for outside in [(f64::NAN, 0.0), (0.0, f64::INFINITY), (1.5, 1.0), (-0.51, 0.0)] {
        assert_eq!(find((0.0, 0.0), outside).unwrap_err().kind(), ErrorKind::OutOfBounds);
    }
    let reason = |start, goal| find(start, goal).unwrap().reason();
    assert_eq!(reason((0.5, 0.0), (0.0, 0.0)), Some(Reason::StartBlocked));
    assert_eq!(reason((0.0, 0.0), (0.0, 0.5)), Some(Reason::GoalBlocked));
    assert_eq!(reason((0.0, 0.0), (0.5, 0.5)), Some(Reason::Disconnected));
    assert_eq!(find((0.1, 0.2), (0.1, 0.2)).unwrap().path(), Some(&[Point::new(0.1, 0.2)][..]));
}

#[test]
fn a_length_is_priced_by_the_step_the_terrain_and_the_frame() {
    let mut grid = walled();
    grid.set_rules(Rules::new().step_costs(10.0, 14.0).cost('.', 3.0));
    grid.set_frame(Some(Frame::new(0.5, [0.0, 0.0], 0.0).unwrap()));
    assert!((cost(&grid) - 15.0 * AROUND).abs() < 1e-12);
}

#[test]
fn terrain_of_several_costs_is_refused_only_while_it_is_there() {
    // The wider map has more terrains than a byte can tell apart.
    for width in [5, 400] {
        let mut grid = Grid::from_fn(width, 1, |cell| f64::from(cell.x + 1)).unwrap();
        let error = grid.any_angle().find_path((0.0, 0.0), (4.0, 0.0)).unwrap_err();
        assert_eq!((error.kind(), error.subject()), (ErrorKind::Unsupported, Some("terrain")));
        assert!(grid.prepare_any_angle().is_err());
        (0..width as i32).for_each(|x| grid.set((x, 0), 2.0).unwrap());
        assert_eq!(cost(&grid), 8.0);
    }
}

#[test]
fn limits_hold_live_and_prepared() {
    let mut grid = walled();
    for _ in 0..2 {
        let find =
            |options: Options| grid.any_angle().options(&options).find_path((0.0, 0.0), (4.0, 0.0));
        assert!(find(Options::new().max_cost(AROUND)).unwrap().path().is_some());
        assert!(find(Options::new().max_cost(AROUND - 0.01)).unwrap().path().is_none());
        let refusal = find(Options::new().algorithm(Algorithm::Greedy)).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Unsupported);
        grid.prepare_any_angle().unwrap();
    }
}

#[test]
fn queries_are_real_points_and_a_scenario_names_cells() {
    let read = |text: &str| read_point_queries(text.as_bytes(), &walled(), Point::new(-0.5, -0.5));
    let goal = |text| read(text).unwrap().rows()[0].goal();
    assert_eq!(goal("from_x;from_y;to_x;to_y\n0;0;3,25;1\n"), Point::new(3.25, 1.0));
    assert_eq!(goal("version 1\n0 a.map 5 3 0 0 4 1 5\n"), Point::new(3.5, 0.5));
    assert_eq!(read("0,0,1,1\n0,0,4.5,1\n").unwrap_err().line(), Some(2));
}

#[test]
fn an_index_is_stored_and_serves_only_what_it_was_built_for() {
    let mut grid = walled();
    grid.prepare_any_angle().unwrap();
    grid.prepare().unwrap();
    let mut loaded = Grid::from_bytes(&grid.to_bytes()).unwrap();
    assert_eq!((loaded.any_angle_index(), loaded.index()), (grid.any_angle_index(), grid.index()));
    let flying = Rules::new().cost('#', 1.0);
    let flight = loaded.any_angle().rules(&flying).find_path((0.0, 0.0), (4.0, 0.0)).unwrap();
    assert_eq!(flight.cost(), Some(4.0));
    loaded.set((2, 0), Terrain::FLOOR).unwrap();
    assert_eq!((loaded.any_angle_index(), cost(&loaded)), (None, 4.0));
}

#[test]
fn nonsense_under_a_right_checksum_does_no_harm() {
    let answered = std::cell::Cell::new(0);
    for_seeds(30, |random| {
        let model = Model::random(random);
        let mut grid = model.grid();
        let budget = random.choice([300, 1 << 20]).unwrap();
        grid.prepare_any_angle_within(budget, &waystar::Monitor::new()).unwrap();
        let bytes = grid.to_bytes();
        let body = bytes.len() - 4;
        for _ in 0..100 {
            let mut forged = bytes.clone();
            let values = [random.u32(..40), random.u32(..), u32::MAX, 0x7ff0_0000, 0xfff0_0000];
            let value = random.choice(values).unwrap().to_le_bytes();
            forged[4 * random.usize(..body / 4)..][..4].copy_from_slice(&value);
            let checksum = crc32fast::hash(&forged[..body]).to_le_bytes();
            forged[body..].copy_from_slice(&checksum);
            let Ok(grid) = Grid::from_bytes(&forged) else { continue };
            for _ in 0..5 {
                let [start, goal] = [(); 2].map(|()| point(model.pick(random)));
                let is_answered = grid.any_angle().find_path(start, goal).is_ok();
                answered.set(answered.get() + usize::from(is_answered));
            }
        }
    });
    assert!(answered.get() > 1000);
}
