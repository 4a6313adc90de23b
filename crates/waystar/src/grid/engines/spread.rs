//! The single steps of the general engine, tuned for searches that cover much of a map: all eight
//! are priced and compared at once, with no branch.

use std::convert::Infallible;

use super::general::{DenseTrail, General};
use crate::grid::Charge;
use crate::grid::direction::Direction;
use crate::search::best_first::{Entry, Frontier, Observer, OpenList, Problem};

/// Leaves the maximum cost to the ceiling of the open list.
pub(super) struct Spread<'a, 'g>(pub &'a General<'g>);

impl Problem<DenseTrail> for Spread<'_, '_> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &DenseTrail, entry: Entry<f64>) -> bool {
        self.0.task.targets.contains(&self.0.view.shape, entry.node)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<f64>,
        frontier: &mut Frontier<'_, DenseTrail, impl OpenList<f64>, impl Observer<DenseTrail>>,
    ) -> Result<(), Infallible> {
        let General { cells, view, plan, task, is_backwards, .. } = *self.0;
        let (from, shape) = (entry.node, &view.shape);
        // What closed neighbours cost means nothing, and is masked off below.
        let around = by_direction(
            from,
            shape.stride,
            #[inline(always)]
            |first| view.prices.of_three(cells, first),
        );
        let here = view.prices.of_open(cells, from);
        let tolls = match view.rules.get_charge() {
            Charge::Mean => around.map(|there| (here + there) / 2.0),
            Charge::Enter if is_backwards => [here; 8],
            Charge::Enter => around,
        };
        let costs: [f64; 8] = std::array::from_fn(|n| {
            entry.cost + plan.rounding.apply(view.lengths[n / 4] * tolls[n])
        });
        let known = by_direction(from, shape.stride, |first| frontier.nodes.three_ranks(first));
        let better =
            (0..8).rev().fold(0, |bits, n| 2 * bits + u8::from(costs[n].to_bits() < known[n]));

        let cell = shape.cell(from);
        for direction in Direction::among(better & task.moves_from(view, from)) {
            let (node, cost) = (shape.neighbour(from, direction), costs[direction.number()]);
            frontier.nodes.set(node, cost, direction.number() as u8);
            let priority = cost + plan.estimate.to(task.targets.areas(), direction.walk(cell, 1));
            frontier.push(Entry { priority, cost, node });
        }
        Ok(())
    }
}

/// Reads the three rows about a node, and orders its neighbours by direction.
#[inline(always)]
fn by_direction<T>(node: u32, stride: u32, three: impl Fn(u32) -> [T; 3]) -> [T; 8] {
    let [up_left, up, up_right] = three(node - stride - 1);
    let [left, _, right] = three(node - 1);
    let [down_left, down, down_right] = three(node + stride - 1);
    [up, left, down, right, up_left, down_left, down_right, up_right]
}
