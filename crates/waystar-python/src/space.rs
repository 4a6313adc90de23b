//! A* over Python's own objects and functions.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::Reason;
use waystar::space::{Space, Successors};
use waystar_request::Answer;

use crate::errors::{Failure, Result, wrong_type};
use crate::keywords::Keywords;
use crate::outcome::{Report, report};

type Object<'py> = Bound<'py, PyAny>;

/// An object that compares as it would in a `dict`.
#[derive(Clone)]
struct State<'a, 'py> {
    object: Object<'py>,
    hash: isize,
    /// Rust's `==` cannot fail, so an exception from `__eq__` waits here for the next callback.
    raised: &'a Cell<Option<PyErr>>,
}

impl PartialEq for State<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        let keep_first = |error| {
            self.raised.set(self.raised.take().or(Some(error)));
            false
        };
        self.object.is(&other.object)
            || self.hash == other.hash && self.object.eq(&other.object).unwrap_or_else(keep_first)
    }
}

impl Eq for State<'_, '_> {}

impl Hash for State<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

struct Callbacks<'a, 'py> {
    successors: Object<'py>,
    estimate: Option<Object<'py>>,
    is_goal: Object<'py>,
    size_of: Object<'py>,
    raised: &'a Cell<Option<PyErr>>,
}

impl<'a, 'py> Callbacks<'a, 'py> {
    fn state(&self, object: Object<'py>) -> Result<State<'a, 'py>> {
        Ok(State { hash: object.hash()?, object, raised: self.raised })
    }

    fn check(&self) -> PyResult<()> {
        self.raised.take().map_or(Ok(()), Err)
    }
}

impl<'a, 'py> Space for Callbacks<'a, 'py> {
    type State = State<'a, 'py>;
    type Move = ();
    type Cost = f64;
    type Error = Failure;

    fn successors(&mut self, state: &Self::State, next: &mut Successors<'_, Self>) -> Result {
        self.check()?;
        for step in self.successors.call1((&state.object,))?.try_iter()? {
            // Callbacks that are built in, unlike Python code, never look for signals.
            self.successors.py().check_signals()?;
            let step = step?;
            let pair = step.extract().or_else(|_| step.extract::<[Object; 2]>().map(Into::into));
            let (object, cost): (Object, Object) =
                pair.map_err(|_| wrong_type("successors must give (state, cost) pairs", &step))?;
            next.push(self.state(object)?, (), number(&cost, "the cost of a step")?);
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &Self::State) -> Result<bool> {
        self.check()?;
        Ok(self.is_goal.call1((&state.object,))?.is_truthy()?)
    }

    fn estimate(&mut self, state: &Self::State) -> Result<f64> {
        self.check()?;
        let Some(estimate) = &self.estimate else { return Ok(0.0) };
        number(&estimate.call1((&state.object,))?, "an estimate")
    }

    fn heap_size(&self, state: &Self::State) -> usize {
        let size = self.size_of.call1((&state.object, 0)).and_then(|size| size.extract());
        size.unwrap_or_else(|error| {
            self.raised.set(Some(error));
            0
        })
    }
}

fn number(value: &Object<'_>, what: &str) -> Result<f64> {
    value.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<pyo3::exceptions::PyTypeError>(value.py()) {
            wrong_type(&format!("{what} must be a number"), value)
        } else {
            error.into()
        }
    })
}

/// Each state with its cost, and the limit that ended the search early.
type Reached<'py> = (Vec<(Object<'py>, f64)>, Option<&'static str>);

/// The states within the maximum cost.
#[pyfunction]
pub fn reachable<'py>(
    start: Object<'py>,
    successors: Object<'py>,
    keywords: &Bound<'py, PyDict>,
) -> Result<Reached<'py>> {
    let (py, mut keywords) = (start.py(), Keywords::new(keywords));
    let options = keywords.options()?.monitor(waystar::Monitor::new());
    keywords.finish()?;

    let (size_of, raised) = (py.import("sys")?.getattr("getsizeof")?, &Cell::new(None));
    let mut space = Callbacks {
        successors,
        estimate: None,
        is_goal: py.None().into_bound(py),
        size_of,
        raised,
    };
    let start = space.state(start)?;
    let field = space.query(start).options(&options).field();
    space.check()?;
    let field = field?;
    Ok((
        field.iter().map(|(state, cost)| (state.object.clone(), cost)).collect(),
        field.reason().map(Reason::name),
    ))
}

#[pyfunction]
pub fn astar<'py>(
    start: Object<'py>,
    successors: Object<'py>,
    estimate: Option<Object<'py>>,
    is_goal: Object<'py>,
    keywords: &Bound<'py, PyDict>,
) -> Result<Report<'py, ()>> {
    let (py, mut keywords) = (start.py(), Keywords::new(keywords));
    let options = keywords.options()?.monitor(waystar::Monitor::new());
    let trace = keywords.flag("trace")?;
    keywords.finish()?;

    let (size_of, raised) = (py.import("sys")?.getattr("getsizeof")?, &Cell::new(None));
    let mut space = Callbacks { successors, estimate, is_goal, size_of, raised };
    let start = space.state(start)?;
    let query = space.query(start).options(&options);
    let answer = Answer::of(trace, |observer| match observer {
        Some(observer) => query.run_observed(observer),
        None => query.run(),
    });
    space.check()?;
    report(py, &answer?, |state| Ok(state.object.clone()))
}
