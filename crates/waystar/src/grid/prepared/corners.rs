//! The subgoal graph (Uras, Koenig and Hernández, 2013).
//!
//! A *corner* is an open cell that touches a wall only diagonally. Two cells are *in view* of each
//! other if all the ways that an empty map would give between them are free, and pass no corner.
//! Between any two cells there is a cheapest path that goes from corner to corner, each in view of
//! the last.

use super::places::Places;
use crate::grid::direction::Direction;
use crate::grid::engines::{can_jump, legs};
use crate::grid::plane::Plane;
use crate::grid::view::View;
use crate::grid::{Cell, Diagonal};

#[derive(Debug)]
pub(super) struct Corners {
    pub places: Places,
    /// Walls and corners, row by row and column by column.
    in_rows: Plane,
    in_columns: Plane,
}

/// The cells in view that lie in a line: `length` steps in the direction `way`, after `from`.
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub(super) struct Ray {
    pub from: Cell,
    pub way: Direction,
    pub length: u32,
}

impl Corners {
    /// `None` for rules or terrain under which paths also bend elsewhere.
    pub(super) fn new(view: &View) -> Option<Self> {
        if !can_jump(view) {
            return None;
        }
        let (open, stride) = (&view.open, i64::from(view.shape.stride));
        let (mut marks, mut in_rows) = (open.clone(), open.clone());
        for word in 0..open.words() {
            let at = |shift| open.shifted(word, shift);
            let beside = |(x, y): (i64, i64)| at(x) & at(y) & !at(x + y);
            let sides = [(1, stride), (1, -stride), (-1, stride), (-1, -stride)].map(beside);
            let corners = at(0) & sides.iter().fold(0, |any, side| any | side);
            marks.set_word(word, corners);
            in_rows.set_word(word, corners | !at(0));
        }
        let in_columns = in_rows.transposed(view.shape.stride, view.shape.height + 2);
        Some(Self { places: Places::new(&view.shape, marks), in_rows, in_columns })
    }

    /// The steps from a cell to the next wall or corner, in a straight direction.
    #[inline(always)]
    fn clearance(&self, view: &View, cell: Cell, way: Direction) -> u32 {
        let in_column = (cell.x + 1) as u32 * (view.shape.height + 2) + (cell.y + 1) as u32;
        1 + match way {
            Direction::UP => self.in_columns.gap_behind(in_column - 1),
            Direction::DOWN => self.in_columns.gap_ahead(in_column + 1),
            Direction::LEFT => self.in_rows.gap_behind(view.shape.node(cell) - 1),
            _ => self.in_rows.gap_ahead(view.shape.node(cell) + 1),
        }
    }

    /// Gives `corner` the number of each corner in view of an open cell, and `ray` all other cells.
    #[inline(always)]
    pub(super) fn survey(
        &self,
        view: &View,
        origin: Cell,
        mut corner: impl FnMut(u32, Cell),
        mut ray: impl FnMut(Ray),
    ) {
        let shape = &view.shape;
        let mut note = |cell: Cell| {
            if self.places.holds(shape.node(cell)) {
                corner(self.places.number(shape.node(cell)), cell);
            }
        };
        let limits: [u32; 4] = std::array::from_fn(|number| {
            let way = Direction::new(number);
            let steps = self.clearance(view, origin, way);
            ray(Ray { from: origin, way, length: steps - 1 });
            note(way.walk(origin, steps as i32));
            steps
        });
        let mut sweep = |sweep: Direction, ways: [Direction; 2]| {
            let (mut cell, mut limits) = (origin, ways.map(|way| limits[way.number()]));
            while view.moves_from(shape.node(cell)) & sweep.bit() != 0 {
                let ahead = Ray { from: cell, way: sweep, length: 1 };
                cell = sweep.walk(cell, 1);
                let is_corner = self.places.holds(shape.node(cell));
                // A straight sweep was already seen as a ray.
                match (is_corner, sweep.is_diagonal()) {
                    (true, true) => return note(cell),
                    (true, false) => return,
                    (false, true) => ray(ahead),
                    (false, false) => {}
                }
                for (way, limit) in ways.into_iter().zip(&mut limits) {
                    let steps = self.clearance(view, cell, way);
                    if steps < *limit {
                        note(way.walk(cell, steps as i32));
                        *limit = steps;
                    }
                    ray(Ray { from: cell, way, length: *limit - 1 });
                }
            }
        };
        if view.rules.get_diagonal() == Diagonal::Never {
            sweep(Direction::UP, [Direction::LEFT, Direction::RIGHT]);
            sweep(Direction::DOWN, [Direction::LEFT, Direction::RIGHT]);
        } else {
            (4..8).map(Direction::new).for_each(|diagonal| sweep(diagonal, diagonal.parts()));
        }
    }
}

/// Whether the way that an empty map would give is free. It may say no where that way is not the
/// only one and some other is blocked: the ends are then not in view, and the index knows a path.
#[inline]
pub(super) fn is_plain(view: &View, [start, goal]: [Cell; 2]) -> bool {
    // A few cells along the line settle most queries, without a branch for each.
    let (across, down) = (goal.x - start.x, goal.y - start.y);
    let sample = |eighths: i32| {
        let cell = Cell::new(start.x + across * eighths / 8, start.y + down * eighths / 8);
        view.open.get(view.shape.node(cell))
    };
    if !(1..8).fold(true, |open, eighths| open & sample(eighths)) {
        return false;
    }
    let mut node = view.shape.node(start);
    let legs = legs(start, goal, view.rules.get_diagonal() != Diagonal::Never);
    legs.into_iter().all(|(way, steps)| {
        (0..steps).all(|_| {
            let from = node;
            node = view.shape.neighbour(from, way);
            view.moves_from(from) & way.bit() != 0
        })
    })
}
