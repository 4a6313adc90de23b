//! What hexagons, links, turns and slopes cost beside the plain map, and hexagons beside hexx.

use std::hint::black_box;

use hexx::{HexOrientation, OffsetHexMode};
use waystar::grid::{Cell, CellSet, Grid, Hex, Link, Rules, SlopeCost};
use waystar::{Algorithm, Options};
use waystar_bench::grid_maps::Scenario;
use waystar_bench::heap::{Counting, peak_of};
use waystar_bench::{Result, check_cost, geometric_mean, is_selected, median_of, timed};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const WALL_MAPS: [&str; 3] = ["Aftershock", "Paris_1_512", "brc202d"];
/// One query in so many is checked against Dijkstra's algorithm.
const CHECKED: usize = 8;

fn main() -> Result {
    let terrain = Scenario::all_under("terrain", 4)?;
    println!(
        "| map | plain | hexagons | ratio | 20 links | ratio | a turn cost | ratio |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for scenario in &terrain {
        let (plain, mut random) = (time(scenario, &scenario.grid)?, fastrand::Rng::with_seed(1));
        let [mut linked, mut turning] = [(); 2].map(|()| scenario.grid.clone());
        let mut cell =
            || (random.i32(0..linked.width() as i32), random.i32(0..linked.height() as i32));
        linked.add_links(Vec::from_iter((0..20).map(|_| Link::new(cell(), cell(), 5.0))))?;
        turning.set_rules(Rules::new().turn_cost(1.0));
        print!("| {} | {plain:.0} |", scenario.name);
        for grid in [hexagons(scenario)?, linked, turning] {
            let time = time(scenario, &grid)?;
            print!(" {time:.0} | {:.2} |", time / plain);
        }
        println!();
    }

    println!("\n| hexagons | hexx | Waystar | ratio |\n|---|--:|--:|--:|");
    let (mut walls, mut ratios) = (Scenario::all_under("movingai", 60)?, Vec::new());
    walls.retain(|scenario| WALL_MAPS.contains(&&*scenario.name));
    for scenario in walls.iter().chain(&terrain) {
        let grid = hexagons(scenario)?;
        let (peer, own) = (time_hexx(scenario, &grid)?, time(scenario, &grid)?);
        println!("| {} | {peer:.0} | {own:.0} | {:.1} |", scenario.name, peer / own);
        ratios.push(peer / own);
    }
    println!("| **geometric mean** | | | **{:.1}** |\n", geometric_mean(&ratios));
    if is_selected("hike") {
        hike()?;
    }
    if is_selected("range") { [64, 4096].into_iter().try_for_each(range) } else { Ok(()) }
}

fn hexagons(scenario: &Scenario) -> Result<Grid> {
    let mut grid = scenario.grid.clone();
    Ok(grid.set_hex(Some(Hex::OddR)).map(|()| grid)?)
}

/// The microseconds of a query, once the grid has its tables.
fn time(scenario: &Scenario, grid: &Grid) -> Result<f64> {
    let (grid, blind) = (grid.clone(), Options::new().algorithm(Algorithm::Dijkstra));
    for &(start, goal, _) in scenario.queries.iter().step_by(CHECKED) {
        check_cost(
            grid.find_cost(start, goal)?,
            grid.query(start, goal).options(&blind).run()?.cost(),
        )?;
    }
    median_of(|| {
        let ask =
            |&(start, goal, _): &(Cell, Cell, f64)| drop(black_box(grid.find_path(start, goal)));
        Ok(timed(|| scenario.queries.iter().for_each(ask)).1 * 1e6 / scenario.queries.len() as f64)
    })
}

/// hexx at its best: whole-number costs in a flat array.
fn time_hexx(scenario: &Scenario, grid: &Grid) -> Result<f64> {
    let (agent, [width, height]) =
        (grid.agent(grid.rules())?, [grid.width(), grid.height()].map(|it| it as i32));
    let costs = Vec::from_iter(
        (0..width * height).map(|at| agent.cost((at % width, at / width)).map(|it| it as u32)),
    );
    let cost = |hex: hexx::Hex| {
        let [x, y] = hex.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy);
        costs[((0..width).contains(&x) && (0..height).contains(&y)).then_some(y * width + x)?
            as usize]
    };
    let mut total = 0.0;
    for &(start, goal, _) in &scenario.queries {
        let [from, to] = [start, goal].map(|cell| hexx::Hex::from_array(Hex::OddR.to_axial(cell)));
        let (path, seconds) = timed(|| hexx::algorithms::a_star(from, to, |_, next| cost(next)));
        check_cost(
            path.map(|path| path[1..].iter().filter_map(|&hex| cost(hex)).sum::<u32>().into()),
            grid.find_cost(start, goal)?,
        )?;
        total += seconds;
    }
    Ok(total * 1e6 / scenario.queries.len() as f64)
}

/// From corner to corner of a raster of 2.5 million cells of 30 m, over hills of some 400 m.
fn hike() -> Result {
    const SIDE: u32 = 1581;
    let wave = |at: u32, length: f64| {
        (f64::from(at % SIDE) / length).sin() * (f64::from(at / SIDE) / length / 1.3).cos()
    };
    let heights =
        Vec::from_iter((0..SIDE * SIDE).map(|at| 400.0 * wave(at, 90.0) + 40.0 * wave(at, 11.0)));
    let land = waystar::grid::generate(waystar::grid::MapKind::Terrain, SIDE, SIDE, 1)?;
    let (start, goal) = (land.start().ok_or("no start")?, land.goals()[0]);
    for (name, slopes) in [("flat", None), ("Tobler", Some(SlopeCost::TOBLER))] {
        let walk = || -> Result<_> {
            let mut grid = land.grid().clone();
            grid.set_cell_size(30.0, 30.0)?;
            grid.set_elevation(&heights)?;
            grid.set_rules(Rules::new().slope_cost(slopes.clone()));
            let (cost, seconds) = timed(|| grid.find_cost(start, goal));
            Ok((grid, cost?, seconds))
        };
        let (walked, bytes) = peak_of(walk);
        let (grid, cost, _) = walked?;
        check_cost(cost, grid.field_to([goal]).run()?.cost(start))?;
        let seconds = median_of(|| Ok(walk()?.2));
        println!(
            "hike, {name}: {:.3} s, {:.1} bytes a cell",
            seconds?,
            bytes as f64 / heights.len() as f64
        );
    }
    Ok(())
}

/// A unit's move range of about 100 cells, among 50 others.
fn range(side: u32) -> Result {
    let (grid, turn) = (Grid::new(side, side)?, Options::new().max_cost(6.5));
    let others =
        Vec::from_iter((0..50).map(|unit| Cell::new(20 + unit % 7 * 4, 19 + unit / 7 * 4)));
    let reach = || -> Result<usize> {
        let others = CellSet::from_iter(&others);
        Ok(grid.field_from([(30, 30)]).avoid_set(&others).options(&turn).run()?.cells().count())
    };
    let cells = reach()?;
    let time = median_of(|| {
        let (same, seconds) =
            timed(|| (0..1000).all(|_| reach().is_ok_and(|count| count == cells)));
        same.then_some(seconds * 1e3).ok_or("the range changed".into())
    })?;
    println!("a range of {cells} cells on {side}×{side}: {time:.1} µs");
    Ok(())
}
