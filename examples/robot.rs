//! A round robot plans across a ROS map, finds a doorway blocked, and plans again.
//!
//! Run it from the top of the repository: `cargo run --example robot`.

use std::error::Error;

use waystar::grid::{Cell, Grid, Map, Rules, Terrain};

/// In metres, as the map is.
const RADIUS: f64 = 0.2;
const DOCK: [f64; 2] = [0.0, 0.0];
const DESK: [f64; 2] = [9.8, 4.6];

fn main() -> Result<(), Box<dyn Error>> {
    let map = Map::load("examples/maps/office.yaml")?;
    map.notes().iter().for_each(|note| eprintln!("note: {note}"));
    let mut office = map.into_grid();
    office.set_rules(Rules::new().agent_radius(RADIUS));

    println!("From the dock to the desk:");
    let path = plan(&office, office.to_cell(DOCK)?)?;

    // A third of the way along, the scanner sees a trolley in the doorway ahead.
    let (here, ahead) = (path[path.len() / 3], &path[path.len() / 3..]);
    office.fill(office.to_cell([6.5, 4.2])?, office.to_cell([6.8, 4.6])?, Terrain::WALL)?;
    if !office.agent(office.rules())?.can_walk(ahead) {
        println!("The way is blocked. From where the robot stands:");
        plan(&office, here)?;
    }
    Ok(())
}

/// Prints the waypoints that lead to the desk, or as near to it as the robot can get.
fn plan(office: &Grid, from: Cell) -> Result<Vec<Cell>, Box<dyn Error>> {
    let outcome = office.query(from, office.to_cell(DESK)?).nearest().run()?;
    let path = outcome.best_path();
    if path.is_empty() {
        return Err("the robot is wedged in".into());
    }
    let smooth = office.agent(office.rules())?.smooth(path)?;
    for &waypoint in smooth.waypoints() {
        let [x, y] = office.to_world(waypoint);
        println!("  {x:6.2} {y:6.2}");
    }
    println!("  {}: {:.2} m", outcome.status(), smooth.cost());
    Ok(path.to_vec())
}
