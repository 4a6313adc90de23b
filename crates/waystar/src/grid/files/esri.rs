//! ESRI ASCII rasters: a table of costs below a header that places it in the world.

use std::io::BufRead;

use super::costs::{Costs, read_cost};
use super::{blocks, ragged};
use crate::Error;
use crate::grid::{Frame, Grid, Map};
use crate::text::{Table, lines, parse_number, quoted};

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
pub(super) fn read(text: &str, rest: impl BufRead) -> Result<Map, Error> {
    let header = Header::read(text)?;
    let (width, height) = (header.side("ncols")?, header.side("nrows")?);
    Grid::check_size(width, height).map_err(|error| error.at_line(1))?;
    let (width, height) = (width as usize, height as usize);
    let frame = header.frame()?;
    let no_data = header.get("nodata_value").unwrap_or(USUAL_NO_DATA);

    let table = Table::new(text).below_line(header.last_line).with_own_separator();
    let (mut costs, mut rows, mut first_ragged) = (Costs::default(), 0, None);
    blocks::each_row(table, rest, |row| {
        for column in 0..row.len() {
            let cost = read_cost(row, column)?;
            let cost = if is_same(cost, no_data) { f64::INFINITY } else { cost };
            costs.push(cost, || (row.line(), column + 1));
        }
        if row.len() != width && first_ragged.is_none() {
            first_ragged = Some(ragged(row.line(), row.len(), width));
        }
        if costs.len() > width * height {
            let message = format!("nrows is {height}, but here is another row");
            return Err(first_ragged
                .take()
                .unwrap_or(Error::malformed(message).at_line(row.line())));
        }
        rows += 1;
        Ok(())
    })?;
    // The format lets rows wrap, so their lengths matter only where the total is wrong or each
    // has a line of its own.
    let is_whole = costs.len() == width * height;
    if let Some(error) = first_ragged.filter(|_| !is_whole || rows == height) {
        return Err(error);
    }
    if !is_whole {
        let message = format!("nrows is {height}, but the raster has {rows}");
        return Err(Error::malformed(message).at_line(lines(text).count() + 1));
    }
    let mut map = costs.into_map_of(width as u32, height as u32)?;
    map.grid_mut().set_frame(Some(frame));
    Ok(map)
}

/// The usual marker of a 32-bit raster, -3.4e38, is often rounded differently in header and cells.
fn is_same(value: f64, no_data: f64) -> bool {
    value == no_data
        || (value.is_nan() && no_data.is_nan())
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

    fn frame(&self) -> Result<Frame, Error> {
        if self.get("dx") != self.get("dy") {
            return Err(self.fault("dy", "it must equal dx, since cells are square"));
        }
        let size = self.get("cellsize").or(self.get("dx")).filter(|size| *size > 0.0);
        let size = size.ok_or_else(|| self.fault("cellsize", "it must be above 0"))?;
        let edge = |corner, centre| {
            let edge = self.get(corner).or(self.get(centre).map(|centre| centre - size / 2.0));
            edge.ok_or_else(|| self.fault(corner, ""))
        };
        Frame::new(size, [edge("xllcorner", "xllcenter")?, edge("yllcorner", "yllcenter")?], 0.0)
    }
}
