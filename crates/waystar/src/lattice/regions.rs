//! Which open cells are connected, so that a goal in another region costs no search.

use hashbrown::HashMap;

use super::geometry::Geometry;
use super::plane::{Plane, ones};

/// Labels for the runs of open cells along the rows.
///
/// After edits, two cells with different labels are still never connected. Two with the same label
/// are connected unless the labels are doubtful.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    /// The first cell of each run, as the map was when it was labelled.
    starts: Plane,
    /// For each word of `starts`, the runs that begin before it.
    runs_before: Vec<u32>,
    /// A union-find forest of runs, and of cells opened since. Labelling leaves it flat.
    parents: Vec<u32>,
    opened: HashMap<u32, u32, foldhash::fast::FixedState>,
    /// Whether regions have been joined this often, which is as deep as the forest can be.
    joins: u32,
    /// Whether a region may have been split since the labelling.
    pub is_doubtful: bool,
}

/// Past this many joins, or one opened cell in this many, labelling afresh is the cheaper way.
const MOST_JOINS: u32 = 256;
const CELLS_PER_OPENED: usize = 64;

impl Regions {
    /// Open cells are connected along a row, to the one in the row above, to those that lie `backs`
    /// places before them, and in these `pairs`.
    pub(crate) fn new(
        geometry: &Geometry,
        open: &Plane,
        backs: &[u32],
        pairs: impl IntoIterator<Item = [u32; 2]>,
    ) -> Self {
        let mut starts = Plane::zeros(geometry.places);
        let mut runs_before = Vec::with_capacity(open.words());
        let (mut runs, mut carry) = (0, 0);
        for word in 0..open.words() {
            let bits = open.word(word);
            let first = bits & !(bits << 1 | carry);
            starts.set_word(word, first);
            runs_before.push(runs);
            (runs, carry) = (runs + first.count_ones(), bits >> 63);
        }
        let mut regions = Self {
            starts,
            runs_before,
            parents: (0..runs).collect(),
            opened: HashMap::default(),
            joins: 0,
            is_doubtful: false,
        };
        regions.join_rows(open, geometry.strides[0].get());
        for &back in backs {
            for word in 0..open.words() {
                let shared = open.word(word) & open.shifted(word, -i64::from(back));
                regions.join_upwards(word, shared & !(shared << 1), back);
            }
        }
        pairs.into_iter().for_each(|ends| regions.join_runs(ends));
        // A parent never comes after its child, so one pass flattens the forest.
        for run in 0..regions.parents.len() {
            regions.parents[run] = regions.parents[regions.parents[run] as usize];
        }
        regions
    }

    /// Joins each run to those that it touches in the row above.
    fn join_rows(&mut self, open: &Plane, stride: u32) {
        let (mut was_shared, mut is_seeking) = (0, false);
        for word in 0..open.words() {
            let bits = open.word(word);
            let shared = bits & open.shifted(word, -i64::from(stride));
            let links = shared & !(shared << 1 | was_shared);
            was_shared = shared >> 63;
            // Adding a run's start carries along it as far as its first link, which needs no climb.
            let sum;
            (sum, is_seeking) =
                (bits & !links).overflowing_add(self.starts.word(word) | u64::from(is_seeking));
            for node in ones(links & sum).map(|bit| word as u32 * 64 + bit) {
                let (run, above) = (self.run(node) as usize, self.run(node - stride) as usize);
                self.parents[run] = self.parents[above];
            }
            self.join_upwards(word, links & !sum, stride);
        }
    }

    /// Joins the run of each of these cells to that of the cell `back` nodes before it.
    #[inline]
    fn join_upwards(&mut self, word: usize, cells: u64, back: u32) {
        for node in ones(cells).map(|bit| word as u32 * 64 + bit) {
            self.join_runs([node, node - back]);
        }
    }

    #[inline]
    fn join_runs(&mut self, cells: [u32; 2]) {
        let [mut one, mut other] = cells.map(|cell| self.run(cell) as usize);
        // Rem's algorithm: climb on the side with the later parent, splicing it to the other.
        while self.parents[one] != self.parents[other] {
            if self.parents[one] < self.parents[other] {
                (one, other) = (other, one);
            }
            let lower = self.parents[other];
            let parent = std::mem::replace(&mut self.parents[one], lower) as usize;
            if parent == one {
                break;
            }
            one = parent;
        }
    }

    #[inline]
    fn run(&self, node: u32) -> u32 {
        let word = node as usize / 64;
        self.runs_before[word] + (self.starts.word(word) << (63 - node % 64)).count_ones() - 1
    }

    /// The label of an open cell.
    #[inline]
    pub(crate) fn label(&self, node: u32) -> u32 {
        let opened = if self.opened.is_empty() { None } else { self.opened.get(&node) };
        let mut label = opened.copied().unwrap_or_else(|| self.run(node));
        while self.parents[label as usize] != label {
            label = self.parents[label as usize];
        }
        label
    }

    /// Follows the opening of a cell that leads to these open ones, or says that it is not worth it.
    pub(crate) fn open(
        &mut self,
        geometry: &Geometry,
        node: u32,
        linked: impl Iterator<Item = u32>,
    ) -> bool {
        let mut joined = None;
        for other in linked {
            let label = self.label(other);
            let known = joined.unwrap_or(label);
            self.joins += u32::from(known != label);
            self.parents[known.max(label) as usize] = known.min(label);
            joined = Some(known.min(label));
        }
        let label = joined.unwrap_or_else(|| {
            self.parents.push(self.parents.len() as u32);
            self.parents.len() as u32 - 1
        });
        self.opened.insert(node, label);
        let room = geometry.places / CELLS_PER_OPENED + CELLS_PER_OPENED;
        self.joins <= MOST_JOINS
            && self.opened.len() <= room
            && self.parents.len() <= geometry.places
    }
}
