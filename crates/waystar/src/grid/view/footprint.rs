//! The cells that an agent covers, and so the places where it fits.

use std::ops::Range;

use crate::grid::storage::shape::{Area, Shape};
use crate::grid::{Cell, Rules};
use crate::lattice::geometry::SLACK;

/// A square that hangs from its top-left cell, or a disc about its centre. Where cells are not square,
/// the disc may reach less far along one axis than `before` and `after` say.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Footprint {
    /// How far it reaches up and to the left of its place.
    pub before: i32,
    /// How far it reaches down and to the right.
    pub after: i32,
    /// By the number of rows from its place, how far it reaches to the left and to the right.
    widths: Vec<[i32; 2]>,
}

impl Footprint {
    pub(super) fn new(rules: &Rules, [width, height]: [f64; 2], shape: &Shape) -> Self {
        // An agent this large fits nowhere, so a larger one need cost no more.
        let too_large = shape.width.min(shape.height);
        if rules.get_agent_size() > 1 {
            let after = (rules.get_agent_size() - 1).min(too_large) as i32;
            return Self { before: 0, after, widths: vec![[0, after]; after as usize + 1] };
        }
        let radius = rules.get_agent_radius() / width + SLACK;
        let (aspect, most) = (height / width, f64::from(shape.width));
        let across =
            |rows: i32| (radius * radius - (f64::from(rows) * aspect).powi(2)).sqrt().min(most);
        let down = (radius / aspect).min(shape.height.into()) as i32;
        let reach = down.max(across(0) as i32);
        Self {
            before: reach,
            after: reach,
            widths: (0..=down).map(|rows| [across(rows) as i32; 2]).collect(),
        }
    }

    pub(crate) fn is_point(&self) -> bool {
        self.after == 0
    }

    /// The cells that the agent covers from a place. They may be off the map.
    pub(crate) fn cells(&self, place: Cell) -> impl Iterator<Item = Cell> {
        let rows = (-self.before..=self.after)
            .filter_map(|down| Some((down, self.widths.get(down.unsigned_abs() as usize)?)));
        rows.flat_map(move |(down, [left, right])| {
            (place.x - left..=place.x + right).map(move |x| Cell::new(x, place.y + down))
        })
    }

    /// The places from which the agent would cover `cell`, as a row and its columns.
    pub(crate) fn places_covering(&self, cell: Cell) -> impl Iterator<Item = (i32, Range<i32>)> {
        (-self.before..=self.after).filter_map(move |down| {
            let [left, right] = self.widths.get(down.unsigned_abs() as usize)?;
            Some((cell.y - down, cell.x - right..cell.x + left + 1))
        })
    }

    /// Tells `found`, for each row of `places`, where the agent fits (1) and where not (0).
    ///
    /// `flag_floor` writes the same for a one-cell agent, from a given cell rightwards. The work is
    /// linear in the cells looked at, whatever the agent's size: the nearest wall in each column
    /// closes one stretch of a row, and two sweeps join the stretches.
    pub(crate) fn fit(
        &self,
        shape: &Shape,
        places: Area,
        flag_floor: impl Fn(Cell, &mut [u8]),
        mut found: impl FnMut(i32, &[u8]),
    ) {
        let seen = places.grown(self.before, self.after, shape);
        let width = seen.columns().len();
        let mut flags = vec![0; width];
        if self.is_point() {
            for y in places.rows() {
                flag_floor(Cell::new(seen.first.x, y), &mut flags);
                found(y, &flags);
            }
            return;
        }

        // What lies just outside `seen` is either off the map or out of reach, so it can be wall.
        let mut below = vec![0u16; width * (seen.rows().len() + 1)];
        for (row, y) in seen.rows().enumerate().rev() {
            flag_floor(Cell::new(seen.first.x, y), &mut flags);
            let (gaps, next) = below[row * width..].split_at_mut(width);
            for ((gap, next), &flag) in gaps.iter_mut().zip(next).zip(&flags) {
                *gap = (*next + 1) * u16::from(flag);
            }
        }
        let mut above = vec![0u16; width];
        let mut closing = vec![[0; 2]; width];
        let wanted =
            (places.first.x - seen.first.x) as usize..(places.last.x - seen.first.x) as usize + 1;
        for (below, y) in below.chunks_exact(width).zip(seen.rows()) {
            for ((above, &below), closing) in above.iter_mut().zip(below).zip(&mut closing) {
                *above = (*above + 1) * u16::from(below > 0);
                let gap = if self.before > 0 { below.min(*above) } else { below };
                *closing =
                    self.widths.get(usize::from(gap)).map_or([0; 2], |w| [w[0] + 1, w[1] + 1]);
            }
            if !places.rows().contains(&y) {
                continue;
            }
            let mut closed = self.widths[0][0] + 1;
            for (flag, [rightwards, _]) in flags.iter_mut().zip(&closing) {
                closed = (closed - 1).max(*rightwards);
                *flag = u8::from(closed == 0);
            }
            closed = self.widths[0][1] + 1;
            for (flag, [_, leftwards]) in flags.iter_mut().zip(&closing).rev() {
                closed = (closed - 1).max(*leftwards);
                *flag &= u8::from(closed == 0);
            }
            found(y, &flags[wanted.clone()]);
        }
    }
}
