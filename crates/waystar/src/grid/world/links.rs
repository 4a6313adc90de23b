//! Portals, ladders and jumps: steps between any two cells, at a price of their own.

use std::collections::BTreeMap;

use crate::Error;
use crate::grid::storage::shape::Shape;
use crate::grid::{Cell, Grid, Terrain};
use crate::lattice::geometry::Position;
use crate::lattice::plane::Plane;
use crate::lattice::step::Shortcut;

/// A step between any two cells. It is unused while the agent cannot stand at both ends.
///
/// ```
/// use waystar::grid::{Grid, Link, Rules};
///
/// let mut grid = Grid::new(50, 1)?;
/// grid.add_link(Link::new((1, 0), (48, 0), 2.0).of_kind("ladder"))?;
/// assert_eq!(grid.find_path((0, 0), (49, 0))?.cost(), Some(4.0));
///
/// let tank = Rules::new().without_links("ladder");
/// assert_eq!(grid.query((0, 0), (49, 0)).rules(&tank).run()?.cost(), Some(49.0));
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link<End = Cell> {
    ends: [End; 2],
    cost: f64,
    is_one_way: bool,
    pub(crate) kind: Option<Terrain>,
}

impl<End: Copy> Link<End> {
    /// A link that can be taken both ways. `cost` is its whole price, and may be 0.
    pub fn new(from: impl Into<End>, to: impl Into<End>, cost: f64) -> Self {
        Self { ends: [from.into(), to.into()], cost, is_one_way: false, kind: None }
    }

    /// A link that leads only from `from` to `to`.
    pub fn one_way(from: impl Into<End>, to: impl Into<End>, cost: f64) -> Self {
        Self { is_one_way: true, ..Self::new(from, to, cost) }
    }

    /// Names its kind, in at most 31 bytes, so that [rules](crate::grid::Rules::without_links) can
    /// close it to some agents.
    #[must_use]
    pub fn of_kind(self, kind: &str) -> Self {
        Self { kind: Some(Terrain::named(kind)), ..self }
    }

    /// The cell that it leads from, and the one that it leads to.
    pub fn ends(&self) -> [End; 2] {
        self.ends
    }

    /// Its whole price.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether it cannot be taken back.
    pub fn is_one_way(&self) -> bool {
        self.is_one_way
    }

    /// See [`of_kind`](Self::of_kind).
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_ref()?.name()
    }

    pub(crate) fn between<Other>(self, ends: [Other; 2]) -> Link<Other> {
        Link { ends, cost: self.cost, is_one_way: self.is_one_way, kind: self.kind }
    }
}

impl Link {
    /// One for each direction in which it can be taken.
    pub(crate) fn passages<F: Fn(Cell) -> Position>(
        self,
        position: F,
    ) -> impl Iterator<Item = Shortcut> + use<F> {
        let ([from, to], cost) = (self.ends.map(position), self.cost);
        let both = [Shortcut { from, to, cost }, Shortcut { from: to, to: from, cost }];
        both.into_iter().take(if self.is_one_way { 1 } else { 2 })
    }

    /// The cell that it leads to from one of its ends, or from which it leads there.
    #[inline]
    pub(crate) fn beyond(&self, end: Cell, is_backwards: bool) -> Option<Cell> {
        let [near, far] = if is_backwards { [1, 0] } else { [0, 1] }.map(|side| self.ends[side]);
        if near == end { Some(far) } else { (!self.is_one_way).then_some(near) }
    }

    fn check(&self, shape: &Shape) -> Result<(), Error> {
        self.ends.iter().try_for_each(|&end| shape.check(end, "end of a link").map(drop))?;
        if !(0.0..=1e90).contains(&self.cost) {
            let message = format!("the cost of a link is {}; it must be from 0 to 1e90", self.cost);
            return Err(Error::invalid(message));
        }
        self.kind.iter().try_for_each(Terrain::validate)
    }
}

/// Each link is listed at both of its ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    at: BTreeMap<u32, Vec<Link>>,
    /// The nodes that have any, once some node has had one.
    marks: Option<Plane>,
    one_way_ends: usize,
}

impl Links {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.at.is_empty()
    }

    pub(crate) fn are_two_way(&self) -> bool {
        self.one_way_ends == 0
    }

    #[inline(always)]
    pub(crate) fn at(&self, node: u32) -> &[Link] {
        if self.marks.as_ref().is_some_and(|marks| marks.get(node)) { &self.at[&node] } else { &[] }
    }

    /// That of each link, once for each of its ends.
    pub(crate) fn costs(&self) -> impl Iterator<Item = f64> + Clone {
        self.at.values().flatten().map(|link| link.cost)
    }

    pub(crate) fn all(&self, shape: &Shape) -> impl Iterator<Item = &Link> {
        let is_first = |node, link: &Link| shape.node(link.ends[0]) == node;
        self.at.iter().flat_map(move |(&node, all)| all.iter().filter(move |it| is_first(node, it)))
    }

    /// Says whether that changed anything.
    fn set(&mut self, shape: &Shape, link: Link, is_there: bool) -> bool {
        let mut changed = false;
        for node in link.ends.map(|end| shape.node(end)) {
            let list = self.at.entry(node).or_default();
            if list.contains(&link) != is_there {
                list.retain(|known| *known != link);
                list.extend(is_there.then_some(link));
                let change = isize::from(link.is_one_way) * if is_there { 1 } else { -1 };
                (self.one_way_ends, changed) =
                    (self.one_way_ends.wrapping_add_signed(change), true);
            }
            let has_any = !list.is_empty();
            self.marks.get_or_insert_with(|| Plane::zeros(shape.nodes())).set(node, has_any);
            if !has_any {
                self.at.remove(&node);
            }
        }
        changed
    }
}

impl Grid {
    /// Adds a link, unless the grid has that very one; see [`Link`].
    ///
    /// # Errors
    /// An end is off the map, or the cost is negative.
    pub fn add_link(&mut self, link: Link) -> Result<(), Error> {
        self.add_links([link])
    }

    /// Adds many links, or none if one is an error.
    pub fn add_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Error> {
        let (links, shape) = (Vec::from_iter(links), *self.shape());
        links.iter().try_for_each(|link| link.check(&shape))?;
        for link in links {
            if self.cells.world.links.set(&shape, link, true) {
                self.follow_between(link.ends);
            }
        }
        Ok(())
    }

    /// Removes every link between two cells, whichever way it leads, and gives them back.
    ///
    /// ```
    /// use waystar::grid::{Grid, Link};
    ///
    /// let (mut grid, door) = (Grid::new(9, 9)?, Link::new((0, 0), (8, 8), 1.0));
    /// grid.add_link(door)?;
    /// assert_eq!(grid.remove_links((8, 8), (0, 0))?, [door]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn remove_links(
        &mut self,
        one: impl Into<Cell>,
        other: impl Into<Cell>,
    ) -> Result<Vec<Link>, Error> {
        let (shape, role) = (*self.shape(), "end of a link");
        let (one, other) = (shape.check(one.into(), role)?, shape.check(other.into(), role)?);
        let links = &mut self.cells.world.links;
        let mut removed = links.at(shape.node(one)).to_vec();
        removed.retain(|&link| {
            [[one, other], [other, one]].contains(&link.ends) && links.set(&shape, link, false)
        });
        if !removed.is_empty() {
            self.follow_between([one, other]);
        }
        Ok(removed)
    }

    /// Every link, by the row and column that it leads from.
    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        self.cells.world.links.all(self.shape()).copied()
    }
}
