//! Reading a call's keyword arguments.

use std::str::FromStr;

use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::Options;
use waystar_request::With;

use crate::errors::{Result, invalid, wrong_type};
use crate::interrupt::INTERRUPTIBLE;

/// The keywords that no reader has taken yet. One that is `None` counts as not given.
pub struct Keywords<'py>(Vec<(String, Bound<'py, PyAny>)>);

impl<'py> Keywords<'py> {
    pub fn new(given: &Bound<'py, PyDict>) -> Self {
        Self(given.iter().map(|(name, value)| (name.to_string(), value)).collect())
    }

    pub fn object(&mut self, name: &str) -> Option<Bound<'py, PyAny>> {
        let place = self.0.iter().position(|(given, _)| given == name)?;
        Some(self.0.remove(place).1).filter(|value| !value.is_none())
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&mut self, name: &str, kind: &str) -> Result<Option<T>> {
        let read = |value: Bound<'py, PyAny>| {
            value.extract().map_err(|_| wrong_type(&format!("{name} must be {kind}"), &value))
        };
        self.object(name).map(read).transpose()
    }

    pub fn number(&mut self, name: &str) -> Result<Option<f64>> {
        self.take(name, "a number")
    }

    pub fn count(&mut self, name: &str) -> Result<Option<u64>> {
        match self.take::<i128>(name, "an integer")? {
            Some(count @ ..0) => Err(invalid(format!("{name} is {count}; it cannot be negative"))),
            count => Ok(count.map(|count| count.try_into().unwrap_or(u64::MAX))),
        }
    }

    pub fn flag(&mut self, name: &str) -> Result<bool> {
        Ok(self.take(name, "True or False")?.unwrap_or(false))
    }

    pub fn choice<T: FromStr<Err = waystar::Error>>(&mut self, name: &str) -> Result<Option<T>> {
        Ok(self.take::<String>(name, "a string")?.map(|text| text.parse()).transpose()?)
    }

    /// The options that every kind of search has.
    pub fn options(&mut self) -> Result<Options> {
        Ok(INTERRUPTIBLE
            .clone()
            .with(self.choice("algorithm")?, Options::algorithm)
            .with(self.choice("heuristic")?, Options::heuristic)
            .with(self.number("heuristic_weight")?, Options::heuristic_weight)
            .with(self.choice("tie_break")?, Options::tie_break)
            .with(self.count("max_expansions")?, Options::max_expansions)
            .with(self.number("max_cost")?, Options::max_cost)
            .with(self.count("max_memory")?, Options::max_memory))
    }

    /// Refuses any keyword that is left.
    pub fn finish(self) -> Result {
        let Some((name, _)) = self.0.first() else { return Ok(()) };
        Err(PyTypeError::new_err(format!("got an unexpected keyword argument '{name}'")).into())
    }
}
