//! Choosing an index by the map and the budget.

use super::Index;
use super::contracted::{Contracted, Nodes};
use super::labels::Labels;
use crate::grid::steps::Setting;
use crate::{Error, ErrorKind, IndexInfo, Monitor};

/// With the map itself, a file stays under 100 MB.
const USUAL_BUDGET: usize = 96_000_000;
/// A map with very many corners or cells gets this much for each of them instead.
const USUAL_BYTES_PER_NODE: usize = 360;
/// No hierarchy is smaller, so a budget below this is refused before the work is done.
const LEAST_BYTES_PER_NODE: usize = 12;
const LEAST_BYTES_PER_ARC: usize = 4;

impl Index {
    pub(crate) fn build(
        setting: Setting,
        limit: Option<usize>,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        monitor.report("linking", 0, 0)?;
        let (ground, nodes) = (setting.ground, Nodes::of(setting.ground.view));
        let count = nodes.count(ground.view);
        let budget = limit.unwrap_or(USUAL_BUDGET.max(count.saturating_mul(USUAL_BYTES_PER_NODE)));
        let arcs = nodes.arcs(setting, monitor)?;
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

    pub(crate) fn info(&self) -> IndexInfo {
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
