//! What Tiled and LDtk share: choosing layers, and laying them over each other to make one grid.

use hashbrown::HashMap;

use super::{ReadOptions, check_claim};
use crate::Error;
use crate::grid::map::NO_WALLS;
use crate::grid::{Cell, Grid, Map, Terrain, Tiling};
use crate::text::quoted;

/// Set in a cell whose tile closes it, which no tile above can change.
const SOLID: u32 = 1 << 31;
/// A cell that no rule about a tile may open.
const CLOSED: u32 = u32::MAX;

/// What the options say of one layer.
#[derive(Clone, Copy)]
pub(super) struct Role {
    pub is_read: bool,
    pub is_wall: bool,
}

/// The role of each layer. A layer's path is the names of its groups and then its own.
pub(super) fn roles(paths: &[Vec<&str>], options: &ReadOptions) -> Result<Vec<Role>, Error> {
    let named = |names: &[String], option: &str| {
        let mut chosen = vec![false; paths.len()];
        for name in names {
            let found = matching(paths, name);
            if found.is_empty() {
                let message = format!("no layer is called {}; {}", quoted(name), listed(paths));
                return Err(Error::invalid(message).about(option));
            }
            found.into_iter().for_each(|index| chosen[index] = true);
        }
        Ok(chosen)
    };
    let (read, walls) =
        (named(&options.layers, "layer")?, named(&options.wall_layers, "wall_layer")?);
    let role = |(is_read, is_wall)| Role { is_read: is_read || options.layers.is_empty(), is_wall };
    Ok(read.into_iter().zip(walls).map(role).collect())
}

/// The paths that have a part, or some in a row with `/` between them, of this name. Letter case
/// counts only where it tells two apart.
pub(super) fn matching(paths: &[Vec<&str>], name: &str) -> Vec<usize> {
    let find = |fold: fn(&str) -> String| {
        let wanted = fold(name);
        let has = |path: &[&str]| {
            let runs = (1..=name.split('/').count()).flat_map(|length| path.windows(length));
            runs.map(|run| fold(&run.join("/"))).any(|run| run == wanted)
        };
        Vec::from_iter((0..paths.len()).filter(|&index| has(&paths[index])))
    };
    Some(find(str::to_owned))
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| find(str::to_lowercase))
}

/// The paths for a message, up to a screenful.
pub(super) fn names(paths: &[Vec<&str>]) -> String {
    const MOST: usize = 40;
    let names = Vec::from_iter(paths.iter().take(MOST).map(|path| quoted(&path.join("/"))));
    match paths.len().saturating_sub(MOST) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

fn listed(paths: &[Vec<&str>]) -> String {
    if paths.is_empty() {
        "it has no layers".into()
    } else {
        format!("its layers are {}", names(paths))
    }
}

/// The id of each cell's tile, as layers are laid on from the bottom up.
pub(super) struct Canvas {
    pub width: i32,
    pub height: i32,
    pub tiling: Tiling,
    pub notes: Vec<String>,
    tiles: Vec<u32>,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
}

impl Canvas {
    /// `described` counts the cells that the layers hold.
    pub(super) fn new(
        [width, height]: [u64; 2],
        described: u64,
        tiling: Tiling,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        options.check_size(width, height)?;
        check_claim(width, height, described)?;
        if !tiling.is_usable() {
            return Err(Error::malformed("the tiles have no size, or lie too far from 0,0"));
        }
        let tiles = vec![0; (width * height) as usize];
        let (width, height, notes) = (width as i32, height as i32, Vec::new());
        Ok(Self { width, height, tiling, notes, tiles, starts: Vec::new(), goals: Vec::new() })
    }

    #[inline]
    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x) as usize)
    }

    /// Lays a tile over a cell, and says whether that hides another. `id` is below 2³¹ − 1.
    ///
    /// A solid tile stays the cell's terrain, so that a rule which opens it, as for a boat, opens
    /// the cell. Under two different ones, a rule about either would not be enough.
    #[inline]
    pub(super) fn lay(&mut self, cell: Cell, id: u32, is_solid: bool) -> bool {
        let Some(index) = self.index(cell) else { return false };
        let below = self.tiles[index];
        self.tiles[index] = match (below & SOLID != 0, is_solid) {
            (false, false) => id,
            (false, true) => id | SOLID,
            (true, true) if below != id | SOLID => CLOSED,
            (true, _) => below,
        };
        below != 0 && below & SOLID == 0
    }

    #[inline]
    pub(super) fn close(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = CLOSED;
        }
    }

    /// Takes an object as a mark, if its name is `start` or `goal`.
    pub(super) fn mark(&mut self, name: &str, pixel: [f64; 2]) {
        let (name, cell) = (name.trim().to_ascii_lowercase(), self.tiling.to_cell(pixel));
        match (&*name, self.index(cell)) {
            ("start", Some(_)) => self.starts.push(cell),
            ("goal", Some(_)) => self.goals.push(cell),
            ("start" | "goal", None) => self.notes.push(format!(
                "the {name} at pixel {},{} is off the map, and marks nothing",
                pixel[0], pixel[1]
            )),
            _ => {}
        }
    }

    /// `terrain` gives that of a tile's id. `layers` are listed if nothing is a wall.
    pub(super) fn into_map(
        mut self,
        layers: &[Vec<&str>],
        terrain: &dyn Fn(u32) -> Terrain,
    ) -> Result<Map, Error> {
        let mut known = HashMap::<_, _, foldhash::fast::RandomState>::default();
        let mut grid = Grid::from_fn(self.width as u32, self.height as u32, |cell| {
            let tile = self.tiles[(cell.y * self.width + cell.x) as usize];
            let new = || if tile == CLOSED { Terrain::WALL } else { terrain(tile & !SOLID) };
            *known.entry(tile).or_insert_with(new)
        })?;
        grid.placement.tiling = Some(self.tiling);
        grid.set_hex(self.tiling.hex())?;
        if known.values().all(|terrain| terrain.usual_cost().is_some_and(f64::is_finite)) {
            let layers = listed(layers);
            self.notes.push(format!("{NO_WALLS}; {layers}; to close one, add --wall-layer NAME"));
        }
        let mut map = Map::new(grid);
        match self.starts[..] {
            [] => {}
            [start] => map.set_start(Some(start))?,
            ref many => self.notes.push(format!(
                "{} objects are called start, so none of them is taken as the start",
                many.len()
            )),
        }
        map.set_goals(self.goals)?;
        map.source.notes = self.notes;
        Ok(map)
    }
}

/// Where the centre of a layer's tile is drawn. One that is moved just half a tile, as in a dual
/// grid, stays in its cell.
pub(super) fn moved(centre: [f64; 2], offset: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| centre[axis] + offset[axis] * (1.0 - 1e-7))
}
