//! Opening a prepared file.

use std::io::Read;
use std::sync::Arc;

use bytemuck::{Pod, pod_read_unaligned};

use super::array::Block;
use super::{ALIGNMENT, Array, CHECKSUM_BYTES, HEADER_BYTES, Kind, damaged, ensure, is_stored};
use crate::Error;

/// Bytes read at a time: few enough to be still in the cache for the checksum.
const CHUNK: usize = 256 << 10;

/// A file of the right kind, length and checksum. What its sections say is still to be checked.
pub(crate) struct Reader {
    block: Arc<Block>,
    position: usize,
}

impl Reader {
    /// Accepts the versions from 1 to `newest`.
    pub(crate) fn from_bytes(bytes: &[u8], kind: Kind, newest: u32) -> Result<Self, Error> {
        Self::read(bytes, bytes.len() as u64, kind, newest)
    }

    #[cfg(feature = "files")]
    pub(crate) fn load(path: &std::path::Path, kind: Kind, newest: u32) -> Result<Self, Error> {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        Self::read(file, length, kind, newest)
    }

    fn read(mut input: impl Read, length: u64, kind: Kind, newest: u32) -> Result<Self, Error> {
        let mut header = Vec::new();
        input.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        check_header(&header, length, kind, newest)?;
        let length = usize::try_from(length).map_err(|_| damaged("it cannot fit in memory"))?;

        let mut block = Block::zeroed(length - CHECKSUM_BYTES)?;
        let mut input = header.as_slice().chain(input);
        let mut checksum = crc32fast::Hasher::new();
        for chunk in block.bytes_mut().chunks_mut(CHUNK) {
            input.read_exact(chunk)?;
            checksum.update(chunk);
        }
        let mut expected = [0; CHECKSUM_BYTES];
        input.read_exact(&mut expected)?;
        ensure(checksum.finalize().to_le_bytes() == expected, "its checksum does not match")?;
        Ok(Self { block: Arc::new(block), position: HEADER_BYTES })
    }

    /// The version of the file's layout.
    pub(crate) fn version(&self) -> u32 {
        pod_read_unaligned(&self.block.bytes()[12..16])
    }

    /// The next section, in place.
    pub(crate) fn array<T: Pod>(&mut self) -> Result<Array<T>, Error> {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let start = self.position + 8;
        let bytes = self.block.bytes();
        ensure(start <= bytes.len(), "a section is missing")?;
        let length: u64 = pod_read_unaligned(&bytes[self.position..start]);
        ensure(length <= (bytes.len() - start) as u64, "a section runs past the end")?;
        let end = start + length as usize;
        ensure((end - start).is_multiple_of(size_of::<T>()), "a section ends within an item")?;
        self.position = end.next_multiple_of(ALIGNMENT);
        Ok(Array::within(Arc::clone(&self.block), start..end))
    }

    pub(crate) fn value<T: Pod>(&mut self) -> Result<T, Error> {
        match *self.array()? {
            [value] => Ok(value),
            _ => Err(damaged("a section has the wrong size")),
        }
    }

    /// Checks that every section was taken.
    pub(crate) fn finish(self) -> Result<(), Error> {
        ensure(self.position == self.block.bytes().len(), "it has sections left over")
    }
}

fn check_header(header: &[u8], length: u64, kind: Kind, newest: u32) -> Result<(), Error> {
    let wanted = kind.name();
    if !is_stored(header) {
        return Err(Error::malformed(format!("this is not a prepared {wanted}")));
    }
    let whole = header.len() == HEADER_BYTES && length >= (HEADER_BYTES + CHECKSUM_BYTES) as u64;
    ensure(whole, "it is cut off")?;
    let found = Kind::ALL.into_iter().find(|kind| header[8..12] == *kind.tag());
    let found = found.ok_or_else(|| damaged("it holds neither a grid nor a graph"))?.name();
    if found != wanted {
        return Err(Error::malformed(format!("this is a prepared {found}, not a {wanted}")));
    }
    let version: u32 = pod_read_unaligned(&header[12..16]);
    ensure(version > 0, "it has no version")?;
    if version > newest {
        return Err(Error::unsupported(format!(
            "this prepared {wanted} has format version {version}, and this release reads up to \
             version {newest}; use a newer release, or prepare it again"
        )));
    }
    let written: u64 = pod_read_unaligned(&header[16..24]);
    ensure(length >= written, &format!("it is cut off after {length} of {written} bytes"))?;
    ensure(length == written, "it has bytes after its end")
}
