//! One row of a table, and the numbers in it.

use std::borrow::Cow;
use std::cell::Cell;

use super::quoted;
use crate::Error;

/// The fields of one row: trimmed, unquoted, and without the empty ones at its end. Columns are
/// counted from 0 here and from 1 in messages.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    pub(super) fields: Vec<Cow<'a, str>>,
    pub(super) full_length: usize,
    pub(super) line: usize,
    pub(super) decimal_comma: bool,
    /// What the numbers of this table have had so far. It passes from row to row.
    pub(super) mark: Cell<Option<Mark>>,
}

/// Between semicolons, a table that has both of these would have 1.200 misread as 1.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    DecimalComma,
    /// As in 1.200.
    PointBeforeThreeDigits,
}

impl Mark {
    fn of(number: &str) -> Option<Self> {
        if number.contains(',') {
            return Some(Self::DecimalComma);
        }
        let (whole, rest) = number.trim_start_matches(['+', '-', '\u{2212}']).split_once('.')?;
        let may_be_grouped = (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && rest.bytes().all(|byte| byte.is_ascii_digit());
        may_be_grouped.then_some(Self::PointBeforeThreeDigits)
    }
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

    /// The number of fields with the empty ones at its end.
    pub(crate) fn full_len(&self) -> usize {
        self.full_length
    }

    pub(crate) fn fields(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.fields.iter().map(|field| &**field)
    }

    /// The field, which is empty past the end of the row.
    #[inline]
    pub(crate) fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }

    /// Whether it starts as a comment does, with `#` and a space.
    pub(crate) fn is_remark(&self) -> bool {
        self.get(0) == "#" || self.get(0).starts_with("# ")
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
        let number = self.try_number(column).ok_or_else(|| self.expected(column, what))?;
        self.check_mark(column).map(|()| number)
    }

    /// Refuses a number whose [`Mark`] is not that of the numbers checked before it.
    #[inline]
    pub(crate) fn check_mark(&self, column: usize) -> Result<(), Error> {
        let mark = if self.decimal_comma { Mark::of(self.get(column)) } else { None };
        if mark.is_none() || self.mark.replace(mark).is_none_or(|before| Some(before) == mark) {
            return Ok(());
        }
        let message = "this table has both decimal commas and a number like 1.200, whose point \
                       may group thousands; write that as 1200 or 1,2";
        Err(self.locate(column, Error::malformed(message)))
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
