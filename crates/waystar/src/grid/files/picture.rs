//! Pictures.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::grid::{Grid, Map, Terrain};
use crate::{Error, text};

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [0xff, 0xd8, 0xff, ..] => Some(ImageFormat::Jpeg),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(ImageFormat::Gif),
        // Art may start with these letters too, but has no header whose length follows.
        [b'B', b'M', ..] if matches!(bytes.get(14..18), Some([_, 0, 0, 0])) => {
            Some(ImageFormat::Bmp)
        }
        [b'P', b'1'..=b'6', gap, rest @ ..] if gap.is_ascii_whitespace() => {
            let next = rest.trim_ascii_start().first();
            matches!(next, Some(b'#' | b'0'..=b'9')).then_some(ImageFormat::Pnm)
        }
        _ => None,
    }
}

pub(super) fn read(bytes: &[u8], threshold: Option<f64>) -> Result<Map, Error> {
    const WHITE: u32 = 255 * 255;
    let (mut picture, orientation) = decode(bytes)?;
    // A photograph is read the way up that a viewer shows it.
    picture.apply_orientation(orientation);
    let picture = picture.into_luma_alpha8();
    let threshold = threshold.unwrap_or(0.5);
    let is_dark = |[grey, alpha]: [u8; 2]| {
        let over_white = WHITE - u32::from(255 - grey) * u32::from(alpha);
        f64::from(over_white) / f64::from(WHITE) < threshold
    };
    let ids: Vec<u8> = picture.pixels().map(|pixel| is_dark(pixel.0).into()).collect();
    let (width, height) = picture.dimensions();
    drop(picture);
    Grid::from_palette(width, height, &[Terrain::FLOOR, Terrain::WALL], &ids).map(Map::new)
}

/// The pixels as they are stored. The header's claims are checked before they cost memory.
pub(super) fn decode(bytes: &[u8]) -> Result<(DynamicImage, Orientation), Error> {
    let damaged = |cause: &dyn ToString| {
        Error::malformed(format!("the picture is cut off or damaged: {}", cause.to_string()))
    };
    let undecodable = |error: ImageError| damaged(&error);
    let format = format_of(bytes).ok_or_else(|| {
        let found = text::kind_of(bytes).map_or(String::new(), |kind| format!(", but {kind}"));
        Error::malformed(format!("this is no PNG, PGM, JPEG, GIF or BMP picture{found}"))
    })?;
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    Grid::check_size(width.into(), height.into())?;

    // Each divisor is the most that the format's compression can shrink its data.
    let pixels = u64::from(width) * u64::from(height);
    let least_bytes = match (format, bytes.get(24)) {
        (ImageFormat::Png, Some(&depth)) => pixels * u64::from(depth) / 8 / 1032,
        (ImageFormat::Jpeg, _) => pixels / 1024,
        (ImageFormat::Gif, _) => pixels / 2731,
        (ImageFormat::Bmp, _) if matches!(bytes.get(30), Some(1 | 2)) => pixels / 128,
        (ImageFormat::Bmp, _) => pixels / 8,
        _ => pixels * u64::from(decoder.original_color_type().bits_per_pixel()) / 8,
    };
    if (bytes.len() as u64) < least_bytes {
        let size = bytes.len();
        return Err(damaged(&format!("{size} bytes cannot hold {width}×{height} pixels")));
    }
    if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
        return Err(damaged(&"its end is missing"));
    }
    let orientation = decoder.orientation().ok().filter(|_| format == ImageFormat::Jpeg);
    let picture = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    Ok((picture, orientation.unwrap_or(Orientation::NoTransforms)))
}

/// The decoder would fill in what is missing with grey. A thumbnail has an end of its own, so the
/// segments before the pixels are stepped over.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    while let [0xff, marker @ ..=0xfe, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, 0xd9]).is_some()
}
