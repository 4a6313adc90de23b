//! What every answer has, whatever was searched.

use waystar::{Algorithm, Expansion, Outcome, Reason, Status};

/// An [`Outcome`] without its path. The fields are its methods of the same names.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Verdict {
    pub status: Status,
    pub reason: Option<Reason>,
    pub cost: Option<f64>,
    pub optimal: bool,
    pub algorithm: Algorithm,
    pub expanded: u64,
}

impl Verdict {
    /// That of any outcome.
    #[inline]
    pub fn of<State, Cost: Copy + Into<f64>, Move>(outcome: &Outcome<State, Cost, Move>) -> Self {
        Self {
            status: outcome.status(),
            reason: outcome.reason(),
            cost: outcome.cost().map(Into::into),
            optimal: outcome.is_optimal(),
            algorithm: outcome.algorithm(),
            expanded: outcome.expanded(),
        }
    }
}

/// The answer of a graph, a puzzle or a user's own space.
#[derive(Clone, Debug)]
pub struct Answer<State, Cost, Move> {
    /// What the search found.
    pub outcome: Outcome<State, Cost, Move>,
    /// Every expansion in order, if the request asked for that.
    pub trace: Option<Vec<Expansion<State, Cost>>>,
}

impl<State: Clone, Cost: Clone, Move> Answer<State, Cost, Move> {
    /// Runs `search`, with an observer that keeps the trace if one is wanted.
    #[inline]
    pub fn of<E>(
        wants_trace: bool,
        search: impl FnOnce(
            Option<&mut dyn FnMut(&Expansion<State, Cost>)>,
        ) -> Result<Outcome<State, Cost, Move>, E>,
    ) -> Result<Self, E> {
        let mut trace = wants_trace.then(Vec::new);
        let outcome = match &mut trace {
            Some(trace) => search(Some(&mut |step| trace.push(step.clone()))),
            None => search(None),
        }?;
        Ok(Self { outcome, trace })
    }
}
