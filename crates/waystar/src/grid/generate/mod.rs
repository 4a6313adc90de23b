//! Maps made from a seed.

mod canvas;
mod maze;
mod rooms;
mod terrain;

use super::{Grid, Map};
use crate::Error;
use crate::random::Random;
use crate::search::named_choices;
use canvas::{Canvas, FLOOR, WALL};

named_choices! {
    /// What a generated map is like.
    pub enum MapKind as "kind of map" {
        /// Corridors one cell wide, with exactly one way between any two cells.
        Maze = "maze",
        /// Rooms of many sizes, joined by doors.
        Rooms = "rooms",
        /// Open ground on which a quarter of the cells are walls.
        Random = "random",
        /// Hills that cost from 2 to 9, and rocks that cannot be entered.
        Terrain = "terrain",
    }
}

/// Makes a map whose start and goal are far apart, and connected under every diagonal rule.
///
/// The same arguments give the same map on every platform, though not in every release.
///
/// ```
/// use waystar::grid::{MapKind, generate};
///
/// let maze = generate(MapKind::Maze, 31, 11, 7)?;
/// assert_eq!(maze.to_ascii()?, generate(MapKind::Maze, 31, 11, 7)?.to_ascii()?);
/// assert!(maze.start().is_some() && maze.goals().len() == 1);
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn generate(kind: MapKind, width: u32, height: u32, seed: u64) -> Result<Map, Error> {
    Grid::check_size(width.into(), height.into())?;
    if (width, height) == (1, 1) {
        return Err(Error::invalid("a map of 1×1 has no room for a start and a goal"));
    }
    let mut canvas = Canvas::new(width as usize, height as usize);
    let mut random = Random::new(seed);
    match kind {
        MapKind::Maze => maze::draw(&mut canvas, &mut random),
        MapKind::Rooms => rooms::draw(&mut canvas, &mut random),
        MapKind::Random => canvas.paint(|_, _| if random.below(4) == 0 { WALL } else { FLOOR }),
        MapKind::Terrain => terrain::draw(&mut canvas, &mut random),
    }
    canvas.into_map()
}
