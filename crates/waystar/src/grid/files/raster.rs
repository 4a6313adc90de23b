//! Writing a number for each cell, such as a field's costs, for NumPy and GIS tools.

use std::io::Write;
use std::path::Path;

use crate::grid::{Cell, Format, Grid};
use crate::{Error, npy};

impl Format {
    /// The format of raster that a file's name asks for: `.npy`, `.asc`, `.tif` or `.tiff`.
    pub fn for_raster(path: impl AsRef<Path>) -> Result<Self, Error> {
        let extension = path.as_ref().extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("npy") => Ok(Self::Npy),
            Some("asc") => Ok(Self::Esri),
            Some("tif" | "tiff") => Ok(Self::GeoTiff),
            _ => Err(Error::invalid("a raster's name must end in .npy, .asc, .tif or .tiff")),
        }
    }
}

impl Grid {
    /// A raster of this grid's size with `value` of each cell, in the format [`Npy`](Format::Npy),
    /// [`Esri`](Format::Esri) or [`GeoTiff`](Format::GeoTiff).
    ///
    /// A cell with no value is infinite in an array, and NODATA in the other two. Those also hold
    /// the frame, and a GeoTIFF the coordinate system of the one that the grid was read from.
    ///
    /// ```
    /// use waystar::grid::{Format, Grid, Map};
    ///
    /// let grid = Grid::new(3, 1)?;
    /// let field = grid.field_from([(0, 0)]).run()?;
    /// let raster = grid.to_raster(Format::Esri, |cell| field.cost(cell))?;
    /// assert!(raster.ends_with(b"0.0 1.0 2.0\n"));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn to_raster(
        &self,
        format: Format,
        value: impl Fn(Cell) -> Option<f64>,
    ) -> Result<Vec<u8>, Error> {
        self.raster_of(format, &value)
    }

    /// Writes [`to_raster`](Self::to_raster) in the format that [the name](Format::for_raster) asks
    /// for. The file is replaced whole or not at all.
    #[cfg(feature = "files")]
    pub fn save_raster(
        &self,
        path: impl AsRef<Path>,
        value: impl Fn(Cell) -> Option<f64>,
    ) -> Result<(), Error> {
        let bytes = self.to_raster(Format::for_raster(&path)?, value)?;
        crate::stored::replace(path.as_ref(), |file| file.write_all(&bytes))
    }

    fn raster_of(
        &self,
        format: Format,
        value: &dyn Fn(Cell) -> Option<f64>,
    ) -> Result<Vec<u8>, Error> {
        let (width, height) = (self.width() as i32, self.height() as i32);
        let cells = || (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)));
        if format == Format::Npy {
            let values = cells().map(|cell| value(cell).unwrap_or(f64::INFINITY));
            return npy::write(&[height as usize, width as usize], values);
        }
        let values = || cells().map(|cell| value(cell).filter(|value| value.is_finite()));
        let no_data = below(values().flatten().fold(0.0, f64::min));
        let mut values = values().map(|value| value.unwrap_or(no_data));
        match format {
            Format::Esri => write_esri(self, no_data, &mut values),
            #[cfg(feature = "geotiff")]
            Format::GeoTiff => super::geotiff::write(self, no_data, &mut values),
            #[cfg(not(feature = "geotiff"))]
            Format::GeoTiff => Err(super::left_out(format)),
            _ => Err(Error::unsupported(format!(
                "a raster is written as npy, esri or geotiff, not as {format}"
            ))),
        }
    }
}

/// The usual mark for no data, with as many more nines as keep it well clear of the values.
fn below(least: f64) -> f64 {
    let mut marks = std::iter::successors(Some(-9999.0_f64), |mark| Some(mark * 10.0 - 9.0));
    marks.find(|&mark| mark <= 2.0 * least).unwrap_or_default().max(f64::MIN)
}

fn write_esri(
    grid: &Grid,
    no_data: f64,
    values: &mut dyn Iterator<Item = f64>,
) -> Result<Vec<u8>, Error> {
    if grid.frame().is_some_and(|frame| frame.yaw() != 0.0) {
        let message = "an ESRI raster cannot be turned, as this map is; write a GeoTIFF";
        return Err(Error::unsupported(message));
    }
    let [left, bottom] = grid.frame().map_or([0.0; 2], |frame| frame.origin());
    let (width, height, mut text) = (grid.width(), grid.height(), Vec::new());
    writeln!(text, "ncols {width}\nnrows {height}\nxllcorner {left}\nyllcorner {bottom}")?;
    match grid.cell_size() {
        [across, down] if across == down => writeln!(text, "cellsize {across}")?,
        [across, down] => writeln!(text, "dx {across}\ndy {down}")?,
    }
    writeln!(text, "NODATA_value {no_data:?}")?;
    for (value, count) in values.zip(1_u32..) {
        // With no decimal point, GDAL would take the values for 32-bit integers.
        write!(text, "{value:?}{}", if count % width == 0 { '\n' } else { ' ' })?;
    }
    Ok(text)
}
