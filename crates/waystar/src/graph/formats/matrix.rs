//! Adjacency matrices: a row for the arcs out of each node, and a column for those into it.

use std::collections::HashSet;

use super::arcs::{Arcs, weight_in};
use super::{ReadOptions, name_in};
use crate::Error;
use crate::graph::ids::Ids;
use crate::graph::{Graph, Name};
use crate::text::{Row, Table, is_series, lines};

/// The most rows above a matrix.
const LONGEST_TITLE: usize = 32;

pub(super) struct Matrix<'a> {
    rows: Table<'a>,
    /// The labels of the columns. Without them, nodes count from 0.
    names: Option<Vec<String>>,
    /// Whether each row starts with its node. Otherwise the rows are in the order of the columns.
    has_row_labels: bool,
}

fn is_no_arc(row: &Row<'_>, column: usize) -> bool {
    matches!(row.get(column), "" | "-" | "∞")
        || row.try_number(column).is_some_and(|weight| weight == 0.0 || weight == f64::INFINITY)
}

fn is_entries(row: &Row<'_>, first: usize) -> bool {
    (first..row.len()).all(|column| row.try_number(column).is_some() || is_no_arc(row, column))
}

impl<'a> Matrix<'a> {
    /// The matrix of a text whose rows have the same labels as its columns.
    pub(super) fn labelled(text: &'a str) -> Option<Self> {
        let mut rows = Table::new(text);
        for _ in 0..LONGEST_TITLE {
            let head = rows.next_row().ok()??.clone();
            // R leaves out the corner. Numbers that could as well be an edge must show that they count.
            let is_edge = head.try_number(0).is_some();
            for corner in [0, 1].into_iter().filter(|&corner| !is_edge || corner == 0) {
                let names = || head.fields().skip(corner);
                if (!is_edge || is_series(names())) && are_labels(rows.clone(), names().collect()) {
                    let names = Some(names().map(str::to_owned).collect());
                    return Some(Self { rows, names, has_row_labels: true });
                }
            }
            if head.len() > 1 && is_entries(&head, 0) {
                break;
            }
        }
        None
    }

    /// The matrix of a text that has no labels before its rows.
    pub(super) fn bare(text: &'a str, has_header: bool) -> Self {
        let (mut rows, mut above) =
            (Table::without_comments(text, super::headless::is_comment), None);
        for _ in 0..LONGEST_TITLE {
            let Some(row) = rows.peek() else { break };
            let is_header = has_header && above.is_none();
            if row.full_len() > 1 && is_entries(&row, 0) && !is_header {
                // A word in a row of numbers is a fault, and no label.
                let is_label =
                    |head: &Row<'_>, column| has_header || head.try_number(column).is_none();
                let head = above.filter(|head: &Row<'_>| {
                    (row.len()..=row.full_len()).contains(&head.len())
                        && (0..head.len()).all(|at| is_label(head, at))
                });
                let names = head.map(|head| head.fields().map(str::to_owned).collect());
                return Self { rows, names, has_row_labels: false };
            }
            _ = rows.next_row();
            above = Some(row);
        }
        Self { rows: Table::new(text), names: None, has_row_labels: false }
    }

    pub(super) fn has_names(&self) -> bool {
        self.names.is_some()
    }

    /// The side of a square of numbers with no arc down its diagonal.
    pub(super) fn hollow_side(&self) -> Option<usize> {
        let (mut rows, side) = (self.rows.clone(), self.rows.peek()?.full_len());
        let mut count = 0;
        while let Some(row) = rows.next_row().ok()? {
            let fits = count < side
                && row.full_len() == side
                && is_entries(row, 0)
                && is_no_arc(row, count);
            count = fits.then_some(count + 1)?;
        }
        (count == side).then_some(side)
    }

    pub(super) fn read(
        mut self,
        text: &str,
        options: &ReadOptions,
        notes: &mut Vec<String>,
    ) -> Result<Graph, Error> {
        let skipped = usize::from(self.has_row_labels);
        let row_lines = if self.has_row_labels { Vec::new() } else { self.row_lines(text)? };
        let side = self.names.as_ref().map_or(row_lines.len(), Vec::len);
        let mut arcs = Arcs::default();
        match &self.names {
            Some(names) => {
                names.iter().try_for_each(|name| arcs.ids.add(Name::from(&**name)).map(drop))?
            }
            None => arcs.ids = Ids::counted(0..side as u32),
        }
        if arcs.ids.len() != side {
            return Err(Error::malformed("two columns of the matrix have the same label"));
        }
        while let Some(row) = self.rows.next_row()? {
            if row.len() > side + skipped || row.full_len() < side + skipped {
                let message = format!(
                    "this row has {} entries, but the matrix has {side} nodes",
                    row.len() - skipped
                );
                return Err(Error::malformed(message).at_line(row.line()));
            }
            let from = match self.has_row_labels {
                true => arcs.ids.add(name_in(row, 0)?)?,
                false => row_lines.partition_point(|&line| line < row.line()) as u32,
            };
            for column in (skipped..row.len()).filter(|&column| !is_no_arc(row, column)) {
                let weight = match options.is_unweighted {
                    true => row.number(column, "a weight").map(|_| 1.0)?,
                    false => weight_in(row, column, "a weight")?,
                };
                arcs.push([from, (column - skipped) as u32], weight)?;
            }
        }
        arcs.into_graph(notes)
    }

    /// The line of each row. One of nothing but separators is a node with no arcs out, where the
    /// matrix would not be square without it.
    fn row_lines(&self, text: &str) -> Result<Vec<usize>, Error> {
        let (mut rows, mut numbers) = (self.rows.clone(), Vec::new());
        let (mut least, mut most) = (0, usize::MAX);
        while let Some(row) = rows.next_row()? {
            numbers.push(row.line());
            (least, most) = (least.max(row.len()), most.min(row.full_len()));
        }
        let named = self.names.as_ref().map(Vec::len);
        let is_blank =
            |line: &str| line.len() + 1 == most && line.bytes().all(|byte| b",;\t".contains(&byte));
        let blanks: Vec<_> =
            lines(text).untrimmed().filter(|(_, line)| most > 1 && is_blank(line)).collect();
        if numbers.len() + blanks.len() == most {
            numbers.extend(blanks.iter().map(|&(number, _)| number));
            numbers.sort_unstable();
        }
        let count = numbers.len();
        if count == 0
            || (least <= most && !(least..=most).contains(&count))
            || named.is_some_and(|side| side != count)
        {
            let message =
                format!("a graph's matrix is square, but this has {count} rows of {least} entries");
            let error = Error::malformed(message).at_line(numbers.first().copied().unwrap_or(1));
            return Err(if count == least + 1 { error.about("header") } else { error });
        }
        Ok(numbers)
    }
}

/// Whether the rows start with each of the names once, and hold entries after that.
fn are_labels(mut rows: Table<'_>, mut names: HashSet<&str>) -> bool {
    let (side, first) = (names.len(), rows.peek());
    if side < 2 || !first.is_some_and(|row| row.full_len() > side && is_entries(&row, 1)) {
        return false;
    }
    while let Ok(Some(row)) = rows.next_row() {
        if !names.remove(row.get(0)) {
            return false;
        }
    }
    names.is_empty()
}
