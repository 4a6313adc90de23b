//! Iterative-deepening A* over pattern databases, a batch of boards at a time.
//!
//! A plain depth-first search waits for memory at every look-up, and then guesses wrongly whether
//! to go on. This one takes the top of its stack as a batch and passes over it in loops that do not
//! branch, so that the waits overlap. The stack stays in depth-first order, and so the solution is
//! the one that the plain search finds.

use super::cells::Symmetry;
use super::index::Index;
use super::table::{self, Placement};
use super::{Database, MOST_GROUPS};
use crate::Reason;
use crate::puzzle::deepening::{Effort, Slides, cell_of};
use crate::puzzle::turns::Turns;

const BATCH: usize = 64;
/// Room for every move of a batch. An index that is a byte needs no check.
const MOVES: usize = 256;
const VIEWS: usize = 2;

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
    parent: u32,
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
    groups: [u8; VIEWS],
    slack: [i16; VIEWS],
    placements: [Placement; VIEWS],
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
    /// Every waiting node and its ancestors. A node comes after all that wait behind it.
    nodes: Vec<Node<GROUPS>>,
    /// The next to be expanded is last.
    waiting: Vec<u32>,
    moves: [Move; MOVES],
    /// The moves that no view has ruled out yet.
    alive: [u8; MOVES],
    bits: [usize; MOVES],
    bytes: [u8; MOVES],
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
            waiting: Vec::new(),
            moves: [Move::default(); MOVES],
            alive: [0; MOVES],
            bits: [0; MOVES],
            bytes: [0; MOVES],
        }
    }

    fn deepen(&mut self, tiles: &[u8], blank: u8, effort: &mut Effort<'_>) -> Slides {
        let mut root = Node {
            tiles: [0; 32],
            placements: [Placement::default(); GROUPS],
            slack: [0; VIEWS],
            parent: 0,
            turn: self.turns.start(blank),
            moves_left: 0,
            blank,
        };
        root.tiles[..tiles.len()].copy_from_slice(tiles);
        let mut estimates = [0; VIEWS];
        for (number, placement) in self.database.place(tiles, blank).enumerate() {
            root.placements[number] = placement;
            estimates[self.database.groups[number].view] += placement.distance;
        }
        // An estimate is odd or even as the solution is, since each move changes it by one.
        effort.raise_bound(estimates.into_iter().max().unwrap_or(0).into())?;
        loop {
            root.moves_left = effort.bound as u16;
            root.slack = estimates.map(|estimate| (root.moves_left - estimate) as i16);
            if let Some(slides) = self.descend(root, effort)? {
                return Ok(slides);
            }
            effort.raise_bound(effort.bound + 2)?;
        }
    }

    /// The first solution within the bound.
    fn descend(
        &mut self,
        root: Node<GROUPS>,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<u8>>, Reason> {
        let mut solution = (root.moves_left == 0).then(Vec::new);
        self.nodes = vec![root];
        self.waiting = if solution.is_some() { Vec::new() } else { vec![0] };
        while let Some(&top) = self.waiting.last() {
            self.nodes.truncate(top as usize + 1);
            let batch = match effort.spend(self.waiting.len().min(BATCH)) {
                Ok(batch) => batch,
                // An earlier solution may be left unfound, but none that is shorter.
                Err(Reason::Budget) if solution.is_some() => break,
                Err(reason) => return Err(reason),
            };
            let mut alive = self.list_moves(batch);
            for view in 0..VIEWS {
                alive = self.sift(view, alive);
            }
            self.make_moves(alive, &mut solution);
        }
        effort.expanded += u64::from(solution.is_some() && effort.expanded < effort.budget);
        Ok(solution)
    }

    /// Takes nodes off the stack and lists their moves, the last in depth-first order first.
    #[inline(always)]
    fn list_moves(&mut self, batch: usize) -> usize {
        let mut count = 0;
        for parent in self.waiting.drain(self.waiting.len() - batch..) {
            for step in self.turns.steps(self.nodes[parent as usize].turn).iter().rev() {
                let slot = &mut self.moves[count % MOVES];
                (slot.parent, slot.turn, slot.from) = (parent, step.next(), step.cell());
                count += usize::from(step.is_allowed());
            }
        }
        self.alive = std::array::from_fn(|number| number as u8);
        count
    }

    /// Keeps the moves that stay within the bound in one view.
    #[inline(always)]
    fn sift(&mut self, view: usize, alive: usize) -> usize {
        let group_of = &self.database.views[view];
        for (&number, bit) in self.alive[..alive].iter().zip(&mut self.bits) {
            let slide = &mut self.moves[usize::from(number)];
            let node = &self.nodes[slide.parent as usize];
            let group = group_of[usize::from(node.tiles[usize::from(slide.from) % 32]) % 32];
            let Lens { index, turn, .. } = &self.lenses[usize::from(group)];
            let (from, to) = (turn.cell(slide.from.into()), turn.cell(node.blank.into()));
            (slide.placements[view], *bit) =
                table::slide(index, node.placements[usize::from(group)], from, to);
            (slide.groups[view], slide.slack[view]) = (group, node.slack[view]);
        }
        // A loop of nothing but loads has the most of them under way at once.
        for ((&number, bit), byte) in
            self.alive[..alive].iter().zip(&self.bits).zip(&mut self.bytes)
        {
            let group = self.moves[usize::from(number)].groups[view];
            *byte = self.lenses[usize::from(group)].bits[bit / 8];
        }
        let mut kept = 0;
        for at in 0..alive.min(MOVES) {
            let number = self.alive[at];
            let slide = &mut self.moves[usize::from(number)];
            let distance = &mut slide.placements[view].distance;
            let change = table::change(&[self.bytes[at]], self.bits[at] % 8, *distance);
            *distance = distance.wrapping_add_signed(change);
            slide.slack[view] -= 1 + change;
            self.alive[kept % MOVES] = number;
            kept += usize::from(slide.slack[view] >= 0);
        }
        kept
    }

    #[inline(always)]
    fn make_moves(&mut self, alive: usize, solution: &mut Option<Vec<u8>>) {
        for &number in &self.alive[..alive] {
            let Move { parent, turn, from, groups, slack, placements } =
                self.moves[usize::from(number)];
            let child = self.nodes.len();
            self.nodes.push(self.nodes[parent as usize]);
            let node = &mut self.nodes[child];
            node.tiles[usize::from(node.blank) % 32] = node.tiles[usize::from(from) % 32];
            for (group, placement) in groups.into_iter().zip(placements) {
                node.placements[usize::from(group)] = placement;
            }
            (node.slack, node.parent, node.turn, node.blank) = (slack, parent, turn, from);
            node.moves_left -= 1;
            if node.moves_left == 0 {
                // All that waits comes later in depth-first order; the rest of the batch, earlier.
                self.waiting.clear();
                *solution = Some(self.slides_to(child));
            } else {
                self.waiting.push(child as u32);
            }
        }
    }

    #[cold]
    fn slides_to(&self, mut at: usize) -> Vec<u8> {
        let mut slides = Vec::new();
        while at != 0 {
            let node = &self.nodes[at];
            slides.push(node.tiles[usize::from(node.blank)]);
            at = node.parent as usize;
        }
        slides.reverse();
        slides
    }
}
