//! A grid or graph that one thread may edit while others search it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A search takes a snapshot, and an edit copies the value only if a snapshot is in use. So
/// neither waits for the other, and the lock is never held by a thread that needs the GIL.
pub struct Shared<T>(Mutex<Arc<T>>);

impl<T: Clone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(Arc::new(value)))
    }

    fn lock(&self) -> MutexGuard<'_, Arc<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn snapshot(&self) -> Arc<T> {
        Arc::clone(&self.lock())
    }

    /// Makes a quick change, which must not call Python.
    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(Arc::make_mut(&mut self.lock()))
    }

    /// Builds an index on a copy. That is kept unless there was an edit meanwhile,
    /// which would have dropped the index anyway.
    pub fn improve<E>(&self, build: impl FnOnce(&mut T) -> Result<(), E>) -> Result<(), E> {
        let before = self.snapshot();
        let mut copy = T::clone(&before);
        build(&mut copy)?;
        let mut current = self.lock();
        if Arc::ptr_eq(&current, &before) {
            *current = Arc::new(copy);
        }
        Ok(())
    }
}
