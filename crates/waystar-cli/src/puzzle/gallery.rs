//! Boards side by side, each under its caption.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use waystar::puzzle::Board;

use crate::output::{self, FAINT};

const GAP: usize = 4;
const MOVED: Style = AnsiColor::Cyan.on_default().bold();

/// A board, the lines above it, and a tile to pick out.
pub struct Exhibit {
    pub caption: Vec<String>,
    pub board: Board,
    pub moved: Option<u8>,
}

/// Prints a row of boards whenever it has enough to fill the line.
pub struct Gallery {
    row: Vec<Exhibit>,
    /// The widest exhibit so far, which keeps the rows in columns.
    widest: usize,
    line: usize,
}

impl Gallery {
    /// `caption_width` is the room to leave for captions that are still to come.
    pub fn new(caption_width: usize) -> Self {
        Self { row: Vec::new(), widest: caption_width, line: output::width() }
    }

    pub fn add(&mut self, out: &mut impl Write, exhibit: Exhibit) -> io::Result<()> {
        let widest =
            exhibit.caption.iter().map(String::len).fold(width(&exhibit.board), usize::max);
        self.widest = self.widest.max(widest);
        if (self.row.len() + 1) * (self.widest + GAP) > self.line + GAP {
            self.finish(out)?;
        }
        self.row.push(exhibit);
        Ok(())
    }

    /// Prints the boards that are waiting, and an empty line after them.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Some(first) = self.row.first() else { return Ok(()) };
        for line in 0..first.caption.len() + first.board.height() {
            let mut padding = 0;
            for exhibit in &self.row {
                write!(out, "{:padding$}", "")?;
                padding = self.widest + GAP - exhibit.write_line(out, line)?;
            }
            writeln!(out)?;
        }
        self.row.clear();
        writeln!(out)
    }
}

impl Exhibit {
    /// Gives the columns that it took.
    fn write_line(&self, out: &mut impl Write, line: usize) -> io::Result<usize> {
        if let Some(caption) = self.caption.get(line) {
            write!(out, "{FAINT}{caption}{FAINT:#}")?;
            return Ok(caption.len());
        }
        let (board, digits) = (&self.board, digits(&self.board));
        let row = &board.tiles()[(line - self.caption.len()) * board.width()..][..board.width()];
        for (column, &tile) in row.iter().enumerate() {
            let style = if self.moved == Some(tile) { MOVED } else { Style::new() };
            let space = if column == 0 { "" } else { " " };
            write!(out, "{space}{style}{:>digits$}{style:#}", name(tile))?;
        }
        Ok(width(board))
    }
}

fn name(tile: u8) -> String {
    if tile == 0 { "_".to_owned() } else { tile.to_string() }
}

fn digits(board: &Board) -> usize {
    (board.tiles().len() - 1).ilog10() as usize + 1
}

fn width(board: &Board) -> usize {
    board.width() * (digits(board) + 1) - 1
}
