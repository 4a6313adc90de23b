//! Finds the quickest walk over a ridge, by Tobler's hiking function, beside the shortest one.
//!
//! Run it from the top of the repository: `cargo run --example hike`.

use std::error::Error;

use waystar::grid::{Grid, Map, Rules, SlopeCost};

/// On flat ground.
const METRES_A_MINUTE: f64 = 84.0;

fn main() -> Result<(), Box<dyn Error>> {
    let heights = Map::load("examples/maps/ridge.asc")?.into_grid();
    let mut land = Grid::new(heights.width(), heights.height())?;
    land.set_elevation_from(&heights)?;
    let (hut, lake) = (land.to_cell([125.0, 825.0])?, land.to_cell([1875.0, 825.0])?);

    println!("The shortest way is {:.0} m.", land.find_cost(hut, lake)?.ok_or("no way")?);
    let walker = Rules::new().slope_cost(SlopeCost::TOBLER).max_slope(0.6);
    for (name, from, to) in [("There", hut, lake), ("Back", lake, hut)] {
        let walk = land.query(from, to).rules(&walker).run()?;
        let minutes = walk.cost().ok_or("too steep")? / METRES_A_MINUTE;
        let heights = walk.best_path().iter().filter_map(|&cell| land.elevation_at(cell));
        println!("{name}: {minutes:.1} minutes, over a pass at {} m.", heights.fold(0.0, f64::max));
    }
    Ok(())
}
