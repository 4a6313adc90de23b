//! A map reduced to what many agents need of it: the open places, and the steps between them.

use super::world::Steps;
use crate::{Error, memory};

/// An open place. They are numbered without gaps, so that a table for each goal stays small.
pub(crate) type Node = u32;

/// No node, agent or crossing.
pub(crate) const NONE: u32 = u32::MAX;

/// A step takes one tick. It need not lead to a neighbour, nor have a way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub to: Node,
    /// Numbers the point where this step cuts across others, as diagonals do, or is [`NONE`]. Only
    /// one agent can pass there in a tick.
    pub crossing: u32,
}

impl Step {
    pub(crate) fn straight(to: Node) -> Self {
        Self { to, crossing: NONE }
    }
}

/// The nodes that step into one node. Those past the fourth, which most maps lack, are kept apart.
type Sources = [Node; 4];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roadmap {
    /// The map's own number for each node, and the node for each of those.
    places: Vec<u32>,
    nodes: Vec<Node>,
    /// Where the steps of each node begin, and those of the last end.
    firsts: Vec<u32>,
    steps: Vec<Step>,
    /// Filled up with the node itself.
    sources: Vec<Sources>,
    more_firsts: Vec<u32>,
    more_sources: Vec<Node>,
    crossings: usize,
}

impl Roadmap {
    /// The roadmap of the ground as it is now, unless that would take more than `max_bytes`.
    ///
    /// The nodes of this one keep their numbers. Those that have closed are left with no steps.
    pub(crate) fn renewed(
        &self,
        ground: &dyn Steps,
        max_bytes: u64,
    ) -> Result<Option<Self>, Error> {
        let count = ground.places();
        let is_new = |&place: &u32| ground.is_open(place) && self.node(place).is_none();
        let length = self.len() + (0..count as u32).filter(is_new).count();
        let fits = |steps: usize| {
            steps < NONE as usize && Self::bytes_for(count, length, steps) <= max_bytes
        };
        if !fits(0) {
            return Ok(None);
        }
        let mut map = Self { nodes: memory::filled(count, NONE)?, ..Self::default() };
        map.places = memory::with_capacity(length)?;
        for place in self.places.iter().copied().chain((0..count as u32).filter(is_new)) {
            map.nodes[place as usize] = map.places.len() as Node;
            map.places.push(place);
        }

        map.firsts = memory::with_capacity(length + 1)?;
        let mut found = Vec::new();
        for &place in &map.places {
            ground.list_steps(place, &mut found);
            let total = map.steps.len() + found.len();
            if !fits(total) {
                return Ok(None);
            }
            map.steps.try_reserve(found.len()).map_err(|_| memory::exhausted::<Step>(total))?;
            map.firsts.push(map.steps.len() as u32);
            let renumbered = |step: &Step| Step { to: map.nodes[step.to as usize], ..*step };
            map.steps.extend(found.iter().map(renumbered));
        }
        map.firsts.push(map.steps.len() as u32);
        map.steps.shrink_to_fit();
        let crossings = map.steps.iter().map(|step| step.crossing.wrapping_add(1));
        map.crossings = crossings.max().unwrap_or(0) as usize;
        map.turn_round()?;
        Ok(Some(map))
    }

    /// The nodes whose steps are not those that they had in an earlier roadmap.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<Node> {
        let is_changed = |&node: &Node| {
            node as usize >= earlier.len() || self.steps(node) != earlier.steps(node)
        };
        (0..self.len() as Node).filter(is_changed).collect()
    }

    /// Lists the sources of every node.
    fn turn_round(&mut self) -> Result<(), Error> {
        let nodes = 0..self.len() as Node;
        let mut sources = memory::collect(nodes.clone().map(|node| [node; 4]))?;
        let mut more = Vec::new();
        for from in nodes.clone() {
            for &Step { to, .. } in self.steps(from) {
                match sources[to as usize].iter_mut().find(|source| **source == to) {
                    Some(unused) => *unused = from,
                    None => more.push((to, from)),
                }
            }
        }
        self.sources = sources;
        if !more.is_empty() {
            more.sort_unstable();
            self.more_firsts = memory::filled(self.len() + 1, 0)?;
            more.iter().for_each(|&(to, _)| self.more_firsts[to as usize + 1] += 1);
            nodes.for_each(|to| self.more_firsts[to as usize + 1] += self.more_firsts[to as usize]);
            self.more_sources = memory::collect(more.iter().map(|&(_, from)| from))?;
        }
        Ok(())
    }

    fn bytes_for(places: usize, nodes: usize, steps: usize) -> u64 {
        let per_node = (3 * size_of::<u32>() + size_of::<Sources>()) as u64;
        let per_step = (size_of::<Step>() + size_of::<Node>()) as u64;
        places as u64 * size_of::<Node>() as u64 + nodes as u64 * per_node + steps as u64 * per_step
    }

    pub(crate) fn bytes(&self) -> u64 {
        Self::bytes_for(self.nodes.len(), self.len(), self.steps.len())
    }

    pub(crate) fn places(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// The node at a place, unless that has always been closed.
    #[inline]
    pub(crate) fn node(&self, place: u32) -> Option<Node> {
        self.nodes.get(place as usize).copied().filter(|&node| node != NONE)
    }

    #[inline]
    pub(crate) fn place(&self, node: Node) -> u32 {
        self.places[node as usize]
    }

    #[inline]
    pub(crate) fn steps(&self, from: Node) -> &[Step] {
        &self.steps[self.firsts[from as usize] as usize..self.firsts[from as usize + 1] as usize]
    }

    /// Every step out of a node, and then the wait.
    #[inline]
    pub(crate) fn choices(&self, from: Node) -> impl Iterator<Item = Step> {
        self.steps(from).iter().copied().chain([Step::straight(from)])
    }

    /// The step between two nodes, if there is one. Waiting is always allowed.
    #[inline]
    pub(crate) fn step(&self, from: Node, to: Node) -> Option<Step> {
        self.choices(from).find(|step| step.to == to)
    }

    /// Calls `visit` with each node that has a step to `to`, and perhaps with `to` itself.
    #[inline(always)]
    pub(crate) fn for_each_source(&self, to: Node, mut visit: impl FnMut(Node)) {
        let to = to as usize;
        self.sources[to].into_iter().for_each(&mut visit);
        if let Some(&[first, end]) = self.more_firsts.get(to..to + 2) {
            self.more_sources[first as usize..end as usize].iter().copied().for_each(visit);
        }
    }

    /// A number above that of every crossing; 0 where no steps cross.
    pub(crate) fn crossings(&self) -> usize {
        self.crossings
    }
}
