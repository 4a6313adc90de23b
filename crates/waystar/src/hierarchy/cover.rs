//! Hub labels for a graph of corners, made by pruned searches: the order of the hubs, and when to
//! give up. What a way weighs and how a label is kept is the caller's business.

use super::parallel;
use super::sample::Sample;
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
/// The first hubs each reach nearly all corners, so their growth foretells nothing.
const FEWEST_FOR_FORECAST: usize = 256;

/// Labels that are being made.
pub(crate) trait Labelling: Sync {
    type Weight: Copy + Send;
    type Grower: Default + Send;
    /// Whether to give up once the labels grow as if they will not fit, which may lose some that would.
    const HEEDS_FORECAST: bool = false;

    fn corners(&self) -> usize;

    /// The cheapest ways from `root` that no hub covers yet. `None` if one is too heavy.
    fn grow(&self, grower: &mut Self::Grower, root: u32) -> Option<Tree<Self>>;

    /// Makes the root of a tree the next hub.
    fn add(&mut self, tree: &[Branch<Self::Weight>]);
}

pub(crate) type Tree<L> = Vec<Branch<<L as Labelling>::Weight>>;

/// A corner in a tree, which is a list of these: each is followed by all that lie below it, and
/// first by its largest branch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Branch<Weight = u32> {
    pub corner: u32,
    pub weight: Weight,
    /// A place in the list. The root is its own parent.
    pub parent: u32,
    /// Itself, and all below it.
    pub size: u32,
}

/// Why there are no labels.
pub(crate) enum Stop {
    TooLarge,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Job<'a, L: Labelling> {
    labelling: &'a mut L,
    growers: Pool<L::Grower>,
    monitor: &'a Monitor,
    /// In thousandths, for the monitor.
    progress: u64,
}

/// Makes each corner a hub, the most useful first.
pub(crate) fn cover<L: Labelling>(
    labelling: &mut L,
    most_entries: usize,
    monitor: &Monitor,
) -> Result<(), Stop> {
    let count = labelling.corners();
    let mut job = Job { labelling, growers: Pool::default(), monitor, progress: 0 };
    let (mut left, mut is_hub) = (Vec::from_iter(0..count as u32), vec![false; count]);
    let (mut random, mut hubs, mut entries) = (Random::new(count as u64), 0, 0);
    let mut earlier = (FEWEST_FOR_FORECAST / 2, usize::MAX);
    while !left.is_empty() {
        let trees = job.sample(&mut left, &mut random)?;
        let share = if trees.len() == left.len() { 0.0 } else { SPENT_SHARE };
        let picked = Sample::new(count, trees).pick(&left, share);
        let mut waiting = &picked[..];
        while !waiting.is_empty() {
            let size = (hubs / HUBS_PER_BATCHED).clamp(1, LARGEST_BATCH);
            let (batch, rest) = waiting.split_at(size.min(waiting.len()));
            for tree in job.grow(batch)? {
                entries += tree.len();
                job.labelling.add(&tree);
            }
            (waiting, hubs) = (rest, hubs + batch.len());
            let mut expected = entries;
            if L::HEEDS_FORECAST && hubs >= 2 * earlier.0 {
                // On maps that are hard to label, each doubling of the hubs adds as much as the last.
                let doublings = (count as f64 / hubs as f64).log2();
                expected += (entries.saturating_sub(earlier.1) as f64 * doublings) as usize;
                earlier = (hubs, entries);
            }
            if expected > most_entries {
                return Err(Stop::TooLarge);
            }
            // Each doubling of the hubs takes about as long as the one before.
            job.progress = ((hubs as f64).ln_1p() / (count as f64).ln_1p() * 1000.0) as u64;
        }
        picked.iter().for_each(|&corner| is_hub[corner as usize] = true);
        left.retain(|&corner| !is_hub[corner as usize]);
    }
    Ok(())
}

impl<L: Labelling> Job<'_, L> {
    fn grow(&self, roots: &[u32]) -> Result<Vec<Tree<L>>, Stop> {
        self.monitor.report("labelling corners", self.progress, 1000)?;
        let trees =
            parallel::map(roots, &self.growers, |grower, &root| self.labelling.grow(grower, root));
        trees.into_iter().collect::<Option<_>>().ok_or(Stop::TooLarge)
    }

    /// Trees from random roots among `left`, which it shuffles.
    fn sample(&self, left: &mut [u32], random: &mut Random) -> Result<Vec<Tree<L>>, Stop> {
        let count = self.labelling.corners();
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

/// From any order in which parents come first to that of a tree.
pub(crate) fn arrange<Weight: Copy>(branches: &mut [Branch<Weight>]) -> Vec<Branch<Weight>> {
    // The largest child of each, and its size.
    let mut largest = vec![[0; 2]; branches.len()];
    for child in (1..branches.len()).rev() {
        let Branch { parent, size, .. } = branches[child];
        branches[parent as usize].size += size;
        if size >= largest[parent as usize][1] {
            largest[parent as usize] = [child as u32, size];
        }
    }
    // The place of each, and that of its next small child.
    let mut places = vec![[0, 1 + largest[0][1]]; branches.len()];
    let mut tree = vec![branches[0]; branches.len()];
    for (child, &branch) in branches.iter().enumerate().skip(1) {
        let [parent, next] = &mut places[branch.parent as usize];
        let place = match largest[branch.parent as usize][0] == child as u32 {
            true => *parent + 1,
            false => std::mem::replace(next, *next + branch.size),
        };
        tree[place as usize] = Branch { parent: *parent, ..branch };
        places[child] = [place, place + 1 + largest[child][1]];
    }
    tree
}
