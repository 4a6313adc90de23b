//! What every reader of text shares: decoding, numbered lines, and tables as people save them.

mod binary;
mod header;
mod row;
mod separator;
mod series;
mod table;

use std::borrow::Cow;

pub(crate) use binary::kind_of;
pub(crate) use header::Header;
pub(crate) use row::{Row, parse_number};
pub(crate) use separator::Separator;
pub(crate) use series::is_series;
pub(crate) use table::Table;

use crate::Error;

/// The text of a file: UTF-8, or what its byte-order mark says. Nothing is ever replaced.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let fault = if had_errors {
        text.find(['\0', char::REPLACEMENT_CHARACTER])
    } else {
        memchr::memchr(0, text.as_bytes())
    };
    let Some(offset) = fault else { return Ok(text) };
    if let Some(kind) = kind_of(bytes) {
        return Err(Error::malformed(format!("this is {kind}, which cannot be read here")));
    }
    let (line, column) = position(&text, offset);
    let message = "these bytes are not text; the file is binary, or must be saved as UTF-8";
    Err(Error::malformed(message).at_line(line).at_column(column))
}

/// The line and character, both from 1, of a byte offset.
pub(crate) fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    (lines(&before[..line_start]).count() + 1, before[line_start..].chars().count() + 1)
}

/// Each line with its number, from 1, and without its trailing spaces. LF, CRLF or CR ends a line.
pub(crate) fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text, number: 0 }
}

/// See [`lines`].
#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_untrimmed().map(|(number, line)| (number, line.trim_end()))
    }
}

impl<'a> Lines<'a> {
    /// The same lines with their trailing spaces.
    pub(crate) fn untrimmed(mut self) -> impl Iterator<Item = (usize, &'a str)> {
        std::iter::from_fn(move || self.next_untrimmed())
    }

    #[inline]
    fn next_untrimmed(&mut self) -> Option<(usize, &'a str)> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        self.rest = after_line_end(rest);
        self.number += 1;
        Some((self.number, line))
    }
}

fn after_line_end(text: &str) -> &str {
    let text = text.strip_prefix('\r').unwrap_or(text);
    text.strip_prefix('\n').unwrap_or(text)
}

/// A piece of a file, quoted for a message: cut when long, with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Whether a text is XML whose first elements include one of this name.
pub(crate) fn is_xml_of(text: &str, element: &str) -> bool {
    let mut tags = text.trim_start().strip_prefix('<').unwrap_or_default().split('<').take(16);
    tags.any(|tag| {
        let name = tag.split(|end: char| end == '>' || end.is_whitespace()).next();
        name.is_some_and(|name| name.rsplit(':').next() == Some(element))
    })
}
