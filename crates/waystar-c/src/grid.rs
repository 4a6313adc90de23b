//! Making, saving and changing a grid.

use std::io;

use waystar::Monitor;
use waystar::grid::{Grid, Map, Rules, Terrain};
use waystar_request::settled_zero;

use crate::code::waystar_code::{WAYSTAR_TOO_LARGE, WAYSTAR_UNPRICED_TERRAIN};
use crate::code::{Failure, Result, give, given, guard, make, waystar_code};
use crate::options::{Use, checked, waystar_options};
use crate::places::{waystar_cell, waystar_cells};
use crate::pointers::{Array, Out, Text};
use crate::read_options::{or_usual, waystar_read_options};
use crate::rules::waystar_rules;

/// A flat map of squares or hexagons.
pub struct waystar_grid(Map);

#[inline]
pub fn read(grid: Option<&waystar_grid>) -> Result<&Grid> {
    Ok(given(grid, "the grid")?.0.grid())
}

pub fn edit(
    grid: Option<&mut waystar_grid>,
    change: impl FnOnce(&mut Grid) -> Result,
) -> waystar_code {
    guard(|| change(given(grid, "the grid")?.0.grid_mut()))
}

/// How many cells a map of these sides has, before anything of that size is read.
pub fn cells_of(sides: &[u32]) -> Result<usize> {
    let cells = sides.iter().map(|&side| u128::from(side)).product::<u128>();
    let too_large = || Failure(WAYSTAR_TOO_LARGE, format!("a map cannot have {cells} cells"));
    (cells <= 1 << 28).then_some(cells as usize).ok_or_else(too_large)
}

/// The rules for a map that is about to be given these terrains, if they must change. A terrain
/// with no cost would make every later query fail, far from the mistake.
pub fn admit(
    rules: &Rules,
    cost_of: impl Fn(Terrain) -> Option<f64>,
    terrains: &[Terrain],
) -> Result<Option<Rules>> {
    match terrains.iter().find(|&&terrain| cost_of(terrain).is_none()) {
        Some(terrain) => {
            Err(Failure(WAYSTAR_UNPRICED_TERRAIN, format!("the rules give {terrain} no cost")))
        }
        None => Ok(settled_zero(rules, cost_of)),
    }
}

fn get_ready(grid: &mut Grid, terrains: &[Terrain]) -> Result {
    if let Some(rules) = admit(grid.rules(), |terrain| grid.cost_of(terrain), terrains)? {
        grid.set_rules(rules);
    }
    Ok(())
}

fn fill(grid: &mut Grid, [corner, opposite]: [waystar_cell; 2], terrain: Terrain) -> Result {
    get_ready(grid, &[terrain])?;
    Ok(grid.fill(corner, opposite, terrain)?)
}

/// All floor.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_new(
    width: u32,
    height: u32,
    grid: Out<Option<Box<waystar_grid>>>,
) -> waystar_code {
    make(grid, || Ok(waystar_grid(Map::new(Grid::new(width, height)?))))
}

/// From what it costs to enter each cell, row after row. INFINITY is a wall. Zero, negative numbers
/// and NaN are terrains that the rules must price before a query.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_from_costs(
    width: u32,
    height: u32,
    costs: Array<f64>,
    grid: Out<Option<Box<waystar_grid>>>,
) -> waystar_code {
    make(grid, || {
        let costs = costs.read(cells_of(&[width, height])?, "the costs")?;
        Ok(waystar_grid(Map::new(Grid::from_costs(width, height, costs.into())?)))
    })
}

/// From a sensor's values, top row first: 0 to 100, and -1 for unknown.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_from_occupancy(
    width: u32,
    height: u32,
    occupancy: Array<i8>,
    grid: Out<Option<Box<waystar_grid>>>,
) -> waystar_code {
    make(grid, || {
        let occupancy = occupancy.read(cells_of(&[width, height])?, "the occupancy")?;
        Ok(waystar_grid(Map::new(Grid::from_occupancy(width, height, occupancy)?)))
    })
}

/// Reads any map that the command reads, a prepared one included.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_load(
    path: Text,
    options: Option<&waystar_read_options>,
    grid: Out<Option<Box<waystar_grid>>>,
) -> waystar_code {
    make(grid, || Ok(waystar_grid(Map::load_with(path.read("the path")?, &or_usual(options))?)))
}

/// The same from memory, for a map that names no other file.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_from_bytes(
    bytes: Array<u8>,
    length: usize,
    options: Option<&waystar_read_options>,
    grid: Out<Option<Box<waystar_grid>>>,
) -> waystar_code {
    let open =
        |_: &_| Err(io::Error::other("only waystar_grid_load opens the files that a map names"));
    make(grid, || {
        Ok(waystar_grid(Map::from_bytes_with(
            bytes.read(length, "the bytes")?,
            &or_usual(options),
            open,
        )?))
    })
}

/// Writes the map with its rules, world and index, whole or not at all.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_save(grid: Option<&waystar_grid>, path: Text) -> waystar_code {
    guard(|| Ok(given(grid, "the grid")?.0.save(path.read("the path")?)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_copy(
    grid: Option<&waystar_grid>,
    copy: Out<Option<Box<waystar_grid>>>,
) -> waystar_code {
    make(copy, || Ok(waystar_grid(given(grid, "the grid")?.0.clone())))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_free(grid: Option<Box<waystar_grid>>) {
    drop(grid);
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_width(grid: Option<&waystar_grid>) -> u32 {
    grid.map_or(0, |grid| grid.0.grid().width())
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_height(grid: Option<&waystar_grid>) -> u32 {
    grid.map_or(0, |grid| grid.0.grid().height())
}

/// The start that its file marks, if any.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_start(
    grid: Option<&waystar_grid>,
    cells: Out<Option<Box<waystar_cells>>>,
) -> waystar_code {
    make(cells, || Ok(waystar_cells(given(grid, "the grid")?.0.start().into_iter().collect())))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_goals(
    grid: Option<&waystar_grid>,
    cells: Out<Option<Box<waystar_cells>>>,
) -> waystar_code {
    make(cells, || Ok(waystar_cells(given(grid, "the grid")?.0.goals().into())))
}

/// A copy of the grid's own rules.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_rules(
    grid: Option<&waystar_grid>,
    rules: Out<Option<Box<waystar_rules>>>,
) -> waystar_code {
    make(rules, || Ok(waystar_rules(read(grid)?.rules().clone())))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_rules(
    grid: Option<&mut waystar_grid>,
    rules: Option<&waystar_rules>,
) -> waystar_code {
    edit(grid, |grid| {
        let rules = &given(rules, "the rules")?.0;
        grid.agent(rules)?;
        grid.set_rules(rules.clone());
        Ok(())
    })
}

/// What a cell's terrain costs, with INFINITY for a wall and off the map.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_cost(
    grid: Option<&waystar_grid>,
    x: i32,
    y: i32,
    rules: Option<&waystar_rules>,
    cost: Out<f64>,
) -> waystar_code {
    give(cost, || Ok(crate::queries::agent(grid, rules)?.cost((x, y)).unwrap_or(f64::INFINITY)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set(
    grid: Option<&mut waystar_grid>,
    x: i32,
    y: i32,
    cost: f64,
) -> waystar_code {
    edit(grid, |grid| fill(grid, [waystar_cell { x, y }; 2], cost.into()))
}

/// Sets all the cells between two corners.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_fill(
    grid: Option<&mut waystar_grid>,
    corner: waystar_cell,
    opposite: waystar_cell,
    cost: f64,
) -> waystar_code {
    edit(grid, |grid| fill(grid, [corner, opposite], cost.into()))
}

/// The same with a named terrain, which each kind of agent can price in its own way.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_fill_terrain(
    grid: Option<&mut waystar_grid>,
    corner: waystar_cell,
    opposite: waystar_cell,
    terrain: Text,
) -> waystar_code {
    edit(grid, |grid| fill(grid, [corner, opposite], terrain.read("the terrain")?.into()))
}

/// Sets all of them, or none if one is wrong.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_many(
    grid: Option<&mut waystar_grid>,
    cells: Array<waystar_cell>,
    costs: Array<f64>,
    count: usize,
) -> waystar_code {
    edit(grid, |grid| {
        let terrains =
            Vec::from_iter(costs.read(count, "the costs")?.iter().map(|&cost| cost.into()));
        get_ready(grid, &terrains)?;
        Ok(grid.set_many(cells.read(count, "the cells")?.iter().copied().zip(terrains))?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_grid_set_occupancy(
    grid: Option<&mut waystar_grid>,
    cells: Array<waystar_cell>,
    occupancy: Array<i8>,
    count: usize,
) -> waystar_code {
    edit(grid, |grid| {
        let values = occupancy.read(count, "the occupancy")?.iter().copied();
        Ok(grid.set_occupancy(cells.read(count, "the cells")?.iter().copied().zip(values))?)
    })
}

/// Does the set-up that pays over so many queries with these options. It follows every edit.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_warm_up(
    grid: Option<&mut waystar_grid>,
    queries: usize,
    options: Option<&waystar_options>,
) -> waystar_code {
    edit(grid, |grid| Ok(checked(options, Use::GridPath)?.grid.warm_up(grid, queries)?))
}

/// Frees what that holds for some rules.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_release_rules(
    grid: Option<&mut waystar_grid>,
    rules: Option<&waystar_rules>,
) -> waystar_code {
    edit(grid, |grid| given(rules, "the rules").map(|rules| grid.release_rules(&rules.0)))
}

/// Builds an index for the grid's own rules, on all cores, and if asked one for lines too. It takes
/// at most `budget` bytes, or with 0 the usual amount. An edit drops it.
#[unsafe(no_mangle)]
extern "C" fn waystar_grid_prepare(
    grid: Option<&mut waystar_grid>,
    budget: u64,
    any_angle: bool,
) -> waystar_code {
    let (budget, monitor) = ((budget > 0).then_some(budget), &Monitor::new());
    edit(grid, |grid| match budget {
        _ if any_angle => Ok(waystar_request::any_angle::prepare(grid, budget, monitor)?),
        Some(bytes) => Ok(grid.prepare_within(bytes, monitor)?),
        None => Ok(grid.prepare()?),
    })
}
