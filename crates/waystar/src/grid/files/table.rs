//! A cost for each cell, with a separator between them.

use std::io::BufRead;

use super::costs::{Costs, looks_like_cost, read_cost};
use super::{blocks, title};
use crate::Error;
use crate::grid::Map;

/// `rest` is whatever of the file follows `text`.
pub(super) fn read(text: &str, rest: impl BufRead) -> Result<Map, Error> {
    let (table, sizes) = title::rows_below(text, looks_like_cost);
    let first_line = table.peek().map(|row| row.line());
    let mut costs = Costs::default();
    blocks::each_row(table, rest, |row| {
        for column in 0..row.len() {
            let may_be_name = || Some(row.line()) == first_line && !looks_like_cost(row, column);
            let cost = read_cost(row, column)
                .map_err(|error| if may_be_name() { error.about("header") } else { error })?;
            costs.push(cost, || (row.line(), column + 1));
        }
        costs.end_row(|| row.line())
    })?;
    let map = costs.into_map()?;
    for size in sizes {
        size.check(map.grid().width() as usize, map.grid().height() as usize)?;
    }
    Ok(map)
}
