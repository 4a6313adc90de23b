//! Searches in slices and fields, which follow their map's edits.

/// It also expects the types `Field` and `Search`, whose method `report` makes the result.
macro_rules! live {
    ($feature:tt, $prefix:tt) => {
        mod live {
            use super::{At, Field, Map, Search};
            use crate::bridge::{Give, Place, Result, Value, path};

            export!($feature, $prefix: resume_search, best_path, expanded);
            export!($feature, $prefix: resume_field, field_cost, next_step, field_path, source, is_current);

            fn resume_search([search, map, expansions]: [Value; 3]) -> Result<impl Give> {
                let (search, map) = (search.handle::<Search>()?, map.handle::<Map>()?);
                let (search, map) = (&mut *search.write()?, &*map.read()?);
                let expansions = expansions.count("the number of expansions")?;
                search.sliced.catch_up(map)?;
                let outcome = search.sliced.resume(map, expansions)?;
                outcome.map(|outcome| search.report(map, outcome)).transpose()
            }

            fn best_path([search]: [Value; 1]) -> Result<impl Give> {
                let search = search.handle::<Search>()?;
                let search = search.read()?;
                Ok(path(search.sliced.best_path(), search.is_flat))
            }

            fn expanded([search]: [Value; 1]) -> Result<impl Give> {
                Ok(search.handle::<Search>()?.read()?.sliced.expanded())
            }

            fn resume_field([field, map, expansions]: [Value; 3]) -> Result<impl Give> {
                let (field, map) = (field.handle::<Field>()?, map.handle::<Map>()?);
                let (field, map) = (&mut *field.write()?, &*map.read()?);
                let expansions = expansions.count("the number of expansions")?;
                field.catch_up(map)?;
                Ok(field.resume(map, expansions)?)
            }

            fn ask<T>([field, cell]: [Value; 2], question: fn(&Field, At) -> T) -> Result<T> {
                Ok(question(&*field.handle::<Field>()?.read()?, At::one(cell, "the cell")?))
            }

            fn field_cost(given: [Value; 2]) -> Result<impl Give> {
                ask(given, |field, cell| field.cost(cell).unwrap_or(f64::INFINITY))
            }

            fn next_step(given: [Value; 2]) -> Result<impl Give> {
                ask(given, |field, cell| field.next_step(cell))
            }

            fn field_path(given: [Value; 2]) -> Result<impl Give> {
                ask(given, |field, cell| path(field.path(cell).unwrap_or_default(), false))
            }

            fn source(given: [Value; 2]) -> Result<impl Give> {
                ask(given, |field, cell| field.source(cell))
            }

            fn is_current([field, map]: [Value; 2]) -> Result<impl Give> {
                Ok(field.handle::<Field>()?.read()?.is_current(&*map.handle::<Map>()?.read()?))
            }
        }
    };
}
