//! The successors that serve every query: any costs, goals, order and cells to avoid, in floats.

use std::convert::Infallible;

use super::{Plan, Route};
use crate::grid::Cell;
use crate::grid::cells::Cells;
use crate::grid::direction::Direction;
use crate::grid::jump::pruning;
use crate::grid::shape::Shape;
use crate::grid::task::Task;
use crate::grid::view::View;
use crate::search::best_first::{Entry, Frontier, NodeStore, Observer, OpenList, Problem};
use crate::search::flat_store::WideStore;
use crate::search::sparse_store::SparseStore;
use crate::{Algorithm, Options, Reason};

/// How a cell was reached from its parent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Way {
    pub direction: Direction,
    pub steps: u16,
}

/// A node store from which a path can be read. The cells whose cost is 0 are the sources.
pub(crate) trait Trail: NodeStore<Cost = f64> {
    fn link_for(way: Way) -> Self::Link;
    fn way_to(&self, node: u32) -> Option<(f64, Way)>;

    /// The cells from one that was reached back to its source, both included.
    fn back_from(&self, shape: &Shape, end: Cell) -> Vec<Cell> {
        let mut path = vec![end];
        let mut cell = end;
        while let Some((_, way)) = self.way_to(shape.node(cell)).filter(|&(cost, _)| cost > 0.0) {
            path.extend((1..=way.steps).map(|steps| way.direction.walk(cell, -i32::from(steps))));
            cell = path[path.len() - 1];
        }
        path
    }
}

/// Nine bytes for each cell of the map; it has no room for jumps.
pub(crate) type DenseTrail = WideStore<f64, u8>;
pub(crate) type SparseTrail = SparseStore<Way>;

impl Trail for DenseTrail {
    #[inline(always)]
    fn link_for(way: Way) -> u8 {
        way.direction.number() as u8
    }

    #[inline]
    fn way_to(&self, node: u32) -> Option<(f64, Way)> {
        Some((
            self.cost(node)?,
            Way { direction: Direction::new(self.link(node).into()), steps: 1 },
        ))
    }
}

impl Trail for SparseTrail {
    #[inline(always)]
    fn link_for(way: Way) -> Way {
        way
    }

    #[inline]
    fn way_to(&self, node: u32) -> Option<(f64, Way)> {
        self.get(node)
    }
}

pub(crate) struct General<'a> {
    pub cells: &'a Cells,
    pub view: &'a View,
    pub plan: &'a Plan,
    pub task: &'a Task<'a>,
    /// Steps are charged as if taken towards the source.
    pub is_backwards: bool,
    highest_cost: f64,
    /// Whether a successor was left out for its cost.
    pub passed_highest_cost: bool,
}

impl<'a> General<'a> {
    pub(crate) fn new(
        cells: &'a Cells,
        view: &'a View,
        plan: &'a Plan,
        task: &'a Task<'a>,
        options: &Options,
    ) -> Self {
        let highest_cost = super::ceiling(options);
        Self {
            cells,
            view,
            plan,
            task,
            is_backwards: false,
            highest_cost,
            passed_highest_cost: false,
        }
    }

    /// No entry above this priority leads to a goal within the maximum cost.
    pub(crate) fn ceiling(&self) -> f64 {
        if self.plan.is_optimal { self.highest_cost } else { f64::INFINITY }
    }

    #[inline(always)]
    pub(crate) fn priority(&self, cell: Cell, cost: f64) -> f64 {
        let [for_cost, for_estimate] = self.plan.weights;
        for_cost * cost + for_estimate * self.plan.estimate.to(self.task.targets.areas(), cell)
    }

    pub(crate) fn open_source<Nodes: Trail>(
        &self,
        source: Cell,
        frontier: &mut Frontier<'_, Nodes, impl OpenList<f64>, impl Observer<Nodes>>,
    ) {
        let (node, link) = (self.view.shape.node(source), Nodes::link_for(Way::default()));
        frontier.offer(node, 0.0, link, || self.priority(source, 0.0));
    }

    /// The route to the goal that the loop ended at, or why it found none.
    pub(crate) fn conclude(
        &self,
        nodes: &impl Trail,
        ending: Result<Entry<f64>, Reason>,
    ) -> Result<Route, Reason> {
        match ending {
            Ok(goal) => Ok(self.route_to(nodes, goal.node)),
            Err(Reason::Disconnected) if self.passed_highest_cost => Err(Reason::MaxCost),
            Err(reason) => Err(reason),
        }
    }

    pub(crate) fn route_to(&self, nodes: &impl Trail, node: u32) -> Route {
        let mut path = nodes.back_from(&self.view.shape, self.view.shape.cell(node));
        path.reverse();
        if self.plan.algorithm == Algorithm::Jps && !self.plan.is_optimal {
            path = without_loops(&path);
        }
        Route { cost: self.view.cost_of(self.cells, &path), path }
    }

    /// The steps to the next jump point or goal in a direction, taken one cell at a time.
    fn jump(&self, mut node: u32, direction: Direction) -> Option<u16> {
        let (view, task) = (self.view, self.task);
        let worth_trying = &pruning(view.rules.get_diagonal())[direction.number()];
        let natural = worth_trying[usize::from(u8::MAX)];
        let mut steps = 0;
        while task.moves_from(view, node) & direction.bit() != 0 {
            (node, steps) = (view.shape.neighbour(node, direction), steps + 1);
            let around = usize::from(task.around(view, node));
            let mut runs = Direction::among(natural & !direction.bit());
            if task.targets.contains(&view.shape, node)
                || worth_trying[around] & view.moves[around] & !natural != 0
                || runs.any(|run| self.jump(node, run).is_some())
            {
                return Some(steps);
            }
        }
        None
    }
}

/// Jumps close only the cells at their ends, so a path that is not cheapest can cross itself.
fn without_loops(path: &[Cell]) -> Vec<Cell> {
    let last_visit: std::collections::HashMap<Cell, usize> =
        path.iter().copied().zip(0..).collect();
    std::iter::successors(Some(path[0]), |cell| path.get(last_visit[cell] + 1).copied()).collect()
}

impl<Nodes: Trail> Problem<Nodes> for General<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Nodes, entry: Entry<f64>) -> bool {
        self.task.targets.contains(&self.view.shape, entry.node)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<f64>,
        frontier: &mut Frontier<'_, Nodes, impl OpenList<f64>, impl Observer<Nodes>>,
    ) -> Result<(), Infallible> {
        let (view, from, algorithm) = (self.view, entry.node, self.plan.algorithm);
        let around = usize::from(self.task.around(view, from));
        let mut moves = view.moves[around];
        if algorithm == Algorithm::Jps
            && let Some((_, way)) = frontier.nodes.way_to(from).filter(|_| entry.cost > 0.0)
        {
            moves &= pruning(view.rules.get_diagonal())[way.direction.number()][around];
        }
        let cell = view.shape.cell(from);
        for direction in Direction::among(moves) {
            let steps =
                if algorithm == Algorithm::Jps { self.jump(from, direction) } else { Some(1) };
            let Some(steps) = steps else { continue };
            let next = direction.walk(cell, steps.into());
            let node = view.shape.node(next);
            if algorithm == Algorithm::Bfs && frontier.nodes.way_to(node).is_some() {
                continue;
            }
            let (left, entered) = if self.is_backwards { (node, from) } else { (from, node) };
            let length = view.lengths[usize::from(direction.is_diagonal())];
            let step = self.plan.rounding.apply(length * view.toll(self.cells, left, entered));
            let cost = entry.cost + step * f64::from(steps);
            if cost > self.highest_cost {
                self.passed_highest_cost = true;
                continue;
            }
            frontier.offer(
                node,
                cost,
                Nodes::link_for(Way { direction, steps }),
                || match algorithm {
                    Algorithm::Bfs => entry.priority + 1.0,
                    _ => self.priority(next, cost),
                },
            );
        }
        Ok(())
    }
}
