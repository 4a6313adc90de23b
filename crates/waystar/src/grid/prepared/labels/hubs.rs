//! Hub labels for the corners: any two share a hub that lies on a cheapest way between them.

use super::order::Sample;
use super::trails::TrailWriter;
use super::trees::{Branch, Entry, Grower, Network};
use crate::hierarchy::parallel;
use crate::random::Random;
use crate::search::pool::Pool;
use crate::{Error, Monitor};

/// A sample holds each corner about this often: as many times as [`SAMPLE_SIZE`] allows.
const APPEARANCES: [usize; 2] = [8, 64];
const SAMPLE_SIZE: usize = 800_000;
/// A sample is replaced once this little of it is uncovered.
const SPENT_SHARE: f64 = 0.4;
/// Hubs whose trees grow at the same time do not prune each other, so they are a small share of
/// those that came before.
const HUBS_PER_BATCHED: usize = 32;
const LARGEST_BATCH: usize = 512;

pub(super) struct Hubs {
    /// For each corner, by hub.
    pub labels: Vec<Vec<Entry>>,
    /// The corner of each hub.
    pub corners: Vec<u32>,
}

struct Job<'a> {
    network: &'a Network,
    hubs: Hubs,
    growers: Pool<Grower>,
    monitor: &'a Monitor,
    /// In thousandths, for the monitor.
    progress: u64,
}

/// Why there are no labels.
pub(super) enum Stop {
    TooLarge,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Hubs {
    pub(super) fn new(
        network: &Network,
        trails: &mut TrailWriter,
        most_entries: usize,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let count = network.corners();
        let hubs = Self { labels: vec![Vec::new(); count], corners: Vec::new() };
        let mut job = Job { network, hubs, growers: Pool::default(), monitor, progress: 0 };
        let (mut left, mut is_hub) = (Vec::from_iter(0..count as u32), vec![false; count]);
        let (mut random, mut entries) = (Random::new(count as u64), 0);
        while !left.is_empty() {
            let trees = job.sample(&mut left, &mut random)?;
            let share = if trees.len() == left.len() { 0.0 } else { SPENT_SHARE };
            let picked = Sample::new(count, trees).pick(&left, share);
            let mut waiting = &picked[..];
            while !waiting.is_empty() {
                let size = (job.hubs.corners.len() / HUBS_PER_BATCHED).clamp(1, LARGEST_BATCH);
                let (batch, rest) = waiting.split_at(size.min(waiting.len()));
                for tree in job.grow(batch)? {
                    entries += tree.len();
                    job.hubs.add(&tree, trails);
                }
                if entries > most_entries {
                    return Err(Stop::TooLarge);
                }
                waiting = rest;
                // Each doubling of the hubs takes about as long as the one before.
                let done = (job.hubs.corners.len() as f64).ln_1p() / (count as f64).ln_1p();
                job.progress = (done * 1000.0) as u64;
            }
            picked.iter().for_each(|&corner| is_hub[corner as usize] = true);
            left.retain(|&corner| !is_hub[corner as usize]);
        }
        Ok(job.hubs)
    }

    fn add(&mut self, tree: &[Branch], trails: &mut TrailWriter) {
        let hub = self.corners.len() as u32;
        self.corners.push(tree[0].corner);
        for (branch, trail) in tree.iter().zip(trails.add(tree)) {
            self.labels[branch.corner as usize].push(Entry { hub, weight: branch.weight, trail });
        }
    }
}

impl Job<'_> {
    fn grow(&self, roots: &[u32]) -> Result<Vec<Vec<Branch>>, Stop> {
        self.monitor.report("labelling corners", self.progress, 1000)?;
        let trees = parallel::map(roots, &self.growers, |grower, &root| {
            grower.tree(self.network, &self.hubs.labels, root)
        });
        trees.into_iter().collect::<Option<_>>().ok_or(Stop::TooLarge)
    }

    /// Trees from random roots among `left`, which it shuffles.
    fn sample(&self, left: &mut [u32], random: &mut Random) -> Result<Vec<Vec<Branch>>, Stop> {
        let count = self.network.corners();
        let wanted = SAMPLE_SIZE.clamp(APPEARANCES[0] * count, APPEARANCES[1] * count);
        let (mut trees, mut size) = (Vec::new(), 0);
        while size < wanted && trees.len() < left.len() {
            let batch = trees.len()..left.len().min(trees.len() + trees.len() / 4 + 4);
            batch
                .clone()
                .for_each(|place| left.swap(place, place + random.below(left.len() - place)));
            // Neighbours have close numbers, and their trees read the same labels.
            left[batch.clone()].sort_unstable();
            let grown = self.grow(&left[batch])?;
            size += grown.iter().map(Vec::len).sum::<usize>();
            trees.extend(grown);
        }
        Ok(trees)
    }
}
