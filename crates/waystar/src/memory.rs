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
