//! Boards as people write them.

use std::str::FromStr;

use super::Board;
use super::shape::Shape;
use crate::{Error, ErrorKind};

const MOST_CELLS: usize = 256;
/// With more cells than this, some tiles have two digits.
const MOST_UNSPACED: usize = 9;

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut rows = words_by_row(text)?;
        if let [row] = &rows[..]
            && matches!(row.len(), 2 | 3)
            && row.iter().all(|word| word.len() > 1)
        {
            // As in `283 164 7_5`.
            rows = row.iter().map(|&word| vec![word]).collect();
        }
        if rows.iter().all(|row| row.len() == 1 && row[0].bytes().all(is_digit_or_blank)) {
            if rows.iter().map(|row| row[0].len()).sum::<usize>() > MOST_UNSPACED {
                let message = "a board of more than nine cells needs spaces between its tiles";
                return Err(Error::malformed(message));
            }
            for row in &mut rows {
                *row = row[0].split_inclusive(|_| true).collect();
            }
        }
        let mut numbers = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            for word in row {
                numbers.push(number(word, index + 1)?);
            }
        }
        Self::from_numbers(shape(&rows)?, &numbers)
    }
}

fn is_digit_or_blank(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'_'
}

/// Brackets count as punctuation, so that a nested list from a program is a board too.
fn words_by_row(text: &str) -> Result<Vec<Vec<&str>>, Error> {
    let separates = |letter: char| letter.is_whitespace() || ",;|\"'[(\u{feff}".contains(letter);
    let (mut rows, mut room) = (Vec::new(), MOST_CELLS);
    for line in text.split(['/', '\n', '\r', ']', ')']) {
        let words = line.split(separates).filter(|word| !word.is_empty());
        let row: Vec<&str> = words.take(room + 1).collect();
        room = room.checked_sub(row.len()).ok_or_else(|| {
            Error::new(ErrorKind::TooLarge, "a board has at most 16×16 cells, and this has more")
        })?;
        if !row.is_empty() {
            rows.push(row);
        }
    }
    Ok(rows)
}

fn number(word: &str, row: usize) -> Result<usize, Error> {
    if word.bytes().all(|byte| byte == b'_') {
        return Ok(0);
    }
    // NumPy and spreadsheets may save a tile as 2.0 or 2e+00.
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..1e9).contains(number);
    word.parse().ok().filter(is_whole).map(|number| number as usize).ok_or_else(|| {
        let word: String = word.chars().take(20).collect();
        Error::malformed(format!("row {row} has {word:?}; expected a tile's number, or _ or 0"))
    })
}

fn shape(rows: &[Vec<&str>]) -> Result<Shape, Error> {
    match rows {
        [] => Err(Error::malformed("the board is empty; write one as 1 2 3 / 4 5 6 / 7 8 _")),
        [row] if row.len().isqrt().pow(2) == row.len() => {
            Shape::new(row.len().isqrt(), row.len().isqrt())
        }
        [row] => Err(Error::malformed(format!(
            "one row of {} cells makes no square board; put / between the rows",
            row.len()
        ))),
        _ => {
            // The odd row out is the one to name, even where it is the first.
            let share = |row: &Vec<&str>| rows.iter().filter(|it| it.len() == row.len()).count();
            let usual = (0..rows.len()).rev().max_by_key(|&row| share(&rows[row])).unwrap_or(0);
            let width = rows[usual].len();
            match rows.iter().position(|row| row.len() != width) {
                None => Shape::new(width, rows.len()),
                Some(odd) => Err(Error::malformed(format!(
                    "row {} is {} wide, but row {} is {width} wide",
                    odd + 1,
                    rows[odd].len(),
                    usual + 1
                ))),
            }
        }
    }
}
