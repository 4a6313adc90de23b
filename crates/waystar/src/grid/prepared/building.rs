//! Choosing an index by the map and the budget.

use std::sync::Arc;

use super::contracted::{Contracted, Nodes};
use super::labels::Labels;
use super::{Ground, Index};
use crate::grid::Grid;
use crate::{Error, ErrorKind, IndexInfo, Monitor};

/// With the map itself, a file stays under 100 MB.
const USUAL_BUDGET: usize = 96_000_000;
/// A map with very many corners or cells gets this much for each of them instead.
const USUAL_BYTES_PER_NODE: usize = 360;
/// No hierarchy is smaller, so a budget below this is refused before the work is done.
const LEAST_BYTES_PER_NODE: usize = 12;
const LEAST_BYTES_PER_ARC: usize = 4;

impl Grid {
    /// Builds an index, on all cores, with which a query takes microseconds.
    ///
    /// [`Algorithm::Auto`](crate::Algorithm::Auto) uses it for queries under the grid's own rules,
    /// until a cell, the rules or the frame are changed. It takes up to 96 MB, or more on a map
    /// that is too large for that; [`prepare_within`](Self::prepare_within) sets a budget.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(9, 9)?;
    /// grid.fill((4, 0), (4, 7), '#')?;
    /// grid.prepare()?;
    /// assert_eq!(grid.find_path((0, 0), (8, 0))?.algorithm(), waystar::Algorithm::Prepared);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.prepare_with(&Monitor::new())
    }

    /// Like [`prepare`](Self::prepare), with a monitor to follow or cancel it.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(9, 9)?;
    /// assert!(grid.prepare_with(&waystar::Monitor::new().cancel_when(|| true)).is_err());
    /// assert!(grid.index().is_none());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn prepare_with(&mut self, monitor: &Monitor) -> Result<(), Error> {
        self.build_index(None, monitor)
    }

    /// Like [`prepare_with`](Self::prepare_with), for the fastest index of at most `bytes`.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(9, 9)?;
    /// grid.set((4, 4), '#')?;
    /// grid.prepare_within(10_000, &waystar::Monitor::new())?;
    /// assert!(grid.index().is_some_and(|index| index.bytes <= 10_000));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`TooLarge`](ErrorKind::TooLarge) if no index is that small. The grid is then as it was.
    pub fn prepare_within(&mut self, bytes: u64, monitor: &Monitor) -> Result<(), Error> {
        self.build_index(Some(usize::try_from(bytes).unwrap_or(usize::MAX)), monitor)
    }

    fn build_index(&mut self, limit: Option<usize>, monitor: &Monitor) -> Result<(), Error> {
        let view = self.view(None)?;
        let index = Index::build(Ground { cells: &self.cells, view: &view }, limit, monitor)?;
        self.index = Some(Arc::new(index));
        Ok(())
    }

    /// What was built, if the grid is prepared and has not been changed since.
    pub fn index(&self) -> Option<IndexInfo> {
        self.index.as_deref().map(Index::info)
    }
}

impl Index {
    fn build(ground: Ground, limit: Option<usize>, monitor: &Monitor) -> Result<Self, Error> {
        monitor.report("linking", 0, 0)?;
        let nodes = Nodes::of(ground.view);
        let count = nodes.places().len();
        let budget = limit.unwrap_or(USUAL_BUDGET.max(count.saturating_mul(USUAL_BYTES_PER_NODE)));
        let arcs = nodes.arcs(ground, monitor)?;
        if let Nodes::Corners(corners) = &nodes
            && let Some(labels) = Labels::build(ground.view, corners, &arcs, budget, monitor)?
        {
            return Ok(Self::Labels(labels));
        }
        let fits = |bytes: usize, how_many: &str| match limit {
            Some(limit) if bytes > limit => Err(Error::new(
                ErrorKind::TooLarge,
                format!(
                    "an index of this map needs {how_many}{bytes} bytes, but the budget is {limit}"
                ),
            )),
            _ => Ok(()),
        };
        fits(LEAST_BYTES_PER_NODE * count + LEAST_BYTES_PER_ARC * arcs.len(), "well over ")?;
        let index = Self::Contracted(Contracted::build(ground.view, nodes, arcs, budget, monitor)?);
        fits(index.info().bytes, "").map(|()| index)
    }

    fn info(&self) -> IndexInfo {
        match self {
            Self::Labels(index) => {
                let (nodes, bytes) = (index.corners, index.bytes());
                IndexInfo { kind: "block-labels", nodes, bytes, core_nodes: 0 }
            }
            Self::Contracted(index) => {
                let kind = match index.nodes {
                    Nodes::Corners(_) => "corner-hierarchy",
                    Nodes::Cells(_) => "cell-hierarchy",
                };
                let (nodes, statistics) = (index.nodes.places().len(), index.statistics());
                IndexInfo { kind, nodes, bytes: statistics.bytes, core_nodes: statistics.core }
            }
        }
    }
}
