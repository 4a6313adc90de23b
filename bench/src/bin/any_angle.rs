//! Lines at any angle on the maps that have published lengths, live and prepared, beside the peers.
//!
//! `PEER_POLYANYA` and `PEER_EPS` may each name a program that takes a map, a scenario and K, answers
//! the first and every K-th query once with its full path, and prints its mean microseconds.

use std::hint::black_box;

use waystar::grid::{Cell, Grid, Point, Terrain};
use waystar_bench::grid_maps::Scenario;
use waystar_bench::{Result, geometric_mean, medians, timed};

fn main() -> Result {
    let scenarios = Scenario::all_under("anyangle", 1)?;
    live(&scenarios)?;
    prepared(&scenarios)
}

fn live(scenarios: &[Scenario]) -> Result {
    println!("| map | warm-up, ms | Polyanya | path | ratio | no warm-up | edit and path |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    for scenario in scenarios {
        let [warm_up, peer, path, cold, edited] = medians(|| {
            let peer = scenario.time_peer("PEER_POLYANYA", 1)?;
            let mut grid = scenario.grid.clone();
            let (warmed, seconds) = timed(|| grid.any_angle().warm_up());
            warmed?;
            let path = time(scenario, &grid)?;
            let cold = time(scenario, &scenario.grid.clone())?;
            Ok([seconds * 1e3, peer, path, cold, time_with_edits(scenario, &mut grid)?])
        })?;
        let (name, ratio) = (&scenario.name, peer / path);
        println!(
            "| {name} | {warm_up:.0} | {peer:.1} | {path:.1} | {ratio:.1} | {cold:.1} | {edited:.1} |"
        );
        ratios.extend(ratio.is_finite().then_some(ratio));
    }
    println!("| **geometric mean** | | | | **{:.1}** | | |\n", geometric_mean(&ratios));
    Ok(())
}

fn prepared(scenarios: &[Scenario]) -> Result {
    println!("| map | index | prepare, s | MB | EPS | path | ratio |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    for scenario in scenarios {
        let mut grid = scenario.grid.clone();
        let (prepared, seconds) = timed(|| grid.prepare_any_angle());
        prepared?;
        let bytes = grid.to_bytes();
        let [peer, path] = medians(|| {
            let peer = scenario.time_peer("PEER_EPS", 1)?;
            let opened = Grid::from_bytes(&bytes)?;
            opened.any_angle().warm_up()?;
            Ok([peer, time(scenario, &opened)?])
        })?;
        let kind = grid.any_angle_index().ok_or("no index was built")?.kind;
        let (name, megabytes, ratio) = (&scenario.name, bytes.len() as f64 / 1e6, peer / path);
        println!(
            "| {name} | {kind} | {seconds:.2} | {megabytes:.1} | {peer:.1} | {path:.1} | {ratio:.1} |"
        );
        ratios.extend(ratio.is_finite().then_some(ratio));
    }
    println!("| **geometric mean** | | | | | | **{:.1}** |", geometric_mean(&ratios));
    Ok(())
}

/// The published lengths are between the top-left corners of the cells.
fn length(grid: &Grid, start: Cell, goal: Cell) -> Option<f64> {
    let corner = |cell: Cell| Point::new(f64::from(cell.x) - 0.5, f64::from(cell.y) - 0.5);
    black_box(grid.any_angle().find_path(corner(start), corner(goal))).ok()?.cost()
}

fn time(scenario: &Scenario, grid: &Grid) -> Result<f64> {
    scenario.time(|start, goal| length(grid, start, goal))
}

/// Before each query its start is closed and opened again, which leaves the lengths as published.
fn time_with_edits(scenario: &Scenario, grid: &mut Grid) -> Result<f64> {
    scenario.time(|start, goal| {
        let terrain = grid.terrain(start)?;
        grid.set(start, Terrain::WALL).and_then(|()| grid.set(start, terrain)).ok()?;
        length(grid, start, goal)
    })
}
