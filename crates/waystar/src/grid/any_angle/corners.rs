//! The corners of a floor, numbered, and lines of sight to them.

use hashbrown::HashMap;

use super::floor::Floor;
use super::spot::{Spot, Vertex, cross, length};
use crate::lattice::plane::ones;

/// Numbered row by row as the map was at first, and then as edits made them.
#[derive(Clone, Debug)]
pub(super) struct Corners {
    /// For each 64 vertices, a bit for each corner, and the corners before them.
    words: Vec<(u64, u32)>,
    first_added: u32,
    added: HashMap<u32, u32, foldhash::fast::FixedState>,
}

impl Corners {
    pub(super) fn new(Floor { shape, open }: Floor) -> Self {
        let (stride, mut count) = (i64::from(shape.stride), 0);
        let words = (0..open.words()).map(|word| {
            let [a, b, c, d] = [0, 1, stride, stride + 1].map(|back| open.shifted(word, -back));
            let corners = (a & b & (c ^ d)) | (c & d & (a ^ b));
            count += corners.count_ones();
            (corners, count - corners.count_ones())
        });
        Self { words: words.collect(), first_added: count, added: HashMap::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.first_added as usize + self.added.len()
    }

    /// The corners that were there at first and still are, in the order of their numbers.
    pub(super) fn places(&self, floor: Floor) -> impl Iterator<Item = Vertex> {
        let words = self.words.iter().zip(0..);
        let nodes = words.flat_map(|(word, place)| ones(word.0).map(move |bit| place * 64 + bit));
        let cells = nodes.map(move |node| floor.shape.cell(node));
        cells.filter(move |at| floor.is_corner(at.x, at.y)).map(|at| [at.x as u16, at.y as u16])
    }

    #[inline(always)]
    fn find(&self, node: u32) -> Option<u32> {
        let (bits, before) = self.words[node as usize / 64];
        let bits = bits << (63 - node % 64);
        if bits >> 63 == 1 { Some(before + bits.count_ones() - 1) } else { self.find_added(node) }
    }

    fn find_added(&self, node: u32) -> Option<u32> {
        self.added.get(&node).copied()
    }

    #[inline(always)]
    pub(super) fn number(&self, floor: Floor, [x, y]: Vertex) -> u32 {
        self.find(floor.node(x.into(), y.into())).expect("every corner is numbered")
    }

    /// Numbers a vertex if an edit has made it a corner for the first time.
    pub(super) fn admit(&mut self, floor: Floor, x: i32, y: i32) {
        if floor.is_corner(x, y) && self.find(floor.node(x, y)).is_none() {
            self.added.insert(floor.node(x, y), self.len() as u32);
        }
    }

    /// For a corner that the line from `origin` could go straight past.
    #[inline(always)]
    pub(super) fn sight(&self, floor: Floor, origin: Spot, at: Vertex) -> Sight {
        let heading = origin.heading(at);
        let is_left = cross(heading, floor.wall_at(at).map(f64::from)) < 0.0;
        Sight { length: length(heading), pass: Pass::new(self.number(floor, at), is_left, at) }
    }
}

/// A way round a corner: with the wall on the left hand, or on the right.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pass {
    /// Twice the corner's number, and one more for the left hand.
    pub number: u32,
    pub at: Vertex,
}

/// A straight line that ends in a pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    pub length: f64,
    pub pass: Pass,
}

/// Between corners a cross product is a whole number. From an end it is rounded by less than this,
/// and a turn that is let through by mistake is merely no use.
const ROUNDING: f64 = 1e-5;

impl Pass {
    #[inline(always)]
    pub(super) fn new(corner: u32, is_left: bool, at: Vertex) -> Self {
        Self { number: 2 * corner + u32::from(is_left), at }
    }

    #[inline(always)]
    pub(super) fn corner(self) -> u32 {
        self.number / 2
    }

    /// The sign of a turn towards the wall.
    #[inline(always)]
    pub(super) fn hand(self) -> f64 {
        if self.number % 2 == 1 { -1.0 } else { 1.0 }
    }

    /// The signs of the quadrant into which it leads.
    #[inline(always)]
    pub(super) fn quadrant(self, floor: Floor) -> [i32; 2] {
        let [across, down] = floor.wall_at(self.at);
        let sign = across * down * self.hand() as i32;
        [across * sign, -down * sign]
    }

    /// A test for the corners to which a line that arrives with `heading` goes on taut.
    #[inline(always)]
    pub(super) fn keeps_taut(self, heading: [f64; 2]) -> impl Fn(Vertex) -> bool {
        let heading = heading.map(|way| way * self.hand());
        move |next| cross(heading, super::spot::between(self.at, next)) > -ROUNDING
    }

    /// Sorts the corners that follow this pass, the sharpest turn first. Those that keep a line
    /// taut then come before the rest, however it arrives.
    #[inline(always)]
    pub(super) fn order(self, one: Vertex, other: Vertex) -> std::cmp::Ordering {
        let [one, other] = [one, other].map(|next| super::spot::between(self.at, next));
        (cross(one, other) * self.hand() + 0.0).total_cmp(&0.0)
    }
}
