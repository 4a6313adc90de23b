//! Hexagons: their four layouts, and the coordinates that they convert to.

use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::lattice::geometry::Stagger;
use crate::search::named_choices;

/// From one line of hexagons to the next, where neighbours are 1 apart.
const LINE: f64 = 0.866_025_403_784_438_6;

named_choices! {
    /// Which lines of a map of hexagons are shifted by half a cell.
    ///
    /// ```
    /// use waystar::grid::{Cell, Hex};
    ///
    /// assert_eq!(Hex::OddR.to_axial((3, 4)), [1, 4]);
    /// assert_eq!(Hex::OddR.from_pixel([48.0, 27.0], 32.0), Cell::new(1, 1));
    /// ```
    pub enum Hex as "layout of hexagons" {
        /// Pointed tops, with the odd rows shifted right.
        OddR = "odd-r",
        /// Pointed tops, with the even rows shifted right.
        EvenR = "even-r",
        /// Flat tops, with the odd columns shifted down.
        OddQ = "odd-q",
        /// Flat tops, with the even columns shifted down.
        EvenQ = "even-q",
    }
}

impl Hex {
    /// Whether the hexagons lie in rows, and so have pointed tops.
    pub fn is_in_rows(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    /// A cell's axial coordinates, q and r.
    pub fn to_axial(self, cell: impl Into<Cell>) -> [i32; 2] {
        let [along, line] = self.turned(cell.into().into());
        self.turned([along.wrapping_sub(self.drift(line)), line])
    }

    /// The cell at axial coordinates.
    pub fn from_axial(self, axial: [i32; 2]) -> Cell {
        let [along, line] = self.turned(axial);
        self.turned([along.wrapping_add(self.drift(line)), line]).into()
    }

    /// A cell's centre, where that of 0,0 is the origin, y points down, and the centres of neighbours
    /// are `spacing` apart. That is √3 times a hexagon's side.
    pub fn to_pixel(self, cell: impl Into<Cell>, spacing: f64) -> [f64; 2] {
        let [along, line] = self.turned(self.to_axial(cell)).map(f64::from);
        self.turned([(along + line / 2.0) * spacing, line * LINE * spacing])
    }

    /// The cell that holds a point of [`to_pixel`](Self::to_pixel)'s plane. It may be off the map.
    pub fn from_pixel(self, pixel: [f64; 2], spacing: f64) -> Cell {
        let [along, line] = self.turned(pixel).map(|length| length / spacing);
        self.nearest(self.turned([along - line / LINE / 2.0, line / LINE]))
    }

    /// The cell that holds axial coordinates which need not be whole.
    pub(crate) fn nearest(self, [q, r]: [f64; 2]) -> Cell {
        let exact = [q, r, -q - r];
        let mut whole = exact.map(f64::round);
        let error = |&axis: &usize| (whole[axis] - exact[axis]).abs().to_bits();
        let worst = (0..3).max_by_key(error).unwrap_or(2);
        whole[worst] -= whole.iter().sum::<f64>();
        self.from_axial([whole[0] as i32, whole[1] as i32])
    }

    pub(crate) fn stagger(self) -> Stagger {
        let parity = i32::from(matches!(self, Self::OddR | Self::OddQ));
        Stagger { along: usize::from(!self.is_in_rows()), parity }
    }

    /// The step among columns and rows that leaves a cell with this heading, if one does.
    pub(crate) fn step(self, cell: Cell, heading: Direction) -> Option<Direction> {
        let ([along, across], [_, line]) = (self.turned(heading.step()), self.turned(cell.into()));
        let is_shifted = line & 1 == self.stagger().parity;
        let shift = match along {
            0 => return None,
            _ if across == 0 || is_shifted == (along > 0) => along,
            _ => 0,
        };
        Direction::between(Cell::default(), self.turned([shift, across]).into())
    }

    /// Swaps x and y with the place along a line and the line's number, either way.
    fn turned<T>(self, [one, other]: [T; 2]) -> [T; 2] {
        if self.is_in_rows() { [one, other] } else { [other, one] }
    }

    /// How far a line's axial coordinates have moved from its offset ones.
    fn drift(self, line: i32) -> i32 {
        (line >> 1) + (line & 1) * (1 - self.stagger().parity)
    }
}
