//! The lattice of any grid that is more than plain squares, and of a query that has costs of its own.

use super::distance::WorldDistance;
use super::{Setting, Square};
use crate::grid::direction::Direction;
use crate::grid::fast::Engines;
use crate::grid::storage::shape::Area;
use crate::grid::view::{Ground, View, mix};
use crate::grid::{Cell, Charge};
use crate::lattice::geometry::{Block, Position};
use crate::lattice::overlay::Overlay;
use crate::lattice::reach::Reach;
use crate::lattice::step::{Code, Rounding, SEAM, Shortcut, Sink, Step, Travel};
use crate::lattice::{Distance, Lattice, Parts, Point};
use crate::search::plan::Plan;
use crate::{Algorithm, Error, Heuristic, Options};

/// The heading of an agent that has paid for a turn, or has not yet moved. It is also the direction of
/// a step that stays where it is.
const FREE: u32 = View::HEADINGS - 1;

/// If `TURNS`, a place has a node for each heading, and a turn is a step to its free one.
pub(crate) struct AnyWorld<'a, const TURNS: bool> {
    setting: Setting<'a>,
    offsets: [i32; 9],
}

impl<'a, const TURNS: bool> AnyWorld<'a, TURNS> {
    pub(crate) fn new(setting: Setting<'a>) -> Self {
        let plain = &setting.ground.view.shape.offsets;
        Self { setting, offsets: std::array::from_fn(|way| plain.get(way).copied().unwrap_or(0)) }
    }

    #[inline(always)]
    fn ground(&self) -> Ground<'a> {
        self.setting.ground
    }

    #[inline(always)]
    fn square(&self) -> Square<'a, false> {
        Square(self.setting)
    }

    #[inline(always)]
    fn steps_with_turns(&self, node: u32, travel: &Travel, sink: &mut impl Sink) {
        let (ground, place, heading) =
            (self.ground(), node / Self::HEADINGS, node % Self::HEADINGS);
        let code = |way: u32| (way * Self::HEADINGS + heading) as Code;
        let (cost, first) = (ground.view.rules.get_turn_cost(), node - heading);
        let turn = |other| Step { node: first + other, cost, code: code(FREE) };
        match (travel.is_backwards, heading) {
            (true, FREE) => return (0..FREE).for_each(|other| sink.take(turn(other))),
            (false, ..FREE) => sink.take(turn(FREE)),
            _ => {}
        }
        let ways = ground.ways(place, travel);
        let headings = &ground.view.passage.headings[ways.line & 1];
        // Backwards, the other end of a step lies behind the agent.
        let facing = |way: Direction| {
            u32::from(headings[way.number()]) ^ (2 * u32::from(travel.is_backwards))
        };
        let mut allowed = ways.allowed;
        if heading != FREE {
            allowed &= (0..8).fold(0, |bits, way| {
                bits | u8::from(facing(Direction::new(way)) == heading) << way
            });
        }
        for way in Direction::among(allowed) {
            let Some(step) = ground.step(&ways, way, travel) else { continue };
            let code = if step.code == SEAM { SEAM } else { code(step.code.into()) };
            sink.take(Step { node: step.node * Self::HEADINGS + facing(way), code, ..step });
            if travel.is_backwards {
                sink.take(Step { node: step.node * Self::HEADINGS + FREE, code, ..step });
            }
        }
    }
}

impl<'a, const TURNS: bool> Lattice for AnyWorld<'a, TURNS> {
    type Point = Cell;
    type Distance = WorldDistance;
    type Fast = Engines<'a>;

    const HEADINGS: u32 = if TURNS { View::HEADINGS } else { 1 };

    #[inline(always)]
    fn parts(&self) -> Parts<'_> {
        self.setting.parts()
    }

    #[inline(always)]
    fn position(&self, place: u32) -> Position {
        self.square().position(place)
    }

    fn offsets(&self) -> &[i32] {
        &self.offsets
    }

    #[inline(always)]
    fn steps(&self, node: u32, travel: &Travel, sink: &mut impl Sink) {
        if TURNS {
            self.steps_with_turns(node, travel, sink)
        } else {
            self.ground().steps(node, travel, sink)
        }
    }

    #[inline(always)]
    fn links(&self, node: u32, travel: &Travel, mut visit: impl FnMut(u32, f64)) {
        let (place, heading) = (node / Self::HEADINGS, node % Self::HEADINGS);
        self.ground().links(place, travel, |end, cost| visit(end * Self::HEADINGS + heading, cost));
    }

    fn shortcuts(&self) -> &[Shortcut] {
        let ground @ Ground { cells, view } = self.ground();
        view.passage.shortcuts.get_or_init(|| {
            // Any other heuristic that never overestimates says less than this one.
            let distance = self.distance(Heuristic::Auto, Rounding::NONE);
            let links = cells.world.links.all(&view.shape).filter(|link| ground.allows(link));
            let ways = links.flat_map(|link| link.passages(Cell::position));
            ways.filter(|way| way.cost < distance.to(way.from, &Block::at(way.to))).collect()
        })
    }

    fn is_symmetric(&self) -> bool {
        let Ground { cells, view } = self.ground();
        let is_even = view.prices.cheapest == view.prices.dearest && view.clearance.is_none();
        (is_even || view.rules.get_charge() == Charge::Mean)
            && !view.passage.minds_slopes
            && cells.world.links.are_two_way()
            && cells.world.barriers.are_two_way()
    }

    fn has_tied_steps(&self) -> bool {
        self.square().has_tied_steps()
    }

    fn cheapest_step(&self) -> f64 {
        self.ground().view.cheapest_step()
    }

    fn cheap_step(&self) -> f64 {
        self.cheapest_step() * (self.square().cheap_step() / self.square().cheapest_step())
    }

    fn plan(&self, options: &Options, is_watched: bool) -> Result<Plan, Error> {
        if options.algorithm == Algorithm::Jps {
            let feature = self.ground().view.passage.feature;
            return Err(mix("jps", feature.unwrap_or("costs or zones for one query")));
        }
        super::plan(options, is_watched, false)
    }

    fn distance(&self, heuristic: Heuristic, rounding: Rounding) -> WorldDistance {
        WorldDistance::new(self.ground(), heuristic, rounding)
    }

    #[inline]
    fn region(&self, place: u32) -> u32 {
        match self.ground().view.passage.has_own_regions {
            true => self.ground().own_regions().label(place),
            false => self.square().region(place),
        }
    }

    fn has_exact_regions(&self) -> bool {
        let Ground { cells, view } = self.ground();
        if !view.passage.has_own_regions {
            return self.square().has_exact_regions();
        }
        !(self.ground().own_regions().is_doubtful || view.rules.manner.closes_slopes())
            && cells.world.links.are_two_way()
            && cells.world.barriers.are_two_way()
    }

    fn renew_regions(&self) {
        let ground @ Ground { view, .. } = self.ground();
        if view.passage.has_own_regions && ground.own_regions().is_doubtful {
            view.passage.renewed_regions.get_or_init(|| ground.forest());
        }
    }

    fn reach(&self, start: u32, overlay: Option<&Overlay>) -> Option<Reach<'_>> {
        let view = self.ground().view;
        let is_as_plain =
            !(view.passage.has_own_regions || overlay.is_some_and(Overlay::has_zones));
        is_as_plain.then(|| super::square::reach(view, start, overlay))
    }

    fn touched_by(&self, edited: &Block, visit: impl FnMut(u32)) {
        self.ground().touched_by(Area::of(edited), visit);
    }

    fn fast(&self) -> Option<Engines<'a>> {
        let View { passage, grant, .. } = self.ground().view;
        (passage.is_plain() || grant.in_world.is_some()).then(|| self.setting.engines())
    }
}
