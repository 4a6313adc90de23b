//! The maps of a ROS map server: a YAML file and the picture that it names.
//!
//! Pixels become occupancy as in Nav2's `map_io.cpp`, in single precision as there, so that a
//! pixel on a threshold falls to the same side.

use std::fmt::Display;
use std::io;
use std::path::Path;

use image::{DynamicImage, GrayAlphaImage, LumaA};
use yaml_rust2::parser::{Event, Parser};

use super::picture;
use crate::Error;
use crate::grid::occupancy::{OCCUPIED, UNKNOWN, palette};
use crate::grid::{Frame, Grid, Map};
use crate::text::quoted;

pub(super) const KEYS: [&str; 7] =
    ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"];

/// The grey in which mappers save what they have not seen.
const UNKNOWN_GREY: u8 = 205;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How a grey becomes an occupancy.
struct Reading {
    mode: Mode,
    negate: bool,
    free: f32,
    occupied: f32,
}

impl Reading {
    fn of(keys: &Keys) -> Result<Self, Error> {
        let mode = keys.optional("mode", "trinary, scale or raw", |text| match text {
            "trinary" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        })?;
        let negate = keys.required("negate", "0 or 1", |text| match text {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => text.parse().ok().map(|number: i32| number != 0),
        })?;
        let threshold = |key| keys.required(key, "a number", finite).map(|value| value as f32);
        let (free, occupied) = (threshold("free_thresh")?, threshold("occupied_thresh")?);
        Ok(Self { mode: mode.unwrap_or(Mode::Trinary), negate, free, occupied })
    }

    fn occupancy(&self, grey: u8) -> u8 {
        let shade = f32::from(grey) / 255.0;
        let level = if self.negate { shade } else { 1.0 - shade };
        match self.mode {
            Mode::Raw => grey.min(UNKNOWN),
            _ if level <= self.free => 0,
            _ if level >= self.occupied => OCCUPIED,
            Mode::Trinary => UNKNOWN,
            Mode::Scale => {
                ((level - self.free) / (self.occupied - self.free) * 100.0).round() as u8
            }
        }
    }
}

pub(super) fn read(
    text: &str,
    open: impl FnOnce(&Path) -> io::Result<Vec<u8>>,
) -> Result<Map, Error> {
    let keys = Keys::read(text)?;
    let name = keys.find("image").and_then(|entry| entry.values.first()).filter(|n| !n.is_empty());
    let name = name.ok_or_else(|| keys.fault("image", "the name of a picture"))?;
    let positive = |text: &str| finite(text).filter(|number| *number > 0.0);
    let resolution = keys.required("resolution", "a number above 0", positive)?;
    let origin = keys.find("origin").map(|entry| entry.values.iter().map(|text| finite(text)));
    let (x, y, yaw) = match origin.into_iter().flatten().collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(yaw)] => (x, y, yaw),
        [Some(_), Some(_), None] => {
            let message = "the origin's yaw is no number, as when a map saver writes -nan; if the \
                           map is not turned, write 0 in its place";
            return Err(keys.locate("origin", Error::malformed(message)).about("origin"));
        }
        _ => return Err(keys.fault("origin", "three numbers, [x, y, yaw]")),
    };
    let (frame, reading) = (Frame::new(resolution, [x, y], yaw)?, Reading::of(&keys)?);

    let unread = |cause: &dyn Display| format!("the image {name:?} cannot be read: {cause}");
    let locate = |error| keys.locate("image", error).about(name);
    let bytes = open(Path::new(name)).map_err(|cause| locate(Error::io(unread(&cause), cause)))?;
    let (picture, _) = picture::decode(&bytes)
        .map_err(|cause| locate(Error::new(cause.kind(), unread(&cause))))?;
    let picture = greyed(picture);

    let by_grey: [u8; 256] = std::array::from_fn(|grey| reading.occupancy(grey as u8));
    let occupancy = |[grey, alpha]: [u8; 2]| match alpha < 255 && reading.mode != Mode::Raw {
        true => UNKNOWN,
        false => by_grey[usize::from(grey)],
    };
    let ids: Vec<u8> = picture.pixels().map(|pixel| occupancy(pixel.0)).collect();
    let mut map =
        Map::new(Grid::from_palette(picture.width(), picture.height(), &palette(), &ids)?);
    map.grid_mut().set_frame(Some(frame));

    let grey = [UNKNOWN_GREY, 255];
    if occupancy(grey) == 0 && !reading.negate && picture.pixels().any(|pixel| pixel.0 == grey) {
        map.source.notes.push(format!(
            "the grey {UNKNOWN_GREY} usually means unknown, but free_thresh {} reads it as free; \
             0.196 would keep it unknown",
            reading.free
        ));
    }
    Ok(map)
}

/// Nav2 weighs colours as Rec. 601 does.
fn greyed(picture: DynamicImage) -> GrayAlphaImage {
    if !picture.color().has_color() {
        return picture.into_luma_alpha8();
    }
    let picture = picture.into_rgba8();
    GrayAlphaImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u32::from);
        LumaA([((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8, alpha as u8])
    })
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A key at the top of the file, with the scalars below it.
struct Entry {
    key: String,
    line: usize,
    values: Vec<String>,
}

/// Gathered from the parser's events, which have lines and never expand an alias.
struct Keys(Vec<Entry>);

impl Keys {
    fn read(text: &str) -> Result<Self, Error> {
        let mut parser = Parser::new_from_str(text);
        let (mut entries, mut depth, mut in_value) = (Vec::<Entry>::new(), 0, false);
        loop {
            let (event, mark) = parser.next_token().map_err(|error| {
                let fault = Error::malformed(format!("this is not valid YAML: {}", error.info()));
                fault.at_line(error.marker().line()).at_column(error.marker().col() + 1)
            })?;
            match event {
                Event::DocumentEnd | Event::StreamEnd => return Ok(Self(entries)),
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    depth += 1;
                    continue;
                }
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(key, ..) if depth == 1 && !in_value => {
                    entries.push(Entry { key, line: mark.line(), values: Vec::new() });
                }
                Event::Scalar(value, ..) => {
                    entries.last_mut().into_iter().for_each(|e| e.values.push(value.clone()));
                }
                _ => {}
            }
            in_value ^= depth == 1;
        }
    }

    fn find(&self, key: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.key == key)
    }

    /// The value of a key, if it is there. `parse` gets it in lower case.
    fn optional<T>(
        &self,
        key: &str,
        what: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let value = |entry: &Entry| parse(&entry.values.join(", ").to_lowercase());
        self.find(key).map(|entry| value(entry).ok_or_else(|| self.fault(key, what))).transpose()
    }

    fn required<T>(
        &self,
        key: &str,
        what: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Error> {
        self.optional(key, what, parse)?.ok_or_else(|| self.fault(key, what))
    }

    fn fault(&self, key: &str, what: &str) -> Error {
        let message = match self.find(key) {
            Some(entry) => {
                format!("{key} must be {what}, not {}", quoted(&entry.values.join(", ")))
            }
            None => format!("the key {key} is missing; it must be {what}"),
        };
        self.locate(key, Error::malformed(message)).about(key)
    }

    fn locate(&self, key: &str, error: Error) -> Error {
        match self.find(key) {
            Some(entry) => error.at_line(entry.line),
            None => error,
        }
    }
}
