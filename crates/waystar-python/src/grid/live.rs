//! Searches and fields that follow the edits of their grid.
//!
//! The first edit may settle what 0 costs, which changes the grid's rules. Both kinds keep their
//! arguments, and then begin again.

use std::sync::Arc;

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::ErrorKind;
use waystar::grid::{self, Cell, Grid};
use waystar_request::grid::Request;

use super::points::{array, pair, point, points};
use super::{Dict, GridResult, NativeGrid, Object, Pair, fields, request};
use crate::errors::{Result, invalid};
use crate::interrupt::on_this_thread;

/// A search that runs a little at a time; see `Grid.sliced_search`.
#[pyclass(module = "waystar")]
pub struct SlicedSearch {
    grid: Py<NativeGrid>,
    start: Cell,
    goals: Vec<Cell>,
    keywords: Py<PyDict>,
    request: Request,
    search: grid::SlicedSearch,
}

fn begin_search(
    grid: &Grid,
    start: Cell,
    goals: &[Cell],
    keywords: &Dict<'_>,
) -> Result<(Request, grid::SlicedSearch)> {
    let request = request::read_untraced(grid, keywords)?;
    let search = request.query(grid, start, goals)?.sliced()?;
    Ok((request, search))
}

/// Whether catching up failed because the rules changed.
pub fn must_begin_again(caught_up: std::result::Result<(), waystar::Error>) -> Result<bool> {
    match caught_up {
        Err(error) if error.kind() == ErrorKind::Outdated => Ok(true),
        other => Ok(other.map(|()| false)?),
    }
}

pub fn allowance(expansions: i128) -> Result<u64> {
    match expansions {
        ..0 => Err(invalid(format!("expansions is {expansions}; it cannot be negative"))),
        _ => Ok(expansions.try_into().unwrap_or(u64::MAX)),
    }
}

impl SlicedSearch {
    pub fn new(
        owner: Py<NativeGrid>,
        start: &Object<'_>,
        goal: &Object<'_>,
        keywords: &Dict<'_>,
    ) -> Result<Self> {
        let grid = owner.get().grid.snapshot();
        let (start, goals) = (point(&grid, start, "start")?, points(&grid, goal, "goal")?);
        let (request, search) = begin_search(&grid, start, &goals, keywords)?;
        Ok(Self { grid: owner, start, goals, keywords: keywords.clone().unbind(), request, search })
    }
}

#[pymethods]
impl SlicedSearch {
    /// Follows the edits since the last call, and expands at most so many more cells. Gives the result
    /// once there is one, which is exact for the grid as it is now.
    fn resume(&mut self, py: Python<'_>, expansions: i128) -> Result<Option<GridResult>> {
        let (grid, expansions) = (self.grid.get().grid.snapshot(), allowance(expansions)?);
        if must_begin_again(py.detach(|| self.search.catch_up(&grid)))? {
            (self.request, self.search) =
                begin_search(&grid, self.start, &self.goals, self.keywords.bind(py))?;
        }
        let Self { request, search, start, goals, .. } = self;
        let answer = on_this_thread(py, || {
            let Some(outcome) = search.resume(&grid, expansions)? else { return Ok(None) };
            Ok(Some(request.finish(&grid, &request.query(&grid, *start, goals)?, outcome)?))
        });
        if answer.is_err() {
            // Ctrl-C ended the search, and the next call must not give that as its result.
            self.search = request.query(&grid, *start, goals)?.sliced()?;
        }
        let backdrop = Arc::clone(&self.grid.get().backdrop);
        Ok(answer?.map(|answer| GridResult::new(answer, None, Some(backdrop))))
    }

    /// The path to the searched cell that is nearest to the goal, along which a unit can set off.
    #[getter]
    fn best_path<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i32>> {
        array(py, &self.search.best_path())
    }

    /// The expansions of all slices so far.
    #[getter]
    fn expanded(&self) -> u64 {
        self.search.expanded()
    }
}

/// The cost of every cell, which can be repaired after edits; see `Grid.live_field_to`.
#[pyclass(module = "waystar")]
pub struct Field {
    grid: Py<NativeGrid>,
    points: Py<PyAny>,
    leads_to_points: bool,
    keywords: Py<PyDict>,
    field: grid::Field,
}

impl Field {
    pub fn new(
        owner: Py<NativeGrid>,
        given: &Object<'_>,
        leads_to_points: bool,
        keywords: &Dict<'_>,
    ) -> Result<Self> {
        let grid = owner.get().grid.snapshot();
        let field = fields::begin(&grid, given, leads_to_points, keywords)?;
        let points = array(given.py(), &points(&grid, given, "point")?).into_any().unbind();
        Ok(Self {
            grid: owner,
            points,
            leads_to_points,
            keywords: keywords.clone().unbind(),
            field,
        })
    }

    fn cell(&self, cell: &Object<'_>) -> Result<Cell> {
        point(&self.grid.get().grid.snapshot(), cell, "cell")
    }
}

#[pymethods]
impl Field {
    /// Follows the edits since the last call, and expands at most so many more cells. Says whether the
    /// field is then complete; until it is, only cells whose costs are final have any.
    fn resume(&mut self, py: Python<'_>, expansions: i128) -> Result<bool> {
        let (grid, expansions) = (self.grid.get().grid.snapshot(), allowance(expansions)?);
        if must_begin_again(py.detach(|| self.field.catch_up(&grid)))? {
            let (points, keywords) = (self.points.bind(py), self.keywords.bind(py));
            self.field = fields::begin(&grid, points, self.leads_to_points, keywords)?;
        }
        on_this_thread(py, || Ok(self.field.resume(&grid, expansions)?))
    }

    /// Makes the field current at once, by searching only where costs changed.
    fn repair(&mut self, py: Python<'_>) -> Result {
        self.resume(py, i128::MAX).map(drop)
    }

    /// The cost between a cell and the nearest point, or None.
    fn cost(&self, cell: &Object<'_>) -> Result<Option<f64>> {
        Ok(self.field.cost(self.cell(cell)?))
    }

    /// The cell that is one step nearer to the point, or None.
    fn next_step(&self, cell: &Object<'_>) -> Result<Option<Pair>> {
        Ok(self.field.next_step(self.cell(cell)?).map(pair))
    }

    /// Every cell that a unit can go on to from this one, the best first, each with the whole way's cost.
    fn steps(&self, cell: &Object<'_>) -> Result<Vec<(Pair, f64)>> {
        let steps = self.field.steps(&self.grid.get().grid.snapshot(), self.cell(cell)?)?;
        Ok(steps.into_iter().map(|(cell, cost)| (pair(cell), cost)).collect())
    }

    /// Which of the field's points a cell's way leads to or from, counted from 0, or None.
    fn source(&self, cell: &Object<'_>) -> Result<Option<usize>> {
        Ok(self.field.source(self.cell(cell)?))
    }

    /// A new array of every cell's `source`, with -1 where there is none.
    fn sources<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<i32>>> {
        fields::sources(py, &self.grid.get().grid.snapshot(), &self.field)
    }

    /// The cheapest path between a cell and the nearest point, in the direction of travel, or None.
    fn path<'py>(&self, cell: &Object<'py>) -> Result<Option<Bound<'py, PyArray2<i32>>>> {
        Ok(self.field.path(self.cell(cell)?).map(|path| array(cell.py(), &path)))
    }

    /// A new array of every cell's cost, with inf where there is none.
    fn costs<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<f64>>> {
        fields::costs(py, &self.grid.get().grid.snapshot(), &self.field)
    }

    /// Whether the field is complete, and for the grid as it is now.
    #[getter]
    fn is_current(&self) -> bool {
        self.field.is_current(&self.grid.get().grid.snapshot())
    }

    /// The expansions of all slices and repairs so far.
    #[getter]
    fn expanded(&self) -> u64 {
        self.field.expanded()
    }
}
