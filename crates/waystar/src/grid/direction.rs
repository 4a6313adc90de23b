//! The eight directions of a step.

use super::Cell;

/// Numbered in the order that textbooks try them. The diagonal `4 + n` lies between the straight
/// directions `n` and `(n + 1) % 4`, and `n ^ 2` is the opposite of `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Direction(u8);

const STEPS: [[i32; 2]; 8] = [[0, -1], [-1, 0], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, 1], [1, -1]];

impl Direction {
    pub(crate) const UP: Self = Self(0);
    pub(crate) const LEFT: Self = Self(1);
    pub(crate) const DOWN: Self = Self(2);
    pub(crate) const RIGHT: Self = Self(3);

    #[inline(always)]
    pub(crate) const fn new(number: usize) -> Self {
        Self(number as u8 & 7)
    }

    /// The way from one cell towards another, by the signs of their difference.
    #[inline]
    pub(crate) fn between(from: Cell, to: Cell) -> Option<Self> {
        const BY_SIGNS: [u8; 9] = [4, 0, 7, 1, 8, 3, 5, 2, 6];
        let slot = (to.y.cmp(&from.y) as i32 + 1) * 3 + to.x.cmp(&from.x) as i32 + 1;
        let number = BY_SIGNS[slot as usize];
        (number < 8).then_some(Self(number))
    }

    /// The directions whose bits are set, lowest first.
    #[inline(always)]
    pub(crate) fn among(mut bits: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Self::new(bits.trailing_zeros() as usize));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }

    #[inline(always)]
    pub(crate) const fn number(self) -> usize {
        self.0 as usize & 7
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u8 {
        1 << self.number()
    }

    #[inline(always)]
    pub(crate) const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The two straight directions that make up a diagonal one.
    #[inline(always)]
    pub(crate) const fn parts(self) -> [Self; 2] {
        [Self(self.0 & 3), Self((self.0 + 1) & 3)]
    }

    /// Columns and rows moved by one step.
    #[inline(always)]
    pub(crate) const fn step(self) -> [i32; 2] {
        STEPS[self.number()]
    }

    /// Where `steps` steps from `cell` end.
    #[inline(always)]
    pub(crate) const fn walk(self, cell: Cell, steps: i32) -> Cell {
        let [across, down] = self.step();
        Cell::new(cell.x + across * steps, cell.y + down * steps)
    }
}

/// The way from one cell to another on an empty map: so many steps of a sweep, then of a run.
#[inline(always)]
pub(crate) fn legs(from: Cell, to: Cell, has_diagonals: bool) -> [(Direction, u32); 2] {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let (is_left, is_up) = (to.x < from.x, to.y < from.y);
    let sideways = if is_left { Direction::LEFT } else { Direction::RIGHT };
    let upright = if is_up { Direction::UP } else { Direction::DOWN };
    if !has_diagonals {
        return [(upright, down), (sideways, across)];
    }
    let diagonal = Direction::new([6, 5, 7, 4][usize::from(is_left) + 2 * usize::from(is_up)]);
    let run = if across > down { sideways } else { upright };
    [(diagonal, across.min(down)), (run, across.abs_diff(down))]
}

/// Reads the three rows about a node, and orders its neighbours by direction.
#[inline(always)]
pub(crate) fn by_direction<T>(node: u32, stride: u32, three: impl Fn(u32) -> [T; 3]) -> [T; 8] {
    let [up_left, up, up_right] = three(node - stride - 1);
    let [left, _, right] = three(node - 1);
    let [down_left, down, down_right] = three(node + stride - 1);
    [up, left, down, right, up_left, down_left, down_right, up_right]
}
