//! Searches in slices and fields on a grid. Both follow its edits.

use waystar::grid::{Cell, Field, SlicedSearch};
use waystar_request::grid::Request;

use crate::code::{Result, give, given, guard, make, waystar_code};
use crate::grid::{read, waystar_grid};
use crate::options::{Use, checked, waystar_options};
use crate::places::{waystar_cell, waystar_cells};
use crate::pointers::{Array, Buffer, Out};
use crate::result::waystar_result;

/// A search on a grid that runs a little at a time.
pub struct waystar_sliced_search {
    sliced: SlicedSearch,
    request: Request,
    ends: (Cell, Vec<Cell>),
}

/// The cost of every cell of a grid, from or to the nearest of some points.
pub struct waystar_field(Field);

/// Each point of a field with its starting value, which is 0 where the array is null.
pub fn valued<Place>(points: Vec<Place>, values: &Array<f64>) -> Result<Vec<(Place, f64)>> {
    let values = values.read(if values.is_null() { 0 } else { points.len() }, "the values")?;
    Ok(points.into_iter().zip(values.iter().copied().chain(std::iter::repeat(0.0))).collect())
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_sliced_search(
    grid: Option<&waystar_grid>,
    start: waystar_cell,
    goals: Array<waystar_cell>,
    count: usize,
    options: Option<&waystar_options>,
    search: Out<Option<Box<waystar_sliced_search>>>,
) -> waystar_code {
    make(search, || {
        let request = checked(options, Use::GridPath)?.grid.clone();
        let ends = (start.into(), goals.places(count, "the goals")?);
        Ok(waystar_sliced_search {
            sliced: request.query(read(grid)?, ends.0, &ends.1)?.sliced()?,
            request,
            ends,
        })
    })
}

/// Searches on for so many expansions. The result is NULL until the search has ended.
#[unsafe(no_mangle)]
extern "C" fn waystar_sliced_search_resume(
    search: Option<&mut waystar_sliced_search>,
    grid: Option<&waystar_grid>,
    expansions: u64,
    result: Out<Option<Box<waystar_result>>>,
) -> waystar_code {
    give(result, || {
        let (waystar_sliced_search { sliced, request, ends }, grid) =
            (given(search, "the search")?, read(grid)?);
        sliced.catch_up(grid)?;
        let Some(outcome) = sliced.resume(grid, expansions)? else { return Ok(None) };
        Ok(Some(Box::new(
            request.finish(grid, &request.query(grid, ends.0, &ends.1)?, outcome)?.into(),
        )))
    })
}

/// The way to the cell that has come nearest so far.
#[unsafe(no_mangle)]
extern "C" fn waystar_sliced_search_best_path(
    search: Option<&waystar_sliced_search>,
    path: Out<Option<Box<waystar_cells>>>,
) -> waystar_code {
    make(path, || Ok(waystar_cells(given(search, "the search")?.sliced.best_path())))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_sliced_search_free(search: Option<Box<waystar_sliced_search>>) {
    drop(search);
}

fn build_field(
    grid: Option<&waystar_grid>,
    points: &[(Cell, f64)],
    leads_to_points: bool,
    sliced: bool,
    options: Option<&waystar_options>,
) -> Result<waystar_field> {
    let query =
        checked(options, Use::GridField)?.grid.field(read(grid)?, points, leads_to_points)?;
    Ok(waystar_field(if sliced { query.sliced() } else { query.run() }?))
}

/// The cost of every cell to the nearest of the goals, whose starting values may be NULL. In a
/// sliced field no cell has a cost until it is resumed.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_field_to(
    grid: Option<&waystar_grid>,
    goals: Array<waystar_cell>,
    values: Array<f64>,
    count: usize,
    sliced: bool,
    options: Option<&waystar_options>,
    field: Out<Option<Box<waystar_field>>>,
) -> waystar_code {
    make(field, || {
        let goals = valued(goals.places(count, "the goals")?, &values)?;
        build_field(grid, &goals, true, sliced, options)
    })
}

/// The same from the nearest of the starts.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_field_from(
    grid: Option<&waystar_grid>,
    starts: Array<waystar_cell>,
    values: Array<f64>,
    count: usize,
    sliced: bool,
    options: Option<&waystar_options>,
    field: Out<Option<Box<waystar_field>>>,
) -> waystar_code {
    make(field, || {
        let starts = valued(starts.places(count, "the starts")?, &values)?;
        build_field(grid, &starts, false, sliced, options)
    })
}

/// Builds it, or repairs it after edits, for so many expansions; UINT64_MAX goes to the end.
#[unsafe(no_mangle)]
extern "C" fn waystar_field_resume(
    field: Option<&mut waystar_field>,
    grid: Option<&waystar_grid>,
    expansions: u64,
    is_complete: Out<bool>,
) -> waystar_code {
    give(is_complete, || {
        let (field, grid) = (&mut given(field, "the field")?.0, read(grid)?);
        field.catch_up(grid)?;
        Ok(field.resume(grid, expansions)?)
    })
}

/// INFINITY where there is no way.
#[unsafe(no_mangle)]
extern "C" fn waystar_field_cost(field: Option<&waystar_field>, cell: waystar_cell) -> f64 {
    field.and_then(|field| field.0.cost(cell)).unwrap_or(f64::INFINITY)
}

/// The next cell towards the points, or the cell itself where there is none.
#[unsafe(no_mangle)]
extern "C" fn waystar_field_next_step(
    field: Option<&waystar_field>,
    cell: waystar_cell,
) -> waystar_cell {
    field.and_then(|field| field.0.next_step(cell)).map_or(cell, Into::into)
}

/// Which of the points is nearest, or -1.
#[unsafe(no_mangle)]
extern "C" fn waystar_field_source(field: Option<&waystar_field>, cell: waystar_cell) -> i64 {
    field.and_then(|field| field.0.source(cell)).map_or(-1, |source| source as i64)
}

/// The steps from a cell, best first, for a unit whose best one is taken.
#[unsafe(no_mangle)]
extern "C" fn waystar_field_steps(
    field: Option<&waystar_field>,
    grid: Option<&waystar_grid>,
    cell: waystar_cell,
    steps: Out<Option<Box<waystar_cells>>>,
) -> waystar_code {
    make(steps, || {
        let steps = given(field, "the field")?.0.steps(read(grid)?, cell)?;
        Ok(waystar_cells(steps.into_iter().map(|(cell, _)| cell).collect()))
    })
}

/// Writes the cost of every cell, row after row.
#[unsafe(no_mangle)]
extern "C" fn waystar_field_costs(
    field: Option<&waystar_field>,
    grid: Option<&waystar_grid>,
    costs: Buffer<f64>,
    room: usize,
) -> waystar_code {
    guard(|| {
        let (field, grid) = (&given(field, "the field")?.0, read(grid)?);
        let cost = |at: u32| field.cost(((at % grid.width()) as i32, (at / grid.width()) as i32));
        costs.fill(
            room,
            (0..grid.width() * grid.height()).map(|at| cost(at).unwrap_or(f64::INFINITY)).collect(),
        )
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_field_free(field: Option<Box<waystar_field>>) {
    drop(field);
}
