//! Reading a call's object of options.

use waystar::Options;
use waystar_request::With;

use super::{Failure, Result, Value};

/// The options that no reader has taken yet. One that is `undefined` or `null` counts as not given.
pub struct Settings(Vec<(String, Value)>);

impl Settings {
    pub fn new(given: Value) -> Result<Self> {
        if let Value::Nothing = given {
            return Ok(Self(Vec::new()));
        }
        let entries = given.entries("the options")?.into_iter();
        let entries = entries.filter(|(_, value)| !matches!(value, Value::Nothing));
        let named = entries.map(|(name, value)| Ok((name.text("an option's name")?, value)));
        named.collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(never)]
    fn remove(&mut self, name: &str) -> Option<Value> {
        let place = self.0.iter().position(|(given, _)| given == name)?;
        Some(self.0.remove(place).1)
    }

    pub fn take<T>(&mut self, name: &str, read: fn(Value, &str) -> Result<T>) -> Result<Option<T>> {
        self.remove(name).map(|value| read(value, name)).transpose()
    }

    pub fn flag(&mut self, name: &str) -> Result<bool> {
        Ok(self.take(name, Value::flag)?.unwrap_or(false))
    }

    /// Those that every kind of search has.
    pub fn options(&mut self) -> Result<Options> {
        Ok(Options::new()
            .with(self.take("algorithm", Value::choice)?, Options::algorithm)
            .with(self.take("heuristic", Value::choice)?, Options::heuristic)
            .with(self.take("heuristicWeight", Value::number)?, Options::heuristic_weight)
            .with(self.take("tieBreak", Value::choice)?, Options::tie_break)
            .with(self.take("maxExpansions", Value::count)?, Options::max_expansions)
            .with(self.take("maxCost", Value::number)?, Options::max_cost)
            .max_memory(self.memory()?))
    }

    pub fn memory(&mut self) -> Result<u64> {
        Ok(self.take("maxMemory", Value::count)?.unwrap_or(USUAL_MEMORY))
    }

    /// Those of a field.
    pub fn limit(&mut self) -> Result<Options> {
        Ok(Options::new().with(self.take("maxCost", Value::number)?, Options::max_cost))
    }

    /// Refuses any option that is left.
    pub fn finish(self) -> Result {
        let Some((name, _)) = self.0.first() else { return Ok(()) };
        Err(Failure::invalid(format!("this call has no option called {name}")))
    }
}

/// WebAssembly has 4 GiB in all, and a table that grows is held twice for a moment.
const USUAL_MEMORY: u64 = 1 << 30;
