//! Work done ahead, so that queries are faster: landmarks for a batch, or an index for good.

use super::Graph;
use super::engines::{Engines, Index};
use crate::{Error, IndexInfo, Monitor};

/// Hub labels fill a saved graph up to this size, allowing [`BYTES_PER_ID`] for an id that is listed.
const BYTES_PER_NODE: usize = 280;
const BYTES_PER_ID: usize = 20;

impl<Id> Graph<Id> {
    /// Builds an index, on all cores, with which a query on a road network takes microseconds.
    ///
    /// [`Algorithm::Auto`](crate::Algorithm::Auto) uses it. After a [change of
    /// weights](Self::set_weights) it only guides a search.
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
        let network = &self.network;
        let own = network.ends.bytes() + network.weights.bytes() + network.coordinates.bytes();
        let ids = BYTES_PER_ID * self.ids.listed.len();
        let budget = BYTES_PER_NODE.saturating_mul(network.nodes).saturating_sub(own + ids);
        self.engines = Engines::new(Some(Index::new(network, budget, monitor)?));
        // That takes a fiftieth of the time, and without the memory for it, it can wait.
        let _ = self.engines.expect_edits(network);
        Ok(())
    }

    /// What was built, if the graph is prepared.
    pub fn index(&self) -> Option<IndexInfo> {
        let statistics = self.engines.index()?.statistics();
        let (nodes, bytes, core_nodes) = (self.network.nodes, statistics.bytes, statistics.core);
        Some(IndexInfo { kind: "node-hierarchy", nodes, bytes, core_nodes })
    }

    /// Does the set-up that pays off over about this many queries with default options.
    ///
    /// For 20 or more it measures landmarks, which take the time of 15 to 30 queries and make each
    /// many times faster. They are kept true when weights change.
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (2, 3, 4)])?;
    /// graph.warm_up(1000);
    /// assert_eq!(graph.find_path(1, 3)?.cost(), Some(8.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn warm_up(&mut self, queries: usize) {
        // Without the memory for it, queries are only slower.
        let _ = self.engines.warm_up(&self.network, queries);
    }
}
