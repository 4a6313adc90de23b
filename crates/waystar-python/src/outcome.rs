//! Outcomes and traces as Python objects, whatever was searched.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};
use waystar::{Expansion, Reason};
use waystar_request::{Answer, Verdict};

use crate::errors::Result;

/// The fields that every result starts with: status, reason, cost, optimal, algorithm, expanded.
pub type Fields = (&'static str, Option<&'static str>, Option<f64>, bool, &'static str, u64);

pub fn fields(verdict: Verdict) -> Fields {
    let Verdict { status, reason, cost, optimal, algorithm, expanded } = verdict;
    (status.name(), reason.map(Reason::name), cost, optimal, algorithm.name(), expanded)
}

/// What Python makes a result of: the common fields, the path, its moves and the trace.
pub type Report<'py, Move> = (Fields, Vec<Bound<'py, PyAny>>, Vec<Move>, Option<Py<PyList>>);

pub fn report<'py, State, Cost: Copy + Into<f64>, Move: Clone>(
    py: Python<'py>,
    Answer { outcome, trace }: &Answer<State, Cost, Move>,
    object: impl Fn(&State) -> PyResult<Bound<'py, PyAny>>,
) -> Result<Report<'py, Move>> {
    let path = outcome.path().unwrap_or_default().iter().map(&object).collect::<PyResult<_>>()?;
    let moves = outcome.moves().unwrap_or_default().to_vec();
    let trace = trace.as_ref().map(|trace| trace_list(py, trace, &object)).transpose()?;
    Ok((fields(Verdict::of(outcome)), path, moves, trace))
}

/// A trace as a list of `waystar.Expansion`.
pub fn trace_list<'py, State, Cost: Copy + Into<f64>>(
    py: Python<'py>,
    trace: &[Expansion<State, Cost>],
    object: impl Fn(&State) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<Py<PyList>> {
    static EXPANSION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static SUCCESSOR: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let expansion = EXPANSION.import(py, "waystar", "Expansion")?;
    let successor = SUCCESSOR.import(py, "waystar", "Successor")?;

    let list = PyList::empty(py);
    for step in trace {
        py.check_signals()?;
        let generated = PyList::empty(py);
        for next in &step.generated {
            let [g, h, f]: [f64; 3] = [next.g, next.h, next.f].map(Into::into);
            generated.append(successor.call1((object(&next.state)?, g, h, f))?)?;
        }
        let [g, h, f]: [f64; 3] = [step.g, step.h, step.f].map(Into::into);
        let parent = step.parent.as_ref().map(&object).transpose()?;
        list.append(expansion.call1((object(&step.state)?, g, h, f, parent, generated))?)?;
    }
    Ok(list.unbind())
}
