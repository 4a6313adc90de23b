//! Files of boards. In both kinds, a line that starts with `#` is a comment.

use super::Board;
use crate::{Error, text};

/// A board from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedBoard {
    /// The board.
    pub board: Board,
    /// The line on which it starts, counted from 1.
    pub line: usize,
}

/// Reads a board from each line.
///
/// ```
/// let boards = waystar::puzzle::read_lines(b"12/3_\n\n1 2 3 / 4 _ 5\n")?;
/// assert_eq!((boards[1].line, boards[1].board.width()), (3, 3));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn read_lines(bytes: &[u8]) -> Result<Vec<ListedBoard>, Error> {
    let text = text::decode(bytes)?;
    let lines = without_comments(&text).filter(|(_, line)| !is_empty(line));
    lines.map(|(line, text)| listed(line, text)).collect()
}

/// Reads boards that have empty lines between them, such as a start and its goal.
///
/// ```
/// let boards = waystar::puzzle::read_paragraphs(b"1 2\n_ 3\n\n1 2\n3 _\n")?;
/// assert_eq!(boards[0].board.slide(3).as_ref(), Some(&boards[1].board));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn read_paragraphs(bytes: &[u8]) -> Result<Vec<ListedBoard>, Error> {
    let text = text::decode(bytes)?;
    let mut lines = without_comments(&text).peekable();
    let mut boards = Vec::new();
    while let Some((line, first)) = lines.find(|(_, line)| !is_empty(line)) {
        let rest = lines.by_ref().map(|(_, line)| line).take_while(|line| !is_empty(line));
        let rows = rest.fold(first.to_owned(), |rows, row| rows + "/" + row);
        let board = rows.parse().map_err(|error| match lines.peek() {
            Some(_) if !rows.contains('/') => {
                Error::malformed(format!("{error} (an empty line ends a board)"))
            }
            _ => error,
        });
        boards.push(ListedBoard { board: board.map_err(|error| error.at_line(line))?, line });
    }
    Ok(boards)
}

fn without_comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text::lines(text).filter(|(_, line)| !line.trim_start().starts_with('#'))
}

/// A spreadsheet saves an empty row as separators.
fn is_empty(line: &str) -> bool {
    line.chars().all(|letter| letter.is_whitespace() || ",;\"".contains(letter))
}

fn listed(line: usize, text: &str) -> Result<ListedBoard, Error> {
    let board = text.parse().map_err(|error: Error| error.at_line(line))?;
    Ok(ListedBoard { board, line })
}
