//! Iterative-deepening A* over pattern databases, a batch of boards at a time.
//!
//! A plain depth-first search waits for memory at every look-up, and then guesses wrongly whether
//! to go on. This one takes the top of its stack as a batch and passes over it in loops that do not
//! branch, so that the waits overlap. The stack stays in depth-first order, and so the solution is
//! the one that the plain search finds.

use std::hint::select_unpredictable;

use super::cells::{Symmetry, places};
use super::index::Index;
use super::table::{self, Placement};
use super::{Database, MOST_GROUPS, VIEWS};
use crate::Reason;
use crate::puzzle::deepening::{Effort, Slides, cell_of};
use crate::puzzle::turns::{OUTSIDE, RULED_OUT, START, Turns};

const BATCH: usize = 64;
/// Room for every move of a batch. An index that is a byte needs no check.
const MOVES: usize = 256;

/// Solves a board that is known to have a solution.
pub(in crate::puzzle) fn solve(
    database: &Database,
    turns: &Turns,
    tiles: &[u8],
    blank_home: u8,
    effort: &mut Effort<'_>,
) -> Slides {
    let blank = cell_of(tiles, blank_home);
    match database.groups.len() {
        ..=4 => Search::<4>::new(database, turns).deepen(tiles, blank, effort),
        5..=8 => Search::<8>::new(database, turns).deepen(tiles, blank, effort),
        _ => Search::<MOST_GROUPS>::new(database, turns).deepen(tiles, blank, effort),
    }
}

#[derive(Clone, Copy)]
struct Node<const GROUPS: usize> {
    /// The entry of the blank's cell is the tile that was last there.
    tiles: [u8; 32],
    placements: [Placement; GROUPS],
    /// For each view, the moves that the bound leaves beyond its estimate.
    slack: [i16; VIEWS],
    /// The first moves that led here, two bits each, behind a leading 1.
    opening: u64,
    turn: u32,
    moves_left: u16,
    blank: u8,
}

/// A move of the batch.
#[derive(Clone, Copy, Default)]
struct Move {
    parent: u32,
    turn: u32,
    from: u8,
    direction: u8,
    groups: [u8; VIEWS],
    slack: [i16; VIEWS],
    placements: [Placement; VIEWS],
}

/// A look-up that is under way.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Probe {
    rank: u32,
    bit: u32,
    ordering: u16,
    group: u8,
    blank: u8,
    byte: u8,
}

/// What a look-up needs of a group, with no pointer to follow.
#[derive(Clone, Copy)]
struct Lens<'a> {
    index: &'a Index,
    bits: &'a [u8],
    turn: Symmetry,
}

struct Search<'a, const GROUPS: usize> {
    database: &'a Database,
    turns: &'a Turns,
    lenses: [Lens<'a>; GROUPS],
    nodes: Vec<Node<GROUPS>>,
    /// The places in `nodes` that hold nothing.
    free: Vec<u32>,
    batch: Vec<u32>,
    /// The next to be expanded is last.
    waiting: Vec<u32>,
    moves: [Move; MOVES],
    /// The moves that no view has ruled out yet.
    alive: [u8; MOVES],
    probes: [Probe; MOVES],
}

impl<'a, const GROUPS: usize> Search<'a, GROUPS> {
    fn new(database: &'a Database, turns: &'a Turns) -> Self {
        let lenses = std::array::from_fn(|number| {
            let group = &database.groups[number % database.groups.len()];
            Lens { index: &group.table.index, bits: &group.table.bits, turn: group.turn }
        });
        Self {
            database,
            turns,
            lenses,
            nodes: Vec::new(),
            free: Vec::new(),
            batch: Vec::new(),
            waiting: Vec::new(),
            moves: [Move::default(); MOVES],
            alive: [0; MOVES],
            probes: [Probe::default(); MOVES],
        }
    }

    /// A node remembers only how its path begins. So the search that finds the goal is run again
    /// from the end of that opening, where it has almost nothing left to do.
    fn deepen(&mut self, tiles: &[u8], mut blank: u8, effort: &mut Effort<'_>) -> Slides {
        let (mut tiles, mut slides) = (tiles.to_vec(), Vec::new());
        loop {
            let (mut root, estimates) = self.root(&tiles, blank);
            // An estimate is odd or even as the solution is, since each move changes it by one.
            effort.raise_bound(estimates.into_iter().max().unwrap_or(0).into())?;
            if slides.len() == effort.bound as usize {
                effort.spend(1)?;
                return Ok(slides);
            }
            let opening = loop {
                root.moves_left = effort.bound as u16 - slides.len() as u16;
                root.slack = estimates.map(|estimate| (root.moves_left - estimate) as i16);
                match self.descend(root, effort)? {
                    Some(opening) => break opening,
                    None => effort.raise_bound(effort.bound + 2)?,
                }
            };
            for earlier in (0..opening.ilog2() / 2).rev() {
                let direction = (opening >> (2 * earlier)) as usize % 4;
                let cell = self.turns.cells[usize::from(blank)][direction];
                slides.push(tiles[usize::from(cell)]);
                tiles.swap(cell.into(), std::mem::replace(&mut blank, cell).into());
            }
        }
    }

    /// A node that has yet to be given its bound, and the estimate of each view.
    fn root(&self, tiles: &[u8], blank: u8) -> (Node<GROUPS>, [u16; VIEWS]) {
        let mut root = Node {
            tiles: [0; 32],
            placements: [Placement::default(); GROUPS],
            slack: [0; VIEWS],
            opening: 1,
            turn: START,
            moves_left: 0,
            blank,
        };
        root.tiles[..tiles.len()].copy_from_slice(tiles);
        let mut estimates = [0; VIEWS];
        for (number, placement) in self.database.place(tiles, blank).enumerate() {
            root.placements[number] = placement;
            estimates[self.database.groups[number].view] += placement.distance;
        }
        (root, estimates)
    }

    /// The opening of the first solution within the bound.
    fn descend(
        &mut self,
        root: Node<GROUPS>,
        effort: &mut Effort<'_>,
    ) -> Result<Option<u64>, Reason> {
        let mut opening = None;
        (self.nodes, self.waiting, self.free) = (vec![root], vec![0], Vec::new());
        while !self.waiting.is_empty() {
            let batch = effort.spend(self.waiting.len().min(BATCH))?;
            let mut alive = self.list_moves(batch);
            for view in 0..VIEWS {
                alive = self.sift(view, alive);
            }
            self.make_moves(alive, &mut opening);
        }
        Ok(opening)
    }

    /// Takes nodes off the stack and lists their moves, the last in depth-first order first.
    #[inline(always)]
    fn list_moves(&mut self, batch: usize) -> usize {
        let (mut count, rest) = (0, self.waiting.len() - batch);
        self.batch.extend_from_slice(&self.waiting[rest..]);
        for parent in self.waiting.drain(rest..) {
            let node = &self.nodes[parent as usize];
            let turns = self.turns.states[node.turn as usize];
            let cells = self.turns.cells[usize::from(node.blank) % 32];
            for direction in (0..4).rev() {
                let slot = &mut self.moves[count % MOVES];
                (slot.parent, slot.direction) = (parent, direction as u8);
                (slot.turn, slot.from) = (turns[direction], cells[direction]);
                count += usize::from((slot.turn != RULED_OUT) & (slot.from != OUTSIDE));
            }
        }
        self.alive = std::array::from_fn(|number| number as u8);
        count
    }

    /// Keeps the moves that stay within the bound in one view. This is [`table::slide`] cut at each
    /// load that may miss the cache: the shorter a loop, the more loads it has under way at once.
    #[inline(never)]
    fn sift(&mut self, view: usize, alive: usize) -> usize {
        let (group_of, view) = (&self.database.views[view], view % VIEWS);
        let (nodes, probes) = (&self.nodes[..], &mut self.probes[..alive]);
        for (probe, &number) in probes.iter_mut().zip(&self.alive) {
            let slide = &mut self.moves[usize::from(number)];
            let node = &nodes[slide.parent as usize];
            let group = group_of[usize::from(node.tiles[usize::from(slide.from) % 32]) % 32];
            let Lens { index, turn, .. } = &self.lenses[usize::from(group) % GROUPS];
            let (from, to) = (turn.cell(slide.from.into()), turn.cell(node.blank.into()));
            let mut placement = node.placements[usize::from(group) % GROUPS];
            let (left, taken) = places(placement.cells, from, to);
            placement.cells ^= 1 << from | 1 << to;
            placement.ordering = index.shifted(left, taken, placement.ordering);
            (slide.groups[view], slide.slack[view]) = (group, node.slack[view]);
            slide.placements[view] = placement;
            (probe.rank, probe.ordering) = (index.rank(placement.cells), placement.ordering);
            (probe.group, probe.blank) = (group, from as u8);
        }
        for probe in probes.iter_mut() {
            let index = self.lenses[usize::from(probe.group) % GROUPS].index;
            probe.bit = index.bit(probe.rank, probe.blank.into(), probe.ordering) as u32;
        }
        for probe in probes.iter_mut() {
            probe.byte =
                self.lenses[usize::from(probe.group) % GROUPS].bits[probe.bit as usize / 8];
        }
        let mut kept = 0;
        for (at, probe) in probes.iter().enumerate() {
            let number = self.alive[at % MOVES];
            let slide = &mut self.moves[usize::from(number)];
            let distance = &mut slide.placements[view].distance;
            let change = table::change(&[probe.byte], probe.bit as usize % 8, *distance);
            *distance = distance.wrapping_add_signed(change);
            slide.slack[view] -= 1 + change;
            self.alive[kept % MOVES] = number;
            kept += usize::from(slide.slack[view] >= 0);
        }
        kept
    }

    #[inline(always)]
    fn make_moves(&mut self, alive: usize, opening: &mut Option<u64>) {
        while self.free.len() < alive {
            self.free.push(self.nodes.len() as u32);
            self.nodes.push(self.nodes[0]);
        }
        let places = self.free.drain(self.free.len() - alive..);
        for (&number, child) in self.alive.iter().zip(places) {
            let slide = &self.moves[usize::from(number)];
            self.nodes[child as usize] = self.nodes[slide.parent as usize];
            let node = &mut self.nodes[child as usize];
            node.tiles[usize::from(node.blank) % 32] = node.tiles[usize::from(slide.from) % 32];
            for view in 0..VIEWS {
                node.placements[usize::from(slide.groups[view]) % GROUPS] = slide.placements[view];
            }
            let longer = node.opening << 2 | u64::from(slide.direction);
            node.opening = select_unpredictable(node.opening >> 62 == 0, longer, node.opening);
            (node.slack, node.turn, node.blank) = (slide.slack, slide.turn, slide.from);
            node.moves_left -= 1;
            if node.moves_left == 0 {
                // All that waits comes later in depth-first order; the rest of the batch, earlier.
                self.waiting.clear();
                *opening = Some(node.opening);
            } else {
                self.waiting.push(child);
            }
        }
        self.free.append(&mut self.batch);
    }
}
