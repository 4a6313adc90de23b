//! A grid's barriers, heights and hexagons.

use waystar::grid::{Cell, Grid, Hex, Tiling};

use crate::bridge::{Failure, Give, Name, Place, Result, Value};

export!("grids", "grid": layout, add_barrier, add_one_way, remove_barrier, set_exits, exits);
export!("grids", "grid": set_elevation, set_elevation_at, elevation);
export!("grids", "grid": to_axial, from_axial, to_pixel, from_pixel);

fn layout([grid]: [Value; 1]) -> Result<impl Give> {
    let grid = grid.handle::<Grid>()?;
    let grid = grid.read()?;
    let (hex, wrap, size, frame) =
        (grid.hex(), grid.wrap(), grid.cell_size(), grid.frame().copied());
    Ok(record! {
        hex: hex.map(|hex| Name(hex.name())),
        wrap: wrap.map(|wrap| Name(wrap.name())),
        cellSize: size,
        origin: frame.map(|frame| frame.origin()),
        yaw: frame.map(|frame| frame.yaw()),
    })
}

fn between(
    [grid, one, other]: [Value; 3],
    edit: fn(&mut Grid, Cell, Cell) -> std::result::Result<(), waystar::Error>,
) -> Result {
    let (one, other) = (Cell::one(one, "a cell")?, Cell::one(other, "a cell")?);
    Ok(edit(&mut *grid.handle::<Grid>()?.write()?, one, other)?)
}

fn add_barrier(given: [Value; 3]) -> Result {
    between(given, Grid::add_barrier)
}

fn add_one_way(given: [Value; 3]) -> Result {
    between(given, Grid::add_one_way)
}

fn remove_barrier(given: [Value; 3]) -> Result {
    between(given, Grid::remove_barrier)
}

fn set_exits([grid, exits]: [Value; 2]) -> Result {
    Ok(grid.handle::<Grid>()?.write()?.set_exits(&exits.integers("the exits")?)?)
}

fn exits([grid]: [Value; 1]) -> Result<impl Give> {
    Ok(grid.handle::<Grid>()?.read()?.exits())
}

fn set_elevation([grid, heights]: [Value; 2]) -> Result {
    Ok(grid.handle::<Grid>()?.write()?.set_elevation(&heights.numbers("the heights")?)?)
}

fn set_elevation_at([grid, cell, height]: [Value; 3]) -> Result {
    let (cell, height) = (Cell::one(cell, "the cell")?, height.number("the height")?);
    Ok(grid.handle::<Grid>()?.write()?.set_elevation_at(cell, height)?)
}

fn elevation([grid]: [Value; 1]) -> Result<impl Give> {
    Ok(grid.handle::<Grid>()?.read()?.elevation())
}

fn hexagons(grid: &Value) -> Result<Hex> {
    let hex = grid.handle::<Grid>()?.read()?.hex();
    hex.ok_or_else(|| Failure::invalid("this grid's cells are no hexagons; make it with { hex }"))
}

fn to_axial([grid, cell]: [Value; 2]) -> Result<impl Give> {
    Ok(Cell::from(hexagons(&grid)?.to_axial(Cell::one(cell, "the cell")?)))
}

fn from_axial([grid, axial]: [Value; 2]) -> Result<impl Give> {
    Ok(hexagons(&grid)?.from_axial(Cell::one(axial, "the axial pair")?.into()))
}

/// Where pixels are measured.
enum Plane {
    Level(Tiling),
    Hexagons(Hex, f64),
}

fn plane(grid: &Value, spacing: Value) -> Result<Plane> {
    match (spacing, grid.handle::<Grid>()?.read()?.tiling()) {
        (Value::Number(spacing), _) if spacing > 0.0 => {
            Ok(Plane::Hexagons(hexagons(grid)?, spacing))
        }
        (Value::Nothing, Some(&tiling)) => Ok(Plane::Level(tiling)),
        _ => Err(Failure::invalid(
            "only a Tiled or LDtk level has pixels of its own; hexagons need a spacing above 0",
        )),
    }
}

fn to_pixel([grid, cell, spacing]: [Value; 3]) -> Result<impl Give> {
    let cell = Cell::one(cell, "the cell")?;
    Ok(match plane(&grid, spacing)? {
        Plane::Level(tiling) => tiling.to_pixel(cell),
        Plane::Hexagons(hex, spacing) => hex.to_pixel(cell, spacing),
    })
}

fn from_pixel([grid, pixel, spacing]: [Value; 3]) -> Result<impl Give> {
    let pixel = pixel.point("the pixel")?;
    if !pixel.iter().all(|it| it.is_finite()) {
        return Err(Value::Point(pixel).wrong("the pixel", "finite"));
    }
    Ok(match plane(&grid, spacing)? {
        Plane::Level(tiling) => tiling.to_cell(pixel),
        Plane::Hexagons(hex, spacing) => hex.from_pixel(pixel, spacing),
    })
}
