//! One turn of a tactics game on hexagons: where a knight can move, and whence it can shoot.
//!
//! Run it with `cargo run --example tactics`.

use std::error::Error;

use waystar::Options;
use waystar::grid::{Cell, CellSet, Goal, Hex, Map};

const FIELD: &str = "\
..2.....
.22.#...
....#.3.
..#.....
..#..3..
";

fn main() -> Result<(), Box<dyn Error>> {
    let mut field = Map::from_bytes(FIELD.as_bytes())?.into_grid();
    field.set_hex(Some(Hex::OddR))?;
    let (knight, ogre) = (Cell::new(1, 2), Cell::new(6, 3));
    let others = [Cell::new(3, 2), ogre];
    let four_points = Options::new().max_cost(4.0);

    // A move ends beside the ogre.
    let beside = field.field_from([ogre]).options(&Options::new().max_cost(1.0)).run()?;
    let zone = CellSet::from_iter(beside.cells().map(|(cell, _)| cell));
    let range =
        field.field_from([knight]).avoid(&others).zones(&zone).options(&four_points).run()?;
    for y in 0..5 {
        let cell = |x| range.cost((x, y)).map_or(" .".into(), |cost| format!("{cost:2}"));
        println!("{}{}", " ".repeat(y as usize % 2), String::from_iter((0..8).map(cell)));
    }

    let shot = field.query(knight, Goal::within(ogre, 2.0)).avoid(&others).zones(&zone).run()?;
    let (post, cost) = (shot.best_path().last().ok_or("no way")?, shot.cost().ok_or("no way")?);
    println!("From {post} the ogre is in range. The way there costs {cost}.");
    Ok(())
}
