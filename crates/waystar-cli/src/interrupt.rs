//! Holding Ctrl-C back while there is a temporary file to remove, or a plan to give.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The signal that arrived, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether a signal ends the process on the spot. A handler cannot be taken off again.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Runs `job`, which should give up soon after [`check`] fails. A signal that came meanwhile then
/// ends the process as it would have.
pub fn postponed<T>(job: impl FnOnce() -> T) -> T {
    let result = held_back(job);
    if let signal @ 1.. = PENDING.load(SeqCst) {
        _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}

/// Like [`postponed`], but Ctrl-C ends only the job, and the process goes on.
pub fn caught<T>(job: impl FnOnce() -> T) -> T {
    postponed(|| {
        let result = job();
        _ = PENDING.compare_exchange(SIGINT as usize, 0, SeqCst, SeqCst);
        result
    })
}

fn held_back<T>(job: impl FnOnce() -> T) -> T {
    static LISTEN: Once = Once::new();
    LISTEN.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // Where this fails, the signal acts at once, as it does outside a job.
            _ = flag::register_conditional_default(signal, Arc::clone(&IS_FATAL))
                .and_then(|_| flag::register_usize(signal, Arc::clone(&PENDING), signal as usize));
        }
    });
    IS_FATAL.store(false, SeqCst);
    let result = job();
    IS_FATAL.store(true, SeqCst);
    result
}

pub fn check() -> io::Result<()> {
    if PENDING.load(SeqCst) == 0 { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
}
