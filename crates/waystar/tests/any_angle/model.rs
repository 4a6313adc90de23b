//! The rules of a line, written as plainly as can be, in whole numbers.

use fastrand::Rng;
use waystar::Outcome;
use waystar::grid::{Grid, Point, Terrain};

/// Places count in this many parts of a cell, from the top-left corner of the map.
const PARTS: i64 = 1 << 20;

pub type Place = [i64; 2];

pub use crate::support::for_seeds;

pub fn point(place: Place) -> Point {
    place.map(|parts| parts as f64 / PARTS as f64 - 0.5).into()
}

fn gap(from: Place, to: Place) -> f64 {
    ((from[0] - to[0]) as f64).hypot((from[1] - to[1]) as f64) / PARTS as f64
}

pub struct Model {
    pub width: i64,
    pub height: i64,
    pub walls: Vec<bool>,
    /// The side of the agent.
    pub size: i64,
}

impl Model {
    /// Noise or blocks, and now and then wider than the bits that are read at a time.
    pub fn random(random: &mut Rng) -> Self {
        let (width, height) = match random.usize(..6) {
            0 => (random.i64(60..140), random.i64(1..7)),
            1 => (random.i64(1..7), random.i64(20..70)),
            _ => (random.i64(1..18), random.i64(1..18)),
        };
        let size = random.choice([1, 1, 1, 2]).unwrap();
        let mut model = Self { width, height, walls: vec![false; (width * height) as usize], size };
        let longest = random.choice([1, 1, 2, 5]).unwrap();
        let share = random.choice([0.02, 0.1, 0.2, 0.4]).unwrap() / (longest * size.pow(2)) as f64;
        for _ in 0..(share * model.walls.len() as f64).ceil() as usize {
            let area = model.area(random, longest);
            model.fill(area, true);
        }
        model
    }

    pub fn area(&self, random: &mut Rng, longest: i64) -> [[i64; 2]; 2] {
        let first = [random.i64(..).rem_euclid(self.width), random.i64(0..self.height)];
        let sides = [self.width, self.height];
        [first, [0, 1].map(|axis| (first[axis] + random.i64(0..longest)).min(sides[axis] - 1))]
    }

    pub fn fill(&mut self, [first, last]: [[i64; 2]; 2], is_wall: bool) {
        for y in first[1]..=last[1] {
            self.walls[(y * self.width) as usize..][first[0] as usize..=last[0] as usize]
                .fill(is_wall);
        }
    }

    pub fn grid(&self) -> Grid {
        let terrain = |x, y| if self.is_floor(x, y) { Terrain::FLOOR } else { Terrain::WALL };
        let (width, height) = (self.width as u32, self.height as u32);
        let mut grid =
            Grid::from_fn(width, height, |at| terrain(at.x.into(), at.y.into())).unwrap();
        grid.set_rules(waystar::grid::Rules::new().agent_size(self.size as u32));
        grid
    }

    /// Most often on a corner, an edge or a centre, where lines meet corners exactly.
    pub fn pick(&self, random: &mut Rng) -> Place {
        let parts = [0, 0, 0, PARTS / 2, PARTS / 2, PARTS / 4, 1, PARTS - 1, random.i64(0..PARTS)];
        [self.width, self.height]
            .map(|side| random.i64(0..side) * PARTS + random.choice(parts).unwrap())
    }

    fn is_floor(&self, x: i64, y: i64) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && !self.walls[(y * self.width + x) as usize]
    }

    fn is_open(&self, x: i64, y: i64) -> bool {
        (0..self.size).all(|down| (0..self.size).all(|across| self.is_floor(x + across, y + down)))
    }

    fn around(&self, [x, y]: [i64; 2]) -> [bool; 4] {
        [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)].map(|(x, y)| self.is_open(x, y))
    }

    fn is_pinch(&self, vertex: [i64; 2]) -> bool {
        matches!(self.around(vertex), [true, false, false, true] | [false, true, true, false])
    }

    /// Cuts the line wherever it crosses the side of a cell, and looks at each cut and each piece.
    fn is_clear(&self, from: Place, to: Place) -> bool {
        let way = [0, 1].map(|axis| i128::from(to[axis] - from[axis]));
        let whole = 2 * way[0].abs().max(1) * way[1].abs().max(1);
        let mut cuts = vec![0, whole];
        for axis in [0, 1].into_iter().filter(|&axis| way[axis] != 0) {
            let (least, greatest) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
            let sides = (least / PARTS + 1..=(greatest - 1) / PARTS).map(|side| side * PARTS);
            cuts.extend(sides.map(|side| i128::from(side - from[axis]) * whole / way[axis]));
        }
        cuts.sort_unstable();
        cuts.dedup();
        // The columns and the rows whose cells touch the line there.
        let touched = |cut: i128| {
            [0, 1].map(|axis| {
                let place = i128::from(from[axis]) * whole + way[axis] * cut;
                [place - 1, place].map(|place| place.div_euclid(whole * i128::from(PARTS)) as i64)
            })
        };
        let is_free = |pair: &[i128]| {
            let [columns, rows] = touched((pair[0] + pair[1]) / 2);
            columns.iter().any(|&x| rows.iter().any(|&y| self.is_open(x, y)))
        };
        let is_pinched = |cut: i128| {
            let [[left, x], [above, y]] = touched(cut);
            // An end on a pinch is in the cell at its lower right, and must be left by that one.
            let outward = if cut == 0 { way } else { way.map(|way| -way) };
            let is_own_side = (cut == 0 || cut == whole) && outward.iter().all(|&way| way >= 0);
            left != x && above != y && self.is_pinch([x, y]) && !is_own_side
        };
        cuts.windows(2).all(is_free) && !cuts.into_iter().any(is_pinched)
    }

    /// Dijkstra's algorithm over the start, the goals and every corner.
    fn shortest(&self, start: Place, goals: &[Place]) -> Option<f64> {
        let stands = |place: &Place| self.is_open(place[0] / PARTS, place[1] / PARTS);
        let vertices = (1..self.height).flat_map(|y| (1..self.width).map(move |x| [x, y]));
        let corners =
            vertices.filter(|&at| self.around(at).iter().filter(|&&open| open).count() == 3);
        let places =
            corners.map(|at| at.map(|at| at * PARTS)).chain(goals.iter().copied().filter(stands));
        let mut left: Vec<_> = places.map(|place| (f64::INFINITY, place)).collect();
        let (mut length, mut here) = (0.0, Some(start).filter(stands)?);
        while !(goals.contains(&here) && stands(&here)) {
            for (known, place) in &mut left {
                if length + gap(here, *place) < *known && self.is_clear(here, *place) {
                    *known = length + gap(here, *place);
                }
            }
            left.sort_by(|one, other| other.0.total_cmp(&one.0));
            (length, here) = left.pop().filter(|nearest| nearest.0.is_finite())?;
        }
        Some(length)
    }

    /// Each outcome must be a legal line, as short as any, that bends at each of its inner points.
    pub fn check(&self, start: Place, goals: &[Place], outcomes: &[Outcome<Point>]) {
        let shortest = self.shortest(start, goals);
        for outcome in outcomes {
            let story = format!(
                "{} to {:?}: {outcome:?}",
                point(start),
                Vec::from_iter(goals.iter().map(|&goal| point(goal)))
            );
            assert_eq!(outcome.cost().is_some(), shortest.is_some(), "{story}");
            let Some((path, cost)) = outcome.path().zip(outcome.cost()) else { continue };
            let place =
                |&at: &Point| <[f64; 2]>::from(at).map(|at| ((at + 0.5) * PARTS as f64) as i64);
            let path: Vec<Place> = path.iter().map(place).collect();
            assert!(path[0] == start && goals.contains(&path[path.len() - 1]), "{story}");
            assert!(
                path.windows(2).all(|leg| leg[0] != leg[1] && self.is_clear(leg[0], leg[1])),
                "{story}"
            );
            let bends = |three: &[Place]| {
                let [one, other] =
                    [1, 2].map(|to| [0, 1].map(|axis| three[to][axis] - three[0][axis]));
                one[0] * other[1] != one[1] * other[0]
            };
            assert!(path.windows(3).all(bends), "{story}");
            let length: f64 = path.windows(2).map(|leg| gap(leg[0], leg[1])).sum();
            for expected in [length, shortest.unwrap()] {
                assert!(
                    outcome.is_optimal() && (cost - expected).abs() < 1e-10,
                    "{expected} for {story}"
                );
            }
        }
    }
}
