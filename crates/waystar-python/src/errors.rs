//! The library's errors as the exceptions that Python users expect.

use std::io;
use std::path::Path;

use pyo3::exceptions::{
    PyIndexError, PyMemoryError, PyOSError, PyOverflowError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;
use waystar::grid::Cell;
use waystar::{Error, ErrorKind};

/// A Python exception that `?` can also make from an error of the library.
pub struct Failure(PyErr);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(exception(error.kind(), reworded(&error)))
    }
}

impl From<waystar_request::Error> for Failure {
    fn from(error: waystar_request::Error) -> Self {
        match error {
            error if error.calls_for_smoothing() => {
                invalid(format!("{error}; smooth=True straightens a path over any terrain"))
            }
            waystar_request::Error::Library(error) => error.into(),
            other => invalid(other.to_string()),
        }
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
        let remedy = match (error.kind(), error.subject()) {
            (ErrorKind::Malformed, Some("header")) => {
                "; if the first line is no data, pass header=True"
            }
            (ErrorKind::Malformed, Some("format")) => {
                "; pass format=\"matrix\" or format=\"edge-list\""
            }
            _ => "",
        };
        let message = reworded(&error) + remedy;
        let Some(code) = error.io_error().and_then(io::Error::raw_os_error) else {
            return Failure(exception(error.kind(), format!("{}: {message}", path.display())));
        };
        // With a code, `OSError` picks its own subclass, such as `FileNotFoundError`, and shows it.
        let cause = message.replace(&format!(" (os error {code})"), "");
        let (name, windows_code) = (path.as_os_str().to_owned(), cfg!(windows).then_some(code));
        Failure(PyOSError::new_err((code, cause, name, windows_code)))
    }
}

fn exception(kind: ErrorKind, message: String) -> PyErr {
    match kind {
        ErrorKind::OutOfBounds => PyIndexError::new_err(message),
        ErrorKind::Overflow => PyOverflowError::new_err(message),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
        ErrorKind::Io => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// The library names a cell as `x,y`, and cannot know the keywords that settle a terrain.
fn reworded(error: &Error) -> String {
    let (ErrorKind::UnpricedTerrain, Some(cell @ Cell { x, y }), Some(terrain)) =
        (error.kind(), error.cell(), error.subject())
    else {
        return error.to_string();
    };
    let [theirs, ours] = match error.voxel() {
        Some(voxel) => [format!("cell {voxel}"), format!("cell ({}, {y}, {x})", voxel.z)],
        None => [format!("cell {cell}"), format!("cell ({y}, {x})")],
    };
    let message = error.to_string().replace(&theirs, &ours);
    format!("{message}; {}", remedy(terrain))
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
