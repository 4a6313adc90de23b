//! The flood that measures a landmark's table, with no branch on which neighbours improve.

use crate::grid::direction::{Direction, by_direction};
use crate::grid::view::tolls::Tolls;
use crate::grid::view::{View, WholeSteps};
use crate::lattice::landmarks;
use crate::search::best_first::{Entry, OpenList};
use crate::search::ring::Ring;

#[inline(never)]
pub(super) fn lower(
    view: &View,
    steps: WholeSteps,
    tolls: impl Tolls,
    table: &mut [u32],
    queue: &mut Ring<u32>,
    allowance: u64,
) -> u64 {
    let (shape, lengths) = (&view.shape, steps.by_direction());
    landmarks::lower(table, queue, allowance, |place, here, table, queue| {
        let known = by_direction(place, shape.stride, |first| {
            *table[first as usize..].first_chunk().expect("the map has a border")
        });
        let costs: [u32; 8] = std::array::from_fn(|number| {
            here + lengths[number]
                * tolls.between(shape.neighbour(place, Direction::new(number)), place)
        });
        let better =
            (0..8).fold(0, |bits, number| bits | u8::from(costs[number] < known[number]) << number);
        for direction in Direction::among(better & view.moves_from(place)) {
            let (node, priority) = (shape.neighbour(place, direction), costs[direction.number()]);
            table[node as usize] = priority;
            queue.push(Entry { priority, cost: 0, node });
        }
    })
}
