//! What a user hears while tables are built or a search runs long.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use waystar::{Monitor, Progress};

use crate::output;
use crate::progress::Bar;

/// A search that takes longer than this points to `--fast`.
const LONG: Duration = Duration::from_secs(2);
const ADVICE: &str = "--fast answers at once, in more moves";

/// Follows one search; in a batch, that of the board on `line`. The bar goes with the monitor.
pub fn monitor(line: Option<usize>) -> Monitor {
    let watch = Arc::new(Mutex::new(Watch { line, bar: None, since: None, told: String::new() }));
    Monitor::new().on_progress(move |progress| {
        if let Ok(mut watch) = watch.lock() {
            watch.hear(progress);
        }
    })
}

struct Watch {
    line: Option<usize>,
    bar: Option<Bar>,
    /// When the search itself was first heard of.
    since: Option<Instant>,
    told: String,
}

impl Watch {
    fn hear(&mut self, progress: Progress<'_>) {
        let (stage, is_building) = (progress.stage(), progress.total() > 0);
        if is_building {
            self.since = None;
            return self.bar.get_or_insert_with(Bar::new).update(
                stage,
                progress.done(),
                progress.total(),
            );
        }
        if self.since.is_none() {
            self.bar = None;
        }
        if self.since.get_or_insert_with(Instant::now).elapsed() < LONG {
            return;
        }
        match self.line {
            None if io::stderr().is_terminal() => {
                let stage = format!("{stage}; {ADVICE}");
                self.bar.get_or_insert_with(Bar::new).update(&stage, progress.done(), 0);
            }
            None if self.told != stage => output::note(format!("{stage}; {ADVICE}")),
            Some(line) if self.told.is_empty() => {
                output::note(format!("line {line}: {stage}; {ADVICE}"));
            }
            _ => {}
        }
        stage.clone_into(&mut self.told);
    }
}
