//! Files of volumes, and of queries on them.

use super::floors::stack_shape;
use super::{Terrain, Volume, Voxel};
use crate::grid::files::queries::{Ends, read_table, scenario_lines};
use crate::grid::files::{array, no_cells};
use crate::grid::storage::cells::Cells;
use crate::grid::{Format, Map, ReadOptions};
use crate::npy::{self, Array};
use crate::text::{self, lines, parse_number, quoted};
use crate::{Error, Queries, QueryRow, memory, stored};

impl Volume {
    /// As [`from_bytes`](Self::from_bytes), with a format or a header for floors of text.
    pub fn from_bytes_with(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        if stored::is_stored(bytes) {
            return options.check(None).and_then(|()| Self::from_stored(bytes));
        } else if npy::is_npy(bytes) {
            return options.check(Some(Format::Npy)).and_then(|()| read_array(bytes));
        }
        let text = text::decode(bytes)?;
        match words(&text).next() {
            Some((_, first)) if first[0].eq_ignore_ascii_case("voxel") => {
                options.check(Some(Format::MovingAi)).and_then(|()| read_solids(&text))
            }
            _ => read_floors(&text, options),
        }
    }
}

/// Each line that has any, with its number.
fn words(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let split = |(number, line)| {
        let words = str::split(line, [' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        (number, Vec::from_iter(words))
    };
    lines(text).map(split).filter(|(_, words)| !words.is_empty())
}

fn three<T: std::str::FromStr>(words: &[&str], what: &str) -> Result<[T; 3], Error> {
    let numbers: Option<Vec<T>> = words.iter().map(|word| word.parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        Error::malformed(format!(
            "expected {what} as three whole numbers, found {}",
            quoted(&words.join(" "))
        ))
    })
}

fn read_array(bytes: &[u8]) -> Result<Volume, Error> {
    let array = Array::parse(bytes)?;
    let [depth, height, width] = array.shape[..] else {
        return Err(Error::malformed(format!(
            "the array has the shape {}, but a volume needs three axes: floors, rows and columns",
            npy::tuple(&array.shape)
        )));
    };
    let shape = stack_shape([width, height, depth].map(|side| side as u64))?;
    Ok(Volume::of_cells(array::cells(&array, shape)?, height as u32))
}

/// Moving AI's format: `voxel W H D`, and then each solid voxel on a line.
fn read_solids(text: &str) -> Result<Volume, Error> {
    let mut lines = words(text);
    let (number, header) = lines.next().ok_or_else(no_cells)?;
    let size = three(&header[1..], "the size").map_err(|error| error.at_line(number))?;
    let shape = stack_shape(size).map_err(|error| error.at_line(number))?;
    let empty = Volume::new(size[0] as u32, size[1] as u32, size[2] as u32)?;
    let mut solid = memory::zeroed(shape.cells())?;
    for (number, words) in lines {
        let cell = three(&words, "a solid voxel").and_then(|at| empty.floors.check(at, "voxel"));
        let cell = cell.map_err(|error| error.at_line(number))?;
        solid[cell.y as usize * shape.width as usize + cell.x as usize] = 1;
    }
    Ok(Volume::of_cells(
        Cells::from_palette(shape, &[Terrain::FLOOR, Terrain::WALL], &solid)?,
        empty.height(),
    ))
}

/// A row that a spreadsheet left empty, or a remark as `numpy.savetxt` writes it.
fn parts_floors(line: &str) -> bool {
    let is_word = |word: &str| {
        word.len() > 2 && word.chars().all(char::is_alphabetic) && word.contains(char::is_lowercase)
    };
    line.chars().all(|character| " \t,;".contains(character))
        || line.strip_prefix("# ").is_some_and(|rest| {
            rest.split([' ', ':']).any(|word| is_word(word) && parse_number(word, false).is_none())
        })
}

/// Reads all floors as one flat map, so that they share its title, its separator and its marks.
fn read_floors(text: &str, options: &ReadOptions) -> Result<Volume, Error> {
    let (numbers, rows): (Vec<_>, Vec<_>) =
        lines(text).filter(|(_, line)| !parts_floors(line)).unzip();
    let in_file = |line: usize| numbers.get(line.wrapping_sub(1)).copied().unwrap_or(line);
    let no_file = |_: &std::path::Path| Err(std::io::Error::other("a volume names no other file"));
    let mut stack =
        Map::from_bytes_with(rows.join("\n").as_bytes(), options, no_file).map_err(|error| {
            error.line().into_iter().fold(error, |error, line| error.at_line(in_file(line)))
        })?;
    if let Some(format) =
        stack.format().filter(|it| ![Format::Ascii, Format::Table, Format::Words].contains(it))
    {
        return Err(Error::malformed(format!(
            "this is a flat map in the format {format}, and no volume"
        )));
    }
    stack.source.unpriced.iter_mut().for_each(|(_, line, _)| *line = in_file(*line));
    let rows = &numbers[numbers.len().saturating_sub(stack.grid().height() as usize)..];
    let mut floors = rows.chunk_by(|row, next| row + 1 == *next);
    let height = floors.next().ok_or_else(no_cells)?.len();
    if let Some(floor) = floors.find(|floor| floor.len() != height) {
        let message = format!(
            "this floor has {} rows, but the first has {height}; an empty line ends a floor",
            floor.len()
        );
        return Err(Error::malformed(message).at_line(floor[0]));
    }
    Ok(Volume::of(stack, height as u32))
}

/// Reads a scenario of Moving AI's voxel maps, or a table with the columns `from_x`, `from_y`, `from_z`,
/// `to_x`, `to_y` and `to_z`. Every point must be in `volume`.
///
/// ```
/// use waystar::voxel::{Volume, Voxel, read_queries};
///
/// let queries = read_queries(b"version 1\nhall.3dmap\n0 0 0 1 0 2 2.41421 1\n", &Volume::new(3, 3, 3)?)?;
/// assert_eq!(queries.rows()[0].goal(), Voxel::new(1, 0, 2));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn read_queries(bytes: &[u8], volume: &Volume) -> Result<Queries<Voxel>, Error> {
    const COLUMNS: [&str; 6] = ["from_x", "from_y", "from_z", "to_x", "to_y", "to_z"];
    let checked = |position| volume.floors.check(position, "point").map(|_| Voxel::from(position));
    let (text, at) =
        (text::decode(bytes)?, |point: &[f64]| checked([0, 1, 2].map(|axis| point[axis] as i32)));
    if let Some(queries) = read_table(&text, &Ends { columns: &COLUMNS, are_whole: true, at: &at })?
    {
        return Ok(queries);
    }
    let row = |line: usize, words: &[&str]| {
        let Some(length) =
            words.get(6).and_then(|word| parse_number(word, true)).filter(|it| !it.is_nan())
        else {
            return Err(Error::malformed(
                "a query has a start, a goal and a length, which are 7 numbers",
            ));
        };
        let ends = [
            checked(three(&words[..3], "the start")?)?,
            checked(three(&words[3..6], "the goal")?)?,
        ];
        Ok(QueryRow::new(ends, Some(length), line, &words[..6], COLUMNS.len()))
    };
    // The line after the version names the map.
    let mut lines = scenario_lines(&text)?.peekable();
    lines.next_if(|(_, line)| line.contains(char::is_alphabetic));
    let rows = lines.map(|(number, line)| {
        row(number, &Vec::from_iter(line.split_whitespace())).map_err(|it| it.at_line(number))
    });
    Ok(Queries { columns: COLUMNS.map(String::from).into(), rows: rows.collect::<Result<_, _>>()? })
}
