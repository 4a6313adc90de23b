//! Asking a grid for a field.

use super::cell_set::Avoided;
use super::field::{Field, Sources};
use super::hindrances::Hindrances;
use super::query::DEFAULT_OPTIONS;
use super::steps::on_lattice;
use super::{Cell, CellCosts, CellSet, Goal, Grid, Rules};
use crate::lattice::Point;
use crate::lattice::field::{self, Wish};
use crate::{Error, Monitor, Options};

/// A field that is being described; see [`Grid::field_to`] and [`Grid::field_from`].
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct FieldQuery<'a> {
    grid: &'a Grid,
    /// Each with its starting value.
    points: Vec<(Goal<'static>, f64)>,
    leads_to_points: bool,
    until: Option<Vec<Cell>>,
    rules: Option<&'a Rules>,
    options: &'a Options,
    hindrances: Hindrances<'a>,
    unit: Option<Cell>,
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
        self.field_from_starts(starts.into_iter().map(|start| (start.into(), 0.0)))
    }

    /// Like [`field_to`](Self::field_to) for any goals, each with a value that is added to the cost of
    /// reaching it. A lower value, which may be negative, makes a goal worth a longer walk.
    ///
    /// ```
    /// use waystar::grid::{Goal, Grid};
    ///
    /// let grid = Grid::new(9, 1)?;
    /// let field = grid.field_to_goals([(Goal::from((0, 0)), 0.0), (Goal::within((8, 0), 1.0), -5.0)]).run()?;
    /// assert_eq!((field.cost((2, 0)), field.source((2, 0))), (Some(0.0), Some(1)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn field_to_goals<'g>(
        &self,
        goals: impl IntoIterator<Item = (impl Into<Goal<'g>>, f64)>,
    ) -> FieldQuery<'_> {
        FieldQuery { leads_to_points: true, ..self.field_from_starts(goals) }
    }

    /// Like [`field_to_goals`](Self::field_to_goals), for the cost from there to each cell.
    pub fn field_from_starts<'g>(
        &self,
        starts: impl IntoIterator<Item = (impl Into<Goal<'g>>, f64)>,
    ) -> FieldQuery<'_> {
        FieldQuery {
            grid: self,
            points: starts
                .into_iter()
                .map(|(start, value)| (start.into().owned(self), value))
                .collect(),
            leads_to_points: false,
            until: None,
            rules: None,
            options: &DEFAULT_OPTIONS,
            hindrances: Hindrances::NONE,
            unit: None,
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

    /// Stops once these cells, such as those of the units that were ordered, have their costs. Cells
    /// that are dearer than all of them then have none.
    ///
    /// ```
    /// let grid = waystar::grid::Grid::new(99, 1)?;
    /// let field = grid.field_to([(0, 0)]).until([(3, 0), (7, 0)]).run()?;
    /// assert_eq!([7, 8].map(|x| field.cost((x, 0))), [Some(7.0), None]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn until(mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.until = Some(cells.into_iter().map(Into::into).collect());
        self
    }

    /// Counts these cells as walls for this field, unless they are among its points; see
    /// [`Query::avoid`](super::Query::avoid).
    pub fn avoid(mut self, cells: &'a [Cell]) -> Self {
        self.hindrances.avoided = Avoided::List(cells);
        self
    }

    /// Takes the place of [`avoid`](Self::avoid) for a long list that many queries share.
    pub fn avoid_set(mut self, cells: &'a CellSet) -> Self {
        self.hindrances.avoided = Avoided::Set(cells);
        self
    }

    /// Leaves out of the cells to avoid all that the agent covers where it stands.
    pub fn ignore_own_cells(mut self, place: impl Into<Cell>) -> Self {
        (self.unit, self.hindrances.ignores_own_cells) = (Some(place.into()), true);
        self
    }

    /// See [`Query::extra_costs`](super::Query::extra_costs).
    pub fn extra_costs(mut self, costs: &'a CellCosts) -> Self {
        self.hindrances.costs = Some(costs);
        self
    }

    /// A move ends on entering one of these cells; see [`Query::zones`](super::Query::zones).
    ///
    /// ```
    /// use waystar::grid::{CellSet, Grid};
    ///
    /// let (grid, guarded) = (Grid::new(5, 1)?, CellSet::from_iter([(2, 0)]));
    /// let range = grid.field_from([(0, 0)]).zones(&guarded).run()?;
    /// assert_eq!([2, 3].map(|x| range.cost((x, 0))), [Some(2.0), None]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn zones(mut self, cells: &'a CellSet) -> Self {
        self.hindrances.zones = Some(cells);
        self
    }

    /// Finds places for a group: the `count` cheapest cells on which agents can stand without covering
    /// each other, cheapest first. There are fewer where the field has no more room.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid};
    ///
    /// let places = Grid::new(9, 1)?.field_to([(0, 0)]).places_near(3)?;
    /// assert_eq!(places, [0, 1, 2].map(|x| Cell::new(x, 0)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn places_near(&self, count: usize) -> Result<Vec<Cell>, Error> {
        let (mut field, view) = (self.begin(true)?, self.grid.view(self.rules)?);
        let mut expansions = count as u64;
        loop {
            expansions = expansions.saturating_mul(4).max(64);
            let is_complete = field.resume(self.grid, expansions)?;
            let mut cells = Vec::from_iter(field.cells());
            cells.sort_by(|one, other| one.1.total_cmp(&other.1));
            let mut taken = hashbrown::HashSet::with_hasher(foldhash::fast::FixedState::default());
            let has_room = |&place: &Cell| {
                let is_free = view.footprint.cells(place).all(|cell| !taken.contains(&cell));
                taken.extend(view.footprint.cells(place).take_while(|_| is_free));
                is_free
            };
            let places =
                Vec::from_iter(cells.into_iter().map(|it| it.0).filter(has_room).take(count));
            if is_complete || places.len() == count {
                return Ok(places);
            }
        }
    }

    /// Searches. A point where the agent cannot stand adds nothing.
    pub fn run(&self) -> Result<Field, Error> {
        let mut field = self.sliced()?;
        field.resume(self.grid, u64::MAX)?;
        // The monitor was for this search, and must not call off a repair.
        field.field.wish.options.monitor = Monitor::new();
        Ok(field)
    }

    /// A field in which no cell has a cost yet, for [`Field::resume`] to fill a little at a time.
    ///
    /// ```
    /// let grid = waystar::grid::Grid::new(50, 50)?;
    /// let mut field = grid.field_to([(0, 0)]).sliced()?;
    /// while !field.resume(&grid, 500)? {
    ///     // The rest of a frame. Units near the goal can already set off.
    /// }
    /// assert_eq!(field.cost((49, 0)), Some(49.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn sliced(&self) -> Result<Field, Error> {
        self.begin(false)
    }

    fn begin(&self, is_small: bool) -> Result<Field, Error> {
        let view = self.grid.view(self.rules)?;
        let (setting, geometry) = (self.grid.setting(&view), &view.geometry);
        let (sources, points) = Sources::new(setting.ground, &self.points)?;
        let place = |cell: &Cell| geometry.check(cell.position(), "cell");
        let until =
            self.until.as_ref().map(|cells| cells.iter().map(place).collect()).transpose()?;
        let overlay = (!self.hindrances.are_none()).then(|| {
            self.unit.iter().try_for_each(|cell| place(cell).map(drop))?;
            let named = Goal::named_cells(geometry, self.points.iter().map(|(goal, _)| goal))?;
            self.hindrances.overlay(&view, self.unit.as_slice(), Some(&named))
        });
        let options =
            Options::new().max_cost(self.options.max_cost).monitor(self.options.monitor.clone());
        let leads_to_points = self.leads_to_points;
        let wish = Wish {
            points,
            leads_to_points,
            until,
            overlay: overlay.transpose()?,
            options,
            is_small,
        };
        let field = on_lattice!(setting.under(wish.overlay.as_ref()), lattice => field::Field::new(lattice, wish))?;
        Ok(Field { rules: view.rules.clone(), sources, field })
    }
}
