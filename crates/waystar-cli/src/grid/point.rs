//! Points as the command line gives them, and as results show them.

use std::fmt;
use std::str::FromStr;

use waystar::grid::{Cell, Grid, Point as Place};

use crate::json::Number;

/// The value of `--from`, `--to` or `--avoid`.
#[derive(Clone, Copy)]
pub enum Point {
    /// A column and a row, or a place in the map's units where it has a frame.
    At([f64; 2]),
    /// The cells that hold this character.
    Holding(char),
}

impl FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(character) = text.parse() {
            return Ok(Self::Holding(character));
        }
        let number = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite());
        let pair = text.trim_matches(['(', ')', '[', ']', ' ']).split_once(',');
        pair.and_then(|(x, y)| Some(Self::At([number(x)?, number(y)?])))
            .ok_or("expected X,Y such as 3,4, or one character of the map")
    }
}

/// A point that may be followed by `=` and a number.
#[derive(Clone, Copy)]
pub struct ValuedPoint<P = Point>(pub P, pub Option<f64>);

impl<P: FromStr<Err = &'static str>> FromStr for ValuedPoint<P> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // From the right, because `=` may itself be a character of the map.
        let Some((point, value)) = text.rsplit_once('=').filter(|(point, _)| !point.is_empty())
        else {
            return Ok(Self(text.parse()?, None));
        };
        let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite());
        Ok(Self(point.parse()?, Some(value.ok_or("expected a number after the =, as in 3,4=-30")?)))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At([x, y]) => write!(formatter, "{x},{y}"),
            Self::Holding(character) => write!(formatter, "{character}"),
        }
    }
}

/// Shows cells in the map's units if it has a frame, and as they are if it has none.
#[derive(Clone, Copy)]
pub struct Units<'a> {
    grid: &'a Grid,
    /// With a frame, the power of ten at which a centre is rounded.
    precision: Option<f64>,
}

impl<'a> Units<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        // A ten-millionth of a cell drops only the noise in 0.30000000000000004.
        let precision = |cell_size: f64| 10f64.powi(7 - cell_size.log10().floor() as i32);
        Self {
            grid,
            precision: grid
                .frame()
                .map(|frame| precision(frame.cell_size().min(grid.cell_size()[1]))),
        }
    }

    pub fn name(self) -> &'static str {
        if self.precision.is_some() { "map" } else { "cells" }
    }

    pub fn json(self, cell: Cell) -> [Number; 2] {
        self.place(cell.into())
    }

    pub fn place(self, place: Place) -> [Number; 2] {
        let Some(precision) = self.precision else {
            return self.grid.point_to_world(place).map(Number);
        };
        self.grid.point_to_world(place).map(|exact| {
            let rounded = (exact * precision).round() / precision;
            Number(if rounded.is_finite() { rounded + 0.0 } else { exact })
        })
    }

    /// The cell as `--from` would take it.
    pub fn text(self, cell: impl Into<Place>) -> String {
        let [Number(x), Number(y)] = self.place(cell.into());
        format!("{x},{y}")
    }

    /// A few cells by name, and many by their number.
    pub fn list(self, cells: &[impl Into<Place> + Copy]) -> String {
        match cells.len() {
            ..=3 => cells.iter().map(|&cell| self.text(cell)).collect::<Vec<_>>().join(" or "),
            count => format!("any of {} cells", crate::numbers::count(count as u64)),
        }
    }
}
