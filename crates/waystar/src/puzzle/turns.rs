//! The moves that are worth trying after the last few, as a finite automaton.
//!
//! A depth-first search does not notice that two sequences of moves have the same effect. Such
//! pairs can be found once, on an endless board, and the later of each ruled out wherever it occurs
//! (Taylor and Korf, 1993). The first of a board's shortest solutions is never ruled out.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::shape::Shape;

/// Columns and rows.
type Offset = [i8; 2];

/// Down, right, up, left.
const DIRECTIONS: [Offset; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/// A move of the blank, and the state of the automaton after it.
#[derive(Clone, Copy)]
pub(super) struct Step(u32);

impl Step {
    const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn is_allowed(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(super) fn cell(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(super) fn next(self) -> u32 {
        self.0 >> 8
    }
}

/// A state is the blank's cell and the longest run of last moves that begins a redundant sequence.
pub(super) struct Turns {
    steps: Vec<[Step; 4]>,
}

impl Turns {
    /// Rules out the redundant sequences of up to `longest` moves.
    pub(super) fn new(shape: Shape, longest: usize) -> Self {
        let redundant = redundant_sequences(longest);
        let beginnings: HashSet<Moves> = redundant
            .iter()
            .flat_map(|moves| (1..=moves.len()).map(|cut| moves.cut(cut)))
            .collect();
        let mut states: Vec<_> = (0..shape.cells()).map(|cell| (cell, Moves::NONE)).collect();
        let (mut numbers, mut steps) = (HashMap::new(), Vec::new());
        while let Some(&(cell, moves)) = states.get(steps.len()) {
            steps.push(std::array::from_fn(|direction| {
                let [column, row] = [0, 1].map(|axis| {
                    shape.place(cell)[axis].wrapping_add_signed(DIRECTIONS[direction][axis].into())
                });
                let moves = moves.then(direction);
                let is_outside = column >= shape.width || row >= shape.height;
                if is_outside || moves.endings().any(|end| redundant.contains(&end)) {
                    return Step::NONE;
                }
                let kept = moves.endings().find(|end| beginnings.contains(end));
                let state = (row * shape.width + column, kept.unwrap_or(Moves::NONE));
                let number = *numbers.entry(state).or_insert_with(|| {
                    states.push(state);
                    states.len() - 1
                });
                Step((number << 8 | state.0) as u32)
            }));
        }
        Self { steps }
    }

    pub(super) fn start(&self, blank: u8) -> u32 {
        blank.into()
    }

    /// In the order in which the blank tries them.
    #[inline(always)]
    pub(super) fn steps(&self, state: u32) -> &[Step; 4] {
        &self.steps[state as usize]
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

    /// Where each displaced tile came from, and how far the blank went in each direction.
    fn effect(self) -> (Vec<(Offset, Offset)>, [i8; 4]) {
        let (mut origins, mut blank, mut reach) = (BTreeMap::new(), [0, 0], [0; 4]);
        for at in (0..self.len()).rev() {
            let step = DIRECTIONS[self.cut(at).0 as usize % 4];
            let next = [blank[0] + step[0], blank[1] + step[1]];
            let origin = origins.remove(&next).unwrap_or(next);
            origins.insert(blank, origin);
            blank = next;
            for (reach, way) in reach.iter_mut().zip(DIRECTIONS) {
                *reach = (way[0] * blank[0] + way[1] * blank[1]).max(*reach);
            }
        }
        (origins.into_iter().filter(|(cell, origin)| cell != origin).collect(), reach)
    }
}

/// The sequences for which a shorter or earlier one does the same, and needs no more room.
fn redundant_sequences(longest: usize) -> HashSet<Moves> {
    let mut redundant = HashSet::default();
    let mut known = HashMap::new();
    known.insert(Vec::new(), vec![[0; 4]]);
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
