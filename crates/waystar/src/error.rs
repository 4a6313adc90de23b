//! The one error type of the library.

use std::fmt;

/// What kind of input an [`Error`] refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument has a value that makes no sense, such as a negative cost.
    InvalidInput,
    /// A cell lies outside the map, or a node is not in the graph.
    OutOfBounds,
    /// A file is not what its format says it should be.
    Malformed,
    /// The rules give no cost to a terrain of the map. [`Error::subject`] names the terrain.
    UnpricedTerrain,
    /// The named algorithm or heuristic cannot honour this query.
    Unsupported,
    /// The input is past one of the stated limits.
    TooLarge,
    /// A sum of costs does not fit in the cost type.
    Overflow,
    /// A paused search or a field was given another grid, or one edited since.
    Outdated,
    /// A [`Monitor`](crate::Monitor) asked for the job to stop.
    Cancelled,
    /// A file could not be read or written.
    Io,
}

/// Bad input. A search that finds no path is not an error but an [`Outcome`](crate::Outcome).
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    column: Option<usize>,
    subject: Option<String>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            line: None,
            column: None,
            subject: None,
        }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn at_column(mut self, column: usize) -> Self {
        self.0.column = Some(column);
        self
    }

    pub(crate) fn about(mut self, subject: impl Into<String>) -> Self {
        self.0.subject = Some(subject.into());
        self
    }

    /// The kind of error, for a program to act on. The wording of the message may change.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the text that was being read, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The character or field of that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The terrain, column or node at fault, so that a front end can suggest its own remedy.
    pub fn subject(&self) -> Option<&str> {
        self.0.subject.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.line, self.0.column) {
            (Some(line), Some(column)) => write!(formatter, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(formatter, "line {line}: ")?,
            (None, _) => {}
        }
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string())
    }
}
