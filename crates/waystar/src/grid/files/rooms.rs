//! Mazes that are drawn with `+`, `-` and `|`: a cell for each room, and a barrier for each wall.

use std::collections::BTreeSet;

use super::second_start;
use crate::Error;
use crate::grid::{Cell, Grid, Map, Terrain};
use crate::text::lines;

pub(super) fn read(text: &str) -> Result<Map, Error> {
    let is_wall =
        |line: &str| line.contains('+') && line.chars().all(|sign| "+- \t|".contains(sign));
    let drawing = lines(text).skip_while(|(_, line)| !is_wall(line));
    let drawing =
        Vec::from_iter(drawing.map(|(number, line)| (number, Vec::from_iter(line.chars()))));
    let (mut columns, mut rows) = (BTreeSet::new(), BTreeSet::new());
    for (row, (number, signs)) in drawing.iter().enumerate() {
        if let Some(column) = signs.iter().position(|&sign| sign == '\t') {
            let message = "a tab has no width here; draw the maze with spaces";
            return Err(Error::malformed(message).at_line(*number).at_column(column + 1));
        }
        for (column, _) in signs.iter().enumerate().filter(|&(_, &sign)| sign == '+') {
            columns.insert(column);
            rows.insert(row);
        }
    }
    let [columns, rows] = [columns, rows].map(Vec::from_iter);
    if columns.len() < 2 || rows.len() < 2 {
        return Err(Error::malformed(
            "a maze of rooms needs a + at each corner of at least one room",
        ));
    }
    Grid::check_size(columns.len() as u64 - 1, rows.len() as u64 - 1)?;
    let mut maze = Maze { drawing, columns, rows, map: None };
    maze.check_alignment()?;
    maze.fill()?;
    maze.map.ok_or_else(super::no_cells)
}

struct Maze {
    /// Each line with its number.
    drawing: Vec<(usize, Vec<char>)>,
    /// Those of the drawing that have a corner.
    columns: Vec<usize>,
    rows: Vec<usize>,
    map: Option<Map>,
}

impl Maze {
    fn sign(&self, column: usize, row: usize) -> char {
        self.drawing[row].1.get(column).copied().unwrap_or(' ')
    }

    fn fault(&self, column: usize, row: usize, error: Error) -> Error {
        error.at_line(self.drawing[row].0).at_column(column + 1)
    }

    /// A line that has slipped would otherwise give rooms of no width, or lose its walls.
    fn check_alignment(&self) -> Result<(), Error> {
        let (left, right) = (self.columns[0], self.columns[self.columns.len() - 1]);
        for row in 0..self.drawing.len() {
            for (column, &sign) in
                self.drawing[row].1.iter().enumerate().filter(|&(_, &sign)| sign != ' ')
            {
                let [has_column, has_row] = [(&self.columns, column), (&self.rows, row)]
                    .map(|(all, at)| all.binary_search(&at).is_ok());
                let fits = match sign {
                    _ if row > self.rows[self.rows.len() - 1]
                        || !(left..=right).contains(&column) =>
                    {
                        false
                    }
                    '+' => {
                        self.columns.binary_search(&(column + 1)).is_err()
                            && self.rows.binary_search(&(row + 1)).is_err()
                    }
                    '|' => has_column,
                    '-' => has_row,
                    _ => !has_column && !has_row,
                };
                if !fits {
                    let message = format!(
                        "this {sign:?} is out of line with the rooms that the + signs mark"
                    );
                    return Err(self.fault(column, row, Error::malformed(message)));
                }
            }
        }
        Ok(())
    }

    fn fill(&mut self) -> Result<(), Error> {
        let mut map =
            Map::new(Grid::new(self.columns.len() as u32 - 1, self.rows.len() as u32 - 1)?);
        let (mut goals, mut terrains) = (Vec::new(), Vec::new());
        for (rows, y) in self.rows.windows(2).zip(0..) {
            for (columns, x) in self.columns.windows(2).zip(0..) {
                let (cell, across, down) =
                    (Cell::new(x, y), columns[0] + 1..columns[1], rows[0] + 1..rows[1]);
                if x > 0 && down.clone().any(|row| self.sign(columns[0], row) == '|') {
                    map.grid_mut().add_barrier((x - 1, y), cell)?;
                }
                if y > 0 && across.clone().any(|column| self.sign(column, rows[0]) == '-') {
                    map.grid_mut().add_barrier((x, y - 1), cell)?;
                }
                let inside = down.flat_map(|row| across.clone().map(move |column| (column, row)));
                let mut marks =
                    inside.filter(|&(column, row)| !" .".contains(self.sign(column, row)));
                let Some((column, row)) = marks.next() else { continue };
                let sign = self.sign(column, row);
                if let Some((column, row)) = marks
                    .find(|&(column, row)| self.sign(column, row) != sign || sign.is_ascii_digit())
                {
                    return Err(self.fault(
                        column,
                        row,
                        Error::malformed("a room holds one mark, and this is a second"),
                    ));
                }
                match (sign, map.start()) {
                    ('S', Some(first)) => return Err(self.fault(column, row, second_start(first))),
                    ('S', None) => map.set_start(Some(cell))?,
                    ('G', _) => goals.push(cell),
                    _ => terrains.push((cell, Terrain::from(sign))),
                }
            }
        }
        map.grid_mut().set_many(terrains)?;
        map.source.marks = vec![('S', Vec::from_iter(map.start())), ('G', goals.clone())];
        map.source.marks.retain(|(_, cells)| !cells.is_empty());
        map.set_goals(goals)?;
        self.map = Some(map);
        Ok(())
    }
}
