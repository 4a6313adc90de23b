//! From the labels of the corners in view of a block to the label of the block.
//!
//! Most of what those labels say is of no use to a cell: another corner gives as cheap a way to
//! the hub, or a more important hub lies on the way. This works out the exact label of all 64
//! cells side by side, and keeps only the entries that one of them needs.

use super::blocks::{Blocks, CELLS, Sighting};
use super::hubs::Hubs;
use super::trees::{Entry, FAR};
use crate::grid::Cell;
use crate::lattice::plane::ones;

/// A weight for each cell of a block. Signed, as every processor compares those in vectors.
type Lanes = [i32; CELLS];

const NOWHERE: Lanes = [FAR as i32; CELLS];
const NO_SLOT: u32 = u32::MAX;
/// Hubs tried between two looks at whether any cell is left to cover.
const HUBS_PER_LOOK: usize = 8;

/// A corner by which some cells of a block leave it, and the hubs that they reach that way.
pub(super) struct Exit {
    pub corner: u32,
    pub cells: u64,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct Merger {
    /// For each hub, its place in the lists below; [`NO_SLOT`] between blocks.
    slots: Vec<u32>,
    hubs: Vec<u32>,
    least: Vec<Lanes>,
    /// The cells that need a hub, and have no exit for it yet.
    wanting: Vec<u64>,
    to_corners: Vec<Lanes>,
}

impl Merger {
    /// `weigh` gives the weight from a cell to a corner in view.
    pub(super) fn exits(
        &mut self,
        hubs: &Hubs,
        blocks: Blocks,
        sightings: &[Sighting],
        weigh: impl Fn(Cell, u32) -> u32,
    ) -> Vec<Exit> {
        self.slots.resize(hubs.corners.len(), NO_SLOT);
        self.least.clear();
        self.to_corners.clear();
        for &Sighting { block, corner, cells } in sightings {
            let mut to_corner = NOWHERE;
            for number in ones(cells) {
                to_corner[number as usize] = weigh(blocks.cell(block, number), corner) as i32;
            }
            self.spread(&to_corner, &hubs.labels[corner as usize]);
            self.to_corners.push(to_corner);
        }
        self.wanting = (0..self.hubs.len()).map(|slot| self.cells_needing(hubs, slot)).collect();
        let mut exits: Vec<Exit> =
            (0..sightings.len()).map(|number| self.exit(hubs, sightings[number], number)).collect();
        exits.retain(|exit| exit.cells != 0);
        self.hubs.drain(..).for_each(|hub| self.slots[hub as usize] = NO_SLOT);
        exits
    }

    fn spread(&mut self, to_corner: &Lanes, label: &[Entry]) {
        for entry in label {
            let slot = &mut self.slots[entry.hub as usize];
            if *slot == NO_SLOT {
                *slot = self.hubs.len() as u32;
                self.hubs.push(entry.hub);
                self.least.push(NOWHERE);
            }
            lower(&mut self.least[*slot as usize], to_corner, entry.weight);
        }
    }

    /// The cells that have no cheapest way to a hub through a more important one.
    fn cells_needing(&self, hubs: &Hubs, slot: usize) -> u64 {
        let hub = self.hubs[slot];
        let label = &hubs.labels[hubs.corners[hub as usize] as usize];
        // It may also hold less important hubs, whose trees grew at the same time as its own.
        let label = &label[..label.partition_point(|entry| entry.hub < hub)];
        let (own, mut through_others) = (&self.least[slot], NOWHERE);
        for others in label.rchunks(HUBS_PER_LOOK) {
            for other in others {
                if let Some(to_other) = self.least.get(self.slots[other.hub as usize] as usize) {
                    lower(&mut through_others, to_other, other.weight);
                }
            }
            if own.iter().zip(&through_others).fold(true, |all, (own, other)| all & (other <= own))
            {
                return 0;
            }
        }
        cells_where(|cell| own[cell] < through_others[cell])
    }

    /// Takes the entries of a corner's label that serve a cell which no earlier exit served.
    fn exit(&mut self, hubs: &Hubs, sighting: Sighting, number: usize) -> Exit {
        let mut exit = Exit { corner: sighting.corner, cells: 0, entries: Vec::new() };
        let to_corner = &self.to_corners[number];
        for &entry in &hubs.labels[sighting.corner as usize] {
            let slot = self.slots[entry.hub as usize] as usize;
            let (wanting, least) = (&mut self.wanting[slot], &self.least[slot]);
            if *wanting & sighting.cells == 0 {
                continue;
            }
            let served =
                *wanting & cells_where(|cell| to_corner[cell] + entry.weight as i32 == least[cell]);
            if served != 0 {
                *wanting &= !served;
                exit.cells |= served;
                exit.entries.push(entry);
            }
        }
        exit
    }
}

#[inline(always)]
fn lower(least: &mut Lanes, base: &Lanes, weight: u32) {
    for (least, base) in least.iter_mut().zip(base) {
        *least = (*least).min(base + weight as i32);
    }
}

#[inline(always)]
fn cells_where(holds: impl Fn(usize) -> bool) -> u64 {
    let flags: [u8; CELLS] = std::array::from_fn(|cell| holds(cell).into());
    let byte =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |cells, eight| cells << 8 | byte(eight))
}
