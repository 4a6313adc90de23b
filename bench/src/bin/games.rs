//! What a game or a robot does besides long queries on a fixed map, on generated maps.

use std::f64::consts::SQRT_2;

use waystar::grid::{Cell, Grid, MapKind, Rules, Terrain, generate};
use waystar::{Algorithm, Options};
use waystar_bench::{RUNS, Result, check_cost, is_selected, median, timed};

const SIDE: u32 = 1024;
/// One in this many answers is checked against Dijkstra's algorithm on a grid that is built anew.
const CHECK_EVERY: usize = 50;

fn main() -> Result {
    if is_selected("loop") {
        println!("| map | agent | reach | query, µs | edit and query, µs | allowed, µs |");
        println!("|---|---|--:|--:|--:|--:|");
        let mut maps =
            vec![("boulders".to_owned(), boulders()?, 1), ("boulders".to_owned(), boulders()?, 3)];
        for &kind in MapKind::ALL {
            maps.push((kind.to_string(), generate(kind, SIDE, SIDE, 1)?.into_grid(), 1));
        }
        for (name, mut grid, size) in maps {
            grid.set_rules(Rules::new().agent_size(size));
            game_loop(&name, grid.clone(), 16, 400)?;
            game_loop(&name, grid, SIDE as i32, 50)?;
        }
    }
    if is_selected("relabel") {
        MapKind::ALL.iter().try_for_each(|&kind| relabelling(kind))?;
    }
    if is_selected("short") {
        [128, 4096].into_iter().try_for_each(short_queries)?;
    }
    if is_selected("raster") {
        raster(4000)?;
    }
    Ok(())
}

/// Open country, where an edit changes the most: its row and column are long.
fn boulders() -> Result<Grid> {
    let (mut grid, mut random) = (Grid::new(SIDE, SIDE)?, fastrand::Rng::with_seed(1));
    for _ in 0..500 {
        let [x, y] = [(); 2].map(|()| random.i32(0..SIDE as i32 - 20));
        grid.fill((x, y), (x + random.i32(0..20), y + random.i32(0..20)), Terrain::WALL)?;
    }
    Ok(grid)
}

/// Each round builds a wall or takes the last one away, and then asks for a path.
fn game_loop(name: &str, mut grid: Grid, reach: i32, rounds: usize) -> Result {
    let size = grid.rules().get_agent_size();
    let mut random = fastrand::Rng::with_seed(1);
    let agent = grid.agent(grid.rules())?;
    agent.warm_up();
    let mut open_near = |centre: Cell, reach: i32| loop {
        let cell =
            Cell::new(centre.x + random.i32(-reach..reach), centre.y + random.i32(-reach..reach));
        if agent.can_stand(cell) {
            return cell;
        }
    };
    let anywhere = std::iter::repeat_with(|| {
        let [start, door] = [(); 2].map(|()| open_near(Cell::default(), SIDE as i32));
        [start, open_near(start, reach), door]
    });
    let script: Vec<[Cell; 3]> = anywhere.take(rounds).collect();

    let (mut alone, mut with_edit) = (Vec::new(), Vec::new());
    for run in 0..RUNS {
        let (costs, seconds) = timed(|| -> Result<Vec<_>> {
            script.iter().map(|&[start, goal, _]| Ok(grid.find_path(start, goal)?.cost())).collect()
        });
        costs?;
        alone.push(seconds * 1e6 / rounds as f64);
        let (mut seconds, mut removed) = (0.0, None);
        for (round, &[start, goal, door]) in script.iter().enumerate() {
            let edit = removed.take().unwrap_or_else(|| {
                removed = grid.terrain(door).map(|floor| (door, floor));
                (door, Terrain::WALL)
            });
            let (outcome, time) =
                timed(|| grid.set(edit.0, edit.1).and_then(|()| grid.find_path(start, goal)));
            seconds += time;
            if run == 0 && round % CHECK_EVERY == 0 {
                check(&grid, start, goal, outcome?.cost())?;
            }
        }
        with_edit.push(seconds * 1e6 / rounds as f64);
    }
    let (alone, with_edit) = (median(alone), median(with_edit));
    println!(
        "| {name} | {size}×{size} | {reach} | {alone:.1} | {with_edit:.1} | {:.1} |",
        1.5 * alone + 20.0
    );
    Ok(())
}

fn check(grid: &Grid, start: Cell, goal: Cell, cost: Option<f64>) -> Result {
    let fresh = Grid::from_fn(grid.width(), grid.height(), |cell| {
        grid.terrain(cell).unwrap_or(Terrain::WALL)
    })?;
    let dijkstra = Options::new().algorithm(Algorithm::Dijkstra);
    let expected = fresh.query(start, goal).rules(grid.rules()).options(&dijkstra).run()?.cost();
    check_cost(cost, expected)
}

/// A wall across the map splits it, and `warm_up` then has only the labels to renew.
fn relabelling(kind: MapKind) -> Result {
    let map = generate(kind, SIDE, SIDE, 1)?;
    let times = (0..RUNS).map(|_| -> Result<f64> {
        let mut grid = map.grid().clone();
        grid.agent(grid.rules())?.warm_up();
        grid.fill((0, SIDE as i32 / 2), (SIDE as i32 - 1, SIDE as i32 / 2), Terrain::WALL)?;
        let agent = grid.agent(grid.rules())?;
        Ok(timed(|| agent.warm_up()).1 * 1e9 / f64::from(SIDE * SIDE))
    });
    println!("relabelling {kind}: {:.2} ms a million cells", median(times.collect::<Result<_>>()?));
    Ok(())
}

/// Ten steps round a pillar, in a field of them.
fn short_queries(side: u32) -> Result {
    const QUERIES: u32 = 100_000;
    let grid =
        Grid::from_fn(
            side,
            side,
            |cell| if cell.x % 16 == 5 && cell.y % 16 == 8 { '#' } else { '.' },
        )?;
    grid.agent(grid.rules())?.warm_up();
    let corner = side as i32 / 2;
    let is_right = |_: &u32| {
        let outcome = grid.find_path((corner, corner + 8), (corner + 10, corner + 8));
        outcome
            .ok()
            .and_then(|found| found.cost())
            .is_some_and(|cost| (cost - 8.0 - 2.0 * SQRT_2).abs() < 1e-9)
    };
    let (right, seconds) = timed(|| (0..QUERIES).filter(is_right).count());
    if right != QUERIES as usize {
        return Err("a short query has the wrong cost".into());
    }
    println!("ten steps on {side}×{side}: {:.2} µs", seconds * 1e6 / f64::from(QUERIES));
    Ok(())
}

/// Costs from 1 to 10 at random, which leave a heuristic no use: every cell is searched.
fn raster(side: u32) -> Result {
    let mut random = fastrand::Rng::with_seed(1);
    let costs = (0..side * side).map(|_| 1.0 + 9.0 * random.f64()).collect();
    let far = Cell::new(side as i32 - 1, side as i32 - 1);
    let (found, seconds) = timed(|| -> Result<_> {
        let grid = Grid::from_costs(side, side, costs)?;
        Ok((grid.find_path((0, 0), far)?.cost(), grid))
    });
    let (cost, grid) = found?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    let bytes = peak.unwrap_or(f64::NAN) * 1024.0 / f64::from(side * side);
    check(&grid, Cell::default(), far, cost)?;
    println!("raster of {side}×{side}: {seconds:.2} s, and the process at {bytes:.1} bytes a cell");
    Ok(())
}
