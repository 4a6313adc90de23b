//! Zeroed memory for a table, aligned for words.

use std::ops::{Deref, DerefMut};

use crate::Error;

#[cfg(feature = "files")]
pub(super) struct Memory(memmap2::MmapMut);

#[cfg(not(feature = "files"))]
pub(super) struct Memory(Vec<u64>);

impl Memory {
    #[cfg(feature = "files")]
    pub(super) fn new(bytes: usize) -> Result<Self, Error> {
        let map = memmap2::MmapMut::map_anon(bytes)?;
        // Look-ups land anywhere, and in small pages nearly each would miss the TLB. It is a hint.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    #[cfg(not(feature = "files"))]
    pub(super) fn new(bytes: usize) -> Result<Self, Error> {
        crate::memory::zeroed(bytes / 8).map(Self)
    }

    pub(super) fn words(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl Deref for Memory {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Memory {
    fn deref_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
