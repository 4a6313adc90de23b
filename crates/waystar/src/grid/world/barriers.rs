//! Thin walls and one-way steps, between cells that share a side.

use super::{Heading, World};
use crate::Error;
use crate::grid::direction::Direction;
use crate::grid::storage::shape::Shape;
use crate::grid::{Cell, Grid};

#[derive(Clone, Debug, Default)]
pub(crate) struct Barriers {
    /// For each node, a bit for each step out of it that is barred. It is empty until one is.
    barred: Vec<u8>,
    steps: usize,
    /// Those that are not barred the other way too.
    one_way_steps: usize,
}

impl Barriers {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.steps == 0
    }

    pub(crate) fn are_two_way(&self) -> bool {
        self.one_way_steps == 0
    }

    #[inline(always)]
    pub(crate) fn bars(&self, from: u32, way: Direction) -> bool {
        self.barred.get(from as usize).is_some_and(|bits| bits & way.bit() != 0)
    }

    /// Says whether that changed anything.
    pub(super) fn set(
        &mut self,
        shape: &Shape,
        ends: [Cell; 2],
        way: Direction,
        bars: bool,
    ) -> bool {
        let [from, to] = ends.map(|cell| shape.node(cell));
        if self.bars(from, way) == bars {
            return false;
        }
        self.barred.resize(shape.nodes(), 0);
        self.barred[from as usize] ^= way.bit();
        let counted = |count: usize, rises| if rises { count + 1 } else { count - 1 };
        self.steps = counted(self.steps, bars);
        self.one_way_steps = counted(self.one_way_steps, self.bars(to, way.opposite()) != bars);
        true
    }
}

impl World {
    /// Each side of a cell that has a neighbour: its heading, the step over it, and that neighbour.
    fn borders(
        &self,
        shape: &Shape,
        cell: Cell,
    ) -> impl Iterator<Item = (Heading, Direction, Cell)> {
        self.sides(cell).filter_map(move |(heading, way)| {
            Some((Heading::of(heading), way, self.wrapped(shape, way.walk(cell, 1))?))
        })
    }

    pub(super) fn side_between(
        &self,
        shape: &Shape,
        from: Cell,
        to: Cell,
    ) -> Result<Direction, Error> {
        [from, to].into_iter().try_for_each(|cell| shape.check(cell, "cell").map(drop))?;
        let way = self.borders(shape, from).find_map(|(_, way, next)| (next == to).then_some(way));
        way.ok_or_else(|| {
            Error::invalid(format!(
                "{from} and {to} share no side, so no barrier fits between them"
            ))
        })
    }
}

impl Grid {
    /// Puts a thin wall between two cells that share a side.
    ///
    /// A diagonal step has two ways round it, each of two straight steps. `no-corners` needs both free
    /// of barriers and walls, and `cut-corners` one. `always` needs one that is free of barriers.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(2, 2)?;
    /// grid.add_barrier((0, 0), (1, 0))?;
    /// assert_eq!(grid.find_path((0, 0), (1, 0))?.cost(), Some(3.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn add_barrier(
        &mut self,
        one: impl Into<Cell>,
        other: impl Into<Cell>,
    ) -> Result<(), Error> {
        self.bar([one.into(), other.into()], [Some(true); 2])
    }

    /// Like [`add_barrier`](Self::add_barrier), but it bars only the step from `to` back to `from`,
    /// as a ledge does.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(2, 1)?;
    /// grid.add_one_way((0, 0), (1, 0))?;
    /// assert_eq!([grid.find_cost((0, 0), (1, 0))?, grid.find_cost((1, 0), (0, 0))?], [Some(1.0), None]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn add_one_way(&mut self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<(), Error> {
        self.bar([from.into(), to.into()], [None, Some(true)])
    }

    /// Frees both steps between two cells that share a side.
    pub fn remove_barrier(
        &mut self,
        one: impl Into<Cell>,
        other: impl Into<Cell>,
    ) -> Result<(), Error> {
        self.bar([one.into(), other.into()], [Some(false); 2])
    }

    fn bar(
        &mut self,
        [from, to]: [Cell; 2],
        [forth, back]: [Option<bool>; 2],
    ) -> Result<(), Error> {
        let (shape, world) = (self.cells.shape, &mut self.cells.world);
        let way = world.side_between(&shape, from, to)?;
        let mut set = |ends, way, bars: Option<bool>| {
            bars.is_some_and(|bars| world.barriers.set(&shape, ends, way, bars))
        };
        if set([from, to], way, forth) | set([to, from], way.opposite(), back) {
            self.follow_between([from, to]);
        }
        Ok(())
    }

    /// Replaces all barriers. `exits` has a byte for each cell, row by row, with the
    /// [bit](Heading::bit) of each side by which the cell can be left. Bits for sides that a cell does
    /// not have, or that lead off the map, mean nothing.
    ///
    /// ```
    /// use waystar::grid::{Grid, Heading};
    ///
    /// let mut belt = Grid::new(3, 1)?;
    /// belt.set_exits(&[Heading::East.bit(); 3])?;
    /// assert_eq!([belt.find_cost((0, 0), (2, 0))?, belt.find_cost((2, 0), (0, 0))?], [Some(2.0), None]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set_exits(&mut self, exits: &[u8]) -> Result<(), Error> {
        let (shape, world) = (self.shape().holding(exits.len(), "exits")?, &self.cells.world);
        let mut barriers = Barriers::default();
        for (cell, exits) in
            shape.whole().cells().zip(exits).filter(|(_, exits)| **exits != u8::MAX)
        {
            for (heading, way, next) in world.borders(&shape, cell) {
                barriers.set(&shape, [cell, next], way, exits & heading.bit() == 0);
            }
        }
        let old = &world.barriers;
        if !(barriers.is_empty() && old.is_empty() || barriers.barred == old.barred) {
            self.cells.world.barriers = barriers;
            self.follow_everywhere();
        }
        Ok(())
    }

    /// What [`set_exits`](Self::set_exits) takes: every bit is set but those of barred steps.
    pub fn exits(&self) -> Vec<u8> {
        let (shape, world) = (self.shape(), &self.cells.world);
        let exits = |cell| {
            let barred =
                world.sides(cell).filter(|&(_, way)| world.barriers.bars(shape.node(cell), way));
            barred.fold(u8::MAX, |exits, (heading, _)| exits ^ Heading::of(heading).bit())
        };
        shape.whole().cells().map(exits).collect()
    }

    /// The two cells of each step that is barred. A thin wall bars a step each way.
    pub fn barred_steps(&self) -> impl Iterator<Item = [Cell; 2]> + '_ {
        let (shape, world) = (self.shape(), &self.cells.world);
        let barred = (0..).zip(&world.barriers.barred).filter(|&(_, &bits)| bits != 0);
        barred.flat_map(move |(node, &bits)| {
            let from = shape.cell(node);
            Direction::among(bits)
                .filter_map(move |way| Some([from, world.wrapped(shape, way.walk(from, 1))?]))
        })
    }
}
