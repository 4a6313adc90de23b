//! A node store whose memory follows the nodes that a search touches, not the size of the space.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry as Place;

use super::best_first::NodeStore;

#[derive(Clone, Copy, Debug)]
struct Record<Link> {
    cost: f64,
    link: Link,
    is_closed: bool,
}

/// Never reopens a node.
#[derive(Clone, Debug, Default)]
pub(crate) struct SparseStore<Link> {
    records: HashMap<u32, Record<Link>, foldhash::fast::FixedState>,
}

impl<Link: Copy> SparseStore<Link> {
    /// The cost and the link of the cheapest known way to `node`.
    #[inline]
    pub(crate) fn get(&self, node: u32) -> Option<(f64, Link)> {
        self.records.get(&node).map(|record| (record.cost, record.link))
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = u32> + '_ {
        self.records.keys().copied()
    }
}

impl<Link> NodeStore for SparseStore<Link> {
    type Cost = f64;
    type Link = Link;

    #[inline]
    fn improve(&mut self, node: u32, cost: f64, link: Link) -> bool {
        match self.records.entry(node) {
            Place::Occupied(known) if known.get().is_closed || known.get().cost <= cost => false,
            place => {
                place.insert(Record { cost, link, is_closed: false });
                true
            }
        }
    }

    #[inline]
    fn close(&mut self, node: u32, cost: f64) -> bool {
        let current = self.records.get_mut(&node).filter(|record| record.cost == cost);
        current.map(|record| record.is_closed = true).is_some()
    }
}
