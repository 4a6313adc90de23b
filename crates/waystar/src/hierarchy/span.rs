//! What a link stands for, in four bytes.

/// Marks a step that weighs nothing. Only such steps can make a cheapest way loop.
pub(super) const FREE: u32 = 1 << 30;
/// The most steps in a run, and in all runs together.
pub(super) const LONGEST_RUN: u32 = 1 << LENGTH_BITS;
pub(super) const MOST_RUN_STEPS: usize = 1 << (29 - LENGTH_BITS);
/// The most links whose halves are listed apart.
pub(super) const MOST_LISTED: usize = 1 << 29;

const LENGTH_BITS: u32 = 6;
const RUN: u32 = 0b100 << 29;
const LISTED: u32 = 0b101 << 29;
const HALVES: u32 = 0b11 << 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Span {
    /// One arc, perhaps marked as [`FREE`].
    Step(u32),
    /// Several, which are stored in a row.
    Run { start: u32, length: u32 },
    /// Two links of one lower node, which are close enough to pack.
    Halves([u32; 2]),
    /// The place of two links in a list.
    Listed(u32),
}

/// How the bits of [`Span::Halves`] are shared by the first link and its distance from the second.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    distance_bits: u32,
}

impl Packing {
    pub(super) fn for_links(links: usize) -> Self {
        Self { distance_bits: 30_u32.saturating_sub(usize::BITS - links.leading_zeros()) }
    }

    /// A node's incoming links follow its outgoing ones, so the first half has the larger number.
    pub(super) fn holds(self, [first, second]: [u32; 2]) -> bool {
        (first - second) >> self.distance_bits == 0
    }

    pub(super) fn pack(self, span: Span) -> u32 {
        match span {
            Span::Step(step) => step,
            Span::Run { start, length } => RUN | start << LENGTH_BITS | (length - 1),
            Span::Halves([first, second]) => {
                HALVES | first << self.distance_bits | (first - second)
            }
            Span::Listed(place) => LISTED | place,
        }
    }

    #[inline(always)]
    pub(super) fn unpack(self, word: u32) -> Span {
        match word {
            ..RUN => Span::Step(word),
            RUN..LISTED => {
                Span::Run { start: (word - RUN) >> LENGTH_BITS, length: word % LONGEST_RUN + 1 }
            }
            LISTED..HALVES => Span::Listed(word - LISTED),
            HALVES.. => {
                let first = (word - HALVES) >> self.distance_bits;
                Span::Halves([first, first.wrapping_sub(word & ((1 << self.distance_bits) - 1))])
            }
        }
    }
}
