//! A progress bar on standard error, for a terminal only.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use waystar::Monitor;

/// A job that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Appears once a job has proved slow, and is wiped when dropped. Drop it before printing.
pub struct Bar(Option<ProgressBar>);

impl Bar {
    pub fn new() -> Self {
        Self(io::stderr().is_terminal().then(ProgressBar::hidden))
    }

    /// A bar that never appears.
    pub fn hidden() -> Self {
        Self(None)
    }

    /// Shows that `done` of `total` units are finished; a total of 0 is an unknown one.
    pub fn update(&self, stage: &str, done: u64, total: u64) {
        if let Some(bar) = &self.0 {
            update(bar, stage, done, total);
        }
    }

    /// A monitor for the library, whose progress this bar shows.
    pub fn monitor(&self) -> Monitor {
        let Some(bar) = self.0.clone() else { return Monitor::new() };
        Monitor::new().on_progress(move |now| update(&bar, now.stage(), now.done(), now.total()))
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}

fn update(bar: &ProgressBar, stage: &str, done: u64, total: u64) {
    if bar.elapsed() < PATIENCE || bar.is_finished() {
        return;
    }
    if bar.length() != Some(total) || bar.message() != stage {
        let template = match total {
            0 => "{spinner} {msg}  {human_pos}  {elapsed}",
            _ => "{msg}  {wide_bar}  {percent}%  {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        bar.set_style(style.progress_chars("━╸ "));
        bar.set_length(total);
        bar.set_message(stage.to_owned());
    }
    bar.set_position(done);
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
}
