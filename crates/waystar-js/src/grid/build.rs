//! Making a grid, and its index.

use waystar::Monitor;
use waystar::grid::{Frame, Grid};

use crate::bridge::{Failure, Give, Kept, Result, Settings, Value};
use crate::{maps, rules};

export!("grids", "grid": new, from_cells, from_occupancy, from_bytes, copy, prepare);

fn sides(width: Value, height: Value) -> Result<[u32; 2]> {
    Ok([width.size("the width")?, height.size("the height")?])
}

fn new([width, height, settings]: [Value; 3]) -> Result<impl Give> {
    let [width, height] = sides(width, height)?;
    finish(Grid::new(width, height)?, settings)
}

fn from_cells([width, height, data, settings]: [Value; 4]) -> Result<impl Give> {
    let [width, height] = sides(width, height)?;
    let grid = match data {
        Value::Numbers(costs) => Grid::from_costs(width, height, costs),
        _ => {
            let terrain = maps::terrains(data, &[width, height])?;
            Grid::from_fn(width, height, |at| {
                terrain(at.y as usize * width as usize + at.x as usize)
            })
        }
    };
    finish(grid?, settings)
}

fn from_occupancy([width, height, data, settings]: [Value; 4]) -> Result<impl Give> {
    let [width, height] = sides(width, height)?;
    finish(Grid::from_occupancy(width, height, &data.integers("the occupancy")?)?, settings)
}

fn from_bytes([bytes, settings]: [Value; 2]) -> Result<impl Give> {
    finish(Grid::from_bytes(&bytes.bytes("a saved grid")?)?, settings)
}

fn copy([grid, settings]: [Value; 2]) -> Result<impl Give> {
    finish(grid.handle::<Grid>()?.read()?.clone(), settings)
}

fn finish(mut grid: Grid, settings: Value) -> Result<impl Give> {
    settle(&mut grid, Settings::new(settings)?)?;
    grid.agent(grid.rules())?;
    Ok(made(grid))
}

/// What the class in JavaScript is made from.
pub fn made(grid: Grid) -> impl Give {
    record! { size: [grid.width(), grid.height()].map(f64::from), handle: Kept(grid) }
}

/// Gives a grid the rules, the world and the frame that the options name. No other may be left.
pub fn settle(grid: &mut Grid, mut settings: Settings) -> Result {
    let size = settings.take("cellSize", |size, name| match size {
        Value::Number(side) => Ok([side; 2]),
        _ => size.pair(name),
    })?;
    let (origin, yaw) =
        (settings.take("origin", Value::point)?, settings.take("yaw", Value::number)?);
    let has_frame = size.is_some() || origin.is_some() || yaw.is_some();
    match settings.take("transform", Value::exactly)? {
        Some(_) if has_frame => {
            return Err(Failure::invalid(
                "give a transform, or cellSize, origin and yaw, not both",
            ));
        }
        Some(transform) => grid.set_transform(transform)?,
        None if has_frame => {
            let (old, [width, height]) = (grid.frame(), size.unwrap_or(grid.cell_size()));
            let origin = origin.or(old.map(Frame::origin)).unwrap_or_default();
            grid.set_frame(Some(Frame::new(
                width,
                origin,
                yaw.or(old.map(Frame::yaw)).unwrap_or(0.0),
            )?));
            grid.set_cell_size(width, height)?;
        }
        None => {}
    }
    grid.set_hex(settings.take("hex", Value::choice)?.or(grid.hex()))?;
    grid.set_wrap(settings.take("wrap", Value::choice)?.or(grid.wrap()))?;
    settings.take("exits", Value::integers)?.map(|exits| grid.set_exits(&exits)).transpose()?;
    settings.take("elevation", Value::numbers)?.map(|it| grid.set_elevation(&it)).transpose()?;
    grid.set_rules(rules::only(grid.rules(), settings)?);
    Ok(())
}

fn prepare([grid, settings]: [Value; 2]) -> Result {
    let mut settings = Settings::new(settings)?;
    let (budget, is_any_angle) =
        (settings.take("budget", Value::count)?, settings.flag("anyAngle")?);
    settings.finish()?;
    let (grid, monitor) = (grid.handle::<Grid>()?, &Monitor::new());
    let grid = &mut *grid.write()?;
    match budget {
        _ if is_any_angle => waystar_request::any_angle::prepare(grid, budget, monitor)?,
        Some(bytes) => grid.prepare_within(bytes, monitor)?,
        None => grid.prepare()?,
    }
    Ok(())
}
