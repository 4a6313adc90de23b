//! Square cells, whose steps lead to their eight neighbours.

use std::borrow::Cow;

use super::Setting;
use super::distance::SquareDistance;
use crate::grid::direction::{Direction, by_direction};
use crate::grid::fast::Engines;
use crate::grid::storage::shape::Area;
use crate::grid::view::{Ground, View, pruning};
use crate::grid::{Cell, StepCosts};
use crate::lattice::geometry::{Block, Position};
use crate::lattice::overlay::Overlay;
use crate::lattice::reach::Reach;
use crate::lattice::step::{Code, Course, JUMP, Rounding, Sink, Step, Travel};
use crate::lattice::{Lattice, Parts, Point};
use crate::search::plan::Plan;
use crate::{Algorithm, Error, Heuristic, Options};

/// If `JUMPS`, a search goes from jump point to jump point, found one cell at a time.
pub(crate) struct Square<'a, const JUMPS: bool>(pub Setting<'a>);

impl<'a, const JUMPS: bool> Square<'a, JUMPS> {
    #[inline(always)]
    fn view(&self) -> &'a View {
        self.0.ground.view
    }

    fn jumps(&self, from: u32, travel: &Travel, course: Course, sink: &mut impl Sink) {
        let (view, ground) = (self.view(), self.0.ground);
        let around = usize::from(view.around_under(from, travel.overlay));
        let arrival = course
            .parent
            .and_then(|it| Direction::between(view.shape.cell(it), view.shape.cell(from)));
        let worth_trying =
            arrival.map_or(u8::MAX, |way| pruning(view.rules.get_diagonal())[way.number()][around]);
        for way in Direction::among(view.moves[around] & worth_trying) {
            if let Some((node, steps)) = self.jump(from, way, travel, course) {
                let cost = course.rounding.apply(ground.step_cost(from, way)) * f64::from(steps);
                sink.take(Step { node, cost, code: JUMP });
            }
        }
    }

    /// The next jump point or goal in a direction, and the steps to it.
    fn jump(
        &self,
        mut node: u32,
        way: Direction,
        travel: &Travel,
        course: Course,
    ) -> Option<(u32, u32)> {
        let view = self.view();
        let worth_trying = &pruning(view.rules.get_diagonal())[way.number()];
        let (natural, mut steps) = (worth_trying[usize::from(u8::MAX)], 0);
        while view.moves_under(node, travel.overlay) & way.bit() != 0 {
            (node, steps) = (view.shape.neighbour(node, way), steps + 1);
            let around = usize::from(view.around_under(node, travel.overlay));
            let mut runs = Direction::among(natural & !way.bit());
            if course.targets.contains(&view.geometry, node)
                || worth_trying[around] & view.moves[around] & !natural != 0
                || runs.any(|run| self.jump(node, run, travel, course).is_some())
            {
                return Some((node, steps));
            }
        }
        None
    }
}

impl<'a, const JUMPS: bool> Lattice for Square<'a, JUMPS> {
    type Point = Cell;
    type Distance = SquareDistance;
    type Fast = Engines<'a>;

    const JUMPS: bool = JUMPS;

    #[inline(always)]
    fn parts(&self) -> Parts<'_> {
        self.0.parts()
    }

    #[inline(always)]
    fn position(&self, place: u32) -> Position {
        self.view().shape.cell(place).position()
    }

    fn offsets(&self) -> &[i32] {
        &self.view().shape.offsets
    }

    #[inline(always)]
    fn steps(&self, from: u32, travel: &Travel, sink: &mut impl Sink) {
        if JUMPS && let Some(course) = travel.course {
            return self.jumps(from, travel, course, sink);
        }
        let ground @ Ground { cells, view } = self.0.ground;
        // What closed neighbours cost means nothing, and is not used.
        let around = by_direction(
            from,
            view.shape.stride,
            #[inline(always)]
            |first| view.prices.of_three(cells, first),
        );
        let here = ground.price(from);
        let tolls = match travel.is_backwards {
            false => around.map(|there| ground.toll(here, there)),
            true => around.map(|there| ground.toll(there, here)),
        };
        let step = |number: usize| Step {
            node: view.shape.neighbour(from, Direction::new(number)),
            cost: view.lengths[number / 4] * tolls[number],
            code: number as Code,
        };
        match view.moves_under(from, travel.overlay) {
            u8::MAX => (0..8).for_each(|number| sink.take(step(number))),
            moves => Direction::among(moves).for_each(|way| sink.take(step(way.number()))),
        }
    }

    fn is_symmetric(&self) -> bool {
        self.0.ground.is_symmetric()
    }

    fn has_tied_steps(&self) -> bool {
        self.view().has_diagonals() && self.view().lengths[0] == self.view().lengths[1]
    }

    #[inline]
    fn cheapest_step(&self) -> f64 {
        self.view().shortest_length() * self.view().prices.cheapest
    }

    /// The cheapest cell may be a stray one that costs next to nothing.
    fn cheap_step(&self) -> f64 {
        let view = self.view();
        view.shortest_length()
            * view.prices.cheap(&view.open, view.shape.nodes(), |node| self.0.ground.price(node))
    }

    #[inline]
    fn plan(&self, options: &Options, is_watched: bool) -> Result<Plan, Error> {
        let (view, [straight, diagonal]) = (self.view(), self.view().lengths);
        if options.algorithm == Algorithm::Jps && !view.grant.sweeps {
            return Err(refusal_of_jumps(view));
        }
        let has_equal_steps =
            view.grant.is_uniform && (!view.has_diagonals() || straight == diagonal);
        super::plan(options, is_watched, has_equal_steps)
    }

    fn distance(&self, heuristic: Heuristic, rounding: Rounding) -> SquareDistance {
        SquareDistance::new(self.view(), heuristic, rounding)
    }

    #[inline]
    fn region(&self, place: u32) -> u32 {
        self.view().regions().label(place)
    }

    #[inline]
    fn has_exact_regions(&self) -> bool {
        !self.view().regions().is_doubtful
    }

    fn reach(&self, start: u32, overlay: Option<&Overlay>) -> Option<Reach<'_>> {
        Some(reach(self.view(), start, overlay))
    }

    fn touched_by(&self, edited: &Block, visit: impl FnMut(u32)) {
        let view = self.view();
        view.touched_by(Area::of(edited)).cells().map(|cell| view.shape.node(cell)).for_each(visit);
    }

    fn price(&self, path: &[Cell], _heading: u32, travel: &Travel) -> Option<f64> {
        self.first_break(path, travel).is_none().then(|| self.0.ground.cost_of(path))
    }

    fn first_break(&self, path: &[Cell], travel: &Travel) -> Option<usize> {
        let view = self.view();
        let is_step = |pair: &[Cell]| {
            let step = Direction::between(pair[0], pair[1])
                .filter(|step| step.walk(pair[0], 1) == pair[1]);
            step.is_some_and(|step| {
                view.moves_under(view.shape.node(pair[0]), travel.overlay) & step.bit() != 0
            })
        };
        path.windows(2).position(|pair| !is_step(pair)).map(|index| index + 1)
    }

    #[inline(always)]
    fn fast(&self) -> Option<Engines<'a>> {
        Some(self.0.engines())
    }
}

pub(super) fn reach<'a>(view: &'a View, start: u32, overlay: Option<&Overlay>) -> Reach<'a> {
    let cells =
        overlay.map_or(Cow::Borrowed(&view.open), |it| Cow::Owned(it.laid_over(&view.open)));
    let regions = match overlay {
        Some(_) => Cow::Owned(view.label(&cells)),
        None => Cow::Borrowed(view.exact_regions()),
    };
    Reach::of_region(cells, regions, start)
}

#[cold]
fn refusal_of_jumps(view: &View) -> Error {
    let (cheapest, dearest) = (view.prices.cheapest, view.prices.dearest);
    let StepCosts { straight, diagonal } = view.rules.get_step_costs();
    let reason = match view.grant.is_uniform {
        false => format!("one terrain cost, but this map has costs from {cheapest} to {dearest}"),
        true => format!(
            "a diagonal step that costs from one to under two straight ones, not {diagonal} against \
             {straight}"
        ),
    };
    Error::unsupported(format!("jps needs {reason}; use auto or astar"))
}
