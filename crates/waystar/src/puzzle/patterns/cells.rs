//! Sets of cells as bits, and the symmetries of a board.

use crate::puzzle::shape::Shape;

/// The members of a set, lowest first.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The places that a tile leaves and takes among `cells`, in reading order, when it slides.
#[inline(always)]
pub(super) fn places(cells: u32, from: usize, to: usize) -> (usize, usize) {
    // Two counts of bits in one word, since a portable build has no instruction for either.
    let before = |cell: usize| u64::from(cells & ((1 << cell) - 1));
    let bits = before(from) | before(to) << 32;
    let twos = bits - (bits >> 1 & 0x5555_5555_5555_5555);
    let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
    let sums = ((fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(0x0101_0101);
    (usize::from((sums >> 24) as u8), (sums >> 56) as usize - usize::from(from < to))
}

/// Spreads sets over a board.
#[derive(Clone, Copy)]
pub(super) struct Flood {
    width: usize,
    pub all: u32,
    first_column: u32,
}

impl Flood {
    pub(super) fn new(shape: Shape) -> Self {
        let first_column = (0..shape.height).map(|row| 1 << (row * shape.width)).sum();
        Self { width: shape.width, all: (1 << shape.cells()) - 1, first_column }
    }

    /// The cells beside any in `set`.
    pub(super) fn beside(self, set: u32) -> u32 {
        let sideways = (set << 1 & !self.first_column) | (set & !self.first_column) >> 1;
        (sideways | set << self.width | set >> self.width) & self.all
    }

    /// Where a blank at `cell` can go without moving any of `tiles`.
    pub(super) fn region(self, tiles: u32, cell: usize) -> u32 {
        let mut region = 1 << cell;
        while let grown = region | self.beside(region) & !tiles
            && grown != region
        {
            region = grown;
        }
        region
    }

    /// The regions into which `tiles` cut the board, by their lowest cells.
    pub(super) fn regions(self, tiles: u32) -> impl Iterator<Item = u32> {
        let mut free = self.all & !tiles;
        std::iter::from_fn(move || {
            let region = self.region(tiles, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }
}

/// Where a reflection or rotation takes each cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Symmetry(pub [u8; 32]);

impl Symmetry {
    /// The ways to lay a board on [`upright`] of its shape.
    pub(super) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let Shape { width, height } = shape;
        let fits = move |way: &u8| width == height || (way & 4 != 0) == (width > height);
        (0..8).filter(fits).map(move |way| {
            Self(std::array::from_fn(|cell| {
                let [column, row] = shape.place(cell % shape.cells());
                let column = if way & 1 == 0 { column } else { width - 1 - column };
                let row = if way & 2 == 0 { row } else { height - 1 - row };
                (if way & 4 == 0 { row * width + column } else { column * height + row }) as u8
            }))
        })
    }

    #[inline(always)]
    pub(super) fn cell(&self, cell: usize) -> usize {
        usize::from(self.0[cell % 32])
    }

    pub(super) fn set(&self, set: u32) -> u32 {
        members(set).map(|cell| 1 << self.cell(cell)).sum()
    }
}

/// The shape, turned so that it is no wider than high.
pub(super) fn upright(Shape { width, height }: Shape) -> Shape {
    Shape { width: width.min(height), height: width.max(height) }
}
