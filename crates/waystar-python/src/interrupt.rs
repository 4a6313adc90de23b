//! Working without the GIL, yet stopping for Ctrl-C.
//!
//! Python runs signal handlers only on its main thread and only with the GIL, so that thread has
//! to come back for it now and then.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use waystar::{Monitor, Options};

use crate::errors::{Result, invalid};

/// Short for a person, and long beside the 5 ms that a busy interpreter may keep the GIL.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
const MOST_THREADS: i64 = 1024;

thread_local! {
    static LAST_LOOK: Cell<Instant> = Cell::new(Instant::now());
    /// What a signal handler raised during this thread's search.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Default options that heed signals under [`on_this_thread`]. Shared, so that a query allocates
/// nothing for them.
pub static INTERRUPTIBLE: LazyLock<Options> =
    LazyLock::new(|| Options::new().monitor(Monitor::new().cancel_when(is_interrupted)));

fn is_interrupted() -> bool {
    let mut raised = RAISED.take();
    if raised.is_none() && LAST_LOOK.get().elapsed() >= BETWEEN_LOOKS {
        raised = run_signal_handlers();
        LAST_LOOK.set(Instant::now());
    }
    let is_raised = raised.is_some();
    RAISED.set(raised);
    is_raised
}

/// For a loop of searches under [`on_this_thread`], each too short to look for signals itself.
pub fn check_signals() -> Result {
    if is_interrupted() { Err(invalid("interrupted")) } else { Ok(()) }
}

fn run_signal_handlers() -> Option<PyErr> {
    Python::try_attach(|py| py.check_signals().err()).flatten()
}

/// Runs a search whose options come from [`INTERRUPTIBLE`].
#[inline]
pub fn on_this_thread<T: Send>(
    py: Python<'_>,
    search: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let answer = py.detach(search);
    RAISED.take().map_or(answer, |raised| Err(raised.into()))
}

/// Tells a job that its caller was interrupted.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Fails once the job is to stop. The interruption is raised in place of this error.
    pub fn check(&self) -> Result {
        if self.0.load(Ordering::Relaxed) { Err(invalid("interrupted")) } else { Ok(()) }
    }

    pub fn monitor(&self) -> Monitor {
        let flag = Arc::clone(&self.0);
        Monitor::new().cancel_when(move || flag.load(Ordering::Relaxed))
    }
}

/// Runs a parallel job on `threads` threads, or one a core, while this one listens for signals.
///
/// The pool ends with the job. A global one would leave a forked child waiting for threads that
/// only its parent has.
pub fn on_workers<T: Send>(
    py: Python<'_>,
    threads: Option<i64>,
    job: impl FnOnce(&Stop) -> Result<T> + Send,
) -> Result<T> {
    if let Some(count) = threads.filter(|count| !(1..=MOST_THREADS).contains(count)) {
        let range = format!("from 1 to {MOST_THREADS}, or None for one a core");
        return Err(invalid(format!("threads is {count}; it must be {range}")));
    }
    py.detach(|| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0) as usize);
        let pool = pool.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let (stop, (sender, receiver)) = (&Stop::default(), channel());
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(job(stop))));
            loop {
                match receiver.recv_timeout(BETWEEN_LOOKS) {
                    Ok(answer) => return answer,
                    Err(RecvTimeoutError::Disconnected) => return Err(invalid("the job failed")),
                    Err(RecvTimeoutError::Timeout) => {}
                }
                if let Some(raised) = run_signal_handlers() {
                    stop.0.store(true, Ordering::Relaxed);
                    return Err(raised.into());
                }
            }
        })
    })
}
