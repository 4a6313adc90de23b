//! ASCII art: a character for each cell.

use super::title::{LONGEST_TITLE, Size};
use super::{no_cells, ragged, second_start};
use crate::grid::{Cell, Grid, Map, Terrain};
use crate::text::{lines, parse_number};
use crate::{Error, ErrorKind};

const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];

/// A line's number and text.
type Line<'a> = (usize, &'a str);

/// The rows of a drawing, without its title.
pub(super) struct Art<'a> {
    rows: Vec<Line<'a>>,
    /// What stands between every two cells, if anything does.
    separator: Option<char>,
}

impl<'a> Art<'a> {
    pub(super) fn of(text: &'a str) -> Result<Self, Error> {
        // Room for the tallest map with an empty line after each row.
        const MOST_LINES: usize = 2 * (u16::MAX as usize + LONGEST_TITLE + 1);
        let mut below_gap = lines(text.trim_end()).skip_while(|(_, line)| line.is_empty());
        let mut rows: Vec<Line<'a>> = below_gap.by_ref().take(MOST_LINES).collect();
        if let Some((number, _)) = below_gap.next() {
            let message = format!(
                "this art is past the limit of {} rows, or {MOST_LINES} lines with the empty ones",
                u16::MAX
            );
            return Err(Error::new(ErrorKind::TooLarge, message).at_line(number));
        }
        let mut sizes = Vec::new();
        let mut top = 0;
        while top < LONGEST_TITLE && top + 1 < rows.len() {
            let ((number, line), below) = (rows[top], &rows[top + 1..]);
            let is_underline = line.chars().all(|character| "=-,;".contains(character))
                && !is_as_long_as_a_row(line, below);
            if let Some(size) = Size::parse(number, line).filter(|size| is_size(*size, line, below))
            {
                sizes.push(size);
            } else if !(is_title(line, below) || (top > 0 && is_underline)) {
                break;
            }
            top += 1;
        }
        rows.drain(..top);
        let mut art = Self::of_rows(rows);
        art.add_rows_of_spaces(text);
        sizes.into_iter().try_for_each(|size| size.check(art.width(), art.rows.len()))?;
        Ok(art)
    }

    fn of_rows(mut rows: Vec<Line<'a>>) -> Self {
        let separator = SEPARATORS.into_iter().find(|&one| separates(one, &rows));
        if let Some(separator) = separator {
            rows.retain(|(_, line)| fields(line, separator).next().is_some());
        }
        Self { rows, separator }
    }

    /// Where floor is drawn as space, a line of spaces as wide as the map is a row, also at an end.
    fn add_rows_of_spaces(&mut self, text: &'a str) {
        let (Some(&(first, _)), Some(&(last, _))) = (self.rows.first(), self.rows.last()) else {
            return;
        };
        if self.separator.is_some() || !self.has_short_rows() {
            return;
        }
        let (width, mut lines) = (self.width(), lines(text).untrimmed());
        let is_floor = |(_, line): &Line<'_>| {
            line.chars().count() == width && line.chars().all(|cell| matches!(cell, ' ' | '\u{a0}'))
        };
        let mut above = Vec::new();
        for line in lines.by_ref().take(first - 1) {
            if is_floor(&line) { above.push(line) } else { above.clear() }
        }
        self.rows.splice(..0, above);
        self.rows.extend(lines.skip(last + 1 - first).take_while(is_floor));
    }

    /// What may not have been meant as it was read.
    fn notes(&self, is_detected: bool) -> Vec<String> {
        // Longer rows of digits are hardly numbers.
        const MOST_DIGITS: usize = 8;
        let ends = [(self.rows.first(), "first"), (self.rows.last(), "last")].into_iter();
        let blank =
            ends.filter_map(|(row, end)| Some((row.filter(|row| row.1.trim().is_empty())?.0, end)));
        let mut notes: Vec<_> = blank
            .map(|(line, end)| format!("line {line} holds only spaces, and is the map's {end} row"))
            .collect();
        let is_number = |(_, row): &Line<'_>| {
            let row = row.trim_start();
            row.len() <= MOST_DIGITS
                && !matches!(row.as_bytes(), [b'0', b'0'..=b'9', ..])
                && parse_number(row, false).is_some()
        };
        if is_detected && self.rows.len() > 1 && self.rows.iter().all(is_number) {
            notes.push(
                "each digit is read as a cell of ASCII art; for a column of numbers, add --format table"
                    .into(),
            );
        }
        notes
    }

    /// Whether the cells stand apart, as those of a table do, and some are neither cost nor wall.
    pub(super) fn is_separated_but_no_table(&self) -> bool {
        let is_cost = |cell: char| cell.is_ascii_digit() || cell == '#';
        self.separator.is_some()
            && self.rows.iter().any(|(_, line)| !self.cells(line).all(|(_, cell)| is_cost(cell)))
    }

    /// Each cell of a row, with its column in the text, from 1.
    fn cells(&self, line: &'a str) -> impl Iterator<Item = (usize, char)> {
        let packed = if self.separator.is_none() { line } else { "" };
        let apart = self.separator.into_iter().flat_map(move |separator| fields(line, separator));
        (1..).zip(packed.chars().chain(apart.filter_map(|field| field.chars().next())))
    }

    /// Where floor is drawn as space, an editor may have trimmed it off the ends of the rows.
    fn has_short_rows(&self) -> bool {
        !self.rows.iter().any(|(_, line)| line.contains('.'))
    }

    fn width(&self) -> usize {
        let mut widths = self.rows.iter().map(|(_, line)| self.cells(line).count());
        if self.has_short_rows() { widths.max() } else { widths.next() }.unwrap_or(0)
    }
}

/// What stands between the separators, as a spreadsheet or a person pads and quotes it.
fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let line = line.trim_end_matches(separator).trim_start_matches(' ');
    line.split_terminator(separator).map(|field| {
        let field = field.trim_matches(' ');
        field.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(field)
    })
}

fn separates(separator: char, rows: &[Line<'_>]) -> bool {
    let mut drawn = rows.iter().map(|(_, line)| *line).filter(|line| !line.is_empty());
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let first_indent = drawn.clone().next().map(indent);
    let is_row = |line| {
        fields(line, separator).all(|field| field.len() == 1 || field.parse::<char>().is_ok())
            && (separator != ' ' || Some(indent(line)) == first_indent)
    };
    drawn.clone().all(is_row) && drawn.any(|line| fields(line, separator).nth(1).is_some())
}

fn is_as_long_as_a_row(line: &str, below: &[Line<'_>]) -> bool {
    below.last().is_some_and(|(_, row)| row.chars().count() == line.chars().count())
}

/// Digits are cells too, so a line of them is the size only if it is right or cannot be a row.
fn is_size(size: Size, line: &str, below: &[Line<'_>]) -> bool {
    let art = Art::of_rows(below.iter().copied().skip_while(|(_, row)| row.is_empty()).collect());
    let fits = is_as_long_as_a_row(line, below);
    match size.check(art.width(), art.rows.len()) {
        Ok(()) => size.is_pair() || !fits,
        Err(_) => !fits && (size.is_pair() || !art.has_short_rows()),
    }
}

/// Letters are cells too. A title has a word and letters that the map lacks, and is set apart by
/// its length, its spaces or an empty line. A doubtful line stays a row, whose letters then need a
/// cost: that ends in an error rather than in a map that has silently lost its top.
fn is_title(line: &str, below: &[Line<'_>]) -> bool {
    const LONGEST: usize = 1000;
    let count = |test: fn(char) -> bool| line.chars().filter(|&character| test(character)).count();
    let is_word = |word: &str| {
        word.len() >= 3 && !word.trim_start_matches(word.chars().next().unwrap_or(' ')).is_empty()
    };
    let is_new = |character: char| !below.iter().any(|(_, row)| row.contains(character));
    let last_row = below.last().map_or("", |(_, row)| row);
    line.len() <= LONGEST
        && count(char::is_alphanumeric) > count(|character| matches!(character, '#' | '.'))
        && line.split(|character: char| !character.is_alphabetic()).any(is_word)
        && (!is_as_long_as_a_row(line, below)
            || below[0].1.is_empty()
            || line.contains(' ') != last_row.contains(' ')
            || SEPARATORS.into_iter().any(|separator| separates(separator, &[(0, last_row)])))
        && line
            .chars()
            .any(|letter| letter.is_alphabetic() && !"SG".contains(letter) && is_new(letter))
}

/// `is_detected` says that nobody named the format.
pub(super) fn read(text: &str, is_detected: bool) -> Result<Map, Error> {
    let art = Art::of(text)?;
    let (width, height, may_be_short) = (art.width(), art.rows.len(), art.has_short_rows());
    if width == 0 {
        return Err(no_cells());
    }
    Grid::check_size(width as u64, height as u64)?;

    let mut legend = Legend::new();
    let (mut ids, mut start, mut goals) = (Vec::new(), None, Vec::new());
    for (&(number, line), y) in art.rows.iter().zip(0..) {
        let row_start = ids.len();
        for (column, character) in art.cells(line) {
            let locate = |error: Error| error.at_line(number).at_column(column);
            let cell = Cell::new(column as i32 - 1, y);
            match (character, start) {
                ('S', Some(first)) => return Err(locate(second_start(first))),
                ('S', None) => start = Some(cell),
                ('G', _) => goals.push(cell),
                _ => {}
            }
            ids.push(legend.id(character, number, column).map_err(locate)?);
        }
        if may_be_short {
            ids.resize(row_start + width, legend.id(' ', number, width)?);
        } else if ids.len() - row_start != width {
            return Err(ragged(number, ids.len() - row_start, width));
        }
    }

    let mut map = Map::new(Grid::from_palette(width as u32, height as u32, &legend.palette, &ids)?);
    let marks = [('S', Vec::from_iter(start)), ('G', goals.clone())];
    map.source.marks = marks.into_iter().filter(|(_, cells)| !cells.is_empty()).collect();
    map.source.notes = art.notes(is_detected);
    map.source.unpriced = legend.unpriced;
    map.set_start(start)?;
    map.set_goals(goals)?;
    Ok(map)
}

/// Gives each character its place in a palette.
struct Legend {
    palette: Vec<Terrain>,
    ascii: [Option<u8>; 128],
    others: Vec<(char, u8)>,
    unpriced: Vec<(Terrain, usize, usize)>,
}

impl Legend {
    fn new() -> Self {
        Self { palette: Vec::new(), ascii: [None; 128], others: Vec::new(), unpriced: Vec::new() }
    }

    #[inline]
    fn id(&mut self, character: char, line: usize, column: usize) -> Result<u8, Error> {
        let known = self.ascii.get(character as usize).copied().unwrap_or_else(|| {
            self.others.iter().find(|(other, _)| *other == character).map(|&(_, id)| id)
        });
        known.map_or_else(|| self.add(character, line, column), Ok)
    }

    #[cold]
    fn add(&mut self, character: char, line: usize, column: usize) -> Result<u8, Error> {
        let terrain = match character {
            'S' | 'G' => Terrain::FLOOR,
            // A name of its own lets a rule close the void around a dungeon.
            ' ' | '\u{a0}' => Terrain::named(" ").usually(1.0),
            _ if character.is_control() => {
                let message = format!("expected a cell, found the control character {character:?}");
                return Err(Error::malformed(message));
            }
            _ => Terrain::from(character),
        };
        let known = self.palette.iter().position(|known| *known == terrain);
        let id = u8::try_from(known.unwrap_or(self.palette.len())).map_err(|_| {
            Error::new(ErrorKind::TooLarge, "art may hold at most 256 different characters")
        })?;
        if known.is_none() {
            self.palette.push(terrain);
        }
        if terrain.usual_cost().is_none() {
            self.unpriced.push((terrain, line, column));
        }
        match self.ascii.get_mut(character as usize) {
            Some(slot) => *slot = Some(id),
            None => self.others.push((character, id)),
        }
        Ok(id)
    }
}
