//! What cells hold, as numbers that can be written back without losing a terrain's name.

use std::collections::HashMap;

use numpy::ndarray::ArrayView1;
use waystar::grid::{Cell, Grid, Terrain};

/// A name, and the number that it reads as. A cell's *label* is its place in a list of these,
/// counted from 1, or 0 where it holds a number.
pub type Name = (String, f64);

/// A number, or the usual cost of a name, which is NaN where it has none.
pub fn number(terrain: Terrain) -> f64 {
    terrain.as_number().or(terrain.usual_cost()).unwrap_or(f64::NAN)
}

/// The number and the label of each cell, and the names.
pub fn read(grid: &Grid, cells: &[Cell]) -> (Vec<f64>, Vec<u32>, Vec<Name>) {
    let (mut known, mut names) = (HashMap::new(), Vec::new());
    let describe = |&cell: &Cell| {
        let terrain = grid.terrain(cell).unwrap_or(Terrain::WALL);
        let label = terrain.name().filter(|_| terrain != Terrain::WALL).map_or(0, |name| {
            *known.entry(terrain).or_insert_with(|| {
                names.push((name.to_owned(), number(terrain)));
                names.len() as u32
            })
        });
        (number(terrain), label)
    };
    let (numbers, labels) = cells.iter().map(describe).unzip();
    (numbers, labels, names)
}

/// The terrain at each place: its label's, unless the number was changed since it was read.
pub fn terrains<'a>(
    numbers: ArrayView1<'a, f64>,
    labels: ArrayView1<'a, u32>,
    names: &[Name],
) -> impl Fn(usize) -> Terrain + use<'a> {
    let named =
        Vec::from_iter(names.iter().map(|(name, cost)| Terrain::named(name).usually(*cost)));
    move |place| {
        let plain = Terrain::number(numbers[place]);
        let label = labels.get(place).and_then(|&label| named.get(label.checked_sub(1)? as usize));
        label.copied().filter(|&named| Terrain::number(number(named)) == plain).unwrap_or(plain)
    }
}
