//! Where a grid lies in the picture of its level, or on the Earth.

use super::{Cell, Grid};
use crate::Error;
use crate::stored::{Reader, Writer, ensure};

/// What a file said of a grid's coordinates, beside its frame. No search looks at it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    pub tiling: Option<Tiling>,
    pub geo_keys: GeoKeys,
}

/// A coordinate system as the three tags of a GeoTIFF describe it. They are empty for none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GeoKeys {
    /// A header, and then each key's number, the tag with its value or 0, a count and the value.
    pub directory: Vec<[u16; 4]>,
    pub doubles: Vec<f64>,
    pub text: String,
}

impl GeoKeys {
    const MODEL: u16 = 1024;
    const GEOGRAPHIC_SYSTEM: u16 = 2048;
    const PROJECTED_SYSTEM: u16 = 3072;
    const USER_DEFINED: u16 = 32767;

    pub(crate) fn get(&self, key: u16) -> Option<u16> {
        self.directory.iter().skip(1).find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3])
    }

    pub(crate) fn is_in_degrees(&self) -> bool {
        self.get(Self::MODEL) == Some(2)
    }

    fn epsg(&self) -> Option<u16> {
        let key =
            if self.is_in_degrees() { Self::GEOGRAPHIC_SYSTEM } else { Self::PROJECTED_SYSTEM };
        self.get(key).filter(|code| (1..Self::USER_DEFINED).contains(code))
    }
}

/// Ties the cells of a Tiled or LDtk level to its pixels, in which y points down.
///
/// ```
/// use waystar::grid::{Cell, Map};
///
/// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
/// let level = Map::load("examples/maps/farm.tmx")?;
/// let tiling = level.grid().tiling().unwrap();
/// assert_eq!(tiling.to_cell([40.0, 20.0]), Cell::new(2, 1));
/// assert_eq!(tiling.to_pixel((2, 1)), [40.0, 24.0]);
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    pub(crate) first: [i32; 2],
    /// The pixel at the centre of the tile 0,0, before any shift.
    pub(crate) centre: [f64; 2],
    /// The pixels from a tile to the next in its row, and to the next in its column.
    pub(crate) steps: [[f64; 2]; 2],
    pub(crate) stagger: Option<Stagger>,
}

/// Which lines of hexagons are shifted half a step along themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stagger {
    pub is_of_rows: bool,
    /// By the level's own numbers.
    pub is_odd: bool,
}

impl Tiling {
    /// The level's own column and row of the cell 0,0. Only in an infinite map is it not 0,0.
    pub fn first_tile(&self) -> [i32; 2] {
        self.first
    }

    /// The pixel at the centre of a cell.
    pub fn to_pixel(&self, cell: impl Into<Cell>) -> [f64; 2] {
        let cell = cell.into();
        let tile = [cell.x.wrapping_add(self.first[0]), cell.y.wrapping_add(self.first[1])];
        let mut place = tile.map(f64::from);
        if let Some(Stagger { is_of_rows, is_odd }) = self.stagger
            && (tile[usize::from(is_of_rows)] & 1 == 1) == is_odd
        {
            place[usize::from(!is_of_rows)] += 0.5;
        }
        self.pixel_at(place)
    }

    /// The cell that holds a pixel, which may be off the grid. A pixel on the edge of a square
    /// cell belongs to the later column or row.
    pub fn to_cell(&self, pixel: [f64; 2]) -> Cell {
        let place = self.place_of(pixel);
        let [x, y] = [0, 1].map(|axis| {
            let index = (place[axis] + 0.5).floor() - f64::from(self.first[axis]);
            // NaN goes off the grid too, and there is room left to look around.
            if index.abs() < 1e9 { index as i32 } else { 1e9_f64.copysign(index) as i32 }
        });
        if self.stagger.is_none() {
            return Cell::new(x, y);
        }
        let gap = |cell: &Cell| {
            let centre = self.to_pixel(*cell);
            (centre[0] - pixel[0]).hypot(centre[1] - pixel[1])
        };
        let around = (0..9).rev().map(|index| Cell::new(x - 1 + index % 3, y - 1 + index / 3));
        around.min_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap_or_default()
    }

    /// The pixel at a place that is measured in tiles from the centre of the tile 0,0.
    pub(crate) fn pixel_at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.centre[axis] + x * self.steps[0][axis] + y * self.steps[1][axis])
    }

    /// The reverse of [`pixel_at`](Self::pixel_at).
    pub(crate) fn place_of(&self, pixel: [f64; 2]) -> [f64; 2] {
        let ([across, down], [x, y]) = (self.steps, [0, 1].map(|at| pixel[at] - self.centre[at]));
        [x * down[1] - y * down[0], y * across[0] - x * across[1]].map(|it| it / self.area())
    }

    /// The layout of the grid's own lines, which are counted from the first tile.
    #[cfg(feature = "levels")]
    pub(crate) fn hex(&self) -> Option<super::Hex> {
        use super::Hex::{EvenQ, EvenR, OddQ, OddR};
        let Stagger { is_of_rows, is_odd } = self.stagger?;
        let is_odd = is_odd != (self.first[usize::from(is_of_rows)] & 1 == 1);
        Some([[EvenQ, OddQ], [EvenR, OddR]][usize::from(is_of_rows)][usize::from(is_odd)])
    }

    fn area(&self) -> f64 {
        let [across, down] = self.steps;
        across[0] * down[1] - across[1] * down[0]
    }

    /// Whether pixels can be told apart, and no cell's number can overflow.
    pub(crate) fn is_usable(&self) -> bool {
        self.area().is_normal()
            && self.centre.iter().all(|pixel| pixel.is_finite())
            && self.first.iter().all(|first| first.unsigned_abs() <= 1 << 30)
    }
}

impl Placement {
    pub(crate) fn write(&self, writer: &mut Writer) {
        let tiling = self.tiling.map(|Tiling { first, centre, steps, stagger }| {
            let stagger = stagger.map(|it| [it.is_of_rows, it.is_odd].map(f64::from));
            [first.map(f64::from), centre, steps[0], steps[1], stagger.unwrap_or([-1.0; 2])]
        });
        writer.copy(tiling.as_slice());
        writer.copy(&self.geo_keys.directory);
        writer.copy(&self.geo_keys.doubles);
        writer.copy(self.geo_keys.text.as_bytes());
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Error> {
        let tiling = reader.array::<[[f64; 2]; 5]>()?.first().copied();
        let tiling = tiling.map(|[first, centre, across, down, [rows, odd]]| Tiling {
            first: first.map(|index| index as i32),
            centre,
            steps: [across, down],
            stagger: (rows >= 0.0).then_some(Stagger { is_of_rows: rows > 0.0, is_odd: odd > 0.0 }),
        });
        ensure(tiling.is_none_or(|tiling| tiling.is_usable()), "its tiles have no size")?;
        let (directory, doubles) = (reader.array()?.to_vec(), reader.array()?.to_vec());
        let text = String::from_utf8_lossy(&reader.array()?).into_owned();
        Ok(Self { tiling, geo_keys: GeoKeys { directory, doubles, text } })
    }
}

impl Grid {
    /// Where the cells lie in the pixels of the Tiled or LDtk level that they were read from.
    pub fn tiling(&self) -> Option<&Tiling> {
        self.placement.tiling.as_ref()
    }

    /// The EPSG code of the map's coordinate system, if a GeoTIFF gave one.
    pub fn epsg(&self) -> Option<u32> {
        self.placement.geo_keys.epsg().map(u32::from)
    }

    /// The point that the cell 0,0 stands for where there is no frame.
    pub(super) fn first_point(&self) -> [f64; 2] {
        self.tiling().map_or([0.0; 2], |tiling| tiling.first.map(f64::from))
    }
}
