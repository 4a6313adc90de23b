//! A grid's shape, links, barriers, heights and frame.

use waystar::grid::{Frame, Link, Point};
use waystar_request::With;

use crate::code::{Result, give, waystar_code};
use crate::grid::{edit, read, waystar_grid};
use crate::places::{waystar_cell, waystar_point};
use crate::pointers::{Array, Out, Text};

pub fn link<End: Copy>(
    [from, to]: [End; 2],
    cost: f64,
    is_one_way: bool,
    kind: &Text,
) -> Result<Link<End>> {
    let link = if is_one_way { Link::one_way(from, to, cost) } else { Link::new(from, to, cost) };
    Ok(link.with(kind.optional("the kind")?, Link::of_kind))
}

/// "odd-r", "even-r", "odd-q" or "even-q", or NULL for squares.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_hex(grid: Option<&mut waystar_grid>, layout: Text) -> waystar_code {
    edit(grid, |grid| Ok(grid.set_hex(layout.choice()?)?))
}

/// The edges that meet: "x", "y", "xy" or NULL.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_wrap(grid: Option<&mut waystar_grid>, axes: Text) -> waystar_code {
    edit(grid, |grid| Ok(grid.set_wrap(axes.choice()?)?))
}

/// A portal, ladder or jump, whose whole price is `cost`. Its kind may be NULL.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_add_link(
    grid: Option<&mut waystar_grid>,
    from: waystar_cell,
    to: waystar_cell,
    cost: f64,
    one_way: bool,
    kind: Text,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.add_link(link([from.into(), to.into()], cost, one_way, &kind)?)?))
}

/// Removes every link between two cells.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_remove_links(
    grid: Option<&mut waystar_grid>,
    one: waystar_cell,
    other: waystar_cell,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.remove_links(one, other).map(drop)?))
}

/// A thin wall between two cells that share a side.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_add_barrier(
    grid: Option<&mut waystar_grid>,
    one: waystar_cell,
    other: waystar_cell,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.add_barrier(one, other)?))
}

/// The same, but it lets through the step from the first to the second.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_add_one_way(
    grid: Option<&mut waystar_grid>,
    from: waystar_cell,
    to: waystar_cell,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.add_one_way(from, to)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_remove_barrier(
    grid: Option<&mut waystar_grid>,
    one: waystar_cell,
    other: waystar_cell,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.remove_barrier(one, other)?))
}

/// Replaces all barriers. Each cell has a bit for each side by which it can be left: north 1, east 2,
/// south 4 and west 8, and for hexagons 16 to 128 from north-east clockwise.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_exits(
    grid: Option<&mut waystar_grid>,
    exits: Array<u8>,
    count: usize,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.set_exits(exits.read(count, "the exits")?)?))
}

/// A height for each cell, row after row.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_elevation(
    grid: Option<&mut waystar_grid>,
    heights: Array<f64>,
    count: usize,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.set_elevation(heights.read(count, "the heights")?)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_elevation_at(
    grid: Option<&mut waystar_grid>,
    cell: waystar_cell,
    height: f64,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.set_elevation_at(cell, height)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_cell_size(
    grid: Option<&mut waystar_grid>,
    width: f64,
    height: f64,
) -> waystar_code {
    edit(grid, |grid| Ok(grid.set_cell_size(width, height)?))
}

/// Places the grid in the world by its bottom-left corner. Costs are then in the world's units.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_frame(
    grid: Option<&mut waystar_grid>,
    cell_size: f64,
    origin: waystar_point,
    yaw: f64,
) -> waystar_code {
    edit(grid, |grid| {
        Ok(Frame::new(cell_size, [origin.x, origin.y], yaw).map(|it| grid.set_frame(Some(it)))?)
    })
}

/// The cell that holds a place in the world.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_to_cell(
    grid: Option<&waystar_grid>,
    place: waystar_point,
    cell: Out<waystar_cell>,
) -> waystar_code {
    give(cell, || Ok(read(grid)?.to_cell([place.x, place.y])?.into()))
}

/// Where a cell's centre, or any real point, lies in the world.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_to_world(
    grid: Option<&waystar_grid>,
    point: waystar_point,
    place: Out<waystar_point>,
) -> waystar_code {
    give(place, || Ok(Point::from(read(grid)?.point_to_world(point)).into()))
}
