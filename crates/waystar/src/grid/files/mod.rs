//! Map files and query files.

pub(crate) mod array;
mod art;
mod blocks;
mod costs;
mod detect;
mod editor;
mod editor_world;
mod esri;
#[cfg(feature = "geotiff")]
mod geotiff;
mod json;
mod labels;
#[cfg(feature = "levels")]
mod ldtk;
#[cfg(feature = "levels")]
mod level;
#[cfg(feature = "files")]
mod load;
mod moving_ai;
mod options;
mod picture;
pub(crate) mod queries;
mod raster;
mod rooms;
mod ros;
mod table;
#[cfg(feature = "levels")]
mod tiled;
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
        let mut open = Some(open);
        Self::from_bytes_with(bytes, &ReadOptions::new().format(format), |name| {
            open.take()
                .ok_or_else(|| io::Error::other("only one file can be given with the map"))?(
                name
            )
        })
    }

    /// As [`read_with`](Self::read_with), with any [`ReadOptions`], and for any number of other files, as
    /// the tilesets of a level are.
    pub fn from_bytes_with(
        bytes: &[u8],
        options: &ReadOptions,
        mut open: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        let map = Self::read(bytes, options, &mut open)?;
        options.check_size(map.grid().width().into(), map.grid().height().into()).map(|()| map)
    }

    fn read(bytes: &[u8], options: &ReadOptions, open: Open<'_>) -> Result<Self, Error> {
        if stored::is_stored(bytes) {
            return options.check(None).and_then(|()| Self::from_stored(bytes));
        }
        let format = options.format.or_else(|| detect::binary_format(bytes));
        let is_binary = matches!(format, Some(Format::Image | Format::GeoTiff | Format::Npy));
        let text = if is_binary { "".into() } else { text::decode(bytes)? };
        let format = format.or_else(|| detect::declared_format(&text));
        options.check(format.or(Some(Format::Table)))?;
        let mut map = match format {
            Some(Format::Image) => picture::read(bytes, options.threshold),
            Some(Format::Npy) => array::read(bytes, options),
            #[cfg(feature = "geotiff")]
            Some(Format::GeoTiff) => geotiff::read(bytes, options),
            #[cfg(not(feature = "geotiff"))]
            Some(format @ Format::GeoTiff) => Err(left_out(format)),
            _ if text.trim_start().is_empty() => Err(no_cells()),
            #[cfg(feature = "levels")]
            Some(Format::Tiled) => tiled::read(&text, options, open),
            #[cfg(feature = "levels")]
            Some(Format::Ldtk) => ldtk::read(&text, options, open),
            #[cfg(not(feature = "levels"))]
            Some(format @ (Format::Tiled | Format::Ldtk)) => Err(left_out(format)),
            Some(Format::Rooms) => rooms::read(&text),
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

/// Gives the bytes of a file that a map names.
type Open<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// Reads a tileset, a template or a level that lies beside a map, and names it in any error.
#[cfg(feature = "levels")]
fn read_beside<T>(
    kind: &str,
    path: &Path,
    open: Open<'_>,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let name = path.to_string_lossy();
    let bytes = open(path).map_err(|cause| {
        let message =
            format!("cannot read the {kind} {name:?}, which must lie where the map says: {cause}");
        Error::io(message, cause).about(&*name)
    })?;
    let parsed = text::decode(&bytes).and_then(|text| parse(&text));
    parsed.map_err(|cause| Error::new(cause.kind(), format!("the {kind} {name:?}: {cause}")))
}

#[cfg(not(all(feature = "geotiff", feature = "levels")))]
fn left_out(format: Format) -> Error {
    let feature = if format == Format::GeoTiff { "geotiff" } else { "levels" };
    Error::unsupported(format!("the format {format} needs the cargo feature {feature}"))
}

/// Refuses a size that the file only claims: one far beyond the cells that it describes.
#[cfg(any(feature = "geotiff", feature = "levels"))]
fn check_claim(width: u64, height: u64, described: u64) -> Result<(), Error> {
    if width * height <= described.saturating_mul(64).max(1 << 24) {
        return Ok(());
    }
    let message = format!(
        "the map spans {width}×{height} cells, but describes only {described}; above 4096×4096 it \
         must describe one cell in 64"
    );
    Err(Error::new(crate::ErrorKind::TooLarge, message))
}

pub(crate) fn no_cells() -> Error {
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
