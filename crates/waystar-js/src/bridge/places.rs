//! Cells, voxels and real points, as JavaScript writes them.

use waystar::grid::{Cell, Point};
use waystar::voxel::Voxel;

use super::{Give, List, Result, Value};

pub trait Place: Give + Copy {
    const AXES: usize;

    fn one(value: Value, name: &str) -> Result<Self>;

    /// One typed array with the coordinates of each in turn.
    fn give_flat(places: Vec<Self>);

    /// One, several, or a typed array with the coordinates of each in turn.
    fn many(value: Value, name: &str) -> Result<Vec<Self>> {
        match value {
            Value::Bytes(_) => Self::many(Value::Numbers(value.numbers(name)?), name),
            Value::Numbers(numbers) => {
                let each = numbers.chunks(Self::AXES).map(|place| Value::Numbers(place.into()));
                each.map(|place| Self::one(place, name)).collect()
            }
            Value::List(items) if !matches!(items.first(), Some(Value::Number(_))) => {
                items.into_iter().map(|item| Self::one(item, name)).collect()
            }
            _ => Ok(vec![Self::one(value, name)?]),
        }
    }
}

/// An array of places, or one typed array.
pub fn path<P: Place>(places: Vec<P>, is_flat: bool) -> impl Give {
    move || if is_flat { P::give_flat(places) } else { List(places).give() }
}

fn whole<const N: usize>(place: [f64; N], name: &str) -> Result<[i32; N]> {
    if place.iter().any(|number| number.trunc() != *number) {
        return Err(Value::List(place.map(Value::Number).into()).wrong(name, "whole numbers"));
    }
    Ok(place.map(|number| number as i32))
}

impl Place for Cell {
    const AXES: usize = 2;

    fn one(value: Value, name: &str) -> Result<Self> {
        Ok(whole(value.point(name)?, name)?.into())
    }

    fn give_flat(cells: Vec<Self>) {
        Vec::from_iter(cells.into_iter().map(<[i32; 2]>::from)).into_flattened().give();
    }
}

impl Place for Point {
    const AXES: usize = 2;

    fn one(value: Value, name: &str) -> Result<Self> {
        Ok(value.point(name)?.into())
    }

    fn give_flat(points: Vec<Self>) {
        Vec::from_iter(points.into_iter().map(<[f64; 2]>::from)).into_flattened().give();
    }
}

impl Place for Voxel {
    const AXES: usize = 3;

    fn one(value: Value, name: &str) -> Result<Self> {
        Ok(whole(value.triple(name)?, name)?.into())
    }

    fn give_flat(voxels: Vec<Self>) {
        Vec::from_iter(voxels.into_iter().map(<[i32; 3]>::from)).into_flattened().give();
    }
}

impl Give for Voxel {
    fn give(self) {
        List(<[i32; 3]>::from(self)).give();
    }
}
