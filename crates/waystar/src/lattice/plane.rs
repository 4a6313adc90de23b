//! A bit for each node, read and written many at a time.

use std::ops::Range;

/// The bits of a [`Plane::ahead`] or [`Plane::behind`] that can be trusted.
pub(crate) const REACH: u32 = 56;

/// Zero bytes at either end, so that a read near one needs no care.
const MARGIN: usize = 8;

/// Kept as bytes, so that one unaligned load fetches the bits from any place on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Plane {
    bytes: Vec<u8>,
}

impl Plane {
    pub(crate) fn zeros(bits: usize) -> Self {
        Self { bytes: vec![0; bits.div_ceil(64) * 8 + 2 * MARGIN] }
    }

    /// Packs bytes that are 0 or 1.
    pub(crate) fn from_flags(flags: &[u8]) -> Self {
        let mut plane = Self::zeros(flags.len());
        plane.write_flags(0, flags);
        plane
    }

    /// Sets the bits from `first` on to bytes that are 0 or 1.
    pub(crate) fn write_flags(&mut self, first: u32, flags: &[u8]) {
        let (head, body) = flags.split_at(flags.len().min(first.wrapping_neg() as usize % 8));
        let ((eights, tail), middle) = (body.as_chunks::<8>(), first + head.len() as u32);
        for (byte, eight) in self.bytes[MARGIN + middle as usize / 8..].iter_mut().zip(eights) {
            *byte = (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        let singles =
            head.iter().zip(first..).chain(tail.iter().zip(middle + 8 * eights.len() as u32..));
        singles.for_each(|(&flag, bit)| self.set(bit, flag == 1));
    }

    pub(crate) fn words(&self) -> usize {
        self.bytes.len().saturating_sub(2 * MARGIN) / 8
    }

    /// The bits that are set.
    pub(crate) fn count(&self) -> u64 {
        (0..self.words()).map(|word| u64::from(self.word(word).count_ones())).sum()
    }

    #[inline(always)]
    fn load(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.bytes[byte..byte + 8].try_into().expect("eight bytes"))
    }

    #[inline(always)]
    pub(crate) fn word(&self, word: usize) -> u64 {
        self.load(MARGIN + word * 8)
    }

    #[inline(always)]
    pub(crate) fn set_word(&mut self, word: usize, bits: u64) {
        self.bytes[MARGIN + word * 8..MARGIN + word * 8 + 8].copy_from_slice(&bits.to_le_bytes());
    }

    #[inline(always)]
    pub(crate) fn get(&self, bit: u32) -> bool {
        self.bytes[MARGIN + bit as usize / 8] >> (bit % 8) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn flip(&mut self, bit: u32) {
        self.bytes[MARGIN + bit as usize / 8] ^= 1 << (bit % 8);
    }

    #[inline(always)]
    pub(crate) fn flip_each(&mut self, bits: impl Iterator<Item = u32>) {
        let bytes = &mut self.bytes[MARGIN..];
        bits.for_each(|bit| bytes[bit as usize / 8] ^= 1 << (bit % 8));
    }

    #[inline]
    pub(crate) fn set(&mut self, bit: u32, value: bool) {
        if self.get(bit) != value {
            self.flip(bit);
        }
    }

    /// The bits from `bit` upwards, the first of them lowest. Those past [`REACH`] may read as 0.
    #[inline(always)]
    pub(crate) fn ahead(&self, bit: u32) -> u64 {
        self.load(MARGIN + bit as usize / 8) >> (bit % 8)
    }

    /// The bits from `bit` downwards, the first of them highest. Those past [`REACH`] may read as 0.
    #[inline(always)]
    pub(crate) fn behind(&self, bit: u32) -> u64 {
        self.load(MARGIN - 7 + bit as usize / 8) << (7 - bit % 8)
    }

    /// How far above `bit` the next set one is, itself included. There must be one.
    #[inline(always)]
    pub(crate) fn gap_ahead(&self, bit: u32) -> u32 {
        let mut gap = 0;
        loop {
            match self.ahead(bit + gap) {
                0 => gap += REACH,
                bits => return gap + bits.trailing_zeros(),
            }
        }
    }

    /// How far below `bit` the next set one is, itself included. There must be one.
    #[inline(always)]
    pub(crate) fn gap_behind(&self, bit: u32) -> u32 {
        let mut gap = 0;
        loop {
            match self.behind(bit - gap) {
                0 => gap += REACH,
                bits => return gap + bits.leading_zeros(),
            }
        }
    }

    /// All 64 bits from `shift` past the start of a word, with zeros off either end of the plane.
    #[inline]
    pub(crate) fn shifted(&self, word: usize, shift: i64) -> u64 {
        let first = word as i64 * 64 + shift;
        if !(-64..self.words() as i64 * 64).contains(&first) {
            return 0;
        }
        let byte = (MARGIN as i64 + (first >> 6) * 8) as usize;
        let pair = u128::from(self.load(byte)) | u128::from(self.load(byte + 8)) << 64;
        (pair >> (first & 63)) as u64
    }

    /// The stretches of set bits within `range`, in order.
    pub(crate) fn runs(&self, range: Range<u32>) -> impl Iterator<Item = Range<u32>> + '_ {
        let Range { mut start, end } = range;
        let skip = move |mut bit: u32, invert: u64| {
            while bit < end {
                let gap = (self.ahead(bit) ^ invert).trailing_zeros();
                bit += gap.min(REACH);
                if gap < REACH {
                    break;
                }
            }
            bit.min(end)
        };
        std::iter::from_fn(move || {
            let first = skip(start, 0);
            start = skip(first, u64::MAX);
            (first < end).then_some(first..start)
        })
    }

    /// Reads the plane as rows of `columns` bits, and gives its columns, each `rows` bits long.
    pub(crate) fn transposed(&self, columns: u32, rows: u32) -> Self {
        let (columns, rows) = (columns as usize, rows as usize);
        let mut result = Self::zeros(columns * rows + 64);
        for top in (0..rows).step_by(64) {
            for left in (0..columns).step_by(64) {
                let mut block = [0; 64];
                for (bits, row) in block.iter_mut().zip(top..rows) {
                    *bits = self.shifted(0, (row * columns + left) as i64);
                }
                if block == [0; 64] {
                    continue;
                }
                transpose(&mut block);
                for (&bits, column) in block.iter().zip(left..columns) {
                    let first = column * rows + top;
                    let (word, pair) = (first / 64, u128::from(bits) << (first % 64));
                    result.set_word(word, result.word(word) | pair as u64);
                    result.set_word(word + 1, result.word(word + 1) | (pair >> 64) as u64);
                }
            }
        }
        result
    }
}

/// The places of the set bits of a word, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Swaps the off-diagonal quarters of the block, then those of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(block: &mut [u64; 64]) {
        let mask = u64::MAX / ((1 << HALF) + 1);
        for rows in block.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = rows.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> HALF ^ *lower) & mask;
                *upper ^= differing << HALF;
                *lower ^= differing;
            }
        }
    }
    swap_quarters::<32>(block);
    swap_quarters::<16>(block);
    swap_quarters::<8>(block);
    swap_quarters::<4>(block);
    swap_quarters::<2>(block);
    swap_quarters::<1>(block);
}
