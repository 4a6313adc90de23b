//! The maps of the Moving AI benchmarks (Sturtevant, 2012).

use super::ragged;
use crate::Error;
use crate::grid::{Grid, Map, Terrain};
use crate::text::{Lines, lines, quoted};

const NO_TILE: u8 = u8::MAX;

/// Each tile keeps its name, so that a rule can price swamp or open water.
fn terrain(tile: u8) -> Option<Terrain> {
    let named = Terrain::from(char::from(tile));
    match tile.to_ascii_uppercase() {
        b'.' | b'G' | b'S' => Some(named.usually(1.0)),
        b'@' | b'O' | b'T' | b'W' => Some(named.usually(f64::INFINITY)),
        letter => letter.is_ascii_alphabetic().then_some(named),
    }
}

pub(super) fn read(text: &str) -> Result<Map, Error> {
    let mut lines = lines(text);
    let (width, height, mut last_line) = read_header(&mut lines)?;
    let (mut ids_by_byte, mut palette, mut unpriced) = ([NO_TILE; 256], Vec::new(), Vec::new());

    let (mut ids, mut rows) = (Vec::with_capacity(text.len().min(width * height)), 0);
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        if rows == height {
            let message = format!("the header gives a height of {height}, but here is another row");
            return Err(Error::malformed(message).at_line(number).at_column(1));
        }
        let ids_of = |known: [u8; 256]| line.bytes().map(move |byte| known[usize::from(byte)]);
        ids.extend(ids_of(ids_by_byte));
        while let Some(column) = memchr::memchr(NO_TILE, &ids[rows * width..]) {
            let tile = line.as_bytes()[column];
            let Some(terrain) = terrain(tile) else {
                let found = line[column..].chars().next().unwrap_or_default();
                let message =
                    format!("expected a tile, which is a letter, . or @, found {found:?}");
                return Err(Error::malformed(message).at_line(number).at_column(column + 1));
            };
            ids_by_byte[usize::from(tile)] = palette.len() as u8;
            palette.push(terrain);
            if terrain.usual_cost().is_none() {
                unpriced.push((terrain, number, column + 1));
            }
            ids.splice(rows * width.., ids_of(ids_by_byte));
        }
        if line.len() != width {
            return Err(ragged(number, line.len(), width));
        }
        (rows, last_line) = (rows + 1, number);
    }
    if rows < height {
        let message = format!("the header gives a height of {height}, but the map has {rows}");
        return Err(Error::malformed(message).at_line(last_line + 1).at_column(1));
    }
    let mut map = Map::new(Grid::from_palette(width as u32, height as u32, &palette, &ids)?);
    map.source.unpriced = unpriced;
    Ok(map)
}

/// The width, the height, and the line that ends the header.
fn read_header(lines: &mut Lines<'_>) -> Result<(usize, usize, usize), Error> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let line = line.trim_start();
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let expected = |what, found: &str| {
            Error::malformed(format!("expected {what}, found {}", quoted(found))).at_line(number)
        };
        let side = || value.trim().parse().map_err(|_| expected("a number of cells", value.trim()));
        match (key.to_ascii_lowercase().as_str(), width.zip(height)) {
            ("type", _) => {}
            ("width", _) => width = Some(side()?),
            ("height", _) => height = Some(side()?),
            ("map", Some((width, height))) => {
                Grid::check_size(width, height).map_err(|error| error.at_line(number - 1))?;
                return Ok((width as usize, height as usize, number));
            }
            (_, Some(_)) => return Err(expected("the word map", line)),
            (_, None) => return Err(expected("the map's height and width", line)),
        }
    }
    Err(Error::malformed("the file ends in its header, before the word map"))
}
