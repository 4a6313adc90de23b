//! One search of a puzzle: which engine runs, and with which heuristic.

use std::sync::Arc;

use super::boards::{BoardSearch, Guide, Observer};
use super::deepening::{self, Effort};
use super::estimate::Estimator;
use super::patterns::{self, Database, MOST_CELLS};
use super::turns::Turns;
use super::{Board, Puzzle, Solution};
use crate::search::plan::{Domain, Plan};
use crate::{Algorithm, Error, ErrorKind, Expansion, Heuristic, Options, Outcome, Reason};

const PUZZLES: Domain = Domain {
    name: "puzzles",
    algorithms: &[Algorithm::IdaStar],
    heuristics: &[
        Heuristic::Misplaced,
        Heuristic::Manhattan,
        Heuristic::LinearConflict,
        Heuristic::PatternDatabase,
    ],
    auto_takes_heuristics: true,
    has_equal_steps: true,
};

/// A search that is being set up; see [`Puzzle::query`].
///
/// ```
/// use waystar::puzzle::{Board, Puzzle};
/// use waystar::{Options, Reason};
///
/// let puzzle = Puzzle::new(Board::ordered(3, 3)?);
/// let start = "867/254/3_1".parse()?;
/// let outcome = puzzle.query(&start).options(&Options::new().max_cost(30.0)).run()?;
/// assert_eq!(outcome.reason(), Some(Reason::MaxCost));
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct Query<'a> {
    puzzle: &'a Puzzle,
    start: &'a Board,
    options: Options,
}

impl<'a> Query<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, start: &'a Board) -> Self {
        Self { puzzle, start, options: Options::new() }
    }

    /// Sets the algorithm, heuristic, limits and monitor. The monitor hears of tables being built
    /// and, from IDA*, of the bound that it has reached.
    pub fn options(mut self, options: &Options) -> Self {
        self.options = options.clone();
        self
    }

    /// Searches to the end.
    pub fn run(&self) -> Result<Solution, Error> {
        self.finish(None)
    }

    /// Searches to the end, and shows `observer` each expansion, the goal last. `auto` then means
    /// A* with linear conflict.
    ///
    /// ```
    /// use waystar::puzzle::Puzzle;
    /// use waystar::{Heuristic, Options, TieBreak};
    ///
    /// let (puzzle, start) = (Puzzle::new("123/8_4/765".parse()?), "283/164/7_5".parse()?);
    /// let textbook = Options::new().heuristic(Heuristic::Misplaced).tie_break(TieBreak::Oldest);
    /// let mut f = Vec::new();
    /// let outcome = puzzle.query(&start).options(&textbook).run_observed(|step| f.push(step.f))?;
    /// assert_eq!(f, [4, 4, 5, 5, 5, 5, 5]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn run_observed(
        &self,
        mut observer: impl FnMut(&Expansion<Board, u32>),
    ) -> Result<Solution, Error> {
        let (puzzle, shape) = (self.puzzle, self.start.shape);
        let board = |homes: &Vec<u8>| Board { shape, tiles: puzzle.tiles_named(homes).into() };
        self.finish(Some(&mut |step| observer(&step.map(board))))
    }

    fn finish(&self, observer: Observer<'_, '_>) -> Result<Solution, Error> {
        let mut plan = Plan::new(&PUZZLES, &self.options, observer.is_some())?;
        if plan.algorithm == Algorithm::Auto {
            // Under so weak a heuristic, IDA* would meet each board thousands of times.
            let is_weak = matches!(plan.heuristic, Heuristic::Zero | Heuristic::Misplaced);
            plan.algorithm = if is_weak { Algorithm::AStar } else { Algorithm::IdaStar };
        }
        let (heuristic, patience) = self.heuristic(&plan)?;
        if !self.puzzle.is_reachable_from(self.start)? {
            return Ok(Outcome::no_path(Reason::Disconnected, plan.algorithm, 0));
        }
        if plan.algorithm == Algorithm::IdaStar && observer.is_none() && plan.weights[1] == 1.0 {
            self.deepen(heuristic, patience)
        } else {
            self.search_space(&plan, heuristic, patience, observer)
        }
    }

    /// The heuristic to start with, and the expansions after which tables take over from it.
    ///
    /// An easy board is solved sooner than tables are read. The point of change does not depend on
    /// whether they are at hand, so that a limit has the same effect on every run.
    fn heuristic(&self, plan: &Plan) -> Result<(Heuristic, u64), Error> {
        use Heuristic::{Auto, LinearConflict, PatternDatabase};
        let is_plain = !plan.has_fixed_order && plan.algorithm != Algorithm::Greedy;
        match plan.heuristic {
            Auto => Ok(match self.start.shape.cells() {
                10..=16 if is_plain => (LinearConflict, 1 << 11),
                17..=MOST_CELLS if is_plain => (LinearConflict, 1 << 19),
                _ => (LinearConflict, u64::MAX),
            }),
            PatternDatabase => self.puzzle.library().map(|_| (PatternDatabase, 0)),
            named => Ok((named, u64::MAX)),
        }
    }

    /// The tables, or `None` if the monitor called their building off.
    fn database(&self) -> Result<Option<Arc<Database>>, Error> {
        match self.puzzle.library()?.database(&self.options.monitor) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(None),
            other => other.map(Some),
        }
    }

    fn deepen(&self, heuristic: Heuristic, patience: u64) -> Result<Solution, Error> {
        let Self { puzzle, start, options } = self;
        let (tiles, blank_home) = (start.homes_in(&puzzle.goal), puzzle.goal.blank() as u8);
        let mut effort = Effort::new(options);
        let mut slides = Err(Reason::Budget);
        if patience > 0 {
            let estimator = Estimator::new(start.shape, blank_home, heuristic);
            effort.budget = options.max_expansions.min(patience);
            slides = deepening::solve(start.shape, &tiles, blank_home, &estimator, &mut effort);
        }
        if slides == Err(Reason::Budget) && patience < options.max_expansions {
            effort.budget = options.max_expansions;
            slides = self.database()?.ok_or(Reason::Cancelled).and_then(|database| {
                let turns = puzzle.shared.turns.get_or_init(|| Turns::new(start.shape));
                patterns::search::solve(&database, turns, &tiles, blank_home, &mut effort)
            });
        }
        let slides = slides.as_deref().map_err(|&reason| reason);
        Ok(puzzle.solution(start, slides, true, Algorithm::IdaStar, effort.expanded))
    }

    fn search_space(
        &self,
        plan: &Plan,
        heuristic: Heuristic,
        patience: u64,
        mut observer: Observer<'_, '_>,
    ) -> Result<Solution, Error> {
        let Self { puzzle, start, options } = self;
        let (tiles, blank_home) = (start.homes_in(&puzzle.goal), puzzle.goal.blank() as u8);
        let algorithm = plan.algorithm;
        let mut run = |guide: Guide<'_>, budget: u64| {
            let options = options
                .clone()
                .algorithm(algorithm)
                .heuristic(Heuristic::Auto)
                .heuristic_weight(plan.weights[1]);
            BoardSearch { shape: start.shape, start: &tiles, blank_home, guide }
                .run(&options.max_expansions(budget), observer.as_deref_mut())
        };
        let estimator = Estimator::new(start.shape, blank_home, heuristic);
        let mut outcome = Outcome::no_path(Reason::Budget, algorithm, 0);
        if patience > 0 {
            outcome = run(Guide::Formula(&estimator), options.max_expansions.min(patience))?;
        }
        let mut expanded = outcome.expanded();
        if outcome.reason() == Some(Reason::Budget) && patience < options.max_expansions {
            outcome = match self.database()? {
                Some(database) => run(Guide::Tables(&database), options.max_expansions - expanded)?,
                None => Outcome::no_path(Reason::Cancelled, algorithm, 0),
            };
            expanded += outcome.expanded();
        }
        let slides = outcome.reason().map_or(Ok(outcome.moves().unwrap_or_default()), Err);
        Ok(puzzle.solution(start, slides, plan.is_optimal(true), algorithm, expanded))
    }
}
