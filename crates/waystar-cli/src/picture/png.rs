//! Paints a picture's shapes into pixels, with smooth edges.

use std::ops::Range;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageResult};

use super::{Colour, Picture, Point, Raster, Shape, colour};

pub fn encode(picture: &Picture) -> ImageResult<Vec<u8>> {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let mut canvas = Canvas { width, height, pixels: vec![colour::PAPER; width * height] };
    for shape in &picture.shapes {
        match shape {
            Shape::Raster(raster) => canvas.raster(raster),
            Shape::Lines { segments, width, colour } => {
                segments.iter().for_each(|ends| canvas.stroke(*ends, width / 2.0, *colour));
            }
            Shape::Dots { centres, radius, colour } => {
                centres.iter().for_each(|centre| canvas.stroke([*centre; 2], *radius, *colour));
            }
            Shape::Rectangle { corners, colour } => canvas.rectangle(*corners, *colour),
        }
    }
    encode_pixels(picture.width, &canvas.pixels)
}

pub fn encode_pixels(width: u32, pixels: &[Colour]) -> ImageResult<Vec<u8>> {
    let samples: Vec<u8> = pixels.iter().flat_map(|pixel| pixel.0).collect();
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive)
        .write_image(&samples, width, pixels.len() as u32 / width, ExtendedColorType::Rgb8)?;
    Ok(bytes)
}

struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    fn raster(&mut self, raster: &Raster) {
        let tile = raster.tile as usize;
        let rows = raster.colours.chunks(raster.columns as usize);
        for (band, row) in self.pixels.chunks_mut(self.width * tile).zip(rows) {
            for line in band.chunks_mut(self.width) {
                line.chunks_mut(tile).zip(row).for_each(|(pixels, colour)| pixels.fill(*colour));
            }
        }
    }

    /// Paints whatever lies within `radius` of the segment.
    fn stroke(&mut self, [[ax, ay], [bx, by]]: [Point; 2], radius: f32, colour: Colour) {
        let (dx, dy) = (bx - ax, by - ay);
        let length_squared = (dx * dx + dy * dy).max(f32::MIN_POSITIVE);
        let reach = radius + 1.0;
        for row in span(ay, by, reach, self.height) {
            let y = row as f32 + 0.5 - ay;
            // Only the part of the segment that passes near this row can colour it.
            let [left, right] = match dy {
                0.0 => [ax, bx],
                _ => [y - reach, y + reach].map(|y| ax + dx * (y / dy).clamp(0.0, 1.0)),
            };
            for column in span(left, right, reach, self.width) {
                let x = column as f32 + 0.5 - ax;
                let along = ((x * dx + y * dy) / length_squared).clamp(0.0, 1.0);
                let distance = (x - along * dx).hypot(y - along * dy);
                self.blend(column, row, colour, (radius + 0.5 - distance).min(2.0 * radius));
            }
        }
    }

    fn rectangle(&mut self, [[left, top], [right, bottom]]: [Point; 2], colour: Colour) {
        let overlap = |pixel: usize, low: f32, high: f32| {
            high.min(pixel as f32 + 1.0) - low.max(pixel as f32)
        };
        for row in span(top, bottom, 0.0, self.height) {
            for column in span(left, right, 0.0, self.width) {
                let cover = overlap(row, top, bottom) * overlap(column, left, right);
                self.blend(column, row, colour, cover);
            }
        }
    }

    fn blend(&mut self, column: usize, row: usize, colour: Colour, cover: f32) {
        let pixel = &mut self.pixels[row * self.width + column];
        *pixel = pixel.towards(colour, cover.clamp(0.0, 1.0));
    }
}

/// The pixels below `limit` that lie between `a` and `b`, or within `margin` of them.
fn span(a: f32, b: f32, margin: f32, limit: usize) -> Range<usize> {
    (a.min(b) - margin) as usize..limit.min((a.max(b) + margin).ceil() as usize)
}
