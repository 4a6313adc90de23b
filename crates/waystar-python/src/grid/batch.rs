//! The answers to many queries, kept in Rust until they are asked for.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rayon::prelude::*;
use waystar::Monitor;
use waystar_request::grid::Request;

use super::backdrop::Backdrop;
use super::steps::Compact;
use super::{GridResult, packing};
use crate::errors::{Result, invalid};
use crate::interrupt::{check_signals, on_this_thread, on_workers};

/// The most queries that a thread takes at once, so that all threads end together.
const LONGEST_SHARE: usize = 256;
/// Threads gather their answers apart, and this many at a time are moved to the list of all.
const QUERIES_AT_ONCE: usize = 1 << 16;
const QUERIES_PER_LOOK: usize = 16;

/// Answers a query for each start and the goal beside it. A single start or goal serves all.
pub fn answer_all<End: Copy + Sync, Found: Send>(
    py: Python<'_>,
    request: Request,
    ends: [&[End]; 2],
    threads: Option<i64>,
    ask: impl Fn(&Request, End, End) -> Result<Found> + Sync,
) -> Result<Vec<Found>> {
    let heeding = |request: Request, monitor| Request {
        options: request.options.monitor(monitor),
        ..request
    };
    answer_each(py, (request, heeding), ends, threads, ask)
}

/// The same for any kind of request, which `heeding` gives another monitor.
pub fn answer_each<Request: Send + Sync, End: Copy + Sync, Found: Send>(
    py: Python<'_>,
    (request, heeding): (Request, fn(Request, Monitor) -> Request),
    ends: [&[End]; 2],
    threads: Option<i64>,
    ask: impl Fn(&Request, End, End) -> Result<Found> + Sync,
) -> Result<Vec<Found>> {
    let count = match ends.map(<[_]>::len) {
        [1, count] | [count, 1] => count,
        [starts, goals] if starts == goals => starts,
        [starts, goals] => {
            return Err(invalid(format!("there are {starts} starts but {goals} goals")));
        }
    };
    let answer = |request: &Request, place: usize| {
        let [start, goal] = ends.map(|cells| cells[place.min(cells.len() - 1)]);
        ask(request, start, goal)
    };
    let mut answers = Vec::new();
    answers.try_reserve_exact(count).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    if threads == Some(1) {
        return on_this_thread(py, || {
            for place in 0..count {
                if place % QUERIES_PER_LOOK == 0 {
                    check_signals()?;
                }
                answers.push(answer(&request, place)?);
            }
            Ok(answers)
        });
    }
    on_workers(py, threads, |stop| {
        let request = heeding(request, stop.monitor());
        for first in (0..count).step_by(QUERIES_AT_ONCE) {
            let places = (first..count.min(first + QUERIES_AT_ONCE)).into_par_iter();
            let attempt = |place| stop.check().and_then(|()| answer(&request, place));
            answers.extend(
                places.with_max_len(LONGEST_SHARE).map(attempt).collect::<Result<Vec<_>>>()?,
            );
        }
        Ok(answers)
    })
}

#[pyclass(frozen, module = "waystar._waystar")]
pub struct NativeBatch {
    pub(super) answers: Vec<Compact>,
    pub(super) backdrop: Option<Arc<Backdrop>>,
}

#[pymethods]
impl NativeBatch {
    #[new]
    fn new(py: Python<'_>, packed: &[u8]) -> Result<Self> {
        Ok(Self { answers: py.detach(|| packing::unpack(packed))?, backdrop: None })
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| packing::pack(&self.answers)))
    }

    fn __len__(&self) -> usize {
        self.answers.len()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.answers == other.answers
    }

    fn result(&self, place: usize) -> PyResult<GridResult> {
        let answer = self.answers.get(place).ok_or_else(|| PyIndexError::new_err(place))?;
        Ok(GridResult::new(answer.to_answer(), None, self.backdrop.clone()))
    }

    fn select(&self, places: Vec<usize>) -> Self {
        let answers = places.iter().filter_map(|&place| self.answers.get(place).cloned());
        Self { answers: answers.collect(), backdrop: self.backdrop.clone() }
    }

    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let cost = |answer: &Compact| answer.rest.verdict.cost.unwrap_or(f64::INFINITY);
        Vec::from_iter(self.answers.iter().map(cost)).into_pyarray(py)
    }

    fn found<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let is_found = |answer: &Compact| answer.rest.verdict.reason.is_none();
        Vec::from_iter(self.answers.iter().map(is_found)).into_pyarray(py)
    }
}
