//! The cost of every cell, from or to the nearest of some points: built in slices, and repaired.

use super::Lattice;
use super::geometry::{Geometry, Position};
use super::history::{History, Stamp};
use super::overlay::Overlay;
use super::pages::Pages;
use super::run::{Effort, ceiling};
use super::search::{Search, Successors};
use super::step::Travel;
use super::targets::Targets;
use super::trail::{Dense, Memory, Paged};
use crate::search::best_first::CHECK_EVERY;
use crate::search::outcome::is_at_most;
use crate::{Error, ErrorKind, Options, Reason};

/// A field that can cover no more than one cell in this many takes memory only for those.
const CELLS_PER_PAGED: f64 = 16.0;
const NO_TARGETS: &Targets = &Targets::Many(Vec::new());

/// Each place with its starting value, in order.
pub(crate) type Points = Vec<(u32, f64)>;

/// The places of some goals, each once and at its lowest value, and the number of the goal of each.
pub(crate) fn points_of<'g>(
    geometry: &Geometry,
    goals: impl Iterator<Item = Result<(Targets<'g>, f64), Error>>,
) -> Result<(Points, Vec<usize>), Error> {
    let mut points = Vec::new();
    for (owner, goal) in goals.enumerate() {
        let (targets, value) = goal?;
        if value.is_nan() || value.abs() > 1e90 {
            return Err(Error::invalid(format!(
                "a starting value is {value}; it must be within ±1e90"
            )));
        }
        points.extend(
            targets.spans(geometry).into_iter().flatten().map(|place| ((place, value), owner)),
        );
    }
    points.sort_by(|(one, _), (other, _)| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    points.dedup_by_key(|((place, _), _)| *place);
    Ok(points.into_iter().unzip())
}

/// What a field is asked for.
#[derive(Clone, Debug)]
pub(crate) struct Wish {
    pub points: Points,
    pub leads_to_points: bool,
    /// The search may stop once these places have their costs.
    pub until: Option<Vec<u32>>,
    pub overlay: Option<Overlay>,
    /// The maximum cost and the monitor count.
    pub options: Options,
    /// Whether it will be given up after a few cells.
    pub is_small: bool,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub wish: Wish,
    pub geometry: Geometry,
    stamp: Stamp,
    headings: u32,
    /// The search counts from this value, so that none of its costs is negative.
    base: f64,
    /// Its costs up to here are final.
    settled: f64,
    is_complete: bool,
    pub expanded: u64,
    store: Store,
}

#[derive(Clone)]
enum Store {
    Dense(Box<Search<Dense>>),
    Paged(Box<Search<Paged<f64>>>),
}

macro_rules! in_either_store {
    ($store:expr, $search:ident => $body:expr) => {
        match $store {
            Store::Dense($search) => $body,
            Store::Paged($search) => $body,
        }
    };
}

impl Field {
    /// A field in which no cell has a cost yet.
    pub(crate) fn new<L: Lattice>(lattice: &L, mut wish: Wish) -> Result<Self, Error> {
        wish.options.validate()?;
        let origins = wish.points.iter().map(|&(place, _)| place);
        wish.overlay
            .iter_mut()
            .for_each(|overlay| overlay.start_at(origins.clone(), wish.leads_to_points));
        let (parts, count) = (lattice.parts(), wish.points.len() as f64);
        let base = wish.points.iter().map(|&(_, value)| value).reduce(f64::min).unwrap_or(0.0);
        let side = 2.0 * (wish.options.max_cost - base) / lattice.cheapest_step() + 1.0;
        let most = side.powi(parts.geometry.axes as i32) * count;
        let mut field = Self {
            geometry: *parts.geometry,
            stamp: parts.history.now(),
            headings: L::HEADINGS,
            base,
            settled: -1.0,
            is_complete: false,
            expanded: 0,
            store: match wish.is_small || most * CELLS_PER_PAGED <= parts.geometry.cells() as f64 {
                true => Store::Paged(Box::default()),
                false => Store::Dense(Box::default()),
            },
            wish,
        };
        field.follow(lattice, None)?;
        Ok(field)
    }

    /// Follows the edits since the last slice. What they touched has no cost until the field resumes.
    /// With other `points` than before, it starts again.
    pub(crate) fn catch_up(
        &mut self,
        lattice: &impl Lattice,
        points: Option<Points>,
    ) -> Result<(), Error> {
        let history = lattice.parts().history;
        if self.stamp == history.now() {
            return Ok(());
        }
        let edits = history.since(self.stamp)?;
        let Some(points) = points.filter(|points| *points != self.wish.points) else {
            return self.follow(lattice, edits.as_deref());
        };
        *self = Self {
            expanded: self.expanded,
            ..Self::new(lattice, Wish { points, ..self.wish.clone() })?
        };
        Ok(())
    }

    /// Whether this is the field's map, with edits that it has not followed.
    pub(crate) fn is_behind(&self, history: &History) -> bool {
        self.stamp != history.now() && history.since(self.stamp).is_ok()
    }

    /// Starts again where the edits are not known.
    fn follow<L: Lattice>(
        &mut self,
        lattice: &L,
        edits: Option<&[super::geometry::Block]>,
    ) -> Result<(), Error> {
        let (parts, plan, wish) =
            (lattice.parts(), lattice.plan(&Options::new(), false)?, &self.wish);
        let successors = Successors::everywhere(lattice, wish.travel(), NO_TARGETS, &plan);
        in_either_store!(&mut self.store, search => {
            match edits {
                Some(edits) => search.mend(&successors, edits),
                None => search.clear(lattice, &plan),
            }
            for &(place, value) in wish.points.iter().filter(|&&(at, _)| wish.is_open(lattice, at)) {
                // An agent may arrive with any heading, and set off with any.
                let first = if wish.leads_to_points { 0 } else { L::HEADINGS - 1 };
                for heading in first..L::HEADINGS {
                    search.add_source(&successors, place * L::HEADINGS + heading, value - self.base);
                }
            }
        });
        (self.stamp, self.geometry, self.headings) =
            (parts.history.now(), *parts.geometry, L::HEADINGS);
        (self.settled, self.is_complete) = (-1.0, false);
        Ok(())
    }

    pub(crate) fn check(&self, history: &History) -> Result<(), Error> {
        history.check(self.stamp, "the field was made or last caught up")
    }

    pub(crate) fn is_current(&self, history: &History) -> bool {
        self.is_complete && self.stamp == history.now()
    }

    /// Expands at most so many more nodes, and says whether the field is then complete.
    pub(crate) fn resume<L: Lattice>(
        &mut self,
        lattice: &L,
        expansions: u64,
    ) -> Result<bool, Error> {
        let (plan, cells) = (lattice.plan(&Options::new(), false)?, self.geometry.cells());
        let (first, pause) = (self.expanded, self.expanded.saturating_add(expansions));
        let highest =
            ceiling(&Options::new().max_cost((self.wish.options.max_cost - self.base).max(0.0)));
        let units = self.wish.reachable_units(lattice);
        // Looking at every unit must cost little beside the expansions in between.
        let stride = CHECK_EVERY.max(4 * units.as_ref().map_or(0, Vec::len) as u64);
        while !self.is_complete && self.expanded < pause {
            self.wish.options.monitor.report(
                "searching",
                (self.expanded - first).min(cells),
                cells,
            )?;
            let limit = highest.min(self.dearest(units.as_deref()));
            let slice = Options::new().max_expansions(pause.min(self.expanded + stride));
            let mut effort = Effort { expanded: self.expanded, ..Effort::new(&slice, &plan) };
            let successors =
                &mut Successors::everywhere(lattice, self.wish.travel(), NO_TARGETS, &plan);
            let (ending, floor) = in_either_store!(&mut self.store, search => {
                search.banded.ceiling = limit;
                (search.loosely(successors, &mut effort), search.banded.floor())
            });
            (self.expanded, self.is_complete) = (effort.expanded, ending != Err(Reason::Budget));
            // With the final costs of the units, so that what is covered does not depend on the slices.
            self.settled = if self.is_complete { self.dearest(units.as_deref()) } else { floor };
            if ending == Err(Reason::Cancelled) {
                return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
            }
        }
        Ok(self.is_complete)
    }

    /// The most that the way to any of the units is known to cost.
    fn dearest(&self, units: Option<&[u32]>) -> f64 {
        let cost = |&place: &u32| self.node_at(place).map_or(f64::INFINITY, |(_, cost)| cost);
        units.map_or(f64::INFINITY, |units| units.iter().map(cost).fold(0.0, f64::max))
    }

    #[inline]
    fn node_at(&self, place: u32) -> Option<(u32, f64)> {
        in_either_store!(&self.store, search => match self.wish.leads_to_points {
            true => {
                let free = (place + 1) * self.headings - 1;
                Memory::cost(&search.trail.memory, free).map(|cost| (free, cost))
            }
            false => search.trail.best_at(place),
        })
    }

    /// A cell's node and cost, if it has a final one within the maximum.
    #[inline]
    fn way(&self, position: Position) -> Option<(u32, f64)> {
        let place = self.geometry.contains(position).then(|| self.geometry.place(position))?;
        let (node, cost) = self.node_at(place).filter(|&(_, cost)| cost <= self.settled)?;
        Some((node, cost + self.base))
            .filter(|&(_, cost)| is_at_most(cost, self.wish.options.max_cost))
    }

    #[inline]
    pub(crate) fn cost(&self, position: Position) -> Option<f64> {
        self.way(position).map(|(_, cost)| cost)
    }

    /// The cell that is one step nearer to the point.
    #[inline]
    pub(crate) fn next_step(&self, position: Position) -> Option<Position> {
        let (first, _) = self.way(position)?;
        let parent =
            |&node: &u32| in_either_store!(&self.store, search => search.trail.parent(node));
        let mut places =
            std::iter::successors(Some(first), parent).map(|node| node / self.headings);
        places
            .find(|&place| place != first / self.headings)
            .map(|place| self.geometry.position(place))
    }

    /// The cells that one step leads on to, each with the cost of the whole way through it, in order.
    pub(crate) fn steps<L: Lattice>(
        &self,
        lattice: &L,
        position: Position,
    ) -> Vec<(Position, f64)> {
        let Some((node, _)) = self.way(position) else { return Vec::new() };
        let (mut steps, leads) = (Vec::new(), self.wish.leads_to_points);
        let travel = Travel { is_backwards: !leads, ..self.wish.travel() };
        travel.each(lattice, node, |step| {
            let onward = in_either_store!(&self.store, search => Memory::cost(&search.trail.memory, step.node));
            let next = self.geometry.position(step.node / L::HEADINGS);
            if next != position && self.way(next).is_some() {
                steps.extend(onward.map(|cost| (next, self.base + cost + step.cost)));
            }
        });
        let best = self.next_step(position);
        steps.sort_by(|one, other| {
            (Some(one.0) != best).cmp(&(Some(other.0) != best)).then(one.1.total_cmp(&other.1))
        });
        let mut seen = hashbrown::HashSet::with_hasher(foldhash::fast::FixedState::default());
        steps.retain(|step| seen.insert(step.0));
        steps
    }

    /// Where [`source`](Self::source) can remember each node's answer, plus 1.
    pub(crate) fn blank_sources(&self) -> Pages<[u32; 32]> {
        Pages::new((self.geometry.places * self.headings as usize).div_ceil(32))
    }

    /// The index of the point at which a cell's way ends.
    pub(crate) fn source(
        &self,
        position: Position,
        known: Option<&mut Pages<[u32; 32]>>,
    ) -> Option<usize> {
        let (first, _) = self.way(position)?;
        let recall =
            |node: u32| known.as_ref()?.get(node as usize / 32)[node as usize % 32].checked_sub(1);
        let parent = |&node: &u32| {
            in_either_store!(&self.store, search => search.trail.parent(node))
                .filter(|_| recall(node).is_none())
        };
        let way = Vec::from_iter(std::iter::successors(Some(first), parent));
        let end = way[way.len() - 1];
        let index = match recall(end) {
            Some(index) => index as usize,
            None => self
                .wish
                .points
                .binary_search_by_key(&(end / self.headings), |point| point.0)
                .ok()?,
        };
        if let Some(known) = known {
            way.iter().for_each(|&node| {
                known.get_mut(node as usize / 32)[node as usize % 32] = index as u32 + 1
            });
        }
        Some(index)
    }

    /// In the direction of travel.
    pub(crate) fn path(&self, position: Position) -> Option<Vec<Position>> {
        let (node, _) = self.way(position)?;
        let mut path =
            in_either_store!(&self.store, search => search.trail.back_from(&self.geometry, node));
        if !self.wish.leads_to_points {
            path.reverse();
        }
        Some(path)
    }

    /// Each cell that has a cost, with that cost, row by row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Position, f64)> + '_ {
        let (all, few) = match &self.store {
            Store::Dense(_) => (Some(self.geometry.spans(self.geometry.whole()).flatten()), None),
            Store::Paged(search) => (None, Some(search.trail.places())),
        };
        let places = all.into_iter().flatten().chain(few.into_iter().flatten());
        let positions = places.map(|place| self.geometry.position(place));
        positions.filter_map(|position| Some((position, self.cost(position)?)))
    }
}

impl Wish {
    fn travel(&self) -> Travel<'_> {
        Travel { is_backwards: self.leads_to_points, overlay: self.overlay.as_ref(), course: None }
    }

    fn is_open(&self, lattice: &impl Lattice, place: u32) -> bool {
        lattice.parts().open.get(place) && !self.overlay.as_ref().is_some_and(|it| it.closes(place))
    }

    /// Waiting for a unit that is plainly cut off would flood the map for nothing.
    fn reachable_units(&self, lattice: &impl Lattice) -> Option<Vec<u32>> {
        let until = self.until.as_ref()?;
        let region = |place| self.is_open(lattice, place).then(|| lattice.region(place));
        let mut regions =
            Vec::from_iter(self.points.iter().filter_map(|&(place, _)| region(place)));
        regions.sort_unstable();
        let is_near =
            |&place: &u32| region(place).is_some_and(|it| regions.binary_search(&it).is_ok());
        Some(until.iter().copied().filter(is_near).collect())
    }
}
