//! Shows a search to an observer, in the true costs and not in the rounded ones that order it.

use hashbrown::HashMap;

use super::Plan;
use super::general::{General, SparseTrail, Trail};
use super::metric::{Estimate, Rounding};
use crate::grid::Cell;
use crate::grid::cells::Cells;
use crate::grid::shape::Area;
use crate::grid::view::View;
use crate::search::best_first::{Entry, Observer};
use crate::{Algorithm, Expansion, Successor};

pub(crate) type Listener<'a> = dyn FnMut(&Expansion<Cell>) + 'a;

pub(super) struct Tracer<'a, 'l> {
    cells: &'a Cells,
    view: &'a View,
    plan: &'a Plan,
    areas: &'a [Area],
    estimate: Estimate,
    /// For each open cell, what its straight and its diagonal steps have paid for terrain.
    tolls: HashMap<u32, [f64; 2], foldhash::fast::FixedState>,
    /// Held until its successors are known.
    current: Option<(Expansion<Cell>, [f64; 2])>,
    listener: &'a mut Listener<'l>,
}

impl<'a, 'l> Tracer<'a, 'l> {
    pub(super) fn new(general: &General<'a>, listener: &'a mut Listener<'l>) -> Self {
        let General { cells, view, plan, task, .. } = *general;
        let estimate = Estimate::new(view, plan.heuristic, Rounding::NONE).unwrap_or(plan.estimate);
        let areas = task.targets.areas();
        Self {
            cells,
            view,
            plan,
            areas,
            estimate,
            tolls: HashMap::default(),
            current: None,
            listener,
        }
    }

    pub(super) fn flush(&mut self) {
        if let Some((expansion, _)) = self.current.take() {
            (self.listener)(&expansion);
        }
    }

    fn describe(&self, entry: Entry<f64>, tolls: [f64; 2]) -> Successor<Cell> {
        let state = self.view.shape.cell(entry.node);
        let g = tolls[0] * self.view.lengths[0] + tolls[1] * self.view.lengths[1];
        let h = self.estimate.to(self.areas, state);
        let f = match self.plan.algorithm {
            Algorithm::Bfs => entry.priority,
            _ => self.plan.weights[0] * g + self.plan.weights[1] * h,
        };
        Successor { state, g, h, f }
    }
}

impl Observer<SparseTrail> for Tracer<'_, '_> {
    fn expanded(&mut self, nodes: &SparseTrail, entry: Entry<f64>) {
        self.flush();
        let tolls = self.tolls.remove(&entry.node).unwrap_or_default();
        let Successor { state, g, h, f } = self.describe(entry, tolls);
        let way = nodes.way_to(entry.node).filter(|_| entry.cost > 0.0);
        let parent = way.map(|(_, way)| way.direction.walk(state, -i32::from(way.steps)));
        self.current = Some((Expansion { state, g, h, f, parent, generated: Vec::new() }, tolls));
    }

    fn generated(&mut self, nodes: &SparseTrail, entry: Entry<f64>) {
        let (Some((_, way)), Some((mut parent, inherited))) =
            (nodes.way_to(entry.node), self.current.take())
        else {
            return;
        };
        let toll = self.view.toll(self.cells, self.view.shape.node(parent.state), entry.node);
        let mut tolls = inherited;
        tolls[usize::from(way.direction.is_diagonal())] += toll * f64::from(way.steps);
        self.tolls.insert(entry.node, tolls);
        parent.generated.push(self.describe(entry, tolls));
        self.current = Some((parent, inherited));
    }
}
