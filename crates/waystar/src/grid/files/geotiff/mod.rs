//! One band of a TIFF as a table of costs, placed in the world as GDAL would place it.

mod band;
mod write;

use band::{Band, Tiff};
use tiff::tags::Tag;
pub(super) use write::write;

use super::ReadOptions;
use super::costs::Costs;
use super::esri::is_no_data;
use crate::Error;
use crate::grid::placement::GeoKeys;
use crate::grid::{Frame, Map};
use crate::text::quoted;

/// The key that says whether coordinates name a pixel's corner or its centre.
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// How far, in cells, treating the cells as upright squares may move the furthest one.
const MOST_DRIFT: f64 = 0.01;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Map, Error> {
    let tiff = Tiff::new(bytes)?;
    let mut band = tiff.first_band()?;
    let [width, height] = band.size;
    options.check_size(width.into(), height.into())?;
    let mut geo_keys = geo_keys(&mut band)?;
    let (frame, is_south_up) = frame(&mut band, &geo_keys)?.unzip();
    let no_data = no_data(&mut band)?;
    let mut notes = notes(&mut band, &geo_keys)?;

    let mut mask = tiff.mask_of(&band)?;
    let (mut costs, mut row, mut shown) = (Costs::default(), Vec::new(), Vec::new());
    let is_south_up = is_south_up == Some(true);
    for y in (0..height).map(|y| if is_south_up { height - 1 - y } else { y }) {
        band.read_row(y, no_data.unwrap_or(0.0), &mut row)?;
        mask.iter_mut().try_for_each(|mask| mask.read_row(y, 0.0, &mut shown))?;
        for (x, &value) in row.iter().enumerate() {
            let is_missing =
                shown.get(x) == Some(&0.0) || no_data.is_some_and(|mark| is_no_data(value, mark));
            costs.push_unplaced(if is_missing { f64::INFINITY } else { value });
        }
    }
    if is_south_up {
        notes.push(
            "the raster has its southern row first, and is turned so that north is up".into(),
        );
    }
    if tiff.has_more_pages() {
        notes.push("the file holds several rasters, and the first is read".into());
    }

    // A frame is given by a corner, and so is any raster that is written from it.
    for entry in geo_keys.directory.iter_mut().skip(1).filter(|entry| entry[0] == RASTER_TYPE) {
        *entry = [RASTER_TYPE, 0, 1, PIXEL_IS_AREA];
    }
    let mut map = costs.into_map_of(width, height)?;
    map.grid_mut().set_frame(frame);
    map.grid_mut().placement.geo_keys = if frame.is_some() { geo_keys } else { GeoKeys::default() };
    map.source.notes = notes;
    Ok(map)
}

fn geo_keys(band: &mut Band<'_>) -> Result<GeoKeys, Error> {
    let directory: Vec<u16> = band.integers(Tag::GeoKeyDirectoryTag)?;
    Ok(GeoKeys {
        directory: directory.as_chunks().0.to_vec(),
        doubles: band.doubles(Tag::GeoDoubleParamsTag)?,
        text: band.text(Tag::GeoAsciiParamsTag).unwrap_or_default(),
    })
}

fn no_data(band: &mut Band<'_>) -> Result<Option<f64>, Error> {
    let Some(text) = band.text(Tag::GdalNodata).filter(|text| !text.trim().is_empty()) else {
        return Ok(None);
    };
    let fault = |_| Error::malformed(format!("NODATA must be a number, not {}", quoted(&text)));
    text.trim().replace(',', ".").parse().map(Some).map_err(fault)
}

fn notes(band: &mut Band<'_>, geo_keys: &GeoKeys) -> Result<Vec<String>, Error> {
    let mut notes = Vec::new();
    if geo_keys.is_in_degrees() {
        notes.push(
            "the raster's units are degrees, so costs and radii are too, and a step east counts as \
             much as a step north; for metres, project it with gdalwarp -t_srs"
                .to_owned(),
        );
    }
    let metadata = band.text(GDAL_METADATA).unwrap_or_default();
    let differs = |role, usual: f64| {
        let value = metadata.split_once(role).and_then(|(_, rest)| rest.split(['>', '<']).nth(1));
        value.is_some_and(|value| value.parse() != Ok(usual))
    };
    if differs("role=\"scale\"", 1.0) || differs("role=\"offset\"", 0.0) {
        notes.push(
            "the band has a scale or an offset, and its values are read as they are stored; to \
             apply them, use gdal_translate -unscale -ot Float32"
                .to_owned(),
        );
    }
    Ok(notes)
}

/// The frame, if the file has one, and whether its first row is the southern one.
fn frame(band: &mut Band<'_>, geo_keys: &GeoKeys) -> Result<Option<(Frame, bool)>, Error> {
    let (scale, ties) =
        (band.doubles(Tag::ModelPixelScaleTag)?, band.doubles(Tag::ModelTiepointTag)?);
    let matrix = band.doubles(Tag::ModelTransformationTag)?;
    let unfit = |fault: &str, flags: &str| {
        Error::unsupported(format!(
            "the raster {fault}; resample it with gdalwarp {flags}in.tif out.tif"
        ))
    };
    // What a step along a row, and one down a column, add to x and y.
    let (corner, across, down) = match (&scale[..], &ties[..], &matrix[..]) {
        // Like GDAL, this takes a negative scale for a writer's slip.
        (&[dx, dy, ..], &[column, row, _, x, y, ..], _) if dx != 0.0 && dy != 0.0 => {
            ([x - column * dx, y + row * dy.abs()], [dx, 0.0], [0.0, -dy.abs()])
        }
        (_, _, &[a, b, _, x, d, e, _, y, ..]) => ([x, y], [a, d], [b, e]),
        (_, [_, ..], _) => {
            return Err(unfit("is placed by control points, not by a cell size", ""));
        }
        _ => return Ok(None),
    };
    let ([width, height], size) = (band.size.map(f64::from), across[0]);
    let is_slight = |drift: f64| drift.abs() <= MOST_DRIFT * size;
    if !(is_slight(across[1] * width) && is_slight(down[0] * height)) {
        return Err(unfit("is rotated or mirrored, and must have north up", ""));
    }
    // Cells that are all but square keep the fast engines.
    let tall = if is_slight((down[1].abs() - size) * height) { size } else { down[1].abs() };
    let shift = if geo_keys.get(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 };
    let (left, edge) = (corner[0] - shift * size, corner[1] - shift * down[1]);
    let is_south_up = down[1] > 0.0;
    let bottom = if is_south_up { edge } else { edge - height * tall };
    let mut frame = Frame::new(size, [left, bottom], 0.0)?;
    frame.size[1] = Frame::new(tall, [0.0; 2], 0.0)?.cell_size();
    Ok(Some((frame, is_south_up)))
}
