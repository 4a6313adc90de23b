//! The colours of every picture.
//!
//! The hues are those of Okabe and Ito's palette for colour-blind readers, and whatever must be
//! told apart also differs in lightness or in shape.

use std::fmt;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

pub const PAPER: Colour = Colour([0xfb, 0xfa, 0xf6]);
/// Walls, and text.
pub const INK: Colour = Colour([0x2b, 0x30, 0x3b]);
/// What a search has expanded.
pub const CLOSED: Colour = Colour([0x56, 0xb4, 0xe9]);
/// What a search has met but not expanded.
pub const OPEN: Colour = Colour([0xf0, 0xe4, 0x42]);
pub const PATH: Colour = Colour([0xd5, 0x5e, 0x00]);
pub const START: Colour = Colour([0x00, 0x72, 0xb2]);
pub const GOAL: Colour = Colour([0xd5, 0x5e, 0x00]);

impl Colour {
    /// One of any number of hues, each far from those just before it.
    pub fn of_many(number: u32) -> Self {
        let hue = (number as f32 * 0.381_966).fract() * std::f32::consts::TAU;
        Self([0.0, 2.1, 4.2].map(|phase| (128.0 + 95.0 * (hue - phase).cos()) as u8))
    }

    /// The colour that lies `share` of the way from this one to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
