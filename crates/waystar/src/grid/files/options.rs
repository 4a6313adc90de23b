//! What a reader of maps may be told.

use crate::Error;
use crate::grid::Format;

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

    /// Refuses what a file cannot honour. A prepared one has no format.
    pub(super) fn check(&self, format: Option<Format>) -> Result<(), Error> {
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
            _ => Ok(()),
        }
    }
}

/// Whether a format is bare rows of cells, which may have a title, a header and labels.
fn is_rows(format: Format) -> bool {
    matches!(format, Format::Table | Format::Words | Format::Ascii)
}
