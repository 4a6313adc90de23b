//! Contraction (Geisberger, Sanders, Schultes and Delling, 2008): takes nodes out from the least
//! important up, adding the shortcuts that keep the distances among the rest.
//!
//! Each round takes nodes of which no two are neighbours. Their shortcuts are found in parallel on
//! the unchanged graph and added in a fixed order, so the result is the same on any thread count.

use super::remaining::{Edge, Remaining};
use super::witness::Witness;
use super::{BACKWARD, FORWARD, Weight, parallel};
use crate::random::Random;
use crate::search::pool::Pool;
use crate::{Error, Monitor};

/// A node with more ways through it waits until its neighbours have gone, or stays in the core.
const MOST_PAIRS: usize = 250 * 250;
/// The effort of a witness search that only rates a node, and of one that decides on shortcuts.
const RATING_EFFORT: usize = 16;
const DECIDING_EFFORT: usize = 200;
/// Contraction ends when it has looked at this many edges for each edge of the input.
const WORK_PER_EDGE: u64 = 3000;
/// It also ends when nodes × degree³, the likely work ahead, is above this for each input edge.
const DENSITY_PER_EDGE: f64 = 500.0;
/// And it ends when the graph has more edges than at first, and a mean degree that has doubled and
/// is above this. Roads and grids shrink as they get denser; random and social networks swell.
const SWOLLEN_DEGREE: f64 = 12.0;
/// A small graph gets the allowances of one with this many edges.
const FEWEST_EDGES: usize = 200_000;
/// Nodes between two looks at the monitor.
const BATCH: usize = 16_384;
/// The rating of a node that cannot be contracted now.
const WAITS: u32 = u32::MAX;

/// The nodes in their order of importance.
pub(super) struct Order {
    /// The core, and then each round from the last to the first.
    pub nodes: Vec<u32>,
    pub core: usize,
    /// Where each round ends in `nodes`.
    pub round_ends: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Standing {
    /// What contracting the node would do to the graph; lower is better.
    rating: u32,
    /// The longest chain of contracted nodes below it.
    level: u32,
    /// Neighbours lost since it was rated.
    changes: u32,
}

struct Contraction<'a, W> {
    graph: &'a mut Remaining<W>,
    standings: Vec<Standing>,
    /// The place of each node in the order of contraction, or `u32::MAX`.
    turns: Vec<u32>,
    taken: u32,
    work: u64,
    witnesses: Pool<Witness<W>>,
    monitor: &'a Monitor,
}

pub(super) fn contract<W: Weight>(
    graph: &mut Remaining<W>,
    monitor: &Monitor,
) -> Result<Order, Error> {
    let count = graph.edges.len();
    let mut left: Vec<u32> = (0..count as u32).collect();
    let mut job = Contraction {
        graph,
        standings: vec![Standing::default(); count],
        turns: vec![u32::MAX; count],
        taken: 0,
        work: 0,
        witnesses: Pool::default(),
        monitor,
    };
    let size = job.edges_of(&left).max(FEWEST_EDGES);
    let swollen_degree = SWOLLEN_DEGREE.max(2.0 * job.edges_of(&left) as f64 / count as f64);
    let mut unrated = left.clone();
    let mut rounds = Vec::new();
    while !left.is_empty() && job.work < WORK_PER_EDGE * size as u64 {
        let edges = job.edges_of(&left);
        let degree = edges as f64 / left.len() as f64;
        let is_dense = edges as f64 * degree * degree > DENSITY_PER_EDGE * size as f64;
        if is_dense || (edges > size && degree > swollen_degree) {
            break;
        }
        job.rate(&unrated)?;
        let round = job.choose(&left);
        if round.is_empty() {
            break;
        }
        unrated = job.take_out(&round)?;
        left.retain(|&node| job.turns[node as usize] == u32::MAX);
        rounds.push(round);
    }
    let mut order = Order { core: left.len(), nodes: left, round_ends: Vec::new() };
    for round in rounds.into_iter().rev() {
        order.nodes.extend(round);
        order.round_ends.push(order.nodes.len());
    }
    Ok(order)
}

impl<W: Weight> Contraction<'_, W> {
    fn edges_of(&self, nodes: &[u32]) -> usize {
        nodes.iter().map(|&node| self.graph.degree(node, FORWARD)).sum()
    }

    fn report(&self) -> Result<(), Error> {
        self.monitor.report("contracting", self.taken.into(), self.turns.len() as u64)
    }

    fn rate(&mut self, nodes: &[u32]) -> Result<(), Error> {
        for batch in nodes.chunks(BATCH) {
            self.report()?;
            let rated = parallel::map(batch, &self.witnesses, |witness, &node| {
                rating(self.graph, witness, node)
            });
            for (&node, (rating, work)) in batch.iter().zip(rated) {
                let standing = &mut self.standings[node as usize];
                (standing.rating, standing.changes) = (rating, 0);
                self.work += work;
            }
        }
        Ok(())
    }

    /// Ties go by a hash, or a row of equal nodes would lose only its first one in each round.
    fn priority(&self, node: u32) -> u64 {
        let Standing { rating, level, .. } = self.standings[node as usize];
        let score = rating.saturating_add(level.saturating_mul(1000));
        u64::from(score) << 32 | u64::from(node.wrapping_mul(0x9e37_79b1).swap_bytes())
    }

    /// The nodes that come before all of their neighbours, among the least important of all.
    fn choose(&self, left: &[u32]) -> Vec<u32> {
        let ready = |&node: &u32| self.standings[node as usize].rating != WAITS;
        let mut chosen: Vec<u32> = left.iter().copied().filter(ready).collect();
        if chosen.is_empty() {
            return chosen;
        }
        let mut random = Random::new(chosen.len() as u64);
        let mut sample = [0; 256].map(|_| self.priority(chosen[random.below(chosen.len())]));
        let cutoff = *sample.select_nth_unstable(64).1;
        chosen.retain(|&node| {
            let own = self.priority(node);
            own <= cutoff && self.graph.neighbours(node).all(|other| own < self.priority(other))
        });
        chosen
    }

    /// Contracts a round, and gives the nodes that have to be rated again.
    fn take_out(&mut self, round: &[u32]) -> Result<Vec<u32>, Error> {
        for (turn, &node) in (self.taken..).zip(round) {
            self.turns[node as usize] = turn;
        }
        let mut found = Vec::new();
        for batch in round.chunks(BATCH) {
            found.extend(parallel::map(batch, &self.witnesses, |witness, &node| {
                // Two nodes of a round must not each count on a witness through the other.
                let turn = self.turns[node as usize];
                let usable = |other: u32| self.turns[other as usize] > turn;
                let mut shortcuts = Vec::new();
                let keep = |tail, edge| shortcuts.push((tail, edge));
                (witness.shortcuts(self.graph, node, DECIDING_EFFORT, usable, keep), shortcuts)
            }));
            self.taken += batch.len() as u32;
            self.report()?;
        }
        for (work, shortcuts) in found {
            self.work += work;
            for (tail, edge) in shortcuts {
                self.graph.add(tail, edge);
                if self.graph.is_symmetric {
                    self.graph.add(edge.node, Edge { node: tail, ..edge });
                }
            }
        }
        let mut touched = Vec::new();
        for &node in round {
            let level = self.standings[node as usize].level + 1;
            for neighbour in self.graph.neighbours(node) {
                let standing = &mut self.standings[neighbour as usize];
                standing.level = standing.level.max(level);
                standing.changes += 1;
                touched.push(neighbour);
            }
        }
        touched.sort_unstable();
        touched.dedup();
        for &node in &touched {
            self.graph.tidy(node, |other| self.turns[other as usize] == u32::MAX);
        }
        // Losing one of many neighbours changes little, and rating such a node is dear.
        touched.retain(|&node| {
            let Standing { rating, changes, .. } = self.standings[node as usize];
            rating == WAITS || 8 * changes as usize >= self.graph.neighbours(node).count()
        });
        Ok(touched)
    }
}

/// In thousandths: the edges added for each one removed, plus the same for the arcs within them.
fn rating<W: Weight>(graph: &Remaining<W>, witness: &mut Witness<W>, node: u32) -> (u32, u64) {
    let (outgoing, incoming) = (graph.degree(node, FORWARD), graph.degree(node, BACKWARD));
    let edges = graph.edges[node as usize].iter().flatten();
    // No path is longer than the graph, so a shortcut that is must be winding round free cycles.
    let winds = |edge: &Edge<W>| edge.hops as usize > graph.edges.len();
    if outgoing.saturating_mul(incoming) > MOST_PAIRS || edges.clone().any(winds) {
        return (WAITS, 0);
    }
    let twins = 1 + u64::from(graph.is_symmetric);
    let (mut added, mut added_hops) = (0, 0);
    let count = |_, edge: Edge<W>| {
        added += twins;
        added_hops += twins * u64::from(edge.hops);
    };
    let work = witness.shortcuts(graph, node, RATING_EFFORT, |other| other != node, count);
    let removed = 1 + (outgoing + incoming) as u64;
    let removed_hops = 1 + edges.map(|edge| u64::from(edge.hops)).sum::<u64>();
    ((1000 * added / removed + 1000 * added_hops / removed_hops) as u32, work)
}
