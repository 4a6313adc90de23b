//! What grids and volumes both offer. Their methods have the same names but no trait in common, so
//! each operation is written once, in a macro that expects the types `Map` and `At` where it is used.

#[macro_use]
mod agent;
#[macro_use]
mod edits;
#[macro_use]
mod live;

use waystar::grid::{Link, Terrain};

use crate::bridge::{Failure, Give, Place, Result, Value};

/// The terrain of each cell of a new map, by its number in the order of rows.
pub fn terrains(data: Value, sides: &[u32]) -> Result<Box<dyn Fn(usize) -> Terrain>> {
    let (count, terrain): (_, Box<dyn Fn(usize) -> Terrain>) = match data {
        Value::Bytes(costs) => (costs.len(), Box::new(move |at| Terrain::number(costs[at].into()))),
        Value::Text(text) => {
            let characters = Vec::from_iter(text.chars());
            (characters.len(), Box::new(move |at| characters[at].into()))
        }
        _ => {
            let terrains = data.terrains("a cell")?;
            (terrains.len(), Box::new(move |at| terrains[at]))
        }
    };
    let cells = sides.iter().map(|&side| u128::from(side)).product::<u128>();
    if count as u128 != cells {
        return Err(Failure::invalid(format!("this size needs {cells} values, not {count}")));
    }
    Ok(terrain)
}

/// A terrain with no cost would make every later query fail, far from the mistake.
pub fn check_priced(terrain: Terrain, cost: Option<f64>) -> Result {
    cost.map(drop).ok_or_else(|| {
        let message = format!("the map's rules give {terrain} no cost");
        Failure::Own("unpriced-terrain", Failure::unpriced(&message, &terrain.to_string()))
    })
}

/// Each point of a field with its starting value.
pub fn valued<At: Place>(points: Value, values: Option<Vec<f64>>) -> Result<Vec<(At, f64)>> {
    let points = At::many(points, "a point")?;
    let values = values.unwrap_or_else(|| vec![0.0; points.len()]);
    if values.len() != points.len() {
        let message = format!("there are {} points but {} values", points.len(), values.len());
        return Err(Failure::invalid(message));
    }
    Ok(points.into_iter().zip(values).collect())
}

pub fn link<At: Place>(link: Link<At>) -> impl Give {
    record! {
        from: link.ends()[0],
        to: link.ends()[1],
        cost: link.cost(),
        oneWay: link.is_one_way(),
        kind: link.kind().map(String::from),
    }
}
