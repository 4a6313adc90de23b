//! Volumes.

use waystar::voxel::{Agent, Field, FieldQuery, SlicedSearch, Volume as Map, Voxel as At};
use waystar::{Monitor, Outcome};
use waystar_request::With;
use waystar_request::voxel::{Answer, Request};

use crate::bridge::{Failure, Give, Kept, List, Place, Result, Settings, Value, path};
use crate::outcome::Report;
use crate::{maps, rules};

agent!("others", "volume");
edits!("others", "volume");
live!("others", "volume");
export!("others", "volume": new, from_cells, from_bytes, copy, prepare);
export!("others", "volume": find_path, start_search, field, field_costs);

fn sides([width, height, depth]: [Value; 3]) -> Result<[u32; 3]> {
    Ok([width.size("the width")?, height.size("the height")?, depth.size("the depth")?])
}

fn new([width, height, depth, settings]: [Value; 4]) -> Result<impl Give> {
    let [width, height, depth] = sides([width, height, depth])?;
    finish(Map::new(width, height, depth)?, Settings::new(settings)?)
}

fn from_cells([width, height, depth, data, settings]: [Value; 5]) -> Result<impl Give> {
    let size @ [width, height, depth] = sides([width, height, depth])?;
    let volume = match data {
        Value::Numbers(costs) => Map::from_costs(width, height, depth, costs),
        _ => {
            let terrain = maps::terrains(data, &size)?;
            Map::from_fn(width, height, depth, |voxel| terrain(number(voxel, width, height)))
        }
    };
    finish(volume?, Settings::new(settings)?)
}

fn number(At { x, y, z }: At, width: u32, height: u32) -> usize {
    (z as usize * height as usize + y as usize) * width as usize + x as usize
}

fn from_bytes([bytes, settings]: [Value; 2]) -> Result<impl Give> {
    finish(Map::from_bytes(&bytes.bytes("a saved volume")?)?, Settings::new(settings)?)
}

fn copy([volume, settings]: [Value; 2]) -> Result<impl Give> {
    finish(volume.handle::<Map>()?.read()?.clone(), Settings::new(settings)?)
}

pub fn finish(mut volume: Map, mut settings: Settings) -> Result<impl Give> {
    if let Some([width, height, depth]) = settings.take("cellSize", Value::exactly)? {
        volume.set_cell_size(width, height, depth)?;
    }
    volume.set_rules(rules::only(volume.rules(), settings)?);
    volume.agent(volume.rules())?;
    Ok(
        record! { size: List([volume.width(), volume.height(), volume.depth()]), handle: Kept(volume) },
    )
}

fn prepare([volume, settings]: [Value; 2]) -> Result {
    let mut settings = Settings::new(settings)?;
    let budget = settings.take("budget", Value::count)?;
    settings.finish()?;
    let volume = volume.handle::<Map>()?;
    let volume = &mut *volume.write()?;
    Ok(match budget {
        Some(bytes) => volume.prepare_within(bytes, &Monitor::new()),
        None => volume.prepare(),
    }?)
}

fn request(volume: &Map, mut settings: Settings) -> Result<Request> {
    Ok(Request {
        options: settings.options()?,
        nearest: settings.flag("nearest")?,
        trace: settings.flag("trace")?,
        ..shared_with_fields(volume, settings)?
    })
}

fn shared_with_fields(volume: &Map, mut settings: Settings) -> Result<Request> {
    Ok(Request {
        avoid: settings.take("avoid", At::many)?.unwrap_or_default(),
        within: settings.take("within", Value::number)?,
        rules: Some(rules::only(volume.rules(), settings)?),
        ..Request::default()
    })
}

fn report(answer: Answer, is_flat: bool) -> Report {
    Report::new(answer.verdict)
        .with("path", path(answer.path, is_flat))
        .with("links", List(answer.links))
        .with_trace(answer.trace, |&voxel| voxel)
}

fn find_path([volume, start, goal, settings]: [Value; 4]) -> Result<Report> {
    let (volume, mut settings) = (volume.handle::<Map>()?, Settings::new(settings)?);
    let (volume, is_flat) = (&*volume.read()?, settings.flag("flat")?);
    let (start, goals) = (At::one(start, "the start")?, At::many(goal, "the goal")?);
    Ok(report(request(volume, settings)?.answer(volume, start, &goals)?, is_flat))
}

struct Search {
    sliced: SlicedSearch,
    is_flat: bool,
    request: Request,
    ends: (At, Vec<At>),
}

impl Search {
    fn report(&self, volume: &Map, outcome: Outcome<At>) -> Result<Report> {
        let query = self.request.query(volume, self.ends.0, &self.ends.1);
        Ok(report(Request::finish(volume, &query, outcome)?, self.is_flat))
    }
}

fn start_search([volume, start, goal, settings]: [Value; 4]) -> Result<impl Give> {
    let (volume, mut settings) = (volume.handle::<Map>()?, Settings::new(settings)?);
    let (volume, is_flat) = (&*volume.read()?, settings.flag("flat")?);
    let request = request(volume, settings)?;
    if request.trace {
        return Err(Failure::Own("unsupported", "a search in slices takes no trace".into()));
    }
    let ends = (At::one(start, "the start")?, At::many(goal, "the goal")?);
    let sliced = request.query(volume, ends.0, &ends.1).sliced()?;
    Ok(Kept(Search { sliced, is_flat, request, ends }))
}

fn field([volume, leads_to_points, points, settings]: [Value; 4]) -> Result<impl Give> {
    let (volume, mut settings) = (volume.handle::<Map>()?, Settings::new(settings)?);
    let volume = &*volume.read()?;
    let points = maps::valued(points, settings.take("values", Value::numbers)?)?;
    let until = settings.take("until", At::many)?;
    let request = Request { options: settings.limit()?, ..shared_with_fields(volume, settings)? };
    let query = request.field(volume, &points, leads_to_points.flag("the direction")?);
    Ok(Kept(query.with(until, FieldQuery::until).sliced()?))
}

fn field_costs([field, volume]: [Value; 2]) -> Result<impl Give> {
    let volume = volume.handle::<Map>()?;
    let volume = volume.read()?;
    let (width, height) = (volume.width(), volume.height());
    let mut costs = vec![f64::INFINITY; (width * height * volume.depth()) as usize];
    for (voxel, cost) in field.handle::<Field>()?.read()?.voxels() {
        costs[number(voxel, width, height)] = cost;
    }
    Ok(costs)
}
