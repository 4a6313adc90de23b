//! The moves that are worth trying after the last few, as a finite automaton.
//!
//! A depth-first search does not notice that two sequences of moves have the same effect. Such
//! pairs can be found once, on an endless board, and the later of each ruled out wherever it occurs
//! (Taylor and Korf, 1993). The first of a board's shortest solutions is never ruled out.

use foldhash::{HashMap, HashMapExt, HashSet};

use super::shape::Shape;

/// Columns and rows.
type Offset = [i8; 2];

/// The longest sequences that are compared. Two more would save a tenth of a search, and take ten
/// times as long to find.
const LONGEST: usize = 10;

/// What some moves do, in a form that is equal when the results are.
type Effect = [u32; LONGEST];

/// Down, right, up, left.
const DIRECTIONS: [Offset; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/// The state before any move.
pub(super) const START: u32 = 0;
/// In place of a state: the move is not worth making. No move leads back to the start.
pub(super) const RULED_OUT: u32 = START;
/// In place of a cell: the move would leave the board.
pub(super) const OUTSIDE: u8 = u8::MAX;

/// Both tables list the four directions in the order in which the blank tries them.
pub(super) struct Turns {
    /// A state is the longest run of last moves with which a redundant sequence begins.
    pub states: Vec<[u32; 4]>,
    pub cells: [[u8; 4]; 32],
}

impl Turns {
    /// For a board of up to 32 cells.
    pub(super) fn new(shape: Shape) -> Self {
        // A fifteen-puzzle is solved too soon to repay the longest.
        let longest = if shape.cells() <= 16 { LONGEST - 2 } else { LONGEST };
        let redundant = redundant_sequences(longest);
        let beginnings: HashSet<Moves> =
            redundant.iter().flat_map(|moves| (1..moves.len()).map(|cut| moves.cut(cut))).collect();
        let (mut runs, mut numbers, mut states) = (vec![Moves::NONE], HashMap::new(), Vec::new());
        while let Some(&run) = runs.get(states.len()) {
            states.push(std::array::from_fn(|direction| {
                let moves = run.then(direction);
                let known = |end: &Moves| redundant.contains(end) || beginnings.contains(end);
                let end =
                    moves.endings().find(known).expect("a move and its reverse are redundant");
                if end.endings().any(|end| redundant.contains(&end)) {
                    return RULED_OUT;
                }
                *numbers.entry(end).or_insert_with(|| {
                    runs.push(end);
                    runs.len() as u32 - 1
                })
            }));
        }
        let neighbour = |cell: usize, direction: Offset| {
            let [column, row] = [0, 1]
                .map(|axis| shape.place(cell)[axis].wrapping_add_signed(direction[axis].into()));
            let is_inside = column < shape.width && row < shape.height;
            if is_inside { (row * shape.width + column) as u8 } else { OUTSIDE }
        };
        Self {
            states,
            cells: std::array::from_fn(|cell| DIRECTIONS.map(|way| neighbour(cell, way))),
        }
    }
}

/// Up to 15 directions of two bits each, the last lowest, behind a leading 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moves(u32);

impl Moves {
    const NONE: Self = Self(1);

    fn len(self) -> usize {
        self.0.ilog2() as usize / 2
    }

    fn then(self, direction: usize) -> Self {
        Self(self.0 << 2 | direction as u32)
    }

    /// Without its last `moves`.
    fn cut(self, moves: usize) -> Self {
        Self(self.0 >> (2 * moves))
    }

    /// Its last moves, from all of them down to one.
    fn endings(self) -> impl Iterator<Item = Self> {
        (1..=self.len()).rev().map(move |len| Self((self.0 % (1 << (2 * len))) | (1 << (2 * len))))
    }

    /// Each displaced tile's cell and origin, and how far the blank went in each direction.
    fn effect(self) -> (Effect, [i8; 4]) {
        let (mut effect, mut blank, mut reach) = ([([0, 0], [0, 0]); LONGEST], [0, 0], [0; 4]);
        for at in (0..self.len()).rev() {
            let step = DIRECTIONS[self.cut(at).0 as usize % 4];
            let next = [blank[0] + step[0], blank[1] + step[1]];
            match effect[at + 1..self.len()]
                .iter_mut()
                .find(|tile| tile.0 == next && tile.0 != tile.1)
            {
                Some(tile) => tile.0 = blank,
                None => effect[at] = (blank, next),
            }
            blank = next;
            for (reach, way) in reach.iter_mut().zip(DIRECTIONS) {
                *reach = (way[0] * blank[0] + way[1] * blank[1]).max(*reach);
            }
        }
        let pack = |(cell, origin): (Offset, Offset)| {
            if cell == origin { 0 } else { bytemuck::cast([cell, origin]) }
        };
        let mut effect = effect.map(pack);
        effect.sort_unstable();
        (effect, reach)
    }
}

/// The sequences for which a shorter or earlier one does the same, and needs no more room.
fn redundant_sequences(longest: usize) -> HashSet<Moves> {
    let mut redundant = HashSet::default();
    let mut known = HashMap::new();
    known.insert(Effect::default(), vec![[0; 4]]);
    let mut level = vec![Moves::NONE];
    for _ in 0..longest {
        level = level.iter().flat_map(|moves| (0..4).map(|way| moves.then(way))).collect();
        level.retain(|&moves| {
            if moves.endings().any(|end| redundant.contains(&end)) {
                return false;
            }
            let (effect, reach) = moves.effect();
            let rivals: &mut Vec<[i8; 4]> = known.entry(effect).or_default();
            if rivals.iter().any(|rival| (0..4).all(|way| rival[way] <= reach[way])) {
                redundant.insert(moves);
                return false;
            }
            rivals.push(reach);
            true
        });
    }
    redundant
}
