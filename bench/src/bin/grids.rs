//! `astar` and `auto` on every public grid map, beside the peers.
//!
//! `PEER_ASTAR` and `PEER_JPS` may each name a program that takes a map, a scenario and K, answers
//! the first and every K-th query with its full path, and prints its mean microseconds. Like
//! Waystar's, that is the median of three passes, each on a new engine.

use waystar::{Algorithm, Options};
use waystar_bench::grid_maps::Scenario;
use waystar_bench::{Result, geometric_mean, median_of, medians, timed};

const EVERY: usize = 20;
const EVERY_ON_TERRAIN: usize = 4;

fn main() -> Result {
    println!(
        "| map | pathfinding | peer A* | `astar` | ratio | peer JPS | `auto` | ratio | set-up |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut ratios = [const { Vec::new() }; 4];
    for scenario in Scenario::all_under("movingai", EVERY)? {
        let [clock, peer_astar, astar, peer_jps, auto, setup] = medians(|| {
            let (_, setup) = time(&scenario, Algorithm::Auto)?;
            Ok([
                scenario.time_pathfinding()?,
                scenario.time_peer("PEER_ASTAR", EVERY)?,
                median_of(|| Ok(time(&scenario, Algorithm::AStar)?.0))?,
                scenario.time_peer("PEER_JPS", EVERY)?,
                median_of(|| Ok(time(&scenario, Algorithm::Auto)?.0))?,
                setup,
            ])
        })?;
        let row = [peer_astar / astar, peer_jps / auto, clock / astar, clock / auto];
        println!(
            "| {} | {clock:.1} | {peer_astar:.1} | {astar:.1} | {:.1} | {peer_jps:.1} | {auto:.1} | {:.1} | {setup:.1} |",
            scenario.name, row[0], row[1]
        );
        ratios.iter_mut().zip(row).for_each(|(all, ratio)| all.push(ratio));
    }
    let [astar, auto, astar_by_clock, auto_by_clock] = ratios.map(|all| geometric_mean(&all));
    println!("| **geometric mean** | | | | **{astar:.2}** | | | **{auto:.2}** | |");
    println!("\nAgainst pathfinding: astar {astar_by_clock:.2}, auto {auto_by_clock:.1}\n");

    println!("| map | pathfinding | `auto` | ratio |\n|---|--:|--:|--:|");
    for scenario in Scenario::all_under("terrain", EVERY_ON_TERRAIN)? {
        let [clock, auto] =
            medians(|| Ok([scenario.time_pathfinding()?, time(&scenario, Algorithm::Auto)?.0]))?;
        println!("| {} | {clock:.0} | {auto:.0} | {:.1} |", scenario.name, clock / auto);
    }
    Ok(())
}

/// On a fresh grid: microseconds a query, and milliseconds of set-up a million cells.
fn time(scenario: &Scenario, algorithm: Algorithm) -> Result<(f64, f64)> {
    let grid = scenario.grid.clone();
    let (warmed, seconds) = timed(|| grid.agent(grid.rules()).map(|agent| agent.warm_up()));
    warmed?;
    let setup = seconds * 1e9 / f64::from(grid.width() * grid.height());
    Ok((scenario.time_waystar(&grid, &Options::new().algorithm(algorithm))?, setup))
}
