//! The answers to many queries, kept in Rust until they are asked for.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::backdrop::Backdrop;
use super::request::Answer;
use super::{GridResult, packing};
use crate::errors::Result;

#[pyclass(frozen, module = "waystar._waystar")]
pub struct NativeBatch {
    pub(super) answers: Vec<Answer>,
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
        Ok(GridResult::new(answer.clone(), None, self.backdrop.clone()))
    }

    fn select(&self, places: Vec<usize>) -> Self {
        let answers = places.iter().filter_map(|&place| self.answers.get(place).cloned());
        Self { answers: answers.collect(), backdrop: self.backdrop.clone() }
    }

    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let cost = |answer: &Answer| answer.summary.cost.unwrap_or(f64::INFINITY);
        Vec::from_iter(self.answers.iter().map(cost)).into_pyarray(py)
    }

    fn found<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let is_found = |answer: &Answer| answer.summary.reason.is_none();
        Vec::from_iter(self.answers.iter().map(is_found)).into_pyarray(py)
    }
}
