//! A map and a result on it, as text and as a picture.

mod glyph;
mod image;
mod sides;
mod spaced;
mod terminal;
mod window;
mod world;

use waystar::Expansion;
use waystar::grid::{Agent, Cell, CellSet, Grid, Hex, Point};
use waystar_request::grid::Request;

use super::level::all_cells;
use crate::picture::Colour;
pub use image::{picture, picture_of_floors, playing};
pub use terminal::{text, text_of_floors};
use window::Window;

/// Everything that there is to draw.
pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub agent: &'a Agent<'a>,
    pub starts: &'a [Cell],
    pub goals: &'a [Cell],
    pub avoided: &'a [Cell],
    pub zones: &'a [Cell],
    pub path: &'a [Cell],
    /// The cells of the path that a link leads to, by their index.
    pub links: &'a [usize],
    /// Those at which it comes back from other floors, and the cells that lead to other floors.
    pub gaps: &'a [usize],
    pub stairs: &'a [Cell],
    pub waypoints: &'a [Cell],
    pub expansions: &'a [Expansion<Cell>],
    pub heat: Option<&'a Heat<'a>>,
    /// What a picture draws in place of the ends, the path and the waypoints.
    pub line: Option<Line<'a>>,
}

/// A path at any angle, and what it was to join.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub start: Point,
    pub goals: &'a [Point],
    pub path: &'a [Point],
}

impl<'a> Scene<'a> {
    /// The bare map.
    pub fn new(grid: &'a Grid, agent: &'a Agent<'a>) -> Self {
        Self {
            grid,
            agent,
            starts: &[],
            goals: &[],
            avoided: &[],
            zones: &[],
            path: &[],
            links: &[],
            gaps: &[],
            stairs: &[],
            waypoints: &[],
            expansions: &[],
            heat: None,
            line: None,
        }
    }

    pub fn hindered_by(self, request: &'a Request) -> Self {
        let [avoided, zones] = [&request.avoid, &request.zones]
            .map(|set| set.as_ref().map_or(&[][..], CellSet::cells));
        Self { avoided, zones, ..self }
    }

    /// Every cell that the search put on its open list.
    fn opened(&self) -> impl Iterator<Item = Cell> {
        self.expansions.iter().flat_map(|step| &step.generated).map(|next| next.state)
    }

    fn closed(&self) -> impl Iterator<Item = Cell> {
        self.expansions.iter().map(|step| step.state)
    }
}

/// Whether a hexagon lies in one of the lines that are shifted.
fn is_shifted(hex: Hex, cell: Cell) -> bool {
    let line = if hex.is_in_rows() { cell.y } else { cell.x };
    (line % 2 != 0) == matches!(hex, Hex::OddR | Hex::OddQ)
}

/// A field, and how far it reaches.
pub struct Heat<'a> {
    cost: &'a dyn Fn(Cell) -> Option<f64>,
    next_step: &'a dyn Fn(Cell) -> Option<Cell>,
    extent: Option<Window>,
    pub reached: u64,
    /// It is 0 unless a starting value is lower.
    pub least: f64,
    pub dearest: f64,
}

impl<'a> Heat<'a> {
    pub fn of(
        grid: &Grid,
        cost: &'a dyn Fn(Cell) -> Option<f64>,
        next_step: &'a dyn Fn(Cell) -> Option<Cell>,
    ) -> Self {
        let (mut reached, mut least, mut dearest) = (0, 0f64, f64::MIN);
        let extent = Window::around(all_cells(grid).filter(|&cell| {
            let cost = cost(cell);
            reached += u64::from(cost.is_some());
            (least, dearest) = cost.map_or((least, dearest), |it| (least.min(it), dearest.max(it)));
            cost.is_some()
        }));
        Self { cost, next_step, extent, reached, least, dearest }
    }

    /// Which of `bands` equal ranges of cost, counted from 0, holds `cost`.
    fn band(&self, cost: f64, bands: u8) -> u8 {
        (((cost - self.least) / (self.dearest - self.least) * f64::from(bands)) as u8)
            .min(bands - 1)
    }

    /// From pale yellow for the first band to purple for the last, ever darker.
    fn colour(band: u8, bands: u8) -> Colour {
        const STOPS: [Colour; 5] = [
            Colour([0xff, 0xf3, 0xb0]),
            Colour([0xfd, 0xc5, 0x6b]),
            Colour([0xf5, 0x8b, 0x4c]),
            Colour([0xd9, 0x55, 0x6b]),
            Colour([0x91, 0x4a, 0x9f]),
        ];
        let place = f32::from(band) / f32::from(bands - 1) * 4.0;
        let stop = (place as usize).min(3);
        STOPS[stop].towards(STOPS[stop + 1], place - stop as f32)
    }
}

/// The range of what terrain costs the agent.
#[derive(Clone, Copy)]
struct Prices {
    cheapest: f64,
    dearest: f64,
}

impl Prices {
    fn among(agent: &Agent, cells: impl Iterator<Item = Cell>) -> Self {
        let none = Self { cheapest: f64::INFINITY, dearest: 0.0 };
        let each = cells
            .filter_map(|cell| agent.cost(cell))
            .map(|cost| Self { cheapest: cost, dearest: cost });
        each.fold(none, Self::joined)
    }

    fn joined(self, other: Self) -> Self {
        Self {
            cheapest: self.cheapest.min(other.cheapest),
            dearest: self.dearest.max(other.dearest),
        }
    }

    /// From 0 for the cheapest to 1 for the dearest. Ratios count, as they do for a path.
    fn share(self, cost: f64) -> f32 {
        if cost <= self.cheapest || self.dearest <= self.cheapest {
            return 0.0;
        }
        ((cost.ln() - self.cheapest.ln()) / (self.dearest.ln() - self.cheapest.ln())).min(1.0)
            as f32
    }
}
