//! A graph without its ids: what the engines work on.

use std::sync::OnceLock;

use super::adjacency::{Adjacency, Step};
use super::nearest::{PlaceTree, Surface};
use crate::stored::Array;
use crate::{Error, ErrorKind, memory};

const MOST_NODES: u64 = 1 << 28;
const MOST_ARCS: u64 = 1 << 30;
/// A file gets memory for all the nodes it declares if at most this many cannot have an arc.
const SPARE_NODES: usize = 1 << 16;
/// No sum of weights or coordinates up to this, over the most arcs, overflows.
pub(super) const LARGEST_NUMBER: f64 = 1e150;
/// Whole numbers below this add up without rounding.
pub(super) const EXACT_BELOW: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Along the arcs, or against them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Metric {
    Euclidean,
    Manhattan,
}

impl Metric {
    #[inline]
    pub(super) fn between(self, one: [f64; 2], other: [f64; 2]) -> f64 {
        let (across, down) = (one[0] - other[0], one[1] - other[1]);
        match self {
            // Unlike `hypot`, a square root is the same on every platform.
            Self::Euclidean => (across * across + down * down).sqrt(),
            Self::Manhattan => across.abs() + down.abs(),
        }
    }
}

/// Nodes and arcs by number.
#[derive(Clone, Debug, Default)]
pub(super) struct Network {
    pub nodes: usize,
    /// The tail and head of each arc.
    pub ends: Array<[u32; 2]>,
    /// Infinite for a closed arc.
    pub weights: Array<f64>,
    pub is_undirected: bool,
    /// For every node, or for none.
    pub coordinates: Array<[f64; 2]>,
    is_on_sphere: bool,
    place_tree: OnceLock<PlaceTree>,
    /// Built when first needed, which for a prepared graph may be never.
    adjacency: [OnceLock<Adjacency>; 2],
    safe_scales: [OnceLock<f64>; 2],
}

pub(super) fn check_size(nodes: u64, arcs: u64) -> Result<(), Error> {
    let (count, most, what) =
        if nodes > MOST_NODES { (nodes, MOST_NODES, "nodes") } else { (arcs, MOST_ARCS, "arcs") };
    if count <= most {
        return Ok(());
    }
    let message = format!("{count} {what} are too many; a graph may have {most}");
    Err(Error::new(ErrorKind::TooLarge, message))
}

/// Whether a file of so many arcs may declare so many nodes without naming them.
pub(super) fn may_declare(nodes: usize, arcs: usize) -> bool {
    nodes <= 2 * arcs + SPARE_NODES
}

#[inline]
pub(super) fn is_weight(number: f64) -> bool {
    (0.0..=LARGEST_NUMBER).contains(&number) | (number == f64::INFINITY)
}

/// `what` is "a weight" or "an estimate".
#[inline]
pub(super) fn check_weight(number: f64, what: &str) -> Result<f64, Error> {
    if is_weight(number) {
        // Turns -0 into 0.
        return Ok(number + 0.0);
    }
    Err(Error::invalid(if number > 0.0 {
        format!("{what} of {number:e} is too large; the most is {LARGEST_NUMBER:e}, or inf")
    } else {
        format!("{what} must be 0 or more, but this is {number}")
    }))
}

impl Network {
    pub(super) fn new(nodes: usize, ends: Array<[u32; 2]>, weights: Array<f64>) -> Self {
        Self { nodes, ends, weights, ..Self::default() }
    }

    /// Each arc as a step from its tail, and in an undirected graph then as one from its head.
    pub(super) fn steps(&self) -> impl Iterator<Item = (u32, Step)> + Clone {
        let ways = 1 + usize::from(self.is_undirected);
        let arcs = (0..).zip(self.ends.iter().zip(self.weights.iter()));
        arcs.flat_map(move |(arc, (ends, &weight))| {
            (0..ways).map(move |way| (ends[way], Step { node: ends[1 - way], arc, weight }))
        })
    }

    /// Builds the [`adjacency`](Self::adjacency), or says that there is no memory for it.
    #[inline]
    pub(super) fn lay_out(&self, direction: Direction) -> Result<(), Error> {
        let ways = usize::from(self.is_undirected);
        if self.adjacency[direction as usize & !ways].get().is_none() {
            memory::check([self.nodes, self.ends.len() << ways], [4, size_of::<Step>()])?;
            self.adjacency(direction);
        }
        Ok(())
    }

    pub(super) fn adjacency(&self, direction: Direction) -> &Adjacency {
        if direction == Direction::Forward || self.is_undirected {
            return self.adjacency[0].get_or_init(|| Adjacency::new(self.nodes, self.steps()));
        }
        let turned = |(node, step): (u32, Step)| (step.node, Step { node, ..step });
        self.adjacency[1].get_or_init(|| Adjacency::new(self.nodes, self.steps().map(turned)))
    }

    /// The end of `arc` that is not `node`.
    #[inline]
    pub(super) fn other_end(&self, arc: u32, node: u32) -> u32 {
        let [tail, head] = self.ends[arc as usize];
        tail ^ head ^ node
    }

    /// The largest factor by which no arc's length exceeds its weight; 0 without coordinates.
    pub(super) fn safe_scale(&self, metric: Metric) -> f64 {
        *self.safe_scales[metric as usize].get_or_init(|| {
            let places = &*self.coordinates;
            if places.is_empty() {
                return 0.0;
            }
            let length =
                |&[a, b]: &[u32; 2]| metric.between(places[a as usize], places[b as usize]);
            // `min` passes over the NaN of a free arc of no length.
            let ratios =
                self.ends.iter().zip(self.weights.iter()).map(|(ends, w)| w / length(ends));
            Some(ratios.fold(f64::INFINITY, f64::min)).filter(|s| s.is_finite()).unwrap_or(0.0)
        })
    }

    /// Whether every open arc has a whole weight that is held exactly.
    pub(super) fn is_whole(&self) -> bool {
        let is_whole = |&weight: &f64| weight <= EXACT_BELOW && weight == (weight as u64) as f64;
        self.weights.iter().filter(|weight| weight.is_finite()).all(is_whole)
    }

    /// Refuses a sum of whole weights that may have been rounded.
    #[inline]
    pub(super) fn check_exact(&self, cost: f64) -> Result<(), Error> {
        if cost >= EXACT_BELOW && cost.is_finite() && self.is_whole() {
            let message = "the cost reaches 2⁵³, where whole weights no longer add up exactly; \
                           use a larger unit";
            return Err(Error::new(ErrorKind::Overflow, message));
        }
        Ok(())
    }

    /// Gives the weight that the arc had.
    pub(super) fn set_weight(&mut self, arc: u32, weight: f64) -> f64 {
        let before = self.weights[arc as usize];
        if weight == before {
            return before;
        }
        self.weights.to_mut()[arc as usize] = weight;
        for adjacency in self.adjacency.iter_mut().filter_map(OnceLock::get_mut) {
            for node in self.ends[arc as usize] {
                adjacency.set_weight(node, arc, weight);
            }
        }
        self.safe_scales = Default::default();
        before
    }

    pub(super) fn set_coordinates(&mut self, coordinates: Vec<[f64; 2]>) {
        self.coordinates = coordinates.into();
        self.safe_scales = Default::default();
        self.set_surface(Surface::Plane);
    }

    pub(super) fn surface(&self) -> Surface {
        if self.is_on_sphere { Surface::Sphere } else { Surface::Plane }
    }

    pub(super) fn set_surface(&mut self, surface: Surface) {
        (self.is_on_sphere, self.place_tree) = (surface == Surface::Sphere, OnceLock::new());
    }

    pub(super) fn place_tree(&self) -> Result<&PlaceTree, Error> {
        if self.place_tree.get().is_none() {
            memory::check([self.nodes], [PlaceTree::BYTES_PER_NODE])?;
        }
        Ok(self.place_tree.get_or_init(|| PlaceTree::new(&self.coordinates, self.surface())))
    }

    /// Refuses a number that is no arc's.
    pub(super) fn check_arc(&self, arc: usize) -> Result<u32, Error> {
        let count = self.ends.len();
        if arc < count {
            return Ok(arc as u32);
        }
        let message = format!("there is no arc {arc}; the graph has {count}, counted from 0");
        Err(Error::new(ErrorKind::OutOfBounds, message))
    }

    pub(super) fn make_undirected(&mut self) {
        (self.is_undirected, self.adjacency) = (true, Default::default());
    }
}
