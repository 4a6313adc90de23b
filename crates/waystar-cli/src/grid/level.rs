//! The map that a command works on, under the rules of its flags.

use std::path::{Path, PathBuf};

use clap::Args;
use waystar::grid::{Agent, Cell, Format, Grid, Map, ReadOptions};
use waystar::{Error, ErrorKind};
use waystar_request::grid::Request;

use super::point::{Point, Units, ValuedPoint};
use super::rule_flags::{self, RuleFlags};
use super::world_flags::{self, WorldFlags};
use crate::failure::{Context, Failure, Result};
use crate::search_flags::one_of;
use crate::summary::Summary;
use crate::{files, numbers, output};

#[derive(Args)]
pub struct MapFlags {
    /// The map's file, or - for standard input
    #[arg(help_heading = None)]
    map: PathBuf,

    #[command(flatten)]
    reading: ReadFlags,

    #[command(flatten)]
    pub rules: RuleFlags,

    #[command(flatten)]
    world: WorldFlags,
}

/// The flags that say how to read a map's file.
#[derive(Args)]
pub struct ReadFlags {
    /// How to read the map [default: told from its content]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = None)]
    #[arg(value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    /// The first line of the map's table is no data
    #[arg(long, help_heading = None)]
    header: bool,

    /// A picture's pixel is a wall if darker than this, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "T", value_parser = fraction, allow_negative_numbers = true, help_heading = None)]
    threshold: Option<f64>,

    /// Take a Tiled or LDtk level's terrain from this layer or group only; repeatable
    #[arg(long, value_name = "NAME", help_heading = None)]
    layer: Vec<String>,

    /// Close every cell that has a tile in this layer, or lies in one of its shapes; repeatable
    #[arg(long, value_name = "NAME", help_heading = None)]
    wall_layer: Vec<String>,

    /// The level of an LDtk project that has several
    #[arg(long, value_name = "NAME", help_heading = None)]
    level: Option<String>,
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("expected a number from 0 (black) to 1 (white), such as 0.7")
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        let options = ReadOptions::new().format(self.format);
        let options = self.threshold.into_iter().fold(options, ReadOptions::threshold);
        let options = self.layer.iter().fold(options, ReadOptions::layer);
        let options = self.wall_layer.iter().fold(options, ReadOptions::wall_layer);
        let options = self.level.iter().fold(options, ReadOptions::level);
        if self.header { options.header() } else { options }
    }

    /// An error in reading, with the flag that would settle it.
    pub fn explain(&self, error: Error) -> Failure {
        let remedy = match (error.subject(), error.kind()) {
            (Some("header"), ErrorKind::InvalidInput) => "leave out --header",
            (Some("threshold"), ErrorKind::InvalidInput) => "leave out --threshold",
            (Some("volume"), ErrorKind::Malformed) => "for three dimensions, use waystar voxel",
            (Some("level"), _) if self.level.is_none() => "pick one with --level NAME",
            (Some("header"), ErrorKind::Malformed) if !self.header => {
                "if that line is no data, add --header"
            }
            _ => return error.into(),
        };
        Failure::from(error).remedy(remedy)
    }
}

impl MapFlags {
    pub fn load(&self) -> Result<Level> {
        let mut level = Level::load(&self.map, &self.reading, &self.rules)?;
        self.world.apply(&mut level).map(|()| level)
    }
}

/// A map whose grid has the file's rules, with the flags laid over them.
pub struct Level {
    pub map: Map,
    path: PathBuf,
}

impl Level {
    pub fn load(path: &Path, reading: &ReadFlags, flags: &RuleFlags) -> Result<Self> {
        let mut map = match files::is_standard_input(path) {
            true => {
                Map::from_bytes_with(&files::read(path)?, &reading.options(), files::read_picture)
            }
            false => Map::load_with(path, &reading.options()),
        }
        .map_err(|error| reading.explain(error))
        .in_file(path)?;
        map.set_rules(flags.over(map.grid().rules())?)?;
        map.notes().iter().for_each(output::note);
        flags.terrain.note_absent(|terrain| map.grid().holds(terrain));
        Ok(Self { map, path: path.to_owned() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn grid(&self) -> &Grid {
        self.map.grid()
    }

    pub fn units(&self) -> Units<'_> {
        Units::of(self.grid())
    }

    /// The cells that a flag's points stand for. Characters among them become floor.
    pub fn cells(&mut self, flag: &str, points: &[Point]) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for &point in points {
            let found = match point {
                Point::At(place) => self.cell_at(place).map(|cell| vec![cell]),
                Point::Holding(mark) => self.map.take_cells_holding(mark).map_err(Failure::from),
            };
            cells.extend(found.at(format_args!("{flag} {point}"))?);
        }
        Ok(cells)
    }

    /// Like [`cells`](Self::cells), each with the value of its point, or 0.
    pub fn valued_cells(&mut self, flag: &str, points: &[ValuedPoint]) -> Result<Vec<(Cell, f64)>> {
        let mut cells = Vec::new();
        for &ValuedPoint(point, value) in points {
            cells.extend(
                self.cells(flag, &[point])?.into_iter().map(|cell| (cell, value.unwrap_or(0.0))),
            );
        }
        Ok(cells)
    }

    /// The cell of a point that must stand for just one.
    pub fn cell(&mut self, flag: &str, point: Point) -> Result<Cell> {
        match self.cells(flag, &[point])?[..] {
            [only] => Ok(only),
            ref cells => {
                let (count, first) = (cells.len(), self.units().text(cells[0]));
                let rule = if flag == "--from" {
                    "a path has one start"
                } else {
                    "it takes one cell here"
                };
                Err(Failure::new(format!("{flag} {point}: {count} cells hold it"))
                    .remedy(format!("{rule}; pick it, as in {flag} {first}")))
            }
        }
    }

    fn cell_at(&self, place: [f64; 2]) -> Result<Cell> {
        if self.grid().frame().is_none() && place.iter().any(|index| index.fract() != 0.0) {
            return Err(Failure::new("this map has no frame, so a point is a column and a row")
                .remedy("give whole numbers, from 0,0 at the top left"));
        }
        Ok(self.grid().to_cell(place)?)
    }

    /// The map as the agent sees it. This is where a terrain that has no cost comes to light.
    pub fn agent(&self) -> Result<Agent<'_>> {
        self.map.agent().map_err(explain).in_file(&self.path)
    }

    /// Does the set-up that pays over so many queries.
    pub fn warm_up(&mut self, request: &Request, queries: usize) -> Result<()> {
        self.agent()?;
        Ok(request.warm_up(self.map.grid_mut(), queries)?)
    }

    /// Adds what was read, and the rules that apply.
    pub fn describe(&self, summary: &mut Summary) {
        let grid = self.grid();
        let format = self.map.format().map_or("prepared", Format::name);
        let mut size = format!("{}×{} cells", grid.width(), grid.height());
        match grid.cell_size().map(numbers::cost) {
            [width, height] if width != height => {
                size += &format!(" of {width} by {height} map units")
            }
            [side, _] if grid.frame().is_some() || side != "1" => {
                size += &format!(" of {side} map units")
            }
            _ => {}
        }
        summary.fact("map", format!("{}, {format}, {size}", files::name(&self.path)));
        if let Some(world) = world_flags::describe(grid) {
            summary.fact("world", world);
        }
        summary.fact("rules", rule_flags::describe(grid));
    }
}

/// Every cell, row by row.
pub fn all_cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

/// An error in the rules, with the flags that would settle it.
pub fn explain(error: Error) -> Failure {
    if error.kind() == ErrorKind::InvalidInput && error.subject() == Some("elevation") {
        return Failure::from(error).remedy("give it one with --elevation FILE");
    }
    let Some(terrain) = error.subject().filter(|_| error.kind() == ErrorKind::UnpricedTerrain)
    else {
        return error.into();
    };
    // A level's tile is called by its number or its class, and the last word is one of those.
    let is_tile = terrain.len() > 1 && terrain.starts_with('#');
    let name =
        if is_tile { terrain[1..].splitn(2, ' ').last().unwrap_or(terrain) } else { terrain };
    let (wall, cost) = (quoted(name), quoted(&format!("{name}=COST")));
    let remedy = match terrain {
        "0" => "if 0 is floor, add --open 0, or name every other number as in --wall 1; \
                if not, add --wall 0 or --cost 0=COST"
            .to_owned(),
        "+" | "-" | "|" => format!(
            "if + - and | draw the walls of a maze, add --format rooms; if not, add --wall {wall} or --cost {cost}"
        ),
        _ => format!("add --wall {wall} or --cost {cost}"),
    };
    Failure::from(error).remedy(remedy)
}

/// The word as a shell must be given it.
fn quoted(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "=.-+_@".contains(character);
    match word {
        _ if word.chars().all(is_plain) => word.to_owned(),
        _ if word.contains('\'') => format!("\"{word}\""),
        _ => format!("'{word}'"),
    }
}
