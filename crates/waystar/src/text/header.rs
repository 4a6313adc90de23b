//! The row that names a table's columns.

use super::table::LONGEST_TITLE;
use super::{Row, Separator, Table, lines, quoted};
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

    #[cfg(feature = "graphml")]
    pub(crate) fn of(names: impl Iterator<Item = String>) -> Self {
        Self { names: names.collect(), line: 1 }
    }

    /// Finds the first row near the top that has a name out of each group, and returns it with the
    /// table below it. There a row longer than the header is an error, since its fields have shifted.
    pub(crate) fn find<'a>(text: &'a str, groups: &[&[&str]]) -> Option<(Self, Table<'a>)> {
        // A title such as "Roads from A to B" would pass for a header between spaces.
        let others = Separator::ALL.into_iter().filter(|&other| other != Separator::Spaces);
        std::iter::once(Separator::detect(text)).chain(others).find_map(|separator| {
            let top = lines(text).filter(|(_, line)| !line.is_empty()).take(LONGEST_TITLE + 1);
            let mut headers = top.map(|line| Self::on_line(text, line, separator, groups));
            let first = headers.find_map(|header| header)?;
            // Where spaces do separate, the header is the last of such rows.
            let is_last = separator != Separator::Spaces;
            Some(headers.map_while(|header| header.filter(|_| !is_last)).last().unwrap_or(first))
        })
    }

    fn on_line<'a>(
        text: &'a str,
        (number, line): (usize, &str),
        separator: Separator,
        groups: &[&[&str]],
    ) -> Option<(Self, Table<'a>)> {
        let find_places = |row: &Row<'_>| -> Option<Vec<usize>> {
            let place = |name: &&str| row.fields().position(|field| same_name(field, name));
            groups.iter().map(|names| names.iter().find_map(place)).collect()
        };
        // In `#,from,to` the sign names a column.
        let comment = line.trim_start().strip_prefix(['#', '%']);
        let comment = comment
            .filter(|rest| separator == Separator::Spaces || !rest.starts_with([',', ';', '\t']));
        let mut table = Table::with_separator(text, separator).below_line(number - 1);
        let row = match comment {
            Some(names) => Table::new(names).peek()?,
            None => table.peek()?,
        };
        let places = find_places(&row)?;
        match comment {
            Some(_) => table = table.below_line(1),
            None => _ = table.next_row().ok()?,
        }
        let mut header = Self { line: number, ..Self::new(&row) };
        let mut columns = row.full_len();
        let mut ahead = table.clone();
        ahead.skip_title(|row| !row.is_remark());
        if let Some(below) = ahead.peek() {
            let fits = below.len() <= columns && row.len() <= below.full_len();
            let are_apart = places.iter().max()? - places.iter().min()? >= places.len();
            let is_prose = separator == Separator::Spaces && are_apart && below.len() < row.len();
            if is_prose || (comment.is_some() && (!fits || find_places(&below).is_some())) {
                return None;
            }
            // R quotes its names, and has none for the labels of the rows.
            if line.starts_with('"') && below.len() == columns + 1 && below.get(0) == "1" {
                header.names.insert(0, String::new());
                columns += 1;
            }
        }
        Some((header, table.with_columns(columns)))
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

fn same_name(one: &str, other: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|joint| !matches!(joint, ' ' | '-' | '_')).flat_map(char::to_lowercase)
    }
    plain(one).eq(plain(other))
}
