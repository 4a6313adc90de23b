//! Draws hexagons and thin walls in characters, which takes room between the cells.

use std::io::{self, Write};

use anstyle::Style;
use waystar::grid::{Cell, Grid};

use super::glyph::Glyph;
use super::sides::sides;
use super::window::Window;
use crate::output::{FAINT, STRONG};

/// Where each cell's mark stands on a canvas of characters.
pub struct Spacing<'a> {
    grid: &'a Grid,
    window: &'a Window,
    /// The columns of a cell's text, and the columns and lines from one cell to the next.
    stride: usize,
    pitch: [i32; 2],
}

impl<'a> Spacing<'a> {
    /// `None` for a map that needs no such room, or has not got it.
    pub fn new(grid: &'a Grid, window: &'a Window, stride: usize, room: usize) -> Option<Self> {
        let has_sides = grid.barred_steps().next().is_some();
        let [across, down] = if has_sides { [2 * (stride - 1), 2] } else { [stride, 1] };
        let pitch = match grid.hex() {
            Some(hex) if hex.is_in_rows() => [across.next_multiple_of(2 * down), down],
            Some(_) => [across.max(2 * down), 2 * down],
            None => [across, down],
        };
        let fits = stride > 1 && (window.width() + 1) * pitch[0] <= room;
        (fits && (has_sides || grid.hex().is_some())).then(|| Self {
            grid,
            window,
            stride,
            pitch: pitch.map(|it| it as i32),
        })
    }

    /// The column and line of a cell's mark. There is room above and to the left for one barrier.
    fn place(&self, cell: Cell) -> [i32; 2] {
        let [corner, _] = self.window.corners();
        let mut halves = [2 * (cell.x - corner.x), 2 * (cell.y - corner.y)];
        if let Some(hex) = self.grid.hex() {
            let along = usize::from(!hex.is_in_rows());
            halves[along] += i32::from(super::is_shifted(hex, cell));
        }
        [
            halves[0] * self.pitch[0] / 2 + self.pitch[0].max(self.stride as i32 - 1),
            halves[1] * self.pitch[1] / 2 + self.pitch[1],
        ]
    }

    pub fn write(&self, out: &mut impl Write, glyphs: &[Glyph], margin: usize) -> io::Result<()> {
        let [first, last] = self.window.corners();
        let [right, bottom] = self.place(last);
        let blank = vec![(' ', Style::new()); (right + 2 * self.pitch[0]) as usize];
        let mut canvas = vec![blank; (bottom + 2 * self.pitch[1]) as usize];
        let mut put = |[x, y]: [i32; 2], text: &str, style| {
            let line = canvas.get_mut(y as usize).into_iter().flatten();
            let start = x + 1 - text.chars().count() as i32;
            line.skip(start as usize)
                .zip(text.chars())
                .for_each(|(slot, character)| *slot = (character, style));
        };
        for (cell, glyph) in self.window.sample(usize::MAX).zip(glyphs) {
            let text = match (glyph, self.grid.hex()) {
                (Glyph::Wall, Some(_)) => "⬢".to_owned(),
                (Glyph::Floor, Some(_)) => "⬡".to_owned(),
                _ => glyph.text(self.stride).trim().chars().take(self.stride - 1).collect(),
            };
            put(self.place(cell), &text, glyph.style());
        }
        for side in sides(self.grid).filter(|side| self.window.holds(side.cells[0])) {
            let [[x, y], [to_x, to_y]] = side.cells.map(|cell| self.place(cell));
            let way = (1 + (to_y - y).signum()) * 3 + 1 + (to_x - x).signum();
            let marks = if side.is_one_way {
                "↘↓↙→ ←↗↑↖"
            } else {
                "╱─╲│ │╲─╱"
            };
            let mark = String::from_iter(marks.chars().nth(way as usize));
            put([(x + to_x) / 2, (y + to_y) / 2], &mark, STRONG);
        }

        let every = if last.x.to_string().len() < self.pitch[0] as usize { 1 } else { 5 };
        let (mut ruler, mut labels) = (String::new(), vec![String::new(); canvas.len()]);
        for x in self.window.columns.clone().filter(|x| x % every == 0) {
            let room = (margin + 1 + self.place(Cell::new(x, first.y))[0] as usize)
                .saturating_sub(ruler.len());
            ruler += &format!("{x:>room$}");
        }
        for y in self.window.rows.clone() {
            labels[self.place(Cell::new(first.x, y))[1] as usize] = y.to_string();
        }
        writeln!(out, "{FAINT}{ruler}{FAINT:#}")?;
        let is_used = |line: &Vec<(char, Style)>| line.iter().any(|slot| slot.0 != ' ');
        let used = canvas.iter().position(is_used).unwrap_or(0)
            ..=canvas.iter().rposition(is_used).unwrap_or(0);
        for (line, label) in canvas[used.clone()].iter().zip(&labels[used]) {
            write!(out, "{FAINT}{label:>0$}{FAINT:#} ", margin - 1)?;
            let length = line.iter().rposition(|slot| slot.0 != ' ').map_or(0, |last| last + 1);
            for run in line[..length].chunk_by(|one, other| one.1 == other.1) {
                write!(
                    out,
                    "{0}{1}{0:#}",
                    run[0].1,
                    String::from_iter(run.iter().map(|slot| slot.0))
                )?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
