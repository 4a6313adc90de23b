//! Writing a prepared file.

use std::borrow::Cow;
use std::io::{self, Write};

use bytemuck::Pod;

use super::{ALIGNMENT, CHECKSUM_BYTES, HEADER_BYTES, Kind, MAGIC};

/// Collects sections without copying them. A [`Reader`](super::Reader) takes them in that order.
pub(crate) struct Writer<'a> {
    kind: Kind,
    version: u32,
    sections: Vec<Cow<'a, [u8]>>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(kind: Kind, version: u32) -> Self {
        Self { kind, version, sections: Vec::new() }
    }

    pub(crate) fn array<T: Pod>(&mut self, items: &'a [T]) {
        self.sections.push(Cow::Borrowed(bytemuck::cast_slice(items)));
    }

    /// Like [`array`](Self::array), for items that do not live until the file is written.
    pub(crate) fn copy<T: Pod>(&mut self, items: &[T]) {
        self.sections.push(Cow::Owned(bytemuck::cast_slice(items).to_vec()));
    }

    pub(crate) fn value<T: Pod>(&mut self, value: T) {
        self.copy(&[value]);
    }

    /// The size of the file in bytes.
    pub(crate) fn length(&self) -> usize {
        let padded = |section: &Cow<'_, [u8]>| 8 + section.len().next_multiple_of(ALIGNMENT);
        HEADER_BYTES + self.sections.iter().map(padded).sum::<usize>() + CHECKSUM_BYTES
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.length());
        self.write_to(&mut bytes).expect("writing to a vector does not fail");
        bytes
    }

    /// Replaces the file at `path` whole, or leaves it as it was.
    #[cfg(feature = "files")]
    pub(crate) fn save(&self, path: &std::path::Path) -> Result<(), crate::Error> {
        super::replace(path, |file| self.write_to(file))
    }

    fn write_to(&self, output: &mut impl Write) -> io::Result<()> {
        let mut checksum = crc32fast::Hasher::new();
        let mut put = |bytes: &[u8]| {
            checksum.update(bytes);
            output.write_all(bytes)
        };
        put(MAGIC)?;
        put(self.kind.tag())?;
        put(&self.version.to_le_bytes())?;
        put(&(self.length() as u64).to_le_bytes())?;
        for section in &self.sections {
            put(&(section.len() as u64).to_le_bytes())?;
            put(section)?;
            put(&[0; ALIGNMENT][..section.len().wrapping_neg() % ALIGNMENT])?;
        }
        output.write_all(&checksum.finalize().to_le_bytes())
    }
}
