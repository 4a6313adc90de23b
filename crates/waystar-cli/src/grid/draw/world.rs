//! Where cells lie in a picture, and the hexagons, links and thin walls among them.

use std::collections::BTreeMap;

use waystar::grid::{Cell, Grid, Hex, turning_points};

use super::Scene;
use super::sides::{beside, sides};
use super::window::Window;
use crate::picture::colour::{INK, PAPER};
use crate::picture::{Colour, Picture, Point};

pub const LINK: Colour = Colour([0x7b, 0x4f, 0xc9]);
/// From a hexagon's centre to a corner, which is also its side, where neighbours are 1 apart.
const HEX_RADIUS: f32 = 0.577_350_26;

#[derive(Clone, Copy)]
pub struct Plan {
    /// The pixels from one cell to the next.
    pub scale: f32,
    /// Only where they are drawn as such.
    pub hex: Option<Hex>,
}

impl Plan {
    pub fn centre(self, cell: Cell) -> Point {
        let Some(hex) = self.hex else {
            return [cell.x, cell.y].map(|index| (index as f32 + 0.5) * self.scale);
        };
        let [x, y] = hex.to_pixel(cell, 1.0).map(|length| length as f32);
        let along = if super::is_shifted(hex, Cell::new(0, 0)) { 1.0 } else { 0.5 };
        let margin = if hex.is_in_rows() { [along, HEX_RADIUS] } else { [HEX_RADIUS, along] };
        [(x + margin[0]) * self.scale, (y + margin[1]) * self.scale]
    }

    /// A picture of the hexagons, in these colours row by row.
    pub fn honeycomb(self, grid: &Grid, hex: Hex, colours: &[Colour]) -> Picture {
        let first = if hex.is_in_rows() { 30f32 } else { 0.0 };
        let corners = [0, 1, 2, 3, 4, 5]
            .map(|corner: u8| (first + 60.0 * f32::from(corner)).to_radians().sin_cos());
        // A gap between them shows each one's outline.
        let radius = HEX_RADIUS * self.scale - (self.scale / 40.0).min(1.0);
        let (mut by_colour, mut size) = (BTreeMap::<_, Vec<_>>::new(), [1f32; 2]);
        for (cell, &colour) in Window::whole(grid).sample(usize::MAX).zip(colours) {
            let [x, y] = self.centre(cell);
            let outline = corners.map(|(sine, cosine)| [x + cosine * radius, y + sine * radius]);
            size =
                outline.iter().fold(size, |[right, bottom], &[x, y]| [right.max(x), bottom.max(y)]);
            by_colour.entry(colour).or_default().push(outline);
        }
        let [width, height] = size.map(|length| length.ceil() + 1.0);
        let mut picture = Picture::new(width as u32, height as u32);
        picture.rectangle([[0.0; 2], [width, height]], PAPER.towards(INK, 0.2));
        by_colour.into_iter().for_each(|(colour, outlines)| picture.hexagons(outlines, colour));
        picture
    }

    /// The point `ahead` of the middle between two places, and `aside` of that, in cells.
    fn between(self, [[x, y], [to_x, to_y]]: [Point; 2], ahead: f32, aside: f32) -> Point {
        let unit = self.scale / (to_x - x).hypot(to_y - y).max(f32::MIN_POSITIVE);
        let [dx, dy] = [(to_x - x) * unit, (to_y - y) * unit];
        [x.midpoint(to_x) + dx * ahead - dy * aside, y.midpoint(to_y) + dy * ahead + dx * aside]
    }

    /// Two strokes that point from the first place to the second.
    fn chevron(self, ends: [Point; 2]) -> [[Point; 2]; 2] {
        [0.2, -0.2].map(|aside| [self.between(ends, -0.1, aside), self.between(ends, 0.12, 0.0)])
    }

    pub fn draw_sides(self, picture: &mut Picture, grid: &Grid) {
        let half = if self.hex.is_some() { HEX_RADIUS / 2.0 } else { 0.5 };
        let (mut walls, mut gates) = (Vec::new(), Vec::new());
        for side in sides(grid) {
            let [from, to] = side.cells.map(|cell| self.centre(cell));
            let line = [half, -half].map(|aside| self.between([from, to], 0.0, aside));
            if side.is_one_way {
                gates.extend([line].into_iter().chain(self.chevron([to, from])));
            } else {
                walls.push(line);
            }
        }
        picture.lines(gates, (self.scale * 0.06).max(0.5), INK);
        picture.lines(walls, (self.scale * 0.14).max(1.0), INK);
    }

    pub fn draw_links(self, picture: &mut Picture, grid: &Grid, pen: f32) {
        let (mut strokes, mut ends) = (Vec::new(), Vec::new());
        for link in grid.links() {
            let line = link.ends().map(|cell| self.centre(cell));
            strokes.push(line);
            strokes.extend(
                Self { scale: pen * 5.0, ..self }
                    .chevron(line)
                    .into_iter()
                    .filter(|_| link.is_one_way()),
            );
            ends.extend(line);
        }
        picture.lines(strokes, pen * 0.22, LINK);
        picture.dots(ends.clone(), pen * 1.25, LINK);
        picture.dots(ends, pen * 0.85, PAPER);
    }

    /// The strokes of a path. A link is left to its own line, and a step over an edge ends there.
    pub fn strokes(self, Scene { grid, path, links, gaps, .. }: &Scene) -> Vec<[Point; 2]> {
        let (mut strokes, mut first) = (Vec::new(), 0);
        for index in 1..=path.len() {
            let (from, is_link) =
                (path[index - 1], [links, gaps].iter().any(|it| it.binary_search(&index).is_ok()));
            let next = path.get(index).filter(|_| !is_link).copied();
            if next.is_some_and(|to| beside(grid, from, to) == to) {
                continue;
            }
            let run = if grid.hex().is_some() {
                path[first..index].to_vec()
            } else {
                turning_points(&path[first..index])
            };
            strokes.extend(
                run.windows(2).map(|ends| [ends[0], ends[1]].map(|cell| self.centre(cell))),
            );
            for [own, other] in next.into_iter().flat_map(|to| [[from, to], [to, from]]) {
                strokes.push([own, beside(grid, own, other)].map(|cell| self.centre(cell)));
            }
            first = index;
        }
        strokes
    }
}
