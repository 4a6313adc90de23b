//! Maps for the page, which knows one form only: the editor's JSON.

use std::io::{self, Cursor};
use std::path::Path;

use image::ImageReader;
use serde::Deserialize;
use serde_json::{Value, json};
use waystar::grid::{Format, Map, ReadOptions, Tiling, generate};
use waystar_request::With;

use crate::message::{Answer, Refusal, Result};
use crate::recording::cell;

/// What a browser can still draw and edit without delay. `web/grid/map.js` has the same two.
const MOST_CELLS: u64 = 2048 * 2048;
const LONGEST_SIDE: u32 = 8192;
/// Up to this a map is read, so that the refusal can tell its size and the remedy.
const MOST_CELLS_READ: u64 = 16 * MOST_CELLS;

/// A map in the form that the page takes.
#[derive(Clone)]
pub struct OpenedMap {
    about: Value,
    file: String,
}

impl OpenedMap {
    /// `source` is the file that `map` was read from, which may hold the page's settings too.
    pub fn new(name: &str, map: &Map, source: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Extras {
            settings: Value,
        }

        check_size(map.grid().width(), map.grid().height())?;
        let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
        let extras = serde_json::from_slice::<Extras>(source).ok();
        let grid = map.grid();
        let cells = (0..grid.width() * grid.height()).map(|index| cell(index, grid.width()));
        let agent = grid.agent(grid.rules());
        // Until every terrain has a cost there is no agent, and only what is usual can be told.
        let mut open = cells.filter(|&cell| match &agent {
            Ok(agent) => agent.cost(cell).is_some(),
            Err(_) => grid.terrain(cell).and_then(|it| it.usual_cost()) != Some(f64::INFINITY),
        });
        let ends = [open.clone().next(), open.next_back()].map(Option::unwrap_or_default);
        let mut notes = map.notes().to_vec();
        if let Some([x, y]) = grid.tiling().map(Tiling::first_tile).filter(|&it| it != [0, 0]) {
            notes.push(format!("the editor counts from 0,0, which is the level's tile {x},{y}"));
        }
        let about = json!({
            "open_ends": ends.map(<[i32; 2]>::from),
            "name": name,
            "format": map.format().map(Format::name),
            "notes": notes,
            "settings": extras.map(|extras| extras.settings),
        });
        Ok(Self { about, file: map.to_json()? })
    }
}

impl From<OpenedMap> for Answer {
    fn from(map: OpenedMap) -> Self {
        let mut answer = Self::new(map.about);
        answer.attach(map.file.into_bytes());
        answer
    }
}

/// What the user has said of a file, where its content does not.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    format: Option<String>,
    header: bool,
    threshold: Option<f64>,
    layers: Vec<String>,
    wall_layers: Vec<String>,
    level: Option<String>,
}

impl Reading {
    fn options(&self) -> Result<ReadOptions> {
        let format: Option<Format> = self.format.as_deref().map(str::parse).transpose()?;
        let options = ReadOptions::new()
            .format(format)
            .max_cells(MOST_CELLS_READ)
            .when(self.header, ReadOptions::header)
            .with(self.threshold, ReadOptions::threshold)
            .with(self.level.as_ref(), ReadOptions::level);
        let options = self.layers.iter().fold(options, ReadOptions::layer);
        Ok(self.wall_layers.iter().fold(options, ReadOptions::wall_layer))
    }
}

pub fn formats() -> Vec<&'static str> {
    Format::ALL.iter().map(|format| format.name()).collect()
}

/// The endings of the files that a map may name: pictures, tilesets, templates and levels.
const COMPANIONS: [&str; 13] =
    ["png", "pgm", "pbm", "ppm", "bmp", "gif", "jpg", "jpeg", "tsx", "tsj", "tx", "tj", "ldtkl"];

/// Reads the map among the files that the user chose. The others are those that it names.
pub fn open(names: &[String], contents: &[&[u8]], reading: &Reading) -> Result<OpenedMap> {
    let files = || names.iter().zip(contents);
    let ending = |name: &str| name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let mut maps = Vec::from_iter(files());
    // A tileset in JSON may end as a map does.
    for endings in [&COMPANIONS[..], &["json"]] {
        if maps.len() > 1 {
            maps.retain(|(name, _)| !endings.contains(&&*ending(name)));
        }
    }
    let [(name, bytes)] = maps[..] else {
        return Err(Refusal::new(
            "open one map at a time, together with any picture or tilesets that it names",
        ));
    };
    let companion = |wanted: &Path| {
        let found = files().find(|(name, _)| wanted.file_name() == Some(name.as_ref()));
        let missing = || io::Error::other("choose or drop this file together with the map's");
        found.map(|(_, bytes)| bytes.to_vec()).ok_or_else(missing)
    };
    let opened = contents.iter().try_for_each(|bytes| check_picture(bytes)).and_then(|()| {
        OpenedMap::new(name, &Map::from_bytes_with(bytes, &reading.options()?, companion)?, bytes)
    });
    opened.map_err(|refusal| Refusal::new(format!("{name}: {refusal}")))
}

/// A map that the page has sent back.
pub fn read(file: &[u8]) -> Result<Map> {
    let map = Map::read_with(file, Some(Format::Json), |_| Err(io::ErrorKind::NotFound.into()))?;
    check_size(map.grid().width(), map.grid().height()).map(|()| map)
}

#[derive(Deserialize)]
pub struct Recipe {
    kind: String,
    width: u32,
    height: u32,
    seed: u64,
}

impl Recipe {
    pub fn generate(&self) -> Result<OpenedMap> {
        check_size(self.width, self.height)?;
        let map = generate(self.kind.parse()?, self.width, self.height, self.seed)?;
        OpenedMap::new(&self.kind, &map, &[])
    }
}

/// A small picture can unpack into a huge map, so its header is asked first.
fn check_picture(bytes: &[u8]) -> Result<()> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok();
    let size = reader.and_then(|reader| reader.into_dimensions().ok());
    size.map_or(Ok(()), |(width, height)| check_size(width, height))
}

fn check_size(width: u32, height: u32) -> Result<()> {
    if width.max(height) <= LONGEST_SIDE && u64::from(width) * u64::from(height) <= MOST_CELLS {
        return Ok(());
    }
    Err(Refusal::new(format!(
        "the map is {width}×{height}, and the editor takes as many cells as 2048×2048, with at \
         most {LONGEST_SIDE} a side; `waystar grid path` searches larger maps"
    )))
}
