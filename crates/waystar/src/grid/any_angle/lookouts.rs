//! For each cell, the corners that it may see, so that a prepared query need not scan for them.
//!
//! A corner is listed for every cell that its light touches. An end in such a cell may still be in
//! the shade, so the first and last leg of a line must be tested.

use std::ops::Range;

use super::corners::{Pass, Sight};
use super::ends::{Ends, Seen};
use super::floor::{End, Floor};
use super::labelling::Network;
use super::scan::{Beam, Scan, Watcher};
use super::spot::{Spot, Vertex, length};
use crate::hierarchy::parallel;
use crate::search::pool::Pool;
use crate::stored::{Array, Reader, Writer, are_offsets, ensure};
use crate::{Error, Monitor};

/// The side of a tile, whose cells are the bits of a word.
const SIDE: usize = 8;
/// Corners between two looks at the budget and the monitor.
const BATCH: usize = 256;

/// The cells of a tile that a pass lights, and then its number below its vertex.
type Light = [u64; 2];

#[derive(Debug)]
pub(super) struct Lookouts {
    /// For each tile, row by row.
    first_lights: Array<u32>,
    lights: Array<Light>,
}

fn tiles(floor: Floor) -> [usize; 2] {
    [floor.shape.width, floor.shape.height].map(|side| (side as usize).div_ceil(SIDE))
}

#[inline(always)]
fn pass_of(light: &Light) -> Pass {
    Pass { number: light[1] as u32, at: [(light[1] >> 32) as u16, (light[1] >> 48) as u16] }
}

impl Lookouts {
    /// `None` if they would take more than `budget` bytes.
    pub(super) fn new(
        network: &Network,
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Error> {
        let [across, down] = tiles(network.floor);
        let room = budget.saturating_sub(size_of::<u32>() * (across * down + 1));
        let most = (room / size_of::<Light>()).min(u32::MAX as usize);
        let (painters, mut found) = (Pool::<(Canvas, Vec<Beam>)>::default(), Vec::new());
        for (done, batch) in network.places.chunks(BATCH).enumerate() {
            monitor.report("lighting cells", (done * BATCH) as u64, network.places.len() as u64)?;
            let lit = parallel::map(batch, &painters, |(canvas, beams), &at| {
                canvas.paint(network, at, beams)
            });
            found.extend(lit.into_iter().flatten());
            if found.len() >= most {
                return Ok(None);
            }
        }
        found.sort_by_key(|&(tile, _)| tile);
        let before = |tile| found.partition_point(|light| light.0 < tile) as u32;
        let first_lights = (0..=(across * down) as u32).map(before).collect();
        let lights = found.iter().map(|&(_, light)| light).collect();
        Ok((most > 0).then_some(Self { first_lights, lights }))
    }

    /// Lists all that the ends see, and a little more. False if one of them must scan instead.
    pub(super) fn look(&self, ends: &Ends, seen: &mut Seen) -> bool {
        // Light that reaches a corner or a pinch need not touch the cell of an end there.
        if ends.goals.iter().chain([&ends.start]).any(|&end| ends.floor.is_at_edge_of_wall(end)) {
            return false;
        }
        seen.by_start.clear();
        seen.by_start.extend(self.sights(ends.floor, ends.start));
        seen.by_goals.clear();
        for (goal, &end) in ends.goals.iter().enumerate() {
            seen.by_goals.extend(self.sights(ends.floor, end).map(|sight| (sight, goal)));
        }
        true
    }

    fn sights(&self, floor: Floor, End { spot, cell }: End) -> impl Iterator<Item = Sight> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let (tile, bit) =
            (y / SIDE * tiles(floor)[0] + x / SIDE, 1 << (y % SIDE * SIDE + x % SIDE));
        let [first, end] = [tile, tile + 1].map(|tile| self.first_lights[tile] as usize);
        let passes = self.lights[first..end].iter().filter(move |it| it[0] & bit != 0).map(pass_of);
        passes.map(move |pass| Sight { length: length(spot.heading(pass.at)), pass })
    }

    pub(super) fn bytes(&self) -> usize {
        self.first_lights.bytes() + self.lights.bytes()
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.array(&self.first_lights);
        writer.array(&self.lights);
    }

    pub(super) fn read(reader: &mut Reader, floor: Floor, corners: usize) -> Result<Self, Error> {
        let lookouts = Self { first_lights: reader.array()?, lights: reader.array()? };
        let ([across, down], lights) = (tiles(floor), &lookouts.lights);
        let is_known = |Pass { number, at: [x, y] }| {
            (number as usize) < 2 * corners
                && u32::from(x) <= floor.shape.width
                && u32::from(y) <= floor.shape.height
        };
        let is_whole = are_offsets(&lookouts.first_lights, across * down, lights.len());
        ensure(
            is_whole && lights.iter().map(pass_of).all(is_known),
            "a cell sees no known corner",
        )?;
        Ok(lookouts)
    }
}

/// The cells that one scan lights.
#[derive(Default)]
struct Canvas {
    size: [i32; 2],
    /// For each tile; empty between scans.
    cells: Vec<u64>,
    touched: Vec<u32>,
}

impl Canvas {
    /// Each tile that a corner lights.
    fn paint(&mut self, network: &Network, at: Vertex, beams: &mut Vec<Beam>) -> Vec<(u32, Light)> {
        let (floor, mut lights) = (network.floor, Vec::new());
        self.size = [floor.shape.width as i32, floor.shape.height as i32];
        self.cells.resize(tiles(floor).into_iter().product(), 0);
        for pass in network.fans.passes(floor, at) {
            Scan::new(floor, Spot::at(at), beams, &mut *self).quadrant(pass.quadrant(floor));
            // A line that comes from where one pass leads goes on through the other.
            let [x, y] = at.map(u64::from);
            let pass = u64::from(pass.number ^ 1) | x << 32 | y << 48;
            let light = |tile: u32| (tile, [std::mem::take(&mut self.cells[tile as usize]), pass]);
            lights.extend(self.touched.drain(..).map(light));
        }
        lights
    }
}

impl Watcher for &mut Canvas {
    fn corner(&mut self, _: Vertex) {}

    fn cells(&mut self, columns: Range<i32>, rows: Range<i32>) {
        let [width, height] = self.size;
        let [first, end] = [columns.start, columns.end].map(|x| x.clamp(0, width) as usize);
        for y in (rows.start.max(0)..rows.end.min(height)).map(|y| y as usize) {
            for column in first / SIDE..end.div_ceil(SIDE) {
                let below = |x: usize| (1u64 << x.saturating_sub(column * SIDE).min(SIDE)) - 1;
                let bits = (below(end) & !below(first)) << (y % SIDE * SIDE);
                let tile = y / SIDE * (width as usize).div_ceil(SIDE) + column;
                if self.cells[tile] == 0 && bits != 0 {
                    self.touched.push(tile as u32);
                }
                self.cells[tile] |= bits;
            }
        }
    }
}
