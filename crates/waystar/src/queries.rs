//! The queries of a file, on a grid or a graph.

use std::borrow::Borrow;

/// Joins a row's fields, since no text holds it.
const JOINT: &str = "\0";

/// What [`grid::read_queries`](crate::grid::read_queries) and
/// [`graph::read_queries`](crate::graph::read_queries) give.
#[derive(Clone, Debug)]
pub struct Queries<State> {
    pub(crate) columns: Vec<String>,
    pub(crate) rows: Vec<QueryRow<State>>,
}

impl<State> Queries<State> {
    /// The names of the file's columns, for writing results beside them.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The queries, in the file's order.
    pub fn rows(&self) -> &[QueryRow<State>] {
        &self.rows
    }
}

/// One of some [`Queries`].
#[derive(Clone, Debug)]
pub struct QueryRow<State> {
    ends: [State; 2],
    expected: Option<f64>,
    line: usize,
    fields: Box<str>,
    /// How many columns follow the last field. A short row under a wide header stays small.
    missing: usize,
}

impl<State: Clone> QueryRow<State> {
    pub(crate) fn new(
        ends: [State; 2],
        expected: Option<f64>,
        line: usize,
        fields: &[impl Borrow<str>],
        columns: usize,
    ) -> Self {
        let missing = columns - fields.len();
        Self { ends, expected, line, fields: fields.join(JOINT).into(), missing }
    }

    /// Where the path starts.
    pub fn start(&self) -> State {
        self.ends[0].clone()
    }

    /// Where the path ends.
    pub fn goal(&self) -> State {
        self.ends[1].clone()
    }

    /// The cost that the file gives for the cheapest path; infinity where it says there is none.
    pub fn expected(&self) -> Option<f64> {
        self.expected
    }

    /// The line of the file, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The row's text under each of [`Queries::columns`].
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.fields.split(JOINT).chain(std::iter::repeat_n("", self.missing))
    }
}
