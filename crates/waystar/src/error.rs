//! The one error type of the library.

use std::{fmt, io};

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
    /// The system has no memory for a map, a table or a matrix of this size.
    OutOfMemory,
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
    /// The column and row of a cell.
    place: Option<[i32; 2]>,
    floor: Option<i32>,
    io_error: Option<io::Error>,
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
            place: None,
            floor: None,
            io_error: None,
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

    pub(crate) fn at_cell(mut self, cell: impl Into<[i32; 2]>) -> Self {
        self.0.place = Some(cell.into());
        self
    }

    pub(crate) fn place(&self) -> Option<[i32; 2]> {
        self.0.place
    }

    /// Names the voxel in place of the cell, in a stack of floors that have so many rows each.
    pub(crate) fn in_floors_of(mut self, rows: i32) -> Self {
        if let Some([x, row]) = self.0.place {
            let (y, z) = (row % rows, row / rows);
            self.0.message =
                self.0.message.replace(&format!("cell {x},{row}"), &format!("cell {x},{y},{z}"));
            (self.0.place, self.0.floor) = (Some([x, y]), Some(z));
        }
        self
    }

    pub(crate) fn floor(&self) -> Option<i32> {
        self.0.floor
    }

    /// `message` has to tell the cause itself.
    pub(crate) fn io(message: impl Into<String>, cause: io::Error) -> Self {
        let is_memory = cause.kind() == io::ErrorKind::OutOfMemory;
        let mut error =
            Self::new(if is_memory { ErrorKind::OutOfMemory } else { ErrorKind::Io }, message);
        error.0.io_error = Some(cause);
        error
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

    /// The terrain, column, file or node at fault, so that a front end can suggest its own remedy.
    /// A node is spelled as `Debug` prints it.
    pub fn subject(&self) -> Option<&str> {
        self.0.subject.as_deref()
    }

    /// For [`ErrorKind::Io`], what the system said. The message holds its text already.
    ///
    /// ```
    /// let error = waystar::grid::Map::load("no such.map").unwrap_err();
    /// assert_eq!(error.io_error().map(|cause| cause.kind()), Some(std::io::ErrorKind::NotFound));
    /// ```
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io_error.as_ref()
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

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::io(cause.to_string(), cause)
    }
}
