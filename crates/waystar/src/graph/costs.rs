//! Costs without paths: from one node to all, and from many to many.

use std::fmt::Debug;
use std::hash::Hash;

use super::Graph;
use super::network::{Direction, Network};
use crate::search::matrix::Matrix;
use crate::{Error, Monitor, memory};

impl<Id: Clone + Eq + Hash + Debug> Graph<Id> {
    /// The cost from `start` to each of the [`nodes`](Self::nodes); infinite where there is no way.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('a', 'b', 2), ('b', 'c', 3)])?;
    /// assert_eq!(graph.costs_from('b')?, [f64::INFINITY, 0.0, 3.0]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn costs_from(&self, start: Id) -> Result<Vec<f64>, Error> {
        self.all_costs(Direction::Forward, &start)
    }

    /// The cost from each of the [`nodes`](Self::nodes) to `goal`; infinite where there is no way.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('a', 'b', 2), ('b', 'c', 3)])?;
    /// assert_eq!(graph.costs_to('c')?, [5.0, 3.0, 0.0]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn costs_to(&self, goal: Id) -> Result<Vec<f64>, Error> {
        self.all_costs(Direction::Backward, &goal)
    }

    /// A row for each start with the cost to each goal; infinite where there is no way.
    ///
    /// A prepared graph answers from its index, and after edits searches only for the costs that
    /// they can have changed. Any other searches once for each node on the shorter side, on all cores.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('a', 'b', 2), ('b', 'c', 3)])?;
    /// assert_eq!(graph.cost_matrix(['a', 'b'], ['b', 'c'])?, [[2.0, 5.0], [0.0, 3.0]]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn cost_matrix(
        &self,
        starts: impl IntoIterator<Item = Id>,
        goals: impl IntoIterator<Item = Id>,
    ) -> Result<Vec<Vec<f64>>, Error> {
        self.cost_matrix_with(starts, goals, &Monitor::new())
    }

    /// Like [`cost_matrix`](Self::cost_matrix), with a monitor that can cancel it.
    pub fn cost_matrix_with(
        &self,
        starts: impl IntoIterator<Item = Id>,
        goals: impl IntoIterator<Item = Id>,
        monitor: &Monitor,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let (starts, goals) = (&Vec::from_iter(starts), &Vec::from_iter(goals));
        let mut matrix = Matrix::new(starts.len(), goals.len())?;
        let resolve = |ids: &[Id]| Result::from_iter(ids.iter().map(|id| self.ids.resolve(id)));
        let (from, to): (Vec<_>, Vec<_>) = (resolve(starts)?, resolve(goals)?);
        let stored =
            |nodes: &[Option<u32>]| Vec::from_iter(nodes.iter().map(|node| node.unwrap_or(0)));
        if self.network.nodes > 0 {
            self.engines.fill(
                &self.network,
                &mut matrix,
                [&stored(&from), &stored(&to)],
                monitor,
            )?;
        }
        for ((row, start), from) in matrix.rows.iter_mut().zip(starts).zip(from) {
            // Node 0 has stood in for those that no arc names.
            for ((cost, goal), to) in row.iter_mut().zip(goals).zip(&to) {
                if from.and(*to).is_none() {
                    *cost = if start == goal { 0.0 } else { f64::INFINITY };
                }
            }
            check_all(&self.network, row)?;
        }
        Ok(matrix.rows)
    }

    fn all_costs(&self, direction: Direction, origin: &Id) -> Result<Vec<f64>, Error> {
        let costs = match self.ids.resolve(origin)? {
            Some(origin) => self.engines.costs(&self.network, direction, origin)?,
            None => memory::filled(self.network.nodes, f64::INFINITY)?,
        };
        check_all(&self.network, &costs).map(|()| costs)
    }
}

fn check_all(network: &Network, costs: &[f64]) -> Result<(), Error> {
    network.check_exact(costs.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max))
}
