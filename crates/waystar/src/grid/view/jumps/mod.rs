//! Bit planes that let a run or a sweep cover 56 cells with one load.
//!
//! A plane read as rows one bit longer or shorter than the map's has the map's diagonals for its
//! columns. Transposing that puts the cells of a sweep side by side, so a sweep finds the few cells
//! from which a run is fruitful without visiting the others.

mod lanes;

pub(crate) use lanes::{BACKWARD, FORWARD, Lanes};

use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::grid::storage::shape::{Area, Shape};
use crate::lattice::geometry::Divisor;
use crate::lattice::plane::Plane;

/// Numbers nodes so that those `step` apart are neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis {
    step: Divisor,
    line_length: u32,
}

impl Axis {
    fn new(shape: &Shape, direction: Direction) -> Self {
        // A map one cell wide has no diagonal to sweep, so any step will do there.
        let step = shape.neighbour(0, direction).max(2);
        Self { step: Divisor::new(step), line_length: (shape.nodes() as u32).div_ceil(step) }
    }

    #[inline(always)]
    pub(crate) fn bit(&self, node: u32) -> u32 {
        let (along, line) = self.step.divide(node);
        line * self.line_length + along
    }

    /// [`Self::bit`] without a division, for the axis that goes straight down.
    #[inline(always)]
    pub(crate) fn bit_in_column(&self, cell: Cell) -> u32 {
        (cell.x + 1) as u32 * self.line_length + (cell.y + 1) as u32
    }

    fn node(&self, bit: u32) -> u32 {
        bit % self.line_length * self.step.get() + bit / self.line_length
    }

    fn gather(&self, plane: &Plane) -> Plane {
        plane.transposed(self.step.get(), self.line_length)
    }

    fn scatter(&self, plane: &Plane) -> Plane {
        plane.transposed(self.line_length, self.step.get())
    }
}

/// The planes for sweeping along one axis, in both ways.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sweeps {
    pub axis: Axis,
    /// The way that goes down the map, and forward in the planes.
    direction: Direction,
    /// The cells from which a step forward is allowed.
    pub passable: Plane,
    /// By the direction of a run, the cells from which it is fruitful.
    pub fruitful: [Plane; 4],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JumpTables {
    pub(crate) rows: Lanes,
    pub(crate) columns: Lanes,
    pub(crate) down: Axis,
    /// Down-left and down-right or, without diagonals, just down.
    pub(crate) sweeps: Vec<Sweeps>,
}

impl JumpTables {
    pub(crate) fn new(shape: &Shape, open: &Plane, has_diagonals: bool) -> Self {
        let down = Axis::new(shape, Direction::DOWN);
        let rows = Lanes::new(open.clone(), shape.stride);
        let columns = Lanes::new(down.gather(open), down.line_length);
        let [upwards, downwards] = columns.fruitful.each_ref().map(|plane| down.scatter(plane));
        let fruitful = [&upwards, &rows.fruitful[BACKWARD], &downwards, &rows.fruitful[FORWARD]];
        let sweeps = |&number: &usize| {
            let (direction, mut passable) = (Direction::new(number), open.clone());
            for word in 0..open.words() {
                let needed = needed_open(shape, direction).map(|by| open.shifted(word, by.into()));
                passable.set_word(word, needed.fold(open.word(word), |all, bits| all & bits));
            }
            let axis = Axis::new(shape, direction);
            let fruitful = fruitful.map(|plane| axis.gather(plane));
            Sweeps { axis, direction, passable: axis.gather(&passable), fruitful }
        };
        let numbers: &[usize] = if has_diagonals { &[5, 6] } else { &[2] };
        Self { sweeps: numbers.iter().map(sweeps).collect(), rows, columns, down }
    }

    /// Follows the opening or closing of each of the `toggled` nodes, which all lie in `area`.
    pub(crate) fn repair(&mut self, shape: &Shape, toggled: &[u32], area: Area) {
        let Self { rows, columns, down, sweeps } = self;
        for &node in toggled {
            rows.open.flip(node);
            columns.open.flip(down.bit(node));
        }
        for Sweeps { axis, direction, passable, .. } in &mut *sweeps {
            let needed = needed_open(shape, *direction).chain([0]);
            for from in toggled
                .iter()
                .flat_map(|node| needed.clone().map(move |by| node.wrapping_add_signed(-by)))
            {
                passable.set(
                    axis.bit(from),
                    needed.clone().all(|by| rows.open.get(from.wrapping_add_signed(by))),
                );
            }
        }
        // A line of the planes is one more than its row or column, and its neighbours change too.
        rows.renew(area.first.y as u32..area.last.y as u32 + 3, |way, first, count| {
            let direction = [Direction::LEFT, Direction::RIGHT][way];
            sweeps.iter_mut().for_each(|sweeps| sweeps.flip(direction, first, 1, count));
        });
        columns.renew(area.first.x as u32..area.last.x as u32 + 3, |way, first, count| {
            let (direction, first) = ([Direction::UP, Direction::DOWN][way], down.node(first));
            sweeps.iter_mut().for_each(|sweeps| sweeps.flip(direction, first, shape.stride, count));
        });
    }
}

impl Sweeps {
    /// Changes whether a run in `direction` is fruitful, for `count` nodes that lie `step` apart.
    #[inline(never)]
    fn flip(&mut self, direction: Direction, first: u32, step: u32, count: u32) {
        let axis = self.axis;
        let bits = (0..count).map(|place| axis.bit(first + place * step));
        self.fruitful[direction.number()].flip_each(bits);
    }
}

/// The cells besides its own, as offsets, that a step down the map needs to be open.
fn needed_open(shape: &Shape, direction: Direction) -> impl Iterator<Item = i32> + Clone + use<> {
    let [one, other] = if direction.is_diagonal() { direction.parts() } else { [direction; 2] };
    [direction, one, other].map(|direction| shape.neighbour(0, direction) as i32).into_iter()
}
