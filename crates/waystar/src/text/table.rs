//! Streams the rows of a table. Fields borrow from the text, so a row allocates nothing.

use std::borrow::Cow;

use super::{Row, Separator, after_line_end, lines};
use crate::Error;

/// The most rows that may stand above a table as its title.
pub(super) const LONGEST_TITLE: usize = 64;

/// No table has rows this long, and a file of one endless line must not fill the memory.
const MOST_FIELDS: usize = 1 << 20;

/// A cursor over the rows that are not empty. Clone it to look ahead.
#[derive(Clone, Debug)]
pub(crate) struct Table<'a> {
    rest: &'a str,
    /// The line on which `rest` starts.
    line: usize,
    separator: Separator,
    row: Row<'a>,
    /// Is given the text from the start of a line on.
    is_comment: Option<fn(&str) -> bool>,
    /// The full length of the header, once there is one.
    columns: Option<usize>,
}

impl<'a> Table<'a> {
    /// A table with the separator that its top lines use.
    pub(crate) fn new(text: &'a str) -> Self {
        Self::with_separator(text, Separator::detect(text))
    }

    pub(crate) fn with_separator(text: &'a str, separator: Separator) -> Self {
        let row = Row { decimal_comma: separator == Separator::Semicolon, ..Row::default() };
        Self { rest: text, line: 1, separator, row, is_comment: None, columns: None }
    }

    /// A table whose comments are passed over, whatever they hold.
    pub(crate) fn without_comments(text: &'a str, is_comment: fn(&str) -> bool) -> Self {
        let table = Self::with_separator(text, Separator::detect_without(text, is_comment));
        Self { is_comment: Some(is_comment), ..table }
    }

    pub(crate) fn separator(&self) -> Separator {
        self.separator
    }

    /// Makes an error of any row with more fields, since they have shifted.
    pub(super) fn with_columns(self, count: usize) -> Self {
        // A row that fits is data whatever it starts with, but one with a lone quote never fits.
        let is_comment = |rest: &str| {
            rest.starts_with("# ")
                && lines(rest).take(1).any(|(_, line)| line.matches('"').count() % 2 == 1)
        };
        Self { columns: Some(count), is_comment: Some(is_comment), ..self }
    }

    /// The table without the first `count` lines of its text.
    pub(crate) fn below_line(mut self, count: usize) -> Self {
        self.skip_lines(count);
        self
    }

    fn skip_lines(&mut self, count: usize) {
        let mut above = lines(self.rest);
        self.line += above.by_ref().take(count).count();
        self.rest = above.rest;
    }

    /// The same table, going on in the next piece of its file.
    pub(crate) fn continued_in<'b>(&self, text: &'b str) -> Table<'b> {
        let table = Table::with_separator(text, self.separator);
        table.row.mark.set(self.row.mark.get());
        Table { line: self.line, columns: self.columns, ..table }
    }

    /// A copy of the next row, unless there is none or it is malformed.
    pub(crate) fn peek(&self) -> Option<Row<'a>> {
        self.clone().next_row().ok()?.cloned()
    }

    /// Moves on until the next row is one that `fits`. If none near the top does, stays where it
    /// is and returns false.
    pub(crate) fn skip_title(&mut self, mut fits: impl FnMut(&Row<'a>) -> bool) -> bool {
        let mut ahead = self.clone();
        for _ in 0..=LONGEST_TITLE {
            let before = (ahead.rest, ahead.line);
            let Ok(Some(row)) = ahead.next_row() else { break };
            if fits(row) {
                (self.rest, self.line) = before;
                return true;
            }
        }
        false
    }

    /// The next row that holds anything.
    pub(crate) fn next_row(&mut self) -> Result<Option<&Row<'a>>, Error> {
        while !self.rest.is_empty() {
            if self.is_comment.is_some_and(|is_comment| is_comment(self.rest)) {
                self.skip_lines(1);
                continue;
            }
            self.split_row()?;
            self.row.full_length = self.row.len();
            while self.row.fields.pop_if(|field| field.is_empty()).is_some() {}
            if let Some(columns) = self.columns.filter(|&columns| self.row.len() > columns) {
                if self.row.is_remark() {
                    continue;
                }
                let message = format!(
                    "this row has {} fields, but the header has {columns}; put quotes around a field that holds the separator",
                    self.row.len()
                );
                return Err(self.row.locate(columns, Error::malformed(message)));
            }
            if !self.row.fields.is_empty() {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }

    fn split_row(&mut self) -> Result<(), Error> {
        let (text, bytes) = (self.rest, self.rest.as_bytes());
        let [one, other] = self.separator.bytes();
        let ends_field = |byte: u8| byte == one || byte == other || byte == b'\n' || byte == b'\r';
        let tab_pads = self.separator != Separator::Tab;
        let after_padding = |mut at: usize| {
            while bytes.get(at).is_some_and(|&byte| byte == b' ' || (byte == b'\t' && tab_pads)) {
                at += 1;
            }
            at
        };
        self.row.fields.clear();
        self.row.line = self.line;
        let mut at = 0;
        loop {
            at = after_padding(at);
            let mut field = None;
            if bytes.get(at) == Some(&b'"') {
                let Some(close) = closing_quote(bytes, at) else {
                    let error = Error::malformed("this quote is never closed");
                    return Err(self.row.locate(self.row.len(), error));
                };
                let end = if one == other { after_padding(close + 1) } else { close + 1 };
                // Otherwise the quotes are part of a longer text.
                if bytes.get(end).is_none_or(|&byte| ends_field(byte)) {
                    self.line += lines(&text[at..=close]).count() - 1;
                    field = Some(unquote(&text[at + 1..close]));
                    at = end;
                }
            }
            let field = field.unwrap_or_else(|| {
                let start = at;
                while bytes.get(at).is_some_and(|&byte| !ends_field(byte)) {
                    at += 1;
                }
                Cow::Borrowed(trim(&text[start..at]))
            });
            self.row.fields.push(field);
            if matches!(bytes.get(at), None | Some(b'\n' | b'\r')) {
                break;
            }
            if self.row.len() == MOST_FIELDS {
                let message = format!("this row has more than {MOST_FIELDS} fields");
                return Err(Error::new(crate::ErrorKind::TooLarge, message).at_line(self.row.line));
            }
            at += 1;
        }
        self.rest = after_line_end(&text[at..]);
        self.line += 1;
        Ok(())
    }
}

/// `str::trim`, without decoding characters in the usual case.
#[inline]
fn trim(field: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_plain(field.as_bytes().first()) && is_plain(field.as_bytes().last()) {
        field
    } else {
        field.trim()
    }
}

/// Where the quote that opens at `open` closes. A doubled quote stands for itself (RFC 4180).
fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += memchr::memchr(b'"', &bytes[at..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

fn unquote(inside: &str) -> Cow<'_, str> {
    let inside = inside.trim();
    if inside.contains('"') {
        Cow::Owned(inside.replace("\"\"", "\""))
    } else {
        Cow::Borrowed(inside)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Header;

    fn rows(mut table: Table<'_>) -> Vec<(usize, String)> {
        let mut rows = Vec::new();
        while let Some(row) = table.next_row().unwrap() {
            rows.push((row.line(), row.fields().collect::<Vec<_>>().join("|")));
        }
        rows
    }

    #[test]
    fn quoted_fields_hold_separators_quotes_and_line_ends() {
        let text =
            "1, \"LINESTRING (0 1, 2 3)\" ,\"the \"\"A\"\"\r\nroad\"\r\n,,\r\n\"B\" road,,2,\r3";
        let expected =
            [(1, "1|LINESTRING (0 1, 2 3)|the \"A\"\r\nroad"), (4, "\"B\" road||2"), (5, "3")];
        assert_eq!(rows(Table::new(text)), expected.map(|(line, row)| (line, row.to_owned())));
    }

    #[test]
    fn a_title_does_not_pass_for_the_header() {
        for separator in [",", ";", "\t", "  ", ",\t"] {
            let text = format!("Roads from A to B\n\nFROM{separator}To\na{separator}b\n");
            let (header, table) = Header::find(&text, &[&["from"], &["to"]]).unwrap();
            assert_eq!(header.names(), ["FROM", "To"]);
            assert_eq!(rows(table), [(4, "a|b".to_owned())]);
        }
    }

    #[test]
    fn shifted_fields_and_open_quotes_are_errors() {
        for (text, column) in [("to,cost\na,1,5\n", 3), ("to,cost\na,\"1\nb,2\n", 2)] {
            let error = Header::find(text, &[&["to"]]).unwrap().1.next_row().unwrap_err();
            assert_eq!((error.line(), error.column()), (Some(2), Some(column)));
        }
    }
}
