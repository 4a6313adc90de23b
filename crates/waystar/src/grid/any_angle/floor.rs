//! The open part of the plane: its corners, its pinches, and which straight lines stay in it.

use super::spot::{CELL, FRACTION, Spot, Vertex};
use crate::grid::Cell;
use crate::grid::storage::shape::Shape;
use crate::lattice::plane::{Plane, REACH};

#[derive(Clone, Copy)]
pub(crate) struct Floor<'a> {
    pub shape: &'a Shape,
    pub open: &'a Plane,
}

/// An end of a line, and the open cell that it belongs to.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub spot: Spot,
    pub cell: Cell,
}

impl Floor<'_> {
    /// For a cell on the map or its border.
    #[inline(always)]
    pub(super) fn node(self, x: i32, y: i32) -> u32 {
        self.shape.node(Cell::new(x, y))
    }

    #[inline(always)]
    pub(super) fn is_open(self, x: i32, y: i32) -> bool {
        self.open.get(self.node(x, y))
    }

    /// A bit for each closed cell at a vertex: upper left, upper right, lower left, lower right.
    #[inline(always)]
    fn closed_around(self, x: i32, y: i32) -> u32 {
        let pair = |y| !self.open.ahead(self.node(x - 1, y)) as u32 & 3;
        pair(y - 1) | pair(y) << 2
    }

    /// Whether just one of the cells at a vertex is closed.
    #[inline(always)]
    pub(super) fn is_corner(self, x: i32, y: i32) -> bool {
        self.closed_around(x, y).is_power_of_two()
    }

    /// The diagonal step from a corner into its closed cell.
    #[inline(always)]
    pub(super) fn wall_at(self, corner: Vertex) -> [i32; 2] {
        let closed = self.closed_around(corner[0].into(), corner[1].into());
        [0b1010, 0b1100].map(|side| if closed & side == 0 { -1 } else { 1 })
    }

    fn is_pinch(self, x: i32, y: i32) -> bool {
        matches!(self.closed_around(x, y), 0b1001 | 0b0110)
    }

    /// The signs of the only quadrant that an end between two closed cells looks into.
    pub(super) fn only_quadrant(self, end: End) -> Option<[i32; 2]> {
        let ([left, x], [above, y]) = (end.spot.touches(0), end.spot.touches(1));
        let sign = |is_after| if is_after { 1 } else { -1 };
        (left != x && above != y && self.is_pinch(x, y))
            .then(|| [sign(end.cell.x == x), sign(end.cell.y == y)])
    }

    /// Whether an end is on a corner or a pinch.
    pub(super) fn is_at_edge_of_wall(self, end: End) -> bool {
        let ([left, x], [above, y]) = (end.spot.touches(0), end.spot.touches(1));
        left != x && above != y && (self.is_corner(x, y) || self.is_pinch(x, y))
    }

    pub(super) fn sees(self, end: End, corner: Vertex) -> bool {
        let cell = Cell::new(corner[0].into(), corner[1].into());
        self.joins(end, End { spot: Spot::at(corner), cell })
    }

    /// Whether so many cells from `node` rightwards are open.
    #[inline(always)]
    pub(super) fn are_open(self, mut node: u32, mut count: u32) -> bool {
        loop {
            let open = self.open.ahead(node).trailing_ones();
            if count <= REACH || open < REACH {
                return open >= count;
            }
            (node, count) = (node + REACH, count - REACH);
        }
    }

    /// The first of the open cells in a row that include this one, and the cell after the last.
    pub(super) fn run_around(self, x: i32, y: i32) -> [i32; 2] {
        let node = self.node(x, y);
        let count = |open: &dyn Fn(u32) -> u32| {
            let mut count = 0;
            while open(count) >= REACH {
                count += REACH;
            }
            (count + open(count)) as i32
        };
        [
            x + 1 - count(&|gone| self.open.behind(node - gone).leading_ones()),
            x + count(&|gone| self.open.ahead(node + gone).trailing_ones()),
        ]
    }

    /// Whether the straight line between two ends is allowed. One that touches a corner on its way
    /// may be missed, since a search finds it by that corner.
    pub(super) fn joins(self, one: End, other: End) -> bool {
        let way = one.spot.to(other.spot);
        if way == [0, 0] {
            return self.only_quadrant(one) == self.only_quadrant(other);
        }
        let looks = |end, sign: i64| {
            self.only_quadrant(end).is_none_or(|quadrant| {
                (0..2).all(|axis| way[axis].signum() * sign * i64::from(quadrant[axis]) >= 0)
            })
        };
        let mut ends = [one.spot, other.spot];
        ends.sort_by_key(|Spot([x, y])| (*y, *x));
        let [first, last] = ends;
        let span = |axis: usize| first.touches(axis)[1]..last.touches(axis)[0] + 1;
        let is_row_open = |y| self.are_open(self.node(span(0).start, y), span(0).len() as u32);
        looks(one, 1)
            && looks(other, -1)
            && match way {
                [_, 0] => first.touches(1).into_iter().any(is_row_open),
                [0, _] => first.touches(0).iter().any(|&x| span(1).all(|y| self.is_open(x, y))),
                _ => self.is_slant_open(first, last),
            }
    }

    /// Goes down the rows, with the line's place as a column and an exact share of the next.
    fn is_slant_open(self, top: Spot, bottom: Spot) -> bool {
        let ([across, down], cell) = (top.to(bottom).map(i128::from), i128::from(CELL));
        let (first_row, last_row) = (top.touches(1)[1], bottom.touches(1)[0]);
        let whole = down * cell;
        let split = |shares: i128| (shares.div_euclid(whole), shares.rem_euclid(whole));
        let drop = (i128::from(first_row + 1) << FRACTION) - i128::from(top.0[1]);
        let (mut column, mut share) = split(i128::from(top.0[0]) * down + drop * across);
        let (step, step_share) = split(across * cell);
        let is_open = |entry: [i32; 2], exit: [i32; 2], y| {
            let (first, last) = (entry[1].min(exit[1]), entry[0].max(exit[0]));
            self.are_open(self.node(first, y), (last + 1 - first) as u32)
        };
        let mut entry = top.touches(0);
        for y in first_row..last_row {
            let x = column as i32;
            let exit = [x - i32::from(share == 0), x];
            if !is_open(entry, exit, y) || (share == 0 && self.is_pinch(x, y + 1)) {
                return false;
            }
            let carry = i128::from(share + step_share >= whole);
            (entry, column, share) =
                (exit, column + step + carry, share + step_share - carry * whole);
        }
        is_open(entry, bottom.touches(0), last_row)
    }
}
