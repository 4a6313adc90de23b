//! The graph of corners: a subgoal graph (Uras, Koenig and Hernández, 2013) of taut links only.
//!
//! A *corner* is an open cell that touches a wall only diagonally. A path that is pulled taut bends
//! only at corners, and passes each with the wall at its side, never ahead or behind. So a corner
//! *guides* the paths that slant one of the two ways, ╲ or ╱, and all that run straight.
//!
//! Two cells are *in view* of each other if all the ways that an empty map would give between them
//! are free, and pass no corner that guides them. Between any two cells there is a cheapest path
//! from corner to corner, each in view of the last and guiding the way before and after it. Leaving
//! out the corners that merely face a cell matters: along a slanting wall, every step is one.

use super::places::Places;
use crate::grid::direction::{Direction, legs};
use crate::grid::view::View;
use crate::grid::{Cell, Diagonal};
use crate::lattice::plane::Plane;

#[derive(Debug)]
pub(super) struct Corners {
    pub places: Places,
    /// For the slants ╲ and ╱, which is the parity of a diagonal direction's number.
    stops: [Stops; 2],
}

/// The walls, and the corners that guide one slant.
#[derive(Debug)]
struct Stops {
    in_rows: Plane,
    in_columns: Plane,
}

/// What a survey starts from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// The start or the goal of a path, which may leave it in any direction.
    End,
    /// A corner on the way.
    Bend,
}

/// Cells in view that lie in a line: `length` steps in the direction `way`, after `from`.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub from: Cell,
    pub way: Direction,
    pub length: u32,
}

impl Stops {
    /// The steps from a cell to the next stop, in a straight direction.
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
}

impl Corners {
    /// `None` for rules or terrain under which paths also bend elsewhere.
    pub(super) fn new(view: &View) -> Option<Self> {
        if !view.grant.jumps {
            return None;
        }
        let (open, stride) = (&view.open, i64::from(view.shape.stride));
        let mut marks = Plane::zeros(view.shape.nodes());
        let stops = [-stride, stride].map(|vertical| {
            let mut in_rows = open.clone();
            for word in 0..open.words() {
                let at = |shift| open.shifted(word, shift);
                let has_wall = |x: i64, y: i64| at(x) & at(y) & !at(x + y);
                let corners = at(0) & (has_wall(1, vertical) | has_wall(-1, -vertical));
                marks.set_word(word, marks.word(word) | corners);
                in_rows.set_word(word, corners | !at(0));
            }
            let in_columns = in_rows.transposed(view.shape.stride, view.shape.height + 2);
            Stops { in_rows, in_columns }
        });
        Some(Self { places: Places::new(&view.shape, marks), stops })
    }

    /// Gives `corner` the number of each corner that a path may take next from an open cell, and
    /// `ray` all the cells that it may come from or go to, those corners among them.
    #[inline(always)]
    pub(super) fn survey(
        &self,
        view: &View,
        (origin, role): (Cell, Origin),
        mut corner: impl FnMut(u32, Cell),
        mut ray: impl FnMut(Ray),
    ) {
        let shape = &view.shape;
        // A stop that is open is a corner.
        let mut up_to_stop = |from: Cell, way: Direction, steps: u32, is_stop: bool| {
            let last = way.walk(from, steps as i32);
            let is_corner = is_stop && self.places.holds(shape.node(last));
            if is_corner {
                corner(self.places.number(shape.node(last)), last);
            }
            ray(Ray { from, way, length: steps - 1 + u32::from(is_corner) });
        };
        let clearances: [[u32; 2]; 4] = std::array::from_fn(|number| {
            let way = Direction::new(number);
            let steps = self.stops.each_ref().map(|stops| stops.clearance(view, origin, way));
            up_to_stop(origin, way, steps[0].min(steps[1]), true);
            steps
        });
        let has_diagonals = view.rules.get_diagonal() != Diagonal::Never;
        for diagonal in (4..8).map(Direction::new) {
            let (slant, ways) = (diagonal.number() % 2, diagonal.parts());
            let stops = &self.stops[slant];
            if role == Origin::Bend && !stops.in_rows.get(shape.node(origin)) {
                continue;
            }
            // Without diagonal steps, a quarter is swept along one side and scanned along the other.
            let (sweep, scans) = if has_diagonals { (diagonal, 2) } else { (ways[1], 1) };
            let (mut cell, mut limits) = (origin, ways.map(|way| clearances[way.number()][slant]));
            while view.moves_from(shape.node(cell)) & sweep.bit() != 0 {
                let is_stop = stops.in_rows.get(shape.neighbour(shape.node(cell), sweep));
                if has_diagonals {
                    up_to_stop(cell, sweep, 2 - u32::from(is_stop), is_stop);
                }
                if is_stop {
                    break;
                }
                cell = sweep.walk(cell, 1);
                for (way, limit) in ways.into_iter().zip(&mut limits).take(scans) {
                    let steps = stops.clearance(view, cell, way);
                    up_to_stop(cell, way, steps.min(*limit), steps < *limit);
                    *limit = steps.min(*limit);
                }
            }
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
