//! The cheapest known way to each node, from which paths are read and which edits can be followed in.

use hashbrown::HashMap;

use super::geometry::{Block, Geometry, Position};
use super::pages::Pages;
use super::step::{Code, JUMP, SEAM, SOURCE, Step};
use crate::search::best_first::NodeStore;
use crate::search::flat_store::WideStore;
use crate::search::heap::Rank;

/// Set in the code of a node that must not be opened again.
const CLOSED: Code = 0x80;
pub(crate) const PAGE: usize = 64;

/// A cost and a code for each node.
pub(crate) trait Memory {
    type Cost: Rank + PartialOrd;

    /// Forgets everything, for a search over so many nodes.
    fn clear(&mut self, nodes: usize);
    /// The rank of a node's cost. One that was not reached ranks last.
    fn rank(&self, node: u32) -> u64;
    fn cost(&self, node: u32) -> Option<Self::Cost>;
    fn code(&self, node: u32) -> Code;
    fn set(&mut self, node: u32, cost: Self::Cost, code: Code);
    fn forget(&mut self, node: u32);
    /// No more nodes than this have a cost.
    fn most_reached(&self) -> usize;
}

/// Nine bytes for each node of the map.
pub(crate) type Dense = WideStore<f64, Code>;

impl Memory for Dense {
    type Cost = f64;

    fn clear(&mut self, nodes: usize) {
        self.reset(nodes, true);
    }

    #[inline(always)]
    fn rank(&self, node: u32) -> u64 {
        self.rank(node)
    }

    #[inline(always)]
    fn cost(&self, node: u32) -> Option<f64> {
        self.cost(node)
    }

    #[inline(always)]
    fn code(&self, node: u32) -> Code {
        self.link(node)
    }

    #[inline(always)]
    fn set(&mut self, node: u32, cost: f64, code: Code) {
        self.set(node, cost, code);
    }

    fn forget(&mut self, node: u32) {
        self.forget(node);
    }

    fn most_reached(&self) -> usize {
        self.most_reached()
    }
}

/// A cost that has a value above all real ones.
pub(crate) trait Unreached: Rank + PartialOrd {
    const UNREACHED: Self;
}

impl Unreached for u32 {
    const UNREACHED: Self = Self::MAX;
}

impl Unreached for f64 {
    const UNREACHED: Self = Self::INFINITY;
}

#[derive(Clone, Debug)]
pub(crate) struct Page<Cost> {
    pub costs: [Cost; PAGE],
    pub codes: [Code; PAGE],
}

impl<Cost: Unreached> Default for Page<Cost> {
    fn default() -> Self {
        Self { costs: [Cost::UNREACHED; PAGE], codes: [0; PAGE] }
    }
}

/// Memory for the nodes that a search touched, and not for the map.
#[derive(Clone, Debug)]
pub(crate) struct Paged<Cost>(pub Pages<Page<Cost>>);

impl<Cost: Unreached> Default for Paged<Cost> {
    fn default() -> Self {
        Self(Pages::new(0))
    }
}

impl<Cost: Unreached> Memory for Paged<Cost> {
    type Cost = Cost;

    fn clear(&mut self, nodes: usize) {
        self.0 = Pages::new(nodes.div_ceil(PAGE));
    }

    #[inline(always)]
    fn rank(&self, node: u32) -> u64 {
        self.0.get(node as usize / PAGE).costs[node as usize % PAGE].rank()
    }

    #[inline(always)]
    fn cost(&self, node: u32) -> Option<Cost> {
        let cost = self.0.get(node as usize / PAGE).costs[node as usize % PAGE];
        (cost != Cost::UNREACHED).then_some(cost)
    }

    #[inline(always)]
    fn code(&self, node: u32) -> Code {
        self.0.get(node as usize / PAGE).codes[node as usize % PAGE]
    }

    #[inline(always)]
    fn set(&mut self, node: u32, cost: Cost, code: Code) {
        let (page, slot) = (self.0.get_mut(node as usize / PAGE), node as usize % PAGE);
        (page.costs[slot], page.codes[slot]) = (cost, code);
    }

    fn forget(&mut self, node: u32) {
        self.set(node, Cost::UNREACHED, 0);
    }

    fn most_reached(&self) -> usize {
        self.0.len() * PAGE
    }
}

/// It needs no lattice to be read, so a field or a paused search can keep one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail<M> {
    pub memory: M,
    /// Whether a cheaper way to a node that was expanded counts.
    pub reopens: bool,
    /// The parents that a code cannot tell.
    far: HashMap<u32, u32, foldhash::fast::FixedState>,
    offsets: Vec<i32>,
    headings: u32,
}

impl<M: Memory> Trail<M> {
    /// Forgets everything, for a search over a lattice with these offsets and headings.
    pub(crate) fn clear(&mut self, geometry: &Geometry, offsets: &[i32], headings: u32) {
        self.memory.clear(geometry.places * headings as usize);
        self.far.clear();
        offsets.clone_into(&mut self.offsets);
        self.headings = headings;
    }

    /// The node that one which has a cost was reached from.
    #[inline]
    pub(crate) fn parent(&self, node: u32) -> Option<u32> {
        match self.memory.code(node) & !CLOSED {
            SOURCE => None,
            SEAM.. => self.far.get(&node).copied(),
            code if self.headings == 1 => {
                Some(node.wrapping_add_signed(-self.offsets[code as usize]))
            }
            code => {
                let [direction, heading] =
                    [u32::from(code) / self.headings, u32::from(code) % self.headings];
                let place =
                    (node / self.headings).wrapping_add_signed(-self.offsets[direction as usize]);
                Some(place * self.headings + heading)
            }
        }
    }

    /// The cheapest node of a place, and its cost.
    #[inline]
    pub(crate) fn best_at(&self, place: u32) -> Option<(u32, M::Cost)> {
        let nodes = (place * self.headings..(place + 1) * self.headings).rev();
        let node = nodes.min_by_key(|&node| self.memory.rank(node))?;
        Some((node, self.memory.cost(node)?))
    }

    /// The cells from a node that has a cost back to its source, both included.
    pub(crate) fn back_from(&self, geometry: &Geometry, mut node: u32) -> Vec<Position> {
        let mut path = vec![geometry.position(node / self.headings)];
        while let Some(parent) = self.parent(node) {
            let (mut at, to) = (path[path.len() - 1], geometry.position(parent / self.headings));
            while at != to {
                at = match self.memory.code(node) & !CLOSED {
                    JUMP => std::array::from_fn(|axis| at[axis] + (to[axis] - at[axis]).signum()),
                    _ => to,
                };
                path.push(at);
            }
            node = parent;
        }
        path
    }

    /// Forgets each way that an edit broke or made dearer, and all that was reached over it. Gives
    /// the nodes that must be expanded again for the rest to be right.
    ///
    /// `touched` holds both ends of every step that changed. `steps` visits those of a node, the
    /// search's way or against it, and `add` sums as the search does.
    pub(crate) fn mend(
        &mut self,
        touched: Vec<u32>,
        is_open: impl Fn(u32) -> bool,
        steps: impl Fn(u32, bool, &mut dyn FnMut(Step)),
        add: impl Fn(M::Cost, f64) -> M::Cost,
    ) -> Vec<u32> {
        let mut again = touched;
        again.retain(|&node| self.memory.cost(node).is_some());
        let is_broken = |&node: &u32| {
            let Some(parent) = self.parent(node).filter(|_| is_open(node)) else {
                return !is_open(node);
            };
            let (known, mut holds) = ([parent, node].map(|node| self.memory.cost(node)), false);
            steps(node, true, &mut |step| {
                holds |= step.node == parent && known[0].map(|g| add(g, step.cost)) <= known[1];
            });
            !holds
        };
        let mut lost = Vec::from_iter(again.iter().copied().filter(is_broken));
        lost.iter().for_each(|&node| self.memory.forget(node));
        let mut next = 0;
        while let Some(&node) = lost.get(next) {
            next += 1;
            if !is_open(node) {
                continue;
            }
            steps(node, false, &mut |Step { node: child, .. }| {
                if self.memory.cost(child).is_some() && self.parent(child) == Some(node) {
                    self.memory.forget(child);
                    lost.push(child);
                }
            });
        }
        for node in lost.into_iter().filter(|&node| is_open(node)) {
            steps(node, true, &mut |step| {
                again.extend(self.memory.cost(step.node).map(|_| step.node))
            });
        }
        again.retain(|&node| self.memory.cost(node).is_some());
        again.sort_unstable();
        again.dedup();
        again
    }
}

impl<Cost: Unreached> Trail<Paged<Cost>> {
    /// Each place that has a cost at some heading, in order.
    pub(crate) fn places(&self) -> impl Iterator<Item = u32> + '_ {
        let nodes = self.memory.0.written().flat_map(|page| page * PAGE..(page + 1) * PAGE);
        let reached =
            nodes.map(|node| node as u32).filter(|&node| self.memory.cost(node).is_some());
        let mut last = None;
        reached.map(|node| node / self.headings).filter(move |&at| last.replace(at) != Some(at))
    }

    /// The path to the cell that is nearest to one of `blocks`, and among those to the cheapest.
    pub(crate) fn path_towards(
        &self,
        geometry: &Geometry,
        blocks: &[Block],
    ) -> Option<Vec<Position>> {
        let gap = |block: &Block| {
            blocks.iter().map(|to| geometry.squared_gap(block, to)).fold(f64::INFINITY, f64::min)
        };
        let position =
            |node: usize| geometry.position((node as u32 / self.headings).max(geometry.origin));
        let bounds = |page: usize| match [page * PAGE, (page + 1) * PAGE - 1].map(position) {
            [first, last] if first[1..] == last[1..] => Block { first, last },
            [first, last] if first[2] == last[2] => {
                Block { first: [0, first[1], first[2]], last: [geometry.size[0], last[1], last[2]] }
            }
            _ => geometry.whole(),
        };
        let mut pages =
            Vec::from_iter(self.memory.0.written().map(|page| (gap(&bounds(page)), page)));
        pages.sort_unstable_by_key(|&(gap, page)| (gap.rank(), page));
        let mut best = (u64::MAX, u64::MAX, None);
        for (least, page) in pages {
            if least.rank() > best.0 {
                break;
            }
            let nodes = page * PAGE..(page + 1) * PAGE;
            for node in nodes.filter(|&node| self.memory.cost(node as u32).is_some()) {
                let nearness = gap(&Block::at(position(node))).rank();
                best = best.min((nearness, self.memory.rank(node as u32), Some(node as u32)));
            }
        }
        let mut path = self.back_from(geometry, best.2?);
        path.reverse();
        Some(path)
    }
}

impl<M: Memory> NodeStore for Trail<M> {
    type Cost = M::Cost;
    /// The step's code, and the node that it left.
    type Link = (Code, u32);

    #[inline(always)]
    fn improve(&mut self, node: u32, cost: M::Cost, (code, parent): (Code, u32)) -> bool {
        if cost.rank() >= self.memory.rank(node)
            || !self.reopens && self.memory.cost(node).is_some() && self.memory.code(node) >= CLOSED
        {
            return false;
        }
        self.memory.set(node, cost, code);
        if code >= SEAM && code != SOURCE {
            self.far.insert(node, parent);
        }
        true
    }

    #[inline(always)]
    fn close(&mut self, node: u32, cost: M::Cost) -> bool {
        let is_current = self.memory.rank(node) == cost.rank();
        if is_current && !self.reopens {
            self.memory.set(node, cost, self.memory.code(node) | CLOSED);
        }
        is_current
    }
}
