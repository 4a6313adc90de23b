//! Map files and query files.

mod art;
mod blocks;
mod costs;
mod detect;
mod editor;
mod editor_world;
mod esri;
mod json;
mod labels;
#[cfg(feature = "files")]
mod load;
mod moving_ai;
mod options;
mod picture;
mod queries;
mod ros;
mod table;
mod title;
mod words;

use std::io;
use std::path::Path;

use labels::Unlabelled;
pub use options::ReadOptions;
pub use queries::{read_point_queries, read_queries};

use super::{Cell, Format, Map};
use crate::{Error, stored, text};

impl Map {
    /// Reads a map in the format that its content shows. This never opens a file, so a ROS map,
    /// whose picture is a file of its own, needs [`read_with`](Self::read_with).
    ///
    /// ```
    /// use waystar::grid::{Cell, Format, Map};
    ///
    /// let map = Map::from_bytes(b"S.#\n..G\n")?;
    /// assert_eq!(map.format(), Some(Format::Ascii));
    /// assert_eq!(map.goals(), [Cell::new(2, 1)]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read_with(bytes, None, |_| Err(io::Error::other("it was not given with the map")))
    }

    /// Reads a map in `format`, or else in the one that its content shows.
    ///
    /// If the map names another file, as a ROS map names its picture, `open` is asked for its
    /// bytes. The name is the file's own text: check it if the map is not trusted. A failure of
    /// `open` is an [`Io`](crate::ErrorKind::Io) error with the name as its subject.
    ///
    /// ```
    /// let yaml = b"image: hall.pgm\nresolution: 0.05\norigin: [0, 0, 0]\n\
    ///              negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    /// let picture = b"P2 3 1 255 254 0 254\n";
    /// let map = waystar::grid::Map::read_with(yaml, None, |_name| Ok(picture.to_vec()))?;
    /// assert_eq!(map.to_ascii()?, ".#.\n");
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn read_with(
        bytes: &[u8],
        format: Option<Format>,
        open: impl FnOnce(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::from_bytes_with(bytes, &ReadOptions::new().format(format), open)
    }

    /// As [`read_with`](Self::read_with), with any [`ReadOptions`].
    pub fn from_bytes_with(
        bytes: &[u8],
        options: &ReadOptions,
        open: impl FnOnce(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        if stored::is_stored(bytes) {
            return options.check(None).and_then(|()| Self::from_stored(bytes));
        }
        let format = options.format.or_else(|| picture::is_picture(bytes).then_some(Format::Image));
        let text = if format == Some(Format::Image) { "".into() } else { text::decode(bytes)? };
        let format = format.or_else(|| detect::declared_format(&text));
        options.check(format.or(Some(Format::Table)))?;
        let mut map = match format {
            Some(Format::Image) => picture::read(bytes, options.threshold),
            _ if text.trim_start().is_empty() => Err(no_cells()),
            Some(Format::MovingAi) => moving_ai::read(&text),
            Some(Format::Json) if text.trim_start().starts_with('{') => editor::read(&text),
            Some(Format::Json) => json::read(&text),
            Some(Format::Ros) => ros::read(&text, open),
            Some(Format::Esri) => esri::read(&text, io::empty()),
            Some(Format::Words | Format::Ascii | Format::Table) | None => {
                return read_rows(Unlabelled::of(&text, options.has_header), format, io::empty());
            }
        }?;
        map.source.format = format;
        Ok(map)
    }
}

/// Reads words, art or a table. `rest` is whatever of a table's file follows `rows`.
fn read_rows(
    rows: Unlabelled<'_>,
    named: Option<Format>,
    rest: impl io::BufRead,
) -> Result<Map, Error> {
    let format = named.unwrap_or_else(|| detect::format_of_rows(&rows.text));
    let read = match format {
        Format::Words => words::read(&rows.text),
        Format::Table => table::read(&rows.text, rest),
        _ => art::read(&rows.text, named.is_none()),
    };
    let mut map = read.map_err(|error| rows.locate(error))?;
    map.source.format = Some(format);
    rows.annotate(&mut map, format == Format::Table);
    Ok(map)
}

fn no_cells() -> Error {
    Error::malformed("the file is empty; a map needs at least one row of cells")
}

fn ragged(line: usize, found: usize, width: usize) -> Error {
    let cells = if found == 1 { "cell" } else { "cells" };
    let message = format!("this row has {found} {cells}, but the map is {width} wide");
    Error::malformed(message).at_line(line).at_column(found.min(width) + 1)
}

fn second_start(first: Cell) -> Error {
    Error::malformed(format!("this is a second start, after the one at {first}; a map has one"))
}
