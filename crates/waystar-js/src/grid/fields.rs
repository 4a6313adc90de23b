//! The cost of every cell, from or to the nearest of some points.

use waystar::grid::{Cell, Field, FieldQuery, Grid};
use waystar_request::With;
use waystar_request::grid::Request;

use super::paths::shared_with_fields;
use crate::bridge::{Give, Kept, List, Place, Result, Settings, Value};
use crate::maps::valued;

export!("grids", "grid": field, places_near, field_costs, field_steps);

fn ask<T>(
    [grid, points, settings]: [Value; 3],
    leads_to_points: bool,
    answer: impl FnOnce(FieldQuery) -> std::result::Result<T, waystar::Error>,
) -> Result<T> {
    let (grid, mut settings) = (grid.handle::<Grid>()?, Settings::new(settings)?);
    let (grid, points) =
        (&*grid.read()?, valued(points, settings.take("values", Value::numbers)?)?);
    let until = settings.take("until", Cell::many)?;
    let request = Request { options: settings.limit()?, ..shared_with_fields(grid, settings)? };
    Ok(answer(request.field(grid, &points, leads_to_points)?.with(until, FieldQuery::until))?)
}

/// No cell has a cost until it is resumed.
fn field([grid, leads_to_points, points, settings]: [Value; 4]) -> Result<impl Give> {
    ask([grid, points, settings], leads_to_points.flag("the direction")?, |it| {
        it.sliced().map(Kept)
    })
}

fn places_near([grid, goals, count, settings]: [Value; 4]) -> Result<impl Give> {
    let count = count.size("the count")? as usize;
    ask([grid, goals, settings], true, |query| query.places_near(count).map(List))
}

fn field_costs([field, grid]: [Value; 2]) -> Result<impl Give> {
    let grid = grid.handle::<Grid>()?;
    let grid = grid.read()?;
    let mut costs = vec![f64::INFINITY; (grid.width() * grid.height()) as usize];
    for (cell, cost) in field.handle::<Field>()?.read()?.cells() {
        costs[cell.y as usize * grid.width() as usize + cell.x as usize] = cost;
    }
    Ok(costs)
}

fn field_steps([field, grid, cell]: [Value; 3]) -> Result<impl Give> {
    let (field, grid) = (field.handle::<Field>()?, grid.handle::<Grid>()?);
    let steps = field.read()?.steps(&*grid.read()?, Cell::one(cell, "the cell")?)?;
    Ok(List(steps.into_iter().map(|(cell, cost)| record! { cell: cell, cost: cost })))
}
