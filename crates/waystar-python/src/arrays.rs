//! Large arrays. NumPy allocates them, so that a lack of memory is a `MemoryError` and no abort.

use numpy::ndarray::{ArrayViewMut, Dim, Dimension};
use numpy::{Element, PyArray, PyArrayMethods};
use pyo3::prelude::*;

use crate::errors::Result;

type Array<'py, T, const N: usize> = Bound<'py, PyArray<T, Dim<[usize; N]>>>;

pub fn zeros<T: Element, const N: usize>(
    py: Python<'_>,
    shape: [usize; N],
) -> Result<Array<'_, T, N>>
where
    Dim<[usize; N]>: Dimension,
{
    let array = py.import("numpy")?.call_method1("zeros", (shape, T::get_dtype(py)))?;
    Ok(array.cast_into().map_err(PyErr::from)?)
}

/// Zeros that `write` has changed, without the GIL.
pub fn make<T: Element, const N: usize>(
    py: Python<'_>,
    shape: [usize; N],
    write: impl FnOnce(ArrayViewMut<T, Dim<[usize; N]>>) + Send,
) -> Result<Array<'_, T, N>>
where
    Dim<[usize; N]>: Dimension,
{
    let array = zeros(py, shape)?;
    let mut borrowed = array.readwrite();
    let view = borrowed.as_array_mut();
    py.detach(|| write(view));
    Ok(array)
}
