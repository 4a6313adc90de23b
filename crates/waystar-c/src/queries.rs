//! What is asked of a grid.

use waystar::Monitor;
use waystar::grid::Agent;
use waystar_request::Verdict;

use crate::code::{Result, give, guard, make, waystar_code};
use crate::grid::{read, waystar_grid};
use crate::options::{Use, checked, waystar_options};
use crate::places::{waystar_cell, waystar_cells, waystar_point};
use crate::pointers::{Array, Buffer, Out};
use crate::result::waystar_result;
use crate::rules::waystar_rules;

pub fn agent<'a>(
    grid: Option<&'a waystar_grid>,
    rules: Option<&waystar_rules>,
) -> Result<Agent<'a>> {
    let grid = read(grid)?;
    Ok(grid.agent(rules.map_or(grid.rules(), |rules| &rules.0))?)
}

/// Finds a cheapest path.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_find_path(
    grid: Option<&waystar_grid>,
    from_x: i32,
    from_y: i32,
    to_x: i32,
    to_y: i32,
    options: Option<&waystar_options>,
    result: Out<Option<Box<waystar_result>>>,
) -> waystar_code {
    make(result, || {
        let request = &checked(options, Use::GridPath)?.grid;
        Ok(request.answer(read(grid)?, (from_x, from_y).into(), &[(to_x, to_y).into()])?.into())
    })
}

/// The same to the cheapest of several goals.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_find_path_to_any(
    grid: Option<&waystar_grid>,
    start: waystar_cell,
    goals: Array<waystar_cell>,
    count: usize,
    options: Option<&waystar_options>,
    result: Out<Option<Box<waystar_result>>>,
) -> waystar_code {
    make(result, || {
        let request = &checked(options, Use::GridPath)?.grid;
        Ok(request.answer(read(grid)?, start.into(), &goals.places(count, "the goals")?)?.into())
    })
}

/// Finds the shortest line through the plane, at any angle, to the nearest of the goals.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_find_any_angle_path(
    grid: Option<&waystar_grid>,
    start: waystar_point,
    goals: Array<waystar_point>,
    count: usize,
    options: Option<&waystar_options>,
    result: Out<Option<Box<waystar_result>>>,
) -> waystar_code {
    make(result, || {
        let lines = checked(options, Use::GridPath)?.grid.any_angle(read(grid)?)?;
        let line = lines.find_path_to_any(start, &goals.places(count, "the goals")?)?;
        let mut result = waystar_result::new(Verdict::of(&line));
        result.points = line.into_best_path();
        Ok(result)
    })
}

/// Writes a row for each start, with its cost to each goal. Here and below, NULL rules are the
/// grid's own, and `room` must be the length of the answer.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_cost_matrix(
    grid: Option<&waystar_grid>,
    starts: Array<waystar_cell>,
    start_count: usize,
    goals: Array<waystar_cell>,
    goal_count: usize,
    rules: Option<&waystar_rules>,
    costs: Buffer<f64>,
    room: usize,
) -> waystar_code {
    guard(|| {
        let (starts, goals) =
            (starts.places(start_count, "the starts")?, goals.places(goal_count, "the goals")?);
        costs.fill(room, agent(grid, rules)?.cost_matrix(starts, goals, &Monitor::new())?.concat())
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_can_stand(
    grid: Option<&waystar_grid>,
    cell: waystar_cell,
    rules: Option<&waystar_rules>,
    answer: Out<bool>,
) -> waystar_code {
    give(answer, || Ok(agent(grid, rules)?.can_stand(cell)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_can_see(
    grid: Option<&waystar_grid>,
    from: waystar_cell,
    to: waystar_cell,
    rules: Option<&waystar_rules>,
    answer: Out<bool>,
) -> waystar_code {
    give(answer, || Ok(agent(grid, rules)?.can_see(from, to)))
}

/// The place of the first cell that the agent cannot stand on or step to, or else `count`.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_first_blocked(
    grid: Option<&waystar_grid>,
    path: Array<waystar_cell>,
    count: usize,
    rules: Option<&waystar_rules>,
    place: Out<usize>,
) -> waystar_code {
    give(place, || {
        Ok(agent(grid, rules)?.first_blocked(&path.places(count, "the path")?).unwrap_or(count))
    })
}

/// The cells in sight, and the walls beside them.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_visible_from(
    grid: Option<&waystar_grid>,
    cell: waystar_cell,
    radius: f64,
    rules: Option<&waystar_rules>,
    cells: Out<Option<Box<waystar_cells>>>,
) -> waystar_code {
    make(cells, || Ok(waystar_cells(agent(grid, rules)?.visible_from(cell, radius)?)))
}

/// Writes 1 for each cell where the agent fits, and else 0.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_standing_room(
    grid: Option<&waystar_grid>,
    rules: Option<&waystar_rules>,
    fits: Buffer<u8>,
    room: usize,
) -> waystar_code {
    guard(|| {
        fits.fill(room, agent(grid, rules)?.standing_room().into_iter().map(u8::from).collect())
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_wall_distances(
    grid: Option<&waystar_grid>,
    rules: Option<&waystar_rules>,
    distances: Buffer<f64>,
    room: usize,
) -> waystar_code {
    guard(|| distances.fill(room, agent(grid, rules)?.wall_distances()?))
}

/// Places for a group: the cells with the cheapest way to a goal, on which no two agents touch.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_places_near(
    grid: Option<&waystar_grid>,
    goal: waystar_cell,
    count: usize,
    options: Option<&waystar_options>,
    cells: Out<Option<Box<waystar_cells>>>,
) -> waystar_code {
    make(cells, || {
        let query = checked(options, Use::GridField)?.grid.field(
            read(grid)?,
            &[(goal.into(), 0.0)],
            true,
        )?;
        Ok(waystar_cells(query.places_near(count)?))
    })
}
