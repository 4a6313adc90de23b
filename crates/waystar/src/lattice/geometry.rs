//! Where the cells of a map lie, how they are numbered, and how far apart they are.

use std::ops::{Range, RangeInclusive};

use crate::{Error, ErrorKind};

/// The share of a cell that comparisons with a radius or an edge allow for rounding.
pub(crate) const SLACK: f64 = 1e-9;

/// A column, a row and a floor.
pub(crate) type Position = [i32; 3];

/// Places next to each other in a row.
pub(crate) type Span = Range<u32>;

/// A box of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub first: Position,
    pub last: Position,
}

impl Block {
    #[inline]
    pub(crate) fn at(position: Position) -> Self {
        Self { first: position, last: position }
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            first: std::array::from_fn(|axis| self.first[axis].min(other.first[axis])),
            last: std::array::from_fn(|axis| self.last[axis].max(other.last[axis])),
        }
    }

    /// With so many more cells on either side along each axis, as far as the map goes.
    pub(crate) fn grown(self, by: [i32; 3], geometry: &Geometry) -> Self {
        Self {
            first: std::array::from_fn(|axis| (self.first[axis] - by[axis]).max(0)),
            last: std::array::from_fn(|axis| {
                (self.last[axis] + by[axis]).min(geometry.size[axis] - 1)
            }),
        }
    }

    pub(crate) fn holds(&self, position: Position) -> bool {
        (0..3).all(|axis| (self.first[axis]..=self.last[axis]).contains(&position[axis]))
    }

    pub(crate) fn size(&self) -> usize {
        (0..3).map(|axis| (self.last[axis] - self.first[axis] + 1) as usize).product()
    }

    pub(crate) fn longest_axis(&self) -> usize {
        (0..3).rev().max_by_key(|&axis| self.last[axis] - self.first[axis]).unwrap_or(0)
    }
}

/// How hexagons are laid out: every other line is shifted along itself by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stagger {
    /// 0 if the lines are rows, and 1 if they are columns.
    pub along: usize,
    /// 1 if the odd lines are shifted, and 0 if the even ones.
    pub parity: i32,
}

impl Stagger {
    /// Where a cell's centre lies along its line, in half cells.
    #[inline(always)]
    pub(crate) fn halves(self, position: Position) -> i32 {
        2 * position[self.along & 1] + i32::from(position[!self.along & 1] & 1 == self.parity)
    }
}

/// Rows are numbered one after another, with at least one place that is never open between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Geometry {
    pub size: [i32; 3],
    /// 2 or 3, for messages.
    pub axes: usize,
    /// The number of places, borders included.
    pub places: usize,
    /// The place of 0,0,0, and how far it is to the next row and the next floor.
    pub origin: u32,
    pub strides: [Divisor; 2],
    /// From one centre to the next along each axis, in the map's units.
    pub spacing: [f64; 3],
    pub stagger: Option<Stagger>,
    pub wraps: [bool; 3],
}

impl Geometry {
    pub(crate) fn cells(&self) -> u64 {
        self.size.iter().map(|&side| side as u64).product()
    }

    pub(crate) fn whole(&self) -> Block {
        Block { first: [0; 3], last: self.size.map(|side| side - 1) }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, position: Position) -> bool {
        (0..3).all(|axis| (position[axis] as u32) < self.size[axis] as u32)
    }

    /// The place of a cell on the map.
    #[inline(always)]
    pub(crate) fn place(&self, [x, y, z]: Position) -> u32 {
        self.origin + x as u32 + y as u32 * self.strides[0].get() + z as u32 * self.strides[1].get()
    }

    #[inline(always)]
    pub(crate) fn position(&self, place: u32) -> Position {
        let (z, rest) = self.strides[1].divide(place - self.origin);
        let (y, x) = self.strides[0].divide(rest);
        [x as i32, y as i32, z as i32]
    }

    /// The place of a cell, unless it is off the map; `role` says what the caller took it for.
    #[inline]
    pub(crate) fn check(&self, position: Position, role: &str) -> Result<u32, Error> {
        if self.contains(position) {
            return Ok(self.place(position));
        }
        Err(outside(&self.size[..self.axes], &joined(&position[..self.axes], ","), role))
    }

    /// The cells between two blocks along one axis, the short way.
    #[inline(always)]
    pub(crate) fn steps_along(&self, axis: usize, one: &Block, other: &Block) -> i32 {
        let direct = (one.first[axis] - other.last[axis]).max(other.first[axis] - one.last[axis]);
        let covered = one.last[axis].max(other.last[axis]) - one.first[axis].min(other.first[axis]);
        if self.wraps[axis] { direct.min(self.size[axis] - covered) } else { direct }.max(0)
    }

    /// The square of a gap that no two cells of these blocks undercut, in widths of a cell. Between
    /// single cells it is the true one.
    pub(crate) fn squared_gap(&self, one: &Block, other: &Block) -> f64 {
        let steps = |axis| f64::from(self.steps_along(axis, one, other));
        let Some(stagger) = self.stagger else {
            return (0..3).map(|axis| (steps(axis) * self.aspect(axis)).powi(2)).sum();
        };
        let along = f64::from(self.half_steps(stagger, one, other)) / 2.0;
        along * along + 0.75 * steps(1 - stagger.along).powi(2)
    }

    /// Like [`steps_along`](Self::steps_along) the lines of hexagons, in half cells.
    #[inline(always)]
    pub(crate) fn half_steps(&self, stagger: Stagger, one: &Block, other: &Block) -> i32 {
        let (along, across) = (stagger.along & 1, !stagger.along & 1);
        let ends = |block: &Block| match block.first[across] == block.last[across] {
            true => [stagger.halves(block.first), stagger.halves(block.last)],
            false => [2 * block.first[along], 2 * block.last[along] + 1],
        };
        let ([a, b], [c, d]) = (ends(one), ends(other));
        let round = 2 * self.size[along] - (b.max(d) - a.min(c));
        let direct = (a - d).max(c - b);
        if self.wraps[along] { direct.min(round) } else { direct }.max(0)
    }

    fn aspect(&self, axis: usize) -> f64 {
        match self.stagger {
            Some(stagger) if axis != stagger.along => 0.75f64.sqrt(),
            _ => self.spacing[axis] / self.spacing[0],
        }
    }

    /// The spans of a block that may reach off the map: across the edges that wrap, and no further
    /// than those that do not.
    pub(crate) fn spans(&self, block: Block) -> impl Iterator<Item = Span> + '_ {
        let pieces = move |axis: usize| self.pieces(axis, block.first[axis]..=block.last[axis]);
        let rows = pieces(2).flatten().flat_map(move |z| pieces(1).flatten().map(move |y| [y, z]));
        rows.flat_map(move |[y, z]| {
            pieces(0).map(move |xs| self.place([xs.start, y, z])..self.place([xs.end, y, z]))
        })
    }

    fn pieces(
        &self,
        axis: usize,
        range: RangeInclusive<i32>,
    ) -> impl Iterator<Item = Range<i32>> + use<> {
        let (side, start, length) =
            (self.size[axis], *range.start(), range.end() - range.start() + 1);
        let first = start.rem_euclid(side);
        let pieces = match self.wraps[axis] {
            false => [start.max(0)..(start + length).min(side), 0..0],
            true if length >= side => [0..side, 0..0],
            true => [0..first + length - side, first..(first + length).min(side)],
        };
        pieces.into_iter().filter(|piece| !piece.is_empty())
    }

    /// Adds the cells whose centres are within `range`, in the map's units, of a cell of `block`.
    pub(crate) fn disc(&self, block: &Block, range: f64, spans: &mut Vec<Span>) {
        let radius = range / self.spacing[0] + SLACK;
        let cells = |axis, length: f64| (length / self.aspect(axis)).min(self.size[axis].into());
        let reach = |axis| cells(axis, radius) as i32 + 1;
        let rows = Block {
            first: [0, block.first[1] - reach(1), block.first[2] - reach(2)],
            last: [0, block.last[1] + reach(1), block.last[2] + reach(2)],
        };
        for [_, y, z] in self.spans(rows).map(|row| self.position(row.start)) {
            let row = |from, to| Block { first: [from, y, z], last: [to, y, z] };
            let least = self.squared_gap(&row(0, self.size[0] - 1), block);
            if least > radius * radius {
                continue;
            }
            // Only the cells between what is surely inside and surely outside need a look.
            let most = (least.sqrt() + f64::from(u8::from(self.stagger.is_some()))).powi(2);
            let [inner, outer] =
                [most, least].map(|gap| cells(0, (radius * radius - gap).max(0.0).sqrt()) as i32);
            let [left, right] = [block.first[0], block.last[0]];
            let unsure = if inner > 0 {
                spans.extend(self.spans(row(left - inner + 1, right + inner - 1)));
                [row(left - outer - 1, left - inner), row(right + inner, right + outer + 1)]
            } else {
                [row(left - outer - 1, left), row(left + 1, right + outer + 1)]
            };
            let is_inside = |&place: &u32| {
                self.squared_gap(&Block::at(self.position(place)), block) <= radius * radius
            };
            let places = unsure.into_iter().flat_map(|part| self.spans(part)).flatten();
            spans.extend(places.filter(is_inside).map(|place| place..place + 1));
        }
    }
}

/// The error for a cell or a point that is not on a map of this size.
#[cold]
pub(crate) fn outside(size: &[i32], point: &str, role: &str) -> Error {
    let last = Vec::from_iter(size.iter().map(|side| side - 1));
    let message = format!(
        "the {role} {point} is outside the map, which is {}: from {} to {}",
        joined(size, "×"),
        joined(&[0; 3][..size.len()], ","),
        joined(&last, ",")
    );
    Error::new(ErrorKind::OutOfBounds, message)
}

#[cold]
fn joined(numbers: &[i32], between: &str) -> String {
    Vec::from_iter(numbers.iter().map(i32::to_string)).join(between)
}

/// Divides by multiplying with ⌈2⁶⁴ / divisor⌉, which is exact for 32-bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Divisor {
    divisor: u32,
    reciprocal: u64,
}

impl Divisor {
    /// For 2 or more.
    pub(crate) fn new(divisor: u32) -> Self {
        Self { divisor, reciprocal: u64::MAX / u64::from(divisor) + 1 }
    }

    #[inline(always)]
    pub(crate) fn get(self) -> u32 {
        self.divisor
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub(crate) fn divide(self, number: u32) -> (u32, u32) {
        let quotient = ((u128::from(self.reciprocal) * u128::from(number)) >> 64) as u32;
        (quotient, number - quotient * self.divisor)
    }
}
