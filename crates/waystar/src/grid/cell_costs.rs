//! What cells cost one query, on top of their terrain.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::Cell;
use super::storage::shape::Shape;
use super::view::View;
use crate::Error;
use crate::lattice::Point;
use crate::lattice::overlay::Surcharges;

/// An amount for each of some cells, which a query [adds](super::Query::extra_costs) to every step into
/// one. Only the first query that uses it pays for each cell. Amounts for the same cell are summed.
///
/// ```
/// use waystar::grid::{CellCosts, Grid};
///
/// let (grid, threat) = (Grid::new(3, 1)?, CellCosts::from_iter([((1, 0), 10.0)]));
/// assert_eq!(grid.query((0, 0), (2, 0)).extra_costs(&threat).run()?.cost(), Some(12.0));
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct CellCosts(Arc<Shared>);

#[derive(Default)]
struct Shared {
    costs: Vec<(Cell, f64)>,
    /// For the size of map that used it last.
    placed: Mutex<Option<(Shape, Arc<Surcharges>)>>,
}

impl<C: Into<Cell>> FromIterator<(C, f64)> for CellCosts {
    fn from_iter<I: IntoIterator<Item = (C, f64)>>(costs: I) -> Self {
        let costs = costs.into_iter().map(|(cell, cost)| (cell.into(), cost)).collect();
        Self(Arc::new(Shared { costs, ..Shared::default() }))
    }
}

impl CellCosts {
    pub(super) fn placed(&self, view: &View) -> Result<Arc<Surcharges>, Error> {
        let mut known = self.0.placed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, placed)) = known.as_ref().filter(|(shape, _)| *shape == view.shape) {
            return Ok(Arc::clone(placed));
        }
        let mut placed = Surcharges::new(&view.geometry);
        for &(cell, cost) in &self.0.costs {
            let place = view.geometry.check(cell.position(), "cell with an extra cost")?;
            if !(0.0..=1e90).contains(&cost) {
                let message = format!(
                    "the extra cost of cell {cell} is {cost}; it must be from 0 to 1e90, and a cell that \
                     cannot be entered is one to avoid"
                );
                return Err(Error::invalid(message).at_cell(cell));
            }
            placed.add(place, cost);
        }
        Ok(Arc::clone(&known.insert((view.shape, Arc::new(placed))).1))
    }
}

impl fmt::Debug for CellCosts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "CellCosts({} cells)", self.0.costs.len())
    }
}
