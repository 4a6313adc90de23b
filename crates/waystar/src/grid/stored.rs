//! A grid as a file: its cells, rules, frame and marks, and then its index if it has one.
//!
//! The index comes last, so that a release with another kind of index can still read the map.

use std::sync::Arc;

use super::index::{ANY_ANGLE, Index};
use super::manner::Manner;
use super::placement::Placement;
use crate::Error;
use crate::grid::storage::cells::{Cells, Code, Layout, PALETTE_SIZE};
use crate::grid::storage::shape::Shape;
use crate::grid::{Cell, Frame, Grid, Map, Moves, Rules, SlopeCost, Terrain, any_angle};
use crate::stored::{Array, Kind, Reader, Writer, damaged, ensure};

/// Version 2 reads a rule's name as a range, and adds whether other terrains are walls, the rules of a
/// [`Manner`], the map's world and placement, and an any-angle index. A grid that needs none of these is written as version 1.
const VERSION: u32 = 2;

/// A name filled up with zeros, its length, and the bits of the number or the usual cost.
type StoredTerrain = [u64; 6];

impl Grid {
    /// The grid with its rules, frame and index. The same grid always gives the same bytes.
    ///
    /// ```
    /// use waystar::grid::Grid;
    ///
    /// let mut grid = Grid::new(9, 9)?;
    /// grid.prepare()?;
    /// assert!(Grid::from_bytes(&grid.to_bytes())?.index().is_some());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        write(self, None, &[]).to_bytes()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, and refuses it if it was cut or altered.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Map::from_stored(bytes).map(Map::into_grid)
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file, which is replaced whole or not at all.
    ///
    /// ```
    /// use waystar::grid::Grid;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("level.waystar");
    /// let mut grid = Grid::new(9, 9)?;
    /// grid.prepare()?;
    /// grid.save(&path)?;
    /// assert!(Grid::load(&path)?.index().is_some());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        write(self, None, &[]).save(path.as_ref())
    }

    /// Opens what [`save`](Self::save) wrote. For a map in any other format, see [`Map`].
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Map::load_stored(path.as_ref()).map(Map::into_grid)
    }
}

impl Map {
    /// Like [`Grid::to_bytes`], and keeps the start and the goals.
    ///
    /// ```
    /// let mut map = waystar::grid::Map::new(waystar::grid::Grid::new(9, 9)?);
    /// map.set_goals([(8, 8)])?;
    /// assert_eq!(waystar::grid::Map::from_bytes(&map.to_bytes())?.goals(), map.goals());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        write(self.grid(), self.start(), self.goals()).to_bytes()
    }

    /// Like [`Grid::save`], and keeps the start and the goals.
    ///
    /// ```
    /// use waystar::grid::{Map, MapKind, generate};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("level.waystar");
    /// let map = generate(MapKind::Maze, 9, 9, 1)?;
    /// map.save(&path)?;
    /// assert_eq!(Map::load(&path)?.start(), map.start());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        write(self.grid(), self.start(), self.goals()).save(path.as_ref())
    }

    pub(crate) fn from_stored(bytes: &[u8]) -> Result<Self, Error> {
        read(Reader::from_bytes(bytes, Kind::Grid, VERSION)?)
    }

    #[cfg(feature = "files")]
    pub(crate) fn load_stored(path: &std::path::Path) -> Result<Self, Error> {
        read(Reader::load(path, Kind::Grid, VERSION)?)
    }
}

fn write<'a>(grid: &'a Grid, start: Option<Cell>, goals: &[Cell]) -> Writer<'a> {
    let has_new_rules = grid.rules().has_bulk_rules() || grid.rules().manner != Manner::PLAIN;
    let version = if has_new_rules
        || grid.placement != Placement::default()
        || grid.has_world()
        || grid.any_angle_index.is_some()
    {
        2
    } else {
        1
    };
    let mut writer = Writer::new(Kind::Grid, version);
    write_map(grid, start, goals, version, &mut writer);
    if let Some(index) = &grid.any_angle_index {
        writer.value(ANY_ANGLE);
        index.write(&mut writer);
    }
    Index::write(grid.index.as_deref(), &mut writer);
    writer
}

/// All but the indexes.
pub(crate) fn write_map<'a>(
    grid: &'a Grid,
    start: Option<Cell>,
    goals: &[Cell],
    version: u32,
    writer: &mut Writer<'a>,
) {
    write_cells(&grid.cells, writer);
    write_rules(grid.rules(), writer);
    if version >= 2 {
        writer.value(u32::from(grid.rules().closes_other_terrains()));
        write_manner(&grid.rules().manner, writer);
    }
    let frame = grid.frame().map(|at| [at.cell_size(), at.origin()[0], at.origin()[1], at.yaw()]);
    writer.copy(frame.as_slice());
    if version >= 2 {
        grid.write_world(writer);
        grid.placement.write(writer);
    }
    for marks in [start.as_slice(), goals] {
        writer.copy(&Vec::from_iter(marks.iter().map(|mark| [mark.x, mark.y])));
    }
}

fn read(mut reader: Reader) -> Result<Map, Error> {
    let version = reader.version();
    let mut map =
        read_map(&mut reader, version, |[width, height]| Shape::new(width.into(), height.into()))?;
    let (grid, mut kind) = (map.grid_mut(), reader.value()?);
    if kind == ANY_ANGLE {
        grid.any_angle_index = Some(Arc::new(any_angle::Index::read(&mut reader, grid)?));
        kind = reader.value()?;
    }
    let view = || grid.view(None).map_err(|error| damaged(&error.to_string()));
    grid.index = Index::read(kind, reader, view)?.map(Arc::new);
    Ok(map)
}

/// `shape` checks the width and the height.
pub(crate) fn read_map(
    reader: &mut Reader,
    version: u32,
    shape: impl FnOnce([u32; 2]) -> Result<Shape, Error>,
) -> Result<Map, Error> {
    let unfit = |error: Error| damaged(&error.to_string());
    let shape = shape(reader.value()?).map_err(unfit)?;
    let mut grid = Grid::of(read_cells(reader, shape)?);
    let rules = read_rules(reader)?;
    grid.set_rules(match version {
        1 => without_ranges(rules, &grid.cells),
        _ => {
            let closes_others = reader.value::<u32>()? != 0;
            Rules { closes_others, manner: read_manner(reader)?, ..rules }
        }
    });
    let frame = reader.array::<[f64; 4]>()?.first().copied();
    let frame = frame.map(|[size, x, y, yaw]| Frame::new(size, [x, y], yaw));
    grid.set_frame(frame.transpose().map_err(unfit)?);
    if version >= 2 {
        grid.read_world(reader)?;
        grid.placement = Placement::read(reader)?;
    }
    let [start, goals]: [Array<[i32; 2]>; 2] = [reader.array()?, reader.array()?];
    let mut map = Map::new(grid);
    map.set_start(start.first().map(|&start| start.into())).map_err(unfit)?;
    map.set_goals(goals.iter().copied()).map_err(unfit)?;
    Ok(map)
}

/// A list of terrains, and for each cell a byte that is an index into it. A map of more terrains
/// lists those with a name, and has the [`Code`] of each cell in place of the byte.
fn write_cells(cells: &Cells, writer: &mut Writer) {
    let shape = &cells.shape;
    let rows = || shape.whole().rows().map(|y| shape.row(y));
    let (listed, ids, codes): (Vec<Code>, Vec<u8>, Vec<Code>) = match &cells.layout {
        Layout::Palette { ids, codes, .. } => {
            (codes.clone(), rows().flat_map(|row| &ids[row]).copied().collect(), Vec::new())
        }
        Layout::Raster(codes) => {
            let codes = rows().flat_map(|row| &codes[row]).copied().collect();
            (cells.named_codes().collect(), Vec::new(), codes)
        }
    };
    writer.value([shape.width, shape.height]);
    writer.copy(&Vec::from_iter(listed.iter().map(|&code| store(cells.decode(code)))));
    writer.copy(&ids);
    writer.copy(&codes);
}

fn read_cells(reader: &mut Reader, shape: Shape) -> Result<Cells, Error> {
    let unfit = |error: Error| damaged(&error.to_string());
    let listed = read_terrains(reader)?;
    let (ids, codes): (Array<u8>, Array<Code>) = (reader.array()?, reader.array()?);
    let is_whole = ids.len().min(codes.len()) == 0 && ids.len() + codes.len() == shape.cells();
    ensure(is_whole, "its cells do not fill the map")?;
    if codes.is_empty() {
        ensure(listed.len() <= PALETTE_SIZE, "it has too many terrains")?;
        return Cells::from_palette(shape, &listed, &ids).map_err(unfit);
    }
    Cells::from_codes(shape, &listed, &codes).map_err(unfit)
}

fn write_rules(rules: &Rules, writer: &mut Writer) {
    let steps = rules.get_step_costs();
    writer.copy(rules.get_diagonal().name().as_bytes());
    writer.copy(rules.get_charge().name().as_bytes());
    writer.value([steps.straight, steps.diagonal, rules.get_agent_radius()]);
    writer.value(rules.get_agent_size());
    writer.copy(&Vec::from_iter(rules.terrain_costs().map(|(terrain, _)| store(terrain))));
    writer.copy(&Vec::from_iter(rules.terrain_costs().map(|(_, cost)| cost)));
}

fn read_rules(reader: &mut Reader) -> Result<Rules, Error> {
    fn choice<T: std::str::FromStr>(reader: &mut Reader) -> Result<T, Error> {
        let parsed = String::from_utf8_lossy(&reader.array()?).parse();
        parsed.map_err(|_| damaged("a rule has no known name"))
    }
    let rules = Rules::new().diagonal(choice(reader)?).charge(choice(reader)?);
    let [straight, diagonal, radius]: [f64; 3] = reader.value()?;
    let rules = rules.step_costs(straight, diagonal).agent_radius(radius);
    let rules = rules.agent_size(reader.value()?);
    let (terrains, costs) = (read_terrains(reader)?, reader.array::<f64>()?);
    ensure(terrains.len() == costs.len(), "a terrain has no cost")?;
    Ok(rules.with_distinct_costs(terrains.into_iter().zip(costs.iter().copied()).collect()))
}

/// The kind of slope cost is 0 for none, 1 for Tobler's and 2 for a table.
fn write_manner(manner: &Manner, writer: &mut Writer) {
    let rows = manner.slope_cost.as_ref().map(SlopeCost::rows);
    writer.value([[manner.turn_cost, manner.max_slope], manner.climb_cost, manner.clearance]);
    writer.value(rows.as_ref().map_or(0, |rows| 1 + u32::from(rows.is_some())));
    writer.copy(&Vec::from_iter(rows.into_iter().flatten().flatten().map(<[f64; 2]>::from)));
    writer.copy(&Vec::from_iter(manner.closed_links.iter().copied().map(store)));
    writer.copy(manner.moves.map_or("", Moves::name).as_bytes());
}

fn read_manner(reader: &mut Reader) -> Result<Manner, Error> {
    let [[turn_cost, max_slope], climb_cost, clearance]: [[f64; 2]; 3] = reader.value()?;
    let (kind, rows) = (reader.value::<u32>()?, reader.array::<[f64; 2]>()?);
    let slope_cost = match kind {
        0 => None,
        1 => Some(SlopeCost::TOBLER),
        _ => Some(SlopeCost::table(rows.iter().map(|&row| row.into()))),
    };
    Ok(Manner {
        turn_cost,
        max_slope,
        climb_cost,
        slope_cost,
        clearance,
        closed_links: read_terrains(reader)?,
        moves: String::from_utf8_lossy(&reader.array()?).parse().ok(),
    })
}

/// In version 1 a name like `9-12` was only a name, and the index was built on that.
fn without_ranges(rules: Rules, cells: &Cells) -> Rules {
    let is_name =
        |name: &Terrain| cells.named_codes().any(|code| cells.decode(code).is_called_as(name));
    let kept = rules.terrain_costs().filter(|(name, _)| name.as_range().is_none() || is_name(name));
    let kept = kept.collect();
    rules.with_distinct_costs(kept)
}

fn store(terrain: Terrain) -> StoredTerrain {
    let name = terrain.name().unwrap_or_default();
    let value = terrain.as_number().or(terrain.usual_cost()).unwrap_or(f64::NAN);
    let mut stored = [0, 0, 0, 0, name.len() as u64, value.to_bits()];
    bytemuck::cast_slice_mut(&mut stored)[..name.len()].copy_from_slice(name.as_bytes());
    stored
}

fn read_terrains(reader: &mut Reader) -> Result<Vec<Terrain>, Error> {
    let terrain = |&[ref name @ .., length, value]: &StoredTerrain| {
        let name = bytemuck::cast_slice(name).get(..usize::try_from(length).ok()?)?;
        Some(match str::from_utf8(name).ok()? {
            "" => Terrain::number(f64::from_bits(value)),
            name => Terrain::named(name).usually(f64::from_bits(value)),
        })
    };
    let terrains: Option<_> = reader.array()?.iter().map(terrain).collect();
    terrains.ok_or_else(|| damaged("a terrain's name is not text"))
}
