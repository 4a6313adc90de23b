//! Reading and changing cells and links.

macro_rules! edits {
    ($feature:tt, $prefix:tt) => {
        mod edits {
            use waystar::grid::{Link, Terrain};
            use waystar_request::{With, settled_zero};

            use super::{At, Map};
            use crate::bridge::{Failure, Give, List, Place, Result, Settings, Value};
            use crate::maps::{check_priced, link};

            export!($feature, $prefix: get, fill, set_many, add_link, remove_links, links);

            fn get([map, cell]: [Value; 2]) -> Result<impl Give> {
                Ok(map.handle::<Map>()?.read()?.terrain(At::one(cell, "the cell")?))
            }

            /// Gets a map ready to be given these terrains.
            fn admit(map: &mut Map, terrains: &[Terrain]) -> Result {
                if let Some(rules) = settled_zero(map.rules(), |zero| map.cost_of(zero)) {
                    map.set_rules(rules);
                }
                terrains.iter().try_for_each(|&it| check_priced(it, map.cost_of(it)))
            }

            fn fill([map, corner, opposite, terrain]: [Value; 4]) -> Result {
                let (map, terrain) = (map.handle::<Map>()?, terrain.terrain("the terrain")?);
                let map = &mut *map.write()?;
                admit(map, &[terrain])?;
                Ok(map.fill(At::one(corner, "a cell")?, At::one(opposite, "a cell")?, terrain)?)
            }

            fn set_many([map, cells, terrains]: [Value; 3]) -> Result {
                let map = map.handle::<Map>()?;
                let map = &mut *map.write()?;
                let is_one = matches!(terrains, Value::Number(_) | Value::Text(_));
                let (cells, terrains) = (At::many(cells, "a cell")?, terrains.terrains("a terrain")?);
                if !is_one && terrains.len() != cells.len() {
                    let counts = format!("{} cells but {} terrains", cells.len(), terrains.len());
                    return Err(Failure::invalid(format!("there are {counts}")));
                }
                admit(map, &terrains)?;
                Ok(map.set_many(cells.into_iter().zip(terrains.into_iter().cycle()))?)
            }

            fn add_link([map, from, to, cost, settings]: [Value; 5]) -> Result {
                let mut settings = Settings::new(settings)?;
                let new = if settings.flag("oneWay")? { Link::one_way } else { Link::new };
                let link = new(At::one(from, "an end")?, At::one(to, "an end")?, cost.number("the cost")?);
                let link = link.with(settings.take("kind", Value::text)?.as_deref(), Link::of_kind);
                settings.finish()?;
                Ok(map.handle::<Map>()?.write()?.add_link(link)?)
            }

            fn remove_links([map, one, other]: [Value; 3]) -> Result<impl Give> {
                let (one, other) = (At::one(one, "an end")?, At::one(other, "an end")?);
                let removed = map.handle::<Map>()?.write()?.remove_links(one, other)?;
                Ok(List(removed.into_iter().map(link)))
            }

            fn links([map]: [Value; 1]) -> Result<impl Give> {
                Ok(List(Vec::from_iter(map.handle::<Map>()?.read()?.links().map(link))))
            }
        }
    };
}
