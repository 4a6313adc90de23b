//! Numbers as binary rasters and arrays store them.

/// What the bits of a number mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Unsigned,
    Signed,
    Float,
}

/// Turns the bytes of one number into its value.
pub(crate) type Read = fn(&[u8]) -> f64;

/// The way to read numbers of `size` bytes, if there are such.
pub(crate) fn reader(kind: Kind, size: usize, is_big_endian: bool) -> Option<Read> {
    macro_rules! read {
        ($type:ty, $convert:expr) => {
            match is_big_endian {
                true => |bytes| $convert(<$type>::from_be_bytes(first(bytes))),
                false => |bytes| $convert(<$type>::from_le_bytes(first(bytes))),
            }
        };
    }
    let read: Read = match (kind, size) {
        (Kind::Unsigned, 1) => read!(u8, f64::from),
        (Kind::Unsigned, 2) => read!(u16, f64::from),
        (Kind::Unsigned, 4) => read!(u32, f64::from),
        (Kind::Unsigned, 8) => read!(u64, |number| number as f64),
        (Kind::Signed, 1) => read!(i8, f64::from),
        (Kind::Signed, 2) => read!(i16, f64::from),
        (Kind::Signed, 4) => read!(i32, f64::from),
        (Kind::Signed, 8) => read!(i64, |number| number as f64),
        (Kind::Float, 2) => read!(u16, half_float),
        (Kind::Float, 4) => read!(f32, f64::from),
        (Kind::Float, 8) => read!(f64, f64::from),
        _ => return None,
    };
    Some(read)
}

#[inline]
fn first<const SIZE: usize>(bytes: &[u8]) -> [u8; SIZE] {
    bytes.first_chunk().copied().unwrap_or([0; SIZE])
}

/// IEEE 754's binary16: a sign, five bits of exponent and ten of fraction.
fn half_float(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let size = match exponent {
        0 => fraction / f64::from(1 << 24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * f64::from(1 << (exponent - 1)) / f64::from(1 << 24),
    };
    if bits >> 15 == 0 { size } else { -size }
}
