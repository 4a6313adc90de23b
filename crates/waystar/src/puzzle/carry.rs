//! Taking one or two tiles somewhere, whatever becomes of the others.

use crate::Error;
use crate::space::{Space, Successors};

/// The cost of a move. One that takes another tile toward its home costs [`BIAS`] less, and one
/// that takes it away so much more, since that will have to be undone.
const MOVE: u32 = 10;
const BIAS: u32 = 4;

/// The cells of the blank and of the tiles that are carried.
pub(super) type Party<const TILES: usize> = (u8, [u8; TILES]);

/// The board as it is when the errand starts. Tiles are named by their home cells.
pub(super) struct Ground {
    pub tiles: Vec<u8>,
    pub is_locked: Vec<bool>,
    pub neighbours: Vec<Vec<u8>>,
    pub places: Vec<[usize; 2]>,
}

impl Ground {
    fn offsets(&self, from: u8, to: u8) -> [u32; 2] {
        let (from, to) = (self.places[usize::from(from)], self.places[usize::from(to)]);
        [0, 1].map(|axis| from[axis].abs_diff(to[axis]) as u32)
    }

    pub(super) fn distance(&self, from: u8, to: u8) -> u32 {
        self.offsets(from, to).iter().sum()
    }
}

/// Brings each tile to within `slack` steps of its target. A move is the cell that the blank enters.
pub(super) struct Errand<'a, const TILES: usize> {
    pub ground: &'a Ground,
    pub targets: [u8; TILES],
    pub slack: u32,
}

impl<const TILES: usize> Space for Errand<'_, TILES> {
    type State = Party<TILES>;
    type Move = u8;
    type Cost = u32;
    type Error = Error;

    fn successors(
        &mut self,
        party: &Party<TILES>,
        next: &mut Successors<Self>,
    ) -> Result<(), Error> {
        let (ground, &(blank, carried)) = (self.ground, party);
        for &cell in &ground.neighbours[usize::from(blank)] {
            // The search does not follow the other tiles, and takes them to be where they were.
            let other = ground.tiles[usize::from(cell)];
            let cost = match ground.distance(other, blank) < ground.distance(other, cell) {
                _ if carried.contains(&cell) => MOVE,
                true => MOVE - BIAS,
                false => MOVE + BIAS,
            };
            if !ground.is_locked[usize::from(cell)] {
                next.push(
                    (cell, carried.map(|at| if at == cell { blank } else { at })),
                    cell,
                    cost,
                );
            }
        }
        Ok(())
    }

    fn is_goal(&mut self, (_, carried): &Party<TILES>) -> Result<bool, Error> {
        let mut pairs = carried.iter().zip(self.targets);
        Ok(pairs.all(|(&cell, target)| self.ground.distance(cell, target) <= self.slack))
    }

    /// The blank must reach a tile, which then takes three moves a step where it can zigzag and
    /// five where it cannot.
    fn estimate(&mut self, &(blank, carried): &Party<TILES>) -> Result<u32, Error> {
        let moves = |(&cell, target)| {
            let [across, down] = self.ground.offsets(cell, target);
            let Some(later) = (across + down).checked_sub(self.slack + 1) else { return 0 };
            let straight = across.abs_diff(down).saturating_sub(self.slack + 1);
            self.ground.distance(blank, cell) + 3 * later + 2 * straight
        };
        Ok(carried.iter().zip(self.targets).map(moves).max().unwrap_or(0) * (MOVE - BIAS / 2))
    }

    fn is_consistent(&self) -> bool {
        true
    }
}
