//! Arrays and strings that belong to the caller.
//!
//! Only C makes these values, and the header has it promise that each points to as much as its call
//! says, for as long as the call lasts. All the rest is checked here.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::slice;
use std::str::FromStr;

use crate::code::waystar_code::{WAYSTAR_INVALID_INPUT, WAYSTAR_TOO_LARGE};
use crate::code::{Failure, Result, given};

/// Where one value is written.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// Values to read.
#[repr(transparent)]
pub struct Array<T>(*const T);

/// Room for values.
#[repr(transparent)]
pub struct Buffer<T>(*mut T);

/// UTF-8 that ends in a zero.
#[repr(transparent)]
pub struct Text(*const c_char);

fn check<T>(start: *const T, length: usize, name: &str) -> Result {
    given((!start.is_null()).then_some(()), name)?;
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(Failure(WAYSTAR_TOO_LARGE, format!("{name} cannot have {length} items")));
    }
    let misaligned = || Failure(WAYSTAR_INVALID_INPUT, format!("{name} is not aligned"));
    start.is_aligned().then_some(()).ok_or_else(misaligned)
}

impl<T> Array<T> {
    /// An empty one may be null.
    pub fn read(&self, length: usize, name: &str) -> Result<&[T]> {
        if length == 0 {
            return Ok(&[]);
        }
        check(self.0, length, name)?;
        // SAFETY: it is not null, aligned and of a possible size, and the caller promised the rest.
        Ok(unsafe { slice::from_raw_parts(self.0, length) })
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }
}

impl<T: Copy> Buffer<T> {
    /// Writes `values`, which must be as many as it has room for.
    pub fn fill(self, room: usize, values: Vec<T>) -> Result {
        if room != values.len() {
            let message = format!("the answer has {} values, and its array {room}", values.len());
            return Err(Failure(WAYSTAR_INVALID_INPUT, message));
        }
        if room > 0 {
            check(self.0, room, "the array for the answer")?;
            // SAFETY: as for an array, and `values` is ours, so the two do not overlap.
            unsafe { self.0.copy_from_nonoverlapping(values.as_ptr(), room) };
        }
        Ok(())
    }
}

impl Text {
    pub fn optional(&self, name: &str) -> Result<Option<&str>> {
        // SAFETY: it is not null, and the caller promised the zero at its end.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_str());
        text.transpose().map_err(|_| Failure(WAYSTAR_INVALID_INPUT, format!("{name} is not UTF-8")))
    }

    pub fn read(&self, name: &str) -> Result<&str> {
        given(self.optional(name)?, name)
    }

    /// One of the library's names for a choice, or none for null.
    pub fn choice<T: FromStr<Err = waystar::Error>>(&self) -> Result<Option<T>> {
        Ok(self.optional("the name")?.map(str::parse).transpose()?)
    }

    pub fn parse<T: FromStr<Err = waystar::Error>>(&self) -> Result<T> {
        given(self.choice()?, "the name")
    }
}

/// Gives C a pointer to items that a handle owns, and writes how many they are.
pub fn lend<T, Same>(items: &[T], length: Out<usize>) -> *const Same {
    const { assert!(size_of::<T>() == size_of::<Same>()) };
    length.map(|length| length.write(items.len()));
    if items.is_empty() { std::ptr::null() } else { items.as_ptr().cast() }
}
