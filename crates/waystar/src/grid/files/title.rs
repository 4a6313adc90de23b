//! What may stand above a map: a title, and lines that give its size.

use crate::Error;
use crate::text::{Row, Separator, Table, lines};

/// The most lines above a map.
pub(super) const LONGEST_TITLE: usize = 32;

/// A line such as `3 5`, `3x5` or `5`. Tools disagree on which side comes first.
#[derive(Clone, Copy)]
pub(super) struct Size {
    line: usize,
    sides: (usize, Option<usize>),
}

impl Size {
    pub(super) fn parse(line: usize, text: &str) -> Option<Self> {
        let joint = |character: char| character.is_whitespace() || ",;xX×*".contains(character);
        let mut numbers = text.split(joint).filter(|part| !part.is_empty()).map(str::parse);
        let sides = (numbers.next()?.ok()?, numbers.next().transpose().ok()?);
        numbers.next().is_none().then_some(Self { line, sides })
    }

    pub(super) fn is_pair(self) -> bool {
        self.sides.1.is_some()
    }

    pub(super) fn check(self, width: usize, height: usize) -> Result<(), Error> {
        let claim = match self.sides {
            (side, None) if side == width || side == height => return Ok(()),
            (a, Some(b)) if (a, b) == (width, height) || (b, a) == (width, height) => return Ok(()),
            (side, None) => side.to_string(),
            (a, Some(b)) => format!("{a} by {b}"),
        };
        let message = format!(
            "this line is neither a whole row nor the map's size: it says {claim}, and the map \
             below is {width} wide and {height} high"
        );
        Err(Error::malformed(message).at_line(self.line).at_column(1))
    }
}

/// The rows of a map that has separators, and the sizes that stood above them.
///
/// A row with a typing error must not pass for a title, so a line is a row if most of its fields
/// are cells, or if half are and it has the map's width.
pub(super) fn rows_below(
    text: &str,
    is_cell: impl Fn(&Row<'_>, usize) -> bool,
) -> (Table<'_>, Vec<Size>) {
    let separator = Separator::detect(text);
    let table = |text| Table::with_separator(text, separator);
    let cells_in = |row: &Row<'_>| (0..row.len()).filter(|&column| is_cell(row, column)).count();
    let top = || lines(text).filter(|(_, line)| !line.is_empty()).take(LONGEST_TITLE + 1);

    let whole_rows = top().filter_map(|(_, line)| table(line).peek());
    let widths: Vec<_> =
        whole_rows.filter(|row| cells_in(row) == row.len()).map(|row| row.len()).collect();
    let frequency = |width: &usize| widths.iter().filter(|other| *other == width).count();
    let width = widths.iter().copied().max_by_key(frequency);

    let mut sizes = Vec::new();
    for (number, line) in top() {
        // A no-break space between two cells is a typing error too.
        let line = &line.replace(|gap: char| gap.is_whitespace() && !gap.is_ascii(), " ");
        let first_row = |line| Table::with_separator(line, separator).peek();
        // A line whose quote is not closed is judged by what stands before that.
        let before_quote = || first_row(line.split_once('"')?.0);
        let Some(row) = first_row(line).or_else(before_quote) else { continue };
        let (cells, fits) = (cells_in(&row), Some(row.len()) == width);
        let words = row.fields().filter(|field| !field.is_empty()).count() - cells;
        if let Some(size) = Size::parse(number, line).filter(|_| !fits || cells == 0) {
            sizes.push(size);
        } else if words < cells || (words == cells && fits) {
            return (table(text).below_line(number - 1), sizes);
        }
    }
    // Nothing looks like a row, so let the first line be the one that is refused.
    (table(text), Vec::new())
}
