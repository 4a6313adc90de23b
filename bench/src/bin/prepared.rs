//! Prepared grids on every public map: time and size of the index, and queries beside the peers.
//!
//! `PEER_PREPARED` may name a program that takes a map, a scenario and K, answers the first and
//! every K-th query with its full path, and prints its mean microseconds. Like Waystar's, that
//! is the median of three passes, each of which opens the prepared file anew and asks each query once.

use std::hint::black_box;

use waystar::Options;
use waystar::grid::Grid;
use waystar_bench::grid_maps::Scenario;
use waystar_bench::{Result, geometric_mean, median_of, medians, timed};

const EVERY: usize = 20;
const EVERY_ON_TERRAIN: usize = 4;
/// The starts, and the goals, of the cost matrix.
const MATRIX_SIDE: usize = 100;

fn main() -> Result {
    let on_walls = |scenario: &Scenario| scenario.time_peer("PEER_PREPARED", EVERY);
    table(&Scenario::all_under("movingai", EVERY)?, "peer", on_walls)?;
    let terrain = Scenario::all_under("terrain", EVERY_ON_TERRAIN)?;
    table(&terrain, "pathfinding", Scenario::time_pathfinding)
}

fn table(scenarios: &[Scenario], peer: &str, time: impl Fn(&Scenario) -> Result<f64>) -> Result {
    if scenarios.is_empty() {
        return Ok(());
    }
    println!(
        "| map | index | prepare, s | MB | open, ms | {peer} | path | ratio | cost | matrix |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let (folder, mut ratios) = (tempfile::tempdir()?, Vec::new());
    let file = folder.path().join("map.waystar");
    for scenario in scenarios {
        let mut grid = scenario.grid.clone();
        let (prepared, seconds) = timed(|| grid.prepare());
        prepared?;
        grid.save(&file)?;
        let [peer, open, path, cost, matrix] = medians(|| {
            let peer = time(scenario)?;
            let path = median_of(|| scenario.time_waystar(&Grid::load(&file)?, &Options::new()))?;
            let (opened, open) = timed(|| Grid::load(&file));
            let opened = opened?;
            let cost = scenario.time(|start, goal| opened.find_cost(start, goal).ok()?)?;
            Ok([peer, open * 1e3, path, cost, time_matrix(scenario, &opened)?])
        })?;
        let kind = grid.index().ok_or("no index was built")?.kind;
        let (megabytes, ratio) = (file.metadata()?.len() as f64 / 1e6, peer / path);
        println!(
            "| {} | {kind} | {seconds:.2} | {megabytes:.1} | {open:.1} | {peer:.2} | {path:.2} | {ratio:.1} | {cost:.2} | {matrix:.2} |",
            scenario.name
        );
        ratios.extend(ratio.is_finite().then_some(ratio));
    }
    println!("| **geometric mean** | | | | | | | **{:.1}** | | |\n", geometric_mean(&ratios));
    Ok(())
}

/// Microseconds for each cost. The diagonal of the matrix is checked.
fn time_matrix(scenario: &Scenario, grid: &Grid) -> Result<f64> {
    let queries = &scenario.queries;
    let queries: Vec<_> = queries.iter().step_by(queries.len().div_ceil(MATRIX_SIDE)).collect();
    let (starts, goals) =
        (queries.iter().map(|query| query.0), queries.iter().map(|query| query.1));
    let (matrix, seconds) = timed(|| black_box(grid.cost_matrix(starts, goals)));
    let is_wrong = |(place, row): (usize, &Vec<f64>)| (row[place] - queries[place].2).abs() > 0.01;
    if matrix?.iter().enumerate().any(is_wrong) {
        return Err(format!("{}: a wrong cost in the matrix", scenario.name).into());
    }
    Ok(seconds * 1e6 / queries.len().pow(2) as f64)
}
