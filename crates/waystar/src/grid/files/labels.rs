//! The header and the row labels that pandas, R, NumPy and spreadsheets write around a map.
//!
//! They are taken out of the text before its format is told, and every line keeps its number.

use std::borrow::Cow;
use std::collections::HashSet;

use super::costs::looks_like_cost;
use super::title::{LONGEST_TITLE, Size};
use super::words;
use crate::Error;
use crate::grid::{Grid, Map};
use crate::text::{Row, Separator, Table, is_series, lines};

/// How many lines from the top decide.
const SAMPLE: usize = 2 * LONGEST_TITLE;

/// A text without its labels.
pub(super) struct Unlabelled<'a> {
    pub text: Cow<'a, str>,
    /// Whether each row lost its first field.
    pub had_row_labels: bool,
    had_header: bool,
    note: Option<String>,
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    row: Row<'a>,
}

impl<'a> Unlabelled<'a> {
    pub(super) fn of(text: &'a str, has_header: bool) -> Self {
        let separator = Separator::detect(text);
        let line = |(number, text)| {
            Some(Line { number, text, row: Table::with_separator(text, separator).peek()? })
        };
        let top: Vec<Line<'_>> = lines(text).filter_map(line).take(SAMPLE).collect();
        let width = top.last().map_or(0, |line| line.row.len());
        // Nothing below a whole row is a header.
        let first_row = top.iter().position(|line| line.row.len() == width && line.is_cells(0));
        let heads = ..first_row.map_or(top.len(), |at| at + 1).min(LONGEST_TITLE);

        let labelled = (0..heads.end).find(|&at| is_labelled(&top[at], &top[at + 1..], has_header));
        let header = labelled.or_else(|| match has_header {
            true => named_header(&top[heads], width, separator),
            false => numpy_header(&top),
        });
        let Some(at) = header else {
            return Self {
                text: text.into(),
                had_row_labels: false,
                had_header: false,
                note: None,
            };
        };
        let Line { number, row, .. } = &top[at];
        let is_numbers = (1..row.len()).all(|column| row.try_number(column).is_some());
        let note = match labelled {
            Some(_) if row.get(0).is_empty() && is_numbers && !is_series(row.fields().skip(1)) => {
                Some(format!(
                    "line {number} starts with an empty field, so it and the first column are taken \
                     as labels"
                ))
            }
            None if has_header && at > 0 && is_numbers => {
                Some(format!("line {number} is taken as the header, and what is above as a title"))
            }
            _ => None,
        };
        let text = without(text, *number, labelled.map(|_| separator)).into();
        Self { text, had_row_labels: labelled.is_some(), had_header: true, note }
    }

    /// Gives an error the column that it has in the file.
    pub(super) fn locate(&self, error: Error) -> Error {
        match error.column() {
            Some(column) if self.had_row_labels => error.at_column(column + 1),
            _ => error,
        }
    }

    /// Tells the map of what was taken out, and of what may be labels but was left in a table.
    pub(super) fn annotate(self, map: &mut Map, is_table: bool) {
        let (width, height) = (map.grid().width(), map.grid().height());
        let has_data_beside = is_table && width > 1 && height > 1;
        let mut notes = Vec::from_iter(self.note);
        if has_data_beside && !self.had_header && counts(map.grid(), width, |x| (x, 0)) {
            notes.push(
                "the first row counts up like a header, and is read as costs; if it is one, add \
                 --header"
                    .into(),
            );
        }
        if self.had_row_labels {
            map.source.unpriced.iter_mut().for_each(|(.., column)| *column += 1);
        } else if has_data_beside && height > 2 && counts(map.grid(), height, |y| (0, y)) {
            notes.push(
                "the first column counts up like labels, and is read as costs; labels are dropped \
                 below a header whose first field is empty"
                    .into(),
            );
        }
        map.source.notes.extend(notes);
    }
}

/// Whether a line of cells holds 0, 1, … or 1, 2, 3, ….
fn counts(grid: &Grid, length: u32, cell: impl Fn(i32) -> (i32, i32)) -> bool {
    let number = |index| grid.terrain(cell(index))?.as_number();
    let from =
        |first| (0..length as i32).all(|index| number(index) == Some(f64::from(first + index)));
    from(0) || (length > 2 && from(1))
}

impl Line<'_> {
    /// Whether the fields from this column on are costs or tile words.
    fn is_cells(&self, first: usize) -> bool {
        (first..self.row.len()).all(|column| self.is_cell(column))
    }

    fn is_cell(&self, column: usize) -> bool {
        looks_like_cost(&self.row, column) || words::tile(self.row.get(column)).is_some()
    }

    fn label(&self) -> &str {
        self.row.get(0)
    }

    /// Whether the first field is a word that no format takes for a cell.
    fn has_name(&self) -> bool {
        let label = self.label();
        label.starts_with(char::is_alphanumeric)
            && label.chars().nth(1).is_some()
            && !self.is_cell(0)
    }
}

fn are_distinct<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    names.all(|name| !name.is_empty() && seen.insert(name))
}

/// Whether `head` names the columns, and each row below starts with a label.
fn is_labelled(head: &Line<'_>, rows: &[Line<'_>], is_header: bool) -> bool {
    let Some(width) = rows.first().map(|line| line.row.len()).filter(|&width| width > 1) else {
        return false;
    };
    let labels = || rows.iter().map(Line::label);
    let are_named = || rows.iter().all(|line| line.has_name() && line.is_cells(1));
    if head.row.len() + 1 == width {
        // R leaves the corner out. So does a title of as many words, and more has to speak for it.
        let is_quoted = |line: &Line<'_>| line.text.starts_with('"');
        let is_from_r =
            is_quoted(head) && rows.iter().all(|row| is_quoted(row) && !row.text.ends_with('"'));
        let counts_too = is_series(labels()) && (is_header || is_series(head.row.fields()));
        return rows.iter().all(|line| line.row.len() == width)
            && (is_from_r || counts_too || are_named());
    }
    let names = || head.row.fields().skip(1);
    if head.row.len() != width || !are_distinct(names()) {
        return false;
    }
    if head.label().is_empty() {
        return labels().all(|label| !label.is_empty());
    }
    let is_numbered = head.is_cells(1) && is_series(names());
    let is_corner = head.has_name() || (is_header && !head.is_cell(0));
    is_corner
        && ((is_numbered && is_series(labels()) && rows[0].is_cell(0))
            || (are_named()
                && (is_header || !head.is_cells(1) || is_numbered && head.row.get(1) == "0")))
}

/// The line that a user calls the header: the first that is no mere title of a table.
fn named_header(heads: &[Line<'_>], width: usize, separator: Separator) -> Option<usize> {
    let is_table = width > 1 && heads.last()?.is_cells(0);
    heads.iter().position(|Line { number, text, row }| {
        !is_table
            || row.len() == width
            || (row.len() > 1 && separator != Separator::Spaces)
            || text.starts_with('#')
            || Size::parse(*number, text).is_some()
    })
}

/// NumPy writes `# ` before a header, and that is not the wall that starts a row.
fn numpy_header(top: &[Line<'_>]) -> Option<usize> {
    let is_numbers = |line: &Line<'_>| line.is_cells(0) && !line.text.starts_with("# ");
    let at = top.iter().position(is_numbers)?.checked_sub(1)?;
    let (head, width) = (&top[at], top[at + 1].row.len());
    let names = Table::new(head.text.strip_prefix("# ")?).peek()?;
    let is_word = |column| {
        names.get(column).contains(char::is_alphabetic)
            && !looks_like_cost(&names, column)
            && words::tile(names.get(column)).is_none()
    };
    // Single letters that fill the row are art.
    let may_be_row = head.label() == "#" && head.row.len() == width;
    let is_header = match may_be_row {
        true => {
            (0..names.len()).all(is_word)
                && names.fields().any(|name| name.chars().nth(1).is_some())
        }
        false => {
            (0..names.len()).any(is_word) || (names.len() == width && is_series(names.fields()))
        }
    };
    let is_table = top[at + 1..].iter().all(|line| line.row.len() == width && line.is_cells(0));
    (is_header && is_table && width > 1).then_some(at)
}

/// The text with the header's line empty, and the lines below without their first field.
fn without(text: &str, header: usize, labels_end_at: Option<Separator>) -> String {
    let mut rest = String::with_capacity(text.len());
    for (number, line) in lines(text).untrimmed() {
        rest += match labels_end_at {
            _ if number == header => "",
            Some(separator) if number > header => separator.after_first_field(line),
            _ => line,
        };
        rest.push('\n');
    }
    rest
}
