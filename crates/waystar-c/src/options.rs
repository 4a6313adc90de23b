//! What a query asks besides its ends.

use std::sync::LazyLock;

use waystar::Options;
use waystar::voxel::Voxel;
use waystar_request::grid::{Request, avoiding};

use crate::code::waystar_code::WAYSTAR_UNSUPPORTED;
use crate::code::{Failure, Result, given, guard, make, waystar_code};
use crate::places::{waystar_cell, waystar_voxel};
use crate::pointers::{Array, Out, Text};
use crate::rules::waystar_rules;

/// What a query asks besides its ends. Every call takes NULL for the defaults, and refuses an
/// option that it cannot honour. Setters copy what they are given.
#[derive(Default)]
pub struct waystar_options {
    pub grid: Request,
    pub voxels: Vec<Voxel>,
    pub nodes: Vec<u32>,
    pub arcs: Vec<usize>,
}

/// What kind of call is given the options.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    GridPath,
    GridField,
    VolumePath,
    VolumeField,
    Graph,
}

/// The options, or the defaults, if the call can honour all of them.
#[inline]
pub fn checked(options: Option<&waystar_options>, call: Use) -> Result<&waystar_options> {
    use Use::*;
    static PLAIN: LazyLock<waystar_options> = LazyLock::new(waystar_options::default);
    let Some(options @ waystar_options { grid, .. }) = options else { return Ok(&PLAIN) };
    let (on_grids, on_maps) =
        (&[GridPath, GridField][..], &[GridPath, GridField, VolumePath, VolumeField][..]);
    let asked = [
        ("rules", grid.rules.is_some(), on_maps),
        ("avoid", grid.avoid.is_some(), on_grids),
        ("ignore_own_cells", grid.ignores_own_cells, on_grids),
        ("extra_costs", grid.extra_costs.is_some(), on_grids),
        ("zones", grid.zones.is_some(), on_grids),
        ("within", grid.within.is_some(), on_maps),
        ("in_sight", grid.in_sight, on_grids),
        ("from_footprint", grid.from_footprint, on_grids),
        ("snap", grid.snap.is_some(), &[GridPath]),
        ("facing", grid.facing.is_some(), &[GridPath]),
        ("best_effort", grid.best_effort, &[GridPath]),
        ("smooth", grid.smooth, &[GridPath]),
        ("nearest", grid.nearest, &[GridPath, VolumePath]),
        ("avoid_voxels", !options.voxels.is_empty(), &[VolumePath, VolumeField]),
        ("avoid_nodes", !options.nodes.is_empty(), &[Graph]),
        ("avoid_arcs", !options.arcs.is_empty(), &[Graph]),
    ];
    match asked.into_iter().find(|(_, is_set, calls)| *is_set && !calls.contains(&call)) {
        Some((name, ..)) => {
            Err(Failure(WAYSTAR_UNSUPPORTED, format!("this call cannot take the option {name}")))
        }
        None => Ok(options),
    }
}

fn set<T>(
    options: Option<&mut waystar_options>,
    field: fn(&mut waystar_options) -> &mut T,
    value: impl FnOnce() -> Result<T>,
) -> waystar_code {
    guard(|| {
        *field(given(options, "the options")?) = value()?;
        Ok(())
    })
}

fn search(
    options: Option<&mut waystar_options>,
    change: impl FnOnce(Options) -> Result<Options>,
) -> waystar_code {
    let old = options.as_ref().map(|it| it.grid.options.clone());
    set(options, |it| &mut it.grid.options, || change(given(old, "the options")?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_new(options: Out<Option<Box<waystar_options>>>) -> waystar_code {
    make(options, || Ok(waystar_options::default()))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_free(options: Option<Box<waystar_options>>) {
    drop(options);
}

/// In place of the map's own, unless they are NULL.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_rules(
    options: Option<&mut waystar_options>,
    rules: Option<&waystar_rules>,
) -> waystar_code {
    set(options, |it| &mut it.grid.rules, || Ok(rules.map(|rules| rules.0.clone())))
}

/// As the command names it: "auto" (the default), "astar", "dijkstra", "jps" and so on.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_algorithm(
    options: Option<&mut waystar_options>,
    name: Text,
) -> waystar_code {
    search(options, |it| Ok(it.algorithm(name.parse()?)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_heuristic(
    options: Option<&mut waystar_options>,
    name: Text,
) -> waystar_code {
    search(options, |it| Ok(it.heuristic(name.parse()?)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_heuristic_weight(
    options: Option<&mut waystar_options>,
    weight: f64,
) -> waystar_code {
    search(options, |it| Ok(it.heuristic_weight(weight)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_tie_break(
    options: Option<&mut waystar_options>,
    name: Text,
) -> waystar_code {
    search(options, |it| Ok(it.tie_break(name.parse()?)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_max_expansions(
    options: Option<&mut waystar_options>,
    expansions: u64,
) -> waystar_code {
    search(options, |it| Ok(it.max_expansions(expansions)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_max_cost(
    options: Option<&mut waystar_options>,
    cost: f64,
) -> waystar_code {
    search(options, |it| Ok(it.max_cost(cost)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_max_memory(
    options: Option<&mut waystar_options>,
    bytes: u64,
) -> waystar_code {
    search(options, |it| Ok(it.max_memory(bytes)))
}

/// Goes as near as it can to a goal that it cannot reach.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_nearest(
    options: Option<&mut waystar_options>,
    wanted: bool,
) -> waystar_code {
    set(options, |it| &mut it.grid.nearest, || Ok(wanted))
}

/// Adds waypoints to the result.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_smooth(
    options: Option<&mut waystar_options>,
    wanted: bool,
) -> waystar_code {
    set(options, |it| &mut it.grid.smooth, || Ok(wanted))
}

/// A search that a limit stops gives the path that came nearest.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_best_effort(
    options: Option<&mut waystar_options>,
    wanted: bool,
) -> waystar_code {
    set(options, |it| &mut it.grid.best_effort, || Ok(wanted))
}

/// Moves a blocked end to the nearest cell this near where the agent fits. 0 moves none.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_snap(
    options: Option<&mut waystar_options>,
    range: f64,
) -> waystar_code {
    set(options, |it| &mut it.grid.snap, || Ok((range != 0.0).then_some(range)))
}

/// With a turn cost, the heading at the start: "north", "south-east" and so on, or NULL.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_facing(
    options: Option<&mut waystar_options>,
    heading: Text,
) -> waystar_code {
    set(options, |it| &mut it.grid.facing, || heading.choice())
}

/// Any cell this near a goal will do. With 0, only the goal will.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_within(
    options: Option<&mut waystar_options>,
    range: f64,
) -> waystar_code {
    set(options, |it| &mut it.grid.within, || Ok((range != 0.0).then_some(range)))
}

/// That cell must also see the goal.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_in_sight(
    options: Option<&mut waystar_options>,
    wanted: bool,
) -> waystar_code {
    set(options, |it| &mut it.grid.in_sight, || Ok(wanted))
}

/// That range is measured from the whole agent.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_from_footprint(
    options: Option<&mut waystar_options>,
    wanted: bool,
) -> waystar_code {
    set(options, |it| &mut it.grid.from_footprint, || Ok(wanted))
}

/// Walls for the query only, unless they are its start or goal.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_avoid(
    options: Option<&mut waystar_options>,
    cells: Array<waystar_cell>,
    count: usize,
) -> waystar_code {
    set(options, |it| &mut it.grid.avoid, || Ok(avoiding(&cells.places(count, "the cells")?)))
}

/// Leaves out of those all that the agent covers at its start.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_ignore_own_cells(
    options: Option<&mut waystar_options>,
    wanted: bool,
) -> waystar_code {
    set(options, |it| &mut it.grid.ignores_own_cells, || Ok(wanted))
}

/// Cells that end a move.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_zones(
    options: Option<&mut waystar_options>,
    cells: Array<waystar_cell>,
    count: usize,
) -> waystar_code {
    set(options, |it| &mut it.grid.zones, || Ok(avoiding(&cells.places(count, "the cells")?)))
}

/// What each step into these cells costs on top.
#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_extra_costs(
    options: Option<&mut waystar_options>,
    cells: Array<waystar_cell>,
    costs: Array<f64>,
    count: usize,
) -> waystar_code {
    set(
        options,
        |it| &mut it.grid.extra_costs,
        || {
            let costs = costs.read(count, "the costs")?.iter().copied();
            let pairs = cells.places(count, "the cells")?.into_iter().zip(costs);
            Ok((count > 0).then(|| pairs.collect()))
        },
    )
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_avoid_voxels(
    options: Option<&mut waystar_options>,
    voxels: Array<waystar_voxel>,
    count: usize,
) -> waystar_code {
    set(options, |it| &mut it.voxels, || voxels.places(count, "the voxels"))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_avoid_nodes(
    options: Option<&mut waystar_options>,
    nodes: Array<u32>,
    count: usize,
) -> waystar_code {
    set(options, |it| &mut it.nodes, || Ok(nodes.read(count, "the nodes")?.into()))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_options_set_avoid_arcs(
    options: Option<&mut waystar_options>,
    arcs: Array<usize>,
    count: usize,
) -> waystar_code {
    set(options, |it| &mut it.arcs, || Ok(arcs.read(count, "the arcs")?.into()))
}
