//! How far each cell is from the nearest wall, exactly and in linear time (after Felzenszwalb and
//! Huttenlocher, 2012).

use crate::grid::Cell;
use crate::grid::storage::shape::{Area, Shape};

/// Tells `found` the distance from each node of `seen` to the nearest centre of a wall. All that lies
/// outside `seen` counts as wall.
pub(crate) fn wall_distances(
    shape: &Shape,
    [width, height]: [f64; 2],
    seen: Area,
    is_floor: impl Fn(u32) -> bool,
    mut found: impl FnMut(Cell, f64),
) {
    let columns = seen.columns().len();
    let mut below = vec![0u16; columns * (seen.rows().len() + 1)];
    for (row, y) in seen.rows().enumerate().rev() {
        let (gaps, next) = below[row * columns..].split_at_mut(columns);
        for ((gap, next), node) in
            gaps.iter_mut().zip(next).zip(shape.node(Cell::new(seen.first.x, y))..)
        {
            *gap = (*next + 1) * u16::from(is_floor(node));
        }
    }
    // Each column's nearest wall makes a parabola over the row. The hull holds the lowest ones: for
    // each its column, its height there, and the column from which it is the lowest.
    let (mut above, mut hull) = (vec![0u16; columns], Vec::<[f64; 3]>::new());
    for (below, y) in below.chunks_exact(columns).zip(seen.rows()) {
        hull.clear();
        hull.push([-1.0, 0.0, f64::NEG_INFINITY]);
        let gaps = above.iter_mut().zip(below).map(|(above, &below)| {
            *above = (*above + 1) * u16::from(below > 0);
            (f64::from(below.min(*above)) * height / width).powi(2)
        });
        for (gap, column) in gaps.chain([0.0]).zip((0..).map(f64::from)) {
            let crossing = |&[other, lower, _]: &[f64; 3]| {
                (gap - lower) / (2.0 * (column - other)) + column.midpoint(other)
            };
            while hull.len() > 1 && hull.pop_if(|last| crossing(last) <= last[2]).is_some() {}
            hull.push([column, gap, crossing(&hull[hull.len() - 1])]);
        }
        let mut lowest = 0;
        for (x, column) in seen.columns().zip((0..).map(f64::from)) {
            while hull.get(lowest + 1).is_some_and(|next| next[2] < column) {
                lowest += 1;
            }
            let [nearest, gap, _] = hull[lowest];
            found(Cell::new(x, y), ((column - nearest).powi(2) + gap).sqrt() * width);
        }
    }
}

/// What nearness to walls multiplies each cell's terrain by.
#[derive(Clone, Debug)]
pub(crate) struct Clearance {
    pub factors: Vec<f64>,
    /// No wall matters that is more columns or rows away than this.
    pub reach: i32,
    range_and_cost: [f64; 2],
    spacing: [f64; 2],
}

impl Clearance {
    pub(super) fn new(
        shape: &Shape,
        spacing: [f64; 2],
        range_and_cost: [f64; 2],
        is_floor: impl Fn(u32) -> bool,
    ) -> Self {
        let cells = (range_and_cost[0] / spacing[0].min(spacing[1])).ceil();
        let reach = cells.min(shape.width.max(shape.height).into()) as i32;
        let mut clearance =
            Self { factors: vec![1.0; shape.nodes()], reach, range_and_cost, spacing };
        clearance.repair(shape, shape.whole(), is_floor);
        clearance
    }

    /// After walls came or went in `walls`.
    pub(super) fn repair(&mut self, shape: &Shape, walls: Area, is_floor: impl Fn(u32) -> bool) {
        let (near, [range, cost]) =
            (walls.grown(self.reach, self.reach, shape), self.range_and_cost);
        let seen = near.grown(self.reach, self.reach, shape);
        wall_distances(shape, self.spacing, seen, is_floor, |cell, distance| {
            if near.holds(cell) {
                self.factors[shape.node(cell) as usize] =
                    1.0 + cost * (1.0 - distance / range).max(0.0);
            }
        });
    }
}
