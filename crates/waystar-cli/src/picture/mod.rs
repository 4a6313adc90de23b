//! A list of shapes that can be saved as PNG or as SVG.

pub mod colour;
mod png;
mod svg;

use std::path::PathBuf;

use crate::failure::{Failure, Result};
use crate::files;
pub use colour::Colour;

/// Pixels from the left and from the top.
pub type Point = [f32; 2];

/// The value of `--image`: a file whose name says its format.
#[derive(Clone)]
pub struct ImageFile {
    path: PathBuf,
    pub is_svg: bool,
}

impl std::str::FromStr for ImageFile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = PathBuf::from(text);
        let ends_in = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let is_svg = ends_in("svg");
        if is_svg || ends_in("png") {
            Ok(Self { path, is_svg })
        } else {
            Err("expected a name that ends in .png or .svg")
        }
    }
}

/// Rows of square tiles, `tile` pixels a side, from a top-left corner.
pub struct Raster {
    pub corner: [u32; 2],
    pub columns: u32,
    pub tile: u32,
    pub colours: Vec<Colour>,
}

enum Shape {
    Raster(Raster),
    Lines {
        segments: Vec<[Point; 2]>,
        width: f32,
        colour: Colour,
    },
    Dots {
        centres: Vec<Point>,
        radius: f32,
        colour: Colour,
    },
    Hexagons {
        outlines: Vec<[Point; 6]>,
        colour: Colour,
    },
    Rectangle {
        corners: [Point; 2],
        colour: Colour,
    },
    /// Only in SVG: a dot that comes to a place each tick, and starts again after so many.
    Mover {
        places: Vec<Point>,
        ticks: usize,
        radius: f32,
        colour: Colour,
    },
}

/// Shapes on paper, the later over the earlier.
pub struct Picture {
    width: u32,
    height: u32,
    shapes: Vec<Shape>,
}

impl Picture {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Lays another picture on this one, with its top-left corner at a place.
    pub fn place(&mut self, mut other: Self, corner: [u32; 2]) {
        for shape in &mut other.shapes {
            let points = match shape {
                Shape::Raster(raster) => {
                    raster.corner = corner;
                    continue;
                }
                Shape::Lines { segments, .. } => segments.as_flattened_mut(),
                Shape::Dots { centres: points, .. } | Shape::Mover { places: points, .. } => points,
                Shape::Hexagons { outlines, .. } => outlines.as_flattened_mut(),
                Shape::Rectangle { corners, .. } => corners,
            };
            points
                .iter_mut()
                .for_each(|[x, y]| (*x, *y) = (*x + corner[0] as f32, *y + corner[1] as f32));
        }
        self.shapes.append(&mut other.shapes);
    }

    /// A number in digits of seven strokes, which need no font.
    pub fn number(&mut self, number: u32, [left, top]: Point, height: f32) {
        const DIGITS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
        const CORNERS: [[u8; 2]; 8] =
            [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2], [0, 1], [0, 0], [1, 1]];
        for (place, digit) in (0u8..).zip(number.to_string().bytes()) {
            let at = |index: usize| {
                let [x, y] = CORNERS[index].map(|half| f32::from(half) * height / 2.0);
                [left + f32::from(place) * height * 0.85 + x, top + y]
            };
            let lit = (0..7).filter(|stroke| DIGITS[usize::from(digit - b'0')] >> stroke & 1 != 0);
            let strokes =
                lit.map(|stroke| [if stroke == 6 { 5 } else { stroke }, stroke + 1].map(at));
            self.lines(strokes.collect(), height / 7.0, colour::INK);
        }
    }

    pub fn mover(&mut self, places: Vec<Point>, ticks: usize, radius: f32, colour: Colour) {
        self.shapes.push(Shape::Mover { places, ticks, radius, colour });
    }

    pub fn raster(&mut self, raster: Raster) {
        self.shapes.push(Shape::Raster(raster));
    }

    /// Separate straight lines with round ends.
    pub fn lines(&mut self, segments: Vec<[Point; 2]>, width: f32, colour: Colour) {
        self.shapes.extend((!segments.is_empty()).then_some(Shape::Lines {
            segments,
            width,
            colour,
        }));
    }

    /// One line through all the points.
    pub fn line(&mut self, points: &[Point], width: f32, colour: Colour) {
        self.lines(points.windows(2).map(|ends| [ends[0], ends[1]]).collect(), width, colour);
    }

    pub fn dots(&mut self, centres: Vec<Point>, radius: f32, colour: Colour) {
        self.shapes.extend((!centres.is_empty()).then_some(Shape::Dots {
            centres,
            radius,
            colour,
        }));
    }

    pub fn hexagons(&mut self, outlines: Vec<[Point; 6]>, colour: Colour) {
        self.shapes.push(Shape::Hexagons { outlines, colour });
    }

    /// A rectangle from its top-left corner to its bottom-right one.
    pub fn rectangle(&mut self, corners: [Point; 2], colour: Colour) {
        self.shapes.push(Shape::Rectangle { corners, colour });
    }

    /// The mark of a start: a disc.
    pub fn start(&mut self, centre: Point, radius: f32) {
        self.dots(vec![centre], radius * RIM, colour::PAPER);
        self.dots(vec![centre], radius, colour::START);
    }

    /// The mark of a goal: a square, so that shape tells it from a start as well as colour.
    pub fn goal(&mut self, [x, y]: Point, radius: f32) {
        for (half, colour) in [(radius * RIM, colour::PAPER), (radius, colour::GOAL)] {
            let half = half * 0.9;
            self.rectangle([[x - half, y - half], [x + half, y + half]], colour);
        }
    }

    pub fn save(&self, file: &ImageFile) -> Result<()> {
        let bytes = if file.is_svg { svg::encode(self) } else { png::encode(self) };
        files::write(&file.path, &bytes.map_err(|error| Failure::new(error).in_file(&file.path))?)
    }
}

/// A mark's pale rim, which sets it off from any background, reaches this far beyond its radius.
const RIM: f32 = 1.3;
