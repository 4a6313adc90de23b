//! The library's errors as the exceptions that Python users expect.

use std::path::Path;

use pyo3::exceptions::{PyIndexError, PyOSError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use waystar::{Error, ErrorKind};

/// A Python exception that `?` can also make from an error of the library.
pub struct Failure(PyErr);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(exception(error.kind(), reworded(&error)))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure(PyValueError::new_err(message.into()))
}

/// Says what `value` should have been.
#[cold]
pub fn wrong_type(expectation: &str, value: &Bound<'_, PyAny>) -> Failure {
    Failure(PyTypeError::new_err(format!("{expectation}, not {}", shown(value))))
}

/// A value for a message, cut short where it is long.
pub fn shown(value: &Bound<'_, PyAny>) -> String {
    let short = value.py().import("reprlib").and_then(|lib| lib.call_method1("repr", (value,)));
    short.map_or_else(|_| "this value".into(), |text| text.to_string())
}

/// Names the file in an error that came from reading or writing it.
pub fn in_file(path: &Path) -> impl Fn(Error) -> Failure {
    move |error| {
        let message = reworded(&error);
        let with_code = || {
            let (cause, rest) = message.split_once(" (os error ")?;
            let code: i32 = rest.split_once(')')?.0.parse().ok()?;
            // With a code, `OSError` picks its own subclass, such as `FileNotFoundError`.
            let (name, windows_code) = (path.as_os_str().to_owned(), cfg!(windows).then_some(code));
            Some(PyOSError::new_err((code, cause.to_owned(), name, windows_code)))
        };
        let plain = || exception(error.kind(), format!("{}: {message}", path.display()));
        Failure((error.kind() == ErrorKind::Io).then(with_code).flatten().unwrap_or_else(plain))
    }
}

fn exception(kind: ErrorKind, message: String) -> PyErr {
    match kind {
        ErrorKind::OutOfBounds => PyIndexError::new_err(message),
        ErrorKind::Overflow => PyOverflowError::new_err(message),
        ErrorKind::Io => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// The library names a cell as `x,y`, and cannot know the keywords that settle a terrain.
fn reworded(error: &Error) -> String {
    let message = error.to_string();
    let in_numpy_order = || {
        let (cell, rest) = message.strip_prefix("cell ")?.split_once(' ')?;
        let (column, row) = cell.split_once(',')?;
        Some(format!("cell ({row}, {column}) {rest}; {}", remedy(error.subject()?)))
    };
    let is_unpriced = error.kind() == ErrorKind::UnpricedTerrain;
    is_unpriced.then(in_numpy_order).flatten().unwrap_or(message)
}

/// How to give a meaning to a terrain that has none.
pub fn remedy(terrain: &str) -> String {
    let literal = match terrain.parse::<f64>() {
        Ok(number) if number.is_finite() => terrain.to_owned(),
        Ok(_) => terrain.replace("nan", "np.nan").replace("inf", "np.inf"),
        Err(_) => format!("{terrain:?}"),
    };
    format!("say which it is with wall={literal} or cost={{{literal}: 1}}")
}
