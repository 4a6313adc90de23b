//! Writes a picture's shapes as SVG. It holds numbers only, and none of the user's text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::ImageResult;

use super::{Colour, Picture, Point, Raster, Shape, colour, png};

/// A raster with more runs of one colour than this would choke a viewer, and goes in as a PNG.
const MOST_RUNS: usize = 50_000;
const SECONDS_PER_TICK: f32 = 0.25;
const TICKS_AT_REST: usize = 5;

pub fn encode(picture: &Picture) -> ImageResult<Vec<u8>> {
    let Picture { width, height, shapes } = picture;
    let (mut out, mut has_clock) = (Vec::new(), false);
    let size = format!(r#"width="{width}" height="{height}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(out, r#"<rect {size} fill="{}"/>"#, colour::PAPER)?;
    for shape in shapes {
        match shape {
            Shape::Raster(raster) => write_raster(&mut out, raster)?,
            Shape::Lines { segments, width, colour } => {
                write_strokes(&mut out, segments.iter().copied(), *width, *colour)?;
            }
            Shape::Dots { centres, radius, colour } => {
                let segments = centres.iter().map(|centre| [*centre; 2]);
                write_strokes(&mut out, segments, radius * 2.0, *colour)?;
            }
            Shape::Hexagons { outlines, colour } => {
                let corners =
                    |outline: &[Point; 6]| outline.map(rounded).map(|[x, y]| format!("{x} {y}"));
                let outlines =
                    outlines.iter().map(|outline| format!("M{}z", corners(outline).join(" ")));
                writeln!(out, r#"<path fill="{colour}" d="{}"/>"#, String::from_iter(outlines))?;
            }
            Shape::Mover { places, ticks, radius, colour } => {
                if !std::mem::replace(&mut has_clock, true) {
                    let seconds = (ticks + TICKS_AT_REST) as f32 * SECONDS_PER_TICK;
                    writeln!(
                        out,
                        r#"<set id="round" attributeName="opacity" to="1" begin="0s;round.end" dur="{seconds}s"/>"#
                    )?;
                }
                write_mover(&mut out, places, *radius, *colour)?;
            }
            Shape::Rectangle { corners, colour } => {
                let [[left, top], [right, bottom]] = corners.map(rounded);
                let outline = format!("M{left} {top}H{right}V{bottom}H{left}z");
                writeln!(out, r#"<path fill="{colour}" d="{outline}"/>"#)?;
            }
        }
    }
    writeln!(out, "</svg>")?;
    Ok(out)
}

fn write_mover(out: &mut Vec<u8>, places: &[Point], radius: f32, colour: Colour) -> io::Result<()> {
    let [x, y] = rounded(places[0]);
    let shifts = places.iter().map(|place| rounded([place[0] - x, place[1] - y]));
    let values = Vec::from_iter(shifts.map(|[across, down]| format!("{across},{down}"))).join(";");
    write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{colour}">"#)?;
    if let ticks @ 1.. = places.len() - 1 {
        let timing = format!(r#"begin="round.begin" dur="{}s""#, ticks as f32 * SECONDS_PER_TICK);
        write!(
            out,
            r#"<animateMotion {timing} calcMode="linear" fill="freeze" values="{values}"/>"#
        )?;
    }
    writeln!(out, "</circle>")
}

fn rounded(point: Point) -> Point {
    point.map(|value| (value * 10.0).round() / 10.0)
}

fn write_strokes(
    out: &mut Vec<u8>,
    segments: impl Iterator<Item = [Point; 2]>,
    width: f32,
    colour: Colour,
) -> io::Result<()> {
    write!(out, r#"<path fill="none" stroke="{colour}" stroke-width="{width:.2}" "#)?;
    write!(out, r#"stroke-linecap="round" stroke-linejoin="round" d=""#)?;
    let mut pen = None;
    for [from, to] in segments.map(|ends| ends.map(rounded)) {
        if pen != Some(from) {
            write!(out, "M{} {}", from[0], from[1])?;
        }
        write!(out, "L{} {}", to[0], to[1])?;
        pen = Some(to);
    }
    writeln!(out, r#""/>"#)
}

fn write_raster(out: &mut Vec<u8>, raster: &Raster) -> ImageResult<()> {
    let Raster { corner: [left, top], columns, tile, colours } = raster;
    let rows = colours.chunks(*columns as usize);
    writeln!(
        out,
        r#"<g transform="translate({left} {top}) scale({tile})" shape-rendering="crispEdges">"#
    )?;
    if rows.clone().flat_map(|row| row.chunk_by(PartialEq::eq)).nth(MOST_RUNS).is_some() {
        let data = BASE64_STANDARD.encode(png::encode_pixels(*columns, colours)?);
        write!(out, r#"<image width="{columns}" height="{}" "#, rows.len())?;
        writeln!(out, r#"image-rendering="pixelated" href="data:image/png;base64,{data}"/>"#)?;
    } else {
        let mut outlines = BTreeMap::<Colour, String>::new();
        for (y, row) in rows.enumerate() {
            let mut x = 0;
            for run in row.chunk_by(PartialEq::eq) {
                let length = run.len();
                *outlines.entry(run[0]).or_default() += &format!("M{x} {y}h{length}v1h-{length}z");
                x += length;
            }
        }
        for (colour, outline) in outlines {
            writeln!(out, r#"<path fill="{colour}" d="{outline}"/>"#)?;
        }
    }
    Ok(writeln!(out, "</g>")?)
}
