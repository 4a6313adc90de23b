//! NumPy's `.npy` files: arrays of real numbers or booleans, of any rank.
//!
//! A file is a signature, a version, the length of a header, that header as a Python dictionary,
//! and the values with nothing between them.

use crate::scalar::{self, Kind};
use crate::text::quoted;
use crate::{Error, memory};

const SIGNATURE: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
const MOST_AXES: usize = 64;

pub(crate) fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// An array that borrows the bytes of its file, which are known to hold all of it.
pub(crate) struct Array<'a> {
    /// The length of each axis, the outermost first.
    pub shape: Vec<usize>,
    /// If so, the values are 0 for false and anything else for true.
    pub is_boolean: bool,
    is_fortran_order: bool,
    size: usize,
    read: scalar::Read,
    data: &'a [u8],
}

impl<'a> Array<'a> {
    pub(crate) fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let (header, data) = split(bytes)?;
        let (descriptor, is_fortran_order, shape) =
            fields(header).ok_or_else(|| damaged("its header cannot be read"))?;
        let (read, size, is_boolean) = element(descriptor).ok_or_else(|| {
            let found = match descriptor {
                "" => "records".to_owned(),
                _ => format!("values of dtype {}", quoted(descriptor)),
            };
            Error::malformed(format!(
                "the array holds {found}, not real numbers or booleans; save array.astype(float)"
            ))
        })?;
        let length = shape.iter().try_fold(size, |length, &axis| length.checked_mul(axis));
        let data = length.and_then(|length| data.get(..length)).ok_or_else(|| {
            damaged(&format!("{} bytes cannot hold the shape {}", data.len(), tuple(&shape)))
        })?;
        Ok(Self { shape, is_boolean, is_fortran_order, size, read, data })
    }

    /// Every value, with the last axis changing fastest, whichever order the file has.
    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        let count = self.data.len() / self.size;
        (0..count).map(move |index| {
            let at = if self.is_fortran_order { self.transposed(index) } else { index };
            (self.read)(&self.data[at * self.size..])
        })
    }

    fn transposed(&self, mut index: usize) -> usize {
        self.shape.iter().rev().fold(0, |at, &axis| {
            let along = index % axis;
            index /= axis;
            at * axis + along
        })
    }
}

/// A shape as Python prints it.
pub(crate) fn tuple(shape: &[usize]) -> String {
    let axes = Vec::from_iter(shape.iter().map(usize::to_string)).join(", ");
    format!("({axes}{})", if shape.len() == 1 { "," } else { "" })
}

/// A file of 64-bit floats. `values` has one for each element, the last axis changing fastest.
pub(crate) fn write(shape: &[usize], values: impl Iterator<Item = f64>) -> Result<Vec<u8>, Error> {
    const BEFORE_HEADER: usize = SIGNATURE.len() + 4;
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {}, }}", tuple(shape));
    // The values start at a multiple of 64 bytes, so that the file can be mapped.
    let start = (BEFORE_HEADER + header.len() + 1).next_multiple_of(64);
    let mut bytes = memory::with_capacity(start + 8 * shape.iter().product::<usize>())?;
    let length = ((start - BEFORE_HEADER) as u16).to_le_bytes();
    bytes.extend([SIGNATURE, &[1, 0], &length, header.as_bytes()].concat());
    bytes.resize(start - 1, b' ');
    bytes.push(b'\n');
    values.for_each(|value| bytes.extend(value.to_le_bytes()));
    Ok(bytes)
}

fn damaged(cause: &str) -> Error {
    Error::malformed(format!("the NumPy array is cut off or damaged: {cause}"))
}

/// The header and what follows it.
fn split(bytes: &[u8]) -> Result<(&str, &[u8]), Error> {
    let (length, rest) = match bytes.strip_prefix(SIGNATURE) {
        None => return Err(Error::malformed("this is no .npy file, as numpy.save writes it")),
        Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
        Some(&[2 | 3, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
        Some(_) => return Err(damaged("its version is not 1, 2 or 3")),
    };
    let parts = rest.split_at_checked(length as usize);
    let parts = parts.and_then(|(header, data)| Some((str::from_utf8(header).ok()?, data)));
    parts.ok_or_else(|| damaged("its header cannot be read"))
}

/// The dtype, which is empty for records, the order and the shape.
fn fields(header: &str) -> Option<(&str, bool, Vec<usize>)> {
    const QUOTES: [char; 2] = ['\'', '"'];
    let after = |key| {
        let (_, rest) = header.rsplit_once(key)?;
        Some(rest.strip_prefix(QUOTES)?.trim_start().strip_prefix(':')?.trim_start())
    };
    let descriptor = after("descr")?.strip_prefix(QUOTES).and_then(|it| it.split(QUOTES).next());
    let (axes, _) = after("shape")?.strip_prefix('(')?.split_once(')')?;
    // Python 2 wrote `3L`.
    let axes = axes.split(',').map(|axis| axis.trim().trim_end_matches('L'));
    let shape: Vec<_> = axes
        .filter(|axis| !axis.is_empty())
        .map(|axis| axis.parse().ok())
        .collect::<Option<_>>()?;
    let is_fortran_order = after("fortran_order")?.starts_with("True");
    (shape.len() <= MOST_AXES).then_some((descriptor.unwrap_or_default(), is_fortran_order, shape))
}

/// How to read a dtype such as `<f8`, its size, and whether it is boolean.
fn element(descriptor: &str) -> Option<(scalar::Read, usize, bool)> {
    let (letter, size) = descriptor.trim_start_matches(['<', '>', '|', '=']).split_at_checked(1)?;
    let (kind, size) = match (letter, size.parse().ok()?) {
        ("b", size @ 1) | ("u", size) => (Kind::Unsigned, size),
        ("i", size) => (Kind::Signed, size),
        ("f", size) => (Kind::Float, size),
        _ => return None,
    };
    Some((scalar::reader(kind, size, descriptor.starts_with('>'))?, size, letter == "b"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(header: &str, data: &[u8]) -> Vec<u8> {
        [SIGNATURE, &[1, 0, header.len() as u8, 0], header.as_bytes(), data].concat()
    }

    #[test]
    fn three_axes_come_in_one_order_from_either() {
        let header = "{'descr': '|u1', 'fortran_order': True, 'shape': (2, 2, 3), }";
        let fortran = file(header, &[0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11]);
        let written = write(&[2, 2, 3], (0..12).map(f64::from)).unwrap();
        for bytes in [fortran, written] {
            let array = Array::parse(&bytes).unwrap();
            assert_eq!(array.shape, [2, 2, 3]);
            assert!(array.values().eq((0..12).map(f64::from)));
        }
    }

    #[test]
    fn every_kind_of_number_reads_in_its_byte_order() {
        let cases: [(&str, &[u8], f64); 7] = [
            (">i2", &[0xff, 0xfe], -2.0),
            ("<u4", &[1, 1, 0, 0], 257.0),
            ("<i8", &[0xff; 8], -1.0),
            (">f4", &[0x3f, 0xc0, 0, 0], 1.5),
            ("<f2", &[0x80, 0xc1], -2.75),
            ("<f2", &[1, 0], 1.0 / 16_777_216.0),
            ("<f2", &[0, 0x7c], f64::INFINITY),
        ];
        for (dtype, data, value) in cases {
            let header =
                format!("{{\"descr\":\"{dtype}\",\"fortran_order\":False,\"shape\":(1L,)}}");
            let bytes = file(&header, data);
            assert_eq!(Vec::from_iter(Array::parse(&bytes).unwrap().values()), [value], "{dtype}");
        }
    }
}
