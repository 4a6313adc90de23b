//! A graph's junctions and the roads between them: a tenth of a road network, which fits in the cache.
//!
//! Dead ends are peeled off, and then each chain of nodes with two neighbours becomes one road. That
//! depends on no weight, so after an edit only the roads through the arc are added up again.

use std::collections::VecDeque;
use std::ops::Range;

use crate::graph::adjacency::{Adjacency, Step};
use crate::graph::avoided::Avoided;
use crate::graph::network::{Direction, Network};
use crate::{Error, memory};

/// A node with more arcs is a junction without a look at them.
const MOST_STEPS: usize = 16;
/// So many junctions that lie near each other get numbers in a row.
const CLUSTER: usize = 64;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// On a tree that hangs from the rest, so no path passes through.
    DeadEnd,
    Chain,
    Junction,
}

#[derive(Clone, Debug)]
pub(crate) struct Skeleton {
    /// Its nodes are the junctions, and its arcs the roads.
    pub roads: Network,
    /// The median weight of a road, when it was built.
    pub typical_weight: f64,
    /// The graph's node at each junction.
    pub junctions: Vec<u32>,
    /// The steps of each road in turn.
    steps: Vec<Step>,
    first_steps: Vec<u32>,
    /// For each node, if it is a junction.
    numbers: Vec<u32>,
    /// For each arc the roads that take it or a parallel one: from its tail, and from its head.
    roads_over: Vec<[u32; 2]>,
}

/// A road stays open over an arc beside the one to avoid, at a weight that the skeleton does not have.
pub(super) struct HasParallel;

/// A node's neighbours that are no dead ends, or `None` if it may have more than two.
fn neighbours(sides: [&Adjacency; 2], roles: &[Role], node: u32) -> Option<[u32; 2]> {
    let steps = sides.map(|side| side.of(node));
    if steps[0].len().max(steps[1].len()) > MOST_STEPS {
        return None;
    }
    let mut found = [NONE; 2];
    for step in steps.into_iter().flatten() {
        let is_new = step.node != node && !found.contains(&step.node);
        if is_new && roles[step.node as usize] != Role::DeadEnd {
            *found.iter_mut().find(|place| **place == NONE)? = step.node;
        }
    }
    Some(found)
}

fn roles(network: &Network) -> Vec<Role> {
    let sides = [Direction::Forward, Direction::Backward].map(|way| network.adjacency(way));
    let mut roles = vec![Role::Junction; network.nodes];
    for first in 0..network.nodes as u32 {
        // Peeling a node off changes what its one neighbour is.
        let mut node = first;
        while node != NONE && roles[node as usize] != Role::DeadEnd {
            (roles[node as usize], node) = match neighbours(sides, &roles, node) {
                Some([only, NONE]) => (Role::DeadEnd, only),
                Some(_) => (Role::Chain, NONE),
                None => (Role::Junction, NONE),
            };
        }
    }
    roles
}

/// The nodes from `first` on along its chain, away from `behind`, up to a junction or to a one-way street
/// that faces the other way.
fn along(
    adjacency: &Adjacency,
    roles: &[Role],
    mut behind: u32,
    first: u32,
) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(first), move |&node| {
        let behind = std::mem::replace(&mut behind, node);
        let steps = if roles[node as usize] == Role::Chain { adjacency.of(node) } else { &[] };
        let is_onward =
            |&next: &u32| next != behind && next != node && roles[next as usize] != Role::DeadEnd;
        steps.iter().map(|step| step.node).find(is_onward)
    })
}

/// The arcs between two nodes of a road, looked up at one that is no junction and so has few.
fn parallels(
    network: &Network,
    [from, to]: [u32; 2],
    is_first: bool,
) -> impl Iterator<Item = &Step> {
    let (direction, own, other) =
        if is_first { (Direction::Backward, to, from) } else { (Direction::Forward, from, to) };
    network.adjacency(direction).of(own).iter().filter(move |step| step.node == other)
}

impl Skeleton {
    /// Fails if there is no memory for [`new`](Self::new).
    pub(super) fn check_memory(network: &Network) -> Result<(), Error> {
        memory::check([network.nodes, network.ends.len()], [24, 96])
    }

    pub(super) fn new(network: &Network) -> Self {
        let (roles, adjacency) = (roles(network), network.adjacency(Direction::Forward));
        let is_junction = |node: &u32| roles[*node as usize] == Role::Junction;
        let (mut junctions, mut numbers) = (Vec::new(), vec![NONE; network.nodes]);
        let (mut ends, mut steps, mut first_steps) = (Vec::new(), Vec::new(), vec![0]);
        let mut roads_over = vec![[NONE; 2]; network.ends.len()];
        let way = |arc: u32, from| usize::from(network.ends[arc as usize][0] != from);
        // Clusters grow breadth first, each from the border of the last, so a search meets few.
        let mut border = Vec::from_iter((0..network.nodes as u32).rev().filter(is_junction));
        let mut cluster = VecDeque::new();
        while let Some(node) = cluster.pop_front().or_else(|| border.pop()) {
            if numbers[node as usize] != NONE {
                continue;
            }
            numbers[node as usize] = junctions.len() as u32;
            junctions.push(node);
            for first in adjacency.of(node) {
                let (before, road) = (steps.len(), ends.len() as u32);
                steps.extend(
                    along(adjacency, &roles, node, first.node).map(|node| Step { node, ..*first }),
                );
                let end = steps[steps.len() - 1].node;
                if end == node
                    || !is_junction(&end)
                    || roads_over[first.arc as usize][way(first.arc, node)] != NONE
                {
                    steps.truncate(before);
                    continue;
                }
                roads_over[first.arc as usize][way(first.arc, node)] = road;
                let mut from = node;
                for &Step { node: to, .. } in steps[before..].iter().filter(|_| end != first.node) {
                    for step in parallels(network, [from, to], from == node) {
                        roads_over[step.arc as usize][way(step.arc, from)] = road;
                    }
                    from = to;
                }
                ends.push([node, end]);
                first_steps.push(steps.len() as u32);
                cluster.push_back(end);
            }
            if junctions.len() % CLUSTER == 0 {
                border.extend(cluster.drain(..));
            }
        }
        ends.as_flattened_mut().iter_mut().for_each(|end| *end = numbers[*end as usize]);
        let (count, weights) = (ends.len() as u32, vec![0.0; ends.len()]);
        let roads = Network::new(junctions.len(), ends.into(), weights.into());
        let mut skeleton =
            Self { roads, typical_weight: 0.0, junctions, steps, first_steps, numbers, roads_over };
        (0..count).for_each(|road| _ = skeleton.weigh(network, road));
        let sample = skeleton.roads.weights.iter().copied().step_by(count as usize / 255 + 1);
        let mut sample = Vec::from_iter(sample.filter(|weight| weight.is_finite()));
        sample.sort_unstable_by_key(|weight| weight.to_bits());
        skeleton.typical_weight = sample.get(sample.len() / 2).copied().unwrap_or(0.0);
        skeleton.roads.adjacency(Direction::Forward);
        skeleton
    }

    /// The number of the junction at a node, if it is one.
    #[inline]
    pub(super) fn junction_at(&self, node: u32) -> Option<u32> {
        Some(self.numbers[node as usize]).filter(|&junction| junction != NONE)
    }

    #[inline]
    pub(super) fn node_at(&self, junction: u32) -> u32 {
        self.junctions[junction as usize]
    }

    fn range(&self, road: u32) -> Range<usize> {
        self.first_steps[road as usize] as usize..self.first_steps[road as usize + 1] as usize
    }

    /// The graph's steps that a road consists of.
    pub(super) fn steps(&self, road: u32) -> &[Step] {
        &self.steps[self.range(road)]
    }

    /// Lays a road over the cheapest of parallel arcs, adds it up, and tells whether it got cheaper.
    fn weigh(&mut self, network: &Network, road: u32) -> bool {
        let (start, range) = (self.node_at(self.roads.ends[road as usize][0]), self.range(road));
        let (mut from, mut weight, is_direct) = (start, 0.0, range.len() == 1);
        for step in &mut self.steps[range] {
            if is_direct {
                // Between two junctions, each arc is a road of its own.
                step.weight = network.weights[step.arc as usize];
            } else {
                let parallels = parallels(network, [from, step.node], from == start);
                let cheapest = parallels.min_by_key(|step| step.weight.to_bits());
                *step = Step { node: step.node, ..*cheapest.expect("the road was laid over one") };
            }
            (from, weight) = (step.node, weight + step.weight);
        }
        weight < self.roads.set_weight(road, weight)
    }

    /// The junctions and roads that a query has to avoid.
    pub(super) fn translate(
        &self,
        network: &Network,
        avoided: &Avoided,
    ) -> Result<Option<Avoided>, HasParallel> {
        let (mut junctions, mut roads) = (Vec::new(), Vec::new());
        for &node in avoided.nodes() {
            let steps = network.adjacency(Direction::Forward).of(node).iter();
            match self.junction_at(node) {
                Some(junction) => junctions.push(junction),
                None => roads.extend(steps.flat_map(|step| self.roads_over[step.arc as usize])),
            }
        }
        for &arc in avoided.arcs() {
            let (ends, over) = (network.ends[arc as usize], self.roads_over[arc as usize]);
            let [leaves_junction, enters_junction] =
                ends.map(|end| self.junction_at(end).is_some());
            if over != [NONE; 2]
                && !(leaves_junction && enters_junction)
                && parallels(network, ends, leaves_junction)
                    .any(|step| !avoided.closes(step.arc, step.node))
            {
                return Err(HasParallel);
            }
            roads.extend(over);
        }
        roads.retain(|&road| road != NONE);
        Ok(Avoided::new(junctions, roads))
    }

    /// Catches up with changes to the weights of `arcs`, and gives the roads that got cheaper.
    pub(super) fn update(&mut self, network: &Network, arcs: &[u32]) -> Vec<u32> {
        let mut roads = Vec::from_iter(arcs.iter().flat_map(|&arc| self.roads_over[arc as usize]));
        roads.sort_unstable();
        roads.dedup();
        roads.retain(|&road| road != NONE && self.weigh(network, road));
        roads
    }
}
