//! What robots and units ask about their surroundings.

use waystar::grid::{Cell, Grid, Point};

use super::agent::ask;
use crate::bridge::{Failure, Give, List, Place, Result, Value};

export!("grids", "grid": can_see, can_follow, visible_from, standing_room, wall_distances);
export!("grids", "grid": set_occupancy, poses, to_cell, to_point, to_world);

fn can_see([grid, from, to, settings]: [Value; 4]) -> Result<impl Give> {
    let (from, to) = (Cell::one(from, "an end")?, Cell::one(to, "an end")?);
    ask(grid, settings, |agent| agent.can_see(from, to))
}

fn can_follow([grid, points, settings]: [Value; 3]) -> Result<impl Give> {
    let points = Cell::many(points, "a point")?;
    ask(grid, settings, |agent| agent.can_follow(&points))
}

fn visible_from([grid, cell, radius, settings]: [Value; 4]) -> Result<impl Give> {
    let (cell, radius) = (Cell::one(cell, "the cell")?, radius.number("the radius")?);
    Ok(List(ask(grid, settings, |agent| agent.visible_from(cell, radius))??))
}

fn standing_room([grid, settings]: [Value; 2]) -> Result<impl Give> {
    ask(grid, settings, |agent| Vec::from_iter(agent.standing_room().into_iter().map(u8::from)))
}

fn wall_distances([grid, settings]: [Value; 2]) -> Result<impl Give> {
    Ok(ask(grid, settings, |agent| agent.wall_distances())??)
}

fn set_occupancy([grid, cells, occupancy]: [Value; 3]) -> Result {
    let (cells, values) = (Cell::many(cells, "a cell")?, occupancy.integers("the occupancy")?);
    if cells.len() != values.len() {
        let message = format!("there are {} cells but {} values", cells.len(), values.len());
        return Err(Failure::invalid(message));
    }
    Ok(grid.handle::<Grid>()?.write()?.set_occupancy(cells.into_iter().zip(values))?)
}

fn poses([grid, points, spacing]: [Value; 3]) -> Result<impl Give> {
    let (points, spacing) = (Point::many(points, "a point")?, spacing.number("the spacing")?);
    let poses = grid.handle::<Grid>()?.read()?.poses(points, spacing)?.into_iter();
    Ok(List(poses.map(|it| record! { x: it.position[0], y: it.position[1], heading: it.heading })))
}

fn to_cell([grid, point]: [Value; 2]) -> Result<impl Give> {
    Ok(grid.handle::<Grid>()?.read()?.to_cell(point.point("the point")?)?)
}

fn to_point([grid, point]: [Value; 2]) -> Result<impl Give> {
    Ok(grid.handle::<Grid>()?.read()?.to_point(point.point("the point")?)?)
}

fn to_world([grid, point]: [Value; 2]) -> Result<impl Give> {
    Ok(grid.handle::<Grid>()?.read()?.point_to_world(Point::one(point, "the point")?))
}
