//! Contraction (Geisberger, Sanders, Schultes and Delling, 2008): takes nodes out from the least
//! important up, adding the shortcuts that keep the distances among the rest.
//!
//! Each round looks around every node in parallel. That shows which edges are spare, and which
//! shortcuts each node would leave. It then takes out nodes of which no two are neighbours, in a
//! fixed order, so the result is the same on any thread count.

use super::remaining::{Edge, Remaining, THROUGH};
use super::snapshot::Snapshot;
use super::witness::{Findings, Way, Witness};
use super::{BACKWARD, FORWARD, Weight, parallel};
use crate::random::Random;
use crate::search::pool::Pool;
use crate::{Error, Monitor};

/// Contraction ends when it has looked at this many edges for each edge of the input.
const WORK_PER_EDGE: usize = 30_000;
/// It also ends when nodes × degree³, the likely work ahead, is above this for each input edge.
const DENSITY_PER_EDGE: f64 = 2000.0;
/// And it ends when the graph has more edges than at first, and a mean degree that has doubled and
/// is above this. Roads and grids shrink as they get denser; random and social networks swell.
const SWOLLEN_DEGREE: f64 = 12.0;
/// At such a degree it also ends after a round that took this many times the work of the first,
/// unless that is little. The rounds of roads and grids take less and less.
const SWOLLEN_WORK: usize = 2;
const LITTLE_WORK: usize = 8_000_000;
/// No shortcut has more levels of shortcuts within it than there were rounds.
pub(super) const MOST_ROUNDS: usize = 4096;
/// A small graph gets the allowances of one with this many edges.
const FEWEST_EDGES: usize = 200_000;
/// Nodes that one thread takes at a time, and such chunks between two looks at the monitor.
const CHUNK: usize = 64;
const BATCH: usize = 512;
/// So many priorities tell where the least important quarter ends.
const SAMPLE: usize = 256;
/// The priority of a node that cannot be contracted now.
const WAITS: u64 = u64::MAX;

/// The nodes in their order of importance.
pub(super) struct Order {
    /// The core, and then each round from the last to the first.
    pub nodes: Vec<u32>,
    pub core: usize,
    /// Where each round ends in `nodes`.
    pub round_ends: Vec<usize>,
}

/// Nodes go by their place in `left`, as in the snapshot, except in `graph` and `levels`.
struct Contraction<'a, W> {
    graph: &'a mut Remaining<W>,
    left: Vec<u32>,
    /// The longest chain of contracted nodes below each node.
    levels: Vec<u32>,
    snapshot: Snapshot<W>,
    findings: Vec<Findings>,
    /// For each edge of the snapshot.
    is_spare: Vec<bool>,
    witnesses: Pool<Witness<W>>,
}

/// The edges and the arcs within them that contracting a node would add, and remove.
#[derive(Clone, Copy, Default)]
struct Tally {
    added: [f32; 2],
    removed: [f32; 2],
}

pub(super) fn contract<W: Weight>(
    graph: &mut Remaining<W>,
    monitor: &Monitor,
) -> Result<Order, Error> {
    let count = graph.edges.len();
    let mut job = Contraction {
        graph,
        left: (0..count as u32).collect(),
        levels: vec![0; count],
        snapshot: Snapshot::default(),
        findings: Vec::new(),
        is_spare: Vec::new(),
        witnesses: Pool::default(),
    };
    let size = job.edges().max(FEWEST_EDGES);
    let swollen_degree = SWOLLEN_DEGREE.max(2.0 * job.edges() as f64 / count as f64);
    let (mut rounds, mut work, mut first_work) = (Vec::new(), 0, None);
    while !job.left.is_empty() && work / size < WORK_PER_EDGE && rounds.len() < MOST_ROUNDS {
        let edges = job.edges();
        let degree = edges as f64 / job.left.len() as f64;
        let is_dense = edges as f64 * degree * degree > DENSITY_PER_EDGE * size as f64;
        if is_dense || (edges > size && degree > swollen_degree) {
            break;
        }
        let round_work = job.look_around(monitor)?;
        work += round_work;
        let chosen = job.choose(&job.priorities());
        if !chosen.contains(&true) {
            break;
        }
        rounds.push(job.take_out(&chosen));
        let most_work = LITTLE_WORK.max(SWOLLEN_WORK * *first_work.get_or_insert(round_work));
        if round_work > most_work && degree > swollen_degree {
            break;
        }
    }
    let mut order = Order { core: job.left.len(), nodes: job.left, round_ends: Vec::new() };
    for round in rounds.into_iter().rev() {
        order.nodes.extend(round);
        order.round_ends.push(order.nodes.len());
    }
    Ok(order)
}

impl<W: Weight> Contraction<'_, W> {
    fn edges(&self) -> usize {
        self.left.iter().map(|&node| self.graph.edges[node as usize][FORWARD].len()).sum()
    }

    /// Renews the snapshot and the findings, and gives the work that it took.
    fn look_around(&mut self, monitor: &Monitor) -> Result<usize, Error> {
        let Self { snapshot, findings, is_spare, .. } = self;
        snapshot.renew(self.graph, &self.left);
        findings.clear();
        let count = snapshot.nodes() as u32;
        // Each halving of the nodes takes about as long as the one before.
        let left = f64::from(count).ln_1p() / (self.levels.len() as f64).ln_1p();
        for batch in Vec::from_iter((0..count).step_by(CHUNK)).chunks(BATCH) {
            monitor.report("contracting", ((1.0 - left) * 1000.0) as u64, 1000)?;
            findings.extend(parallel::map(batch, &self.witnesses, |witness, &first| {
                witness.look_around(snapshot, first..count.min(first + CHUNK as u32))
            }));
        }
        is_spare.clear();
        is_spare.resize(snapshot.weights.len(), false);
        for &[tail, place] in findings.iter().flat_map(|found| &found.spare) {
            let edge = snapshot.range(tail).start + place as usize;
            is_spare[edge] = true;
            if snapshot.is_symmetric {
                let head = snapshot.head(edge);
                let twin = snapshot.edges(head, FORWARD).partition_point(|edge| edge.0 < tail);
                is_spare[snapshot.range(head).start + twin] = true;
            }
        }
        // The fixed cost of a round counts too, so that many rounds which take few nodes end.
        Ok(findings.iter().map(|found| found.work).sum::<usize>() + 20 * is_spare.len())
    }

    /// The needed ways, each with its middle and its two edges.
    fn ways(&self) -> impl Iterator<Item = (&Way, u32, [usize; 2])> {
        self.findings.iter().flat_map(|found| &found.ways).filter_map(|way| {
            let first = self.snapshot.range(way.tail).start + way.places[0] as usize;
            let middle = self.snapshot.head(first);
            let second = self.snapshot.range(middle).start + way.places[1] as usize;
            (!self.is_spare[first] && !self.is_spare[second]).then_some((
                way,
                middle,
                [first, second],
            ))
        })
    }

    /// Lowest first: the edges added for each one removed, the same for the arcs within them, and
    /// the level. Ties go by a hash, or a row of equal nodes would lose only one in each round.
    fn priorities(&self) -> Vec<u64> {
        let Self { snapshot, left, .. } = self;
        let mut tallies = vec![Tally::default(); left.len()];
        let add = |sums: &mut [f32; 2], edges: f32, hops: u32| {
            *sums = [sums[0] + edges, sums[1] + edges * hops as f32];
        };
        for tail in 0..left.len() as u32 {
            for edge in snapshot.range(tail).filter(|&edge| !self.is_spare[edge]) {
                for end in [tail, snapshot.head(edge)] {
                    add(&mut tallies[end as usize].removed, 1.0, snapshot.hops[edge]);
                }
            }
        }
        let twins = if snapshot.is_symmetric { 2.0 } else { 1.0 };
        for (_, middle, [first, second]) in self.ways().filter(|(way, ..)| !way.is_tied) {
            let hops = snapshot.hops[first] + snapshot.hops[second];
            add(&mut tallies[middle as usize].added, twins, hops);
        }
        let priority = |((Tally { added, removed }, &node), &waits): ((Tally, &u32), &bool)| {
            let growth = added[0] / (1.0 + removed[0]) + added[1] / (1.0 + removed[1]);
            let score = (1000.0 * (growth + self.levels[node as usize] as f32)) as u32;
            let hash = node.wrapping_mul(0x9e37_79b1).swap_bytes();
            if waits { WAITS } else { u64::from(score) << 32 | u64::from(hash) }
        };
        tallies.into_iter().zip(left).zip(&snapshot.waits).map(priority).collect()
    }

    /// Marks nodes of which no two are neighbours, among the least important quarter.
    fn choose(&self, priorities: &[u64]) -> Vec<bool> {
        let mut chosen = vec![false; priorities.len()];
        let mut ready = Vec::from_iter((0..).zip(priorities).filter(|(_, own)| **own != WAITS));
        if ready.is_empty() {
            return chosen;
        }
        let mut random = Random::new(ready.len() as u64);
        let mut sample = [0; SAMPLE].map(|_| ready[random.below(ready.len())].1);
        let cutoff = *sample.select_nth_unstable(SAMPLE / 4).1;
        ready.retain(|&(_, own)| own <= cutoff);
        ready.sort_unstable_by_key(|&(_, own)| own);
        for (node, _) in ready {
            let sides = [FORWARD, BACKWARD].map(|side| self.snapshot.edges(node, side));
            chosen[node as usize] =
                !sides.into_iter().flatten().any(|edge| chosen[edge.0 as usize]);
        }
        chosen
    }

    /// Drops the spare edges, contracts the chosen nodes, and gives those.
    fn take_out(&mut self, chosen: &[bool]) -> Vec<u32> {
        let Self { snapshot, left, .. } = &*self;
        let shortcut = |(way, middle, [first, second]): (&Way, u32, [usize; 2])| {
            let edge = Edge {
                node: left[snapshot.head(second) as usize],
                weight: snapshot.weights[first].plus(snapshot.weights[second]),
                hops: snapshot.hops[first] + snapshot.hops[second],
                origin: left[middle as usize] | THROUGH,
            };
            (left[way.tail as usize], edge)
        };
        let shortcuts =
            Vec::from_iter(self.ways().filter(|way| chosen[way.1 as usize]).map(shortcut));
        let Self { graph, snapshot, left, levels, is_spare, .. } = self;
        let mut is_touched = vec![false; left.len()];
        for (tail, &node) in (0..).zip(&*left) {
            for edge in snapshot.range(tail).filter(|&edge| is_spare[edge]) {
                graph.remove(node, left[snapshot.head(edge) as usize]);
                is_touched[tail as usize] = true;
                is_touched[snapshot.head(edge) as usize] = true;
            }
        }
        let mut round = Vec::new();
        for (&node, _) in left.iter().zip(chosen).filter(|(_, is_chosen)| **is_chosen) {
            for neighbour in graph.neighbours(node) {
                levels[neighbour as usize] =
                    levels[neighbour as usize].max(levels[node as usize] + 1);
                is_touched[snapshot.place(neighbour) as usize] = true;
            }
            round.push(node);
        }
        for (tail, edge) in shortcuts {
            graph.add(tail, edge);
            if graph.is_symmetric {
                graph.add(edge.node, Edge { node: tail, ..edge });
            }
        }
        for (&node, _) in left.iter().zip(is_touched).filter(|(_, is_touched)| *is_touched) {
            graph.tidy(node, |other| !chosen[snapshot.place(other) as usize]);
        }
        let mut is_chosen = chosen.iter();
        left.retain(|_| is_chosen.next() == Some(&false));
        round
    }
}
