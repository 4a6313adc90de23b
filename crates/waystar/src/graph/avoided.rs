//! The nodes and arcs that one query may not use.

use super::adjacency::Step;

/// Numbers in order, behind a filter that turns away nearly all others with one load.
#[derive(Clone, Debug, Default)]
struct Numbers {
    sorted: Vec<u32>,
    filter: Vec<u64>,
}

impl Numbers {
    fn new(mut sorted: Vec<u32>) -> Self {
        if sorted.is_empty() {
            return Self::default();
        }
        sorted.sort_unstable();
        sorted.dedup();
        let mut filter = vec![0; sorted.len().next_power_of_two()];
        let mask = filter.len() - 1;
        sorted
            .iter()
            .for_each(|&number| filter[(number as usize / 64) & mask] |= 1 << (number % 64));
        Self { sorted, filter }
    }

    #[inline(always)]
    fn contains(&self, number: u32) -> bool {
        let word = self.filter.get((number as usize / 64) & self.filter.len().wrapping_sub(1));
        word.is_some_and(|word| word >> (number % 64) & 1 != 0)
            && self.sorted.binary_search(&number).is_ok()
    }
}

/// Its size follows the lists that it was given, not the graph.
#[derive(Clone, Debug, Default)]
pub(crate) struct Avoided {
    nodes: Numbers,
    arcs: Numbers,
}

impl Avoided {
    /// `None` if there is nothing to avoid.
    pub(super) fn new(nodes: Vec<u32>, arcs: Vec<u32>) -> Option<Self> {
        (nodes.len() + arcs.len() > 0)
            .then(|| Self { nodes: Numbers::new(nodes), arcs: Numbers::new(arcs) })
    }

    pub(super) fn nodes(&self) -> &[u32] {
        &self.nodes.sorted
    }

    pub(super) fn arcs(&self) -> &[u32] {
        &self.arcs.sorted
    }

    /// Whether a step may not take this arc into this node.
    #[inline(always)]
    pub(super) fn closes(&self, arc: u32, node: u32) -> bool {
        self.nodes.contains(node) || self.arcs.contains(arc)
    }
}

impl Step {
    /// Its weight for one query: infinite if that avoids it.
    #[inline(always)]
    pub(super) fn weight_avoiding(&self, avoided: Option<&Avoided>) -> f64 {
        match avoided {
            Some(avoided) if avoided.closes(self.arc, self.node) => f64::INFINITY,
            _ => self.weight,
        }
    }
}
