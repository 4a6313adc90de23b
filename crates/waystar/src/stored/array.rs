//! Arrays that were either computed or lie in a loaded file.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use bytemuck::Pod;

/// Memory that is aligned for every type that a file holds.
pub(super) struct Block {
    #[cfg(feature = "files")]
    memory: memmap2::MmapMut,
    #[cfg(not(feature = "files"))]
    memory: Vec<u64>,
    length: usize,
}

impl Block {
    /// Memory of its own, not a mapping of the file, which another program could change under us.
    #[cfg(feature = "files")]
    pub(super) fn zeroed(length: usize) -> std::io::Result<Self> {
        let memory = memmap2::MmapMut::map_anon(length.max(1))?;
        // Only a hint: large pages fill faster, and spare queries most of their TLB misses.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, length })
    }

    #[cfg(not(feature = "files"))]
    pub(super) fn zeroed(length: usize) -> std::io::Result<Self> {
        Ok(Self { memory: vec![0; length.div_ceil(8)], length })
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.memory)[..self.length]
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.length]
    }
}

/// Reads as a slice. That takes a few instructions, so take the slice outside a hot loop.
#[derive(Clone)]
pub(crate) struct Array<T>(Place<T>);

#[derive(Clone)]
enum Place<T> {
    Owned(Vec<T>),
    Loaded(Arc<Block>, Range<usize>),
}

impl<T: Pod> Array<T> {
    pub(super) fn within(block: Arc<Block>, bytes: Range<usize>) -> Self {
        Self(Place::Loaded(block, bytes))
    }

    /// The items for editing, copied out of the file if that is where they are.
    pub(crate) fn to_mut(&mut self) -> &mut Vec<T> {
        if let Place::Loaded(..) = self.0 {
            self.0 = Place::Owned(self.to_vec());
        }
        let Place::Owned(items) = &mut self.0 else { unreachable!("copied above") };
        items
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val::<[T]>(self)
    }
}

impl<T: Pod> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Place::Owned(items) => items,
            Place::Loaded(block, bytes) => bytemuck::cast_slice(&block.bytes()[bytes.clone()]),
        }
    }
}

impl<T> From<Vec<T>> for Array<T> {
    fn from(mut items: Vec<T>) -> Self {
        items.shrink_to_fit();
        Self(Place::Owned(items))
    }
}

impl<T> FromIterator<T> for Array<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T> Default for Array<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Pod> fmt::Debug for Array<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "[{} items]", self.len())
    }
}
