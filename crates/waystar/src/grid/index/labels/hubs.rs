//! Hub labels for the corners: any two share a hub that lies on a cheapest way between them.

use super::trails::TrailWriter;
use super::trees::{Entry, Grower, Network};
use crate::Monitor;
use crate::hierarchy::cover::{Branch, Labelling, Stop, cover};

pub(super) struct Hubs {
    /// For each corner, by hub.
    pub labels: Vec<Vec<Entry>>,
    /// The corner of each hub.
    pub corners: Vec<u32>,
}

struct Job<'a> {
    network: &'a Network,
    trails: &'a mut TrailWriter,
    hubs: Hubs,
}

impl Hubs {
    pub(super) fn new(
        network: &Network,
        trails: &mut TrailWriter,
        most_entries: usize,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let hubs = Self { labels: vec![Vec::new(); network.corners()], corners: Vec::new() };
        let mut job = Job { network, trails, hubs };
        cover(&mut job, most_entries, monitor).map(|()| job.hubs)
    }
}

impl Labelling for Job<'_> {
    type Weight = u32;
    type Grower = Grower;

    fn corners(&self) -> usize {
        self.network.corners()
    }

    fn grow(&self, grower: &mut Grower, root: u32) -> Option<Vec<Branch>> {
        grower.tree(self.network, &self.hubs.labels, root)
    }

    fn add(&mut self, tree: &[Branch]) {
        let Hubs { labels, corners } = &mut self.hubs;
        let hub = corners.len() as u32;
        corners.push(tree[0].corner);
        for (branch, trail) in tree.iter().zip(self.trails.add(tree)) {
            labels[branch.corner as usize].push(Entry { hub, weight: branch.weight, trail });
        }
    }
}
