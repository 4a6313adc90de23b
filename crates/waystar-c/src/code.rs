//! Codes, and the message of each thread's last failure.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use waystar::{Error, ErrorKind};

use crate::pointers::Out;

/// How a call ended. A search that finds no path is `WAYSTAR_OK`, with a reason in its result.
/// Later releases may add codes.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum waystar_code {
    WAYSTAR_OK = 0,
    /// A null pointer, or a value that makes no sense.
    WAYSTAR_INVALID_INPUT = 1,
    /// A cell is off the map, or a node is not in the graph.
    WAYSTAR_OUT_OF_BOUNDS = 2,
    /// A file is not what its format says.
    WAYSTAR_MALFORMED = 3,
    /// The rules give a terrain no cost.
    WAYSTAR_UNPRICED_TERRAIN = 4,
    /// These things do not go together.
    WAYSTAR_UNSUPPORTED = 5,
    WAYSTAR_TOO_LARGE = 6,
    WAYSTAR_OVERFLOW = 7,
    /// A search or a field was given a map that is not its own.
    WAYSTAR_OUTDATED = 8,
    WAYSTAR_IO = 9,
    WAYSTAR_OUT_OF_MEMORY = 10,
    /// A fault in Waystar. Free the handles that the call was changing.
    WAYSTAR_INTERNAL = 11,
}
use waystar_code::*;

pub struct Failure(pub waystar_code, pub String);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error.kind() {
            ErrorKind::OutOfBounds => WAYSTAR_OUT_OF_BOUNDS,
            ErrorKind::Malformed => WAYSTAR_MALFORMED,
            ErrorKind::UnpricedTerrain => WAYSTAR_UNPRICED_TERRAIN,
            ErrorKind::Unsupported => WAYSTAR_UNSUPPORTED,
            ErrorKind::TooLarge => WAYSTAR_TOO_LARGE,
            ErrorKind::Overflow => WAYSTAR_OVERFLOW,
            ErrorKind::Outdated => WAYSTAR_OUTDATED,
            ErrorKind::Io => WAYSTAR_IO,
            ErrorKind::OutOfMemory => WAYSTAR_OUT_OF_MEMORY,
            _ => WAYSTAR_INVALID_INPUT,
        };
        Self(code, error.to_string())
    }
}

impl From<waystar_request::Error> for Failure {
    fn from(error: waystar_request::Error) -> Self {
        match error {
            waystar_request::Error::Library(error) => error.into(),
            other => Self(WAYSTAR_UNSUPPORTED, other.to_string()),
        }
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Why the last call that failed on this thread did. The text lasts until another fails there.
#[unsafe(no_mangle)]
extern "C" fn waystar_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Such as "0.1.0".
#[unsafe(no_mangle)]
extern "C" fn waystar_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs a call, and lets neither an error nor a panic out.
#[inline]
pub fn guard(call: impl FnOnce() -> Result) -> waystar_code {
    let Failure(code, message) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return WAYSTAR_OK,
        Ok(Err(failure)) => failure,
        Err(_) => Failure(WAYSTAR_INTERNAL, "a fault in Waystar; standard error has more".into()),
    };
    // A thread that is ending has no room for it.
    _ = MESSAGE.try_with(|last| {
        last.replace(CString::new(message.replace('\0', " ")).unwrap_or_default())
    });
    code
}

/// Runs a call that gives a value. Unless it succeeds, the value is zero or null.
#[inline]
pub fn give<T: Default>(out: Out<T>, call: impl FnOnce() -> Result<T>) -> waystar_code {
    guard(|| {
        let out = given(out, "the place for the answer")?.write(T::default());
        call().map(|value| *out = value)
    })
}

/// Runs a call that makes a handle.
#[inline]
pub fn make<T>(out: Out<Option<Box<T>>>, call: impl FnOnce() -> Result<T>) -> waystar_code {
    give(out, || Ok(Some(Box::new(call()?))))
}

#[inline]
pub fn given<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure(WAYSTAR_INVALID_INPUT, format!("{name} is a null pointer")))
}
