//! Costs without paths: from one node to all, and from many to many.

use std::fmt::Debug;
use std::hash::Hash;

use super::network::{Direction, Network};
use super::{Graph, engines};
use crate::hierarchy::parallel;
use crate::{Error, ErrorKind};

/// A matrix of more costs would take over 8 GiB.
const LARGEST_MATRIX: u64 = 1 << 30;

impl<Id: Clone + Eq + Hash + Debug> Graph<Id> {
    /// The cost from `start` to each of the [`nodes`](Self::nodes); infinite where there is no way.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('a', 'b', 2), ('b', 'c', 3)])?;
    /// assert_eq!(graph.costs_from('b')?, [f64::INFINITY, 0.0, 3.0]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn costs_from(&self, start: Id) -> Result<Vec<f64>, Error> {
        all_costs(&self.network, Direction::Forward, self.ids.resolve(&start)?)
    }

    /// The cost from each of the [`nodes`](Self::nodes) to `goal`; infinite where there is no way.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('a', 'b', 2), ('b', 'c', 3)])?;
    /// assert_eq!(graph.costs_to('c')?, [5.0, 3.0, 0.0]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn costs_to(&self, goal: Id) -> Result<Vec<f64>, Error> {
        all_costs(&self.network, Direction::Backward, self.ids.resolve(&goal)?)
    }

    /// A row for each start with the cost to each goal; infinite where there is no way.
    ///
    /// A prepared graph answers from its index. Any other searches once for each node on the
    /// shorter side, on all cores.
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
        let (starts, goals) = (&Vec::from_iter(starts), &Vec::from_iter(goals));
        let (rows, columns) = (starts.len() as u64, goals.len() as u64);
        if rows.saturating_mul(columns) > LARGEST_MATRIX {
            let message =
                format!("a matrix of {rows} × {columns} is too large; it may hold 2³⁰ costs");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let resolve = |ids: &[Id]| Result::from_iter(ids.iter().map(|id| self.ids.resolve(id)));
        let (from, to): (Vec<_>, Vec<_>) = (resolve(starts)?, resolve(goals)?);
        let stored = |nodes: &[Option<u32>]| Vec::from_iter(nodes.iter().flatten().copied());
        let mut costs = matrix(&self.network, &stored(&from), &stored(&to)).into_iter();
        check_all(&self.network, costs.as_slice())?;
        let row = |(start, from): (&Id, Option<u32>)| {
            let cost = |(goal, to): (&Id, &Option<u32>)| match from.and(*to) {
                Some(_) => costs.next().expect("one for each pair of stored nodes"),
                None if start == goal => 0.0,
                None => f64::INFINITY,
            };
            goals.iter().zip(&to).map(cost).collect()
        };
        Ok(starts.iter().zip(from).map(row).collect())
    }
}

fn all_costs(
    network: &Network,
    direction: Direction,
    origin: Option<u32>,
) -> Result<Vec<f64>, Error> {
    let Some(origin) = origin else { return Ok(vec![f64::INFINITY; network.nodes]) };
    let costs =
        network.scratch.with(|scratch| engines::costs(network, direction, origin, None, scratch));
    check_all(network, &costs).map(|()| costs)
}

fn matrix(network: &Network, starts: &[u32], goals: &[u32]) -> Vec<f64> {
    if let Some(index) = &network.index {
        return network.scratch.with(|scratch| index.cost_matrix(starts, goals, scratch));
    }
    let search = |direction, origins, wanted| {
        parallel::map(origins, &network.scratch, |scratch, &origin| {
            engines::costs(network, direction, origin, Some(wanted), scratch)
        })
    };
    if starts.len() <= goals.len() {
        return search(Direction::Forward, starts, goals).concat();
    }
    let columns = search(Direction::Backward, goals, starts);
    (0..starts.len()).flat_map(|row| columns.iter().map(move |column| column[row])).collect()
}

fn check_all(network: &Network, costs: &[f64]) -> Result<(), Error> {
    network.check_exact(costs.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max))
}
