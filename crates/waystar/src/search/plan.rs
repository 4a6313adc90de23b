//! What the options ask of a search. Every domain resolves them here, so they mean the same in all.

use super::{Algorithm, Heuristic, Options, TieBreak};
use crate::Error;

/// What one kind of map offers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Domain {
    /// A plural for messages, such as "graphs".
    pub name: &'static str,
    /// Those besides `auto`, `astar`, `dijkstra`, `bfs` and `greedy`.
    pub algorithms: &'static [Algorithm],
    /// Those besides `auto` and `zero`.
    pub heuristics: &'static [Heuristic],
    /// Whether the fastest engine can use a named heuristic, so that naming one need not mean A*.
    pub auto_takes_heuristics: bool,
    /// Whether the fewest steps are always the cheapest way.
    pub has_equal_steps: bool,
}

/// Options that have been checked and resolved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// `Auto` only where the domain is free to pick an engine.
    pub algorithm: Algorithm,
    /// Whether the caller can see, or has set, the order of expansion.
    pub has_fixed_order: bool,
    /// Whether any engine will do whose path is as cheap as the weight promises.
    pub is_free: bool,
    /// `Zero` where the algorithm uses none.
    pub heuristic: Heuristic,
    /// f is these times g and h, except under `bfs`, where it counts steps.
    pub weights: [f64; 2],
    pub tie_break: TieBreak,
    has_equal_steps: bool,
}

impl Plan {
    /// `is_watched` says that the search is traced, or follows estimates that the caller gave.
    #[inline]
    pub(crate) fn new(domain: &Domain, options: &Options, is_watched: bool) -> Result<Self, Error> {
        use Algorithm::{AStar, Auto, Bfs, Bidirectional, Dijkstra, Greedy, Prepared};
        options.validate()?;
        let has_fixed_order = is_watched || options.fixes_order();
        let takes_order = domain.auto_takes_heuristics
            && !(is_watched || options.tie_break.is_some() || options.weight() != 1.0);
        let usual = [Auto, AStar, Dijkstra, Bfs, Greedy];
        let algorithm = match options.algorithm {
            Auto if has_fixed_order && !takes_order => AStar,
            named => offered(domain, "algorithm", named, [&usual, domain.algorithms])?,
        };
        let usual = [Heuristic::Auto, Heuristic::Zero];
        let heuristic = match algorithm {
            Dijkstra | Bfs | Bidirectional | Prepared => Heuristic::Zero,
            _ => offered(domain, "heuristic", options.heuristic, [&usual, domain.heuristics])?,
        };
        let usual = if algorithm == Bfs { TieBreak::Oldest } else { TieBreak::Deepest };
        let plan = Self {
            algorithm,
            has_fixed_order,
            is_free: options.algorithm == Auto
                && !(is_watched || options.tie_break.is_some())
                && options.heuristic == Heuristic::Auto
                && options.weight() >= 1.0,
            heuristic,
            weights: if algorithm == Greedy { [0.0, 1.0] } else { [1.0, options.weight()] },
            tie_break: options.tie_break.unwrap_or(usual),
            has_equal_steps: domain.has_equal_steps,
        };
        Ok(if heuristic == Heuristic::Zero { plan.without_estimate() } else { plan })
    }

    /// The same plan for an estimate that is 0 everywhere, on which a weight has no effect.
    #[inline]
    pub(crate) fn without_estimate(self) -> Self {
        Self { heuristic: Heuristic::Zero, weights: [self.weights[0], 1.0], ..self }
    }

    /// Whether the first goal that is expanded was reached by a cheapest path.
    #[inline]
    pub(crate) fn is_optimal(&self, never_overestimates: bool) -> bool {
        match self.algorithm {
            Algorithm::Greedy => false,
            Algorithm::Bfs => self.has_equal_steps,
            _ => never_overestimates && self.weights[1] <= 1.0,
        }
    }

    /// f. A weight of 0 leaves its term out, even an infinite one.
    #[inline(always)]
    pub(crate) fn priority(&self, g: f64, h: impl FnOnce() -> f64) -> f64 {
        let [for_g, for_h] = self.weights;
        if for_h == 0.0 { g } else { for_g * g + for_h * h() }
    }

    /// What to say that ran, where the domain picked nothing more particular.
    #[inline]
    pub(crate) fn usual_algorithm(&self) -> Algorithm {
        if self.algorithm == Algorithm::Auto { Algorithm::AStar } else { self.algorithm }
    }
}

#[inline]
fn offered<Choice: Copy + PartialEq + ToString>(
    domain: &Domain,
    what: &str,
    choice: Choice,
    lists: [&[Choice]; 2],
) -> Result<Choice, Error> {
    #[cold]
    fn refusal(domain: &Domain, what: &str, choice: &str, mut names: Vec<String>) -> Error {
        let (domain, last, others) = (domain.name, names.pop(), names.join(", "));
        let last = last.unwrap_or_default();
        Error::unsupported(format!(
            "the {what} {choice} is not for {domain}; use {others} or {last}"
        ))
    }
    if lists.iter().any(|list| list.contains(&choice)) {
        return Ok(choice);
    }
    let names = lists.into_iter().flatten().map(Choice::to_string).collect();
    Err(refusal(domain, what, &choice.to_string(), names))
}
