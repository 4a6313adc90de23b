//! The lines that leave each pass, found when a search first asks and kept until an edit is in view.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicUsize};

use super::corners::{Corners, Pass, Sight};
use super::floor::Floor;
use super::scan::{Beam, Scan};
use super::search::Scratch;
use super::spot::{Spot, Vertex};
use crate::grid::Cell;
use crate::grid::storage::shape::Area;
use crate::search::pool::Pool;

/// The lines that are kept, at 16 bytes each. Past this a search scans for each fan anew.
pub(super) const MOST_LINES: usize = 1 << 25;
/// Fans that get their memory together, and that an edit can pass over together.
const BLOCK: usize = 64;
/// Corners whose lines are counted to estimate those of all.
const SAMPLE: usize = 256;

#[derive(Clone, Debug)]
struct Fan {
    sights: Box<[Sight]>,
    lit: Bounds,
}

/// The complements of the least column and line, and the greatest. So a union is a maximum, and all
/// zeros hold nothing.
type Bounds = [u16; 4];

#[derive(Debug, Default)]
struct Block {
    fans: OnceLock<Box<[OnceLock<Fan>; BLOCK]>>,
    lit: [AtomicU16; 4],
}

#[derive(Debug)]
pub(crate) struct Fans {
    pub(super) corners: Corners,
    blocks: Vec<Block>,
    lines: AtomicUsize,
    pub(super) scratch: Pool<Scratch>,
}

/// Memory for making one fan.
#[derive(Debug, Default)]
pub(super) struct Scanner {
    pub beams: Vec<Beam>,
    sights: Vec<Sight>,
}

impl Fans {
    pub(crate) fn new(floor: Floor) -> Self {
        Self::of(Corners::new(floor))
    }

    fn of(corners: Corners) -> Self {
        let (lines, scratch) = Default::default();
        let mut fans = Self { corners, blocks: Vec::new(), lines, scratch };
        fans.make_room();
        fans
    }

    fn make_room(&mut self) {
        self.blocks.resize_with((2 * self.corners.len()).div_ceil(BLOCK), Block::default);
    }

    /// In [order](Pass::order).
    #[inline(always)]
    pub(super) fn of_pass<'a>(
        &'a self,
        floor: Floor,
        pass: Pass,
        scanner: &'a mut Scanner,
    ) -> &'a [Sight] {
        let (block, place) = (pass.number as usize / BLOCK, pass.number as usize % BLOCK);
        match self.blocks[block].fans.get().and_then(|fans| fans[place].get()) {
            Some(fan) => &fan.sights,
            None => self.make(floor, pass, scanner),
        }
    }

    #[inline(never)]
    fn make<'a>(&self, floor: Floor, pass: Pass, scanner: &'a mut Scanner) -> &'a [Sight] {
        let Scanner { beams, sights } = scanner;
        let origin = Spot::at(pass.at);
        sights.clear();
        let found = |at| sights.push(self.corners.sight(floor, origin, at));
        let lit = Scan::new(floor, origin, beams, found).quadrant(pass.quadrant(floor));
        sights.sort_unstable_by(|one, other| pass.order(one.pass.at, other.pass.at));
        if self.lines.load(Relaxed) < MOST_LINES {
            let (lit, block) = (bounds(lit), &self.blocks[pass.number as usize / BLOCK]);
            let fans = block.fans.get_or_init(|| Box::new([const { OnceLock::new() }; BLOCK]));
            let fan = Fan { sights: sights[..].into(), lit };
            if fans[pass.number as usize % BLOCK].set(fan).is_ok() {
                self.lines.fetch_add(sights.len(), Relaxed);
                for (all, bound) in block.lit.iter().zip(lit) {
                    all.fetch_max(bound, Relaxed);
                }
            }
        }
        sights
    }

    pub(super) fn passes(&self, floor: Floor, at: Vertex) -> [Pass; 2] {
        [false, true].map(|is_left| Pass::new(self.corners.number(floor, at), is_left, at))
    }

    /// Makes the fans of these corners, and counts their lines.
    pub(super) fn make_all(
        &self,
        floor: Floor,
        corners: impl Iterator<Item = Vertex>,
        scanner: &mut Scanner,
    ) -> usize {
        let passes = corners.flat_map(|at| self.passes(floor, at));
        passes.map(|pass| self.of_pass(floor, pass, scanner).len()).sum()
    }

    pub(super) fn estimate_lines(&self, floor: Floor) -> usize {
        let step = self.corners.len() / SAMPLE + 1;
        let sample = self.corners.places(floor).step_by(step);
        self.make_all(floor, sample, &mut Scanner::default()).saturating_mul(step)
    }

    /// Follows an edit that opened or closed these nodes.
    pub(crate) fn repair(&mut self, floor: Floor, changed: &[u32]) {
        let cells = || changed.iter().map(|&node| floor.shape.cell(node));
        let Some(first) = cells().next() else { return };
        for Cell { x, y } in cells() {
            for (x, y) in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] {
                self.corners.admit(floor, x, y);
            }
        }
        self.make_room();

        let Area { first, last } = cells().fold(Area::spanning(first, first), Area::including);
        let needed = bounds([[last.x + 1, first.x], [last.y + 1, first.y]]);
        let sees = |lit: Bounds| lit.iter().zip(needed).all(|(&bound, needed)| bound >= needed);
        for block in &mut self.blocks {
            if !sees(block.lit.each_mut().map(|bound| *bound.get_mut())) {
                continue;
            }
            for fan in block.fans.get_mut().into_iter().flat_map(|fans| fans.iter_mut()) {
                if fan.get().is_some_and(|fan| sees(fan.lit)) {
                    *self.lines.get_mut() -= fan.take().map_or(0, |fan| fan.sights.len());
                }
            }
        }
    }
}

fn bounds([[left, right], [top, bottom]]: [[i32; 2]; 2]) -> Bounds {
    [!(left.max(0) as u16), !(top.max(0) as u16), right as u16, bottom as u16]
}

/// A copy finds its fans anew, since another thread may be adding to these.
impl Clone for Fans {
    fn clone(&self) -> Self {
        Self::of(self.corners.clone())
    }
}
