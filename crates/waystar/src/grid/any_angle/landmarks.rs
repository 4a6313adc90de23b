//! The index for maps whose labels would be too large: the distances from a few far corners to
//! every other, which bound what is left of a way (Goldberg and Harrelson, 2005).

use super::ends::Seen;
use super::labelling::{Grower, Network};
use crate::stored::{Array, Reader, Writer, ensure};
use crate::{Error, Monitor};

const MOST_LANDMARKS: usize = 32;
/// How many of them guide one query.
const CHOSEN: usize = 3;

#[derive(Debug)]
pub(super) struct Landmarks {
    corners: usize,
    /// For each landmark, a distance to each corner, which may be infinite.
    distances: Array<f64>,
}

/// For each chosen landmark, its distances, and its distance to the nearest goal.
#[derive(Default)]
pub(super) struct Bounds<'a>(Vec<(&'a [f64], f64)>);

impl Landmarks {
    /// As many as fit in `budget` bytes, each as far as can be from those before it.
    pub(super) fn new(network: &Network, budget: usize, monitor: &Monitor) -> Result<Self, Error> {
        let corners = network.places.len();
        let count = MOST_LANDMARKS.min(budget.checked_div(8 * corners).unwrap_or(0));
        let (mut grower, mut distances) = (Grower::default(), Vec::new());
        // They all go to the largest region, where searches are longest.
        let (mut is_reached, mut largest) = (vec![false; corners], Vec::new());
        for root in 0..corners {
            if !is_reached[root] {
                let region = grower.distances(network, root as u32);
                region.iter().for_each(|branch| is_reached[branch.corner as usize] = true);
                if region.len() > largest.len() {
                    largest = region.iter().map(|branch| (branch.corner, branch.weight)).collect();
                }
            }
        }
        for done in 0..count {
            monitor.report("placing landmarks", done as u64, count as u64)?;
            let farthest = largest.iter().max_by(|one, other| one.1.total_cmp(&other.1));
            distances.resize((done + 1) * corners, f64::INFINITY);
            let row = &mut distances[done * corners..];
            for branch in grower.distances(network, farthest.map_or(0, |far| far.0)) {
                row[branch.corner as usize] = branch.weight;
            }
            largest.iter_mut().for_each(|(corner, gap)| *gap = gap.min(row[*corner as usize]));
        }
        Ok(Self { corners, distances: distances.into() })
    }

    /// Chooses those that lie best behind the start.
    pub(super) fn bounds(&self, seen: &Seen) -> Bounds<'_> {
        let mut rated = Vec::new();
        for row in self.distances.chunks_exact(self.corners.max(1)) {
            let via =
                |sight: &super::corners::Sight| row[sight.pass.corner() as usize] + sight.length;
            let start = seen.by_start.iter().map(via).fold(f64::INFINITY, f64::min);
            let goal = seen.by_goals.iter().map(|seen| via(&seen.0)).fold(f64::INFINITY, f64::min);
            // A corner that the landmark does not reach gets no bound from it.
            rated.extend((goal.is_finite() && goal > start).then_some((start - goal, row, goal)));
        }
        rated.sort_by(|one, other| one.0.total_cmp(&other.0));
        Bounds(rated.into_iter().take(CHOSEN).map(|(_, row, goal)| (row, goal)).collect())
    }

    pub(super) fn bytes(&self) -> usize {
        self.distances.bytes()
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.array(&self.distances);
    }

    pub(super) fn read(reader: &mut Reader, corners: usize) -> Result<Self, Error> {
        let distances: Array<f64> = reader.array()?;
        let is_whole = distances.len().is_multiple_of(corners);
        ensure(is_whole && distances.iter().all(|&far| far >= 0.0), "its landmarks do not fit")?;
        Ok(Self { corners, distances })
    }
}

impl Bounds<'_> {
    #[inline(always)]
    pub(super) fn at(&self, corner: u32) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |(row, goal)| goal - row[corner as usize])
    }
}
