//! A search of a space: whole, watched or in slices.

use std::fmt;
use std::hash::Hash;

use super::best_first::BestFirst;
use super::deepening::Deepening;
use super::field::{Aimless, Field};
use super::scoring::Scoring;
use super::{Answer, Cost, HeuristicReport, Space, check};
use crate::search::best_first::CHECK_EVERY;
use crate::search::tracer::{Listener, Tracer};
use crate::{Algorithm, Error, ErrorKind, Expansion, Options, Outcome, Reason};

/// What [`Query::sliced`] returns for the space `S`.
type Sliced<S> = SlicedSearch<<S as Space>::State, <S as Space>::Cost, <S as Space>::Move>;

/// What [`Query::field`] returns for the space `S`.
type FieldOf<S> = Field<<S as Space>::State, <S as Space>::Cost, <S as Space>::Move>;

/// A search that is being set up; see [`Space::query`].
///
/// ```
/// use waystar::space::{self, Space};
/// use waystar::{Options, Reason};
///
/// let mut evens = space::from_fn(|&n: &u64| [(n + 2, 1)], |_| 0, |&n| n == 7);
/// let outcome = evens.query(0).options(&Options::new().max_expansions(100)).run()?;
/// assert_eq!(outcome.reason(), Some(Reason::Budget));
/// # Ok::<(), waystar::Error>(())
/// ```
#[must_use = "a query does nothing until it is run"]
pub struct Query<'a, S: Space + ?Sized> {
    space: &'a mut S,
    start: S::State,
    options: Options,
}

impl<'a, S: Space + ?Sized> Query<'a, S> {
    pub(super) fn new(space: &'a mut S, start: S::State) -> Self {
        Self { space, start, options: Options::new() }
    }

    /// Sets the algorithm, weight, tie-break, limits and monitor. With integer costs, a weighted
    /// estimate is rounded down.
    pub fn options(mut self, options: &Options) -> Self {
        self.options = options.clone();
        self
    }

    /// Searches to the end.
    pub fn run(self) -> Answer<S> {
        self.finish(None)
    }

    /// Searches to the end, and shows `observer` each expansion, the goal last.
    ///
    /// ```
    /// use waystar::space::{self, Space};
    ///
    /// let mut seen = Vec::new();
    /// let mut line = space::from_fn(|&n: &i32| [(n - 1, 1), (n + 1, 1)], |n| (2 - n).abs(), |&n| n == 2);
    /// let outcome = line.query(0).run_observed(|step| seen.push((step.state, step.g, step.h)))?;
    /// assert_eq!(seen, [(0, 0, 2), (1, 1, 1), (2, 2, 0)]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn run_observed(
        self,
        mut observer: impl FnMut(&Expansion<S::State, S::Cost>),
    ) -> Answer<S> {
        self.finish(Some(&mut observer))
    }

    /// Sets the search up without expanding anything, to be run a little at a time.
    pub fn sliced(self) -> Result<Sliced<S>, S::Error> {
        SlicedSearch::new(self.space, self.start, self.options)
    }

    /// Finds every state within the options' maximum cost of the start, as for a unit's move range.
    ///
    /// It asks for no goal and no estimate, so the options may set limits but no algorithm besides
    /// Dijkstra's.
    ///
    /// ```
    /// use waystar::Options;
    /// use waystar::space::{self, Space};
    ///
    /// let mut numbers = space::from_fn(|&n: &u32| [(n + 1, 2), (n * 3, 3)], |_| 0, |_| false);
    /// let field = numbers.query(2).options(&Options::new().max_cost(4.0)).field()?;
    /// assert!(field.iter().eq([(&2, 0), (&3, 2), (&6, 3), (&4, 4)]));
    /// assert_eq!(field.path(&4), Some(vec![2, 3, 4]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn field(self) -> Result<FieldOf<S>, S::Error> {
        let named = self.options.algorithm;
        if !matches!(named, Algorithm::Auto | Algorithm::Dijkstra) {
            let message =
                format!("a field has no goal for {named} to aim at; use auto or dijkstra");
            return Err(Error::unsupported(message).into());
        }
        let (space, options) =
            (&mut Aimless(self.space), self.options.algorithm(Algorithm::Dijkstra));
        let mut search = SlicedSearch::new(space, self.start, options)?;
        let ending = search.advance(space, &mut Tracer::new(None), u64::MAX)?;
        let Engine::BestFirst(search) = search.engine else {
            unreachable!("with no estimate, the start is within any maximum cost");
        };
        Ok(Field::new(search.into_store(), ending.and_then(|outcome| outcome.reason())))
    }

    /// Runs the search, and tests the estimate on the states that it meets and on those around
    /// them. A fault that is reported is proved; states that were not met may hide others.
    ///
    /// ```
    /// use waystar::space::{self, Space};
    ///
    /// // A stride of 2 costs 1, so the distance is too high an estimate.
    /// let strides = |&n: &i32| [(n + 1, 1), (n + 2, 1)];
    /// let mut line = space::from_fn(strides, |n| (6 - n).max(0), |&n| n == 6);
    /// let report = line.query(0).check_heuristic()?;
    /// let fault = report.overestimate().unwrap();
    /// assert_eq!((fault.state, fault.estimate, fault.cost), (0, 6, 3));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn check_heuristic(self) -> Result<HeuristicReport<S::State, S::Cost>, S::Error> {
        check::check(self.space, self.start, &self.options)
    }

    fn finish(self, listener: Option<&mut Listener<'_, S::State, S::Cost>>) -> Answer<S> {
        let mut search = SlicedSearch::new(self.space, self.start, self.options)?;
        let tracer = &mut Tracer::new(listener);
        loop {
            if let Some(outcome) = search.advance(self.space, tracer, u64::MAX)? {
                return Ok(outcome);
            }
        }
    }
}

impl<S: Space + ?Sized> fmt::Debug for Query<'_, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Query").field("options", &self.options).finish_non_exhaustive()
    }
}

#[derive(Clone)]
enum Engine<State, C, Move> {
    BestFirst(BestFirst<State, C, Move>),
    Deepening(Deepening<State, C, Move>),
    /// Not even the start is worth expanding.
    Hopeless(Reason),
}

/// A paused search. It borrows nothing, so it can be kept from one frame to the next.
///
/// ```
/// use waystar::space::{self, Space};
///
/// let mut line = space::from_fn(|&n: &u32| [(n + 1, 1)], |_| 0, |&n| n == 250);
/// let mut search = line.query(0).sliced()?;
/// assert!(search.resume(&mut line, 200)?.is_none());
/// assert_eq!(search.resume(&mut line, 200)?.unwrap().cost(), Some(250));
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone)]
pub struct SlicedSearch<State, C, Move = ()> {
    scoring: Scoring<C>,
    engine: Engine<State, C, Move>,
    expanded: u64,
    outcome: Option<Outcome<State, C, Move>>,
    /// Whether an error or a panic left an expansion half done.
    is_broken: bool,
}

impl<State: Clone + Eq + Hash, C: Cost, Move: Clone> SlicedSearch<State, C, Move> {
    fn new<S>(space: &mut S, start: State, options: Options) -> Result<Self, S::Error>
    where
        S: Space<State = State, Cost = C, Move = Move> + ?Sized,
    {
        let scoring = Scoring::new(options)?;
        let h = scoring.estimate(space, &start)?;
        let engine = match scoring.priority(C::ZERO, h)? {
            Err(reason) => Engine::Hopeless(reason),
            Ok(f) if scoring.plan.algorithm == Algorithm::IdaStar => {
                Engine::Deepening(Deepening::new(start, h, f))
            }
            Ok(f) => Engine::BestFirst(BestFirst::new(start, f, &scoring.plan)),
        };
        Ok(Self { scoring, engine, expanded: 0, outcome: None, is_broken: false })
    }

    /// Expands up to `expansions` more states, and gives the outcome once there is one.
    ///
    /// `space` must answer as it did in the earlier slices. A search that has returned an error
    /// cannot go on.
    pub fn resume<S>(
        &mut self,
        space: &mut S,
        expansions: u64,
    ) -> Result<Option<Outcome<State, C, Move>>, S::Error>
    where
        S: Space<State = State, Cost = C, Move = Move> + ?Sized,
    {
        if std::mem::replace(&mut self.is_broken, true) {
            let message = "this search failed in an earlier slice; start a new one";
            return Err(Error::new(ErrorKind::Outdated, message).into());
        }
        if self.outcome.is_none() {
            self.outcome = self.advance(space, &mut Tracer::new(None), expansions)?;
        }
        self.is_broken = false;
        Ok(self.outcome.clone())
    }

    /// How many states have been expanded so far.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    fn advance<S>(
        &mut self,
        space: &mut S,
        tracer: &mut Tracer<'_, '_, State, C>,
        expansions: u64,
    ) -> Result<Option<Outcome<State, C, Move>>, S::Error>
    where
        S: Space<State = State, Cost = C, Move = Move> + ?Sized,
    {
        let Self { scoring, engine, expanded, .. } = self;
        let pause_at = expanded.saturating_add(expansions);
        let ending = loop {
            // Limits are looked at often at first, in case each expansion is large or slow.
            let stride = (*expanded / 4).clamp(16, CHECK_EVERY);
            let allowance = stride.min(pause_at.min(scoring.options.max_expansions) - *expanded);
            let (ending, bytes) = match engine {
                Engine::BestFirst(search) => {
                    (search.advance(space, scoring, tracer, allowance, expanded)?, search.bytes())
                }
                Engine::Deepening(search) => {
                    (search.advance(space, scoring, tracer, allowance, expanded)?, search.bytes())
                }
                Engine::Hopeless(reason) => break Err(*reason),
            };
            if let Some(ending) = ending {
                break ending;
            } else if *expanded == scoring.options.max_expansions {
                break Err(Reason::Budget);
            } else if bytes as u64 > scoring.options.max_memory {
                break Err(Reason::Memory);
            } else if scoring.options.monitor.report("expanding states", *expanded, 0).is_err() {
                break Err(Reason::Cancelled);
            } else if *expanded == pause_at {
                return Ok(None);
            }
        };
        let plan = scoring.plan;
        Ok(Some(Outcome::new(ending, plan.is_optimal(true), plan.usual_algorithm(), *expanded)))
    }
}

impl<State, C, Move> fmt::Debug for SlicedSearch<State, C, Move> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SlicedSearch")
            .field("expanded", &self.expanded)
            .finish_non_exhaustive()
    }
}
