//! Maps of three dimensions.

use waystar::Monitor;
use waystar::voxel::{Field, SlicedSearch, Volume, Voxel};
use waystar_request::voxel::Request;

use crate::code::{Result, give, given, guard, make, waystar_code};
use crate::grid::{admit, cells_of};
use crate::live::valued;
use crate::options::{Use, checked, waystar_options};
use crate::places::waystar_voxel;
use crate::pointers::{Array, Out, Text};
use crate::result::waystar_result;
use crate::rules::waystar_rules;
use crate::world::link;

/// A map of three dimensions. Its calls mean what those of a grid do.
pub struct waystar_volume(Volume);

/// A search in a volume that runs a little at a time.
pub struct waystar_volume_search {
    sliced: SlicedSearch,
    request: Request,
    ends: (Voxel, Vec<Voxel>),
}

/// The cost of every voxel, from or to the nearest of some points.
pub struct waystar_volume_field(Field);

fn read(volume: Option<&waystar_volume>) -> Result<&Volume> {
    Ok(&given(volume, "the volume")?.0)
}

fn edit(
    volume: Option<&mut waystar_volume>,
    change: impl FnOnce(&mut Volume) -> Result,
) -> waystar_code {
    guard(|| change(&mut given(volume, "the volume")?.0))
}

fn request(options: Option<&waystar_options>, call: Use) -> Result<Request> {
    let waystar_options { grid, voxels, .. } = checked(options, call)?;
    Ok(Request {
        rules: grid.rules.clone(),
        options: grid.options.clone(),
        avoid: voxels.clone(),
        within: grid.within,
        nearest: grid.nearest,
        trace: false,
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_new(
    width: u32,
    height: u32,
    depth: u32,
    volume: Out<Option<Box<waystar_volume>>>,
) -> waystar_code {
    make(volume, || Ok(waystar_volume(Volume::new(width, height, depth)?)))
}

/// Row after row, and floor after floor.
#[unsafe(no_mangle)]
extern "C" fn waystar_volume_from_costs(
    width: u32,
    height: u32,
    depth: u32,
    costs: Array<f64>,
    volume: Out<Option<Box<waystar_volume>>>,
) -> waystar_code {
    make(volume, || {
        let costs = costs.read(cells_of(&[width, height, depth])?, "the costs")?;
        Ok(waystar_volume(Volume::from_costs(width, height, depth, costs.into())?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_load(
    path: Text,
    volume: Out<Option<Box<waystar_volume>>>,
) -> waystar_code {
    make(volume, || Ok(waystar_volume(Volume::load(path.read("the path")?)?)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_save(volume: Option<&waystar_volume>, path: Text) -> waystar_code {
    guard(|| Ok(read(volume)?.save(path.read("the path")?)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_free(volume: Option<Box<waystar_volume>>) {
    drop(volume);
}

/// Its width, height and depth.
#[unsafe(no_mangle)]
extern "C" fn waystar_volume_size(volume: Option<&waystar_volume>) -> waystar_voxel {
    let sides = volume.map(|waystar_volume(it)| [it.width(), it.height(), it.depth()]);
    Voxel::from(sides.unwrap_or_default().map(|side| side as i32)).into()
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_set_rules(
    volume: Option<&mut waystar_volume>,
    rules: Option<&waystar_rules>,
) -> waystar_code {
    edit(volume, |volume| {
        let rules = &given(rules, "the rules")?.0;
        volume.agent(rules)?;
        volume.set_rules(rules.clone());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_fill(
    volume: Option<&mut waystar_volume>,
    corner: waystar_voxel,
    opposite: waystar_voxel,
    cost: f64,
) -> waystar_code {
    edit(volume, |volume| {
        if let Some(rules) = admit(volume.rules(), |it| volume.cost_of(it), &[cost.into()])? {
            volume.set_rules(rules);
        }
        Ok(volume.fill(corner, opposite, cost)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_set_cell_size(
    volume: Option<&mut waystar_volume>,
    width: f64,
    height: f64,
    depth: f64,
) -> waystar_code {
    edit(volume, |volume| Ok(volume.set_cell_size(width, height, depth)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_add_link(
    volume: Option<&mut waystar_volume>,
    from: waystar_voxel,
    to: waystar_voxel,
    cost: f64,
    one_way: bool,
    kind: Text,
) -> waystar_code {
    edit(volume, |volume| {
        Ok(volume.add_link(link([from.into(), to.into()], cost, one_way, &kind)?)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_remove_links(
    volume: Option<&mut waystar_volume>,
    one: waystar_voxel,
    other: waystar_voxel,
) -> waystar_code {
    edit(volume, |volume| Ok(volume.remove_links(one, other).map(drop)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_warm_up(
    volume: Option<&mut waystar_volume>,
    queries: usize,
    options: Option<&waystar_options>,
) -> waystar_code {
    edit(volume, |volume| Ok(request(options, Use::VolumePath)?.warm_up(volume, queries)?))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_prepare(
    volume: Option<&mut waystar_volume>,
    budget: u64,
) -> waystar_code {
    edit(volume, |volume| match budget {
        0 => Ok(volume.prepare()?),
        bytes => Ok(volume.prepare_within(bytes, &Monitor::new())?),
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_find_path(
    volume: Option<&waystar_volume>,
    start: waystar_voxel,
    goals: Array<waystar_voxel>,
    count: usize,
    options: Option<&waystar_options>,
    result: Out<Option<Box<waystar_result>>>,
) -> waystar_code {
    make(result, || {
        let goals = goals.places(count, "the goals")?;
        Ok(request(options, Use::VolumePath)?.answer(read(volume)?, start.into(), &goals)?.into())
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_sliced_search(
    volume: Option<&waystar_volume>,
    start: waystar_voxel,
    goals: Array<waystar_voxel>,
    count: usize,
    options: Option<&waystar_options>,
    search: Out<Option<Box<waystar_volume_search>>>,
) -> waystar_code {
    make(search, || {
        let (request, ends) =
            (request(options, Use::VolumePath)?, (start.into(), goals.places(count, "the goals")?));
        let sliced = request.query(read(volume)?, ends.0, &ends.1).sliced()?;
        Ok(waystar_volume_search { sliced, request, ends })
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_search_resume(
    search: Option<&mut waystar_volume_search>,
    volume: Option<&waystar_volume>,
    expansions: u64,
    result: Out<Option<Box<waystar_result>>>,
) -> waystar_code {
    give(result, || {
        let (waystar_volume_search { sliced, request, ends }, volume) =
            (given(search, "the search")?, read(volume)?);
        sliced.catch_up(volume)?;
        let Some(outcome) = sliced.resume(volume, expansions)? else { return Ok(None) };
        Ok(Some(Box::new(
            Request::finish(volume, &request.query(volume, ends.0, &ends.1), outcome)?.into(),
        )))
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_search_free(search: Option<Box<waystar_volume_search>>) {
    drop(search);
}

fn build_field(
    volume: Option<&waystar_volume>,
    points: &[(Voxel, f64)],
    leads_to_points: bool,
    sliced: bool,
    options: Option<&waystar_options>,
) -> Result<waystar_volume_field> {
    let request = request(options, Use::VolumeField)?;
    let query = request.field(read(volume)?, points, leads_to_points);
    Ok(waystar_volume_field(if sliced { query.sliced() } else { query.run() }?))
}

/// As `waystar_grid_field_to`.
#[unsafe(no_mangle)]
extern "C" fn waystar_volume_field_to(
    volume: Option<&waystar_volume>,
    goals: Array<waystar_voxel>,
    values: Array<f64>,
    count: usize,
    sliced: bool,
    options: Option<&waystar_options>,
    field: Out<Option<Box<waystar_volume_field>>>,
) -> waystar_code {
    make(field, || {
        let goals = valued(goals.places(count, "the goals")?, &values)?;
        build_field(volume, &goals, true, sliced, options)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_field_from(
    volume: Option<&waystar_volume>,
    starts: Array<waystar_voxel>,
    values: Array<f64>,
    count: usize,
    sliced: bool,
    options: Option<&waystar_options>,
    field: Out<Option<Box<waystar_volume_field>>>,
) -> waystar_code {
    make(field, || {
        let starts = valued(starts.places(count, "the starts")?, &values)?;
        build_field(volume, &starts, false, sliced, options)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_field_resume(
    field: Option<&mut waystar_volume_field>,
    volume: Option<&waystar_volume>,
    expansions: u64,
    is_complete: Out<bool>,
) -> waystar_code {
    give(is_complete, || {
        let (field, volume) = (&mut given(field, "the field")?.0, read(volume)?);
        field.catch_up(volume)?;
        Ok(field.resume(volume, expansions)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_field_cost(
    field: Option<&waystar_volume_field>,
    voxel: waystar_voxel,
) -> f64 {
    field.and_then(|field| field.0.cost(voxel)).unwrap_or(f64::INFINITY)
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_field_next_step(
    field: Option<&waystar_volume_field>,
    voxel: waystar_voxel,
) -> waystar_voxel {
    field.and_then(|field| field.0.next_step(voxel)).map_or(voxel, Into::into)
}

#[unsafe(no_mangle)]
extern "C" fn waystar_volume_field_free(field: Option<Box<waystar_volume_field>>) {
    drop(field);
}
