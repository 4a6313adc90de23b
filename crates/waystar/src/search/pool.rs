//! Scratch memory that queries on `&self` borrow and give back.

use std::sync::{Mutex, PoisonError};

/// Holds as many `T` as there have been queries at once. A clone starts empty.
#[derive(Debug, Default)]
pub(crate) struct Pool<T> {
    /// Used in place, which costs a lone caller one lock and not two.
    first: Mutex<T>,
    spares: Mutex<Vec<T>>,
}

impl<T: Default> Pool<T> {
    /// Lends a `T` to `work`. One that a panic left half-changed is never lent again.
    #[inline]
    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let spares = || self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut first, mut spare) = (self.first.try_lock(), None);
        let scratch: &mut T = match &mut first {
            Ok(first) => first,
            Err(_) => spare.insert(spares().pop().unwrap_or_default()),
        };
        let result = work(scratch);
        if let Some(spare) = spare {
            spares().push(spare);
        }
        result
    }
}

impl<T: Default> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
