//! Lines at any angle across a grid.

use waystar::grid::{AnyAngle, Grid};
use waystar::{ErrorKind, Monitor};

use crate::grid::Request;
use crate::{Error, With};

/// With the map itself, a file stays under 100 MB.
const USUAL_BUDGET: u64 = 96_000_000;

impl Request {
    /// The search for lines under this request's rules and options. It can honour nothing else.
    #[inline]
    pub fn any_angle<'a>(&'a self, grid: &'a Grid) -> Result<AnyAngle<'a>, Error> {
        let asked = [
            (self.avoid.is_some(), "avoid"),
            (self.extra_costs.is_some(), "an extra cost"),
            (self.zones.is_some(), "a zone"),
            (self.within.is_some() || self.in_sight || self.from_footprint, "within"),
            (self.snap.is_some(), "snap"),
            (self.best_effort, "a best effort"),
            (self.nearest, "nearest"),
            (self.smooth, "smooth"),
            (self.trace, "trace"),
        ];
        if let Some((_, name)) = asked.into_iter().find(|(is_asked, _)| *is_asked) {
            return Err(Error::Mix(format!("{name} does not go with any-angle paths")));
        }
        Ok(grid.any_angle().options(&self.options).with(self.rules.as_ref(), AnyAngle::rules))
    }
}

impl Error {
    /// Whether lines were refused for terrain of several costs, where smoothing is the remedy.
    pub fn calls_for_smoothing(&self) -> bool {
        matches!(self, Self::Library(error)
            if error.kind() == ErrorKind::Unsupported && error.subject() == Some("terrain"))
    }
}

/// Builds the index for lines in up to two thirds of the budget, and the usual one in the rest.
///
/// With no budget given, the usual one takes more on a map that is too large for that.
pub fn prepare(grid: &mut Grid, budget: Option<u64>, monitor: &Monitor) -> Result<(), Error> {
    let bytes = budget.unwrap_or(USUAL_BUDGET);
    grid.prepare_any_angle_within(bytes / 3 * 2, monitor)?;
    let rest = bytes - grid.any_angle_index().map_or(0, |index| index.bytes as u64);
    Ok(match grid.prepare_within(rest, monitor) {
        Err(error) if error.kind() == ErrorKind::TooLarge && budget.is_none() => {
            grid.prepare_with(monitor)
        }
        result => result,
    }?)
}
