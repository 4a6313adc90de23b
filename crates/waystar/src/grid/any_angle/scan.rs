//! The corners that a place sees, and could turn taut around.
//!
//! Beams of light go up and down the map a row at a time, as the intervals of Anya do (Harabor,
//! Grastien, Öz and Aksakalli, 2016), and split at walls. A beam leaves out its two edges. So none
//! slips through a pinch, and of the corners in one line only the nearest is seen.

use std::ops::Range;

use super::floor::{End, Floor};
use super::spot::{FRACTION, Spot, Vertex};

/// A ray that moves this many columns in a row has left any map.
const FLATTEST: i64 = 1 << 17;

/// An edge of a beam, where it crosses the line between two rows. A right edge is kept mirrored, so
/// that `column` always rounds away from the beam.
#[derive(Clone, Copy, Debug)]
struct Ray {
    column: i32,
    step: i32,
    /// What `column` and `step` leave over, in shares of which a column has `whole`.
    share: i64,
    step_share: i64,
    whole: i64,
}

impl Ray {
    /// At the vertex in `column`, which is `rise` above or below an origin at `origin`.
    #[inline(always)]
    fn through(column: i32, origin: i64, rise: i64) -> Self {
        let run = (i64::from(column) << FRACTION) - origin;
        let step = run.div_euclid(rise).clamp(-FLATTEST, FLATTEST) as i32;
        Self { column, step, share: 0, step_share: run.rem_euclid(rise), whole: rise }
    }

    #[inline(always)]
    fn advanced(self) -> Self {
        let share = self.share + self.step_share;
        let carries = share >= self.whole;
        Self {
            column: self.column + self.step + i32::from(carries),
            share: if carries { share - self.whole } else { share },
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    left: Ray,
    right: Ray,
    /// The line that it has reached: the top of the row with this number.
    line: i32,
}

/// Hears what a scan finds. A function hears of the corners.
pub(super) trait Watcher {
    fn corner(&mut self, at: Vertex);

    /// Cells that light touches, perhaps with walls and places off the map among them.
    #[inline(always)]
    fn cells(&mut self, _columns: Range<i32>, _rows: Range<i32>) {}
}

impl<Found: FnMut(Vertex)> Watcher for Found {
    #[inline(always)]
    fn corner(&mut self, at: Vertex) {
        self(at);
    }
}

pub(super) struct Scan<'a, Found> {
    floor: Floor<'a>,
    origin: Spot,
    waiting: &'a mut Vec<Beam>,
    found: Found,
    /// The least and the greatest column and line that light has reached.
    lit: [[i32; 2]; 2],
}

impl<'a, Found: Watcher> Scan<'a, Found> {
    pub(super) fn new(
        floor: Floor<'a>,
        origin: Spot,
        waiting: &'a mut Vec<Beam>,
        found: Found,
    ) -> Self {
        Self { floor, origin, waiting, found, lit: [origin.touches(0), origin.touches(1)] }
    }

    /// Looks all around the end that is the origin.
    pub(super) fn around(mut self, end: End) {
        if let Some(quadrant) = self.floor.only_quadrant(end) {
            self.quadrant(quadrant);
            return;
        }
        let [above, below] = self.origin.touches(1);
        for sign in [-1, 1] {
            self.half(sign, [i32::MIN, i32::MAX]);
            if above != below {
                self.along_line(sign);
            }
        }
    }

    /// Looks from a vertex into the quadrant with these signs, along its sides too. Gives bounds
    /// for the columns and the lines that a cell must touch to matter.
    pub(super) fn quadrant(mut self, [across, down]: [i32; 2]) -> [[i32; 2]; 2] {
        let x = self.origin.touches(0)[1];
        self.half(down, if across > 0 { [x, i32::MAX] } else { [i32::MIN, x] });
        self.along_line(across);
        self.lit
    }

    #[inline(always)]
    fn light(&mut self, axis: usize, [least, greatest]: [i32; 2]) {
        self.lit[axis] = [self.lit[axis][0].min(least), self.lit[axis][1].max(greatest)];
    }

    #[inline(always)]
    fn report_if_corner(&mut self, x: i32, y: i32) {
        if self.floor.is_corner(x, y) {
            self.found.corner([x as u16, y as u16]);
        }
    }

    /// Left or right between two rows, until either of them changes.
    fn along_line(&mut self, sign: i32) {
        let (floor, y) = (self.floor, self.origin.touches(1)[1]);
        let side = usize::from(sign > 0);
        let first = self.origin.touches(0)[side];
        let open = [y - 1, y].map(|y| floor.is_open(first, y).then(|| floor.run_around(first, y)));
        let ends = open.into_iter().flatten().map(|run| run[side]);
        let Some(mut x) = ends.min_by_key(|x| x * sign) else { return };
        if let Some(closed) = open.iter().position(Option::is_none) {
            let mut vertices = (1..).map(|gone| first + 1 - side as i32 + gone * sign);
            let is_last =
                |&at: &i32| at == x || floor.is_open(at - 1 + side as i32, y - 1 + closed as i32);
            x = vertices.find(is_last).unwrap_or(x);
        }
        self.light(0, [x, x]);
        self.found.cells(first.min(x) - 1..first.max(x) + 1, y - 1..y + 1);
        self.report_if_corner(x, y);
    }

    /// Up or down between two columns, from the vertex on `line` until either of them changes.
    fn along_column(&mut self, x: i32, mut line: i32, sign: i32) {
        let pair = |y| self.floor.open.ahead(self.floor.node(x - 1, y)) & 3;
        let first = line - sign;
        while pair(line - 1) == pair(line) {
            line += sign;
        }
        self.light(1, [line, line]);
        self.found.cells(x - 1..x + 1, first.min(line) - 1..first.max(line) + 1);
        self.report_if_corner(x, line);
    }

    /// Everything above or below the origin that lies between two columns.
    fn half(&mut self, sign: i32, [least, greatest]: [i32; 2]) {
        let row = self.origin.touches(1)[usize::from(sign > 0)];
        let is_lit = |&x: &i32| (least..greatest).contains(&x) && self.floor.is_open(x, row);
        let Some(x) = self.origin.touches(0).into_iter().find(is_lit) else { return };
        let [first, end] = self.floor.run_around(x, row);
        let (first, end, line) = (first.max(least), end.min(greatest), row + i32::from(sign > 0));
        for x in [first, end] {
            match i64::from(x) << FRACTION == self.origin.0[0] {
                true => self.along_column(x, line, sign),
                false => self.report_if_corner(x, line),
            }
        }
        self.light(0, [first, end]);
        self.found.cells(first..end, row..row + 1);
        let (left, right) = (self.left_edge(first, line), self.right_edge(end, line));
        let mut next = Some(Beam { left, right, line });
        while let Some(beam) = next {
            next = self.follow(beam, sign).or_else(|| self.waiting.pop());
        }
    }

    #[inline(always)]
    fn rise(&self, line: i32) -> i64 {
        ((i64::from(line) << FRACTION) - self.origin.0[1]).abs()
    }

    #[inline(always)]
    fn left_edge(&self, x: i32, line: i32) -> Ray {
        Ray::through(x, self.origin.0[0], self.rise(line))
    }

    #[inline(always)]
    fn right_edge(&self, x: i32, line: i32) -> Ray {
        Ray::through(-x, -self.origin.0[0], self.rise(line))
    }

    /// Takes a beam through the first row where it meets a wall. Gives one of the parts that come
    /// out, and leaves the others waiting.
    #[inline(always)]
    fn follow(&mut self, mut beam: Beam, sign: i32) -> Option<Beam> {
        let floor = self.floor;
        let rows = |beam: &Beam| beam.line - i32::from(sign < 0)..beam.line + i32::from(sign > 0);
        let mut row = floor.node(0, rows(&beam).start);
        let (ahead, first, end) = loop {
            let (left, right) = (beam.left.advanced(), beam.right.advanced());
            let ahead = Beam { left, right, line: beam.line + sign };
            let first = beam.left.column.min(left.column).max(-1);
            let end = -beam.right.column.min(right.column);
            if !floor.are_open(row.wrapping_add_signed(first), (end - first) as u32) {
                break (ahead, first, end.min(floor.shape.width as i32));
            }
            self.found.cells(first..end, rows(&beam));
            (beam, row) = (ahead, row.wrapping_add_signed(sign * floor.shape.stride as i32));
        };
        self.light(0, [first, end]);
        self.light(1, [beam.line, beam.line]);

        let [entry_first, entry_end] = [beam.left.column, -beam.right.column];
        let [left_of_origin, origin] = self.origin.touches(0);
        let mut part = None;
        for run in floor.open.runs(row.wrapping_add_signed(first)..row + end as u32) {
            let (first, end) = ((run.start - row) as i32, (run.end - row) as i32);
            if end <= entry_first || first >= entry_end {
                continue;
            }
            self.found.cells(first..end, rows(&beam));
            // A wall cuts the beam with its near corner where light heads away from it, and else
            // with its far one.
            let Beam { mut left, mut right, line } = ahead;
            let mut far = [None; 2];
            if first > entry_first && first > left_of_origin {
                self.found.corner([first as u16, beam.line as u16]);
                left = self.left_edge(first, beam.line).advanced();
            } else if first > left.column {
                (left, far[0]) = (self.left_edge(first, line), Some(first));
            }
            if end < entry_end && end <= origin {
                self.found.corner([end as u16, beam.line as u16]);
                right = self.right_edge(end, beam.line).advanced();
            } else if end < -right.column {
                (right, far[1]) = (self.right_edge(end, line), Some(end));
            }
            if left.column < -right.column {
                far.into_iter().flatten().for_each(|x| self.report_if_corner(x, line));
                self.waiting.extend(part.replace(Beam { left, right, line }));
            }
        }
        part
    }
}
