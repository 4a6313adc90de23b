//! Describes a search to a tracer, in the true costs and not in the rounded ones that order it.

use hashbrown::HashMap;

use super::estimate::Estimate;
use super::step::{Course, Rounding, Step, Travel};
use super::task::Task;
use super::trail::{Paged, Trail};
use super::{Lattice, Point};
use crate::search::best_first::Entry;
use crate::search::plan::Plan;
use crate::search::tracer::Describe;
use crate::{Algorithm, Successor};

pub(super) struct Description<'a, L: Lattice> {
    lattice: &'a L,
    task: &'a Task<'a>,
    plan: &'a Plan,
    estimate: Estimate<'a, L::Distance>,
    /// Each node's g as a sum and what rounding took from it, so that equal ways show equal costs.
    costs: HashMap<u32, [f64; 2], foldhash::fast::FixedState>,
    /// The node whose steps were asked for last, and those steps.
    steps: (Option<u32>, Vec<Step>),
}

impl<'a, L: Lattice> Description<'a, L> {
    pub(super) fn new(lattice: &'a L, task: &'a Task, plan: &'a Plan) -> Self {
        let estimate = Estimate::new(lattice, task, plan, Rounding::NONE, None);
        Self { lattice, task, plan, estimate, costs: HashMap::default(), steps: (None, Vec::new()) }
    }

    /// Takes note of the way that a node has just been opened by.
    fn step(&mut self, trail: &Trail<Paged<f64>>, parent: u32, node: u32) {
        if self.steps.0.replace(parent) != Some(parent) {
            let (targets, steps) = (self.task.targets(), &mut self.steps.1);
            let course = Course { parent: trail.parent(parent), targets, rounding: Rounding::NONE };
            steps.clear();
            let travel = Travel { course: Some(course), ..self.task.travel() };
            travel.each(self.lattice, parent, |step| steps.push(step));
        }
        let steps = self.steps.1.iter().filter(|step| step.node == node);
        let step = steps.map(|step| step.cost).fold(f64::INFINITY, f64::min);
        let [before, lost] = self.costs.get(&parent).copied().unwrap_or_default();
        let sum = before + step;
        self.costs.insert(node, [sum, lost + (before.min(step) - (sum - before.max(step)))]);
    }
}

impl<L: Lattice> Describe<Trail<Paged<f64>>> for Description<'_, L> {
    type State = L::Point;

    fn scores(&mut self, trail: &Trail<Paged<f64>>, entry: Entry<f64>) -> Successor<L::Point> {
        if let Some(parent) = trail.parent(entry.node) {
            self.step(trail, parent, entry.node);
        }
        let place = entry.node / L::HEADINGS;
        let g = self.costs.get(&entry.node).map_or(0.0, |[sum, lost]| sum + lost);
        let h = self.estimate.from(self.lattice, place);
        let f = match self.plan.algorithm {
            Algorithm::Bfs => entry.priority,
            _ => self.plan.priority(g, || h),
        };
        Successor { state: L::Point::at(self.lattice.position(place)), g, h, f }
    }

    fn parent(&self, trail: &Trail<Paged<f64>>, entry: Entry<f64>) -> Option<L::Point> {
        trail.parent(entry.node).map(|node| L::Point::at(self.lattice.position(node / L::HEADINGS)))
    }
}
