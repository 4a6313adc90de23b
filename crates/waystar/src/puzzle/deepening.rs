//! Iterative-deepening A* (Korf, 1985) on one board that is changed in place.
//!
//! This and the search over pattern databases both return, of all shortest solutions, the first in
//! the order in which the blank tries its moves. So the answer does not depend on the heuristic,
//! nor on which tables happen to be in the cache.

use super::estimate::Estimator;
use super::shape::Shape;
use crate::{Options, Reason};

/// The tiles that slide, each named by its home cell, or why there is no solution.
pub(super) type Slides = Result<Vec<u8>, Reason>;

/// Expansions between two looks at the monitor: about a millisecond.
const CHECK_EVERY: u64 = 1 << 15;

/// The limits of a search, and how far it has come. It outlives a change of heuristic.
pub(super) struct Effort<'a> {
    options: &'a Options,
    pub expanded: u64,
    /// The search stops with [`Reason::Budget`] here.
    pub budget: u64,
    /// No solution is shorter.
    pub bound: u32,
    next_report: u64,
}

impl<'a> Effort<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        let budget = options.max_expansions;
        Self { options, expanded: 0, budget, bound: 0, next_report: CHECK_EVERY }
    }

    pub(super) fn raise_bound(&mut self, bound: u32) -> Result<(), Reason> {
        self.bound = self.bound.max(bound);
        if f64::from(self.bound) > self.options.max_cost { Err(Reason::MaxCost) } else { Ok(()) }
    }

    /// Counts up to `wanted` expansions, and says how many may be made: at least one.
    #[inline(always)]
    pub(super) fn spend(&mut self, wanted: usize) -> Result<usize, Reason> {
        if self.expanded >= self.budget.min(self.next_report) {
            self.check()?;
        }
        let granted = (self.budget - self.expanded).min(wanted as u64);
        self.expanded += granted;
        Ok(granted as usize)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Reason> {
        if self.expanded >= self.budget {
            return Err(Reason::Budget);
        }
        self.next_report = self.expanded + CHECK_EVERY;
        let stage = format!("no solution has fewer than {} moves", self.bound);
        self.options.monitor.report(&stage, self.expanded, 0).map_err(|_| Reason::Cancelled)
    }
}

/// Every solution is as odd or even as the blank's distance from home, so bounds rise by two.
pub(super) fn first_bound(estimate: u32, shape: Shape, blank: u8, home: u8) -> u32 {
    estimate + (estimate + shape.distance(blank.into(), home.into()) as u32) % 2
}

pub(super) fn cell_of(tiles: &[u8], tile: u8) -> u8 {
    tiles.iter().position(|&other| other == tile).expect("every tile is on the board") as u8
}

pub(super) fn is_solved(tiles: &[u8]) -> bool {
    tiles.iter().enumerate().all(|(cell, &tile)| cell == usize::from(tile))
}

/// Solves a board that is known to have a solution.
pub(super) fn solve(
    shape: Shape,
    start: &[u8],
    blank_home: u8,
    estimator: &Estimator,
    effort: &mut Effort<'_>,
) -> Slides {
    let (blank, estimate) = (cell_of(start, blank_home), estimator.estimate(start));
    let neighbours = &shape.neighbour_lists();
    effort.raise_bound(first_bound(estimate, shape, blank, blank_home))?;
    let mut descent =
        Descent { tiles: start.to_vec(), slides: Vec::new(), neighbours, estimator, effort };
    while !descent.visit(blank, blank, estimate, descent.effort.bound)? {
        descent.effort.raise_bound(descent.effort.bound + 2)?;
    }
    descent.slides.reverse();
    Ok(descent.slides)
}

struct Descent<'a, 'b> {
    tiles: Vec<u8>,
    /// The solution, last move first.
    slides: Vec<u8>,
    neighbours: &'a [Vec<u8>],
    estimator: &'a Estimator,
    effort: &'a mut Effort<'b>,
}

impl Descent<'_, '_> {
    /// Whether the goal is `moves` moves away. The recursion is no deeper than a solution is long.
    fn visit(&mut self, blank: u8, before: u8, estimate: u32, moves: u32) -> Result<bool, Reason> {
        self.effort.spend(1)?;
        if moves == 0 {
            return Ok(is_solved(&self.tiles));
        }
        for &cell in &self.neighbours[usize::from(blank)] {
            if cell == before {
                continue;
            }
            let estimate = self.estimator.slide(&mut self.tiles, cell, blank, estimate);
            let found = estimate < moves && self.visit(cell, blank, estimate, moves - 1)?;
            self.tiles.swap(cell.into(), blank.into());
            if found {
                self.slides.push(self.tiles[usize::from(cell)]);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
