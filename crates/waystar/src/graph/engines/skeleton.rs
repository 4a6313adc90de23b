//! A graph's junctions and the roads between them: a tenth of a road network, which fits in the cache.
//!
//! Dead ends are peeled off, and then each chain of nodes with two neighbours becomes one road. That
//! depends on no weight, so after an edit only the roads through the arc are added up again.

use crate::graph::adjacency::{Adjacency, Step};
use crate::graph::network::{Direction, Network};

/// A node with more arcs is a junction without a look at them.
const MOST_STEPS: usize = 16;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// On a tree that hangs from the rest, so no path passes through.
    DeadEnd,
    Chain,
    Junction,
}

#[derive(Clone, Debug)]
pub(in crate::graph) struct Skeleton {
    /// Its nodes are the junctions, and its arcs the roads.
    pub roads: Network,
    /// The graph's node at each junction, in ascending order.
    junctions: Vec<u32>,
    /// The graph's arc that each road begins with.
    first_arcs: Vec<u32>,
    roles: Vec<Role>,
    /// For a junction its own number, and for a node of a chain those whose roads come through.
    origins: Vec<[u32; 2]>,
}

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

/// The steps from `node` over `first` and along its chain, up to a junction or a one-way street
/// that faces the other way. Of parallel arcs it takes the cheapest.
fn along<'a>(
    adjacency: &'a Adjacency,
    roles: &'a [Role],
    mut node: u32,
    first: Step,
) -> impl Iterator<Item = Step> {
    std::iter::successors(Some(first), move |step| {
        let behind = std::mem::replace(&mut node, step.node);
        if roles[node as usize] != Role::Chain {
            return None;
        }
        let is_onward = |step: &&Step| {
            step.node != behind && step.node != node && roles[step.node as usize] != Role::DeadEnd
        };
        adjacency
            .of(node)
            .iter()
            .filter(is_onward)
            .min_by_key(|step| step.weight.to_bits())
            .copied()
    })
}

impl Skeleton {
    pub(in crate::graph) fn new(network: &Network) -> Self {
        let (roles, adjacency) = (roles(network), network.adjacency(Direction::Forward));
        let is_junction = |node: &u32| roles[*node as usize] == Role::Junction;
        let junctions: Vec<u32> = (0..network.nodes as u32).filter(is_junction).collect();
        let mut origins = vec![[NONE; 2]; network.nodes];
        for (junction, &node) in (0..).zip(&junctions) {
            origins[node as usize][0] = junction;
        }
        let (mut ends, mut weights, mut first_arcs) = (Vec::new(), Vec::new(), Vec::new());
        for (junction, &node) in (0..).zip(&junctions) {
            for &first in adjacency.of(node) {
                let (mut end, mut weight) = (node, 0.0);
                for step in along(adjacency, &roles, node, first) {
                    (end, weight) = (step.node, weight + step.weight);
                    let origins = &mut origins[end as usize];
                    if !is_junction(&end) && origins[0] != junction {
                        *origins = [junction, origins[0]];
                    }
                }
                if end != node && is_junction(&end) {
                    ends.push([junction, origins[end as usize][0]]);
                    weights.push(weight);
                    first_arcs.push(first.arc);
                }
            }
        }
        let roads = Network::new(junctions.len(), ends.into(), weights.into());
        Self { roads, junctions, first_arcs, roles, origins }
    }

    #[inline]
    pub(super) fn is_junction(&self, node: u32) -> bool {
        self.roles[node as usize] == Role::Junction
    }

    /// The number of the junction at a node that is one.
    pub(super) fn junction_at(&self, node: u32) -> u32 {
        self.origins[node as usize][0]
    }

    pub(super) fn node_at(&self, junction: u32) -> u32 {
        self.junctions[junction as usize]
    }

    /// The graph's steps that a road consists of.
    pub(super) fn steps<'a>(
        &'a self,
        network: &'a Network,
        road: u32,
    ) -> impl Iterator<Item = Step> {
        let start = self.node_at(self.roads.ends[road as usize][0]);
        let arc = self.first_arcs[road as usize];
        let first = Step {
            node: network.other_end(arc, start),
            arc,
            weight: network.weights[arc as usize],
        };
        along(network.adjacency(Direction::Forward), &self.roles, start, first)
    }

    /// Catches up with a change to the weight of `arc`.
    pub(in crate::graph) fn update(&mut self, network: &Network, arc: u32) {
        let origins = network.ends[arc as usize].map(|node| self.origins[node as usize]);
        for &junction in origins.as_flattened().iter().filter(|&&junction| junction != NONE) {
            for Step { arc: road, .. } in
                self.roads.adjacency(Direction::Forward).of(junction).to_vec()
            {
                let weight = self.steps(network, road).fold(0.0, |sum, step| sum + step.weight);
                self.roads.set_weight(road, weight);
            }
        }
    }
}
