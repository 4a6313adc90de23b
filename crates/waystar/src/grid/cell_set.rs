//! Cells that are closed for one query only, and the places that they close to an agent.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::Cell;
use super::storage::shape::{Area, Shape};
use super::view::{Footprint, View};
use crate::Error;
use crate::lattice::overlay::{Marks, Overlay};
use crate::lattice::plane::Plane;
use crate::lattice::targets::Targets;

/// The sizes of map and agent for which a set remembers the places that it closes.
const MOST_REMEMBERED: usize = 8;
const ROLE: &str = "cell to avoid";

/// Cells that many queries [avoid](super::Query::avoid_set). Only the first of them pays for each cell.
///
/// ```
/// use waystar::grid::{CellSet, Grid};
///
/// let (grid, units) = (Grid::new(3, 2)?, CellSet::from_iter([(1, 0)]));
/// assert_eq!(grid.query((0, 0), (2, 0)).avoid_set(&units).run()?.cost(), Some(4.0));
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct CellSet(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Column by column, and each once.
    cells: Vec<Cell>,
    closed: Mutex<Vec<(Shape, Footprint, Arc<Marks>)>>,
}

impl<C: Into<Cell>> FromIterator<C> for CellSet {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        let mut cells = Vec::from_iter(cells.into_iter().map(Into::into));
        cells.sort_unstable();
        cells.dedup();
        Self(Arc::new(Shared { cells, ..Shared::default() }))
    }
}

impl CellSet {
    /// Its cells, each once and in order.
    pub fn cells(&self) -> &[Cell] {
        &self.0.cells
    }

    pub(super) fn closed(&self, view: &View, role: &str) -> Result<Arc<Marks>, Error> {
        let mut known = self.0.closed.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |(shape, footprint, _): &&(_, _, _)| {
            (shape, footprint) == (&view.shape, &view.footprint)
        };
        if let Some((.., marks)) = known.iter().find(fits) {
            return Ok(Arc::clone(marks));
        }
        check(view, self.cells(), role)?;
        let marks = Arc::new(covering(view, self.cells()));
        known.truncate(MOST_REMEMBERED - 1);
        known.insert(0, (view.shape, view.footprint.clone(), Arc::clone(&marks)));
        Ok(marks)
    }

    fn within(&self, area: Area) -> impl Iterator<Item = Cell> {
        area.columns().flat_map(move |x| {
            let first = self.cells().partition_point(|&cell| cell < Cell::new(x, area.first.y));
            self.cells()[first..]
                .iter()
                .copied()
                .take_while(move |&cell| cell <= Cell::new(x, area.last.y))
        })
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "CellSet({} cells)", self.cells().len())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Avoided<'a> {
    List(&'a [Cell]),
    Set(&'a CellSet),
}

impl Avoided<'_> {
    /// Closes every place from which the agent would cover one of the cells but its `own`, which are
    /// in order, and the goals.
    pub(super) fn overlay(
        self,
        view: &View,
        own: &[Cell],
        goals: Option<&Targets>,
    ) -> Result<Overlay, Error> {
        let (shape, geometry) = (&view.shape, &view.geometry);
        let counts = |&cell: &Cell| {
            own.binary_search(&cell).is_err()
                && !goals.is_some_and(|goals| goals.contains(geometry, shape.node(cell)))
        };
        let cells = match (self, goals) {
            (Self::List(cells), _) => cells,
            (Self::Set(set), Some(Targets::Matching(_))) => set.cells(),
            (Self::Set(set), _) => {
                let goals = goals.into_iter().flat_map(|goals| goals.spans(geometry)).flatten();
                let mut exempt =
                    Vec::from_iter(goals.map(|node| shape.cell(node)).chain(own.iter().copied()));
                exempt.retain(|cell| set.cells().binary_search(cell).is_ok());
                let reach = view.footprint.before + view.footprint.after;
                let near =
                    |&cell| set.within(Area::spanning(cell, cell).grown(reach, reach, shape));
                let others = Vec::from_iter(exempt.iter().flat_map(near).filter(counts));
                let spared = (!exempt.is_empty())
                    .then(|| covering(view, &exempt).without(&covering(view, &others)));
                return Ok(Overlay { closed: set.closed(view, ROLE)?, spared, tolls: None });
            }
        };
        check(view, cells, ROLE)?;
        let others = Vec::from_iter(cells.iter().copied().filter(counts));
        Ok(Overlay { closed: Arc::new(covering(view, &others)), spared: None, tolls: None })
    }
}

fn check(view: &View, cells: &[Cell], role: &str) -> Result<(), Error> {
    cells.iter().try_for_each(|&cell| view.shape.check(cell, role).map(drop))
}

/// The places from which the agent would cover one of `cells`, in time that follows their footprints
/// or the map, whichever is less.
fn covering(view: &View, cells: &[Cell]) -> Marks {
    let (View { shape, footprint, .. }, mut marks) = (view, Marks::new(&view.geometry));
    let side = (footprint.before + footprint.after + 1) as u64;
    if cells.len() as u64 * side * side.div_ceil(64) <= shape.cells() as u64 {
        for (y, columns) in cells.iter().flat_map(|&cell| footprint.places_covering(cell)) {
            if shape.whole().rows().contains(&y) {
                let columns = [columns.start.max(0), columns.end.min(shape.width as i32)];
                let [first, end] = columns.map(|x| shape.node(Cell::new(x, y)));
                marks.mark(first..end);
            }
        }
        return marks;
    }
    let mut taken = Plane::zeros(shape.nodes());
    cells.iter().for_each(|&cell| taken.set(shape.node(cell), true));
    let flag_free = |first, flags: &mut [u8]| {
        for (flag, node) in flags.iter_mut().zip(shape.node(first)..) {
            *flag = u8::from(!taken.get(node));
        }
    };
    footprint.fit(shape, shape.whole(), flag_free, |y, fits| {
        let mut first = shape.row(y).start as u32;
        for run in fits.chunk_by(u8::eq) {
            if run[0] == 0 {
                marks.mark(first..first + run.len() as u32);
            }
            first += run.len() as u32;
        }
    });
    marks
}
