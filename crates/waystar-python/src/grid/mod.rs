//! Grids.

mod any_angle;
mod backdrop;
pub mod batch;
mod build;
pub mod edits;
mod fields;
pub mod live;
mod packing;
mod points;
mod request;
mod result;
pub mod rules;
mod steps;
pub mod values;
mod world;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use waystar::Options;
use waystar::grid::{Agent, Cell, Format, Grid, Map, ReadOptions, Terrain, generate};
use waystar_request::With;
use waystar_request::grid::Request;

use crate::errors::{Result, in_file};
use crate::interrupt::{INTERRUPTIBLE, on_this_thread, on_workers};
use crate::keywords::Keywords;
use crate::outcome::trace_list;
use crate::shared::Shared;
use crate::{agents, arrays, matrix};
use any_angle::{Line, Table};
use backdrop::Backdrop;
pub use batch::NativeBatch;
pub use live::{Field, SlicedSearch};
use points::{pair, plain_point, point, points};

type Floats = (f64, f64);
pub use result::GridResult;
pub use world::NativeWorld;

type Object<'py> = Bound<'py, PyAny>;
type Dict<'py> = Bound<'py, PyDict>;
type Pair = (i32, i32);
/// See [`values::read`].
type Values<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<u32>>, Vec<values::Name>);
/// A grid with the start, the goals and the notes of its file.
type Marked = (NativeGrid, Option<Pair>, Vec<Pair>, Vec<String>);

#[pyclass(frozen, module = "waystar._waystar")]
pub struct NativeGrid {
    grid: Arc<Shared<Grid>>,
    backdrop: Arc<Backdrop>,
    was_edited: AtomicBool,
}

impl NativeGrid {
    fn new(mut grid: Grid, keywords: &Dict<'_>) -> Result<Self> {
        build::configure(&mut grid, keywords)?;
        let grid = Arc::new(Shared::new(grid));
        Ok(Self { backdrop: Arc::new(Backdrop::of(&grid)), grid, was_edited: false.into() })
    }

    fn marked(mut map: Map, keywords: &Dict<'_>) -> Result<Marked> {
        // The map knows what the rules mean for the cells under its marks.
        map.set_rules(rules::read(map.grid().rules(), &mut Keywords::new(keywords))?)?;
        let goals = map.goals().iter().copied().map(pair).collect();
        let (start, notes) = (map.start().map(pair), map.notes().to_vec());
        Ok((Self::new(map.into_grid(), keywords)?, start, goals, notes))
    }

    /// Makes a `change` that writes these terrains, if all of them have a cost.
    fn edit(
        &self,
        terrains: impl Iterator<Item = (Cell, Terrain)>,
        change: impl FnOnce(&mut Grid) -> std::result::Result<(), waystar::Error>,
    ) -> Result {
        self.grid.edit(|grid| {
            let writes_zero = edits::check(grid, terrains)?;
            if (!self.was_edited.swap(true, Ordering::Relaxed) || writes_zero)
                && let Some(rules) =
                    waystar_request::settled_zero(grid.rules(), |zero| grid.cost_of(zero))
            {
                grid.set_rules(rules);
            }
            Ok(change(grid)?)
        })
    }

    /// Gives each cell the terrain of its place in the list.
    fn write(&self, cells: &Object<'_>, terrain: impl Fn(usize) -> Terrain) -> Result {
        let grid = self.grid.snapshot();
        let cells = points(&grid, cells, "cell")?;
        let edits = || cells.iter().enumerate().map(|(place, &cell)| (cell, terrain(place)));
        if edits().all(|(cell, terrain)| grid.terrain(cell) == Some(terrain)) {
            return Ok(());
        }
        drop(grid);
        self.edit(edits(), |grid| grid.set_many(edits()))
    }
}

impl Drop for NativeGrid {
    fn drop(&mut self) {
        if Arc::strong_count(&self.backdrop) > 1 {
            self.backdrop.outlive(&self.grid.snapshot());
        }
    }
}

fn agent<'a>(grid: &'a Grid, keywords: &Dict<'_>) -> Result<Agent<'a>> {
    let mut keywords = Keywords::new(keywords);
    let rules = rules::read(grid.rules(), &mut keywords)?;
    keywords.finish()?;
    Ok(grid.agent(&rules)?)
}

#[pymethods]
impl NativeGrid {
    #[staticmethod]
    fn from_blocks(shape: (u32, u32), blocks: &Object<'_>, keywords: &Dict<'_>) -> Result<Self> {
        Self::new(build::from_blocks(shape, blocks)?, keywords)
    }

    #[staticmethod]
    fn from_palette(
        values: Vec<f64>,
        indices: PyReadonlyArray2<'_, u8>,
        keywords: &Dict<'_>,
    ) -> Result<Self> {
        Self::new(build::from_palette(&values, &indices)?, keywords)
    }

    #[staticmethod]
    fn from_occupancy(occupancy: PyReadonlyArray2<'_, i8>, keywords: &Dict<'_>) -> Result<Self> {
        let ((rows, columns), values) =
            (occupancy.as_array().dim(), occupancy.as_slice().map_err(PyErr::from)?);
        Self::new(Grid::from_occupancy(columns as u32, rows as u32, values)?, keywords)
    }

    #[staticmethod]
    fn load(
        path: PathBuf,
        reading: (Option<String>, bool, Option<f64>),
        parts: (Vec<String>, Vec<String>, Option<String>),
        keywords: &Dict<'_>,
    ) -> Result<Marked> {
        let ((format, header, threshold), (layers, wall_layers, level)) = (reading, parts);
        let format: Option<Format> = format.as_deref().map(str::parse).transpose()?;
        let options = ReadOptions::new().format(format).with(threshold, ReadOptions::threshold);
        let options =
            layers.into_iter().fold(options.when(header, ReadOptions::header), ReadOptions::layer);
        let options = wall_layers
            .into_iter()
            .fold(options.with(level, ReadOptions::level), ReadOptions::wall_layer);
        let map = keywords.py().detach(|| Map::load_with(&path, &options));
        Self::marked(map.map_err(in_file(&path))?, keywords)
    }

    #[staticmethod]
    fn generate(kind: &str, shape: (u32, u32), seed: u64, keywords: &Dict<'_>) -> Result<Marked> {
        let map = keywords.py().detach(|| generate(kind.parse()?, shape.1, shape.0, seed))?;
        Self::marked(map, keywords)
    }

    fn save(&self, py: Python<'_>, path: PathBuf, start: Option<Pair>, goals: Vec<Pair>) -> Result {
        py.detach(|| {
            let cell = |(row, column)| Cell::new(column, row);
            let mut map = Map::new(Grid::clone(&self.grid.snapshot()));
            map.set_start(start.map(cell))?;
            map.set_goals(goals.into_iter().map(cell))?;
            map.save(&path).map_err(in_file(&path))
        })
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> Result<Self> {
        Self::new(py.detach(|| Grid::from_bytes(data))?, &PyDict::new(py))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.grid.snapshot().to_bytes()))
    }

    fn prepare(&self, keywords: &Dict<'_>) -> Result {
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let budget = keywords.count("budget")?;
        let is_any_angle = keywords.flag("any_angle")?;
        on_workers(py, keywords.take("threads", "an integer")?, |stop| {
            if is_any_angle {
                let prepare = waystar_request::any_angle::prepare;
                return Ok(self.grid.improve(|grid| prepare(grid, budget, &stop.monitor()))?);
            }
            Ok(self.grid.improve(|grid| match budget {
                Some(bytes) => grid.prepare_within(bytes, &stop.monitor()),
                None => grid.prepare_with(&stop.monitor()),
            })?)
        })
    }

    fn warm_up(&self, keywords: &Dict<'_>) -> Result {
        let (py, grid, mut keywords) =
            (keywords.py(), self.grid.snapshot(), Keywords::new(keywords));
        let rules = rules::read(grid.rules(), &mut keywords)?;
        let options =
            INTERRUPTIBLE.clone().with(keywords.count("max_memory")?, Options::max_memory);
        let queries = keywords.count("queries")?;
        keywords.finish()?;
        on_this_thread(py, || match queries {
            None => Ok(grid.agent(&rules).map(|agent| agent.warm_up())?),
            Some(queries) => Ok(self
                .grid
                .improve(|grid| grid.warm_up_with(queries as usize, &rules, &options))?),
        })
    }

    fn release_rules(&self, keywords: &Dict<'_>) -> Result {
        let mut keywords = Keywords::new(keywords);
        let rules = rules::read(self.grid.snapshot().rules(), &mut keywords)?;
        keywords.finish().map(|()| self.grid.edit(|grid| grid.release_rules(&rules)))
    }

    fn is_prepared(&self) -> bool {
        self.grid.snapshot().index().is_some()
    }

    fn copy(&self, keywords: &Dict<'_>) -> Result<Self> {
        Self::new(Grid::clone(&self.grid.snapshot()), keywords)
    }

    #[getter]
    fn shape(&self) -> (u32, u32) {
        self.backdrop.shape
    }

    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        rules::write(py, self.grid.snapshot().rules())
    }

    /// The cell size, the origin and the yaw.
    fn frame(&self) -> Option<(Floats, Floats, f64)> {
        let grid = self.grid.snapshot();
        let frame = grid.frame()?;
        Some((grid.cell_size().into(), frame.origin().into(), frame.yaw()))
    }

    fn world(this: Py<Self>) -> NativeWorld {
        NativeWorld(this)
    }

    fn shades<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray2<u8>>> {
        self.backdrop.shades().map(|shades| shades.into_pyarray(py))
    }

    fn find_path(
        &self,
        start: &Object<'_>,
        goal: &Object<'_>,
        keywords: Option<&Dict<'_>>,
    ) -> Result<GridResult> {
        let (py, grid) = (start.py(), self.grid.snapshot());
        let (start, only) = (point(&grid, start, "start")?, plain_point(&grid, goal));
        let many = if only.is_none() { points(&grid, goal, "goal")? } else { Vec::new() };
        let goals = if only.is_none() { &many } else { only.as_slice() };
        let given = keywords.map(|keywords| request::read(&grid, keywords)).transpose()?;
        let request = given.as_ref().unwrap_or(&request::PLAIN);
        let mut answer = on_this_thread(py, || Ok(request.answer(&grid, start, goals)?))?;
        let as_tuple = |&cell: &Cell| pair(cell).into_bound_py_any(py);
        let trace =
            answer.trace.take().map(|trace| trace_list(py, &trace, as_tuple)).transpose()?;
        Ok(GridResult::new(answer, trace, Some(Arc::clone(&self.backdrop))))
    }

    fn find_paths(
        &self,
        starts: &Object<'_>,
        goals: &Object<'_>,
        threads: Option<i64>,
        keywords: &Dict<'_>,
    ) -> Result<NativeBatch> {
        let grid = self.grid.snapshot();
        let (starts, goals) = (points(&grid, starts, "start")?, points(&grid, goals, "goal")?);
        let request = request::read_untraced(&grid, keywords)?;
        let ask = |request: &Request, start, goal| {
            Ok(steps::Compact::new(request.answer(&grid, start, &[goal])?))
        };
        let answers = batch::answer_all(keywords.py(), request, [&starts, &goals], threads, ask)?;
        Ok(NativeBatch { answers, backdrop: Some(Arc::clone(&self.backdrop)) })
    }

    fn find_line<'py>(
        &self,
        start: (f64, f64),
        goals: Table<'py>,
        keywords: &Dict<'py>,
    ) -> Result<Line<'py>> {
        any_angle::find_line(&self.grid.snapshot(), start, &goals, keywords)
    }

    fn find_lines<'py>(
        &self,
        starts: Table<'py>,
        goals: Table<'py>,
        threads: Option<i64>,
        keywords: &Dict<'py>,
    ) -> Result<Vec<Line<'py>>> {
        any_angle::find_lines(&self.grid.snapshot(), [&starts, &goals], threads, keywords)
    }

    fn warm_up_lines(&self, keywords: &Dict<'_>) -> Result {
        any_angle::warm_up(&self.grid.snapshot(), keywords)
    }

    fn to_points<'py>(&self, places: Table<'py>) -> Result<Bound<'py, PyArray2<f64>>> {
        let (grid, table) = (self.grid.snapshot(), places.as_array());
        let points = table.outer_iter().map(|place| Ok(grid.to_point([place[0], place[1]])?));
        Ok(any_angle::array(places.py(), &points.collect::<Result<Vec<_>>>()?))
    }

    fn points_to_world<'py>(&self, points: Table<'py>) -> Bound<'py, PyArray1<f64>> {
        let (grid, table) = (self.grid.snapshot(), any_angle::points(&points));
        PyArray1::from_iter(points.py(), table.into_iter().flat_map(|at| grid.point_to_world(at)))
    }

    fn cost_matrix<'py>(
        &self,
        starts: &Object<'py>,
        goals: &Object<'py>,
        threads: Option<i64>,
        keywords: &Dict<'py>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let (py, grid) = (starts.py(), self.grid.snapshot());
        let agent = agent(&grid, keywords)?;
        let (starts, goals) = (points(&grid, starts, "start")?, points(&grid, goals, "goal")?);
        matrix::in_parts(
            py,
            [&starts, &goals],
            threads,
            if grid.index().is_some() && keywords.is_empty() {
                matrix::Parts::Squares
            } else {
                matrix::Parts::Lines
            },
            |starts, goals, monitor| Ok(agent.cost_matrix(starts, goals, monitor)?),
        )
    }

    fn plan_agents<'py>(
        &self,
        starts: &Object<'py>,
        goals: &Object<'py>,
        keywords: &Dict<'py>,
    ) -> Result<agents::Fields<'py>> {
        let (py, grid) = (starts.py(), self.grid.snapshot());
        let (starts, goals) = (points(&grid, starts, "start")?, points(&grid, goals, "goal")?);
        agents::plan(&*grid, [&starts, &goals], keywords, |path| points::array(py, path).into_any())
    }

    fn field<'py>(
        &self,
        points: &Object<'py>,
        leads_to_points: bool,
        keywords: &Dict<'py>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let grid = self.grid.snapshot();
        let field = fields::search(&grid, points, leads_to_points, keywords)?;
        fields::costs(points.py(), &grid, &field)
    }

    fn sliced_search(
        this: Py<Self>,
        start: &Object<'_>,
        goal: &Object<'_>,
        keywords: &Dict<'_>,
    ) -> Result<SlicedSearch> {
        SlicedSearch::new(this, start, goal, keywords)
    }

    fn live_field(
        this: Py<Self>,
        points: &Object<'_>,
        leads_to_points: bool,
        keywords: &Dict<'_>,
    ) -> Result<Field> {
        Field::new(this, points, leads_to_points, keywords)
    }

    fn flow<'py>(&self, goals: &Object<'py>, keywords: &Dict<'py>) -> Result<Object<'py>> {
        let grid = self.grid.snapshot();
        fields::steps(goals.py(), &grid, &fields::search(&grid, goals, true, keywords)?)
    }

    fn costs<'py>(&self, keywords: &Dict<'py>) -> Result<Bound<'py, PyArray2<f64>>> {
        let grid = self.grid.snapshot();
        let agent = agent(&grid, keywords)?;
        arrays::make(keywords.py(), fields::shape(&grid), |mut costs| {
            for ((y, x), cost) in costs.indexed_iter_mut() {
                *cost = agent.cost((x as i32, y as i32)).unwrap_or(f64::INFINITY);
            }
        })
    }

    fn places<'py>(
        &self,
        goals: &Object<'py>,
        count: usize,
        keywords: &Dict<'py>,
    ) -> Result<Bound<'py, PyArray2<i32>>> {
        let places = fields::ask(&self.grid.snapshot(), goals, true, keywords, |query| {
            query.places_near(count)
        })?;
        Ok(points::array(goals.py(), &places))
    }

    fn standing_room<'py>(&self, keywords: &Dict<'py>) -> Result<Bound<'py, PyArray1<bool>>> {
        Ok(agent(&self.grid.snapshot(), keywords)?.standing_room().into_pyarray(keywords.py()))
    }

    fn wall_distances<'py>(&self, keywords: &Dict<'py>) -> Result<Bound<'py, PyArray1<f64>>> {
        Ok(agent(&self.grid.snapshot(), keywords)?.wall_distances()?.into_pyarray(keywords.py()))
    }

    fn visible_from<'py>(
        &self,
        cell: &Object<'py>,
        radius: f64,
        keywords: &Dict<'py>,
    ) -> Result<Bound<'py, PyArray2<i32>>> {
        let grid = self.grid.snapshot();
        Ok(points::array(
            cell.py(),
            &agent(&grid, keywords)?.visible_from(point(&grid, cell, "cell")?, radius)?,
        ))
    }

    /// The x, the y and the heading of each pose in turn.
    fn poses<'py>(&self, points: Table<'py>, spacing: f64) -> Result<Bound<'py, PyArray1<f64>>> {
        let poses = self.grid.snapshot().poses(any_angle::points(&points), spacing)?;
        let numbers = poses.into_iter().flat_map(|it| [it.position[0], it.position[1], it.heading]);
        Ok(PyArray1::from_iter(points.py(), numbers))
    }

    fn can_stand(&self, cell: &Object<'_>, keywords: &Dict<'_>) -> Result<bool> {
        let grid = self.grid.snapshot();
        Ok(agent(&grid, keywords)?.can_stand(point(&grid, cell, "cell")?))
    }

    fn can_see(&self, start: &Object<'_>, goal: &Object<'_>, keywords: &Dict<'_>) -> Result<bool> {
        let grid = self.grid.snapshot();
        let (start, goal) = (point(&grid, start, "start")?, point(&grid, goal, "goal")?);
        Ok(agent(&grid, keywords)?.can_see(start, goal))
    }

    /// The answer, and whether it is no because the cells look like waypoints.
    fn can_walk(&self, path: &Object<'_>, keywords: &Dict<'_>) -> Result<(bool, bool)> {
        let grid = self.grid.snapshot();
        let path = points(&grid, path, "cell")?;
        let is_allowed = agent(&grid, keywords)?.can_walk(&path);
        let has_no_gaps = grid.wrap().is_none() && grid.links().next().is_none();
        let is_gap =
            |two: &[Cell]| (two[0].x - two[1].x).abs().max((two[0].y - two[1].y).abs()) > 1;
        Ok((is_allowed, !is_allowed && has_no_gaps && path.windows(2).any(is_gap)))
    }

    fn first_blocked(&self, path: &Object<'_>, keywords: &Dict<'_>) -> Result<Option<usize>> {
        let grid = self.grid.snapshot();
        Ok(agent(&grid, keywords)?.first_blocked(&points(&grid, path, "cell")?))
    }

    fn can_follow(&self, way: &Object<'_>, keywords: &Dict<'_>) -> Result<bool> {
        let grid = self.grid.snapshot();
        Ok(agent(&grid, keywords)?.can_follow(&points(&grid, way, "cell")?))
    }

    fn to_cells<'py>(
        &self,
        places: PyReadonlyArray2<'py, f64>,
    ) -> Result<Bound<'py, PyArray2<i32>>> {
        let (grid, table) = (self.grid.snapshot(), places.as_array());
        let cells = table.outer_iter().map(|place| Ok(grid.to_cell([place[0], place[1]])?));
        Ok(points::array(places.py(), &cells.collect::<Result<Vec<_>>>()?))
    }

    /// The x and the y of each cell in turn.
    fn to_world<'py>(&self, cells: &Object<'py>) -> Result<Bound<'py, PyArray1<f64>>> {
        let grid = self.grid.snapshot();
        let places = points(&grid, cells, "cell")?.into_iter().flat_map(|cell| grid.to_world(cell));
        Ok(PyArray1::from_iter(cells.py(), places))
    }

    fn terrain<'py>(&self, cell: &Object<'py>) -> Result<Object<'py>> {
        let grid = self.grid.snapshot();
        let terrain = grid.terrain(point(&grid, cell, "cell")?).unwrap_or(Terrain::WALL);
        Ok(rules::terrain_object(cell.py(), terrain)?)
    }

    /// The number that a cell reads as, and the name behind it unless that is `#`.
    fn value(&self, cell: &Object<'_>) -> Result<(f64, Option<String>)> {
        let grid = self.grid.snapshot();
        let terrain = grid.terrain(point(&grid, cell, "cell")?).unwrap_or(Terrain::WALL);
        let name = terrain.name().filter(|_| terrain != Terrain::WALL);
        Ok((values::number(terrain), name.map(str::to_owned)))
    }

    fn values<'py>(&self, cells: &Object<'py>) -> Result<Values<'py>> {
        let (py, grid) = (cells.py(), self.grid.snapshot());
        let (numbers, labels, names) = values::read(&grid, &points(&grid, cells, "cell")?);
        Ok((numbers.into_pyarray(py), labels.into_pyarray(py), names))
    }

    fn fill(&self, first: &Object<'_>, last: &Object<'_>, terrain: &Object<'_>) -> Result {
        let (grid, terrain) = (self.grid.snapshot(), rules::terrain(terrain)?);
        let [first, last] = [point(&grid, first, "cell")?, point(&grid, last, "cell")?];
        if first == last && grid.terrain(first) == Some(terrain) {
            return Ok(());
        }
        // While a snapshot lives, an edit copies the grid.
        drop(grid);
        self.edit([(first, terrain)].into_iter(), |grid| grid.fill(first, last, terrain))
    }

    /// Gives all the cells the same terrain.
    fn paint(&self, cells: &Object<'_>, terrain: &Object<'_>) -> Result {
        let terrain = rules::terrain(terrain)?;
        self.write(cells, |_| terrain)
    }

    /// Gives the cells a number each, or a name; `labels` is empty where there is none.
    fn assign(
        &self,
        cells: &Object<'_>,
        numbers: PyReadonlyArray1<'_, f64>,
        labels: PyReadonlyArray1<'_, u32>,
        names: Vec<values::Name>,
    ) -> Result {
        self.write(cells, values::terrains(numbers.as_array(), labels.as_array(), &names))
    }
}
