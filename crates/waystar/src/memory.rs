//! Allocations whose size a caller's count decides. Where one fails, that is an error and no abort.

use crate::{Error, ErrorKind};

/// The error for `count` values that could not be allocated.
#[cold]
pub(crate) fn exhausted<T>(count: usize) -> Error {
    let megabytes = count.saturating_mul(size_of::<T>()).div_ceil(1_000_000);
    Error::new(ErrorKind::OutOfMemory, format!("there is no memory for another {megabytes} MB"))
}

pub(crate) fn with_capacity<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| exhausted::<T>(count))?;
    Ok(values)
}

/// Makes room for `more` values, growing as `push` would.
#[inline]
pub(crate) fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<(), Error> {
    values.try_reserve(more).map_err(|_| exhausted::<T>(more.max(values.len())))
}

/// Zeroed pages cost nothing until they are touched.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(count).map_err(|()| exhausted::<T>(count))
}

/// For a job of many allocations: asks for its peak, so many bytes for each of so many things, at once.
pub(crate) fn check<const N: usize>(counts: [usize; N], bytes: [usize; N]) -> Result<(), Error> {
    let sizes = counts.into_iter().zip(bytes).map(|(count, bytes)| count.saturating_mul(bytes));
    std::hint::black_box(with_capacity::<u8>(sizes.fold(0, usize::saturating_add))?);
    Ok(())
}

pub(crate) fn filled<T: Clone>(count: usize, value: T) -> Result<Vec<T>, Error> {
    let mut values = with_capacity(count)?;
    values.resize(count, value);
    Ok(values)
}

/// Collects values whose number is known.
pub(crate) fn collect<T>(values: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut collected = with_capacity(values.len())?;
    collected.extend(values);
    Ok(collected)
}
