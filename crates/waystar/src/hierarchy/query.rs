//! A query climbs from both ends to the top of the hierarchy, and crosses that by its labels or,
//! where it is a core, by a search from both sides.

use super::climb::Side;
use super::distances::Distances;
use super::labels::View;
use super::links::Lists;
use super::{BACKWARD, FORWARD, Hierarchy, Route, Seed, Weight};
use crate::Error;
use crate::prefetch::prefetch_all;
use crate::stored::damaged;

/// So many costs in a row are set in the time of one that lies anywhere.
const FILLED_PER_WRITE: usize = 8;

/// The working memory of queries. It holds no fact about a hierarchy, and serves any.
#[derive(Debug, Default)]
pub(crate) struct Scratch<W> {
    pub(super) sides: [Side<W>; 2],
    /// The cost between one side's seeds and each hub; infinite between queries.
    hubs: Vec<W>,
    pub(super) survey: Distances<W>,
    links: Vec<u32>,
    spare: Vec<u32>,
}

/// The cheapest way so far.
#[derive(Clone, Copy)]
struct Meeting<W> {
    cost: W,
    /// Where each side's search ends.
    ranks: [u32; 2],
    /// If those differ, the place of their common hub in the label of each.
    places: Option<[usize; 2]>,
}

impl<W: Weight> Meeting<W> {
    #[inline(always)]
    fn consider(&mut self, rank: u32, cost: W) {
        if cost < self.cost {
            *self = Self { cost, ranks: [rank; 2], places: None };
        }
    }
}

impl<W: Weight> Hierarchy<W> {
    /// The cost of a cheapest way from any source to any target, the seeds' own costs included.
    pub(crate) fn cost(
        &self,
        scratch: &mut Scratch<W>,
        sources: &[Seed<W>],
        targets: &[Seed<W>],
    ) -> Option<W> {
        self.meet(scratch, sources, targets).map(|meeting| meeting.cost)
    }

    /// Like [`cost`](Self::cost), and appends the way's [steps](super::Steps) to `steps`, in order.
    ///
    /// The way visits no node twice. It fails only on a file that was forged.
    pub(crate) fn path(
        &self,
        scratch: &mut Scratch<W>,
        sources: &[Seed<W>],
        targets: &[Seed<W>],
        steps: &mut Vec<u32>,
    ) -> Result<Option<Route<W>>, Error> {
        let Some(Meeting { cost, ranks, places }) = self.meet(scratch, sources, targets) else {
            return Ok(None);
        };
        let Scratch { sides, links, spare, .. } = scratch;
        links.clear();
        let (lists, astray) = (self.links.lists(), || damaged("a path misses its goal"));
        let source = sides[FORWARD].descend(ranks[FORWARD], links).ok_or_else(astray)?;
        links.reverse();
        if let Some(places) = places {
            spare.clear();
            self.labels.view().climb(lists, ranks, places, [links, spare])?;
            links.extend(spare.iter().rev());
        }
        let target = sides[BACKWARD].descend(ranks[BACKWARD], links).ok_or_else(astray)?;
        let (start, before) = (sources[source].node, steps.len());
        self.unpacking.unpack(start, links, spare, steps)?;
        let end = steps[before..].last().map_or(start, |&step| self.unpacking.head_of(step));
        if end != targets[target].node {
            return Err(astray());
        }
        Ok(Some(Route { cost, source, target }))
    }

    #[inline]
    fn meet(
        &self,
        scratch: &mut Scratch<W>,
        sources: &[Seed<W>],
        targets: &[Seed<W>],
    ) -> Option<Meeting<W>> {
        let mut best = Meeting { cost: W::INFINITE, ranks: [0; 2], places: None };
        let [forward, backward] = &mut scratch.sides;
        forward.climb(self, FORWARD, sources, |_, _| {});
        backward.climb(self, BACKWARD, targets, |rank, cost| {
            best.consider(rank, forward.cost(rank).plus(cost));
        });
        if self.core > 0 {
            cross_core(self.links.lists(), &mut scratch.sides, &mut best);
        } else {
            scratch.hubs.resize(self.top as usize, W::INFINITE);
            cross_labels(self.labels.view(), &mut scratch.sides, &mut scratch.hubs, &mut best);
        }
        (best.cost < W::INFINITE).then_some(best)
    }
}

impl<W> Scratch<W> {
    /// How many nodes the last query expanded or read the label of.
    pub(crate) fn expanded(&self) -> u64 {
        self.sides[FORWARD].expanded + self.sides[BACKWARD].expanded
    }
}

/// Spreads each side's labels over an array and looks one side's up in the other's, which unlike
/// merging sorted lists has no branch to mispredict, and takes any number of labels on each side.
fn cross_labels<W: Weight>(
    labels: View<'_, W>,
    sides: &mut [Side<W>; 2],
    hubs: &mut [W],
    best: &mut Meeting<W>,
) {
    let [forward, backward] = sides.each_mut().map(|side| &mut side.entries);
    if backward.len() > 1 {
        spread(labels, BACKWARD, backward, hubs);
        gather(labels, BACKWARD, backward, hubs);
    }
    spread(labels, FORWARD, forward, hubs);
    let from_sources = &*hubs;
    let through = |&pair: &W::Pair| from_sources[W::split(pair).0 as usize].plus(W::split(pair).1);
    let mut winner = None;
    let mut least = best.cost;
    for &(rank, base) in &*backward {
        let cost = labels.of(rank, BACKWARD).iter().map(through).fold(W::INFINITE, W::least);
        if cost.plus(base) < least {
            (least, winner) = (cost.plus(base), Some((rank, cost)));
        }
    }
    let meeting = winner.and_then(|(exit, cost)| {
        let label = labels.of(exit, BACKWARD);
        let exit_place = label.iter().position(|pair| through(pair) == cost)?;
        let hub = W::split(label[exit_place]).0;
        forward.iter().find_map(|&(entry, base)| {
            let label = labels.of(entry, FORWARD);
            let place = label.binary_search_by_key(&hub, |&pair| W::split(pair).0).ok()?;
            let cost = base.plus(W::split(label[place]).1);
            let (ranks, places) = ([entry, exit], Some([place, exit_place]));
            (cost == from_sources[hub as usize]).then_some(Meeting { cost: least, ranks, places })
        })
    });
    *best = meeting.unwrap_or(*best);
    gather(labels, FORWARD, forward, hubs);
}

/// Notes the least cost of each hub, and drops the entries that an earlier one leads to as cheaply.
#[inline]
fn spread<W: Weight>(
    labels: View<'_, W>,
    side: usize,
    entries: &mut Vec<(u32, W)>,
    hubs: &mut [W],
) {
    let mut kept = 0;
    for place in 0..entries.len() {
        let (rank, base) = entries[place];
        if base >= hubs[rank as usize] {
            continue;
        }
        let mut later = entries[place + 1..].iter();
        if let Some(&(next, _)) = later.find(|&&(next, base)| base < hubs[next as usize]) {
            prefetch_all(labels.of(next, side));
        }
        for &pair in labels.of(rank, side) {
            let (hub, cost) = W::split(pair);
            hubs[hub as usize] = hubs[hub as usize].least(base.plus(cost));
        }
        entries[kept] = (rank, base);
        kept += 1;
    }
    entries.truncate(kept);
}

/// Undoes [`spread`].
#[inline]
fn gather<W: Weight>(labels: View<'_, W>, side: usize, entries: &[(u32, W)], hubs: &mut [W]) {
    let labels = entries.iter().map(|&(rank, _)| labels.of(rank, side));
    if labels.clone().map(<[_]>::len).sum::<usize>() * FILLED_PER_WRITE > hubs.len() {
        return hubs.fill(W::INFINITE);
    }
    labels.flatten().for_each(|&pair| hubs[W::split(pair).0 as usize] = W::INFINITE);
}

fn cross_core<W: Weight>(links: Lists<'_, W>, sides: &mut [Side<W>; 2], best: &mut Meeting<W>) {
    sides.iter_mut().for_each(Side::enter_core);
    let mut radii = [W::ZERO; 2];
    for side in [FORWARD, BACKWARD].into_iter().cycle() {
        let [own, other] = sides.get_disjoint_mut([side, 1 - side]).expect("two sides");
        let Some((rank, cost)) = own.pop_in_core() else { return };
        own.expanded += 1;
        radii[side] = cost;
        best.consider(rank, cost.plus(other.cost(rank)));
        if radii[FORWARD].plus(radii[BACKWARD]) >= best.cost {
            return;
        }
        own.relax_in_core(links, side, rank, cost);
        for (next, _) in links.of(rank, side) {
            best.consider(next, own.cost(next).plus(other.cost(next)));
        }
    }
}
