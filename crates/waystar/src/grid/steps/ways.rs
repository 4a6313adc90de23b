//! The steps of a cell in any world: which there are, and what each costs.

use crate::grid::direction::Direction;
use crate::grid::storage::shape::Area;
use crate::grid::view::Ground;
use crate::grid::{Cell, Diagonal, Link};
use crate::lattice::forest::{Forest, Joining};
use crate::lattice::geometry::Block;
use crate::lattice::step::{Code, LINK, SEAM, Sink, Step, Travel};

/// The steps out of a place or into it, by the direction among columns and rows of their other ends.
#[derive(Clone, Copy)]
pub(crate) struct Ways {
    place: u32,
    /// A bit for each that walls and barriers allow.
    pub allowed: u8,
    offsets: [i32; 8],
    /// For hexagons, 1 in an odd line.
    pub line: usize,
}

impl Ways {
    #[inline(always)]
    pub(crate) fn end(&self, way: Direction) -> u32 {
        self.place.wrapping_add_signed(self.offsets[way.number()])
    }
}

impl<'a> Ground<'a> {
    /// Where each direction leads from a place, with none allowed yet.
    #[inline(always)]
    pub(crate) fn surroundings(self, place: u32) -> Ways {
        let (shape, world) = (&self.view.shape, &self.cells.world);
        let mut ways = Ways { place, allowed: 0, offsets: shape.offsets, line: 0 };
        if world.hex.is_some() || world.wrap.is_some() {
            let cell @ Cell { x, y } = shape.cell(place);
            ways.line =
                (if world.hex.is_some_and(|hex| hex.is_in_rows()) { y } else { x }) as usize & 1;
            let is_at_edge =
                x == 0 || y == 0 || x as u32 + 1 == shape.width || y as u32 + 1 == shape.height;
            if world.wrap.is_some() && is_at_edge {
                ways.offsets = self.offsets_over_edges(cell);
            }
        }
        ways
    }

    #[cold]
    fn offsets_over_edges(self, cell: Cell) -> [i32; 8] {
        let shape = &self.view.shape;
        std::array::from_fn(|number| {
            let plain = Direction::new(number).walk(cell, 1);
            let end = self.cells.world.wrapped(shape, plain).unwrap_or(plain);
            shape.node(end).wrapping_sub(shape.node(cell)) as i32
        })
    }

    #[inline(always)]
    pub(crate) fn ways(self, place: u32, travel: &Travel) -> Ways {
        let (view, world, mut ways) = (self.view, &self.cells.world, self.surroundings(place));
        let mut around = view.around_under(place, travel.overlay);
        if world.wrap.is_some() && ways.offsets != view.shape.offsets {
            let open = Direction::among(u8::MAX).filter(|&way| self.is_open(ways.end(way), travel));
            around = open.fold(0, |bits, way| bits | way.bit());
        }
        ways.allowed = match world.hex {
            Some(_) => around & view.passage.hex_steps[ways.line & 1],
            None => view.moves[usize::from(around)],
        };
        if !world.barriers.is_empty() {
            let (rule, is_open) =
                (view.rules.get_diagonal(), |way: Direction| around & way.bit() != 0);
            for way in Direction::among(ways.allowed) {
                let passes = self.passes(&ways, way, travel.is_backwards, rule, is_open);
                ways.allowed ^= u8::from(!passes) << way.number();
            }
        }
        ways
    }

    #[inline(always)]
    fn is_open(self, place: u32, travel: &Travel) -> bool {
        self.view.open.get(place) && !travel.overlay.is_some_and(|overlay| overlay.closes(place))
    }

    /// Whether barriers, and the cells beside it, let a step through. Its end is not looked at.
    #[inline(always)]
    pub(crate) fn passes(
        self,
        ways: &Ways,
        way: Direction,
        is_backwards: bool,
        rule: Diagonal,
        is_open: impl Fn(Direction) -> bool,
    ) -> bool {
        let (world, end) = (&self.cells.world, ways.end(way));
        let is_free = |from, way: Direction, to| match is_backwards {
            false => !world.barriers.bars(from, way),
            true => !world.barriers.bars(to, way.opposite()),
        };
        if world.hex.is_some() || !way.is_diagonal() {
            return is_free(ways.place, way, end);
        }
        let is_round = |first, second| {
            (rule == Diagonal::Always || is_open(first))
                && is_free(ways.place, first, ways.end(first))
                && is_free(ways.end(first), second, end)
        };
        let [one, other] = way.parts();
        match rule {
            Diagonal::NoCorners | Diagonal::Never => is_round(one, other) && is_round(other, one),
            Diagonal::CutCorners | Diagonal::Always => is_round(one, other) || is_round(other, one),
        }
    }

    /// The step that walls and barriers allow in a direction, unless its slope or this query closes it.
    #[inline(always)]
    pub(crate) fn step(self, ways: &Ways, way: Direction, travel: &Travel) -> Option<Step> {
        let (passage, node) = (&self.view.passage, ways.end(way));
        let [from, to] = if travel.is_backwards { [node, ways.place] } else { [ways.place, node] };
        let mut cost =
            passage.lengths[way.number()] * self.toll(self.dearness(from), self.dearness(to));
        if passage.minds_slopes {
            let (manner, heights) = (&self.view.rules.manner, self.cells.world.heights.as_deref()?);
            let rise = heights[to as usize] - heights[from as usize];
            let slope = rise / passage.spans[way.number()];
            cost *= manner.slope_cost.as_ref().map_or(1.0, |it| it.factor(slope));
            cost += manner.climb_cost[usize::from(rise < 0.0)] * rise.abs();
            (slope.abs() <= manner.max_slope && cost < f64::INFINITY).then_some(())?;
        }
        let is_plain = ways.offsets[way.number()] == self.view.shape.offsets[way.number()];
        let code = if is_plain { way.number() as Code } else { SEAM };
        Some(Step { node, cost: travel.charged(cost, [from, to])?, code })
    }

    /// The steps of a place, with no thought of turns.
    #[inline(always)]
    pub(crate) fn steps(self, place: u32, travel: &Travel, sink: &mut impl Sink) {
        let ways = self.ways(place, travel);
        for way in Direction::among(ways.allowed) {
            if (!self.view.passage.minds_slopes || sink.wants(ways.end(way)))
                && let Some(step) = self.step(&ways, way, travel)
            {
                sink.take(step);
            }
        }
    }

    pub(crate) fn allows(self, link: &Link) -> bool {
        self.view.rules.manner.allows(link)
    }

    /// The other end and the cost of each link that can be taken.
    #[inline(always)]
    pub(crate) fn links(self, place: u32, travel: &Travel, mut visit: impl FnMut(u32, f64)) {
        let shape = &self.view.shape;
        for link in self.cells.world.links.at(place).iter().filter(|link| self.allows(link)) {
            let Some(end) = link.beyond(shape.cell(place), travel.is_backwards) else { continue };
            let end = shape.node(end);
            let ends = if travel.is_backwards { [end, place] } else { [place, end] };
            if let Some(cost) =
                travel.charged(link.cost(), ends).filter(|_| self.is_open(end, travel))
            {
                visit(end, cost);
            }
        }
    }

    /// The cost of a path whose steps and links are allowed, where turns cost nothing.
    pub(crate) fn cost_in_world(self, path: &[Cell]) -> f64 {
        let cheapest = |pair: &[Cell]| {
            let ([from, to], mut least) =
                ([0, 1].map(|end| self.view.shape.node(pair[end])), f64::INFINITY);
            let mut offer =
                |node, cost: f64| least = if node == to { least.min(cost) } else { least };
            self.steps(from, &Travel::default(), &mut |step: Step| offer(step.node, step.cost));
            self.links(from, &Travel::default(), offer);
            least
        };
        path.windows(2).map(cheapest).fold(0.0, |sum, step| sum + step)
    }

    /// Both ends of every step and link that an edit of `area` may have changed.
    pub(crate) fn touched_by(self, area: Area, mut visit: impl FnMut(u32)) {
        let (view, shape) = (self.view, &self.view.shape);
        let reach = view.clearance.as_ref().map_or(0, |clearance| clearance.reach);
        let [before, after] =
            [view.footprint.after, view.footprint.before].map(|it| it.max(reach) + 1);
        let first = [area.first.x - before, area.first.y - before, 0];
        let block = Block { first, last: [area.last.x + after, area.last.y + after, 0] };
        for place in view.geometry.spans(block).flatten() {
            visit(place);
            let ends = self.cells.world.links.at(place).iter().flat_map(Link::ends);
            ends.map(|end| shape.node(end)).filter(|&end| end != place).for_each(&mut visit);
        }
    }

    /// Joins an open place to all that it leads to.
    pub(crate) fn join(self, place: u32, joining: &mut Joining) {
        self.steps(place, &Travel::default(), joining);
        self.links(place, &Travel::default(), |node, cost| {
            joining.take(Step { node, cost, code: LINK })
        });
    }

    pub(crate) fn forest(self) -> Forest {
        let places = self.view.shape.nodes();
        let open = self.view.open.runs(0..places as u32).flatten();
        Forest::new(places, open, |place, joining| self.join(place, joining))
    }

    /// Labels that may err towards "connected", for a view that has regions of its own.
    #[inline]
    pub(crate) fn own_regions(self) -> &'a Forest {
        let passage = &self.view.passage;
        passage
            .renewed_regions
            .get()
            .unwrap_or_else(|| passage.regions.get_or_init(|| self.forest()))
    }
}
