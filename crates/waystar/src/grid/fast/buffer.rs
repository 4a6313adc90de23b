//! A short list that takes an item or not without a branch.

/// Its user adds no more than `N` items between two calls of [`take`](Self::take).
pub(super) struct Buffer<T, const N: usize> {
    items: [T; N],
    length: usize,
}

impl<T: Copy + Default, const N: usize> Buffer<T, N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { items: [T::default(); N], length: 0 }
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, item: T, is_kept: bool) {
        self.items[self.length % N] = item;
        self.length += usize::from(is_kept);
    }

    #[inline(always)]
    pub(super) fn retain(&mut self, is_kept: impl Fn(T) -> bool) {
        for index in 0..std::mem::take(&mut self.length) {
            let item = self.items[index % N];
            self.push_if(item, is_kept(item));
        }
    }

    /// Gives the items, and leaves the list empty.
    #[inline(always)]
    pub(super) fn take(&mut self) -> &mut [T] {
        &mut self.items[..std::mem::take(&mut self.length)]
    }
}
