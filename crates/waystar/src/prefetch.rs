//! Asks the processor for memory that will soon be read.

/// The index may lie outside `values`.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: u32) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "searches by landmarks mostly wait for memory")]
    // SAFETY: every x86-64 processor has the instruction, and it cannot fault on any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().wrapping_add(index as usize).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (values, index);
}

#[inline(always)]
pub(crate) fn prefetch_all<T>(values: &[T]) {
    const CACHE_LINE: usize = 64;
    for index in (0..values.len() as u32).step_by(CACHE_LINE / size_of::<T>()) {
        prefetch(values, index);
    }
}
