//! The flags that give a map its shape, links, barriers and heights.

use std::path::PathBuf;

use clap::Args;
use waystar::grid::{Cell, Grid, Hex, Link, Map, Wrap};

use super::level::Level;
use super::point::Point;
use crate::failure::{Context, Failure, Result};
use crate::search_flags::{one_of, pair};
use crate::{numbers, output};

#[derive(Args)]
#[command(next_help_heading = "The world")]
pub struct WorldFlags {
    /// Cells are hexagons: odd or even rows (r) are shifted right, or columns (q) down
    #[arg(long, value_name = "LAYOUT", ignore_case = true, conflicts_with = "diagonal")]
    #[arg(value_parser = one_of(Hex::ALL, Hex::name))]
    hex: Option<Hex>,

    /// Opposite edges meet
    #[arg(long, value_name = "AXES", ignore_case = true, value_parser = one_of(Wrap::ALL, Wrap::name))]
    wrap: Option<Wrap>,

    /// A portal, ladder or jump between two points, at this whole price; repeatable
    #[arg(long, num_args = 3, value_names = ["A", "B", "COST"], allow_hyphen_values = true)]
    link: Vec<String>,

    /// A link that leads only from A to B; repeatable
    #[arg(long, num_args = 3, value_names = ["A", "B", "COST"], allow_hyphen_values = true)]
    one_way_link: Vec<String>,

    /// A thin wall between two cells that share a side; repeatable
    #[arg(long, num_args = 2, value_names = ["A", "B"], allow_hyphen_values = true)]
    barrier: Vec<String>,

    /// A barrier that lets through the step from A to B; repeatable
    #[arg(long, num_args = 2, value_names = ["A", "B"], allow_hyphen_values = true)]
    one_way: Vec<String>,

    /// A table or raster of the same size, with a height for each cell
    #[arg(long, value_name = "FILE")]
    elevation: Option<PathBuf>,

    /// The width and the height of a cell, where they differ
    #[arg(long, value_name = "W,H", value_parser = pair, allow_hyphen_values = true)]
    #[arg(conflicts_with = "step_costs")]
    cell_size: Option<[f64; 2]>,
}

impl WorldFlags {
    pub fn apply(&self, level: &mut Level) -> Result<()> {
        let grid = level.map.grid_mut();
        grid.set_hex(self.hex.or(grid.hex())).at("--hex")?;
        grid.set_wrap(self.wrap.or(grid.wrap())).at("--wrap")?;
        if let Some(file) = &self.elevation {
            let raster = Map::load(file).in_file(file)?;
            raster.notes().iter().for_each(|note| output::note(format!("--elevation: {note}")));
            grid.set_elevation_from(raster.grid()).in_file(file)?;
        }
        if let Some([width, height]) = self.cell_size {
            grid.set_cell_size(width, height).at("--cell-size")?;
        }
        let cost = |words: &[String]| {
            words[2].trim().parse().or(Err(Failure::new("a cost is a number, 0 or more")))
        };
        each(level, "--link", &self.link, 3, |grid, [a, b], words| {
            Ok(grid.add_link(Link::new(a, b, cost(words)?))?)
        })?;
        each(level, "--one-way-link", &self.one_way_link, 3, |grid, [a, b], words| {
            Ok(grid.add_link(Link::one_way(a, b, cost(words)?))?)
        })?;
        each(level, "--barrier", &self.barrier, 2, |grid, [a, b], _| Ok(grid.add_barrier(a, b)?))?;
        each(level, "--one-way", &self.one_way, 2, |grid, [a, b], _| Ok(grid.add_one_way(a, b)?))
    }
}

/// Calls `add` for each use of a flag that takes `count` words, of which the first two are points.
fn each(
    level: &mut Level,
    flag: &str,
    words: &[String],
    count: usize,
    add: impl Fn(&mut Grid, [Cell; 2], &[String]) -> Result<()>,
) -> Result<()> {
    for words in words.chunks(count) {
        let mut end = |word: &str| {
            let point: Point =
                word.parse().map_err(Failure::new).at(format_args!("{flag} {word}"))?;
            level.cell(flag, point)
        };
        let ends = [end(&words[0])?, end(&words[1])?];
        add(level.map.grid_mut(), ends, words).at(format_args!("{flag} {}", words.join(" ")))?;
    }
    Ok(())
}

/// What the map has besides squares of terrain, in a line for a person.
pub fn describe(grid: &Grid) -> Option<String> {
    let counted =
        |count: usize, one, many| (count > 0).then(|| numbers::counted(count as u64, one, many));
    let parts = [
        grid.hex().map(|hex| format!("hexagons {hex}")),
        grid.wrap().map(|wrap| format!("wraps in {wrap}")),
        counted(grid.links().count(), "link", "links"),
        counted(grid.barred_steps().count(), "barred step", "barred steps"),
        grid.elevation_at((0, 0)).map(|_| "heights".into()),
    ];
    Some(Vec::from_iter(parts.into_iter().flatten()).join(", ")).filter(|line| !line.is_empty())
}
