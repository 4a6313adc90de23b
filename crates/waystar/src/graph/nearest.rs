//! Which node is nearest to a place: a k-d tree, laid out in one array.

use crate::search::named_choices;

named_choices! {
    /// What a graph's coordinates lie on, which decides the node that is nearest to a place.
    pub enum Surface as "surface" {
        /// x and y are lengths.
        Plane = "plane",
        /// x is a longitude and y a latitude, in degrees.
        Sphere = "sphere",
    }
}

/// A range of so few points is not split.
const LEAF: usize = 12;

impl Surface {
    /// Whether a place can lie on it. Longitudes may run from -180 to 180, or from 0 to 360.
    pub(super) fn holds(self, [x, y]: [f64; 2]) -> bool {
        self == Self::Plane || ((-180.0..=360.0).contains(&x) && y.abs() <= 90.0)
    }

    /// A point in space. The chord between two points of a sphere grows with the way over it.
    fn in_space(self, [x, y]: [f64; 2]) -> [f64; 3] {
        if self == Self::Plane {
            return [x, y, 0.0];
        }
        let [(east, ahead), (north, radius)] = [x, y].map(|angle| angle.to_radians().sin_cos());
        [radius * ahead, radius * east, north]
    }
}

#[derive(Clone, Copy, Debug)]
struct Point {
    at: [f64; 3],
    node: u32,
    /// The axis along which it splits the range that it is the middle of.
    axis: u8,
}

#[derive(Clone, Debug)]
pub(super) struct PlaceTree {
    points: Vec<Point>,
    surface: Surface,
    /// The corners of a box around all points.
    bounds: [[f64; 3]; 2],
}

impl PlaceTree {
    pub(super) const BYTES_PER_NODE: usize = size_of::<Point>();

    pub(super) fn new(places: &[[f64; 2]], surface: Surface) -> Self {
        let point = |(node, &place)| Point { at: surface.in_space(place), node, axis: 0 };
        let mut points = Vec::from_iter((0..).zip(places).map(point));
        let corner = |pick: fn(f64, f64) -> f64| {
            [0, 1, 2].map(|axis| points.iter().map(|point| point.at[axis]).fold(f64::NAN, pick))
        };
        let bounds = [corner(f64::min), corner(f64::max)];
        split(&mut points, bounds);
        Self { points, surface, bounds }
    }

    /// Of equally near nodes, the first. There must be one.
    pub(super) fn nearest(&self, place: [f64; 2]) -> u32 {
        let (target, [low, high]) = (self.surface.in_space(place), self.bounds);
        let gaps = [0, 1, 2].map(|axis| target[axis] - target[axis].clamp(low[axis], high[axis]));
        let mut best = (f64::INFINITY, 0);
        search(&self.points, target, gaps, &mut best);
        best.1
    }
}

fn split(points: &mut [Point], [low, high]: [[f64; 3]; 2]) {
    if points.len() <= LEAF {
        return;
    }
    let widest = (0..3).max_by_key(|&axis| (high[axis] - low[axis]).to_bits());
    let axis = widest.unwrap_or_default();
    let (below, middle, above) = points.select_nth_unstable_by(points.len() / 2, |one, other| {
        one.at[axis].total_cmp(&other.at[axis])
    });
    middle.axis = axis as u8;
    let (mut top, mut bottom) = (high, low);
    (top[axis], bottom[axis]) = (middle.at[axis], middle.at[axis]);
    split(below, [low, top]);
    split(above, [bottom, high]);
}

fn square(offset: [f64; 3]) -> f64 {
    offset.iter().map(|part| part * part).sum()
}

/// `gaps` are how far the target lies outside the box of `points`, along each axis.
fn search(points: &[Point], target: [f64; 3], mut gaps: [f64; 3], best: &mut (f64, u32)) {
    let mut consider = |point: &Point| {
        let found = (square([0, 1, 2].map(|axis| target[axis] - point.at[axis])), point.node);
        *best = if found < *best { found } else { *best };
    };
    if points.len() <= LEAF {
        return points.iter().for_each(consider);
    }
    let half = points.len() / 2;
    let (below, middle, above) = (&points[..half], &points[half], &points[half + 1..]);
    consider(middle);
    let axis = usize::from(middle.axis);
    let gap = target[axis] - middle.at[axis];
    let (near, far) = if gap < 0.0 { (below, above) } else { (above, below) };
    search(near, target, gaps, best);
    gaps[axis] = gap;
    if square(gaps) <= best.0 {
        search(far, target, gaps, best);
    }
}
