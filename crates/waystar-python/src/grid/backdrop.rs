//! The map behind a result's picture.

use std::sync::{Arc, OnceLock, Weak};

use numpy::ndarray::Array2;
use waystar::grid::{Cell, Grid, Hex};

use crate::shared::Shared;

/// The most cells a side in the picture of a grid, and of one that was freed before its results.
const SHARP: u32 = 1024;
const ROUGH: u32 = 256;
const WALL: u8 = 255;

/// How a result finds its grid without keeping it alive: a list of paths over a thousand rasters
/// must not hold a thousand rasters.
pub struct Backdrop {
    grid: Weak<Shared<Grid>>,
    pub shape: (u32, u32),
    pub hex: Option<Hex>,
    /// A single column in the same frame, which places any cell as the grid does.
    pub frame: Option<Grid>,
    remains: OnceLock<Array2<u8>>,
}

impl Backdrop {
    pub fn of(grid: &Arc<Shared<Grid>>) -> Self {
        let now = grid.snapshot();
        let shape = (now.height(), now.width());
        let frame = now.frame().and_then(|&frame| {
            let mut column = Grid::new(1, now.height()).ok()?;
            column.set_frame(Some(frame));
            Some(column)
        });
        Self { grid: Arc::downgrade(grid), shape, hex: now.hex(), frame, remains: OnceLock::new() }
    }

    /// Keeps a small picture of a grid that is about to be freed.
    pub fn outlive(&self, grid: &Grid) {
        self.remains.get_or_init(|| shades(grid, ROUGH));
    }

    /// From 0 for the cheapest terrain to 254 for the dearest, and 255 for walls.
    pub fn shades(&self) -> Option<Array2<u8>> {
        let live = self.grid.upgrade().map(|grid| shades(&grid.snapshot(), SHARP));
        live.or_else(|| self.remains.get().cloned())
    }
}

fn shades(grid: &Grid, side: u32) -> Array2<u8> {
    let (width, height, agent) = (grid.width(), grid.height(), grid.agent(grid.rules()).ok());
    let (rows, columns) = (height.min(side) as usize, width.min(side) as usize);
    let samples = |count: usize, length: u32| {
        Vec::from_iter(
            (0..count).map(|place| ((2 * place + 1) * length as usize / (2 * count)) as i32),
        )
    };
    let (xs, ys) = (samples(columns, width), samples(rows, height));
    let costs = Array2::from_shape_fn((rows, columns), |(row, column)| {
        agent.as_ref().and_then(|agent| agent.cost(Cell::new(xs[column], ys[row])))
    });
    let widen = |(low, high): (f64, f64), &cost: &f64| (low.min(cost), high.max(cost));
    let (cheapest, dearest) = costs.iter().flatten().fold((f64::INFINITY, 0.0), widen);
    let scale = f64::from(WALL - 1) / (dearest - cheapest).max(f64::MIN_POSITIVE * 256.0);
    costs.map(|cost| cost.map_or(WALL, |cost| ((cost - cheapest) * scale) as u8))
}
