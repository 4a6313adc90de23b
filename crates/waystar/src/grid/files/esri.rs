//! ESRI ASCII rasters: a table of costs below a header that places it in the world.

use std::io::BufRead;

use super::blocks;
use super::costs::{A_COST, Costs, cost_word};
use crate::Error;
use crate::grid::{Frame, Grid, Map};
use crate::text::{self, lines, parse_number, quoted};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// What marks a cell without data where the header does not say.
const USUAL_NO_DATA: f64 = -9999.0;

/// `rest` is whatever of the file follows `text`.
pub(super) fn read(text: &str, mut rest: impl BufRead) -> Result<Map, Error> {
    let header = Header::read(text)?;
    let (width, height) = (header.side("ncols")?, header.side("nrows")?);
    Grid::check_size(width, height).map_err(|error| error.at_line(1))?;
    let (width, height) = (width as usize, height as usize);
    let (frame, [across, down]) = header.frame()?;
    let no_data = header.get("nodata_value").unwrap_or(USUAL_NO_DATA);

    let body = || lines(text).skip(header.last_line);
    let mut raster = Raster {
        costs: Costs::default(),
        size: [width, height],
        no_data,
        commas_separate: text.contains(',') && commas_separate(body, width * height),
        first_ragged: None,
    };
    let (mut above, mut block) = (raster.read(body(), 0)?.max(header.last_line), Vec::new());
    while blocks::read_block(&mut rest, &mut block)? {
        above = raster.read(lines(&text::decode(&block)?), above)?;
    }
    if raster.costs.len() < width * height {
        return Err(raster.miscounted("fewer", above + 1));
    }
    let mut map = raster.costs.into_map_of(width as u32, height as u32)?;
    map.grid_mut().set_frame(Some(frame));
    map.grid_mut().set_cell_size(across, down)?;
    Ok(map)
}

/// The values below the header. They may be wrapped over any number of lines.
struct Raster {
    costs: Costs,
    size: [usize; 2],
    no_data: f64,
    commas_separate: bool,
    /// The first line that is not as long as a row, and its length.
    first_ragged: Option<(usize, usize)>,
}

impl Raster {
    /// Takes lines that follow `above` others, and gives the number of the last.
    fn read<'a>(
        &mut self,
        lines: impl Iterator<Item = (usize, &'a str)>,
        above: usize,
    ) -> Result<usize, Error> {
        let ([width, height], mut last) = (self.size, above);
        for (number, line) in lines {
            last = above + number;
            let before = self.costs.len();
            for (word, column) in values(line, self.commas_separate).zip(1..) {
                let cost = value_of(word).ok_or_else(|| {
                    let message = format!("expected {A_COST}, found {}", quoted(word));
                    Error::malformed(message).at_line(last).at_column(column)
                })?;
                let cost = if is_no_data(cost, self.no_data) { f64::INFINITY } else { cost };
                self.costs.push(cost, || (last, column));
            }
            let length = self.costs.len() - before;
            if length != width && length > 0 {
                self.first_ragged.get_or_insert((last, length));
            }
            if self.costs.len() > width * height {
                return Err(self.miscounted("more", last));
            }
        }
        Ok(last)
    }

    /// Once the total is wrong, a line that is no whole row is the likely place.
    fn miscounted(&self, how: &str, line: usize) -> Error {
        let [width, height] = self.size;
        let message = format!(
            "ncols is {width} and nrows is {height}, but the raster has {how} than {} values",
            width * height
        );
        match self.first_ragged {
            Some((line, length)) => Error::malformed(format!("{message}; this line has {length}"))
                .at_line(line)
                .at_column(length.min(width) + 1),
            None => Error::malformed(message).at_line(line),
        }
    }
}

fn values(line: &str, commas_separate: bool) -> impl Iterator<Item = &str> {
    let is_gap =
        move |gap| matches!(gap, ' ' | '\t' | ';' | '"') || (gap == ',' && commas_separate);
    line.split(is_gap).filter(|word| !word.is_empty())
}

#[inline]
fn value_of(word: &str) -> Option<f64> {
    parse_number(word, true).or_else(|| cost_word(word))
}

/// They do where that gives the right count, or where they cannot be decimal points.
fn commas_separate<'a, Lines>(body: impl Fn() -> Lines, cells: usize) -> bool
where
    Lines: Iterator<Item = (usize, &'a str)>,
{
    let words = |separate| body().flat_map(move |(_, line)| values(line, separate));
    words(true).count() == cells || words(false).any(|word| word.matches(',').count() > 1)
}

/// GDAL writes the header's marker as it was given, and the cells as 32-bit floats. The usual one
/// of such a raster, -3.4e38, is often rounded further still.
#[inline]
pub(super) fn is_no_data(value: f64, no_data: f64) -> bool {
    let single = no_data as f32;
    // Two whole numbers of a 32-bit raster may share a float.
    let is_integer = |number: f64| f64::from(number as i32) == number;
    value == no_data
        || (value.is_nan() && no_data.is_nan())
        || (value as f32 == single
            && single.is_normal()
            && (value == f64::from(single) || !(is_integer(value) && is_integer(no_data))))
        || (no_data.abs() > 1e30 && (value / no_data - 1.0).abs() < 1e-5)
}

struct Header {
    values: Vec<(&'static str, f64, usize)>,
    last_line: usize,
}

impl Header {
    fn read(text: &str) -> Result<Self, Error> {
        let mut header = Self { values: Vec::new(), last_line: 0 };
        let is_gap = |character: char| character.is_whitespace() || matches!(character, ',' | ';');
        for (number, line) in lines(text) {
            let line = line.trim_matches(is_gap);
            let (word, value) = line.split_once(is_gap).unwrap_or((line, ""));
            let Some(key) = KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word)) else {
                if line.is_empty() || header.values.is_empty() {
                    continue;
                }
                break;
            };
            let fault = |message| Error::malformed(message).at_line(number).about(key);
            if header.get(key).is_some() {
                return Err(fault(format!("{key} is given twice")));
            }
            let value = value.trim_start_matches(is_gap);
            let parsed = parse_number(value, true)
                .or_else(|| cost_word(&value.to_lowercase()).filter(|_| key == "nodata_value"))
                .ok_or_else(|| fault(format!("{key} must be a number, not {}", quoted(value))))?;
            header.values.push((key, parsed, number));
            header.last_line = number;
        }
        Ok(header)
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.values.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    fn fault(&self, key: &str, problem: &str) -> Error {
        match self.values.iter().find(|entry| entry.0 == key) {
            Some((_, value, line)) => {
                Error::malformed(format!("{key} is {value}; {problem}")).at_line(*line)
            }
            None => Error::malformed(format!("the header has no {key}")),
        }
        .about(key)
    }

    fn side(&self, key: &str) -> Result<u64, Error> {
        let side = self.get(key).filter(|side| side.fract() == 0.0 && *side >= 1.0);
        side.map(|side| side as u64).ok_or_else(|| self.fault(key, "it must count cells"))
    }

    /// With the width and the height of a cell.
    fn frame(&self) -> Result<(Frame, [f64; 2]), Error> {
        let side = |own| {
            let key = if self.get("dx").or(self.get("dy")).is_some() { own } else { "cellsize" };
            let side = self.get("cellsize").or(self.get(own)).filter(|size| *size > 0.0);
            side.ok_or_else(|| self.fault(key, "it must be above 0"))
        };
        let edge = |corner, centre, side: f64| {
            let edge = self.get(corner).or(self.get(centre).map(|centre| centre - side / 2.0));
            edge.ok_or_else(|| self.fault(corner, ""))
        };
        let (width, height) = (side("dx")?, side("dy")?);
        let origin =
            [edge("xllcorner", "xllcenter", width)?, edge("yllcorner", "yllcenter", height)?];
        Ok((Frame::new(width, origin, 0.0)?, [width, height]))
    }
}
