//! A round robot starts too near a wall, sees that a doorway is blocked, and plans again.
//!
//! Run it from the top of the repository: `cargo run --example robot`.

use std::error::Error;

use waystar::grid::{Cell, Grid, Map, Rules};

/// In metres, as the map is.
const RADIUS: f64 = 0.2;
const DESK: [f64; 2] = [9.8, 4.6];

fn main() -> Result<(), Box<dyn Error>> {
    let mut office = Map::load("examples/maps/office.yaml")?.into_grid();
    office.set_rules(Rules::new().agent_radius(RADIUS).clearance(0.5, 2.0));

    // The dock is against the west wall, well inside the robot's radius.
    let mut dock = office.to_cell([0.0, 0.0])?;
    while office.agent(office.rules())?.cost((dock.x - 2, dock.y)).is_some() {
        dock.x -= 1;
    }
    println!("From the dock to the desk:");
    let path = plan(&office, dock)?;

    // A third of the way along, the scanner reports a trolley in the doorway ahead.
    let ahead = &path[path.len() / 3..];
    let (corner, opposite) = (office.to_cell([6.5, 4.6])?, office.to_cell([6.8, 4.2])?);
    let row = |y| (corner.x..=opposite.x).map(move |x| ((x, y), 100));
    office.set_occupancy((corner.y..=opposite.y).flat_map(row))?;
    let place = office.agent(office.rules())?.first_blocked(ahead).ok_or("the way is free")?;
    println!("The way is blocked in {place} cells. From where the robot stands:");
    plan(&office, ahead[0])?;
    Ok(())
}

/// Prints a pose for every two metres to the desk, or to as near to it as the robot can get.
fn plan(office: &Grid, from: Cell) -> Result<Vec<Cell>, Box<dyn Error>> {
    let outcome = office.query(from, office.to_cell(DESK)?).snap(2.0 * RADIUS).nearest().run()?;
    let path = outcome.best_path();
    if path.is_empty() {
        return Err("the robot is wedged in".into());
    }
    let smooth = office.agent(office.rules())?.smooth(path)?;
    for pose in office.poses(smooth.waypoints().iter().copied(), 2.0)? {
        let [x, y] = pose.position;
        println!("  {x:6.2} {y:6.2}, facing {:4.0}°", pose.heading.to_degrees());
    }
    println!(
        "  {}{}",
        outcome.status(),
        if outcome.is_snapped() { ", from a snapped start" } else { "" }
    );
    Ok(path.to_vec())
}
