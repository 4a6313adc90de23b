//! Results on standard output, and everything else on standard error.
//!
//! `println!` panics when the reader has gone away, so the command never uses it.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Buffered standard output that drops what it is given once the reader has closed the pipe.
///
/// End with `flush()?`, so that a full disk is reported.
pub struct Stdout {
    stream: BufWriter<Box<dyn Write + Send>>,
    closed: bool,
}

impl Stdout {
    /// Styles reach a terminal, and are taken out for anything else.
    pub fn for_people() -> Self {
        Self::over(Box::new(anstream::stdout()))
    }

    /// Bytes pass unchanged.
    pub fn for_programs() -> Self {
        Self::over(Box::new(io::stdout()))
    }

    fn over(stream: Box<dyn Write + Send>) -> Self {
        Self { stream: BufWriter::with_capacity(1 << 16, stream), closed: false }
    }

    /// Whether nobody reads any more, so that further work is wasted.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.closed {
            return Ok(());
        }
        action(&mut self.stream).or_else(|error| {
            self.closed = true;
            match error.kind() {
                io::ErrorKind::BrokenPipe => Ok(()),
                kind => Err(io::Error::new(kind, format!("standard output: {error}"))),
            }
        })
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|stream| stream.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|stream| stream.flush())
    }
}

/// Tells the user something that is not part of the result.
pub fn note(message: impl Display) {
    tell(CAUTION, "note", &message.to_string());
}

pub fn tell(style: Style, label: &str, message: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}

/// Users' text with its control characters spelled out, so that a terminal does not obey them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The columns that a line may take: `COLUMNS`, or else the terminal's, or else 100.
pub fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    usize::from(asked.or_else(measured).unwrap_or(100).max(20))
}
