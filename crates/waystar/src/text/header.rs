//! The row that names a table's columns.

use super::{Row, quoted};
use crate::Error;

/// The names of a table's columns. Letter case does not matter in a name, nor whether a space, a
/// hyphen or an underscore joins its words.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    names: Vec<String>,
    line: usize,
}

impl Header {
    pub(crate) fn new(row: &Row<'_>) -> Self {
        Self { names: row.fields().map(str::to_owned).collect(), line: row.line() }
    }

    /// The names as the file spells them.
    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// Every column that has one of these names.
    pub(crate) fn columns(&self, names: &[&str]) -> Vec<usize> {
        let is_wanted = |found: &str| names.iter().any(|name| same_name(found, name));
        (0..self.names.len()).filter(|&column| is_wanted(&self.names[column])).collect()
    }

    /// The one column that has one of these names. None, or several, is an error that lists the
    /// columns and has the first name as its subject.
    pub(crate) fn column(&self, names: &[&str]) -> Result<usize, Error> {
        let problem = match self.columns(names)[..] {
            [column] => return Ok(column),
            [] => "no column",
            _ => "more than one column",
        };
        let message =
            format!("{problem} is named {}; the columns are {}", names.join(" or "), self.list());
        Err(Error::malformed(message).at_line(self.line).about(names[0]))
    }

    /// The names, for a message.
    pub(crate) fn list(&self) -> String {
        const MOST: usize = 30;
        let mut names: Vec<_> = self.names.iter().take(MOST).map(|name| quoted(name)).collect();
        if self.names.len() > MOST {
            names.push("…".into());
        }
        names.join(", ")
    }
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|joint| !matches!(joint, ' ' | '-' | '_')).flat_map(char::to_lowercase)
    }
    plain(one).eq(plain(other))
}
