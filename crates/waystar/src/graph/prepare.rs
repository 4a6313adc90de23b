//! Work done ahead, so that queries are faster: landmarks for a batch, or an index for good.

use super::Graph;
use super::engines::{Index, Landmarks, Skeleton};
use crate::{Error, IndexInfo, Monitor};

/// Labels fill a saved graph up to this size, allowing [`BYTES_PER_ID`] for an id that is listed.
const BYTES_PER_NODE: usize = 280;
const BYTES_PER_ID: usize = 20;

impl<Id> Graph<Id> {
    /// Builds an index, on all cores, with which a query on a road network takes microseconds.
    ///
    /// [`Algorithm::Auto`](crate::Algorithm::Auto) uses it until a weight is changed.
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (2, 3, 4)])?;
    /// graph.prepare()?;
    /// assert_eq!(graph.find_path(1, 3)?.algorithm(), waystar::Algorithm::Prepared);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.prepare_with(&Monitor::new())
    }

    /// Like [`prepare`](Self::prepare), with a monitor to follow or cancel it.
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([(1, 2, 4)])?;
    /// assert!(graph.prepare_with(&waystar::Monitor::new().cancel_when(|| true)).is_err());
    /// assert!(graph.index().is_none());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn prepare_with(&mut self, monitor: &Monitor) -> Result<(), Error> {
        let network = &mut self.network;
        let own = network.ends.bytes() + network.weights.bytes() + network.coordinates.bytes();
        let ids = BYTES_PER_ID * self.ids.listed.len();
        let budget = BYTES_PER_NODE.saturating_mul(network.nodes).saturating_sub(own + ids);
        network.index = Some(Index::new(network, budget, monitor)?);
        network.skeleton = None;
        Ok(())
    }

    /// What was built, if the graph is prepared.
    pub fn index(&self) -> Option<IndexInfo> {
        let statistics = self.network.index.as_ref()?.statistics();
        let (nodes, bytes, core_nodes) = (self.network.nodes, statistics.bytes, statistics.core);
        Some(IndexInfo { kind: "node-hierarchy", nodes, bytes, core_nodes })
    }

    /// Does the set-up that pays off over about this many queries with default options.
    ///
    /// For 20 or more it measures landmarks, which take the time of 15 to 30 queries and make each
    /// many times faster. They last until a way between two junctions gets cheaper than it was.
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (2, 3, 4)])?;
    /// graph.warm_up(1000);
    /// assert_eq!(graph.find_path(1, 3)?.cost(), Some(8.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn warm_up(&mut self, queries: usize) {
        let (network, width) = (&mut self.network, Landmarks::width_for(queries));
        if width == 0 || network.index.is_some() {
            return;
        }
        let skeleton = network.skeleton.take().unwrap_or_else(|| Box::new(Skeleton::new(network)));
        let roads = &mut network.skeleton.insert(skeleton).roads;
        if !roads.ends.is_empty() && width > roads.landmarks.as_ref().map_or(0, Landmarks::width) {
            roads.landmarks = Some(Landmarks::new(roads, width, &mut Default::default()));
        }
    }
}
