//! What a call's keywords ask of a search.

use std::sync::LazyLock;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::grid::Grid;
use waystar_request::grid::{Request, avoiding};

use super::{points, rules};
use crate::errors::Result;
use crate::interrupt::INTERRUPTIBLE;
use crate::keywords::Keywords;

/// That of a call with no keywords. It is shared, so that such a call builds nothing.
pub static PLAIN: LazyLock<Request> =
    LazyLock::new(|| Request { options: INTERRUPTIBLE.clone(), ..Request::default() });

pub fn read_untraced(grid: &Grid, keywords: &Bound<'_, PyDict>) -> Result<Request> {
    if keywords.contains("trace")? {
        return Err(PyTypeError::new_err("only find_path takes the keyword 'trace'").into());
    }
    read(grid, keywords)
}

pub fn read(grid: &Grid, keywords: &Bound<'_, PyDict>) -> Result<Request> {
    let mut keywords = Keywords::new(keywords);
    let avoid = keywords.object("avoid");
    let avoid = avoid.map(|cells| points::points(grid, &cells, "cell to avoid"));
    let request = Request {
        rules: Some(rules::read(grid.rules(), &mut keywords)?),
        options: keywords.options()?,
        avoid: avoid.transpose()?.and_then(|cells| avoiding(&cells)),
        within: keywords.number("within")?,
        nearest: keywords.flag("nearest")?,
        smooth: keywords.flag("smooth")?,
        trace: keywords.flag("trace")?,
    };
    keywords.finish().map(|()| request)
}
