//! Writing a band of 64-bit floats.

use std::io::Cursor;

use tiff::TiffResult;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use crate::grid::Grid;
use crate::{Error, memory};

/// `values` has one for each cell, row by row. The largest grid fits in a plain TIFF.
pub(in crate::grid::files) fn write(
    grid: &Grid,
    no_data: f64,
    values: &mut dyn Iterator<Item = f64>,
) -> Result<Vec<u8>, Error> {
    let cells = grid.width() as usize * grid.height() as usize;
    let mut file = Cursor::new(memory::with_capacity(8 * cells + (1 << 16))?);
    let written = encode(grid, no_data, values, &mut file);
    written.map_err(|cause| Error::invalid(format!("the GeoTIFF cannot be written: {cause}")))?;
    Ok(file.into_inner())
}

fn encode(
    grid: &Grid,
    no_data: f64,
    values: &mut dyn Iterator<Item = f64>,
    file: &mut Cursor<Vec<u8>>,
) -> TiffResult<()> {
    let mut encoder = TiffEncoder::new(file)?;
    let mut image = encoder.new_image::<colortype::Gray64Float>(grid.width(), grid.height())?;
    let tags = image.encoder();
    tags.write_tag(Tag::GdalNodata, &*format!("{no_data:?}"))?;
    if let Some(frame) = grid.frame() {
        let ([width, height], [left, bottom]) = (grid.cell_size(), frame.origin());
        let ((sine, cosine), tall) = (frame.yaw().sin_cos(), height * f64::from(grid.height()));
        let [x, y] = [left - sine * tall, bottom + cosine * tall];
        if frame.yaw() == 0.0 {
            tags.write_tag(Tag::ModelPixelScaleTag, &[width, height, 0.0][..])?;
            tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
        } else {
            let matrix = [
                [cosine * width, sine * height, 0.0, x],
                [sine * width, -cosine * height, 0.0, y],
                [0.0; 4],
                [0.0, 0.0, 0.0, 1.0],
            ];
            tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
        }
        let keys = &grid.placement.geo_keys;
        if !keys.directory.is_empty() {
            tags.write_tag(Tag::GeoKeyDirectoryTag, keys.directory.as_flattened())?;
        }
        if !keys.doubles.is_empty() {
            tags.write_tag(Tag::GeoDoubleParamsTag, &keys.doubles[..])?;
        }
        if !keys.text.is_empty() {
            // The keys count bytes into this text, and the tag takes ASCII only.
            let ascii = |byte: u8| if (1..128).contains(&byte) { char::from(byte) } else { '?' };
            tags.write_tag(
                Tag::GeoAsciiParamsTag,
                &*String::from_iter(keys.text.bytes().map(ascii)),
            )?;
        }
    }
    while let count @ 1.. = image.next_strip_sample_count() {
        image.write_strip(&Vec::from_iter(values.take(count as usize)))?;
    }
    image.finish()
}
