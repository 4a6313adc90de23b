//! The index that serves every map: a contraction hierarchy over its corners, or over its cells.

use super::Ground;
use super::corners::{Corners, Origin, is_plain};
use super::places::Places;
use super::units::Units;
use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::grid::index::Route;
use crate::grid::steps::{Setting, on_lattice};
use crate::grid::view::View;
use crate::hierarchy::{Arc, Hierarchy, Scratch, Seed, Statistics, Steps, Weight};
use crate::lattice::Lattice;
use crate::lattice::step::{Step, Travel};
use crate::search::pool::Pool;
use crate::stored::{Reader, Writer, ensure};
use crate::{Error, ErrorKind, Monitor};

#[derive(Debug)]
pub(super) enum Nodes {
    Corners(Corners),
    Cells(Places),
}

impl Nodes {
    pub(super) fn of(view: &View) -> Self {
        let cells = || Self::Cells(Places::new(&view.shape, view.open.clone()));
        Corners::new(view).map_or_else(cells, Self::Corners)
    }

    pub(super) fn places(&self) -> &Places {
        match self {
            Self::Corners(Corners { places, .. }) | Self::Cells(places) => places,
        }
    }

    /// A place has as many nodes as the view has headings.
    pub(super) fn count(&self, view: &View) -> usize {
        self.places().len() * view.headings() as usize
    }

    /// In the order of their tails.
    pub(super) fn arcs(&self, setting: Setting, monitor: &Monitor) -> Result<Vec<Arc<f64>>, Error> {
        let (ground, view, places) = (setting.ground, setting.ground.view, self.places());
        let (units, mut arcs) = (Units::new(view), Vec::new());
        for (tail, &cell) in (0..).zip(&places.cells) {
            if tail % 4096 == 0 {
                monitor.report("linking", tail.into(), places.len() as u64)?;
            }
            if !setting.is_plain {
                let place = view.shape.node(cell);
                on_lattice!(setting, lattice => add_steps(lattice, (places, units), place, &mut arcs));
                continue;
            }
            let mut link = |head, weight| arcs.push(Arc { tail, head, weight });
            if let Self::Corners(corners) = self {
                corners.survey(
                    view,
                    (cell, Origin::Bend),
                    |head, to| link(head, units.across(view, cell, to)),
                    drop,
                );
                continue;
            }
            let node = view.shape.node(cell);
            for way in Direction::among(view.moves_from(node)) {
                let (next, weight) =
                    (view.shape.neighbour(node, way), units.of_step(ground, node, way));
                // No path needs a diagonal step that two straight ones match.
                let is_matched = |[first, second]: [Direction; 2]| {
                    let side = view.shape.neighbour(node, first);
                    view.open.get(side)
                        && units.of_step(ground, node, first) + units.of_step(ground, side, second)
                            <= weight
                };
                let [one, other] = way.parts();
                if !(way.is_diagonal() && (is_matched([one, other]) || is_matched([other, one]))) {
                    link(places.number(next), weight);
                }
            }
        }
        Ok(arcs)
    }
}

fn add_steps<L: Lattice>(
    lattice: &L,
    (places, units): (&Places, Units),
    place: u32,
    arcs: &mut Vec<Arc<f64>>,
) {
    let number = |node| places.number(node / L::HEADINGS) * L::HEADINGS + node % L::HEADINGS;
    for tail in place * L::HEADINGS..(place + 1) * L::HEADINGS {
        Travel::default().each(lattice, tail, |Step { node, cost, .. }| {
            arcs.push(Arc {
                tail: number(tail),
                head: number(node),
                weight: units.rounding.apply(cost),
            });
        });
    }
}

/// A weight that [`Units`] can be counted in.
trait Count: Weight + Into<f64> {
    fn of(weight: f64) -> Self;
}

impl Count for u32 {
    fn of(weight: f64) -> Self {
        weight as Self
    }
}

impl Count for f64 {
    fn of(weight: f64) -> Self {
        weight
    }
}

#[derive(Debug)]
struct Counted<W: Weight> {
    hierarchy: Hierarchy<W>,
    work: Pool<Work<W>>,
}

#[derive(Debug, Default)]
struct Work<W> {
    scratch: Scratch<W>,
    seeds: [Vec<Seed<W>>; 2],
    heads: Vec<u32>,
    waypoints: Vec<Cell>,
}

#[derive(Debug)]
enum Width {
    Narrow(Counted<u32>),
    Wide(Counted<f64>),
}

macro_rules! in_either_width {
    ($index:expr, $counted:pat => $body:expr) => {
        match &$index.width {
            Width::Narrow($counted) => $body,
            Width::Wide($counted) => $body,
        }
    };
}

#[derive(Debug)]
pub(crate) struct Contracted {
    pub(super) nodes: Nodes,
    units: Units,
    width: Width,
}

impl<W: Count> Counted<W> {
    fn new(hierarchy: Hierarchy<W>) -> Self {
        Self { hierarchy, work: Pool::default() }
    }

    fn weight(weight: W) -> f64 {
        if weight == W::INFINITE { f64::INFINITY } else { weight.into() }
    }
}

impl Contracted {
    /// Labels fill what the hierarchy leaves of `budget`.
    pub(super) fn build(
        view: &View,
        nodes: Nodes,
        arcs: Vec<Arc<f64>>,
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let (units, count) = (Units::new(view), nodes.count(view));
        if units.are_whole() {
            let narrowed =
                |&Arc { tail, head, weight }| Arc { tail, head, weight: u32::of(weight) };
            let narrow = Vec::from_iter(arcs.iter().map(narrowed));
            match Hierarchy::build(count, &narrow, Steps::Heads, budget, monitor) {
                Ok(built) => {
                    return Ok(Self { nodes, units, width: Width::Narrow(Counted::new(built)) });
                }
                Err(error) if error.kind() == ErrorKind::Overflow => {}
                Err(error) => return Err(error),
            }
        }
        let built = Hierarchy::build(count, &arcs, Steps::Heads, budget, monitor)?;
        Ok(Self { nodes, units, width: Width::Wide(Counted::new(built)) })
    }

    pub(super) fn statistics(&self) -> Statistics {
        in_either_width!(self, counted => counted.hierarchy.statistics())
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.value(u32::from(matches!(self.width, Width::Wide(_))));
        in_either_width!(self, counted => counted.hierarchy.write(writer));
    }

    pub(super) fn read(reader: &mut Reader, view: &View) -> Result<Self, Error> {
        let width = match reader.value::<u32>()? {
            0 => Width::Narrow(Counted::new(Hierarchy::read(reader)?)),
            _ => Width::Wide(Counted::new(Hierarchy::read(reader)?)),
        };
        let index = Self { nodes: Nodes::of(view), units: Units::new(view), width };
        let size = in_either_width!(index, Counted { hierarchy, .. } => {
            (hierarchy.nodes(), hierarchy.heads().len())
        });
        ensure(size == (index.nodes.count(view), 0), "its index is that of another map")?;
        Ok(index)
    }

    /// Where a path from or to a cell may enter the hierarchy.
    fn seed<W: Count>(&self, view: &View, cell: Cell, is_goal: bool, seeds: &mut Vec<Seed<W>>) {
        seeds.clear();
        match &self.nodes {
            Nodes::Corners(corners) => {
                let seed = |node, corner| {
                    seeds.push(Seed { node, cost: W::of(self.units.across(view, cell, corner)) });
                };
                corners.survey(view, (cell, Origin::End), seed, drop);
            }
            Nodes::Cells(places) => {
                // An agent sets off with the last heading, which is free, and may arrive with any.
                let end = (places.number(view.shape.node(cell)) + 1) * view.headings();
                let nodes = end - if is_goal { view.headings() } else { 1 }..end;
                seeds.extend(nodes.map(|node| Seed { node, cost: W::ZERO }));
            }
        }
    }

    fn is_plain(&self, view: &View, ends: [Cell; 2]) -> bool {
        matches!(self.nodes, Nodes::Corners(_)) && is_plain(view, ends)
    }

    /// `join` makes a route of the cells at which the way bends.
    pub(super) fn route(
        &self,
        ground: Ground,
        ends: [Cell; 2],
        join: impl Fn(&[Cell]) -> Result<Route, Error>,
    ) -> Result<Option<Route>, Error> {
        if self.is_plain(ground.view, ends) {
            return join(&ends).map(Some);
        }
        let (places, has_turns) = (&self.nodes.places().cells, ground.view.passage.has_turns);
        let cell =
            |node: u32| places[if has_turns { node / View::HEADINGS } else { node } as usize];
        in_either_width!(self, counted => counted.work.with(|work| {
            let Work { scratch, seeds: [sources, targets], heads, waypoints } = work;
            self.seed(ground.view, ends[0], false, sources);
            self.seed(ground.view, ends[1], true, targets);
            heads.clear();
            let Some(found) = counted.hierarchy.path(scratch, sources, targets, heads)? else {
                return Ok(None);
            };
            waypoints.clear();
            waypoints.extend([ends[0], cell(sources[found.source].node)]);
            waypoints.extend(heads.iter().map(|&head| cell(head)));
            waypoints.push(ends[1]);
            join(waypoints).map(Some)
        }))
    }

    pub(super) fn cost(&self, Ground { view, .. }: Ground, ends: [Cell; 2]) -> f64 {
        if self.is_plain(view, ends) {
            return self.units.cost(view, self.units.across(view, ends[0], ends[1]));
        }
        let weight = in_either_width!(self, counted => counted.work.with(|work| {
            let Work { scratch, seeds: [sources, targets], .. } = work;
            self.seed(view, ends[0], false, sources);
            self.seed(view, ends[1], true, targets);
            counted.hierarchy.cost(scratch, sources, targets).map_or(f64::INFINITY, f64::from)
        }));
        self.units.cost(view, weight)
    }

    pub(super) fn costs(&self, ground: Ground, starts: &[Cell], goals: &[Cell]) -> Vec<f64> {
        let view = ground.view;
        let weights: Vec<f64> = in_either_width!(self, counted => counted.work.with(|work| {
            let seeds = |cell, is_goal| {
                let mut seeds = Vec::new();
                self.seed(view, cell, is_goal, &mut seeds);
                seeds
            };
            let [sources, targets] = [(starts, false), (goals, true)]
                .map(|(cells, is_goal)| Vec::from_iter(cells.iter().map(|&cell| seeds(cell, is_goal))));
            let weights = counted.hierarchy.cost_matrix(&mut work.scratch, &sources, &targets);
            weights.into_iter().map(Counted::weight).collect()
        }));
        let pairs = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| [start, goal]));
        let cost = |(ends, weight): ([Cell; 2], f64)| match self.is_plain(view, ends) {
            true => self.units.cost(view, self.units.across(view, ends[0], ends[1])),
            false => self.units.cost(view, weight),
        };
        pairs.zip(weights).map(cost).collect()
    }
}
