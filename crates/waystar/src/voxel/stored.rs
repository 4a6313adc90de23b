//! A volume as a file: its size, its floors as a prepared grid holds a map, and then its landmarks.

use super::Volume;
use super::floors::stack_shape;
use crate::Error;
use crate::grid::stored::{read_map, write_map};
use crate::lattice::warmth::Warmth;
use crate::stored::{Kind, Reader, Writer, damaged, ensure};

const VERSION: u32 = 1;
/// That of the prepared grid whose layout the floors have.
const VERSION_OF_FLOORS: u32 = 2;

impl Volume {
    /// The volume with its rules, links, marks and landmarks. The same one always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.write().to_bytes()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. With the cargo feature `formats` it also reads
    /// Moving AI's voxel maps, NumPy's arrays, and art or tables with a floor after each empty line.
    ///
    /// ```
    /// let house = waystar::voxel::Volume::from_bytes(b"S.\n#.\n\nG.\n..\n")?;
    /// assert_eq!((house.depth(), house.goals()), (2, vec![(0, 0, 1).into()]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        #[cfg(feature = "formats")]
        return Self::from_bytes_with(bytes, &crate::grid::ReadOptions::new());
        #[cfg(not(feature = "formats"))]
        Self::from_stored(bytes)
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file, which is replaced whole or not at all.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        self.write().save(path.as_ref())
    }

    /// Opens any file that [`from_bytes`](Self::from_bytes) reads.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Self::from_bytes(&std::fs::read(path)?)
    }

    fn write(&self) -> Writer<'_> {
        let (mut writer, stack) = (Writer::new(Kind::Volume, VERSION), &self.floors.stack);
        writer.value([self.width(), self.height(), self.depth()]);
        writer.value(self.cell_size());
        write_map(stack.grid(), stack.start(), stack.goals(), VERSION_OF_FLOORS, &mut writer);
        self.views.own.warmth.write(&mut writer);
        writer
    }

    pub(super) fn from_stored(bytes: &[u8]) -> Result<Self, Error> {
        let (mut reader, unfit) =
            (Reader::from_bytes(bytes, Kind::Volume, VERSION)?, |error: Error| {
                damaged(&error.to_string())
            });
        let (size, [width, height, depth]): ([u32; 3], [f64; 3]) =
            (reader.value()?, reader.value()?);
        let stack = read_map(&mut reader, VERSION_OF_FLOORS, |_| stack_shape(size.map(u64::from)))?;
        let world = &stack.grid().cells.world;
        ensure(!world.is_other_plane(), "its floors are not plain")?;
        let mut volume = Self::of(stack, size[1]);
        volume.set_cell_size(width, height, depth).map_err(unfit)?;
        volume.views.own.warmth = Warmth::read(reader, volume.floors.geometry.places)?;
        Ok(volume)
    }
}
