//! Paints a picture's shapes into pixels, with smooth edges.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageResult};
use tiny_skia::{
    Color, ColorU8, FillRule, LineCap, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::{Colour, Picture, Raster, Shape, colour};

pub fn encode(picture: &Picture) -> ImageResult<Vec<u8>> {
    let mut canvas = Pixmap::new(picture.width, picture.height).expect("a picture is not empty");
    canvas.fill(opaque(colour::PAPER));
    picture.shapes.iter().for_each(|shape| draw(&mut canvas, shape));
    let pixels = canvas.pixels().iter().map(|it| Colour([it.red(), it.green(), it.blue()]));
    encode_pixels(picture.width, &Vec::from_iter(pixels))
}

pub fn encode_pixels(width: u32, pixels: &[Colour]) -> ImageResult<Vec<u8>> {
    let samples: Vec<u8> = pixels.iter().flat_map(|pixel| pixel.0).collect();
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive)
        .write_image(&samples, width, pixels.len() as u32 / width, ExtendedColorType::Rgb8)?;
    Ok(bytes)
}

fn draw(canvas: &mut Pixmap, shape: &Shape) {
    let (mut paint, in_place) = (Paint::default(), Transform::identity());
    match *shape {
        Shape::Raster(ref raster) => lay_tiles(canvas, raster),
        Shape::Mover { .. } => {}
        Shape::Lines { ref segments, width, colour } => {
            paint.set_color(opaque(colour));
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            // One path of them all would take time in the square of their number.
            for line in segments.iter().filter_map(|&[[ax, ay], [bx, by]]| {
                let mut line = PathBuilder::new();
                line.move_to(ax, ay);
                line.line_to(bx, by);
                line.finish()
            }) {
                canvas.stroke_path(&line, &paint, &stroke, in_place, None);
            }
        }
        Shape::Dots { ref centres, radius, colour } => {
            paint.set_color(opaque(colour));
            for dot in centres.iter().filter_map(|&[x, y]| PathBuilder::from_circle(x, y, radius)) {
                canvas.fill_path(&dot, &paint, FillRule::Winding, in_place, None);
            }
        }
        Shape::Hexagons { ref outlines, colour } => {
            paint.set_color(opaque(colour));
            for hexagon in outlines.iter().filter_map(|[[x, y], others @ ..]| {
                let mut outline = PathBuilder::new();
                outline.move_to(*x, *y);
                others.iter().for_each(|&[x, y]| outline.line_to(x, y));
                outline.finish()
            }) {
                canvas.fill_path(&hexagon, &paint, FillRule::Winding, in_place, None);
            }
        }
        Shape::Rectangle { corners: [[left, top], [right, bottom]], colour } => {
            paint.set_color(opaque(colour));
            if let Some(area) = Rect::from_ltrb(left, top, right, bottom) {
                canvas.fill_path(
                    &PathBuilder::from_rect(area),
                    &paint,
                    FillRule::Winding,
                    in_place,
                    None,
                );
            }
        }
    }
}

fn lay_tiles(canvas: &mut Pixmap, raster: &Raster) {
    let (width, tile) = (canvas.width() as usize, raster.tile as usize);
    let rows = raster.colours.chunks(raster.columns as usize);
    let [left, top] = raster.corner.map(|at| at as usize);
    for (band, row) in canvas.pixels_mut()[top * width..].chunks_mut(width * tile).zip(rows) {
        for line in band.chunks_mut(width) {
            for (pixels, &Colour([red, green, blue])) in line[left..].chunks_mut(tile).zip(row) {
                pixels.fill(ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply());
            }
        }
    }
}

fn opaque(Colour([red, green, blue]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}
