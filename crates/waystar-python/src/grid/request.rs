//! What a call's keywords ask of a search.

use std::sync::LazyLock;

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::grid::{CellCosts, Grid};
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
    let request = Request {
        options: keywords.options()?,
        snap: keywords.number("snap")?,
        facing: keywords.choice("facing")?,
        best_effort: keywords.flag("best_effort")?,
        nearest: keywords.flag("nearest")?,
        smooth: keywords.flag("smooth")?,
        trace: keywords.flag("trace")?,
        ..shared_with_fields(grid, &mut keywords)?
    };
    keywords.finish().map(|()| request)
}

/// Takes the keywords that paths and fields both have, but for the options.
pub fn shared_with_fields(grid: &Grid, keywords: &mut Keywords<'_>) -> Result<Request> {
    let mut cells = |name, role| {
        let cells = keywords.object(name).map(|cells| points::points(grid, &cells, role));
        cells.transpose().map(|cells| cells.and_then(|cells| avoiding(&cells)))
    };
    Ok(Request {
        avoid: cells("avoid", "cell to avoid")?,
        zones: cells("zones", "cell of a zone")?,
        extra_costs: keywords
            .object("extra_costs")
            .map(|costs| extra_costs(grid, &costs))
            .transpose()?,
        rules: Some(rules::read(grid.rules(), keywords)?),
        ignores_own_cells: keywords.flag("ignore_own_cells")?,
        within: keywords.number("within")?,
        in_sight: keywords.flag("in_sight")?,
        from_footprint: keywords.flag("from_footprint")?,
        ..Request::default()
    })
}

/// Python has made the costs a pair of their cells and their amounts.
fn extra_costs(grid: &Grid, given: &Bound<'_, PyAny>) -> Result<CellCosts> {
    let (cells, costs): (Bound<PyAny>, PyReadonlyArray1<f64>) = given.extract()?;
    let cells = points::points(grid, &cells, "cell with an extra cost")?;
    Ok(cells.into_iter().zip(costs.as_array().iter().copied()).collect())
}
