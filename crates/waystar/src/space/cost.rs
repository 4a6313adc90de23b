//! The numbers that can be costs.

use std::fmt::{Debug, Display};

/// A type that can be a cost: any integer of up to 64 bits, `f32` or `f64`.
///
/// A negative cost, a NaN and a sum that does not fit in the type are errors.
pub trait Cost: Arithmetic + Debug + Display + Send + Sync + 'static {}

/// What a search does with costs. Users cannot name this trait, which seals [`Cost`].
#[doc(hidden)]
#[expect(unnameable_types, reason = "that is what seals `Cost`")]
pub trait Arithmetic: Copy + PartialOrd {
    const ZERO: Self;
    /// The relative error that rounding may leave in a long sum.
    const ROUNDING: f64;

    fn is_endless(self) -> bool;
    /// The sum, if it is finite and fits.
    fn plus(self, other: Self) -> Option<Self>;
    fn widen(self) -> f64;
    /// Saturates, and for integers rounds down.
    fn narrow(value: f64) -> Self;
    /// A whole number that sorts as costs of 0 or more do.
    fn rank(self) -> u64;
    fn from_rank(rank: u64) -> Self;
}

macro_rules! integer_costs {
    ($($type:ty)*) => {$(
        impl Cost for $type {}

        impl Arithmetic for $type {
            const ZERO: Self = 0;
            const ROUNDING: f64 = 0.0;

            #[inline]
            fn is_endless(self) -> bool {
                false
            }

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn widen(self) -> f64 {
                self as f64
            }

            #[inline]
            fn narrow(value: f64) -> Self {
                value as Self
            }

            #[inline]
            fn rank(self) -> u64 {
                self as u64
            }

            #[inline]
            fn from_rank(rank: u64) -> Self {
                rank as Self
            }
        }
    )*};
}
integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! float_costs {
    ($($type:ty: $rounding:literal),*) => {$(
        impl Cost for $type {}

        impl Arithmetic for $type {
            const ZERO: Self = 0.0;
            const ROUNDING: f64 = $rounding;

            #[inline]
            fn is_endless(self) -> bool {
                self == Self::INFINITY
            }

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|&sum| sum < Self::INFINITY)
            }

            #[inline]
            fn widen(self) -> f64 {
                self.into()
            }

            #[inline]
            fn narrow(value: f64) -> Self {
                value as Self
            }

            #[inline]
            fn rank(self) -> u64 {
                // Without its sign, -0.0 sorts as 0.0.
                self.abs().to_bits().into()
            }

            #[inline]
            fn from_rank(rank: u64) -> Self {
                Self::from_bits(rank as _)
            }
        }
    )*};
}
float_costs!(f32: 1e-5, f64: 1e-9);
