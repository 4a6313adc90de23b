//! An array of rows of costs.
//!
//! A JSON library would refuse the `Infinity` and `NaN` that Python writes for such an array.

use super::costs::{A_COST, Costs, cost_word};
use crate::Error;
use crate::grid::Map;
use crate::text::{parse_number, position, quoted};

pub(super) fn read(text: &str) -> Result<Map, Error> {
    let mut costs = Costs::default();
    let mut cursor = Cursor { text, rest: text.trim_start() };
    cursor.array("an array of rows", |cursor| {
        let row_start = *cursor;
        cursor.array("a row, which is an array of costs", |cursor| {
            let value_start = *cursor;
            let word = cursor.word().trim_matches(['"', '\'']);
            let cost = parse_number(word, false).or_else(|| cost_word(word));
            costs.push(cost.ok_or_else(|| value_start.expected(A_COST))?, || value_start.place());
            Ok(())
        })?;
        costs.end_row(|| row_start.place().0)
    })?;
    if !cursor.rest.is_empty() {
        return Err(cursor.expected("the end of the file"));
    }
    costs.into_map()
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    /// Never starts with a space.
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    fn array(
        &mut self,
        what: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !self.take('[') {
            return Err(self.expected(what));
        }
        while !self.take(']') {
            item(self)?;
            if !self.take(',') && !self.rest.starts_with(']') {
                return Err(self.expected("a comma or ]"));
            }
        }
        Ok(())
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).inspect(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn word(&mut self) -> &'a str {
        let is_end = |byte: u8| matches!(byte, b',' | b']') || byte.is_ascii_whitespace();
        let end = self.rest.bytes().position(is_end).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest.trim_start();
        word
    }

    fn place(self) -> (usize, usize) {
        position(self.text, self.text.len() - self.rest.len())
    }

    fn expected(mut self, what: &str) -> Error {
        let (line, column) = self.place();
        let found = match self.word() {
            "" if self.rest.is_empty() => "the end of the file".to_owned(),
            "" => quoted(&self.rest[..1]),
            word => quoted(word),
        };
        Error::malformed(format!("expected {what}, found {found}")).at_line(line).at_column(column)
    }
}
