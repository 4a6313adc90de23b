//! Sharing a list of queries among threads.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// Reads the value of `--threads`.
pub fn thread_count(text: &str) -> Result<usize, &'static str> {
    let count = text.trim().parse().ok().filter(|count| (1..=1024).contains(count));
    count.ok_or("expected a whole number from 1 to 1024")
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Calls `work` on ranges that together cover `0..total`, handed out in order, until it says false.
///
/// A query takes anything from a microsecond to minutes, so each thread sizes its ranges by the
/// clock: long enough that taking one costs nothing, short enough that all threads end together.
pub fn share(total: usize, threads: usize, work: impl Fn(Range<usize>) -> bool + Sync) {
    const TARGET: Duration = Duration::from_millis(1);
    const LONGEST: usize = 512;

    let next = AtomicUsize::new(0);
    let worker = || {
        let mut length = 1;
        loop {
            let first = next.fetch_add(length, Ordering::Relaxed);
            let started = Instant::now();
            if first >= total || !work(first..total.min(first + length)) {
                return;
            }
            length = if started.elapsed() < TARGET { length * 2 } else { length / 2 };
            length = length.clamp(1, LONGEST);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(total) {
            // If the system has no more threads to give, those that started do the work.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
}
