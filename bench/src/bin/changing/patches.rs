//! The scenarios of the Grid-based Path Planning Competition's dynamic track.

use std::fs::read_to_string;
use std::path::Path;

use waystar::grid::{Cell, Terrain};
use waystar_bench::Result;

use crate::Turn;

/// The size of the map, which starts open, and what then happens on it.
pub fn script(file: &Path) -> Result<([u32; 2], Vec<Turn>)> {
    let pictures = read_to_string(file.with_extension("patch"))?;
    let patches = pictures
        .split("\nmap\n")
        .skip(1)
        .map(|rest| Vec::from_iter(rest.lines().take_while(|row| !row.starts_with("patch"))));
    let (patches, mut size, mut turns) = (Vec::from_iter(patches), [0; 2], Vec::new());
    let cell = |x: &str, y: &str| -> Result<Cell> { Ok(Cell::new(x.parse()?, y.parse()?)) };
    for line in read_to_string(file)?.lines() {
        match Vec::from_iter(line.split_whitespace())[..] {
            ["width", width] => size[0] = width.parse()?,
            ["height", height] => size[1] = height.parse()?,
            ["P", _, number, x, y] => {
                let (corner, mut cells) = (cell(x, y)?, Vec::new());
                for (row, y) in patches[number.parse::<usize>()?].iter().zip(corner.y..) {
                    let terrain = |tile| if tile == b'.' { Terrain::FLOOR } else { Terrain::WALL };
                    let tiles = row.bytes().zip(corner.x..);
                    cells.extend(tiles.map(|(tile, x)| (Cell::new(x, y), terrain(tile))));
                }
                turns.push(Turn::Edit(cells));
            }
            ["Q", _, x, y, to_x, to_y, length] => {
                let length = Some(length.parse()?).filter(|&length| length >= 0.0);
                turns.push(Turn::Query(cell(x, y)?, cell(to_x, to_y)?, length));
            }
            _ => {}
        }
    }
    Ok((size, turns))
}
