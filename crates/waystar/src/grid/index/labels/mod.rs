//! The fastest index: hub labels for every cell, stored once for each block of 8×8.
//!
//! A block lists its *exits*, the corners by which cheapest paths leave it. Each exit says which
//! of the block's cells use it, and has the hubs that they reach through it. So a query neither
//! looks for corners nor searches: it reads two short labels, and follows two trails to the best
//! hub that they share.

mod blocks;
mod hubs;
mod merge;
mod query;
mod trails;
mod trees;

use super::corners::Corners;
use super::units::Units;
use crate::grid::view::View;
use crate::hierarchy::cover::Stop;
use crate::hierarchy::{Arc, parallel};
use crate::search::pool::Pool;
use crate::stored::{Array, Reader, Writer, are_below, are_offsets, ensure};
use crate::{Error, Monitor};
use blocks::{Blocks, Sighting, Surveyor};
use hubs::Hubs;
use merge::Merger;
use query::{STRIDE, Work};
use trails::TrailWriter;
use trees::Network;

/// An entry of a corner's label ends up in at least one exit, and as a word among the trails.
const LEAST_BYTES_PER_ENTRY: usize = 16;
/// Places in the arrays have 31 bits.
const MOST_BYTES: usize = u32::MAX as usize;
/// Corners or blocks between two looks at the budget and the monitor.
const BATCH: usize = 1024;

/// The two halves of its cells, the row and column of its corner, and its first entry.
type StoredExit = [u32; 4];

#[derive(Debug)]
pub(crate) struct Labels {
    pub(super) corners: usize,
    blocks: Blocks,
    units: Units,
    /// For each block.
    first_exits: Array<u32>,
    /// One more at the end closes the entries of the last.
    exits: Array<StoredExit>,
    /// The weight from the exit to a hub, above the hub. [`STRIDE`] spare ones follow the last.
    entries: Array<u64>,
    /// For each entry, where its way begins among the `trails`.
    ways: Array<u32>,
    trails: Array<u32>,
    work: Pool<Work>,
}

impl Labels {
    /// `None` if they would take more than `budget` bytes, or cannot count in 32 bits.
    pub(super) fn build(
        view: &View,
        corners: &Corners,
        arcs: &[Arc<f64>],
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Error> {
        match Self::within(view, corners, arcs, budget.min(MOST_BYTES), monitor) {
            Ok(labels) => Ok(Some(labels)),
            Err(Stop::TooLarge) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn within(
        view: &View,
        corners: &Corners,
        arcs: &[Arc<f64>],
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let (units, blocks, cells) =
            (Units::new(view), Blocks::of(&view.shape), &corners.places.cells);
        if !units.are_whole() {
            return Err(Stop::TooLarge);
        }
        let mut trails = TrailWriter::new(&view.shape, cells);
        let network = Network::new(cells.len(), arcs);
        let hubs = Hubs::new(&network, &mut trails, budget / LEAST_BYTES_PER_ENTRY, monitor)?;
        let sightings = sightings(view, corners, budget, monitor)?;

        let by_block: Vec<&[Sighting]> = sightings.chunk_by(|a, b| a.block == b.block).collect();
        let (mut first_exits, mut exits) = (Vec::new(), Vec::new());
        let (mut entries, mut ways, mergers) = (Vec::new(), Vec::new(), Pool::<Merger>::default());
        let weigh = |cell, corner: u32| units.whole_across(cell, cells[corner as usize]);
        let fixed_bytes = 4 * (blocks.count() + 1 + trails.words.len()) + 8 * STRIDE;
        let fits = |exits: usize, entries: usize| {
            let bytes = fixed_bytes + size_of::<StoredExit>() * (exits + 1) + 12 * entries;
            if bytes <= budget { Ok(()) } else { Err(Stop::TooLarge) }
        };
        fits(0, 0)?;
        for (done, batch) in (0..).step_by(BATCH).zip(by_block.chunks(BATCH)) {
            monitor.report("labelling cells", done, by_block.len() as u64)?;
            let merged = parallel::map(batch, &mergers, |merger, sightings| {
                merger.exits(&hubs, blocks, sightings, weigh)
            });
            for (sightings, of_block) in batch.iter().zip(merged) {
                first_exits.resize(sightings[0].block as usize + 1, exits.len() as u32);
                for exit in of_block {
                    let at = cells[exit.corner as usize];
                    let [low, high] = [exit.cells as u32, (exit.cells >> 32) as u32];
                    exits.push([
                        low,
                        high,
                        (at.y as u32) << 16 | at.x as u32,
                        entries.len() as u32,
                    ]);
                    entries.extend(
                        exit.entries
                            .iter()
                            .map(|entry| u64::from(entry.weight) << 32 | u64::from(entry.hub)),
                    );
                    ways.extend(exit.entries.iter().map(|entry| entry.trail));
                }
            }
            fits(exits.len(), entries.len())?;
        }
        first_exits.resize(blocks.count() + 1, exits.len() as u32);
        exits.push([0, 0, 0, entries.len() as u32]);
        entries.extend([0; STRIDE]);
        Ok(Self {
            corners: cells.len(),
            blocks,
            units,
            first_exits: first_exits.into(),
            exits: exits.into(),
            entries: entries.into(),
            ways: ways.into(),
            trails: trails.words.into(),
            work: Pool::default(),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let Self { first_exits, exits, entries, ways, trails, .. } = self;
        first_exits.bytes() + exits.bytes() + entries.bytes() + ways.bytes() + trails.bytes()
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.value(self.corners as u32);
        writer.array(&self.first_exits);
        writer.array(&self.exits);
        writer.array(&self.entries);
        writer.array(&self.ways);
        writer.array(&self.trails);
    }

    /// Trails are checked as they are followed.
    pub(super) fn read(reader: &mut Reader, view: &View) -> Result<Self, Error> {
        let labels = Self {
            corners: reader.value::<u32>()? as usize,
            blocks: Blocks::of(&view.shape),
            units: Units::new(view),
            first_exits: reader.array()?,
            exits: reader.array()?,
            entries: reader.array()?,
            ways: reader.array()?,
            trails: reader.array()?,
            work: Pool::default(),
        };
        ensure(view.grant.jumps && labels.units.are_whole(), "its index is not for its rules")?;
        let Self { corners, first_exits, exits, entries, ways, .. } = &labels;
        ensure(
            *corners <= labels.trails.len() && ways.len() + STRIDE == entries.len(),
            "a hub has no way",
        )?;
        let first_entries: Vec<u32> = exits.iter().map(|exit| exit[3]).collect();
        let is_ordered = exits.len().checked_sub(1).is_some_and(|exits| {
            are_offsets(first_exits, labels.blocks.count(), exits)
                && are_offsets(&first_entries, exits, ways.len())
        });
        ensure(is_ordered, "its labels are out of order")?;
        let hubs = entries[..ways.len()].iter().map(|&entry| entry as u32);
        ensure(are_below(hubs, *corners), "a hub is unknown")?;
        Ok(labels)
    }
}

/// By block, and there with the corners first that most cells have in view.
fn sightings(
    view: &View,
    corners: &Corners,
    budget: usize,
    monitor: &Monitor,
) -> Result<Vec<Sighting>, Stop> {
    let numbers: Vec<u32> = (0..corners.places.len() as u32).collect();
    let (mut all, surveyors) = (Vec::new(), Pool::<Surveyor>::default());
    for batch in numbers.chunks(BATCH) {
        monitor.report("surveying", batch[0].into(), numbers.len() as u64)?;
        let found = parallel::map(batch, &surveyors, |surveyor, &corner| {
            surveyor.sightings(view, corners, corner)
        });
        all.extend(found.into_iter().flatten());
        if size_of_val(&all[..]) > 2 * budget {
            return Err(Stop::TooLarge);
        }
    }
    all.sort_unstable_by_key(|seen| (seen.block, seen.cells.count_zeros(), seen.corner));
    Ok(all)
}
