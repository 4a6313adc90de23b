//! Questions about one kind of agent, and getting a map ready for it.

/// It also expects the type `Agent`.
macro_rules! agent {
    ($feature:tt, $prefix:tt) => {
        mod agent {
            use waystar::{Monitor, Options};
            use waystar_request::With;

            use super::{Agent, At, Map};
            use crate::bridge::{Give, List, Place, Result, Settings, Value};

            export!($feature, $prefix: cost, can_stand, first_blocked, cost_matrix);
            export!($feature, $prefix: rules, warm_up, release_rules, index, to_bytes);

            pub fn ask<T>(map: Value, settings: Value, question: impl FnOnce(Agent) -> T) -> Result<T> {
                let map = map.handle::<Map>()?;
                let map = &*map.read()?;
                Ok(question(map.agent(&crate::rules::only(map.rules(), Settings::new(settings)?)?)?))
            }

            fn cost([map, cell, settings]: [Value; 3]) -> Result<impl Give> {
                let cell = At::one(cell, "the cell")?;
                ask(map, settings, |agent| agent.cost(cell).unwrap_or(f64::INFINITY))
            }

            fn can_stand([map, cell, settings]: [Value; 3]) -> Result<impl Give> {
                let cell = At::one(cell, "the cell")?;
                ask(map, settings, |agent| agent.can_stand(cell))
            }

            fn first_blocked([map, path, settings]: [Value; 3]) -> Result<impl Give> {
                let path = At::many(path, "a cell")?;
                ask(map, settings, |agent| agent.first_blocked(&path))
            }

            fn cost_matrix([map, starts, goals, settings]: [Value; 4]) -> Result<impl Give> {
                let (starts, goals) = (At::many(starts, "a start")?, At::many(goals, "a goal")?);
                Ok(List(ask(map, settings, |agent| agent.cost_matrix(starts, goals, &Monitor::new()))??))
            }

            fn rules([map]: [Value; 1]) -> Result<impl Give> {
                Ok(crate::rules::write(map.handle::<Map>()?.read()?.rules().clone()))
            }

            fn warm_up([map, queries, settings]: [Value; 3]) -> Result {
                let (map, mut settings) = (map.handle::<Map>()?, Settings::new(settings)?);
                let map = &mut *map.write()?;
                let options =
                    Options::new().with(settings.take("maxMemory", Value::count)?, Options::max_memory);
                let rules = crate::rules::only(map.rules(), settings)?;
                Ok(map.warm_up_with(queries.size("the number of queries")? as usize, &rules, &options)?)
            }

            fn release_rules([map, settings]: [Value; 2]) -> Result {
                let map = map.handle::<Map>()?;
                let map = &mut *map.write()?;
                map.release_rules(&crate::rules::only(map.rules(), Settings::new(settings)?)?);
                Ok(())
            }

            fn index([map]: [Value; 1]) -> Result<impl Give> {
                Ok(map.handle::<Map>()?.read()?.index())
            }

            fn to_bytes([map]: [Value; 1]) -> Result<impl Give> {
                Ok(map.handle::<Map>()?.read()?.to_bytes())
            }
        }
    };
}
