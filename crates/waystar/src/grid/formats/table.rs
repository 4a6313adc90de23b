//! A cost for each cell, with a separator between them.

use super::costs::{A_COST, Costs, cost_at};
use super::title;
use crate::Error;
use crate::grid::Map;

pub(super) fn read(text: &str) -> Result<Map, Error> {
    let (mut table, sizes) = title::rows_below(text, |row, column| cost_at(row, column).is_some());
    let mut costs = Costs::default();
    while let Some(row) = table.next_row()? {
        for column in 0..row.len() {
            let cost = cost_at(row, column).ok_or_else(|| row.expected(column, A_COST))?;
            costs.push(cost, || (row.line(), column + 1));
        }
        costs.end_row(|| row.line())?;
    }
    let map = costs.into_map()?;
    for size in sizes {
        size.check(map.grid().width() as usize, map.grid().height() as usize)?;
    }
    Ok(map)
}
