//! A volume as a lattice: what a step is, under the rules of a view.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;

use super::fast::{self, Engine};
use super::floors::Floors;
use super::moves::{WAYS, axes};
use super::view::View;
use super::{Charge, Voxel};
use crate::lattice::geometry::{Block, Position};
use crate::lattice::history::History;
use crate::lattice::overlay::Overlay;
use crate::lattice::plane::ones;
use crate::lattice::reach::Reach;
use crate::lattice::step::{Code, Rounding, Shortcut, Sink, Step, Travel};
use crate::lattice::warmth::Warmth;
use crate::lattice::{Distance, Lattice, Parts, search};
use crate::search::plan::{Domain, Plan};
use crate::search::pool::Pool;
use crate::{Error, Heuristic, Options};

/// Holds no fact about a map, and is reused without clearing.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    general: Pool<search::Scratch>,
    pub fast: Pool<Option<Box<fast::Scratch>>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cubes<'a> {
    pub(super) floors: &'a Floors,
    pub(super) view: &'a View,
    pub(super) history: &'a History,
    pub(super) scratch: &'a Scratch,
    pub(super) warmth: Option<&'a Warmth>,
}

impl Cubes<'_> {
    /// Each link that the rules allow, in each direction that it can be taken.
    fn passages(&self) -> impl Iterator<Item = Shortcut> {
        let links = self.floors.grid().links().filter(|link| self.view.rules.manner.allows(link));
        links.flat_map(|link| link.passages(|end| self.floors.position(end)))
    }

    /// For an agent that keeps to its floor: the most that an estimate can count for each floor, without
    /// undercutting any stairs.
    fn climb(&self, flat: &CubeDistance) -> f64 {
        *self.view.climb.get_or_init(|| {
            let stairs = self.passages().filter(|link| link.from[2] != link.to[2]);
            let rates = stairs.map(|Shortcut { from, to, cost }| {
                (cost - flat.to(from, &Block::at(to))).max(0.0) / f64::from((to[2] - from[2]).abs())
            });
            rates.reduce(f64::min).unwrap_or(0.0)
        })
    }
}

impl<'a> Lattice for Cubes<'a> {
    type Point = Voxel;
    type Distance = CubeDistance;
    type Fast = Engine<'a>;

    #[inline(always)]
    fn parts(&self) -> Parts<'_> {
        let Self { floors, view, history, scratch, warmth } = *self;
        Parts {
            geometry: &floors.geometry,
            open: &view.open,
            history,
            scratch: &scratch.general,
            warmth,
        }
    }

    #[inline(always)]
    fn position(&self, place: u32) -> Position {
        self.floors.geometry.position(place)
    }

    fn offsets(&self) -> &[i32] {
        &self.view.offsets
    }

    #[inline(always)]
    fn steps(&self, place: u32, travel: &Travel, sink: &mut impl Sink) {
        let (view, node) = (self.view, self.floors.node(self.position(place)));
        let price = |node| view.prices.of_open(self.floors.cells(), node);
        let [own, other] = match (view.rules.get_charge(), travel.is_backwards) {
            (Charge::Mean, _) => [price(node) / 2.0, 0.5],
            (Charge::Enter, true) => [price(node), 0.0],
            (Charge::Enter, false) => [0.0, 1.0],
        };
        for way in ones(view.steps.among(view.around(place, travel.overlay)).into()) {
            let way = way as usize % WAYS;
            let toll = own + other * price(node.wrapping_add_signed(view.stack_offsets[way]));
            let node = place.wrapping_add_signed(view.offsets[way]);
            sink.take(Step { node, cost: view.lengths[way] * toll, code: way as Code });
        }
    }

    #[inline(always)]
    fn links(&self, place: u32, travel: &Travel, mut visit: impl FnMut(u32, f64)) {
        let Self { floors, view, .. } = self;
        if floors.cells().world.links.is_empty() {
            return;
        }
        let cell = floors.cell(self.position(place));
        for link in floors.cells().world.links.at(floors.cells().shape.node(cell)) {
            if let Some(end) = link.beyond(cell, travel.is_backwards).map(|end| floors.place(end))
                && view.rules.manner.allows(link)
                && view.open.get(end)
                && !travel.overlay.is_some_and(|overlay| overlay.closes(end))
            {
                visit(end, link.cost());
            }
        }
    }

    fn shortcuts(&self) -> &[Shortcut] {
        self.view.shortcuts.get_or_init(|| {
            let distance = self.distance(Heuristic::Auto, Rounding::NONE);
            self.passages()
                .filter(|way| way.cost < distance.to(way.from, &Block::at(way.to)))
                .collect()
        })
    }

    fn is_symmetric(&self) -> bool {
        let View { prices, rules, .. } = self.view;
        (prices.cheapest == prices.dearest || rules.get_charge() == Charge::Mean)
            && self.floors.cells().world.links.are_two_way()
    }

    fn cheapest_step(&self) -> f64 {
        let shortest =
            self.view.steps.each().map(|way| self.view.lengths[way]).fold(f64::MAX, f64::min);
        shortest * self.view.prices.cheapest
    }

    fn cheap_step(&self) -> f64 {
        let Self { floors, view: View { prices, open, .. }, .. } = self;
        let price = |place| prices.of_open(floors.cells(), floors.node(self.position(place)));
        self.cheapest_step() * (prices.cheap(open, floors.geometry.places, price) / prices.cheapest)
    }

    fn plan(&self, options: &Options, is_watched: bool) -> Result<Plan, Error> {
        use Heuristic::{Chebyshev, Euclidean, Manhattan, Octile};
        let View { prices, steps, lengths, .. } = self.view;
        let domain = Domain {
            name: "volumes",
            algorithms: &[],
            heuristics: &[Octile, Euclidean, Manhattan, Chebyshev],
            auto_takes_heuristics: false,
            has_equal_steps: self.floors.cells().world.links.is_empty()
                && steps.each().all(|way| lengths[way] * prices.dearest == self.cheapest_step()),
        };
        Plan::new(&domain, options, is_watched)
    }

    fn distance(&self, heuristic: Heuristic, rounding: Rounding) -> CubeDistance {
        let View { steps, prices, lengths, .. } = self.view;
        let mut costs = [0.0; 8];
        (0..WAYS).for_each(|way| costs[axes(way)] = rounding.apply(lengths[way] * prices.cheapest));
        let most_axes = steps.each().map(|way| axes(way).count_ones()).max().unwrap_or(1);
        if steps.keep_to_floor() {
            costs.copy_within(0..4, 4);
        }
        let (sides, zero) = ([1, 2, 4].map(|axis| costs[axis]), CubeDistance::default());
        let each = |join: fn(f64, f64) -> f64| {
            std::array::from_fn(|set| {
                ones(set as u64).map(|axis| sides[axis as usize]).fold(0.0, join)
            })
        };
        let mut distance = match heuristic {
            Heuristic::Zero => return zero,
            Heuristic::Euclidean => return CubeDistance { line: Some(sides), ..zero },
            Heuristic::Chebyshev => return CubeDistance { costs: each(f64::max), ..zero },
            Heuristic::Manhattan => {
                return CubeDistance {
                    costs: each(|a, b| a + b),
                    may_overestimate: most_axes > 1,
                    ..zero
                };
            }
            _ if most_axes == 1 => CubeDistance { costs: each(|a, b| a + b), ..zero },
            _ if most_axes == 2 && sides == [sides[0]; 3] => {
                CubeDistance { costs, per_axis_step: costs[3].min(sides[0] * SQRT_2) / 2.0, ..zero }
            }
            _ => CubeDistance { costs, ..zero },
        };
        if steps.keep_to_floor() {
            let climb = self.climb(&distance);
            // Rounded down, since each of the stairs is rounded as a whole.
            let climb = rounding
                .apply(climb * if rounding.apply(climb) == climb { 1.0 } else { 1.0 - 1e-6 });
            distance.costs[4..].iter_mut().for_each(|cost| *cost += climb);
        }
        distance
    }

    #[inline]
    fn region(&self, place: u32) -> u32 {
        self.view.regions(self.floors).label(place)
    }

    fn has_exact_regions(&self) -> bool {
        !self.view.regions(self.floors).is_doubtful && self.floors.cells().world.links.are_two_way()
    }

    fn renew_regions(&self) {
        self.view.exact_regions(self.floors);
    }

    fn reach(&self, start: u32, overlay: Option<&Overlay>) -> Option<Reach<'_>> {
        let Self { floors, view, .. } = *self;
        floors.cells().world.links.are_two_way().then_some(())?;
        let cells =
            overlay.map_or(Cow::Borrowed(&view.open), |it| Cow::Owned(it.laid_over(&view.open)));
        let regions = match overlay {
            Some(_) => Cow::Owned(view.label(floors, &cells)),
            None => Cow::Borrowed(view.exact_regions(floors)),
        };
        Some(Reach::of_region(cells, regions, start))
    }

    fn touched_by(&self, edited: &Block, mut visit: impl FnMut(u32)) {
        let (floors, geometry) = (self.floors, &self.floors.geometry);
        for place in
            geometry.spans(edited.grown(self.view.body.reach.map(|it| it + 1), geometry)).flatten()
        {
            visit(place);
            let links = floors.cells().world.links.at(floors.node(geometry.position(place)));
            let ends = links.iter().flat_map(|link| link.ends()).map(|end| floors.place(end));
            ends.filter(|&end| end != place).for_each(&mut visit);
        }
    }

    fn fast(&self) -> Option<Engine<'a>> {
        let counting = self.view.counting.as_ref();
        Some(Engine {
            cubes: *self,
            counting: counting.filter(|_| self.floors.cells().world.links.is_empty())?,
        })
    }
}

/// The cost across empty space: along all three axes while it can, then along two, and then along one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CubeDistance {
    /// Of a step, by the bits of its axes.
    costs: [f64; 8],
    /// Where a step has at most two axes, the least that each voxel along any of them costs.
    per_axis_step: f64,
    /// What a voxel along each axis counts in a straight line, which is then all that counts.
    line: Option<[f64; 3]>,
    may_overestimate: bool,
}

impl Distance for CubeDistance {
    #[inline(always)]
    fn to(&self, from: Position, block: &Block) -> f64 {
        let gaps @ [x, y, z] = [0, 1, 2]
            .map(|axis| (block.first[axis] - from[axis]).max(from[axis] - block.last[axis]).max(0));
        if let Some(sides) = self.line {
            return (0..3)
                .map(|axis| (f64::from(gaps[axis]) * sides[axis]).powi(2))
                .sum::<f64>()
                .sqrt();
        }
        let (most, least) = (x.max(y).max(z), x.min(y).min(z));
        let middle = x + y + z - most - least;
        let from =
            |gap| usize::from(x >= gap) | usize::from(y >= gap) << 1 | usize::from(z >= gap) << 2;
        let sorted = f64::from(least) * self.costs[7]
            + f64::from(middle - least) * self.costs[from(middle)]
            + f64::from(most - middle) * self.costs[from(most)];
        if self.per_axis_step == 0.0 {
            return sorted;
        }
        let along_longest = f64::from(most) * self.costs[1]
            + f64::from(middle + least) * (self.costs[3] - self.costs[1]);
        along_longest.max(f64::from(x + y + z) * self.per_axis_step)
    }

    fn never_overestimates(&self) -> bool {
        !self.may_overestimate
    }
}
