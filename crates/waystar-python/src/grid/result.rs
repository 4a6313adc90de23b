//! The result of a search on a grid.

use std::sync::Arc;

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;
use waystar_request::grid::Answer;

use super::backdrop::Backdrop;
use super::steps::Compact;
use super::{packing, points};
use crate::errors::Result;

type Points = Py<PyArray2<i32>>;

/// What a search on a grid found. It is true if the path is complete, and a picture in a notebook.
#[pyclass(frozen, module = "waystar")]
pub struct GridResult {
    answer: Answer,
    trace: Option<Py<PyList>>,
    backdrop: Option<Arc<Backdrop>>,
    /// Made when first asked for, since many callers want only the cost.
    array: PyOnceLock<Points>,
}

impl GridResult {
    #[inline]
    pub fn new(answer: Answer, trace: Option<Py<PyList>>, backdrop: Option<Arc<Backdrop>>) -> Self {
        Self { answer, trace, backdrop, array: PyOnceLock::new() }
    }
}

#[pymethods]
impl GridResult {
    /// "found", "partial" (only with `nearest`), "unreachable" (proved) or "stopped" (by a limit).
    #[getter]
    fn status(&self) -> &'static str {
        self.answer.verdict.status.name()
    }

    /// Why the goal was not reached, or None.
    #[getter]
    fn reason(&self) -> Option<&'static str> {
        self.answer.verdict.reason.map(|reason| reason.name())
    }

    /// The cost of the path, or None if there is no path.
    #[getter]
    fn cost(&self) -> Option<f64> {
        self.answer.verdict.cost
    }

    /// Whether the path is sure to be a cheapest one.
    #[getter]
    fn optimal(&self) -> bool {
        self.answer.verdict.optimal
    }

    /// The engine that answered.
    #[getter]
    fn algorithm(&self) -> &'static str {
        self.answer.verdict.algorithm.name()
    }

    /// How many cells the engine expanded.
    #[getter]
    fn expanded(&self) -> u64 {
        self.answer.verdict.expanded
    }

    /// Every (row, column) on the way, both ends included: an (n, 2) array, empty with no path.
    #[getter]
    fn path(&self, py: Python<'_>) -> Points {
        self.array.get_or_init(py, || points::array(py, &self.answer.path).unbind()).clone_ref(py)
    }

    /// The path as the (x, y) of each centre, if its grid has a frame. A pickle does not keep this.
    #[getter]
    fn world_path<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray2<f64>>> {
        let frame = self.backdrop.as_ref()?.frame.as_ref()?;
        let places = self.answer.path.iter().map(|&cell| frame.to_world(cell));
        Some(Array2::from(Vec::from_iter(places)).into_pyarray(py))
    }

    /// The path in its grid's frame as a GeoJSON line, for Shapely and GeoPandas.
    #[getter]
    fn __geo_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("waystar._results")?.call_method1("line_string", (self.world_path(py),))
    }

    /// The index in `path` of each cell that a link leads to.
    #[getter]
    fn links(&self) -> Vec<usize> {
        self.answer.links.to_vec()
    }

    /// Whether `snap` moved an end.
    #[getter]
    fn snapped(&self) -> bool {
        self.answer.snapped
    }

    /// With `smooth`, the ends of straight lines that replace the path. Otherwise None.
    #[getter]
    fn waypoints(&self, py: Python<'_>) -> Option<Points> {
        self.answer
            .smoothed
            .as_ref()
            .map(|smoothed| points::array(py, &smoothed.waypoints).unbind())
    }

    /// With `smooth`, the cost along the waypoints. Otherwise None.
    #[getter]
    fn smoothed_cost(&self) -> Option<f64> {
        self.answer.smoothed.as_ref().map(|smoothed| smoothed.cost)
    }

    /// With `trace`, every `Expansion` in order. Otherwise None.
    #[getter]
    fn trace(&self) -> Option<&Py<PyList>> {
        self.trace.as_ref()
    }

    fn __bool__(&self) -> bool {
        self.answer.verdict.reason.is_none()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.answer == other.answer
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        this.py().import("waystar._results")?.call_method1("grid_text", (this,))?.extract()
    }

    fn _repr_svg_(this: &Bound<'_, Self>) -> PyResult<String> {
        let (py, backdrop) = (this.py(), this.get().backdrop.as_ref());
        let shades = backdrop.and_then(|map| map.shades()).map(|shades| shades.into_pyarray(py));
        let arguments = (
            shades,
            backdrop.map(|map| map.shape),
            this,
            backdrop.and_then(|map| Some(map.hex?.name())),
        );
        py.import("waystar._picture")?.call_method1("draw", arguments)?.extract()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let Self { answer, trace, .. } = this.get();
        let packed = packing::pack(&[Compact::new(answer.clone())]);
        let arguments = (this.get_type().getattr("_restore")?, packed, trace);
        this.py().import("waystar._pickles")?.call_method1("sealed", arguments)
    }

    #[staticmethod]
    fn _restore(packed: &[u8], trace: Option<Py<PyList>>) -> Result<Self> {
        let answer = packing::unpack(packed)?.pop().ok_or_else(packing::damaged)?.to_answer();
        Ok(Self::new(answer, trace, None))
    }
}
