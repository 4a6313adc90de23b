//! Rows of the tile words `BOX`, `EMP`, `USR` and `END`.

use super::{no_cells, ragged, second_start, title};
use crate::Error;
use crate::grid::{Cell, Grid, Map, Terrain};

/// They keep their names, so that a rule can price `BOX`.
const PALETTE: [Terrain; 2] =
    [Terrain::named("EMP").usually(1.0), Terrain::named("BOX").usually(f64::INFINITY)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tile {
    Floor,
    Wall,
    Start,
    Goal,
}

pub(super) fn tile(word: &str) -> Option<Tile> {
    match &<[u8; 3]>::try_from(word.as_bytes()).ok()?.map(|byte| byte.to_ascii_uppercase()) {
        b"EMP" => Some(Tile::Floor),
        b"BOX" => Some(Tile::Wall),
        b"USR" => Some(Tile::Start),
        b"END" => Some(Tile::Goal),
        _ => None,
    }
}

pub(super) fn read(text: &str) -> Result<Map, Error> {
    let (mut table, sizes) = title::rows_below(text, |row, column| tile(row.get(column)).is_some());
    let width = table.clone().next_row()?.ok_or_else(no_cells)?.len();
    let (mut ids, mut height, mut start, mut goals) = (Vec::new(), 0, None, Vec::new());
    while let Some(row) = table.next_row()? {
        for (column, word) in row.fields().enumerate() {
            let tile = tile(word).ok_or_else(|| row.expected(column, "BOX, EMP, USR or END"))?;
            let cell = Cell::new(column as i32, height as i32);
            match (tile, start) {
                (Tile::Start, Some(first)) => return Err(row.locate(column, second_start(first))),
                (Tile::Start, None) => start = Some(cell),
                (Tile::Goal, _) => goals.push(cell),
                _ => {}
            }
            ids.push(u8::from(tile == Tile::Wall));
        }
        if row.len() != width {
            return Err(ragged(row.line(), row.len(), width));
        }
        height += 1;
        Grid::check_size(width as u64, height as u64).map_err(|error| error.at_line(row.line()))?;
    }
    sizes.into_iter().try_for_each(|size| size.check(width, height))?;
    let mut map = Map::new(Grid::from_palette(width as u32, height as u32, &PALETTE, &ids)?);
    map.set_start(start)?;
    map.set_goals(goals)?;
    Ok(map)
}
