//! The terrain of every cell, stored compactly.

use hashbrown::HashMap;

use super::shape::{Area, Shape};
use crate::Error;
use crate::grid::world::World;
use crate::grid::{Cell, Terrain};

type Table<Key, Value> = HashMap<Key, Value, foldhash::fast::RandomState>;

/// A terrain in eight bytes: the bits of its number, or a NaN that holds the index of its name.
pub(crate) type Code = u64;

const FIRST_NAME: Code = 0x7ffc << 48;
/// The first name of every grid, which lets an array of costs be taken over as it is.
const WALL: Code = f64::INFINITY.to_bits();
pub(crate) const PALETTE_SIZE: usize = 256;

/// Something for each node of a [`Shape`]. What the border holds means nothing.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    /// A byte a cell, for the usual map with few terrains. An entry whose count is 0 is free.
    Palette {
        ids: Vec<u8>,
        codes: Vec<Code>,
        counts: Vec<u32>,
    },
    Raster(Vec<Code>),
}

#[derive(Clone, Debug)]
pub(crate) struct Cells {
    pub shape: Shape,
    pub layout: Layout,
    pub world: World,
    names: Vec<Terrain>,
    codes_of_names: Table<Terrain, Code>,
    /// Whether some name reads as a range, so that its coming or going can reprice other cells.
    pub has_range_name: bool,
}

impl Cells {
    fn without_names(shape: Shape, layout: Layout) -> Self {
        Self {
            shape,
            layout,
            world: World::default(),
            names: Vec::new(),
            codes_of_names: Table::default(),
            has_range_name: false,
        }
    }

    pub(crate) fn filled(shape: Shape, terrain: Terrain) -> Result<Self, Error> {
        let mut cells = Self::without_names(shape, Layout::Raster(Vec::new()));
        let (codes, counts) = (vec![cells.encode(terrain)?], vec![shape.cells() as u32]);
        cells.layout = Layout::Palette { ids: vec![0; shape.nodes()], codes, counts };
        Ok(cells)
    }

    pub(crate) fn from_fn(
        shape: Shape,
        mut terrain: impl FnMut(Cell) -> Terrain,
    ) -> Result<Self, Error> {
        let (mut cells, Shape { width, height, .. }) =
            (Self::filled(shape, Terrain::FLOOR)?, shape);
        for y in 0..height as i32 {
            let mut run = (Cell::new(0, y), terrain(Cell::new(0, y)));
            for cell in (1..=width as i32).map(|x| Cell::new(x, y)) {
                let next = (cell.x < width as i32).then(|| terrain(cell));
                if next != Some(run.1) {
                    let code = cells.encode(run.1)?;
                    cells.fill(Area { first: run.0, last: Cell::new(cell.x - 1, y) }, code);
                    run = (cell, next.unwrap_or(run.1));
                }
            }
        }
        Ok(cells)
    }

    /// `rows` holds an index into `palette` for each cell.
    pub(crate) fn from_palette(
        shape: Shape,
        palette: &[Terrain],
        rows: &[u8],
    ) -> Result<Self, Error> {
        let mut cells = Self::without_names(shape, Layout::Raster(Vec::new()));
        let palette = &palette[..palette.len().min(PALETTE_SIZE)];
        let codes: Vec<Code> =
            palette.iter().map(|&terrain| cells.encode(terrain)).collect::<Result<_, _>>()?;
        let mut counts = vec![0; PALETTE_SIZE];
        let mut ids = vec![0; shape.nodes()];
        for (row, y) in rows.chunks_exact(shape.width as usize).zip(0..) {
            ids[shape.row(y)].copy_from_slice(row);
            row.chunk_by(u8::eq).for_each(|run| counts[usize::from(run[0])] += run.len() as u32);
        }
        if let Some(id) = (codes.len()..PALETTE_SIZE).find(|&id| counts[id] > 0) {
            let message = format!("a cell holds index {id}, in a palette of {}", codes.len());
            return Err(Error::invalid(message));
        }
        counts.truncate(codes.len());
        cells.layout = Layout::Palette { ids, codes, counts };
        Ok(cells)
    }

    /// Takes over the memory of `costs`, unless a palette can hold them.
    pub(crate) fn from_costs(shape: Shape, mut costs: Vec<f64>) -> Result<Self, Error> {
        if let Some((palette, ids)) = palette_of(&costs) {
            drop(costs);
            return Self::from_palette(shape, &palette, &ids);
        }
        for cost in &mut costs {
            *cost = Terrain::number(*cost).as_number().unwrap_or(f64::INFINITY);
        }
        let mut codes: Vec<Code> = bytemuck::cast_vec(costs);
        codes.reserve_exact(shape.nodes() - codes.len());
        codes.resize(shape.nodes(), WALL);
        let width = shape.width as usize;
        for y in (0..shape.height as usize).rev() {
            codes.copy_within(y * width..(y + 1) * width, shape.row(y as i32).start);
        }
        Ok(Self::without_names(shape, Layout::Raster(codes)))
    }

    /// The raster whose [`named_codes`](Self::named_codes) stood for `names`.
    pub(crate) fn from_codes(
        shape: Shape,
        names: &[Terrain],
        rows: &[Code],
    ) -> Result<Self, Error> {
        let mut cells = Self::without_names(shape, Layout::Raster(Vec::new()));
        names.iter().try_for_each(|&name| cells.encode(name).map(drop))?;
        let mut codes = vec![WALL; shape.nodes()];
        for (row, y) in rows.chunks_exact(shape.width as usize).zip(0..) {
            codes[shape.row(y)].copy_from_slice(row);
        }
        cells.layout = Layout::Raster(codes);
        Ok(cells)
    }

    #[inline]
    pub(crate) fn encode(&mut self, terrain: Terrain) -> Result<Code, Error> {
        match terrain.as_number() {
            Some(number) => Ok(number.to_bits()),
            None if terrain == Terrain::WALL => Ok(WALL),
            None => {
                terrain.validate()?;
                Ok(*self.codes_of_names.entry(terrain).or_insert_with(|| {
                    self.has_range_name |= terrain.as_range().is_some();
                    self.names.push(terrain);
                    FIRST_NAME + self.names.len() as Code - 1
                }))
            }
        }
    }

    pub(crate) fn decode(&self, code: Code) -> Terrain {
        let name = usize::try_from(code.wrapping_sub(FIRST_NAME)).ok();
        let name = name.and_then(|index| self.names.get(index));
        name.copied().unwrap_or_else(|| Terrain::number(f64::from_bits(code)))
    }

    /// The codes of all terrains that have a name, whether or not a cell still holds them.
    pub(crate) fn named_codes(&self) -> impl Iterator<Item = Code> + use<> {
        (FIRST_NAME..FIRST_NAME + self.names.len() as Code).chain([WALL])
    }

    #[inline]
    pub(crate) fn code(&self, node: u32) -> Code {
        match &self.layout {
            Layout::Palette { ids, codes, .. } => codes[usize::from(ids[node as usize])],
            Layout::Raster(codes) => codes[node as usize],
        }
    }

    /// Says whether the palette changed: a terrain came or went, or there are now too many for it.
    #[inline]
    pub(crate) fn fill(&mut self, area: Area, code: Code) -> bool {
        let Self { shape, layout, .. } = self;
        let spans = area.rows().map(|y| {
            let first = shape.row(y).start + area.first.x as usize;
            first..first + area.columns().len()
        });
        let (ids, codes, counts) = match layout {
            Layout::Palette { ids, codes, counts } => (ids, codes, counts),
            Layout::Raster(codes) => {
                spans.for_each(|span| codes[span].fill(code));
                return false;
            }
        };
        let known = codes.iter().position(|&known| known == code);
        let id =
            known.or_else(|| counts.iter().position(|&count| count == 0)).unwrap_or(codes.len());
        if id == PALETTE_SIZE {
            *layout = Layout::Raster(ids.iter().map(|&id| codes[usize::from(id)]).collect());
            self.fill(area, code);
            return true;
        }
        if id == codes.len() {
            codes.push(code);
            counts.push(0);
        }
        codes[id] = code;
        let mut changed = counts[id] == 0;
        counts[id] += area.size() as u32;
        for span in spans {
            for old in &mut ids[span] {
                let count = &mut counts[usize::from(std::mem::replace(old, id as u8))];
                *count -= 1;
                changed |= *count == 0;
            }
        }
        changed
    }
}

/// The distinct costs and each one's index among them, if there are few enough.
fn palette_of(costs: &[f64]) -> Option<(Vec<Terrain>, Vec<u8>)> {
    let (mut palette, mut known) = (Vec::new(), Table::default());
    let mut ids = Vec::with_capacity(costs.len());
    for run in costs.chunk_by(|a, b| a == b) {
        let id = *known.entry(run[0].to_bits()).or_insert_with(|| {
            palette.push(Terrain::number(run[0]));
            palette.len() - 1
        });
        ids.resize(ids.len() + run.len(), u8::try_from(id).ok()?);
    }
    Some((palette, ids))
}
