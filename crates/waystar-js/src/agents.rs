//! Many agents, on a grid or in a volume.

use waystar::agents::{Stepper, World};
use waystar_request::agents::Request;

use crate::bridge::{Failure, Give, Kept, List, Name, Place, Result, Settings, Value};
use crate::rules;

macro_rules! export_for {
    ($prefix:tt, $world:ty: $($name:ident($count:literal)),+) => {
        const _: () = {$(
            fn $name(given: [Value; $count]) -> Result<impl Give> {
                self::$name::<$world>(given)
            }
            export!("others", $prefix: $name);
        )+};
    };
    ($prefix:tt, $world:ty) => {
        export_for!($prefix, $world: plan(4), check(5), stepper(2), add_agent(3), remove_agent(2));
        export_for!($prefix, $world: set_goal(4), step(2), agents(1));
    };
}

export_for!("grid", waystar::grid::Grid);
export_for!("volume", waystar::voxel::Volume);

trait Map: World<Cell: Place> + 'static {}
impl<W: World<Cell: Place> + 'static> Map for W {}

fn plan<W: Map>([world, starts, goals, settings]: [Value; 4]) -> Result<impl Give> {
    let (world, mut settings) = (world.handle::<W>()?, Settings::new(settings)?);
    let world = &*world.read()?;
    if settings.take("timeLimit", Value::number)?.is_some() {
        let message = "timeLimit needs a clock, which WebAssembly lacks; give an effort";
        return Err(Failure::Own("unsupported", message.into()));
    }
    let request = Request {
        effort: settings.take("effort", Value::count)?,
        max_memory: Some(settings.memory()?),
        rules: Some(rules::only(&world.straight_rules(), settings)?),
        ..Request::default()
    };
    let (starts, goals) = (W::Cell::many(starts, "a start")?, W::Cell::many(goals, "a goal")?);
    let plan = request.answer(world, &starts, &goals)?;
    Ok(record! {
        status: Name(plan.status().name()),
        reason: plan.reason().map(|reason| Name(reason.name())),
        sumOfCosts: plan.sum_of_costs(),
        makespan: plan.makespan(),
        lowerBound: plan.lower_bound(),
        optimal: plan.is_optimal(),
        paths: List(plan.into_paths().into_iter().flatten().map(List)),
    })
}

fn check<W: Map>([world, starts, goals, paths, settings]: [Value; 5]) -> Result<impl Give> {
    let world = world.handle::<W>()?;
    let world = &*world.read()?;
    let rules = rules::only(&world.straight_rules(), Settings::new(settings)?)?;
    let (starts, goals) = (W::Cell::many(starts, "a start")?, W::Cell::many(goals, "a goal")?);
    let paths = paths.list("the paths")?.into_iter().map(|path| W::Cell::many(path, "a cell"));
    let query =
        Request { rules: Some(rules), ..Request::default() }.query(world, &starts, &goals)?;
    Ok(query.check(&paths.collect::<Result<Vec<_>>>()?)?.map(|it| {
        record! {
            message: it.to_string(),
            kind: Name(it.kind.name()),
            tick: it.tick,
            agent: it.agent,
            other: it.other,
            cell: it.cell,
        }
    }))
}

fn stepper<W: Map>([world, settings]: [Value; 2]) -> Result<impl Give> {
    let (world, mut settings) = (world.handle::<W>()?, Settings::new(settings)?);
    let (world, bytes) = (&*world.read()?, settings.memory()?);
    let rules = rules::only(&world.straight_rules(), settings)?;
    Ok(Kept(Stepper::with_rules(world, &rules)?.max_memory(bytes)))
}

fn add_agent<W: Map>([stepper, world, cell]: [Value; 3]) -> Result<impl Give> {
    let (stepper, world) = (stepper.handle::<Stepper<W>>()?, world.handle::<W>()?);
    Ok(stepper.write()?.add(&*world.read()?, W::Cell::one(cell, "the cell")?)?)
}

fn remove_agent<W: Map>([stepper, agent]: [Value; 2]) -> Result {
    Ok(stepper.handle::<Stepper<W>>()?.write()?.remove(agent.size("the agent")? as usize)?)
}

fn set_goal<W: Map>([stepper, world, agent, goal]: [Value; 4]) -> Result {
    let (stepper, world) = (stepper.handle::<Stepper<W>>()?, world.handle::<W>()?);
    let (stepper, agent) = (&mut *stepper.write()?, agent.size("the agent")? as usize);
    Ok(match goal {
        Value::Nothing => stepper.clear_goal(agent),
        _ => stepper.set_goal(&*world.read()?, agent, W::Cell::one(goal, "the goal")?),
    }?)
}

fn step<W: Map>([stepper, world]: [Value; 2]) -> Result {
    Ok(stepper.handle::<Stepper<W>>()?.write()?.step(&*world.handle::<W>()?.read()?)?)
}

fn agents<W: Map>([stepper]: [Value; 1]) -> Result<impl Give> {
    let stepper = stepper.handle::<Stepper<W>>()?;
    let stepper = stepper.read()?;
    let each = stepper.positions().map(|(agent, cell)| (agent, cell, stepper.goal(agent)));
    let shown = |(agent, cell, goal): (usize, W::Cell, Option<W::Cell>)| {
        record! { agent: agent, cell: cell, goal: goal, arrived: goal == Some(cell) }
    };
    Ok(List(Vec::from_iter(each.map(shown))))
}
