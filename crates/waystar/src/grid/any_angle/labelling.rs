//! Making hub labels over the taut lines between corners.

use super::corners::{Pass, Sight};
use super::fans::{Fans, Scanner};
use super::floor::Floor;
use super::spot::{Vertex, between};
use crate::hierarchy::cover::{Branch, Labelling, arrange};
use crate::search::best_first::{Entry, NodeStore, OpenList};
use crate::search::flat_store::WideStore;
use crate::search::heap::Heap;

/// Sums of the same lengths in another order differ by less than this factor.
const SAME_LENGTH: f64 = 1.0 + 1e-14;

/// The corners of a map that has not been edited since they were numbered.
pub(super) struct Network<'a> {
    pub floor: Floor<'a>,
    pub fans: &'a Fans,
    pub places: Vec<Vertex>,
}

/// A hub in the label of a corner, and the way to it.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub length: f64,
    pub hub: u32,
    /// The next corner, and the place of the same hub in its label. A hub's own way names itself.
    pub next: [u32; 2],
}

pub(super) struct Job<'a> {
    pub network: &'a Network<'a>,
    pub labels: Vec<Vec<Way>>,
}

#[derive(Default)]
pub(super) struct Grower {
    /// For each corner, the place of its parent among the settled, and how it is passed.
    reached: WideStore<f64, (u32, Pass)>,
    open: Heap,
    scanner: Scanner,
    settled: Vec<Branch<f64>>,
    /// From the root to each hub; infinite between searches.
    to_hubs: Vec<f64>,
}

impl Grower {
    /// Dijkstra's algorithm, which stops at each corner that `is_covered` at its distance.
    fn spread(
        &mut self,
        network: &Network,
        root: u32,
        is_taut_only: bool,
        is_covered: impl Fn(u32, f64) -> bool,
    ) {
        let Self { reached, open, scanner, settled, .. } = self;
        reached.reset(network.places.len(), false);
        settled.clear();
        reached.set(root, 0.0, (0, Pass::default()));
        open.push(Entry { priority: 0.0, cost: 0.0, node: root });
        while let Some(Entry { cost, node: corner, .. }) = open.pop() {
            if !reached.close(corner, cost) || is_covered(corner, cost) {
                continue;
            }
            let ((parent, pass), place) = (reached.link(corner), settled.len() as u32);
            settled.push(Branch { corner, weight: cost, parent, size: 1 });
            let mut offer = |&Sight { length, pass }: &Sight| {
                let (node, cost) = (pass.corner(), cost + length);
                if reached.improve(node, cost, (place, pass)) {
                    open.push(Entry { priority: cost, cost, node });
                }
            };
            let Network { floor, fans, places } = network;
            if is_taut_only && corner != root {
                let from = places[settled[parent as usize].corner as usize];
                let is_taut = pass.keeps_taut(between(from, pass.at));
                let fan = fans.of_pass(*floor, pass, scanner);
                fan.iter().take_while(|sight| is_taut(sight.pass.at)).for_each(offer);
            } else {
                for pass in fans.passes(*floor, places[corner as usize]) {
                    fans.of_pass(*floor, pass, scanner).iter().for_each(&mut offer);
                }
            }
        }
    }

    /// Along lines that may turn either way, so that the distances obey the triangle inequality.
    pub(super) fn distances(&mut self, network: &Network, root: u32) -> &[Branch<f64>] {
        self.spread(network, root, false, |_, _| false);
        &self.settled
    }
}

impl Labelling for Job<'_> {
    type Weight = f64;
    type Grower = Grower;
    const HEEDS_FORECAST: bool = true;

    fn corners(&self) -> usize {
        self.labels.len()
    }

    fn grow(&self, grower: &mut Grower, root: u32) -> Option<Vec<Branch<f64>>> {
        let (own, mut to_hubs) = (&self.labels[root as usize], std::mem::take(&mut grower.to_hubs));
        to_hubs.resize(self.labels.len(), f64::INFINITY);
        own.iter().for_each(|way| to_hubs[way.hub as usize] = way.length);
        grower.spread(self.network, root, true, |corner, length| {
            let covers = |way: &Way| to_hubs[way.hub as usize] + way.length <= length * SAME_LENGTH;
            self.labels[corner as usize].iter().rev().any(covers)
        });
        own.iter().for_each(|way| to_hubs[way.hub as usize] = f64::INFINITY);
        grower.to_hubs = to_hubs;
        Some(arrange(&mut grower.settled))
    }

    fn add(&mut self, tree: &[Branch<f64>]) {
        let hub = tree[0].corner;
        for branch in tree {
            let next = tree[branch.parent as usize].corner;
            // A parent comes first, so the last way in its label is the one to this hub.
            let place = self.labels[next as usize].len() - usize::from(branch.corner != hub);
            let way = Way { length: branch.weight, hub, next: [next, place as u32] };
            self.labels[branch.corner as usize].push(way);
        }
    }
}
