//! The container of prepared files: a header, a sequence of arrays, and a checksum.
//!
//! | bytes | content |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | the [`Kind`] |
//! | 4 | the version of that kind's layout |
//! | 8 | the length of the whole file |
//! | … | for each section its length in 8 bytes, then its content, padded with zeros to 8 |
//! | 4 | the CRC-32 of all that comes before |
//!
//! Numbers are little-endian. Arrays are used where they lie in the loaded bytes, so opening a
//! file costs one read and one pass for the checksum.

mod array;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use array::Array;
pub(crate) use reader::Reader;
pub(crate) use writer::Writer;

use crate::Error;

/// The first byte is not valid text, so no map or edge list can begin like this.
const MAGIC: &[u8; 8] = b"\x89WAYSTAR";
const HEADER_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 4;
const ALIGNMENT: usize = 8;

const _: () = assert!(cfg!(target_endian = "little"), "prepared files are used in place");

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Grid,
    Graph,
    Volume,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Grid, Self::Graph, Self::Volume];

    fn tag(self) -> &'static [u8; 4] {
        match self {
            Self::Grid => b"GRID",
            Self::Graph => b"GRPH",
            Self::Volume => b"VOXL",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Graph => "graph",
            Self::Volume => "volume",
        }
    }
}

/// Whether a file that begins with these bytes is a prepared one, of any kind.
pub(crate) fn is_stored(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Replaces the file at `path` with what `write` writes, or leaves it as it was.
#[cfg(feature = "files")]
pub(crate) fn replace(
    path: &std::path::Path,
    write: impl FnOnce(&mut std::fs::File) -> std::io::Result<()>,
) -> Result<(), Error> {
    // Made by hand, it has the mode of any new file, and an error keeps the system's code.
    let create = |name: &std::path::Path| std::fs::File::create_new(name);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
    write(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// The error for a file whose content cannot be right.
#[cold]
pub(crate) fn damaged(cause: &str) -> Error {
    Error::malformed(format!("this prepared file is damaged ({cause}); prepare it again"))
}

/// Refuses a file unless `holds`. A right checksum shows that a file is as it was written, but not
/// who wrote it, so whatever is later used as an index has to pass through here.
pub(crate) fn ensure(holds: bool, otherwise: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

/// Whether `offsets` cuts `items` items into `groups` consecutive ranges.
pub(crate) fn are_offsets(offsets: &[u32], groups: usize, items: usize) -> bool {
    offsets.len() == groups + 1
        && (offsets[0], offsets[groups] as usize) == (0, items)
        && offsets.iter().zip(&offsets[1..]).fold(true, |sorted, (a, b)| sorted & (a <= b))
}

/// Whether every value is less than `bound`. It has no early exit, so that it is vectorised.
pub(crate) fn are_below(values: impl IntoIterator<Item = u32>, bound: usize) -> bool {
    let bound = u32::try_from(bound).unwrap_or(u32::MAX);
    values.into_iter().fold(true, |below, value| below & (value < bound))
}
