//! Maps by path.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::labels::Unlabelled;
use super::{ReadOptions, blocks, detect, esri, read_rows};
use crate::grid::{Format, Map};
use crate::{Error, stored, text};

/// From this many bytes, it is worth not holding a whole file.
const LARGE: u64 = 4 << 20;

impl Map {
    /// Reads a map file in the format that its content shows. A ROS map's picture and a level's
    /// tilesets are looked for beside it.
    ///
    /// ```
    /// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
    /// let office = waystar::grid::Map::load("examples/maps/office.yaml")?;
    /// assert_eq!(office.grid().frame().map(|frame| frame.cell_size()), Some(0.05));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_as(path, None)
    }

    /// As [`load`](Self::load), but in `format` if one is given.
    pub fn load_as(path: impl AsRef<Path>, format: Option<Format>) -> Result<Self, Error> {
        Self::load_with(path, &ReadOptions::new().format(format))
    }

    /// As [`load`](Self::load), with any [`ReadOptions`].
    pub fn load_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        if fs::metadata(path)?.len() > LARGE {
            let mut start = [0; 8];
            File::open(path)?.read_exact(&mut start)?;
            if stored::is_stored(&start) {
                return options.check(None).and_then(|()| Self::load_stored(path));
            }
            if let Some(map) = read_large_raster(path, options) {
                return options
                    .check_size(map.grid().width().into(), map.grid().height().into())
                    .map(|()| map);
            }
        }
        let folder = path.parent().unwrap_or(path);
        Self::from_bytes_with(&fs::read(path)?, options, |name| read_picture(&folder.join(name)))
    }
}

/// The name comes from a map, and a device or a pipe might never end.
fn read_picture(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::read(path)
}

/// The text of a table can be three times the size of its grid, so it is read a block at a time.
///
/// Only the top is looked at to tell the format. Any other format, labels before the rows, commas
/// in an ESRI raster, and any fault are therefore left to the reader that sees the whole file.
fn read_large_raster(path: &Path, options: &ReadOptions) -> Option<Map> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
    let mut top = Vec::new();
    blocks::read_block(&mut file, &mut top).ok()?;
    // Other encodings cannot be cut at a byte.
    str::from_utf8(&top).ok()?;
    let top = text::decode(&top).ok()?;
    let format = options.format.or_else(|| detect::declared_format(&top));
    options.check(format.or(Some(Format::Table))).ok()?;
    match format {
        Some(Format::Esri) if !top.contains(',') => {
            let mut map = esri::read(&top, file).ok()?;
            map.source.format = format;
            Some(map)
        }
        Some(Format::Table) | None => {
            let rows = Unlabelled::of(&top, options.has_header);
            let format = format.unwrap_or_else(|| detect::format_of_rows(&rows.text));
            let is_plain_table = format == Format::Table && !rows.had_row_labels;
            is_plain_table.then(|| read_rows(rows, Some(format), file).ok())?
        }
        _ => None,
    }
}
