//! A search as a textbook's table.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;
use waystar::Expansion;

use crate::numbers;
use crate::output::{STRONG, printable};

/// Prints a row for each expansion: its number, state, g, h, f, parent and a last column.
///
/// `headings` are those of the state and of the last column. `last` is called once a row, in
/// order, so it may keep an open list.
pub fn table<State, Cost: Copy + Into<f64>>(
    out: &mut impl Write,
    expansions: &[Expansion<State, Cost>],
    headings: [&str; 2],
    name: impl Fn(&State) -> String,
    mut last: impl FnMut(&Expansion<State, Cost>) -> String,
) -> io::Result<()> {
    let name = |state| printable(&name(state));
    let row = |index: usize| {
        let step = &expansions[index];
        let [g, h, f] = [step.g, step.h, step.f].map(|score| numbers::brief(score.into()));
        let parent = step.parent.as_ref().map_or_else(|| "-".to_owned(), name);
        [(index + 1).to_string(), name(&step.state), g, h, f, parent]
    };
    let header = ["#", headings[0], "g", "h", "f", "parent"].map(String::from);

    // Formatting each row twice keeps a trace of millions of rows out of memory.
    let mut widths = header.each_ref().map(|heading| heading.width());
    for cells in (0..expansions.len()).map(row) {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.width().max(*width);
        }
    }
    writeln!(out, "{STRONG}{}{STRONG:#}", line(&header, &widths, headings[1]))?;
    for (index, step) in expansions.iter().enumerate() {
        writeln!(out, "{}", line(&row(index), &widths, &printable(&last(step))))?;
    }
    Ok(())
}

fn line(cells: &[String; 6], widths: &[usize; 6], last: &str) -> String {
    const IS_NUMBER: [bool; 6] = [true, false, true, true, true, false];
    let mut line = String::new();
    for ((cell, width), is_number) in cells.iter().zip(widths).zip(IS_NUMBER) {
        let padding = " ".repeat(width - cell.width());
        line.extend(
            if is_number { [&padding, cell] } else { [cell, &padding] }.map(String::as_str),
        );
        line.push_str("  ");
    }
    line.push_str(last);
    line.truncate(line.trim_end().len());
    line
}
