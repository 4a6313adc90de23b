//! Outcomes and traces as Python objects, whatever was searched.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};
use waystar::{Algorithm, Expansion, Outcome, Reason, Status};

use crate::errors::Result;

/// The fields that every result starts with: status, reason, cost, optimal, algorithm, expanded.
pub type Fields = (&'static str, Option<&'static str>, Option<f64>, bool, &'static str, u64);

/// All of an outcome but its path.
#[derive(Clone, Copy, PartialEq)]
pub struct Summary {
    pub status: Status,
    pub reason: Option<Reason>,
    pub cost: Option<f64>,
    pub optimal: bool,
    pub algorithm: Algorithm,
    pub expanded: u64,
}

impl Summary {
    #[inline]
    pub fn of<State, Cost: Copy + Into<f64>, Move>(outcome: &Outcome<State, Cost, Move>) -> Self {
        Self {
            status: outcome.status(),
            reason: outcome.reason(),
            cost: outcome.cost().map(Into::into),
            optimal: outcome.is_optimal(),
            algorithm: outcome.algorithm(),
            expanded: outcome.expanded(),
        }
    }

    pub fn fields(self) -> Fields {
        let Self { status, reason, cost, optimal, algorithm, expanded } = self;
        (status.name(), reason.map(Reason::name), cost, optimal, algorithm.name(), expanded)
    }
}

/// What Python makes a result of: the common fields, the path, its moves and the trace.
pub type Report<'py, Move> = (Fields, Vec<Bound<'py, PyAny>>, Vec<Move>, Option<Py<PyList>>);

pub fn report<'py, State, Cost: Copy + Into<f64>, Move: Clone>(
    py: Python<'py>,
    outcome: &Outcome<State, Cost, Move>,
    trace: Option<&[Expansion<State, Cost>]>,
    object: impl Fn(&State) -> PyResult<Bound<'py, PyAny>>,
) -> Result<Report<'py, Move>> {
    let path = outcome.path().unwrap_or_default().iter().map(&object).collect::<PyResult<_>>()?;
    let moves = outcome.moves().unwrap_or_default().to_vec();
    let trace = trace.map(|trace| trace_list(py, trace, &object)).transpose()?;
    Ok((Summary::of(outcome).fields(), path, moves, trace))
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
