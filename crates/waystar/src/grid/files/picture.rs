//! PNG and PGM pictures.

use std::io::Cursor;

use image::{DynamicImage, GrayAlphaImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::Error;
use crate::grid::{Grid, Map, Terrain};

/// The most that the compression in a PNG can shrink its data.
const DEFLATE_RATIO: u64 = 1032;

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [b'P', b'1'..=b'6', gap, rest @ ..] if gap.is_ascii_whitespace() => {
            let next = rest.trim_ascii_start().first();
            matches!(next, Some(b'#' | b'0'..=b'9')).then_some(ImageFormat::Pnm)
        }
        _ => None,
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Map, Error> {
    let picture = decode(bytes)?;
    let is_dark = |[grey, alpha]: [u8; 2]| 2 * u32::from(255 - grey) * u32::from(alpha) > 255 * 255;
    let ids: Vec<u8> = picture.pixels().map(|pixel| is_dark(pixel.0).into()).collect();
    let (width, height) = picture.dimensions();
    drop(picture);
    Grid::from_palette(width, height, &[Terrain::FLOOR, Terrain::WALL], &ids).map(Map::new)
}

/// The luminance and opacity of each pixel. The header's claims are checked before they cost memory.
pub(super) fn decode(bytes: &[u8]) -> Result<GrayAlphaImage, Error> {
    let damaged = |cause: &dyn ToString| {
        Error::malformed(format!("the picture is cut off or damaged: {}", cause.to_string()))
    };
    let undecodable = |error: ImageError| damaged(&error);
    let format =
        format_of(bytes).ok_or_else(|| Error::malformed("this is no PNG or PGM picture"))?;
    let decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    Grid::check_size(width.into(), height.into())?;

    let pixels = u64::from(width) * u64::from(height);
    let least_bytes = match (format, bytes.get(24)) {
        (ImageFormat::Png, Some(&depth)) => pixels * u64::from(depth) / 8 / DEFLATE_RATIO,
        _ => pixels * u64::from(decoder.original_color_type().bits_per_pixel()) / 8,
    };
    if (bytes.len() as u64) < least_bytes {
        let size = bytes.len();
        return Err(damaged(&format!("{size} bytes cannot hold {width}×{height} pixels")));
    }
    Ok(DynamicImage::from_decoder(decoder).map_err(undecodable)?.into_luma_alpha8())
}
