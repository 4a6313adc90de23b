//! What a reader of maps may be told.

use crate::grid::{Format, Grid};
use crate::{Error, ErrorKind};

/// How to read a map file, where its content does not say.
///
/// An option that the file's format has no use for is an error, with its name as the
/// [subject](Error::subject).
///
/// ```
/// use waystar::grid::{Map, ReadOptions};
///
/// let options = ReadOptions::new().header();
/// let map = Map::from_bytes_with(b"0,1,2\n1,9,1\n", &options, |name| std::fs::read(name))?;
/// assert_eq!(map.to_ascii()?, "191\n");
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) has_header: bool,
    pub(super) threshold: Option<f64>,
    pub(super) layers: Vec<String>,
    pub(super) wall_layers: Vec<String>,
    pub(super) level: Option<String>,
    max_cells: Option<u64>,
}

impl ReadOptions {
    /// The defaults: everything is told from the content.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file in this format.
    #[must_use]
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Says that the first line of a table, of words or of art is no data.
    #[must_use]
    pub fn header(self) -> Self {
        Self { has_header: true, ..self }
    }

    /// Makes a wall of each pixel of a picture that is darker than this, from 0 for black to 1 for
    /// white. The default is 0.5.
    #[must_use]
    pub fn threshold(self, luminance: f64) -> Self {
        Self { threshold: Some(luminance), ..self }
    }

    /// Takes the terrain of a Tiled or LDtk level from this layer or group, and from the others that are
    /// named so, in place of all of them.
    #[must_use]
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Closes every cell that has a tile in this layer, or whose centre lies in one of its shapes.
    ///
    /// ```
    /// use waystar::grid::{Map, ReadOptions};
    ///
    /// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
    /// let farm = Map::load_with("examples/maps/farm.tmx", &ReadOptions::new().wall_layer("Fences"))?;
    /// assert!(!farm.agent()?.can_stand((5, 1)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn wall_layer(mut self, name: impl Into<String>) -> Self {
        self.wall_layers.push(name.into());
        self
    }

    /// Picks a level of an LDtk project that has several.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Refuses a map of more cells than this. A level, a raster or an array is refused before it is
    /// unpacked.
    #[must_use]
    pub fn max_cells(self, cells: u64) -> Self {
        Self { max_cells: Some(cells), ..self }
    }

    pub(super) fn check_size(&self, width: u64, height: u64) -> Result<(), Error> {
        Grid::check_size(width, height)?;
        let Some(most) = self.max_cells.filter(|&most| width * height > most) else {
            return Ok(());
        };
        Err(Error::new(
            ErrorKind::TooLarge,
            format!("the map is {width}×{height}, which is more than {most} cells"),
        ))
    }

    /// Refuses what a file cannot honour. A prepared one has no format.
    pub(crate) fn check(&self, format: Option<Format>) -> Result<(), Error> {
        let name = format.map_or("prepared", Format::name);
        let refuse = |option: &str, message| Err(Error::invalid(message).about(option));
        match self.threshold {
            Some(threshold) if !(0.0..=1.0).contains(&threshold) => {
                refuse("threshold", format!("the threshold is {threshold}; it must be from 0 to 1"))
            }
            Some(_) if format != Some(Format::Image) => refuse(
                "threshold",
                "a threshold is for a plain picture, and this map is none".into(),
            ),
            _ if self.has_header && !format.is_some_and(is_rows) => refuse(
                "header",
                format!("a header is for a table, words or art, and this map's format is {name}"),
            ),
            _ if self.level.is_some() && format != Some(Format::Ldtk) => refuse(
                "level",
                format!("only an LDtk project has levels, and this map's format is {name}"),
            ),
            _ if matches!(format, Some(Format::Tiled | Format::Ldtk)) => Ok(()),
            _ if self.layers.is_empty() && self.wall_layers.is_empty() => Ok(()),
            _ => refuse(
                "layer",
                format!("only a Tiled or LDtk level has layers, and this map's format is {name}"),
            ),
        }
    }
}

/// Whether a format is bare rows of cells, which may have a title, a header and labels.
fn is_rows(format: Format) -> bool {
    matches!(format, Format::Table | Format::Words | Format::Ascii)
}
