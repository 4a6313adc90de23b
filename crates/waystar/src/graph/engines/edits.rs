//! How a graph's weights differ from those that its index was built for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use crate::graph::network::Network;

#[derive(Clone, Debug)]
pub(super) struct Edits {
    /// What the index takes each arc to weigh, for those that now weigh something else.
    pub old_weights: BTreeMap<u32, f64>,
    cheaper: BTreeSet<u32>,
    saving: OnceLock<f64>,
}

impl Edits {
    pub(super) const fn new() -> Self {
        Self { old_weights: BTreeMap::new(), cheaper: BTreeSet::new(), saving: OnceLock::new() }
    }

    pub(super) fn note(&mut self, arc: u32, before: f64, after: f64) {
        let old = *self.old_weights.entry(arc).or_insert(before);
        if after == old {
            self.old_weights.remove(&arc);
        }
        if after < old {
            self.cheaper.insert(arc);
        } else {
            self.cheaper.remove(&arc);
        }
        self.saving.take();
    }

    /// No path has got cheaper by more than this.
    pub(super) fn saving(&self, network: &Network) -> f64 {
        let saving = |arc: &u32| self.old_weights[arc] - network.weights[*arc as usize];
        *self.saving.get_or_init(|| self.cheaper.iter().map(saving).sum::<f64>() + 0.0)
    }
}
