//! The cost of every cell, from or to the nearest of some points.

use std::fmt;

use super::engines::{
    DenseTrail, General, Plan, Rounding, SparseTrail, Trail, Watch, Way, WideScratch, is_at_most,
};
use super::query::DEFAULT_OPTIONS;
use super::shape::Shape;
use super::task::Task;
use super::world::Revision;
use super::{Cell, Grid, Rules};
use crate::{Algorithm, Error, ErrorKind, Options, Reason};

/// A field that can cover no more than one cell in this many is kept in a hash table.
const CELLS_PER_SPARSE: f64 = 64.0;

/// A field that is being described; see [`Grid::field_to`] and [`Grid::field_from`].
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct FieldQuery<'a> {
    grid: &'a Grid,
    points: Vec<Cell>,
    leads_to_points: bool,
    rules: Option<&'a Rules>,
    options: &'a Options,
}

/// One search that any number of units can share. It borrows nothing from its grid.
#[derive(Clone)]
pub struct Field {
    revision: Revision,
    shape: Shape,
    leads_to_points: bool,
    highest_cost: f64,
    trail: Store,
}

#[derive(Clone)]
enum Store {
    Dense(DenseTrail),
    Sparse(SparseTrail),
}

impl Grid {
    /// The cost from each cell to the nearest of `goals`, and the way there.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let grid = Grid::new(9, 9)?;
    /// let to_base = grid.field_to([(4, 4)]).run()?;
    /// assert_eq!(to_base.cost((4, 0)), Some(4.0));
    /// assert_eq!(to_base.next_step((4, 0)), Some(Cell::new(4, 1)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn field_to(&self, goals: impl IntoIterator<Item = impl Into<Cell>>) -> FieldQuery<'_> {
        FieldQuery { leads_to_points: true, ..self.field_from(goals) }
    }

    /// The cost to each cell from the nearest of `starts`; with a maximum cost, a unit's move range.
    ///
    /// ```
    /// let one_turn = waystar::Options::new().max_cost(1.0);
    /// let grid = waystar::grid::Grid::new(9, 9)?;
    /// assert_eq!(grid.field_from([(4, 4)]).options(&one_turn).run()?.cells().count(), 5);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn field_from(&self, starts: impl IntoIterator<Item = impl Into<Cell>>) -> FieldQuery<'_> {
        let points = starts.into_iter().map(Into::into).collect();
        FieldQuery {
            grid: self,
            points,
            leads_to_points: false,
            rules: None,
            options: &DEFAULT_OPTIONS,
        }
    }
}

impl<'a> FieldQuery<'a> {
    /// Measures for this kind of agent, and not under the grid's own rules.
    pub fn rules(mut self, rules: &'a Rules) -> Self {
        self.rules = Some(rules);
        self
    }

    /// Takes the maximum cost and the monitor from `options`. The others do not apply to a field.
    pub fn options(mut self, options: &'a Options) -> Self {
        self.options = options;
        self
    }

    /// Searches. A point where the agent cannot stand adds nothing.
    pub fn run(&self) -> Result<Field, Error> {
        let (view, monitor) = (self.grid.view(self.rules)?, &self.options.monitor);
        let mut sources = Vec::new();
        for &point in &self.points {
            sources.extend(view.is_open(view.shape.check(point, "point")?).then_some(point));
        }
        let options = Options::new().algorithm(Algorithm::Dijkstra).max_cost(self.options.max_cost);
        let plan = Plan { rounding: Rounding::NONE, ..Plan::new(&view, &options, false)? };
        let task = Task::without_goal(Cell::default());
        let mut general = General::new(&self.grid.cells, &view, &plan, &task, &options);
        general.is_backwards = self.leads_to_points;

        let cells = view.shape.cells() as u64;
        let check = |done: u64| {
            monitor.report("searching", done.min(cells), cells).err().map(|_| Reason::Cancelled)
        };
        let watch = &mut Watch { expanded: &mut 0, check: &check };
        let side = 2.0 * options.max_cost / (view.shortest_length() * view.prices.cheapest) + 1.0;
        let (ending, trail) = if side * side * sources.len() as f64 * CELLS_PER_SPARSE
            <= cells as f64
        {
            let mut nodes = SparseTrail::default();
            (general.in_order(&sources, &mut nodes, &mut (), &options, watch), Store::Sparse(nodes))
        } else {
            let mut scratch = Box::<WideScratch>::default();
            (
                general.densely(&sources, true, &mut scratch, &options, watch),
                Store::Dense(scratch.nodes),
            )
        };
        if ending.is_err_and(|reason| reason == Reason::Cancelled) {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        Ok(Field {
            revision: self.grid.revision,
            shape: view.shape,
            leads_to_points: self.leads_to_points,
            highest_cost: options.max_cost,
            trail,
        })
    }
}

impl Field {
    #[inline]
    fn way_to(&self, cell: Cell) -> Option<(f64, Way)> {
        let node = self.shape.contains(cell).then(|| self.shape.node(cell))?;
        let way = match &self.trail {
            Store::Dense(nodes) => nodes.way_to(node),
            Store::Sparse(nodes) => nodes.way_to(node),
        };
        way.filter(|&(cost, _)| is_at_most(cost, self.highest_cost))
    }

    /// The cost between a cell and the nearest point, in the direction of travel. There is none
    /// off the map, where there is no way, or past the maximum cost.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        self.way_to(cell.into()).map(|(cost, _)| cost)
    }

    /// The neighbour of a cell that is one step nearer to the point. A point itself has none.
    #[inline]
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        let (_, way) = self.way_to(cell).filter(|&(cost, _)| cost > 0.0)?;
        Some(way.direction.walk(cell, -1))
    }

    /// The cheapest path between a cell and the nearest point, in the direction of travel.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let field = Grid::new(3, 1)?.field_from([(0, 0)]).run()?;
    /// assert_eq!(field.path((1, 0)), Some(vec![Cell::new(0, 0), Cell::new(1, 0)]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn path(&self, cell: impl Into<Cell>) -> Option<Vec<Cell>> {
        let cell = Some(cell.into()).filter(|&cell| self.way_to(cell).is_some())?;
        let mut path: Vec<Cell> =
            std::iter::successors(Some(cell), |&cell| self.next_step(cell)).collect();
        if !self.leads_to_points {
            path.reverse();
        }
        Some(path)
    }

    /// Each cell that has a cost, with that cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let (all, mut few) = match &self.trail {
            Store::Dense(_) => (Some(self.shape.whole().cells()), Vec::new()),
            Store::Sparse(nodes) => (None, nodes.nodes().collect()),
        };
        few.sort_unstable();
        let cells =
            all.into_iter().flatten().chain(few.into_iter().map(|node| self.shape.cell(node)));
        cells.filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    /// Whether the field was made on this grid as it is now. After an edit it describes the old map.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(3, 3)?;
    /// let field = grid.field_to([(0, 0)]).run()?;
    /// grid.set((1, 1), 5.0)?;
    /// assert!(!field.is_current(&grid));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn is_current(&self, grid: &Grid) -> bool {
        self.revision == grid.revision
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut field = formatter.debug_struct("Field");
        field
            .field("width", &self.shape.width)
            .field("height", &self.shape.height)
            .finish_non_exhaustive()
    }
}
