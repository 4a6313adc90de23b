//! The points of the compass, as users name the way that an agent faces.

use crate::grid::direction::Direction;
use crate::search::named_choices;

named_choices! {
    /// A direction on a map whose top is north.
    ///
    /// Hexagons in rows have no north or south, and those in columns no east or west.
    pub enum Heading as "heading" {
        /// Up.
        North = "north",
        /// To the right.
        East = "east",
        /// Down.
        South = "south",
        /// To the left.
        West = "west",
        /// Up and to the right.
        NorthEast = "north-east",
        /// Down and to the right.
        SouthEast = "south-east",
        /// Down and to the left.
        SouthWest = "south-west",
        /// Up and to the left.
        NorthWest = "north-west",
    }
}

impl Heading {
    /// Its bit among a cell's [exits](crate::grid::Grid::set_exits): 1, 2, 4 and 8 from north
    /// clockwise, and 16, 32, 64 and 128 from north-east clockwise.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    pub(crate) fn direction(self) -> Direction {
        Direction::new([0, 3, 2, 1, 7, 6, 5, 4][self as usize])
    }

    pub(crate) fn of(direction: Direction) -> Self {
        Self::ALL[[0, 3, 2, 1, 7, 6, 5, 4][direction.number()]]
    }
}
