//! The general engine: A* in floats over the steps of any lattice, which serves every query.

use std::convert::Infallible;

use super::banded::Banded;
use super::estimate::Estimate;
use super::geometry::{Block, Position};
use super::run::{Effort, ceiling};
use super::step::{Course, LINK, MOST_STEPS, Rounding, SEAM, SOURCE, Sink, Step, Travel};
use super::targets::Targets;
use super::task::Task;
use super::trail::{Dense, Memory, Trail};
use super::{Distance, Lattice, Point, route};
use crate::search::best_first::{Entry, Frontier, NodeStore, Observer, OpenList, Problem};
use crate::search::heap::{Heap, Rank};
use crate::search::outcome::Ending;
use crate::search::plan::Plan;
use crate::{Algorithm, Reason};

/// Holds no fact about a map, and is reused without clearing.
pub(crate) type Scratch = Option<Box<Search<Dense>>>;

/// The successors of a node, for the best-first loop.
pub(super) struct Successors<'a, L: Lattice> {
    pub lattice: &'a L,
    pub travel: Travel<'a>,
    pub targets: &'a Targets<'a>,
    pub plan: &'a Plan,
    estimate: Estimate<'a, L::Distance>,
    rounding: Rounding,
    /// A successor that costs more is left out, and then `passed_highest_cost` is set.
    highest_cost: f64,
    passed_highest_cost: bool,
    improving: [Step; MOST_STEPS],
    /// Whether a way that ties takes over, if its step comes earlier in the order of directions.
    straightens: bool,
}

impl<'a, L: Lattice> Successors<'a, L> {
    pub(super) fn towards(lattice: &'a L, task: &'a Task, effort: &Effort<'a>) -> Self {
        let (plan, rounding) = (effort.plan, Rounding::below(lattice.cheapest_step()));
        let is_loose = plan.algorithm == Algorithm::Auto;
        let landmarks = effort.landmarks.filter(|_| is_loose);
        Self {
            estimate: Estimate::new(lattice, task, plan, rounding, landmarks),
            rounding,
            straightens: false,
            highest_cost: if is_loose { f64::INFINITY } else { ceiling(effort.options) },
            ..Self::everywhere(lattice, task.travel(), task.targets(), plan)
        }
    }

    /// For a search that has nothing to aim at, and sums true costs.
    pub(super) fn everywhere(
        lattice: &'a L,
        travel: Travel<'a>,
        targets: &'a Targets<'a>,
        plan: &'a Plan,
    ) -> Self {
        Self {
            lattice,
            travel,
            targets,
            plan,
            estimate: Estimate::zero(lattice),
            rounding: Rounding::NONE,
            highest_cost: f64::INFINITY,
            passed_highest_cost: false,
            improving: [Step::default(); MOST_STEPS],
            straightens: L::HEADINGS == 1 && lattice.has_tied_steps(),
        }
    }

    #[inline(always)]
    fn priority(&self, node: u32, cost: f64) -> f64 {
        self.plan.priority(cost, || self.estimate.from(self.lattice, node / L::HEADINGS))
    }

    /// Once an agent can stand in a cell facing any way for less, a heading there is of no use.
    #[inline(always)]
    fn is_outdone(&self, node: u32, cost: f64, trail: &Trail<impl Memory>) -> bool {
        let free = node - node % L::HEADINGS + L::HEADINGS - 1;
        L::HEADINGS > 1 && !self.travel.is_backwards && trail.memory.rank(free) < cost.rank()
    }

    #[inline(always)]
    fn offer<M: Memory<Cost = f64>>(
        &mut self,
        from: Entry<f64>,
        Step { node, cost, code }: Step,
        frontier: &mut Frontier<'_, Trail<M>, impl OpenList<f64>, impl Observer<Trail<M>>>,
    ) {
        let is_by_steps = self.plan.algorithm == Algorithm::Bfs;
        if is_by_steps && frontier.nodes.memory.cost(node).is_some() {
            return;
        }
        if cost > self.highest_cost {
            return self.passed_highest_cost = true;
        }
        // Its cost is kept, since an edit may take the cheaper way away.
        if self.plan.algorithm == Algorithm::Auto && self.is_outdone(node, cost, frontier.nodes) {
            frontier.nodes.improve(node, cost, (code, from.node));
            return;
        }
        frontier.offer(node, cost, (code, from.node), || match is_by_steps {
            true => from.priority + f64::from(node / L::HEADINGS != from.node / L::HEADINGS),
            false => self.priority(node, cost),
        });
    }
}

/// Keeps the steps that find a cheaper way. Which do is a toss-up, so no branch depends on it.
struct Improving<'a, M> {
    memory: &'a M,
    from: f64,
    rounding: Rounding,
    /// With the cost of the whole way.
    steps: &'a mut [Step; MOST_STEPS],
    count: usize,
}

impl<M: Memory> Sink for Improving<'_, M> {
    #[inline(always)]
    fn wants(&self, node: u32) -> bool {
        self.from.rank() < self.memory.rank(node)
    }

    #[inline(always)]
    fn take(&mut self, step: Step) {
        let cost = self.from + self.rounding.apply(step.cost);
        self.steps[self.count % MOST_STEPS] = Step { cost, ..step };
        self.count += usize::from(cost.to_bits() < self.memory.rank(step.node));
    }
}

impl<L: Lattice, M: Memory<Cost = f64>> Problem<Trail<M>> for Successors<'_, L> {
    type Error = Infallible;

    #[inline(always)]
    fn is_goal(&mut self, _: &Trail<M>, entry: Entry<f64>) -> bool {
        self.targets.contains(self.lattice.parts().geometry, entry.node / L::HEADINGS)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entry: Entry<f64>,
        frontier: &mut Frontier<'_, Trail<M>, impl OpenList<f64>, impl Observer<Trail<M>>>,
    ) -> Result<(), Infallible> {
        let (lattice, rounding, memory) = (self.lattice, self.rounding, &frontier.nodes.memory);
        if self.is_outdone(entry.node, entry.cost, frontier.nodes) {
            return Ok(());
        }
        if L::JUMPS {
            let parent = frontier.nodes.parent(entry.node);
            self.travel.course = Some(Course { parent, targets: self.targets, rounding });
        }
        let (travel, steps) = (self.travel, &mut self.improving);
        let mut found = Improving { memory, from: entry.cost, rounding, steps, count: 0 };
        lattice.steps(entry.node, &travel, &mut found);
        for index in 0..found.count {
            self.offer(entry, self.improving[index % MOST_STEPS], frontier);
        }
        if self.straightens {
            let memory = &mut frontier.nodes.memory;
            lattice.steps(entry.node, &travel, &mut |Step { node, cost, code }| {
                let is_tied =
                    cost + entry.cost > entry.cost && memory.cost(node) == Some(entry.cost + cost);
                if is_tied && (code + 1..SEAM).contains(&memory.code(node)) {
                    memory.set(node, entry.cost + cost, code);
                }
            });
        }
        lattice.links(entry.node, &travel, |node, cost| {
            let cost = entry.cost + rounding.apply(cost);
            self.offer(entry, Step { node, cost, code: LINK }, frontier);
        });
        Ok(())
    }
}

/// The state of a search between two expansions.
///
/// Under `auto` it is *loose*: it takes entries from `banded`, reopens nodes, and goes on past the
/// first goal. Any other algorithm takes them from `heap`, in the exact order that was asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search<M> {
    pub trail: Trail<M>,
    pub(super) banded: Banded,
    heap: Heap,
    is_loose: bool,
    best: Option<Entry<f64>>,
    passed_highest_cost: bool,
    /// Expansions since it began, or last followed an edit.
    work: u64,
}

impl<M: Memory<Cost = f64>> Search<M> {
    pub(super) fn clear<L: Lattice>(&mut self, lattice: &L, plan: &Plan) {
        self.is_loose = plan.algorithm == Algorithm::Auto;
        self.trail.clear(lattice.parts().geometry, lattice.offsets(), L::HEADINGS);
        self.trail.reopens = self.is_loose;
        self.banded.reset(lattice.parts().geometry, L::HEADINGS, lattice.cheap_step());
        self.heap = Heap::new(plan.tie_break);
        (self.best, self.passed_highest_cost, self.work) = (None, false, 0);
    }

    pub(super) fn begin<L: Lattice>(&mut self, successors: &Successors<L>, task: &Task) {
        self.clear(successors.lattice, successors.plan);
        let start = successors.lattice.parts().geometry.place(task.start);
        self.add_source(successors, start * L::HEADINGS + task.first_heading::<L>(), 0.0);
    }

    pub(super) fn add_source(
        &mut self,
        successors: &Successors<impl Lattice>,
        node: u32,
        cost: f64,
    ) {
        if self.trail.improve(node, cost, (SOURCE, node)) {
            self.open(successors, node, cost);
        }
    }

    fn open(&mut self, successors: &Successors<impl Lattice>, node: u32, cost: f64) {
        let entry = Entry { priority: successors.priority(node, cost), cost, node };
        if self.is_loose { self.banded.push(entry) } else { self.heap.push(entry) }
    }

    /// Goes on to a goal, or says why it found none. After a limit it can be called again.
    pub(super) fn advance<L: Lattice>(
        &mut self,
        successors: &mut Successors<L>,
        effort: &mut Effort,
    ) -> Result<u32, Reason> {
        if !self.is_loose {
            return self.in_order(successors, &mut (), effort);
        }
        self.banded.ceiling =
            self.best.map_or(ceiling(effort.options), |at| at.priority.next_down());
        self.loosely(successors, effort)
    }

    /// Hands out nothing above the ceiling that `banded` has.
    #[inline(never)]
    pub(super) fn loosely<L: Lattice>(
        &mut self,
        successors: &mut Successors<L>,
        Effort { options, expanded, check, .. }: &mut Effort,
    ) -> Result<u32, Reason> {
        /// Where many steps are smaller than a bucket, nodes keep reopening.
        const KEEPS_REOPENING: Reason = Reason::Memory;
        loop {
            let (before, work) = (*expanded, self.work);
            let is_wasteful = |count: u64, trail: &Trail<M>, open: &Banded| {
                work + count - before > 2 * trail.memory.most_reached() as u64 && !open.is_strict()
            };
            if is_wasteful(before, &self.trail, &self.banded) {
                self.banded.be_strict();
            }
            let mut frontier =
                Frontier { nodes: &mut self.trail, open: &mut self.banded, observer: &mut () };
            let Ok(ending) =
                frontier.settle(successors, options, expanded, &mut self.best, |at, count| {
                    is_wasteful(count, at.nodes, at.open)
                        .then_some(KEEPS_REOPENING)
                        .or(check(count))
                });
            self.work += *expanded - before;
            if ending != Err(KEEPS_REOPENING) {
                return ending.map(|goal| goal.node);
            }
        }
    }

    #[inline(never)]
    pub(super) fn in_order<L: Lattice>(
        &mut self,
        successors: &mut Successors<L>,
        observer: &mut impl Observer<Trail<M>>,
        Effort { options, expanded, check, .. }: &mut Effort,
    ) -> Result<u32, Reason> {
        // Where f is no bound on the cost, an entry above the maximum may still lead to a goal within it.
        let is_bound = is_optimal(successors.lattice, successors.plan);
        let ceiling = if is_bound { ceiling(options) } else { f64::INFINITY };
        let mut frontier = Frontier { nodes: &mut self.trail, open: &mut self.heap, observer };
        let Ok(ending) =
            frontier.finish(successors, ceiling, options, expanded, |_, count| check(count));
        self.passed_highest_cost |= successors.passed_highest_cost;
        match ending {
            Err(Reason::Disconnected) if self.passed_highest_cost => Err(Reason::MaxCost),
            ending => ending.map(|goal| goal.node),
        }
    }

    /// The route to the node that the search ended at.
    pub(super) fn conclude<L: Lattice>(
        &self,
        lattice: &L,
        task: &Task,
        goal: u32,
    ) -> Ending<L::Point> {
        let mut path = self.trail.back_from(lattice.parts().geometry, goal);
        path.reverse();
        if L::JUMPS || L::HEADINGS > 1 {
            path = without_loops(&path);
        }
        let path = Vec::from_iter(path.into_iter().map(L::Point::at));
        let cost = lattice.price(&path, task.first_heading::<L>(), &task.travel());
        Ok(route(path, cost.expect("a search takes only steps that are allowed")))
    }

    /// Follows edits, so that the search can go on to an answer for the map as it now is.
    pub(super) fn mend<L: Lattice>(&mut self, successors: &Successors<L>, edits: &[Block]) {
        let Successors { lattice, travel, rounding, .. } = *successors;
        let (open, mut touched) = (lattice.parts().open, Vec::new());
        for edit in edits {
            lattice.touched_by(edit, |at| touched.extend(at * L::HEADINGS..(at + 1) * L::HEADINGS));
        }
        let is_open = |node| {
            let place = node / L::HEADINGS;
            open.get(place) && !travel.overlay.is_some_and(|overlay| overlay.closes(place))
        };
        let steps = |node, is_against: bool, visit: &mut dyn FnMut(Step)| {
            Travel { is_backwards: travel.is_backwards != is_against, ..travel }
                .each(lattice, node, visit);
        };
        let again = self.trail.mend(touched, is_open, steps, |g, step| g + rounding.apply(step));
        self.banded.interrupt();
        (self.trail.reopens, self.work) = (true, 0);
        for node in again {
            self.trail.memory.cost(node).into_iter().for_each(|g| self.open(successors, node, g));
        }
    }

    /// Orders the open nodes anew, after the estimate or the targets may have changed.
    pub(super) fn reorder(&mut self, successors: &Successors<impl Lattice>, goals: &[u32]) {
        let mut entries = self.banded.drain();
        entries.extend(std::iter::from_fn(|| OpenList::<f64>::pop(&mut self.heap)));
        self.best = None;
        let is_current =
            |entry: &&Entry<f64>| self.trail.memory.cost(entry.node) == Some(entry.cost);
        let nodes = Vec::from_iter(entries.iter().filter(is_current).map(|entry| entry.node));
        for &node in nodes.iter().chain(goals) {
            self.trail.memory.cost(node).into_iter().for_each(|g| self.open(successors, node, g));
        }
    }
}

/// Whether the plan leads to a cheapest path.
pub(super) fn is_optimal(lattice: &impl Lattice, plan: &Plan) -> bool {
    !plan.has_fixed_order && plan.is_optimal(true)
        || plan.is_optimal(lattice.distance(plan.heuristic, Rounding::NONE).never_overestimates())
}

/// Jumps and headings close only some nodes of a cell, so a path that is not cheapest can cross itself.
pub(crate) fn without_loops(path: &[Position]) -> Vec<Position> {
    let last_visit: hashbrown::HashMap<_, _, foldhash::fast::FixedState> =
        path.iter().copied().zip(0..).collect();
    std::iter::successors(Some(path[0]), |at| path.get(last_visit[at] + 1).copied()).collect()
}
