//! Queries on maps that change, with every edit and repair counted, beside version 0.1.0.
//!
//! The same source is that peer when `bench/released` builds it: it then plays one case once, and
//! prints its time.

mod building;
mod patches;

use waystar::grid::{Cell, Grid, Terrain};
use waystar_bench::grid_maps::Scenario;
use waystar_bench::heap::{Counting, peak_of};
use waystar_bench::{
    Result, check_cost, data_folder, geometric_mean, is_selected, medians, time_peer, timed,
};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const IS_PEER: bool = cfg!(feature = "released");
/// The maps on which a search is slowest.
const HARD_MAPS: [&str; 6] =
    ["noise", "patches", "random512-35-0", "random512-10-0", "maze512-1-0", "8room_000"];

enum Turn {
    Edit(Vec<(Cell, Terrain)>),
    /// With the cost, if there is a path.
    Query(Cell, Cell, Option<f64>),
}

fn main() -> Result {
    let mut scenarios = Scenario::all_under("terrain", 1)?;
    scenarios.extend(Scenario::all_under("movingai", 1)?);
    let mut hard = Vec::new();
    if !IS_PEER {
        println!("| map | 0.1.0 | now | ratio | warming, in cold queries | bytes a cell |");
        println!("|---|--:|--:|--:|--:|--:|");
    }
    for scenario in &scenarios {
        let ratio = building_game(scenario)?;
        hard.extend(HARD_MAPS.contains(&&*scenario.name).then_some(ratio));
    }
    if !IS_PEER && hard.len() == HARD_MAPS.len() {
        println!("| **mean of the six hardest** | | | **{:.1}** | | |", geometric_mean(&hard));
    }
    let files = std::fs::read_dir(data_folder()?.join("changing"))?.map(|entry| Ok(entry?.path()));
    for file in files.collect::<Result<std::collections::BTreeSet<_>>>()? {
        if file.extension().is_some_and(|it| it == "scen") && is_selected(&file.to_string_lossy()) {
            patched_map(&file)?;
        }
    }
    Ok(())
}

fn building_game(scenario: &Scenario) -> Result<f64> {
    let turns = building::script(scenario, !IS_PEER)?;
    let ready = || -> Result<Grid> {
        let grid = scenario.grid.clone();
        grid.agent(grid.rules())?.warm_up();
        Ok(grid)
    };
    let per_query = 1e6 / building::QUERIES as f64;
    if IS_PEER {
        println!("{}", play(&mut ready()?, &turns)? * per_query);
        return Ok(1.0);
    }
    let [before, now, warming, bytes] = medians(|| {
        let mut grid = ready()?;
        let (((), warming), bytes) =
            peak_of(|| timed(|| warm_up(&mut grid, 2 * building::QUERIES)));
        let cold = play(&mut ready()?, &turns)? / building::QUERIES as f64;
        Ok([
            time_peer("PEER_RELEASED", &[scenario.query_file.as_ref()])?,
            play(&mut grid, &turns)? * per_query,
            warming / cold,
            bytes as f64 / f64::from(grid.width() * grid.height()),
        ])
    })?;
    let (name, ratio) = (&scenario.name, before / now);
    println!("| {name} | {before:.1} | {now:.1} | {ratio:.1} | {warming:.0} | {bytes:.0} |");
    Ok(ratio)
}

/// The map starts open, so there is nothing to warm, and all of its set-up is counted.
fn patched_map(file: &std::path::Path) -> Result {
    let ([width, height], turns) = patches::script(file)?;
    let seconds = || play(&mut Grid::new(width, height)?, &turns);
    if IS_PEER {
        println!("{}", seconds()?);
        return Ok(());
    }
    let [before, now] =
        medians(|| Ok([time_peer("PEER_RELEASED", &[file.as_ref()])?, seconds()?]))?;
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    println!("{name}: {before:.3} s in 0.1.0, {now:.3} s now, {:.1} times", before / now);
    Ok(())
}

/// The seconds for all turns.
fn play(grid: &mut Grid, turns: &[Turn]) -> Result<f64> {
    let take = |turn: &Turn| match *turn {
        Turn::Edit(ref cells) => edit(grid, cells),
        Turn::Query(start, goal, expected) => {
            let cost = std::hint::black_box(grid.find_path(start, goal)?).cost();
            if IS_PEER { Ok(()) } else { check_cost(cost, expected) }
        }
    };
    let (result, seconds) = timed(|| turns.iter().try_for_each(take));
    result.map(|()| seconds)
}

#[cfg(not(feature = "released"))]
fn warm_up(grid: &mut Grid, queries: usize) {
    grid.warm_up(queries);
}

#[cfg(feature = "released")]
fn warm_up(_: &mut Grid, _: usize) {}

#[cfg(not(feature = "released"))]
fn edit(grid: &mut Grid, cells: &[(Cell, Terrain)]) -> Result {
    Ok(grid.set_many(cells.iter().copied())?)
}

/// A rectangle of one terrain is one `fill`, which is quicker there than its cells.
#[cfg(feature = "released")]
fn edit(grid: &mut Grid, cells: &[(Cell, Terrain)]) -> Result {
    if let [(first, terrain), .., (last, _)] = *cells
        && cells.iter().all(|cell| cell.1 == terrain)
    {
        return Ok(grid.fill(first, last, terrain)?);
    }
    for &(cell, terrain) in cells {
        if grid.terrain(cell) != Some(terrain) {
            grid.set(cell, terrain)?;
        }
    }
    Ok(())
}
