//! A* over terrain, a wave of nearly tied cells at a time.
//!
//! On terrain it is a toss-up whether an entry is stale and which neighbours improve, so the shared
//! loop keeps guessing wrong and then waiting for memory. Here each of those questions is asked of a
//! whole wave in a loop with no branch, whose loads overlap.

use super::Watch;
use super::neighbours::{Neighbours, Tolls};
use crate::grid::plane::ones;
use crate::search::best_first::{CHECK_EVERY, Entry, NodeStore, OpenList};
use crate::search::flat_store::NarrowStore;
use crate::search::loose::Loose;
use crate::search::ring::Ring;
use crate::{Options, Reason};

/// A bit of a word for each entry, and few enough that a search still dives across a plateau.
const WAVE: usize = 64;

/// Goes on until `nodes` holds the goal's least cost.
#[inline(never)]
pub(super) fn settle<T: Tolls>(
    neighbours: &Neighbours<T>,
    nodes: &mut NarrowStore,
    ring: &mut Ring<u32>,
    options: &Options,
    Watch { expanded, check }: &mut Watch,
) -> Result<(), Reason> {
    let (mut wave, mut improving) = ([Entry::default(); WAVE], [0; WAVE]);
    let (mut is_found, mut next_check) = (false, **expanded + CHECK_EVERY);
    while let Some(first) = ring.pop() {
        wave[0] = first;
        let mut length = 1;
        while length < WAVE
            && let Some(entry) = ring.pop_tied()
        {
            wave[length] = entry;
            length += 1;
        }
        let mut live = 0;
        for (place, entry) in wave[..length].iter().enumerate() {
            live |= u64::from(nodes.close(entry.node, entry.cost)) << place;
        }
        let wanted = **expanded + u64::from(live.count_ones());
        **expanded = wanted.min(options.max_expansions);
        if wanted > options.max_expansions {
            return Err(Reason::Budget);
        }
        let mut fruitful = 0;
        for place in ones(live).map(|place| place as usize % WAVE) {
            improving[place] = neighbours.improving(nodes, wave[place]);
            fruitful |= u64::from(improving[place] != 0) << place;
        }
        for place in ones(fruitful).map(|place| place as usize % WAVE) {
            for entry in neighbours.successors(wave[place], improving[place]) {
                if nodes.improve(entry.node, entry.cost, ()) {
                    ring.push(entry);
                }
            }
        }
        let best = nodes.cost(neighbours.goal);
        if best <= ring.ceiling() {
            is_found = true;
            if !ring.keep_below(best) {
                break;
            }
        }
        if wanted >= next_check {
            next_check += CHECK_EVERY;
            let cancelled = options.monitor.is_cancelled().then_some(Reason::Cancelled);
            cancelled.or_else(|| check(wanted)).map_or(Ok(()), Err)?;
        }
    }
    match is_found {
        true => Ok(()),
        false if ring.passed_ceiling() => Err(Reason::MaxCost),
        false => Err(Reason::Disconnected),
    }
}
