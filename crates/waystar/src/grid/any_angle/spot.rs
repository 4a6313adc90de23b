//! Places as whole numbers, so that every side and crossing is decided exactly.

use super::Point;

/// Bits for the place within a cell: all that a side of 2¹⁶ cells leaves, less one for a sum.
pub(super) const FRACTION: u32 = 46;
pub(super) const CELL: i64 = 1 << FRACTION;

/// Where four cells meet, by the column and row of the one at its lower right.
pub(super) type Vertex = [u16; 2];

/// A place in units of which a cell has [`CELL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot(pub [i64; 2]);

impl Spot {
    /// For a point on the map.
    pub(super) fn of(point: Point) -> Self {
        Self([point.x, point.y].map(|place| (place * CELL as f64).round() as i64 + CELL / 2))
    }

    #[inline(always)]
    pub(super) fn at(vertex: Vertex) -> Self {
        Self(vertex.map(|place| i64::from(place) << FRACTION))
    }

    #[inline(always)]
    pub(super) fn to(self, other: Self) -> [i64; 2] {
        [other.0[0] - self.0[0], other.0[1] - self.0[1]]
    }

    /// The way to a vertex, in cells.
    #[inline(always)]
    pub(super) fn heading(self, vertex: Vertex) -> [f64; 2] {
        self.to(Self::at(vertex)).map(|way| way as f64 / CELL as f64)
    }

    /// The first and last column or row whose cells touch it. They differ where it is on an edge.
    #[inline(always)]
    pub(super) fn touches(self, axis: usize) -> [i32; 2] {
        [self.0[axis] - 1, self.0[axis]].map(|place| (place >> FRACTION) as i32)
    }

    pub(super) fn is_in_line(self, before: Self, after: Self) -> bool {
        let ([a, b], [c, d]) = (before.to(self).map(i128::from), self.to(after).map(i128::from));
        a * d == b * c
    }
}

pub(super) fn point_at(vertex: Vertex) -> Point {
    vertex.map(|place| f64::from(place) - 0.5).into()
}

/// Exact, since the numbers are small.
#[inline(always)]
pub(super) fn between(from: Vertex, to: Vertex) -> [f64; 2] {
    [0, 1].map(|axis| f64::from(i32::from(to[axis]) - i32::from(from[axis])))
}

/// Positive where `next` turns right from `first`, since y points down.
#[inline(always)]
pub(super) fn cross(first: [f64; 2], next: [f64; 2]) -> f64 {
    first[0] * next[1] - first[1] * next[0]
}

#[inline(always)]
pub(super) fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}
