//! Jump point search (Harabor and Grastien, 2011 and 2014), as successors of the best-first loop.
//!
//! A run ends at a *jump point*, where a wall beside it ends and the path may have to turn.

use std::convert::Infallible;

use super::arrivals::Arrivals;
use super::guide::Guide;
use super::store::Costs;
use crate::grid::Cell;
use crate::grid::direction::{Direction, legs};
use crate::grid::view::jumps::{BACKWARD, FORWARD, JumpTables, Lanes, Sweeps};
use crate::grid::view::{Pruning, View, WholeSteps, pruning};
use crate::lattice::landmarks::FEW;
use crate::lattice::plane::ones;
use crate::prefetch::prefetch;
use crate::search::best_first::{Entry, Frontier, Observer, OpenList, Problem};

/// A longer sweep goes on from a node of its own. That keeps each to one load of each plane, and
/// lets the heuristic stop those that lead away from the goal.
pub(super) const LONGEST_SWEEP: u32 = 55;
/// A short query sweeps no further than its own length, or than this.
const SHORTEST_LIMIT: u32 = 6;

/// A sweep and the runs from it make one step, so only the ends of runs are opened (as in JPS2).
pub(super) struct Jumps<'a> {
    view: &'a View,
    tables: &'a JumpTables,
    pruning: &'static Pruning,
    steps: WholeSteps,
    guide: Guide<'a>,
    has_diagonals: bool,
    goal: u32,
    sweep_limit: u32,
}

/// A cell that a step passes through, and the cost so far.
#[derive(Clone, Copy)]
struct Place {
    node: u32,
    cell: Cell,
    cost: u32,
}

impl<'a> Jumps<'a> {
    pub(super) fn new(view: &'a View, steps: WholeSteps, start: Cell, guide: Guide<'a>) -> Self {
        let goal = guide.goal;
        let length = start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y));
        Self {
            view,
            tables: view.jumps(),
            pruning: pruning(view.rules.get_diagonal()),
            steps,
            guide,
            has_diagonals: view.has_diagonals(),
            goal: view.shape.node(goal),
            sweep_limit: length.clamp(SHORTEST_LIMIT, LONGEST_SWEEP),
        }
    }

    #[inline(always)]
    fn walk(&self, from: Place, direction: Direction, steps: u32) -> Place {
        let length =
            if direction.is_diagonal() { self.steps.diagonal } else { self.steps.straight };
        let offset = self.view.shape.neighbour(0, direction);
        Place {
            node: from.node.wrapping_add(offset.wrapping_mul(steps)),
            cell: direction.walk(from.cell, steps as i32),
            cost: from.cost + length * steps,
        }
    }

    /// Where a place is among the rows or the columns, as a run in this direction needs it.
    #[inline(always)]
    fn lane(&self, from: Place, direction: Direction) -> (&'a Lanes, usize, u32) {
        let way = if direction.number() < 2 { BACKWARD } else { FORWARD };
        match direction.step() {
            [_, 0] => (&self.tables.rows, way, from.node),
            _ => (&self.tables.columns, way, self.tables.down.bit_in_column(from.cell)),
        }
    }

    #[inline(always)]
    fn run_length(&self, from: Place, direction: Direction) -> u32 {
        let (lanes, way, bit) = self.lane(from, direction);
        lanes.run(way, bit)
    }

    #[inline(always)]
    fn sweeps(&self, direction: Direction) -> &'a Sweeps {
        &self.tables.sweeps
            [usize::from(direction.is_diagonal() && direction.number().is_multiple_of(2))]
    }

    /// The steps that a sweep can take, up to the limit.
    #[inline(always)]
    fn sweep_length(&self, sweeps: &Sweeps, bit: u32, direction: Direction) -> u32 {
        match direction.step()[1] > 0 {
            true => (!sweeps.passable.ahead(bit) | 1 << self.sweep_limit).trailing_zeros(),
            false => {
                (!sweeps.passable.behind(bit - 1) | 1 << (63 - self.sweep_limit)).leading_zeros()
            }
        }
    }

    /// The most steps that any sweep from a cell takes.
    pub(super) fn longest_sweep(&self, node: u32) -> i32 {
        let ways =
            if self.has_diagonals { 0xf0 } else { Direction::UP.bit() | Direction::DOWN.bit() };
        let length =
            |way| self.sweep_length(self.sweeps(way), self.sweeps(way).axis.bit(node), way);
        Direction::among(ways).map(length).max().unwrap_or(0) as i32
    }

    #[inline(always)]
    fn run(&self, from: Place, direction: Direction, open: &mut impl FnMut(Place, Direction)) {
        let (lanes, way, bit) = self.lane(from, direction);
        if lanes.fruitful[way].get(bit) {
            open(self.walk(from, direction, lanes.run(way, bit)), direction);
        }
    }

    #[inline(always)]
    fn sweep(&self, from: Place, direction: Direction, open: &mut impl FnMut(Place, Direction)) {
        let sweeps = self.sweeps(direction);
        let bit = sweeps.axis.bit(from.node);
        let length = self.sweep_length(sweeps, bit, direction);
        let runs = match direction.is_diagonal() {
            true => direction.parts(),
            false => [Direction::LEFT, Direction::RIGHT],
        };
        self.runs_from_sweep(from, direction, runs[0], bit, length, open);
        self.runs_from_sweep(from, direction, runs[1], bit, length, open);
        if length == self.sweep_limit {
            open(self.walk(from, direction, length), direction);
        }
    }

    #[inline(always)]
    fn runs_from_sweep(
        &self,
        from: Place,
        sweep: Direction,
        run: Direction,
        bit: u32,
        length: u32,
        open: &mut impl FnMut(Place, Direction),
    ) {
        let plane = &self.sweeps(sweep).fruitful[run.number()];
        let goes_down = sweep.step()[1] > 0;
        let fruitful = match goes_down {
            true => plane.ahead(bit + 1) & ((1 << length) - 1),
            false => plane.behind(bit - 1) & !(u64::MAX >> length),
        };
        for place in ones(fruitful) {
            let turn = self.walk(from, sweep, if goes_down { place + 1 } else { 64 - place });
            open(self.walk(turn, run, self.run_length(turn, run)), run);
        }
    }

    /// The goal, if one of the `allowed` steps starts a sweep and a run that reach it.
    #[inline(always)]
    fn reach_goal(&self, from: Place, allowed: u8) -> Option<Place> {
        let [(sweep, sweep_steps), (run, run_steps)] =
            legs(from.cell, self.guide.goal, self.has_diagonals);
        if sweep_steps > self.sweep_limit
            || allowed & if sweep_steps > 0 { sweep } else { run }.bit() == 0
        {
            return None;
        }
        let sweeps = self.sweeps(sweep);
        if sweep_steps > 0
            && self.sweep_length(sweeps, sweeps.axis.bit(from.node), sweep) < sweep_steps
        {
            return None;
        }
        let turn = self.walk(from, sweep, sweep_steps);
        (run_steps == 0 || self.run_length(turn, run) >= run_steps)
            .then(|| self.walk(turn, run, run_steps))
    }
}

impl<'s, S: Costs> Problem<Arrivals<'s, S>> for Jumps<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, nodes: &Arrivals<S>, entry: Entry<u32>) -> bool {
        nodes.get(entry.node).0 == self.goal
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<u32>,
        frontier: &mut Frontier<
            '_,
            Arrivals<'s, S>,
            impl OpenList<u32>,
            impl Observer<Arrivals<'s, S>>,
        >,
    ) -> Result<(), Infallible> {
        let (node, arrival) = frontier.nodes.get(entry.node);
        let from = Place { node, cell: self.view.shape.cell(node), cost: entry.cost };
        let around = usize::from(self.view.around[node as usize]);
        let mut allowed = self.view.moves[around];
        if entry.cost > 0 {
            allowed &= self.pruning[arrival.number()][around];
        }

        // A closure can be told to inline only where it is an argument.
        let mut open = std::convert::identity(
            #[inline(always)]
            |to: Place, arrival: Direction| {
                if self.guide.has_landmarks() {
                    self.guide.prefetch::<FEW>(to.node);
                    prefetch(&self.view.around, to.node);
                }
                if let Some(node) = frontier.nodes.arrive(to.node, arrival, to.cost, entry.node) {
                    frontier.push(Entry {
                        priority: to.cost + self.guide.from(to.node, to.cell),
                        cost: to.cost,
                        node,
                    });
                }
            },
        );
        if let Some(goal) = self.reach_goal(from, allowed) {
            // No path from here is cheaper than the one that the heuristic promised.
            open(goal, Direction::UP);
            allowed = 0;
        }
        // Each arm is compiled for its own direction.
        for direction in Direction::among(allowed) {
            match (direction.number(), self.has_diagonals) {
                (0, true) => self.run(from, Direction::UP, &mut open),
                (0, false) => self.sweep(from, Direction::UP, &mut open),
                (1, _) => self.run(from, Direction::LEFT, &mut open),
                (2, true) => self.run(from, Direction::DOWN, &mut open),
                (2, false) => self.sweep(from, Direction::DOWN, &mut open),
                (3, _) => self.run(from, Direction::RIGHT, &mut open),
                (4, _) => self.sweep(from, Direction::new(4), &mut open),
                (5, _) => self.sweep(from, Direction::new(5), &mut open),
                (6, _) => self.sweep(from, Direction::new(6), &mut open),
                _ => self.sweep(from, Direction::new(7), &mut open),
            }
        }
        Ok(())
    }
}
