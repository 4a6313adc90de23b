//! A fast search between two slices, and how it follows the edits that were made meanwhile.

use super::arrivals::{Arrival, NO_PARENT};
use super::jumps::{Jumps, LONGEST_SWEEP};
use super::store::{Costs, Touched};
use super::whole::{Method, Progress, Whole};
use crate::grid::Cell;
use crate::grid::direction::{Direction, legs};
use crate::grid::storage::shape::{Area, Shape};
use crate::grid::view::tolls::{Tolls, with_tolls};
use crate::grid::view::{Ground, View};
use crate::lattice::geometry::{Block, Geometry, Position};
use crate::lattice::run::Effort;
use crate::lattice::step::Step;
use crate::lattice::targets::Targets;
use crate::lattice::task::Task;
use crate::lattice::trail::Memory;
use crate::lattice::{self, Point};
use crate::search::outcome::Ending;

#[derive(Clone, Debug)]
pub(crate) struct Paused {
    method: Method,
    /// The cost that its numbers count as 1.
    unit: f64,
    ends: [Cell; 2],
    shape: Shape,
    has_diagonals: bool,
    progress: Progress<Touched>,
}

impl Paused {
    pub(super) fn new(
        ground: Ground,
        method: Method,
        task: &Task,
        effort: &Effort,
    ) -> Option<Self> {
        let view = ground.view;
        let mut paused = Self {
            method,
            unit: view.grant.counting.as_ref()?.unit,
            ends: [task.start, task.targets().only()?].map(Cell::at),
            shape: view.shape,
            has_diagonals: view.has_diagonals(),
            progress: Progress::default(),
        };
        paused.progress.costs.trail.clear(&view.geometry, &view.shape.offsets, 1);
        let whole = paused.whole(ground, effort)?;
        whole.begin(&mut paused.progress, &[view.shape.node(whole.start)])?;
        Some(paused)
    }

    /// `None` if the map no longer grants this method, or counts in another unit.
    fn whole<'a>(&self, ground: Ground<'a>, effort: &Effort<'a>) -> Option<Whole<'a>> {
        let grant = &ground.view.grant;
        let counting = grant.counting.as_ref().filter(|counting| counting.unit == self.unit)?;
        let is_granted = grant.sweeps || matches!(self.method, Method::Waves | Method::Neighbours);
        is_granted.then(|| Whole::new(ground, counting, self.method, self.ends, effort))
    }

    pub(super) fn resume(&mut self, ground: Ground, effort: &mut Effort) -> Option<Ending<Cell>> {
        self.whole(ground, effort)?.advance(&mut self.progress, effort)
    }

    /// `None` if the search has to begin again.
    pub(super) fn catch_up(
        &mut self,
        ground: Ground,
        edits: &[Block],
        task: &Task,
        effort: &Effort,
    ) -> Option<()> {
        let has_same_goal = task.targets().only() == Some(self.ends[1].position());
        let whole = self.whole(ground, effort).filter(|_| has_same_goal)?;
        let touched =
            Vec::from_iter(edits.iter().map(|edit| ground.view.touched_by(Area::of(edit))));
        let opened = match self.method {
            Method::Jumps => self.mend_jumps(&whole, &touched),
            _ => self.mend_steps(&whole, &touched),
        };
        whole.open(&mut self.progress, opened.into_iter())
    }

    /// Gives what is then open, as [`Whole::open`] takes it.
    fn mend_steps(&mut self, whole: &Whole, touched: &[Area]) -> Vec<(u32, u32, u32)> {
        let (Progress { costs, ring, .. }, view) = (&mut self.progress, whole.ground.view);
        let (shape, lengths) = (&view.shape, whole.counting.steps.by_direction());
        let steps = |place, is_against, visit: &mut dyn FnMut(Step)| {
            for way in Direction::among(view.moves_from(place)) {
                let node = shape.neighbour(place, way);
                let [from, to] = if is_against { [node, place] } else { [place, node] };
                let toll = with_tolls!(whole.ground, tolls => tolls.between(from, to));
                visit(Step { node, cost: (lengths[way.number()] * toll).into(), code: 0 });
            }
        };
        let touched = touched.iter().flat_map(|area| area.cells()).map(|cell| shape.node(cell));
        let is_open = |node| view.open.get(node);
        let mut nodes =
            costs.trail.mend(touched.collect(), is_open, steps, |g, step| g + step as u32);
        let spread = if self.method == Method::Canonical { 8 } else { 1 };
        let open = ring.drain().into_iter().filter(|it| costs.cost(it.node / spread) == it.cost);
        nodes.extend(open.map(|entry| entry.node / spread).chain([shape.node(self.ends[1])]));
        nodes.sort_unstable();
        nodes.dedup();
        let memory = &costs.trail.memory;
        let entry = |node| {
            Some((node * spread + u32::from(memory.code(node)) % spread, node, memory.cost(node)?))
        };
        nodes.into_iter().filter_map(entry).collect()
    }

    /// Drops each arrival whose way is blocked. Those that had jumped to its cell are expanded again,
    /// and so are those whose jumps could meet an edit.
    fn mend_jumps(&mut self, whole: &Whole, touched: &[Area]) -> Vec<(u32, u32, u32)> {
        let (Progress { costs, arrivals, ring, .. }, view) =
            (&mut self.progress, whole.ground.view);
        let (shape, mut again) =
            (&view.shape, Vec::from_iter(ring.drain().iter().map(|it| it.node)));
        for (number, arrival) in
            arrivals.iter().enumerate().filter(|(_, it)| it.parent != NO_PARENT)
        {
            let (node, parent) = (arrival.node(), arrival.parent as usize);
            let ends = [arrivals[parent].node(), node].map(|node| shape.cell(node));
            let is_near =
                || touched.iter().any(|area| area.overlaps(Area::spanning(ends[0], ends[1])));
            if costs.arrival_costs[parent] == u32::MAX || is_near() && !is_clear(view, ends) {
                let cost = std::mem::replace(&mut costs.arrival_costs[number], u32::MAX);
                if cost == costs.cost(node) && cost != u32::MAX {
                    costs.trail.memory.forget(node);
                }
            }
        }
        let jumps = arrivals.iter().skip(1).map(|arrival| (arrival.parent, arrival.node()));
        let lost =
            jumps.chain(costs.declined.iter().copied()).filter(|it| costs.cost(it.1) == u32::MAX);
        again.extend(lost.map(|(from, _)| from));

        let lanes = Vec::from_iter(touched.iter().flat_map(|&area| lanes_into(view, area)));
        let jumps = Jumps::new(view, whole.counting.steps, whole.start, whole.guide);
        let meets = |cell, reach| {
            let swept = Area::spanning(cell, cell).grown(reach, reach, shape);
            lanes.iter().any(|lane| lane.overlaps(swept))
        };
        for (arrival, number) in arrivals.iter().zip(0..) {
            let cell = shape.cell(arrival.node());
            if cell == self.ends[1]
                || meets(cell, LONGEST_SWEEP as i32)
                    && meets(cell, jumps.longest_sweep(arrival.node()))
            {
                again.push(number);
            }
        }
        again.sort_unstable();
        again.dedup();
        let entry = |number: u32| {
            (number, arrivals[number as usize].node(), costs.arrival_costs[number as usize])
        };
        again
            .into_iter()
            .map(entry)
            .filter(|&(_, node, cost)| cost != u32::MAX && cost == costs.cost(node))
            .collect()
    }
}

/// Whether each step of the jump between two cells is allowed.
fn is_clear(view: &View, [from, to]: [Cell; 2]) -> bool {
    let legs = legs(from, to, view.has_diagonals()).into_iter();
    let mut steps = legs.flat_map(|(way, steps)| std::iter::repeat_n(way, steps as usize));
    let step = |node, way: Direction| {
        (view.moves_from(node) & way.bit() != 0).then(|| view.shape.neighbour(node, way))
    };
    steps.try_fold(view.shape.node(from), step).is_some()
}

/// An area as far as its rows are open, and as far as its columns are: where a run into it can start.
fn lanes_into(view: &View, area: Area) -> [Area; 2] {
    let mut lanes = [area; 2];
    let mut extend = |axis: usize, from: Cell, way: Direction| {
        let steps = (1..).take_while(|&steps| view.is_open(way.walk(from, steps))).count();
        lanes[axis] = lanes[axis].including(way.walk(from, steps as i32));
    };
    for y in area.rows() {
        extend(0, Cell::new(area.first.x, y), Direction::LEFT);
        extend(0, Cell::new(area.last.x, y), Direction::RIGHT);
    }
    for x in area.columns() {
        extend(1, Cell::new(x, area.first.y), Direction::UP);
        extend(1, Cell::new(x, area.last.y), Direction::DOWN);
    }
    lanes
}

impl lattice::Paused for Paused {
    fn best_path(&self, geometry: &Geometry, targets: &Targets) -> Option<Vec<Position>> {
        let Progress { costs, arrivals, .. } = &self.progress;
        if self.method != Method::Jumps {
            return costs.trail.path_towards(geometry, &targets.blocks(geometry));
        }
        let gap =
            |number: usize| self.shape.cell(arrivals[number].node()).squared_gap(self.ends[1]);
        let whole = (0..arrivals.len()).filter(|&number| costs.arrival_costs[number] != u32::MAX);
        let nearest = whole.min_by_key(|&number| (gap(number), costs.arrival_costs[number]))?;
        let (path, _) = Arrival::path(arrivals, &self.shape, nearest as u32, self.has_diagonals);
        Some(path.into_iter().map(Cell::position).collect())
    }
}
