//! One row of a table, and the numbers in it.

use std::borrow::Cow;

use super::quoted;
use crate::Error;

/// The fields of one row: trimmed, unquoted, and without the empty ones at its end. Columns are
/// counted from 0 here and from 1 in messages.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    pub(super) fields: Vec<Cow<'a, str>>,
    pub(super) line: usize,
    pub(super) decimal_comma: bool,
}

impl Row<'_> {
    /// The line on which the row starts.
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    /// The number of fields, at least 1.
    pub(crate) fn len(&self) -> usize {
        self.fields.len()
    }

    pub(crate) fn fields(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.fields.iter().map(|field| &**field)
    }

    /// The field, which is empty past the end of the row.
    #[inline]
    pub(crate) fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }

    /// The field, which must not be empty. `what` completes "expected …", as in "a node".
    pub(crate) fn text(&self, column: usize, what: &str) -> Result<&str, Error> {
        Some(self.get(column))
            .filter(|text| !text.is_empty())
            .ok_or_else(|| self.expected(column, what))
    }

    /// The field as a number, if it is one. `inf` and `nan` are.
    #[inline]
    pub(crate) fn try_number(&self, column: usize) -> Option<f64> {
        parse_number(self.get(column), self.decimal_comma)
    }

    /// The field, which must be a number. `what` completes "expected …", as in "a cost".
    #[inline]
    pub(crate) fn number(&self, column: usize, what: &str) -> Result<f64, Error> {
        self.try_number(column).ok_or_else(|| self.expected(column, what))
    }

    /// An error that says what the field holds and what it should.
    #[cold]
    pub(crate) fn expected(&self, column: usize, what: &str) -> Error {
        let field = self.get(column);
        let found = if field.is_empty() { "nothing".into() } else { quoted(field) };
        let hint = if parse_number(field, true).is_some() && self.try_number(column).is_none() {
            "; a comma is a decimal point only between semicolons"
        } else {
            ""
        };
        self.locate(column, Error::malformed(format!("expected {what}, found {found}{hint}")))
    }

    /// Gives an error the line and column of a field.
    pub(crate) fn locate(&self, column: usize, error: Error) -> Error {
        error.at_line(self.line).at_column(column + 1)
    }
}

/// A number as people and spreadsheets write it.
#[inline]
pub(crate) fn parse_number(text: &str, decimal_comma: bool) -> Option<f64> {
    // Most cells of most maps are one digit.
    if let [digit @ b'0'..=b'9'] = text.as_bytes() {
        return Some(f64::from(digit - b'0'));
    }
    text.parse().ok().or_else(|| parse_respelled(text, decimal_comma))
}

fn parse_respelled(text: &str, decimal_comma: bool) -> Option<f64> {
    let mut plain = [0; 64];
    let mut length = 0;
    for character in text.chars() {
        *plain.get_mut(length)? = match character {
            ',' if decimal_comma => b'.',
            '\u{2212}' => b'-',
            _ => u8::try_from(character).ok()?,
        };
        length += 1;
    }
    str::from_utf8(&plain[..length]).ok()?.parse().ok()
}
