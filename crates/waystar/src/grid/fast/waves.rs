//! A* over terrain, a wave of nearly tied cells at a time.
//!
//! On terrain it is a toss-up whether an entry is stale and which neighbours improve, so the shared
//! loop keeps guessing wrong and then waiting for memory. Here each of those questions is asked of a
//! whole wave in a loop with no branch, whose loads overlap.

use super::buffer::Buffer;
use super::neighbours::{Layout, Neighbours};
use super::store::Costs;
use crate::Reason;
use crate::grid::view::tolls::Tolls;
use crate::lattice::landmarks::ACTIVE;
use crate::lattice::plane::ones;
use crate::lattice::run::Effort;
use crate::search::best_first::{CHECK_EVERY, Entry, OpenList};
use crate::search::loose::Loose;
use crate::search::ring::Ring;

/// A bit of a word for each entry, and few enough that a search still dives across a plateau.
pub(super) const WAVE: usize = 64;
/// Landmarks leave wide plateaus of tied cells, which smaller waves cross sooner.
const GUIDED_WAVE: usize = 16;

/// Goes on until `nodes` holds the goal's least cost. After a limit it can be called again.
#[inline(never)]
pub(super) fn settle<T: Tolls>(
    neighbours: &Neighbours<T, impl Layout>,
    nodes: &mut impl Costs,
    ring: &mut Ring<u32>,
    best: &mut Option<Entry<u32>>,
    Effort { options, expanded, check, .. }: &mut Effort,
) -> Result<(), Reason> {
    let (mut wave, mut improving) = ([Entry::default(); WAVE], [0; WAVE]);
    let most = if neighbours.guide.has_landmarks() { GUIDED_WAVE } else { WAVE };
    let mut opened = Buffer::<Entry<u32>, { 8 * GUIDED_WAVE }>::new();
    let mut next_check = *expanded + CHECK_EVERY;
    while let Some(first) = ring.pop() {
        wave[0] = first;
        let mut length = 1;
        while length < most
            && let Some(entry) = ring.pop_tied()
        {
            wave[length] = entry;
            length += 1;
        }
        let mut live = 0u64;
        for (place, entry) in wave[..length].iter().enumerate() {
            live |= u64::from(nodes.cost(entry.node) == entry.cost) << place;
        }
        let allowance = options.max_expansions.saturating_sub(*expanded);
        let is_cut_short = u64::from(live.count_ones()) > allowance;
        while u64::from(live.count_ones()) > allowance {
            ring.push(wave[live.ilog2() as usize]);
            live ^= 1 << live.ilog2();
        }
        *expanded += u64::from(live.count_ones());
        let mut fruitful = 0;
        for place in ones(live).map(|place| place as usize % WAVE) {
            improving[place] = neighbours.improving(nodes, wave[place]);
            fruitful |= u64::from(improving[place] != 0) << place;
            neighbours.follow_links(wave[place], nodes, ring);
        }
        let fruitful = ones(fruitful).map(|place| place as usize % WAVE);
        if neighbours.guide.has_landmarks() {
            for place in fruitful {
                for (entry, code) in neighbours.steps(wave[place], improving[place]) {
                    let beyond = (2 * entry.node).wrapping_sub(wave[place].node);
                    neighbours.guide.prefetch::<ACTIVE>(beyond);
                    opened.push_if(entry, nodes.improve(entry.node, entry.cost, code));
                }
            }
            // The landmarks' tables are seldom in the cache, so all loads from them must overlap.
            opened.retain(|entry| nodes.cost(entry.node) == entry.cost);
            let opened = opened.take();
            opened.iter_mut().for_each(|entry| entry.priority += neighbours.estimate(entry.node));
            opened.iter().for_each(|&entry| ring.push(entry));
        } else {
            for place in fruitful {
                for (entry, code) in neighbours.successors(wave[place], improving[place]) {
                    if nodes.improve(entry.node, entry.cost, code) {
                        ring.push(entry);
                    }
                }
            }
        }
        let cost = nodes.cost(neighbours.goal);
        if cost <= ring.ceiling() {
            *best = Some(Entry { priority: cost, cost, node: neighbours.goal });
            if !ring.keep_below(cost) {
                break;
            }
        }
        if is_cut_short {
            return Err(Reason::Budget);
        }
        if *expanded >= next_check {
            next_check += CHECK_EVERY;
            let cancelled = options.monitor.is_cancelled().then_some(Reason::Cancelled);
            cancelled.or_else(|| check(*expanded)).map_or(Ok(()), Err)?;
        }
    }
    match best {
        Some(_) => Ok(()),
        None if ring.passed_ceiling() => Err(Reason::MaxCost),
        None => Err(Reason::Disconnected),
    }
}
